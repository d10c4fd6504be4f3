"""Playing a layout by logic alone, to see whether that clears it.

The knowledge never sees the mines: it is told a cell's number once it has proved the cell safe.
"""

from sapper.core.errors import GaveUp
from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.counting.census import Census, Memory
from sapper.solver.counting.knowledge import SAFE, Knowledge

STEPS_PER_CELL = 20
# A harder count than this is no fair thing to ask of a player, nor of a hint.
_STEPS_PER_COUNT = 100_000


class Rehearsal:
    """One game on a mask of mines, from a safe start."""

    def __init__(self, grid: Grid, mask: bytearray, start: int, budget: Budget) -> None:
        budget.spend(200 + grid.size)
        self.mask = mask
        self.budget = budget
        self.knowledge = Knowledge(grid, mask.count(1))
        self.numbers = bytearray(grid.count_around(bytes(mask)))
        self.safe_left = mask.count(0)
        self.knowledge.settle([start], SAFE)
        self._memory: Memory = {}

    def advance(self) -> list[int]:
        """Open all that one or two numbers prove safe, and return those cells.

        Which they are is the same on every machine. The order in which they were found need not
        be, as it follows how sets are stored, so nothing may depend on it.
        """
        knowledge, numbers, opened = self.knowledge, self.numbers, []
        while True:
            while batch := knowledge.safe[:]:
                knowledge.safe.clear()
                self.budget.spend(len(batch) * STEPS_PER_CELL)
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
            allowance = self.budget.part(_STEPS_PER_COUNT)
            try:
                progress = Census(knowledge, allowance, self._memory).settle()
            except GaveUp:
                progress = False
            used = _STEPS_PER_COUNT - int(allowance.steps)
            self.budget.spend(used + 60 * len(knowledge.clues) + len(self.mask) // 10)
            if not progress:
                return False
