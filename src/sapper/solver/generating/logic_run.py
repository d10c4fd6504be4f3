"""Playing a layout by logic alone, to see whether that clears it.

The knowledge never sees the mines: it is told a cell's number once it has proved the cell safe.
"""

from sapper.core.errors import GaveUp
from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Cache, Count
from sapper.solver.counting.knowledge import SAFE, Knowledge
from sapper.solver.generating import frozen


class LogicRun:
    """One game on a mask of mines, from a safe start."""

    def __init__(self, grid: Grid, mask: bytearray, start: int, budget: Budget) -> None:
        budget.spend(frozen.PER_RUN + grid.size)
        self.mask = mask
        self.budget = budget
        self.knowledge = Knowledge(grid, mask.count(1))
        self.numbers = bytearray(grid.count_around(bytes(mask)))
        self.safe_left = mask.count(0)
        self.knowledge.settle([start], SAFE)
        self._cache: Cache = {}

    def advance(self) -> list[int]:
        """Open all that one or two numbers prove safe, and return those cells.

        Which they are is the same on every machine. The order in which they were found need not
        be, as it follows how sets are stored, so nothing may depend on it.
        """
        knowledge, numbers, opened = self.knowledge, self.numbers, []
        while True:
            while batch := knowledge.safe[:]:
                knowledge.safe.clear()
                self.budget.spend(len(batch) * frozen.PER_OPENED_CELL)
                opened += batch
                for cell in batch:
                    knowledge.reveal(cell, numbers[cell])
            knowledge.compare_until_safe()
            if not knowledge.safe:
                self.safe_left -= len(opened)
                return sorted(opened)

    def clears(self) -> bool:
        """Play on with exact counts too, and say whether every safe cell gets opened."""
        knowledge = self.knowledge
        while True:
            self.advance()
            if not self.safe_left:
                return True
            allowance = self.budget.part(frozen.ONE_COUNT)
            try:
                progress = Count(knowledge, allowance, self._cache).settle()
            except GaveUp:
                progress = False
            used = frozen.ONE_COUNT - int(allowance.steps)
            used += frozen.PER_COUNTED_CLUE * len(knowledge.clues)
            self.budget.spend(used + len(self.mask) // frozen.CELLS_PER_COUNT_STEP)
            if not progress:
                return False
