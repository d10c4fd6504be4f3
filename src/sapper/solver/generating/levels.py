"""The level of a layout, and dealing a layout of a given level.

Layouts that need a hard deduction are too rare to wait for. So the dealer plants them near
the start, where the edge is short and a try is cheap, one after another. The rest is repaired, and
each layout is graded before it is handed out.

What a seed deals depends on this module, and on `frozen.py`.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sapper.core.board import Board
from sapper.core.dealing import Dice, Level
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout, as_layout
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import UNKNOWN
from sapper.solver.explaining.subsets import HARD_NUMBERS, SubsetSearch
from sapper.solver.generating import frozen
from sapper.solver.generating.logic_run import LogicRun
from sapper.solver.generating.repair import repair, repair_steps


class Grading(NamedTuple):
    """What it takes to clear a layout."""

    level: Level
    #: How often two numbers are not enough, leaving out a count of the last few cells.
    hard_steps: int


def grade(layout: Layout | str, start: Cell | None = None) -> Level | None:
    """Return the lowest level whose deductions clear a layout; None where it takes a guess.

    It is played from `start`, or else from its own start cell.
    """
    grading = grade_in_full(as_layout(layout), start)
    return grading and grading.level


def grade_in_full(layout: Layout, start: Cell | None = None) -> Grading | None:
    """As `grade`, with the number of hard steps."""
    first = layout.start if start is None else start
    if first is None or layout.is_mine(first):
        return None
    grid, mask = layout.grid, bytearray(layout.mask)
    return _LevelRun(grid, mask, grid.index(first), Budget(), Level.EVIL).grade()


class _LevelRun(LogicRun):
    """A run that makes the easiest deductions first, and none above the level `most`."""

    def __init__(
        self, grid: Grid, mask: bytearray, start: int, budget: Budget, most: Level
    ) -> None:
        super().__init__(grid, mask, start, budget)
        self.pairs, self.most = False, most
        self.level, self.hard_steps = Level.EASY, 0

    def grade(self) -> Grading | None:
        """Play to the end; None if the run gets stuck."""
        while True:
            self.advance()
            if not self.safe_left or self.knowledge.mines_settled == self.knowledge.mine_total:
                return Grading(self.level, self.hard_steps)
            if not self.unstick():
                return None

    def stuck_within(self, cells: int) -> bool:
        """Play on, and return whether the run gets stuck within so many more cells."""
        return len(self.advance(cells)) < cells and self.safe_left > 0

    def unstick(self) -> bool:
        if not self.pairs and self.most is not Level.EASY:
            self.pairs, self.level = True, Level.MEDIUM
            return True
        return self.most.rank >= Level.HARD.rank and bool(self.count(self._deduce))

    def _deduce(self, counted: Count) -> bool:
        """Mark what the easiest deductions prove, and return whether there were any."""
        many_left, hard = self.knowledge.state.count(UNKNOWN) > frozen.FEW_CELLS, []
        for part in counted.parts:
            if certain := part.certain:
                self.budget.steps -= frozen.PER_PROVABLE_BOX * len(certain)
                search = SubsetSearch(part, Budget())
                hard += [box for box in certain if search.smallest(box[0][0], HARD_NUMBERS)]
        for cells, verdict in hard:
            self.knowledge.settle(cells, verdict)
        if not (hard or (self.most is Level.EVIL and counted.settle())):
            return False
        self.level = Level.HARD if hard and self.level is not Level.EVIL else Level.EVIL
        self.hard_steps += bool(hard) or many_left
        return True


class _RepairRun(_LevelRun):
    """A run for repair, which counts only near the start and the end: each count takes long."""

    def unstick(self) -> bool:
        unknown = self.knowledge.state.count(UNKNOWN)
        near_an_end = min(unknown, len(self.mask) - unknown) <= frozen.COUNTED_CELLS
        return (near_an_end or not self.pairs) and super().unstick()


def deal_level(board: Board, clear: list[int], level: Level, dice: Dice) -> bytearray:
    """Return the mask of a layout of exactly this level, whose first cell is `clear[0]`."""
    wanted = _wanted_steps(board, level)
    # Redrawing favours no layout over another, so the mild levels try that first.
    budget = frozen.FrozenBudget(steps=0 if wanted else frozen.REDRAWING_A_LEVEL)
    with suppress(GaveUp):
        while budget.steps > board.grid.size * frozen.PER_OPENED_CELL:
            mask = dice.scatter(board, clear)
            if _LevelRun(board.grid, mask, clear[0], budget, level).grade() == (level, 0):
                return mask
    best, most_steps = None, -1
    budget = frozen.FrozenBudget(steps=(steps := repair_steps(board) or frozen.REDRAWING))
    with suppress(GaveUp):
        for mask, grading in _candidates(board, clear, level, dice, budget):
            if grading and grading.level is level and grading.hard_steps > most_steps:
                best, most_steps = mask, grading.hard_steps
            if most_steps >= wanted or (best and budget.steps < steps - frozen.IMPROVING):
                break
    if best is None:
        advice = "fewer mines" if level is Level.EASY else "another size or number of mines"
        raise GaveUp(f"gave up: {board} seems to have no {level} layout; try {advice}")
    return best


def _candidates(
    board: Board, clear: list[int], level: Level, dice: Dice, budget: Budget
) -> Iterator[tuple[bytearray, Grading | None]]:
    """Yield masks for ever, with their grades: hard steps are planted, and the rest repaired."""
    grid, start = board.grid, clear[0]
    while True:
        fresh = _LevelRun(grid, dice.scatter(board, clear), start, budget, level)
        planted = _planted(fresh, clear, dice, _wanted_steps(board, level))
        for _ in range(frozen.ENDINGS if planted.hard_steps else 1):
            mask = _redrawn(planted, clear, dice).mask if level is not Level.EASY else fresh.mask
            repaired = repair(partial(_RepairRun, grid, mask, start, budget, level), clear, dice)
            yield mask, _LevelRun(grid, mask, start, budget, level).grade() if repaired else None


def _wanted_steps(board: Board, level: Level) -> int:
    """How many hard steps are enough to stop looking for more."""
    larger = (board.grid.size > 200) + (board.grid.size > 400)
    return {Level.HARD: 1 + larger, Level.EVIL: 3 + larger}.get(level, 0)


def _planted(run: _LevelRun, clear: list[int], dice: Dice, wanted: int) -> _LevelRun:
    """Return a run that has got as far as it could, with up to `wanted` hard steps close together.

    Each try redraws only mines that no open number touches, so the steps before it stand.
    """
    run.pairs = True
    for _ in range(frozen.TRIES_PER_STEP * wanted):
        trial = _redrawn(run, clear, dice)
        if trial.stuck_within(frozen.CELLS_BETWEEN_STEPS) and trial.unstick():
            run = trial
            if run.hard_steps >= wanted:
                break
    return run


def _redrawn(run: _LevelRun, clear: list[int], dice: Dice) -> _LevelRun:
    """Return a copy of a run with other mines in the untouched cells that it would reach soonest.

    They are made at least as thick as on Expert, while other untouched cells have mines to give.
    """
    knowledge, twin = run.knowledge, run.copy()
    state, around, mask = knowledge.state, knowledge.around, twin.mask
    fixed = set(clear).union(*knowledge.clues.values())
    near = {*knowledge.safe, *clear} | fixed
    for _ in range(frozen.RINGS):
        near |= {other for cell in near for other in around[cell] if not state[other]}
    cells = [cell for cell in sorted(near - fixed) if not state[cell]]
    run.budget.spend(frozen.PER_REDRAWN_CELL * len(cells))
    density = max(frozen.PLANTED_PERCENT, 100 * (knowledge.mine_total or 0) // len(mask))
    for cell in cells:
        mine = dice.below(100) < density
        for _ in range(frozen.DRAWS_PER_PARTNER * (mask[cell] != mine)):
            other = dice.below(len(mask))
            if mask[other] == mine and not state[other] and other not in fixed:
                twin.flip([cell, other])
                break
    return twin
