"""Playing a layout by logic alone, to see whether that clears it.

The knowledge never sees the mines: it is told a cell's number once it has proved the cell safe.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from math import inf
from typing import Self, TypeVar

from sapper.core.errors import GaveUp
from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Cache, Count
from sapper.solver.counting.knowledge import OPEN, SAFE, Knowledge
from sapper.solver.generating import frozen

_Result = TypeVar("_Result")


class LogicRun:
    """One game on a mask of mines, from a safe start."""

    pairs = True  #: Whether `advance` takes two numbers together, or only one.

    def __init__(self, grid: Grid, mask: bytearray, start: int, budget: Budget) -> None:
        budget.spend(frozen.PER_RUN + grid.size)
        self.mask = mask
        self.moved = False  #: Whether any mine has been moved during the run.
        self.budget = budget
        self.knowledge = Knowledge(grid, mask.count(1))
        self.numbers = bytearray(grid.count_around(bytes(mask)))
        self.safe_left = mask.count(0)
        self.knowledge.settle([start], SAFE)
        self._cache: Cache = {}

    def advance(self, most: float = inf) -> list[int]:
        """Open all that one or two numbers prove safe, and return those cells.

        It stops soon after `most` cells, and the run is then of no further use.

        Which they are is the same on every machine. The order in which they were found need not
        be, as it follows how sets are stored, so nothing may depend on it.
        """
        knowledge, numbers, opened = self.knowledge, self.numbers, list[int]()
        while True:
            while batch := knowledge.safe[:]:
                knowledge.safe.clear()
                # How far a batch overshoots follows set order, so that part is free.
                self.budget.spend(int(min(len(batch), most - len(opened))) * frozen.PER_OPENED_CELL)
                opened += batch
                for cell in batch:
                    knowledge.reveal(cell, numbers[cell])
                if len(opened) >= most:
                    return opened
            if self.pairs:
                knowledge.compare_until_safe()
            if not knowledge.safe:
                self.safe_left -= len(opened)
                return sorted(opened)

    def clears(self) -> bool:
        """Play on with exact counts too, and say whether every safe cell gets opened."""
        while True:
            self.advance()
            if not self.safe_left:
                return True
            if not self.count(Count.settle):
                return False

    def count(self, use: Callable[[Count], _Result]) -> _Result | None:
        """Count the position, and return what `use` makes of that; None if it is too hard."""
        allowance, result = self.budget.part(frozen.ONE_COUNT), None
        with suppress(GaveUp):
            result = use(Count(self.knowledge, allowance, self._cache))
        used = frozen.ONE_COUNT - int(allowance.steps)
        used += frozen.PER_COUNTED_CLUE * len(self.knowledge.clues)
        self.budget.spend(used + len(self.mask) // frozen.CELLS_PER_COUNT_STEP)
        return result

    def copy(self) -> Self:
        """Return a run that goes on from here by itself, on its own mask."""
        self.budget.spend(frozen.PER_RUN + len(self.mask) // frozen.CELLS_PER_COUNT_STEP)
        twin = copy(self)
        twin.mask, twin.numbers = self.mask.copy(), self.numbers.copy()
        twin.knowledge = self.knowledge.copy()
        return twin

    def unstick(self) -> bool:
        """Try to get a stuck run going without a repair, and return whether that worked."""
        return False

    def flip(self, cells: list[int]) -> None:
        """Turn unknown mines safe and unknown safe cells to mines, and read the clues anew."""
        knowledge, numbers = self.knowledge, self.numbers
        changed, self.moved = set(), True
        for cell in cells:
            self.mask[cell] ^= 1
            for other in knowledge.around[cell]:
                numbers[other] += 1 if self.mask[cell] else -1
                if knowledge.state[other] == OPEN:
                    changed.add(other)
        for clue in changed:
            del knowledge.clues[clue], knowledge.needs[clue]
        for clue in changed:
            knowledge.reveal(clue, numbers[clue])
