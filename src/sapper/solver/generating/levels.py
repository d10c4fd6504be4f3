"""The level of a layout, and dealing a layout of a given level.

Layouts that need a hard deduction are too rare to wait for. So the dealer plants them near
the start, where the edge is short and a try is cheap, one after another. The rest is repaired
around them, and each layout is graded before it is handed out.

What a seed deals depends on this module, and on `frozen.py`.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, compress, cycle
from math import comb
from typing import NamedTuple, TypeVar

from sapper.core.board import Board
from sapper.core.dealing import Dice, Level
from sapper.core.errors import GaveUp, LayoutError
from sapper.core.grid import Cell, Grid, cell_name
from sapper.core.layout import Layout, as_layout
from sapper.core.position import COVERED, Position
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import OPEN, UNKNOWN
from sapper.solver.explaining.subsets import HARD_NUMBERS, SubsetSearch
from sapper.solver.generating import frozen
from sapper.solver.generating.logic_run import LogicRun
from sapper.solver.generating.repair import repair, repair_steps

_UNLIMITED = 10**18
_Result = TypeVar("_Result")


class Grading(NamedTuple):
    """What it takes to clear a layout."""

    level: Level
    #: How often two numbers find no safe cell, leaving out a count of the last few cells.
    hard_steps: int


def grade(layout: Layout | str, start: Cell | str | None = None) -> Level | None:
    """Return the lowest level whose deductions clear a layout; None where it takes a guess.

    It is played from `start`, or else from its own start cell.
    """
    grading = grade_in_full(as_layout(layout), start)
    return grading and grading.level


def grade_in_full(layout: Layout, start: Cell | str | None = None) -> Grading | None:
    """As `grade`, with the number of hard steps."""
    first = layout.start if start is None else start
    if first is None or layout.is_mine(first):
        return None
    grid, mask = layout.grid, bytearray(layout.mask)
    return _LevelRun(grid, mask, grid.index(first), Budget(), Level.EVIL).grade()


def play_by_logic(layout: Layout, start: Cell) -> Level | Position:
    """Return a layout's level, or the position in which no cell is provably safe.

    Unlike `grade`, it takes no hard count for a guess. One that runs out of time raises GaveUp.
    """
    grid, index = layout.grid, layout.grid.index(start)
    if layout.mask[index]:
        raise LayoutError(f"the start cell, {cell_name(start)}, is a mine")
    run = _ExactRun(grid, bytearray(layout.mask), index, Budget(), Level.EVIL)
    if grading := run.grade():
        return grading.level
    signs = bytearray(COVERED.encode()) * grid.size
    for index in run.knowledge.where(OPEN):
        signs[index] = layout.labels[index]
    return Position(grid, signs.decode(), layout.mine_total)


class _LevelRun(LogicRun):
    """A run that makes the easiest deductions first, and none above the level `most`."""

    def __init__(
        self, grid: Grid, mask: bytearray, start: int, budget: Budget, most: Level
    ) -> None:
        super().__init__(grid, mask, start, budget)
        self.pairs, self.most = False, most
        self.level, self.hard_steps = Level.EASY, 0

    @property
    def mines_found(self) -> bool:
        """Whether every mine is proved, which leaves the rest safe."""
        return self.knowledge.mines_settled == self.knowledge.mine_total

    def grade(self) -> Grading | None:
        """Play to the end; None if the run gets stuck."""
        while True:
            self.advance()
            if not self.safe_left or self.mines_found:
                return Grading(self.level, self.hard_steps)
            if not self.unstick():
                return None

    def stuck_within(self, cells: int) -> bool:
        """Play on, and return whether the run gets stuck within so many more cells."""
        return len(self.advance(cells)) < cells and self.safe_left > 0 and not self.mines_found

    def unstick(self) -> bool:
        if self.most is Level.EASY:
            return False
        if not self.pairs:
            self.pairs, self.level = True, Level.MEDIUM
            if self._can_go_on():
                return True
        many_left, hardest = self.knowledge.state.count(UNKNOWN) > frozen.FEW_CELLS, Level.HARD
        while self._may_count() and (level := self.count(self._deduce)):
            hardest = Level.EVIL if level is Level.EVIL else hardest
            if self._can_go_on():
                self.hard_steps += many_left or hardest is Level.HARD
                self.level = self.level if self.level is Level.EVIL else hardest
                return True
        return False

    def _may_count(self) -> bool:
        return self.most is not Level.MEDIUM

    def _can_go_on(self) -> bool:
        self.knowledge.compare_pairs(self.budget)
        return bool(self.knowledge.safe) or self.mines_found

    def _deduce(self, counted: Count) -> Level | None:
        """Mark what the easiest deductions prove, and return their level if there were any."""
        hard = []
        for part in counted.parts:
            if certain := part.certain:
                self.budget.steps -= frozen.PER_PROVABLE_BOX * len(certain)
                search = SubsetSearch(part, Budget())
                hard += [box for box in certain if search.smallest(box[0][0], HARD_NUMBERS)]
        for cells, verdict in hard:
            self.knowledge.settle(cells, verdict)
        if hard:
            return Level.HARD
        return Level.EVIL if self.most is Level.EVIL and counted.settle() else None


class _ExactRun(_LevelRun):
    """A run whose counts are limited by the usual timeout, and not by the dealer's few steps."""

    def count(self, use: Callable[[Count], _Result]) -> _Result:
        return use(Count(self.knowledge, Budget(seconds=DEFAULT_TIMEOUT), self._cache))


