"""The activity: something that a person does at a board, apart from any screen.

A front end passes on commands with `do`, calls `tick` every `tick_seconds`, and draws `view()`
after each of those and whenever `on_change` is called. It needs to know no rule.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING

from sapper.core.errors import CellError, MoveError
from sapper.core.game import Game
from sapper.core.grid import Cell, Grid, cell_name
from sapper.core.mouse import Gesture
from sapper.core.position import COVERED, DIGITS
from sapper.core.replay import Practice
from sapper.drawing.scene import Marks, Risks, Scene
from sapper.play import jobs
from sapper.play.adviser import ANSWER, Adviser
from sapper.play.help import GAME_HELP
from sapper.play.host import Host, ignore
from sapper.play.pencil import Pencil
from sapper.play.view import Command, Dialog, Label, Notice, Option, Status, View

if TYPE_CHECKING:
    from sapper.solver.hints import Hint

#: The commands that make a move.
GESTURES = tuple(Gesture)

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
#: The commands that move the cursor without looking at the cells; and all that move it.
BLIND_MOVES = {*_STEPS, "top", "bottom", "far_left", "far_right"}
CURSOR_MOVES = {*BLIND_MOVES, "next", "previous"}
PENCIL_COMMANDS = {"pencil", "pencil_check", "pencil_clear"}


class Activity(ABC):
    """Has a cursor and an adviser. The command `x` calls the method `_do_x`.

    A command that has no such method, such as `help` or `quit`, comes back from `take_requests`
    for the front end to carry out. That keeps it in order with the commands before it.

    An activity may hand over to an *inner* one, which then takes all commands and gives the view.
    """

    tick_seconds = 0.2
    help = GAME_HELP

    def __init__(self, host: Host) -> None:
        self.host = host
        self.on_change: Callable[[], object] = ignore  #: Called when slow work has ended.
        self.cursor: Cell = 0, 0
        self.notices: list[Notice] = []  #: News, which stays until the next move.
        self.adviser = Adviser(self, host, self._changed)
        self._boards = 0
        self._inner: Activity | None = None
        self._last_at = host.clock()
        self._requests: list[Command] = []
        self._pointed_at: Hint | None = None

    def do(self, command: Command) -> None:
        """Take a command. Raise CellError if its cell is off the board."""
        if inner := self._inner:
            inner.do(command)
            for request in inner.take_requests():
                self._inner_asks(request)
            return
        if command.cell is not None:
            command = command._replace(cell=self.grid.cell(self.grid.index(command.cell)))
        if command.spot and not all(map(isfinite, command.spot)):
            raise CellError(f"{command.spot} is not a place for the pointer")
        now = self.host.clock()
        if command.at is not None:  # It cannot be in the future, or before the last one.
            command = command._replace(at=max(self._last_at, min(now, command.at)))
        self._last_at = now if command.at is None else command.at
        with self.host.clock.held_at(command.at):
            self._take(command)
        self._settle()

    def tick(self) -> None:
        """Let time pass."""
        if self._inner:
            self._inner.tick()
        self._settle()

    def view(self) -> View:
        """Return all that there is to show. This changes nothing."""
        if self._inner:
            view = self._inner.view()
            return replace(view, board=self._boards + view.board)
        return View(
            board=self._boards,
            scene=self._scene(),
            cursor=self.cursor,
            focus=self.adviser.focus,
            status=self._status(),
            notices=tuple(self._notices()),
            onward=self._onward(),
            options=self._options(),
            dialog=self._dialog(),
        )

    def take_requests(self) -> list[Command]:
        """Return, once, what the front end is asked to do."""
        requests, self._requests = self._requests, []
        return requests

    def say(self, notice: Notice) -> None:
        """Show a notice in place of any other news."""
        self.notices = [notice]

    def close(self) -> None:
        """Wait for no more answers from the worker."""
        self.adviser.close()
        if self._inner:
            self._inner.close()

    @property
    @abstractmethod
    def grid(self) -> Grid:
        """The grid of the board that is up."""

    @property
    def standing_proof(self) -> "Hint | None":
        """A proof that is on show without being asked for."""
        return None

    @abstractmethod
    def hint_work(self, cell: Cell | None) -> "Callable[[], Hint] | None":
        """Return the adviser's work for a hint, as `adviser.Subject` describes."""

    @abstractmethod
    def risks_work(self) -> Callable[[], Risks] | None:
        """Return the adviser's work for the overlay, as `adviser.Subject` describes."""

    @abstractmethod
    def _scene(self) -> Scene: ...

    @abstractmethod
    def _status(self) -> Status: ...

    @abstractmethod
    def _notices(self) -> Sequence[Notice]: ...

    @abstractmethod
    def _options(self) -> tuple[Option, ...]: ...

    def _onward(self) -> tuple[str, ...]:
        return self.adviser.onward

    def _dialog(self) -> Dialog | None:
        return None

    def _put_up_board(self, cursor: Cell, host: Host | None = None) -> None:
        """Begin another board with a fresh adviser, which may have a host of its own."""
        self.adviser.close()
        self.adviser = Adviser(self, host or self.host, self._changed)
        self.cursor = cursor
        self._boards += 1

    def _hand_over(self, inner: "Activity") -> None:
        self._inner, inner.on_change = inner, self._changed

    def _inner_asks(self, request: Command) -> None:
        """Pass a request of the inner activity on. A subclass picks out the one that ends it."""
        self._requests.append(request)

    def _close_inner(self) -> None:
        assert self._inner is not None
        self._boards = self.view().board + 1
        self._inner.close()
        self._inner = None

    def _take(self, command: Command) -> None:
        """Carry a command out. A subclass first picks out those that it treats in its own way."""
        if command.name == "point":  # The pointer may hover over a cell without choosing it.
            return
        self.cursor = command.cell or self.cursor
        if command.name in CURSOR_MOVES:
            self.cursor = self._moved_cursor(command.name)
        elif handler := getattr(self, f"_do_{command.name}", None):
            handler()
        else:
            self._requests.append(command)

    def _settle(self) -> None:
        """Run after every command, tick and result. It moves the cursor to a new answer."""
        adviser = self.adviser
        answer = adviser.proof if adviser.stage and not adviser.step else None
        if answer and answer is not self._pointed_at:
            self.cursor = answer.cell
        self._pointed_at = answer

    def _changed(self) -> None:
        self._settle()
        self.on_change()

    def _moved_cursor(self, way: str) -> Cell:
        grid, (row, col) = self.grid, self.cursor
        if way in _STEPS:
            down, right = _STEPS[way]
            step = row + down, col + right
            if grid.wrap:
                return step[0] % grid.height, step[1] % grid.width
            return step if step in grid else self.cursor
        if way in ("next", "previous"):
            return _next_covered(self._scene().rows, self.cursor, forwards=way == "next")
        return {
            "top": (0, col),
            "bottom": (grid.height - 1, col),
            "far_left": (row, 0),
            "far_right": (row, grid.width - 1),
        }[way]

    def _do_hint(self) -> None:
        self.adviser.give_more()

    def _do_why(self) -> None:
        self.adviser.ask(ANSWER, self.cursor)

    def _do_more(self) -> None:
        self.adviser.turn_step(1)

    def _do_step_back(self) -> None:
        self.adviser.turn_step(-1)

    def _do_overlay(self) -> None:
        self.adviser.toggle_overlay()


