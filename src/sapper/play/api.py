"""The public `Attempt`, for chat bots and other front ends.

It shows a small and stable part of `HostedAttempt`, which also serves the needs of Sapper's
own screens (saving, workers, resuming) and so must stay free to change.
"""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic, time
from typing import Any, NamedTuple

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level, Seed
from sapper.core.errors import BoardError, FormatError, MoveError
from sapper.core.game import Action, Game, Move, as_move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.replay import Event, Practice, Replay, WastedClick
from sapper.core.setup import Setup, checked_setup
from sapper.core.words import expect
from sapper.play.attempt import HostedAttempt
from sapper.play.host import Clock, Host
from sapper.play.record import Record, Result
from sapper.solver.analysis import Analysis, solve
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint

_VERSION = 1  # Of what an attempt pickles as.
#: The fields of a record that are plain data already.
_PLAIN = ("started", "clicks", "preopened", "counted", "resumable", "hints", "paused")


class Timing(NamedTuple):
    """An attempt's clock, as it stood when the attempt was pickled."""

    clock: Callable[[], float]
    now: float  #: What `clock` gave then.
    seconds: float
    begun: bool
    paused: bool


class Attempt:
    """A game being played, with its clock, the help that was used, and its replay.

    The clock starts at the first move and stops at the end. Nothing is saved to the history.
    """

    __module__ = "sapper"  # Pickles name it so, wherever it is defined.

    def __init__(  # pylint: disable=too-many-arguments
        self,
        board: Board | Layout | Replay | str,
        *,
        seed: Seed = None,
        first_click: FirstClick | str | None = None,
        no_guess: bool = False,
        level: Level | str | None = None,
        fair: bool = False,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        """Begin a game on a board or on a layout as it is, or go on from a replay's last move.

        `clock` gives the time in seconds.
        """
        expect(clock, Callable, "a function that gives the time")
        self._clock = Clock(clock)
        host = Host(self._clock)
        if not isinstance(board, Layout | Replay):
            setup = checked_setup(
                board, seed=seed, first_click=first_click, no_guess=no_guess, level=level, fair=fair
            )
            self._attempt = HostedAttempt.begin(setup, host)
        elif seed is not None or first_click or no_guess or level or fair:
            kind = type(board).__name__.lower()
            raise BoardError(f"a {kind} is played as it is, so nothing can say how to deal it")
        elif isinstance(board, Layout):
            self._attempt = HostedAttempt.begin(Setup.of_layout(board), host)
        else:
            self._attempt = _resumed(board, host)

    def __getstate__(self) -> dict[str, Any]:
        """Return plain data, apart from the clock and any attributes that the program has added."""
        attempt, clock = self._attempt, self._clock
        with clock.held_at(now := clock()):
            timing = Timing(clock.read, now, attempt.seconds, attempt.begun, attempt.paused)
        added = {name: it for name, it in vars(self).items() if name not in ("_attempt", "_clock")}
        return pickled_state(attempt.record, timing, added) | {"pickled": time()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay the game that `__getstate__` describes."""
        if state["version"] > _VERSION:
            raise FormatError("this attempt was pickled by a newer Sapper")
        record, timing = _record(state), Timing(**state["timing"])
        if timing.clock is monotonic and "pickled" in state:
            # Its readings mean nothing after a reboot or on another machine, so go by the date.
            timing = timing._replace(now=monotonic() - max(0, time() - state["pickled"]))
        record.seconds = timing.seconds
        vars(self).update(state["added"], _clock=Clock(timing.clock))
        with self._clock.held_at(timing.now):
            self._attempt = HostedAttempt(record, Host(self._clock))
            self._attempt.begun = timing.begun
            self._attempt.pause(timing.paused)
        record.paused = state["paused"]  # Unlike a saved game's, its clock ran on meanwhile.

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
        """The timed moves so far, to review, keep or go on from; None until a cell is opened."""
        self._attempt.save()  # It brings the record's clock up to date.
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
        """Take back the last move and return it. A win or a start cell cannot be undone."""
        return self._attempt.undo()

    def pause(self, paused: bool = True) -> None:
        """Stop the clock, or with False let it go on."""
        self._attempt.pause(bool(paused))

    def hint(self, cell: Cell | str | None = None) -> Hint:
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


def _resumed(replay: Replay, host: Host) -> HostedAttempt:
    """Return the attempt that a replay leaves off at."""
    record = Record.of_replay(replay, time())
    record.imported = False
    if record.result is Result.ABANDONED:
        record.result, record.resumable = Result.UNFINISHED, True
    if replay.origin.setup is None:  # Nothing says how it was dealt, or what help was used.
        record.practice.add(Practice.LAYOUT)
    paused, attempt = record.paused, HostedAttempt(record, host)
    attempt.begun = attempt.game.over or len(replay.events) > record.preopened
    if attempt.game.over or not attempt.begun:  # Its clock was not running anyway.
        record.paused = paused
        attempt.pause(False)
    return attempt


def pickled_state(record: Record, timing: Timing, added: dict[str, Any]) -> dict[str, Any]:
    """Return what an attempt pickles as. It holds none of Sapper's classes, so they can change."""
    setup, layout = record.setup, record.layout
    return {
        "version": _VERSION,
        "board": str(setup.board),
        "dealing": {
            "seed": setup.seed,
            "first_click": setup.first_click and setup.first_click.value,
            "no_guess": setup.no_guess,
            "level": setup.level and setup.level.value,
            "fair": setup.fair,
        },
        "layout": layout and (bytes(layout.mask), layout.start),
        "events": [(seconds, move and str(move)) for seconds, move in record.events],
        "wasted": [
            (place, seconds, action and action.value, cell)
            for place, seconds, action, cell in record.wasted
        ],
        "practice": sorted(reason.value for reason in record.practice),
        "result": record.result.value,
        **{name: getattr(record, name) for name in _PLAIN},
        "timing": timing._asdict(),
        "added": added,
    }


def _record(state: dict[str, Any]) -> Record:
    board, practice = Board.parse(state["board"]), set(map(Practice, state["practice"]))
    layout = state["layout"] and Layout.from_mask(board.grid, *state["layout"])
    given = Practice.LAYOUT in practice and not state["dealing"]["fair"]
    return Record(
        Setup.of_layout(layout) if given else checked_setup(board, **state["dealing"]),
        layout,
        [Event(seconds, move and Move.parse(move)) for seconds, move in state["events"]],
        practice,
        result=Result(state["result"]),
        wasted=[
            WastedClick(place, seconds, action and Action(action), cell)
            for place, seconds, action, cell in state["wasted"]
        ],
        **{name: state[name] for name in _PLAIN},
    )
