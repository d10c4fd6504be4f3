"""The public `Attempt`, for chat bots and other front ends.

It shows a small and stable part of `HostedAttempt`, which also serves the needs of Sapper's
own screens (saving, workers, resuming) and so must stay free to change.
"""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level, Seed
from sapper.core.errors import BoardError, MoveError
from sapper.core.game import Game, Move, as_move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.replay import Practice, Replay
from sapper.core.setup import Setup, checked_setup
from sapper.core.words import expect
from sapper.play.attempt import HostedAttempt
from sapper.play.host import Host
from sapper.solver.analysis import Analysis, solve
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint


class Attempt:
    """A game being played, with its clock, the help that was used, and its replay.

    The clock starts at the first move and stops at the end. Nothing is saved to the history.
    """

    def __init__(  # pylint: disable=too-many-arguments
        self,
        board: Board | Layout | str,
        *,
        seed: Seed = None,
        first_click: FirstClick | str | None = None,
        no_guess: bool = False,
        level: Level | str | None = None,
        fair: bool = False,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        """Begin a game on a board, or on a layout as it is. `clock` gives the time in seconds."""
        expect(clock, Callable, "a function that gives the time")
        if not isinstance(board, Layout):
            setup = checked_setup(
                board, seed=seed, first_click=first_click, no_guess=no_guess, level=level, fair=fair
            )
        elif seed is not None or first_click or no_guess or level or fair:
            raise BoardError("a layout is played as it is, so nothing can say how to deal it")
        else:
            setup = Setup.of_layout(board)
        self._attempt = HostedAttempt.begin(setup, Host(clock))

    def __str__(self) -> str:
        return str(self._attempt.game)

    def __repr__(self) -> str:
        return f"<Attempt {self._attempt.game.board}, {self.result} at {self.seconds} s>"

    def _repr_svg_(self) -> str | None:
        return self._attempt.game._repr_svg_()  # pylint: disable=protected-access

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, to draw or study. Moves on it change nothing here."""
        return self._attempt.game.copy()

    @property
    def seconds(self) -> float:
        """The clock's reading."""
        return self._attempt.seconds

    @property
    def result(self) -> str:
        """How it first ended: `won`, `lost` or `unfinished`. Undoing a loss does not change it."""
        return self._attempt.record.result.value

    @property
    def practice(self) -> frozenset[str]:
        """What keeps it off a leaderboard: some of `hint`, `overlay`, `undo`, `seed`, `layout`."""
        return frozenset(reason.value for reason in self._attempt.record.practice)

    @property
    def replay(self) -> Replay | None:
        """The timed moves so far, to review or write to a file; None until a cell is opened."""
        return self._attempt.record.replay

    def play(self, move: Move | str) -> bool:
        """Make a move, such as `open C7`, and return whether it changed anything.

        It ends a pause.
        """
        move = as_move(move)
        self._attempt.game.grid.index(move.cell)  # A cell off the grid must not end a pause.
        self._attempt.pause(False)
        return self._attempt.play(move)

    def undo(self) -> Move | None:
        """Take back the last move and return it. A win stands, and so does a start cell."""
        return self._attempt.undo()

    def pause(self, paused: bool = True) -> None:
        """Stop the clock, or with False let it go on."""
        self._attempt.pause(bool(paused))

    def hint(self, cell: Cell | None = None) -> Hint:
        """Return `hint`, or `why` for a cell, and note that help was used."""
        game = self._attempt.game
        if game.over:
            raise MoveError(f"the game is {game.result}, so there is no hint to give")
        if cell is not None:
            cell = game.grid.cell(game.grid.index(cell))
        found = self._attempt.hint(cell, Words())
        if found.position is None:  # The cell is safe without a proof, and has yet to be drawn so.
            found = replace(found, safe=frozenset([found.cell]), position=game.position)
        return found

    def solve(self) -> Analysis:
        """Return `solve` for the position, with every cell's risk, and note that help was used."""
        analysis = solve(self._attempt.game.seen)
        if not self._attempt.game.over:
            self._attempt.use_help(Practice.OVERLAY)
        return analysis