class _RepairRun(_LevelRun):
    """A run for repair, which counts only near the start and the end: each count takes long."""

    def _may_count(self) -> bool:
        unknown = self.knowledge.state.count(UNKNOWN)
        near_an_end = min(unknown, len(self.mask) - unknown) <= frozen.COUNTED_CELLS
        return near_an_end and super()._may_count()


def deal_level(board: Board, clear: list[int], level: Level, dice: Dice) -> bytearray:
    """Return the mask of a layout of exactly this level, whose first cell is `clear[0]`."""
    search = _MaskSearch(board, clear, level, dice)
    if few := _has_few_layouts(board, clear):
        mask = search.best(search.every(), _UNLIMITED)
    elif steps := repair_steps(board):
        # Redrawing favours no layout over another, so the mild levels try that first.
        mask = search.best(search.scattered(), 0 if search.wanted else frozen.REDRAWING_A_LEVEL)
        mask = mask or search.best(search.built(), steps)
        last_resort = search.wandering if board.grid.size <= frozen.WALKED_CELLS else search.built
        mask = mask or search.best(last_resort(), frozen.LAST_RESORT)
        mask = mask and search.improved(mask)
    else:
        mask = search.best(search.scattered(), frozen.REDRAWING)
    if mask is None:
        has = "has" if few else "seems to have"
        advice = "fewer mines" if level is Level.EASY else "another size or number of mines"
        raise GaveUp(f"gave up: {board} {has} no {level} layout from this first cell; try {advice}")
    return mask


