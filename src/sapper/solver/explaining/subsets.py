"""Which cells a few numbers prove by themselves, and finding few that are enough."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeAlias, TypeVar

from sapper.core.dealing import Dice
from sapper.core.errors import GaveUp
from sapper.core.position import Position
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count, Counted
from sapper.solver.counting.histogram import draw_arrangement
from sapper.solver.counting.knowledge import MINE, ClashError, Constraint, Knowledge

_Item = TypeVar("_Item")
_Supposed: TypeAlias = Sequence[tuple[int, int]]

#: The most numbers that a `hard` deduction takes.
HARD_NUMBERS = 4

_STEPS_PER_QUESTION = 1_000_000


class Clues:
    """A position whose numbers can be looked at a few at a time."""

    def __init__(self, position: Position, budget: Budget) -> None:
        blank = Knowledge.before_reading(position)
        self.position = position
        self.budget = budget
        self.numbers = blank.unsettled_numbers(position)
        self.around = blank.around
        self.state = blank.state  #: Cells may be marked as they are proved.

    def count(self, clues: Iterable[int], *, total: bool, supposed: _Supposed = ()) -> Count:
        """Count by these numbers alone, with the mine total or not, and some cells' states set."""
        mine_total = self.position.mine_total if total else None
        knowledge = Knowledge(self.position.grid, mine_total, bytes(self.state))
        for cell, state in supposed:
            knowledge.state[cell] = state
        knowledge.read({clue: self.numbers[clue] for clue in clues}, self.budget)
        knowledge.compare_pairs(self.budget)
        return Count(knowledge, self.budget.part(_STEPS_PER_QUESTION))

    def clash(self, clues: Iterable[int], *, total: bool, supposed: _Supposed = ()) -> bool:
        """Whether it is proved, within the budget, that no layout fits such a `count`."""
        try:
            return not self.count(clues, total=total, supposed=supposed).distribution.fits
        except ClashError:
            return True
        except GaveUp:
            return False

    def outward_from(self, cell: int) -> Iterable[int]:
        """The numbers at or joined to a cell by way of unknown cells, nearest first."""
        reached, seen = [cell], {cell}
        for place in reached:  # It grows as the loop runs.
            is_number = place in self.numbers
            if is_number:
                yield place
            for other in self.around[place]:
                joined = not self.state[other] if is_number else other in self.numbers
                if joined and other not in seen:
                    seen.add(other)
                    reached.append(other)  # pylint: disable=modified-iterating-list


class SubsetSearch:
    """Finds the fewest constraints of a counted component that prove one of its cells.

    It starts from one arrangement that fits, flips the cell, and flips a few more until the chosen
    constraints hold again. Any proof must then take one of the constraints that this has broken,
    and those are few, so the search has little to branch on. Sets of cells are bits of an integer.
    """

    def __init__(self, part: Counted, budget: Budget) -> None:
        self._budget = budget
        self._constraints = part.constraints
        self._bits = {cell: 1 << place for place, cell in enumerate(sorted(part.cells))}
        self._masks = [
            (sum(map(self._bits.__getitem__, cells)), n) for cells, n in part.constraints
        ]
        mines = draw_arrangement(part.plan, part.histogram.least, Dice(0), budget)
        self._mines = sum(map(self._bits.__getitem__, mines))

    def smallest(self, cell: int, most: int) -> list[Constraint] | None:
        """Return the fewest constraints that prove a provable cell; None if that is over `most`."""
        bit, tried = self._bits[cell], {frozenset[int]()}
        while tried:
            larger: set[frozenset[int]] = set()
            for chosen in sorted(map(sorted, tried)):
                mines = self._mend([self._masks[it] for it in chosen], self._mines ^ bit, bit)
                if mines is None:
                    return [self._constraints[it] for it in chosen]
                if len(chosen) < most:
                    self._budget.spend(len(self._masks))
                    for place, (mask, need) in enumerate(self._masks):
                        if (mines & mask).bit_count() != need:
                            larger.add(frozenset([*chosen, place]))
            tried = larger
        return None

    def _mend(self, chosen: list[tuple[int, int]], mines: int, fixed: int) -> int | None:
        """Flip cells outside `fixed` until the chosen constraints hold; None if they cannot."""
        for mask, need in chosen:
            if excess := (mines & mask).bit_count() - need:
                free = (mines if excess > 0 else ~mines) & mask & ~fixed
                while free.bit_count() >= abs(excess):
                    bit = free & -free
                    free, fixed = free ^ bit, fixed | bit
                    if (mended := self._mend(chosen, mines ^ bit, fixed)) is not None:
                        return mended
                return None
        return mines


def minimal_subset(
    items: Iterable[_Item], enough: Callable[[list[_Item]], bool], budget: Budget
) -> list[_Item] | None:
    """Return a minimal subset that satisfies `enough`, preferring early items.

    Returns None if the whole set fails. If the budget runs out, the subset may not be minimal.
    """
    rest, kept = iter(items), list[_Item]()
    while not enough(kept):
        if not (more := list(islice(rest, len(kept) + 2))):
            return None
        kept += more
    run = len(kept)
    while run > 1:
        run = (run + 1) // 2
        for stop in range(len(kept), 0, -run):
            if _is_spent(budget):
                return kept
            if enough(fewer := kept[: max(0, stop - run)] + kept[stop:]):
                kept = fewer
    return kept


def mine_range(count: Count) -> tuple[int, int]:
    """The fewest and the most mines in all that the numbers of a count with a total allow."""
    histograms = [part.histogram for part in count.parts]
    fewest = count.knowledge.state.count(MINE) + sum(histogram.least for histogram in histograms)
    return fewest, fewest + count.loose + sum(len(histogram.ways) - 1 for histogram in histograms)


def _is_spent(budget: Budget) -> bool:
    try:
        budget.spend()
    except GaveUp:
        return True
    return False
