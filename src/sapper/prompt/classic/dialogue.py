"""One classic game, from the greeting to its end."""

from collections.abc import Collection
from contextlib import suppress

from sapper.core.dealing import deal
from sapper.core.errors import BoardError, MoveError
from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell, describe_variant
from sapper.core.position import COVERED, FLAG
from sapper.core.setup import FAIR_RULE
from sapper.core.words import listed, plural, sentence
from sapper.play.attempt import HostedAttempt
from sapper.prompt import colours
from sapper.prompt.attempts import advise, explain_loss, saving
from sapper.prompt.classic import commands, narration
from sapper.prompt.classic.displays import SpokenDisplay, TableDisplay
from sapper.prompt.classic.narration import place
from sapper.prompt.terminal import Quit, Terminal


def play_classic(attempt: HostedAttempt, *, screen_reader: bool = False) -> None:
    """Play until the game is over, the player quits, or the input ends."""
    terminal = Terminal()
    with suppress(Quit), saving(attempt, "classic", terminal):
        _Dialogue(attempt, terminal, screen_reader).play()


class _Dialogue:
    def __init__(self, attempt: HostedAttempt, terminal: Terminal, screen_reader: bool) -> None:
        self._attempt = attempt
        self._game = game = attempt.game
        self._terminal = terminal
        self._terminal.colour &= not screen_reader
        self._display = (SpokenDisplay if screen_reader else TableDisplay)(self._terminal, game)

    def play(self) -> None:
        """Greet, take turns, and say how it ended."""
        game = self._game
        self._greet()
        changed: Collection[Cell] = self._attempt.changed
        while not game.over:
            self._display.turn(changed)
            self._say_ruling()
            self._terminal.say(f"Mines left to mark: {game.mines_left}")
            changed = self._next_move()
            if not changed:
                break
        # Before the first cell there is no layout. Any will do, so long as it is dealt at once.
        seed = self._attempt.record.setup.seed
        self._display.ending(changed, game.layout or deal(game.board, game.grid.middle, seed))
        self._say_result()

    def _say_ruling(self) -> None:
        if ruling := self._attempt.ruling:
            self._terminal.say(ruling, colours.YELLOW)

    def _greet(self) -> None:
        grid, mines = self._game.grid, plural(self._game.board.mine_total, "mine")
        size = f"{plural(grid.height, 'row')}, {plural(grid.width, 'column')}"
        self._terminal.say(f"Sapper classic: {size}, {mines}.", colours.TITLE)
        self._terminal.say("Open every cell that has no mine. A number counts the mines around it.")
        for line in describe_variant(grid):
            self._terminal.say(line)
        if self._attempt.record.setup.fair:
            self._terminal.say(FAIR_RULE)
        self._display.instructions()

    def _next_move(self) -> Collection[Cell]:
        """Take commands until one changes the board, and return those cells; none after Q."""
        while True:
            command = commands.ask_command(self._terminal, self._game.grid, self._display.verbs)
            if command.verb is commands.QUIT:
                return ()
            try:
                if command.verb in (commands.OPEN, commands.MARK, commands.UNMARK):
                    return self._move(command.verb, (command.numbers[0], command.numbers[1]))
                self._answer(command)
            except MoveError as error:
                self._terminal.say(sentence(error), colours.YELLOW)

    def _move(self, verb: commands.Verb, cell: Cell) -> Collection[Cell]:
        game = self._game
        action = {commands.MARK: Action.FLAG, commands.UNMARK: Action.UNFLAG}.get(verb)
        try:
            changed = self._attempt.play(Move(action, cell) if action else game.choosing(cell))
        except BoardError as error:
            problem = f"the board is too full for an opening at {place(cell)}: try a corner"
            raise MoveError(problem) from error
        if not changed:
            raise MoveError(f"{place(cell)} {_why_not(game, verb, cell)}")
        return self._attempt.changed

    def _answer(self, command: commands.Typed) -> None:
        game, show = self._game, self._terminal.show
        match command:
            case commands.HINT, _:
                self._advise(None)
            case commands.WHY, (row, col):
                self._advise((row, col))
            case commands.READ_ROW, (row,):
                show(narration.tell_row(game, row))
            case commands.READ_COLUMN, (col,):
                show(narration.tell_column(game, col))
            case commands.READ_CELL, (row, col):
                show(*narration.tell_neighbours(game, (row, col)))
            case commands.READ_BOARD, _:
                show(*(narration.tell_row(game, row) for row in range(game.grid.height)))
            case _:
                self._display.instructions()

    def _advise(self, about: Cell | None) -> None:
        advice = advise(self._attempt, place, about, flag="mark")
        self._display.light(advice.lit)
        for line in advice.lines:
            self._terminal.say(line)

    def _say_result(self) -> None:
        game, say = self._game, self._terminal.say
        for line in explain_loss(self._attempt, place, flag="mark") if game.lost else ():
            say(line)
        if game.over:
            self._say_ruling()
        if game.won:
            say("You won! Every safe cell is open.", colours.GOOD)
        elif game.lost:
            places = listed(map(place, sorted(game.exploded)))
            say(f"Boom! You lost: there was a mine at {places}.", colours.BAD)
        elif game.layout is None:
            say("You quit before the first cell, so these mines were dealt just to be shown.")
        else:
            say("You quit. That is where the mines were.")


def _why_not(game: Game, verb: commands.Verb, cell: Cell) -> str:
    """Return why a move changed nothing, to follow the cell's name."""
    sign = game[cell]
    if verb is commands.UNMARK:
        return "has no mark"
    if sign == FLAG:
        return "is already marked" if verb is commands.MARK else "is marked: U takes the mark off"
    around = [game[other] for other in game.grid.neighbours(cell)]
    if verb is commands.MARK or COVERED not in around:
        return "is already open"
    wanted, found = plural(int(sign), "mark"), around.count(FLAG)
    return f"is already open. To open its neighbours it needs {wanted} around it, not {found}"
