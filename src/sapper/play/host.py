"""What a front end lends to `play`: a clock, a place to save, a worker, and the preferences."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from sapper.core.errors import SapperError
from sapper.core.replay import Replay
from sapper.core.setup import Setup
from sapper.play.preferences import Preferences
from sapper.play.record import Record
from sapper.play.training.log import Log

_Result = TypeVar("_Result")


def ignore(*_: object) -> None:
    """Do nothing: the callback for an event that nobody waits for."""


class Clock:
    """A clock in seconds, which can be held at one reading."""

    def __init__(self, read: Callable[[], float] = monotonic) -> None:
        self.read = read
        self._held: float | None = None

    def __call__(self) -> float:
        return self.read() if self._held is None else self._held

    @contextmanager
    def held_at(self, now: float | None) -> Iterator[None]:
        """Give this time within the block. For None, give the true time."""
        before, self._held = self._held, now
        try:
            yield
        finally:
            self._held = before


class Saver:
    """A place to save games. This one keeps nothing. No method may raise."""

    trouble: SapperError | None = None  #: Why games are not being saved just now.
    log = Log()  #: Where the trainer keeps its progress.

    @property
    def last_setup(self) -> Setup | None:
        """The kind of game that the player last chose."""
        return None

    @property
    def first_time(self) -> bool:
        """Whether the player has never played or chosen a game."""
        return True

    def resume(self) -> Record | None:
        """Return the latest unfinished game that no other program has."""
        return None

    def choose_setup(self, setup: Setup) -> None:
        """Remember the kind of game that was chosen, unless it is a given layout."""

    def reopen(self, _number: int, /) -> Record | None:
        """Return a saved game to play on, unless another program has it."""
        return None

    def reserve_daily(self) -> bool:
        """Reserve the daily puzzle until a new game is saved. False if another window has it."""
        return True

    def save(self, record: Record) -> None:
        """Save the game in play."""

    def catch_up(self) -> None:
        """Try again to save what could not be saved."""

    def best_time(self, _setup: Setup, /) -> float | None:
        """Return the quickest win that counts among games of this kind."""
        return None

    def best_game(self, _other_than: Replay, /) -> Replay | None:
        """Return the player's quickest other win that counts, of the same kind as a game."""
        return None

    def has_won(self, _setup: Setup, _times: int, /) -> bool:
        """Whether the player has won so many games of this kind, with help or not."""
        return False


class Worker:
    """A way to run slow work. This one runs it at once, so the caller waits."""

    def run(
        self, work: Callable[[], object], done: Callable[[Any], object], *, in_place: bool = False
    ) -> Callable[[], object]:
        """Run `work`, and call `done` with its result or its SapperError, now or later.

        The work may be pickled and sent away, unless it changes objects `in_place`. Returns a
        function that tells the worker that the result is no longer wanted.
        """
        del in_place
        done(outcome_of(work))
        return ignore


def outcome_of(work: Callable[[], object]) -> object:
    """Return what `work` returns, or the SapperError that it raises."""
    try:
        return work()
    except SapperError as error:
        return error


class Job(Generic[_Result]):
    """A slot for one kind of slow work, such as the hint. New work replaces the old."""

    def __init__(self, worker: Worker, changed: Callable[[], object] = ignore) -> None:
        """`changed` is called when work ends, unless it ends before `start` has returned."""
        self.result: _Result | None = None
        self.error: SapperError | None = None
        self._worker, self._changed = worker, changed
        self._work: object = None
        self._stop: Callable[[], object] = ignore

    @property
    def running(self) -> bool:
        """Whether an outcome is still to come."""
        return self._work is not None

    def start(
        self,
        work: Callable[[], _Result],
        then: Callable[[_Result], object] = ignore,
        failed: Callable[[SapperError], object] = ignore,
        *,
        in_place: bool = False,
    ) -> None:
        """Run `work` in place of any earlier work. Keep its outcome, and pass it on."""
        self.cancel()
        self._work = this_work = object()
        late = False

        def done(outcome: _Result | SapperError) -> None:
            if self._work is not this_work:
                return
            self._work, self._stop = None, ignore
            if isinstance(outcome, SapperError):
                self.error = outcome
                failed(outcome)
            else:
                self.result = outcome
                then(outcome)
            if late:
                self._changed()

        stop = self._worker.run(work, done, in_place=in_place)
        if self._work is this_work:
            self._stop, late = stop, True

    def cancel(self) -> None:
        """Drop the work that is under way, or the outcome of the last."""
        self._stop()
        self._work, self._stop, self.result, self.error = None, ignore, None, None


class Host(NamedTuple):
    """The defaults suit a game that saves nothing, and may keep its player waiting."""

    clock: Clock = Clock()
    saver: Saver = Saver()
    worker: Worker = Worker()
    preferences: Preferences = Preferences()  #: A front end that changes them lends its own.
