"""Sums: deductions in two colours, and the search for the smallest.

Count each cell +1 for every blue source that touches it, and -1 for every orange one. What blue
needs beyond orange is then the mines counted +1, less the mines counted -1. If that is as many as
the cells counted +1, they are all mines, and those counted -1 are all safe.

So sources make a sum exactly when every cell counts 0, or +1 and is provably a mine, or -1 and is
provably safe. The search knows which cells those are. It takes a cell whose count is wrong, and
tries each of the few numbers that could put it right.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.explaining.arguments import TOTAL, Sources
from sapper.solver.explaining.steps import Rule, Step

BLUE, ORANGE = 1, -1

#: The colour of each source in a sum, by its key.
Sum: TypeAlias = dict[int, int]
_Choice: TypeAlias = tuple[int, int]  # A number's key, and a colour for it.


def left_over(sources: Sources, colours: Sum) -> Counter[int]:
    """Return how many more blue sources than orange ones touch each cell of a sum."""
    counts = Counter[int]()
    for key, colour in colours.items():
        counts.update(dict.fromkeys(sources[key].cells, colour))
    return counts


def sum_step(grid: Grid, sources: Sources, colours: Sum) -> Step:
    """Return a sum as a step."""
    counts, numbers = left_over(sources, colours), colours.keys() - {TOTAL}
    return Step(
        Rule.SUM,
        numbers=grid.cells(numbers),
        cells=grid.cells(cell for cell in counts if not counts[cell]),
        mines=grid.cells(cell for cell in counts if counts[cell] == BLUE),
        safe=grid.cells(cell for cell in counts if counts[cell] == ORANGE),
        known=grid.cells(cell for key in colours for cell in sources[key].known),
        need=sum(sources[key].need for key in colours if colours[key] == BLUE),
        plus=grid.cells(key for key in numbers if colours[key] == BLUE),
        minus=grid.cells(key for key in numbers if colours[key] == ORANGE),
        total=colours.get(TOTAL, 0),
    )


class SumSearch:
    """Finds sums. `provable` has BLUE for each provable mine, and ORANGE for each safe cell."""

    def __init__(self, sources: Sources, provable: Mapping[int, int], budget: Budget) -> None:
        self._sources, self._provable, self._budget = sources, provable, budget
        self._touching: dict[int, list[int]] = {}
        for key in sources.keys() - {TOTAL}:
            for cell in sources[key].cells:
                self._touching.setdefault(cell, []).append(key)
        self._loose = sources[TOTAL].cells - self._touching.keys() if TOTAL in sources else set()

    def sums(self, size: int) -> Iterator[Sum]:
        """Yield a sum of at most so many sources for each provable cell that has one."""
        cells = sorted(self._provable.keys() & self._touching.keys())
        for cell in cells:
            if found := self._extend({}, {cell: 0}, cell, size, frozenset()):
                yield found
        for colour in (ORANGE, BLUE) if TOTAL in self._sources else ():
            # No number can cancel a loose cell, so the total's colour must be the right one.
            if all(self._provable.get(cell) == colour for cell in self._loose):
                counts = dict.fromkeys(self._touching, colour)
                for cell in [*sorted(self._loose)[:1], *cells]:
                    if found := self._extend({TOTAL: colour}, counts, cell, size, frozenset()):
                        yield found

    def _extend(
        self, colours: Sum, counts: dict[int, int], goal: int, size: int, tried: frozenset[_Choice]
    ) -> Sum | None:
        """Add numbers until every count is right and `goal` is left over. `tried` have failed."""
        self._budget.spend(len(counts))
        repairs = sorted(
            (
                {(key, colour) for key in self._touching[cell] if key not in colours} - tried
                for cell, colour in self._wrong(counts, goal)
            ),
            key=len,
        )
        if not repairs:
            return colours
        if len(colours) + _fewest_needed(repairs) > size:
            return None
        for key, colour in sorted(repairs[0]):
            more = {cell: counts.get(cell, 0) + colour for cell in self._sources[key].cells}
            if found := self._extend({**colours, key: colour}, counts | more, goal, size, tried):
                return found
            tried |= {(key, colour)}
        return None

    def _wrong(self, counts: dict[int, int], goal: int) -> Iterator[tuple[int, int]]:
        """Yield each cell whose count is wrong, with the colour that it needs more of."""
        for cell, count in counts.items():
            right = self._provable.get(cell, 0)
            if count != right and (count or cell == goal):
                yield cell, BLUE if count < right else ORANGE


def _fewest_needed(repairs: Iterable[set[_Choice]]) -> int:
    """Return a lower bound on the choices needed to make one from each set."""
    needed, taken = 0, set[_Choice]()
    for choices in repairs:
        if taken.isdisjoint(choices):
            needed, taken = needed + 1, taken | choices
    return needed
