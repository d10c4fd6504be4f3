"""Asking what some numbers prove by themselves, and finding few that are enough."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from sapper.core.errors import GaveUp
from sapper.core.position import Position
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import MINE, ClashError, Knowledge

_Item = TypeVar("_Item")
_STEPS_PER_QUESTION = 1_000_000


class Facts:
    """A position whose numbers can be looked at a few at a time."""

    def __init__(self, position: Position, budget: Budget) -> None:
        blank = Knowledge.before_reading(position)
        self.position = position
        self.budget = budget
        self.numbers = blank.unsettled_numbers(position)
        self.around = blank.around
        self.state = blank.state  #: Mines may be added as they are proved.

    def count(self, clues: Iterable[int], *, total: bool, mine: int | None = None) -> Count:
        """Count by these numbers alone, with the mine total or not, supposing one more mine."""
        mine_total = self.position.mine_total if total else None
        knowledge = Knowledge(self.position.grid, mine_total, bytes(self.state))
        if mine is not None:
            knowledge.state[mine] = MINE
        knowledge.read({clue: self.numbers[clue] for clue in clues}, self.budget)
        knowledge.compare_pairs(self.budget)
        return Count(knowledge, self.budget.part(_STEPS_PER_QUESTION))

    def clash(self, clues: Iterable[int], *, total: bool, mine: int | None = None) -> bool:
        """Whether it is proved, within the budget, that no layout fits such a `count`."""
        try:
            return not self.count(clues, total=total, mine=mine).distribution.fits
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
