"""Counting all that is unknown, and feeding what that proves back into what is known."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from sapper.core.dealing import Dice
from sapper.core.errors import GaveUp
from sapper.solver.budget import Budget
from sapper.solver.counting.distribution import Distribution, Odds
from sapper.solver.counting.histogram import Histogram, draw_arrangement, make_histogram
from sapper.solver.counting.knowledge import MINE, SAFE, UNKNOWN, ClashError, Component, Knowledge
from sapper.solver.counting.plan import Plan, make_plan


@dataclass
class Counted:
    """A component that has been counted."""

    constraints: Component
    cells: frozenset[int]
    plan: Plan
    histogram: Histogram

    @cached_property
    def certain(self) -> list[tuple[tuple[int, ...], int]]:
        """The boxes that it proves without the mine total, each with SAFE or MINE."""
        ways = sum(self.histogram.ways)
        boxes = ((cells, sum(by_mines)) for cells, by_mines in self.histogram.boxes)
        return [(cells, MINE if n else SAFE) for cells, n in boxes if n in (0, ways * len(cells))]


#: Counted components by their constraints. A move changes few of them, so a game keeps the rest.
Cache: TypeAlias = dict[Component, Counted]


def count_component(component: Component, budget: Budget, *, by_mines: bool) -> Counted:
    """Count a component."""
    plan = make_plan(component, budget, by_mines=by_mines)
    cells = frozenset().union(*[cells for cells, _ in component])
    histogram = make_histogram(plan, budget)
    if not histogram.ways[0]:
        raise ClashError(min(cells))
    return Counted(component, cells, plan, histogram)


class Count:
    """An exact count of the layouts that fit. Raises ClashError if some component has none.

    Small components go first, so that `cache` holds as many as can be if the budget runs out.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        budget: Budget,
        cache: Cache | None = None,
        *,
        every_risk: bool = True,
    ) -> None:
        cache = {} if cache is None else cache
        self.knowledge = knowledge
        self.mines_left = knowledge.mines_left
        self.parts: list[Counted] = []
        for component in sorted(knowledge.components(budget), key=len):
            if component not in cache:
                by_mines = self.mines_left is not None
                cache[component] = count_component(component, budget, by_mines=by_mines)
            self.parts.append(cache[component])
        self.loose = knowledge.state.count(UNKNOWN) - sum(len(part.cells) for part in self.parts)
        histograms = [part.histogram for part in self.parts]
        self.distribution = Distribution(
            histograms, self.loose, self.mines_left, budget, every_risk=every_risk
        )

    @cached_property
    def odds(self) -> list[Odds]:
        """The odds of every box."""
        return list(self.distribution.odds())

    @cached_property
    def loose_cells(self) -> tuple[int, ...]:
        """The unknown cells that no clue touches."""
        edge = frozenset().union(*[part.cells for part in self.parts])
        return tuple(cell for cell in self.knowledge.where(UNKNOWN) if cell not in edge)

    def risk(self, cell: int) -> float:
        """The chance that a covered cell is a mine. It costs far less than all the `odds`."""
        if state := self.knowledge.state[cell]:
            return float(state == MINE)
        histogram = next((part.histogram for part in self.parts if cell in part.cells), None)
        return self.distribution.risk(histogram, cell)

    def draw_mines(self, dice: Dice, budget: Budget) -> list[int]:
        """Draw the mines of one layout, uniformly from all that fit. Call it before `settle`."""
        mines = []
        counts = self.distribution.draw_mine_counts(dice, budget)
        for part, count in zip(self.parts, counts, strict=True):
            mines += draw_arrangement(part.plan, count, dice, budget)
        if self.mines_left is None:
            mines += [cell for cell in self.loose_cells if dice.exactly_below(2)]
        else:
            mines += dice.choose(self.loose_cells, self.mines_left - len(mines))
        return mines + self.knowledge.where(MINE)

    def settle(self) -> bool:
        """Mark each cell that is certain as safe or a mine. Returns whether there was any."""
        certain = [(cells, mined) for cells, mined, out_of in self.odds if mined in (0, out_of)]
        mined, out_of = self.distribution.loose_odds
        if self.loose and mined in (0, out_of):
            certain.append((self.loose_cells, mined))
        for cells, mined in certain:
            self.knowledge.settle(cells, MINE if mined else SAFE)
        return bool(certain)


def prove_all(
    knowledge: Knowledge, budget: Budget, cache: Cache, *, every_risk: bool = True
) -> Count:
    """Count, and mark every cell that is certain, provided that some layout fits.

    If the budget runs out, it first marks what the components in `cache` prove by themselves.
    Without `every_risk`, the odds of all cells are worked out only if the total could prove one.
    """
    try:
        knowledge.compare_pairs(budget)
        count = Count(knowledge, budget, cache, every_risk=every_risk)
        if not every_risk and count.distribution.has_slack:
            _settle_parts(knowledge, count.parts)
        elif count.distribution.fits:
            count.settle()
        return count
    except GaveUp:
        _settle_parts(knowledge, cache.values())
        raise


def _settle_parts(knowledge: Knowledge, parts: Iterable[Counted]) -> None:
    for part in parts:
        for cells, verdict in part.certain:
            knowledge.settle(cells, verdict)
