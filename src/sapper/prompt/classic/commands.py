"""What the player types: a letter for what to do, then a row and a column, on one line or more."""

import re
from typing import NamedTuple

from sapper.core.errors import InputError
from sapper.core.grid import Grid
from sapper.core.words import quoted, sentence, whole_number
from sapper.prompt.colours import YELLOW
from sapper.prompt.terminal import Terminal

_CELL = ("row", "column")


class Verb(NamedTuple):
    """Something to do, the words that ask for it, and the numbers that it needs."""

    name: str
    words: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    purpose: str = ""


OPEN = Verb("open", (), _CELL)
MARK = Verb("mark", ("m", "mark"), _CELL, " to mark")
UNMARK = Verb("unmark", ("u", "unmark"), _CELL, " to unmark")
HINT = Verb("hint", ("h", "hint"))
WHY = Verb("why", ("w", "why"), _CELL, " to ask about")
HELP = Verb("help", ("help", "?"))
QUIT = Verb("quit", ("q", "quit"))
READ_ROW = Verb("read row", ("r", "row"), ("row",), " to read")
READ_COLUMN = Verb("read column", ("c", "column"), ("column",), " to read")
READ_CELL = Verb("read cell", ("n", "cell"), _CELL, " to read")
READ_BOARD = Verb("read board", ("b", "board"))

PLAYING = (MARK, UNMARK, HINT, WHY, HELP, QUIT)
READING = (READ_ROW, READ_COLUMN, READ_CELL, READ_BOARD)


class Typed(NamedTuple):
    """A verb, and as many of its numbers as are known so far, from zero."""

    verb: Verb = OPEN
    numbers: tuple[int, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        """The numbers still to ask for."""
        return self.verb.needs[len(self.numbers) :]


def ask_command(terminal: Terminal, grid: Grid, verbs: tuple[Verb, ...]) -> Typed:
    """Ask until a command is whole. A wrong answer is explained, and only it is asked again."""
    command = Typed()
    while command.missing:
        prompt = f"{' and '.join(command.missing).capitalize()}{command.verb.purpose}:"
        try:
            command = _continued(command, terminal.read_line(prompt), grid, verbs)
        except InputError as error:
            terminal.say(sentence(error), YELLOW)
    return command


def _continued(command: Typed, line: str, grid: Grid, verbs: tuple[Verb, ...]) -> Typed:
    """Return the command after one more line. A verb, or all its numbers, starts it afresh."""
    words = re.findall(r"[A-Za-z]+(?=[0-9])|[^\s,;()]+", line)
    if not words:
        raise InputError(f"nothing was typed: {_advice(command, grid)}")
    if verb := next((verb for verb in verbs if words[0].lower() in verb.words), None):
        command, words = Typed(verb), words[1:]
    if len(words) == len(command.verb.needs):
        command = Typed(command.verb)
    if len(words) > len(command.missing):
        raise InputError(f"{quoted(line.strip())} is not a move: {_advice(command, grid)}")
    numbers = (
        _number(word, axis, grid) for word, axis in zip(words, command.missing, strict=False)
    )
    return Typed(command.verb, (*command.numbers, *numbers))


def _number(word: str, axis: str, grid: Grid) -> int:
    last = grid.height if axis == "row" else grid.width
    number = whole_number(word)
    if number is None or not 1 <= number <= last:
        raise InputError(f"{quoted(word)} is not a {axis}: give a number from 1 to {last}")
    return number - 1


def _advice(command: Typed, grid: Grid) -> str:
    if not command.missing:
        return f"type {command.verb.words[0].upper()} alone"
    if command.missing == _CELL:
        return f"give a row and a column, such as {example(grid)}, or type HELP"
    return f"give the number of a {command.missing[0]}"


def example(grid: Grid) -> str:
    """Return a row and a column that are on this grid."""
    return f"{min(3, grid.height)} {min(4, grid.width)}"
