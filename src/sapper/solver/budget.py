"""A limit on effort: in seconds where a person waits, in steps where the result must repeat."""

from math import inf
from time import monotonic

from sapper.core.errors import GaveUp

DEFAULT_TIMEOUT = 10.0
# What one count may hold, by estimate. It leaves the whole process well under 1 GB.
_MEMORY = 500_000_000


class Budget:
    """What is left to spend. A step is about one state of a count: some 0.2 microseconds."""

    def __init__(self, *, seconds: float | None = None, steps: float = inf) -> None:
        self.steps = steps
        self._seconds = seconds
        self._deadline = inf if seconds is None else monotonic() + seconds

    def spend(self, steps: int = 0) -> None:
        """Note work that is about to be done, or give up."""
        self.steps -= steps
        if self.steps < 0:
            raise GaveUp("gave up: the count is too hard")
        if self._seconds is not None and monotonic() > self._deadline:
            raise GaveUp(f"gave up after {self._seconds:g} s: the count is too hard")

    def part(self, steps: float) -> "Budget":
        """A budget of so many steps that ends no later than this one."""
        part = Budget(steps=steps)
        vars(part).update(_seconds=self._seconds, _deadline=self._deadline)
        return part


def check_memory(size: int) -> None:
    """Give up rather than hold so many bytes."""
    if size > _MEMORY:
        raise GaveUp("gave up: the count needs too much memory")
