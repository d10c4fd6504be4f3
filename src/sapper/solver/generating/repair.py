"""Repairing a layout: wherever logic gets stuck, mines are moved so that it can go on.

The idea is Simon Tatham's. A stuck clue has its unknown cells made all safe or all mines, by
swapping with unknown cells elsewhere. That leaves sound whatever one or two numbers proved before.
Only when no unknown cell can be swapped is a known one changed, and play begins again.
"""

from collections.abc import Callable

from sapper.core.dealing import Dice
from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import MINE, OPEN, UNKNOWN
from sapper.solver.generating.rehearsal import Rehearsal

_MOST_PASSES = 60
_CLUES_TRIED = 3
_DRAWS = 20
_STEPS_PER_DRAW = 4
_STEPS_PER_REPAIR = 150


def repair(grid: Grid, mask: bytearray, clear: list[int], dice: Dice, budget: Budget) -> bool:
    """Move the mines of `mask`, but none into `clear`, whose first cell is the start.

    True means that a whole game from the start, with no mine moved, has cleared it.
    """
    for _ in range(_MOST_PASSES):
        mending = _Mending(Rehearsal(grid, mask, clear[0], budget), frozenset(clear), dice)
        if mending.play():
            return True
    return False


class _Mending:
    """One game, with repairs."""

    def __init__(self, rehearsal: Rehearsal, clear: frozenset[int], dice: Dice) -> None:
        self._rehearsal = rehearsal
        self._knowledge = rehearsal.knowledge
        self._mask = rehearsal.mask
        self._clear = clear
        self._dice = dice
        self._mine_total = self._mask.count(1)
        # Cells to draw from. Those that no longer qualify are dropped when they are drawn.
        self._unknown = list(range(len(self._mask)))
        self._clues: list[int] = []

    def play(self) -> bool:
        """Play and repair for as long as what is known stays sound. True if nothing was moved."""
        rehearsal, knowledge, untouched = self._rehearsal, self._knowledge, True
        while True:
            self._clues += filter(knowledge.clues.__contains__, rehearsal.advance())
            mines_left = self._mine_total - knowledge.mines_settled
            if not mines_left or not rehearsal.safe_left:
                return untouched
            untouched = False
            if not knowledge.clues:
                self._breach()
                return False
            unknown = mines_left + rehearsal.safe_left
            if not self._mend(crowded=mines_left * len(self._mask) > self._mine_total * unknown):
                return False

    def _draw(self, cells: list[int], qualifies: Callable[[int], bool]) -> int:
        self._rehearsal.budget.spend(_STEPS_PER_DRAW)
        while not qualifies(cell := cells[place := self._dice.below(len(cells))]):
            cells[place] = cells[-1]
            cells.pop()
        return cell

    def _mend(self, *, crowded: bool) -> bool:
        """Make some clue's cells all alike. False if that took a cell that was known.

        Filling builds walls and emptying crowds the rest, so each is used against the drift.
        """
        knowledge, mask = self._knowledge, self._mask
        self._rehearsal.budget.spend(_STEPS_PER_REPAIR)
        options = []
        for _ in range(_CLUES_TRIED):
            cells = sorted(knowledge.clues[self._draw(self._clues, knowledge.clues.__contains__)])
            for fill in (0, 1):
                wrong = [cell for cell in cells if mask[cell] != fill]
                options.append((len(wrong) + (fill != crowded) / 2, fill, wrong, cells))
        options.sort()
        for _, fill, wrong, cells in options:
            if len(partners := self._partners(fill, len(wrong), cells)) == len(wrong):
                self._flip(wrong + partners)
                return True
        _, fill, wrong, cells = min(options, key=lambda option: len(option[2]))
        known = [cell for cell, state in enumerate(knowledge.state) if state and mask[cell] == fill]
        self._swap_with_known(wrong, known)
        return False

    def _partners(self, fill: int, wanted: int, apart: list[int]) -> list[int]:
        """Unknown cells that hold `fill`, if there are enough."""
        state, mask = self._knowledge.state, self._mask
        partners: list[int] = []
        for _ in range(wanted * _DRAWS):
            cell = self._draw(self._unknown, lambda cell: not state[cell])
            if mask[cell] == fill and cell not in apart and cell not in partners:
                partners.append(cell)
                if len(partners) == wanted:
                    break
        return partners

    def _breach(self) -> None:
        """What is unknown is walled in by mines: move the wall inside."""
        knowledge, mask = self._knowledge, self._mask
        state, around = knowledge.state, knowledge.around
        unknown = knowledge.where(UNKNOWN)
        self._rehearsal.budget.spend(10 * len(unknown))
        wall = sorted({other for cell in unknown for other in around[cell] if state[other] == MINE})
        thin = [cell for cell in wall if any(state[other] == OPEN for other in around[cell])]
        inside = [cell for cell in unknown if not mask[cell]]
        self._swap_with_known(inside, thin or knowledge.where(MINE))

    def _swap_with_known(self, cells: list[int], known: list[int]) -> None:
        known = [cell for cell in known if cell not in self._clear]
        for cell in cells[: len(known)]:
            place = self._dice.below(len(known))
            partner, known[place] = known[place], known[-1]
            known.pop()
            self._mask[cell] ^= 1
            self._mask[partner] ^= 1

    def _flip(self, cells: list[int]) -> None:
        """Turn unknown mines safe and unknown safe cells to mines, and read the clues anew."""
        knowledge, numbers = self._knowledge, self._rehearsal.numbers
        changed = set()
        for cell in cells:
            self._mask[cell] ^= 1
            for other in knowledge.around[cell]:
                numbers[other] += 1 if self._mask[cell] else -1
                if knowledge.state[other] == OPEN:
                    changed.add(other)
        for clue in changed:
            del knowledge.clues[clue], knowledge.needs[clue]
        for clue in changed:
            knowledge.reveal(clue, numbers[clue])