def _has_few_layouts(board: Board, clear: list[int]) -> bool:
    free, most = board.grid.size - len(clear), max(1, frozen.LISTED_CELLS // board.grid.size)
    # The first test spares working out a huge binomial.
    rarer = min(board.mine_total, free - board.mine_total)
    return rarer < most.bit_length() and comb(free, rarer) <= most


class _MaskSearch:
    """Sources of masks that may be of a level, and the choice among them."""

    def __init__(self, board: Board, clear: list[int], level: Level, dice: Dice) -> None:
        self._board, self._clear, self._level, self._dice = board, clear, level, dice
        self._budget = Budget()
        self._most_steps = -1
        larger = (board.grid.size > 200) + (board.grid.size > 400)
        #: How many hard steps are enough to stop looking for more.
        self.wanted = {Level.HARD: 1 + larger, Level.EVIL: 3 + larger}.get(level, 0)

    def best(self, masks: Iterator[bytearray], steps: int) -> bytearray | None:
        """Return the mask of the level with the most hard steps, of those that `steps` pay for."""
        best, self._most_steps, self._budget.steps = None, -1, steps
        if steps < self._board.grid.size * frozen.PER_OPENED_CELL:
            return None
        with suppress(GaveUp):
            for mask in masks:
                if (hard_steps := self._hard_steps(mask)) > self._most_steps:
                    best, self._most_steps = mask, hard_steps
                spent = steps - self._budget.steps
                if self._most_steps >= self.wanted or (best and spent > frozen.CHOOSING):
                    break
        return best

    def improved(self, best: bytearray) -> bytearray:
        """Nudge one mine of the best mask at a time, and keep each move that loses no hard step."""
        self._budget.steps = frozen.IMPROVING
        with suppress(GaveUp):
            while self._most_steps < self.wanted:
                mask = self._moved(best, far=False)
                if (hard_steps := self._hard_steps(mask)) >= self._most_steps:
                    best, self._most_steps = mask, hard_steps
        return best

    def every(self) -> Iterator[bytearray]:
        """Yield each mask once, in a random order."""
        size, mines = self._board.grid.size, self._board.mine_total
        free = [cell for cell in range(size) if cell not in self._clear]
        choices = list(combinations(free, mines))
        for place in self._dice.choose(range(len(choices)), len(choices)):
            mask = bytearray(size)
            for cell in choices[place]:
                mask[cell] = 1
            yield mask

    def scattered(self) -> Iterator[bytearray]:
        """Yield uniformly drawn masks for ever."""
        while True:
            yield self._scatter()

    def built(self) -> Iterator[bytearray]:
        """Yield masks for ever, whose first steps are planted and whose rest is repaired."""
        # It is mostly the ending that makes a layout evil. Failing that, the first step must.
        for evil_first in chain([False], cycle([False, self._level is Level.EVIL])):
            mask, before = self._scatter(), self._budget.steps
            if planted := self._planted(mask, evil_first):
                yield from self._endings(planted)
            elif not evil_first:
                # Where planting fails, chance gets as much of the budget as planting took.
                until = 2 * self._budget.steps - before
                while self._budget.steps >= until:
                    yield from self._repaired(self._scatter(), set())

    def wandering(self) -> Iterator[bytearray]:
        """Yield masks of the level for ever, by moving one mine at a time.

        A mask that is harder than easy often stays so after such a move, so the walk keeps those.
        """
        mask = None
        for far in cycle([False, True]):
            moved = self._moved(mask, far=far) if mask else self._scatter()
            run = _LevelRun(self._board.grid, moved, self._clear[0], self._budget, Level.EVIL)
            if (grading := run.grade()) and grading.level is not Level.EASY:
                mask = moved if self._dice.below(frozen.WALK) else None
                if grading.level is self._level:
                    yield moved

    def _moved(self, mask: bytearray, *, far: bool) -> bytearray:
        """Return a copy with one mine moved to a neighbour, or anywhere if `far`, given room."""
        mask, cells = mask.copy(), range(len(mask))
        [mine] = self._dice.choose(list(compress(cells, mask)), 1)
        places = cells if far else self._board.grid.around(mine)
        free = [cell for cell in places if not mask[cell] and cell not in self._clear]
        [other] = self._dice.choose(free or [mine], 1)
        mask[mine], mask[other] = 0, 1
        return mask

    def _scatter(self) -> bytearray:
        return self._dice.scatter(self._board, self._clear)

    def _start(self, kind: type[_LevelRun], mask: bytearray) -> _LevelRun:
        return kind(self._board.grid, mask, self._clear[0], self._budget, self._level)

    def _hard_steps(self, mask: bytearray) -> int:
        """Return how many hard steps a mask takes; -1 if it is not of the level."""
        grading = self._start(_LevelRun, mask).grade()
        return grading.hard_steps if grading and grading.level is self._level else -1

    def _repaired(self, mask: bytearray, spared: set[int]) -> Iterator[bytearray]:
        if repair(partial(self._start, _RepairRun, mask), self._clear, self._dice, spared):
            yield mask

    def _planted(self, mask: bytearray, evil_first: bool) -> _LevelRun | None:
        """Return a run just past as many steps as could be planted, from which play can go on.

        Each try redraws only mines that no open number touches, so the steps before it stand.
        """
        if self._level is Level.EASY:
            return None
        path, best, misses = [self._start(_LevelRun, mask)], None, 0
        path[0].pairs = self._level is not Level.MEDIUM
        tries = frozen.TRIES_PER_STEP * max(1, self.wanted) + frozen.TRIES_FOR_EVIL * evil_first
        for _ in range(tries):
            thin = evil_first and len(path) == 1
            trial = self._redrawn(path[-1], frozen.EVIL_PERCENT if thin else frozen.PLANTED_PERCENT)
            if not trial.stuck_within(frozen.CELLS_BETWEEN_STEPS):
                misses = 0
                if len(path) > 1 and (best is None or trial.hard_steps > best.hard_steps):
                    best = path[-1]
                    if best.hard_steps >= self.wanted:
                        break
            elif trial.unstick() and (trial.level is Level.EVIL or not evil_first):
                path.append(trial)
                misses = 0
            elif (misses := misses + 1) >= frozen.PATIENCE and len(path) > 1:
                path.pop()  # The last step seems to lead nowhere.
                misses = 0
        return best

    def _endings(self, planted: _LevelRun) -> Iterator[bytearray]:
        """Yield some masks that begin as the planted one does, unless repair finds no other way."""
        state, until = planted.knowledge.state, self._budget.steps - frozen.ENDING
        spared = _touched(planted).union(self._clear, compress(range(len(state)), state))
        untouched = [cell for cell in range(len(state)) if cell not in spared]
        for _ in range(frozen.ENDINGS):
            if self._budget.steps > until:
                yield from self._repaired(self._ending(planted, untouched), spared)

    def _ending(self, planted: _LevelRun, untouched: list[int]) -> bytearray:
        """Return a mask with all the untouched cells redrawn, on which play is not soon stuck."""
        run, mask = planted.copy(), planted.mask
        self._budget.spend(len(untouched) * frozen.PER_DRAW)
        mines = {cell for cell in untouched if mask[cell]}
        run.flip(list(mines.symmetric_difference(self._dice.choose(untouched, len(mines)))))
        for _ in range(frozen.TRIES_PER_ENDING):
            trial = self._redrawn(run, frozen.PLANTED_PERCENT)
            if not trial.stuck_within(frozen.CELLS_BETWEEN_STEPS):
                break
        return trial.mask

    def _redrawn(self, run: _LevelRun, percent: int) -> _LevelRun:
        """Return a copy of a run with other mines in the untouched cells that it reaches soonest.

        At least `percent` of them get one, while other untouched cells have any to give.
        """
        twin, dice = run.copy(), self._dice
        state, around, mask = run.knowledge.state, run.knowledge.around, twin.mask
        fixed = _touched(run).union(self._clear)
        near = fixed.union(run.knowledge.safe)
        for _ in range(frozen.RINGS):
            near |= {other for cell in near for other in around[cell] if not state[other]}
        cells = [cell for cell in sorted(near - fixed) if not state[cell]]
        self._budget.spend(frozen.PER_REDRAWN_CELL * len(cells))
        density = max(percent, 100 * self._board.mine_total // len(mask))
        for cell in cells:
            mine = dice.below(100) < density
            if mask[cell] == mine:
                continue
            for _ in range(frozen.DRAWS_PER_PARTNER):
                other = mask.find(mine, dice.below(len(mask)))
                if other >= 0 and not state[other] and other not in fixed:
                    twin.flip([cell, other])
                    break
        return twin


def _touched(run: LogicRun) -> set[int]:
    """The unknown cells beside open numbers."""
    return set[int]().union(*run.knowledge.clues.values())
