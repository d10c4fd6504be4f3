"""Repairing a layout: wherever logic gets stuck, mines are moved so that it can go on.

The idea is Simon Tatham's. A stuck clue has its unknown cells made all safe or all mines, by
swapping with unknown cells elsewhere. That leaves sound whatever one or two numbers proved before.
Only when no unknown cell can be swapped is a known one changed, and play begins again.
"""

from collections.abc import Callable, Set

from sapper.core.board import Board
from sapper.core.dealing import Dice
from sapper.core.grid import STENCILS
from sapper.solver.counting.knowledge import MINE, OPEN, UNKNOWN
from sapper.solver.generating import frozen
from sapper.solver.generating.logic_run import LogicRun


def repair(
    start_run: Callable[[], LogicRun], clear: list[int], dice: Dice, spared: Set[int] = frozenset()
) -> bool:
    """Move mines until logic clears the mask that the runs share. `clear` stays free of them.

    The cells in `spared` change only where no other will do. True means that a whole run from the
    start, with no mine moved, has cleared it.
    """
    passes = range(frozen.MOST_PASSES)
    return any(_Repair(start_run(), frozenset(clear), dice, spared).play() for _ in passes)


def repair_steps(board: Board) -> int:
    """Return the budget for repairing a board's layouts."""
    grid = board.grid
    if 100 * board.mine_total > frozen.DENSEST_PERCENT * grid.size:
        return 0  # Repair would only pack the mines into a solid block, which is no game.
    # A sparse board is repaired in a few passes, so a huge one is given the time for them.
    sparse = frozen.SPARSE * board.mine_total <= grid.size * len(STENCILS[grid.stencil])
    sparse = sparse and min(grid.width, grid.height) >= frozen.NARROWEST
    return frozen.REPAIRING + sparse * frozen.SPARSE_PASSES * grid.size * frozen.PER_OPENED_CELL


class _Repair:
    """One game, with repairs."""

    def __init__(self, run: LogicRun, clear: Set[int], dice: Dice, spared: Set[int]) -> None:
        self._run = run
        self._knowledge = run.knowledge
        self._mask = run.mask
        self._clear = clear
        self._spared = spared
        self._dice = dice
        self._mine_total = self._mask.count(1)
        # Cells to draw from. Those that no longer qualify are dropped when they are drawn.
        self._unknown = list(range(len(self._mask)))
        self._clues: list[int] = []

    def play(self) -> bool:
        """Play and repair until the end, or until a known cell moves. True if no mine moved."""
        run, knowledge = self._run, self._knowledge
        while True:
            self._clues += filter(knowledge.clues.__contains__, run.advance())
            mines_left = self._mine_total - knowledge.mines_settled
            if not mines_left or not run.safe_left:
                return not run.moved
            if run.unstick():
                continue
            if not knowledge.clues:
                self._breach()
                return False
            unknown = mines_left + run.safe_left
            if not self._repair_clue(
                crowded=mines_left * len(self._mask) > self._mine_total * unknown
            ):
                return False

    def _draw(self, cells: list[int], qualifies: Callable[[int], bool]) -> int:
        self._run.budget.spend(frozen.PER_DRAW)
        while not qualifies(cell := cells[place := self._dice.below(len(cells))]):
            cells[place] = cells[-1]
            cells.pop()
        return cell

    def _repair_clue(self, *, crowded: bool) -> bool:
        """Make one clue's cells all mines or all safe. Returns False if a known cell had to move.

        Of two equally cheap repairs, fill when the unknown cells are `crowded` with mines, and
        else empty. Always filling would wall regions off; always emptying would pack the last
        unknown cells with mines.
        """
        knowledge, mask = self._knowledge, self._mask
        self._run.budget.spend(frozen.PER_REPAIR)
        options = []
        for _ in range(frozen.CLUES_TRIED_SPARING if self._spared else frozen.CLUES_TRIED):
            cells = sorted(knowledge.clues[self._draw(self._clues, knowledge.clues.__contains__)])
            for fill in (0, 1):
                wrong = [cell for cell in cells if mask[cell] != fill]
                options.append((len(wrong) + (fill != crowded) / 2, fill, wrong, cells))
        options = sorted([it for it in options if self._spared.isdisjoint(it[2])] or options)
        for _, fill, wrong, cells in options:
            if len(partners := self._partners(fill, len(wrong), cells)) == len(wrong):
                self._run.flip(wrong + partners)
                return True
        _, fill, wrong, cells = min(options, key=lambda option: len(option[2]))
        known = [cell for cell, state in enumerate(knowledge.state) if state and mask[cell] == fill]
        self._swap_with_known(wrong, known)
        return False

    def _partners(self, fill: int, wanted: int, apart: list[int]) -> list[int]:
        """Draw up to `wanted` unknown cells outside `apart`: mines if `fill` is 1, else safe."""
        state, mask = self._knowledge.state, self._mask
        partners: list[int] = []
        for _ in range(wanted * frozen.DRAWS_PER_PARTNER):
            cell = self._draw(self._unknown, lambda cell: not state[cell])
            free = cell not in apart and cell not in partners and cell not in self._spared
            if free and mask[cell] == fill:
                partners.append(cell)
                if len(partners) == wanted:
                    break
        return partners

    def _breach(self) -> None:
        """Open a wall of mines around the unknown cells, by moving its mines in among them."""
        knowledge, mask = self._knowledge, self._mask
        state, around = knowledge.state, knowledge.around
        unknown = knowledge.where(UNKNOWN)
        self._run.budget.spend(frozen.PER_WALLED_CELL * len(unknown))
        wall = sorted({other for cell in unknown for other in around[cell] if state[other] == MINE})
        thin = [cell for cell in wall if any(state[other] == OPEN for other in around[cell])]
        inside = [cell for cell in unknown if not mask[cell]]
        self._swap_with_known(inside, thin or knowledge.where(MINE))

    def _swap_with_known(self, cells: list[int], known: list[int]) -> None:
        known = [cell for cell in known if cell not in self._clear]
        known = [cell for cell in known if cell not in self._spared] or known
        for cell in cells[: len(known)]:
            place = self._dice.below(len(known))
            partner, known[place] = known[place], known[-1]
            known.pop()
            self._mask[cell] ^= 1
            self._mask[partner] ^= 1
