"""Playing a layout by logic alone, to see whether that clears it.

The knowledge never sees the mines: it is told a cell's number once it has proved the cell safe.
"""

from sapper.core.errors import GaveUp
from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.counting.census import Census, Memory
from sapper.solver.counting.knowledge import OPEN, SAFE, Knowledge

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
        self.knowledge.settle([start], SAFE)
        self._memory: Memory = {}

    def advance(self) -> int:
        """Open all that one or two numbers prove safe. Returns how many cells that was."""
        knowledge, numbers, opened = self.knowledge, self.numbers, 0
        while True:
            # In order, so that no detail of how sets are stored can change the steps spent.
            while batch := sorted(knowledge.safe):
                knowledge.safe.clear()
                self.budget.spend(len(batch) * STEPS_PER_CELL)
                opened += len(batch)
                for cell in batch:
                    knowledge.reveal(cell, numbers[cell])
            knowledge.compare_pairs()
            if not knowledge.safe:
                return opened

    def clears(self) -> bool:
        """Play on with exact counts too, and say whether every safe cell gets opened."""
        knowledge = self.knowledge
        while True:
            self.advance()
            if knowledge.state.count(OPEN) + self.mask.count(1) == len(self.mask):
                return True
            allowance = self.budget.part(_STEPS_PER_COUNT)
            try:
                progress = Census(knowledge, allowance, self._memory).settle()
            except GaveUp:
                progress = False
            used = _STEPS_PER_COUNT - int(allowance.steps)
            self.budget.spend(used + 60 * len(knowledge.cells) + len(self.mask) // 10)
            if not progress:
                return False
