"""What a front end lends to `play`: a clock, a place to save, and a way to run slow work."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple, TypeVar

from sapper.core.errors import SapperError
from sapper.core.setup import Setup
from sapper.play.record import Record
from sapper.play.training.log import Log

_Answer = TypeVar("_Answer")


def ignore(*_: object) -> None:
    """Do nothing: the callback for an event that nobody waits for."""


class Saver:
    """A place to save games. This one keeps nothing. No method may raise."""

    trouble: SapperError | None = None  #: Why games are not being saved just now.
    log: Log | None = None  #: Where the trainer keeps its progress.

    def reopen(self, _number: int, /) -> Record | None:
        """Return a saved game to play on, unless another program has it."""
        return None

    def save(self, record: Record) -> None:
        """Save the game in play."""

    def catch_up(self) -> None:
        """Try again to save what could not be saved."""

    def best_time(self, _setup: Setup, /) -> float | None:
        """Return the quickest win that counts among games of this kind."""
        return None

    def has_won(self, _setup: Setup, _times: int, /) -> bool:
        """Whether the player has won so many games of this kind, with help or not."""
        return False


class Worker:
    """A way to run slow work. This one runs it at once, so the caller waits."""

    def ask(
        self,
        _topic: str,
        work: Callable[[], _Answer],
        answered: Callable[[_Answer], object],
        failed: Callable[[SapperError], object],
        /,
    ) -> None:
        """Run `work` in place of any earlier job on a topic. It may be pickled and sent away."""
        try:
            answer = work()
        except SapperError as error:
            failed(error)
        else:
            answered(answer)

    def busy_with(self, _topic: str, /) -> bool:
        """Whether an answer on a topic is still to come."""
        return False

    def drop(self, *topics: str) -> None:
        """Cancel the jobs on these topics: their answers will never be delivered."""

    def run_here(self, work: Callable[[], object], _done_later: Callable[[], object], /) -> bool:
        """Run work that changes objects of this process, and return whether it has finished.

        If it has not, the callback is called when it has.
        """
        work()
        return True


class Host(NamedTuple):
    """The defaults suit a game that saves nothing, and may keep its player waiting."""

    clock: Callable[[], float] = monotonic
    saver: Saver = Saver()
    worker: Worker = Worker()