class GameActivity(Activity):
    """An activity whose board is a game. After a loss, advice is on the position before it."""

    _before_loss: Game | None = None

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pencil = Pencil()

    @property
    @abstractmethod
    def game(self) -> Game:
        """The game as it stands."""

    @property
    def grid(self) -> Grid:
        return self.game.grid

    def hint_work(self, cell: Cell | None) -> "Callable[[], Hint] | None":
        game = self._studied
        if cell and game[cell] in DIGITS:
            raise MoveError(f"{cell_name(cell)} is open: ask about a covered cell")
        self._note_help(Practice.HINT)
        return None if self._protected else self._advice_work(game, cell)

    def risks_work(self) -> Callable[[], Risks] | None:
        if self._protected or self.game.won:
            return None
        self._note_help(Practice.OVERLAY)
        return partial(jobs.find_risks, self._studied.position, self._studied.seen)

    def _put_up_board(self, cursor: Cell, host: Host | None = None) -> None:
        super()._put_up_board(cursor, host)
        self._pencil.clear()

    def _do_pencil(self) -> None:
        self.adviser.put_away()
        self._pencil.mark(self.game, self.cursor)

    def _do_pencil_clear(self) -> None:
        self._pencil.clear()

    def _do_pencil_check(self) -> None:
        """Show what the pencil marks do to the numbers, which counts as a hint; or stop."""
        pencil = self._pencil
        self.adviser.put_away()
        pencil.checking = bool(pencil.marks(self.game)) and not pencil.checking
        if pencil.checking:
            self._note_help(Practice.HINT)

    @property
    def _pencil_marks(self) -> Marks:
        """The player's own marks, which give way to a hint."""
        return {} if self.adviser.stage else self._pencil.marks(self.game)

    def _advice_work(self, game: Game, cell: Cell | None) -> "Callable[[], Hint]":
        return partial(jobs.advise, game.position, game.seen, cell)

    def _note_help(self, _reason: Practice, /) -> None:
        """Note that help was asked for, if that has a cost."""

    @property
    def _protected(self) -> bool:
        """Whether any cell is safe to open, so that there is nothing to reason about."""
        return False

    @property
    def _studied(self) -> Game:
        """The game that advice is on: after a loss, a copy with the losing move undone."""
        if self.game.lost and self._before_loss is None:
            self._before_loss = self.game.copy()
            self._before_loss.undo()
        return self._before_loss if self._before_loss and self.game.lost else self.game

    @property
    def _shown_game(self) -> Game:
        adviser = self.adviser
        return self._studied if adviser.stage or adviser.step or adviser.overlay else self.game

    @property
    def _mines_left(self) -> int:
        """The mines left to flag. A win shows every mine flagged."""
        return 0 if self.game.won else self.game.mines_left

    def _counters(self, labels: tuple[Label, ...], seconds: float, clicks: int) -> Status:
        """Return a status with the mines left, the clock, and what the preferences add."""
        wanted = self.host.preferences
        whole, tenths = divmod(round(seconds * 1000) // 100, 10)
        figures = (Label(str(clicks), "Clicks"),) if wanted["show_clicks"] else ()
        return Status(
            labels, self._mines_left, whole, figures, tenths=tenths if wanted["tenths"] else None
        )

    @property
    def _advice(self) -> Notice | None:
        if self._protected and (self.adviser.stage or self.adviser.overlay):
            return Notice("The first cell is always safe: open any one.")
        return self.adviser.notice

    def _position_changed(self) -> None:
        self._before_loss = None
        self._pencil.checking = False
        self.adviser.position_changed()


def _next_covered(rows: Sequence[str], cursor: Cell, *, forwards: bool) -> Cell:
    """Return the nearest covered cell in reading order, going round at the end."""
    start, col = cursor
    for passed in range(len(rows) + 1):
        row = (start + passed if forwards else start - passed) % len(rows)
        if forwards:
            found = rows[row].find(COVERED, 0 if passed else col + 1)
        else:
            found = rows[row].rfind(COVERED, 0, None if passed else col)
        if found >= 0:
            return row, found
    return cursor
