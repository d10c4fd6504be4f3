"""A limit on effort: in seconds where a person waits, in steps where the result must repeat."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from math import inf
from numbers import Real
from time import monotonic
from typing import Self

from sapper.core.errors import GaveUp
from sapper.core.words import expect

DEFAULT_TIMEOUT = 10.0
#: What one count may hold, by estimate. It leaves the whole process well under 1 GB.
MEMORY_LIMIT = 500_000_000


class Budget:
    """What is left to spend. A step is about one state of a count: some 0.2 microseconds.

    The counter reports the size of its work, and the `spend_` methods put a price on it. These
    prices decide which layout a seed deals, so they never change: see `generating/frozen.py`.
    """

    def __init__(self, *, seconds: float | None = None, steps: float = inf) -> None:
        expect(seconds, Real | None, "a timeout in seconds")
        self.steps = steps
        self._seconds = seconds
        self._deadline = inf if seconds is None else monotonic() + seconds

    def spend(self, steps: int = 0) -> None:
        """Pay for work that is about to be done. Raises GaveUp if steps or time have run out."""
        self.steps -= steps
        if self.steps < 0:
            raise GaveUp("gave up: the count is too hard")
        if self._seconds is not None and monotonic() > self._deadline:
            raise GaveUp(f"gave up after {self._seconds:g} s: the count is too hard")

    def spend_forward(self, states: int, options: int) -> None:
        """Pay for one stage of a count's pass forward."""
        self.spend(states * options + 10)

    def spend_backward(self, states: int, options: int, state_bytes: int) -> None:
        """Pay for one stage of a count's pass back."""
        self.spend(states * options * (2 + state_bytes // 100))

    def spend_combining(self, ways: int, weights: int) -> None:
        """Pay for summing one component out of the weights of the others."""
        self.spend(ways * weights)

    def part(self, steps: float) -> Self:
        """Return a separate budget of so many steps, with the same deadline."""
        part = copy(self)
        part.steps = steps
        return part


def check_memory(size: int) -> None:
    """Raise GaveUp if a count would hold more bytes than it may."""
    if size > MEMORY_LIMIT:
        raise GaveUp("gave up: the count needs too much memory")


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Pause the garbage collector for work that keeps many objects, and makes no cycles of them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
