"""Playing one arcade game, turn by turn."""

from collections.abc import Mapping
from typing import NamedTuple

from sapper.core.errors import CellError, InputError
from sapper.core.grid import Cell, cell_name, describe_variant, parse_cell
from sapper.core.words import plural, sentence
from sapper.play.arcade import ScoredGame
from sapper.prompt import colours
from sapper.prompt.arcade.screen import (
    NOUNS,
    draw_board,
    draw_status,
    fits,
    quit_on_q,
    refusal,
    size_needed,
)
from sapper.prompt.attempts import advise
from sapper.prompt.terminal import Terminal

_CHEAT_CODE = "uuddlrlrba"
_NOT_SAVED = "This score cannot be saved to the leaderboard."


class _News(NamedTuple):
    """What a turn has to tell, and the cells that it points at."""

    text: str
    style: str = ""
    lit: Mapping[Cell, str] | None = None


def take_turns(terminal: Terminal, played: ScoredGame) -> None:
    """Take turns until the game is over, or is given up because it does not fit the terminal."""
    goal = _NOT_SAVED if played.why_unranked else "A number counts the traps around its field."
    news, lines_read = _News(" ".join([*describe_variant(played.game.grid), goal])), 0
    while not played.game.over and _make_room(terminal, played):
        more_at = _draw_turn(terminal, played, news, lines_read)
        try:
            typed = terminal.read_line("Field (or Enter to read on):" if more_at else "Field:")
            if more_at and not typed:
                lines_read = more_at
            else:
                news, lines_read = _answer(played, typed.strip()), 0
        except InputError as error:
            news, lines_read = _News(sentence(error), colours.YELLOW), 0


def _make_room(terminal: Terminal, played: ScoredGame) -> bool:
    """Clear the screen, and wait until the board fits. False if the player wants the menu."""
    width, height = played.game.grid.width, played.game.grid.height
    while True:
        terminal.clear()
        size = terminal.size()
        if size is None or fits(width, height, size):
            return True
        columns, lines = size_needed(width, height)
        terminal.say("The board does not fit this terminal.", colours.YELLOW)
        terminal.say(f"It needs {columns}x{lines} (columns x lines), and has {size[0]}x{size[1]}.")
        terminal.say("Resize the window. Or press m for the menu, or q to quit.")
        if quit_on_q(terminal.read_key("Press any key to check again.")) == "m":
            return False


def _draw_turn(terminal: Terminal, played: ScoredGame, news: _News, lines_read: int) -> int:
    """Draw all but the prompt. Return how many lines of the news have been shown; 0 if all."""
    grid, size = played.game.grid, terminal.size()
    example = cell_name((min(1, grid.height - 1), min(6, grid.width - 1)))
    how = f"Type a row letter and column number ({example}), hint for a hint, or q to quit."
    status, board = draw_status(terminal, played), draw_board(terminal, played, news.lit or {})
    instructions = terminal.wrap(how, colours.DIM)
    told = [line for part in news.text.split("\n") for line in terminal.wrap(part, news.style)]
    room = size.lines - len(board) - len(instructions) - 3 if size else len(told) + 1
    spare = [""] if size is None or size.lines > size_needed(grid.width, grid.height)[1] else []
    stop = lines_read + max(1, room - len(spare))
    terminal.show(status, *spare, *board, "", *told[lines_read:stop], *instructions)
    return stop if stop < len(told) else 0


def _answer(played: ScoredGame, typed: str) -> _News:
    word = quit_on_q(typed)
    if word == _CHEAT_CODE:
        return _cheat(played)
    if word == "hint":
        was_unranked = played.why_unranked
        advice = advise(played.attempt, cell_name, None, **NOUNS)
        warning = f" {_NOT_SAVED}" if played.why_unranked and not was_unranked else ""
        return _News("\n".join(advice.lines) + warning, lit=advice.lit)
    try:
        cell = parse_cell(typed)
    except CellError:
        raise refusal(typed, "a field", "a row letter, then a column number") from None
    opened, points = played.open(cell)
    if not opened:
        return _News(f"{cell_name(cell)} is already open, and scores nothing.", colours.YELLOW)
    return _News(f"{cell_name(cell)} opened {plural(opened, 'field')}: +{points} points.")


def _cheat(played: ScoredGame) -> _News:
    dealt_now = played.game.layout is None
    played.cheat()
    text = f"Cheat mode is on. {_NOT_SAVED}"
    if dealt_now and played.setup.no_guess:
        text += f" It needs no guess from {cell_name(played.game.grid.middle)}."
    return _News(text, colours.YELLOW)
