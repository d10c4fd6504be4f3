"""The risk of each cell where none is safe, and what opening a cell could lead to."""

from collections.abc import Iterable
from typing import NamedTuple

from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.distribution import Distribution
from sapper.solver.counting.histogram import Histogram, Layer, Sums, sweep, ways_by_mines
from sapper.solver.counting.knowledge import UNKNOWN, Constraint
from sapper.solver.counting.plan import PROBE_SHIFT, Plan, join, loose_stage, suppose

_NONE: frozenset[int] = frozenset()


class Branch(NamedTuple):
    """One number that a cell could show: its chance, and the count that follows."""

    chance: float
    after: Distribution


class _Supposed(NamedTuple):
    plan: Plan
    others: list[Histogram]
    loose: int
    mines_left: int


class RiskMap:
    """Each cell's risk and clues, from a count that has a mine total and no certain cell."""

    def __init__(self, count: Count, budget: Budget) -> None:
        self.count = count
        self.budget = budget
        self.grid = count.knowledge.grid
        self.state = count.knowledge.state
        self.around = count.knowledge.around
        self.loose_risk = count.distribution.loose_risk
        #: The risk of each cell that a clue touches, in order of cell.
        self.risks = dict(
            sorted((cell, mined / out_of) for cells, mined, out_of in count.odds for cell in cells)
        )
        self.constraints: dict[int, list[Constraint]] = {}
        for part in count.parts:
            for constraint in part.constraints:
                for cell in constraint[0]:
                    self.constraints.setdefault(cell, []).append(constraint)

    def risk(self, cell: int) -> float:
        """The chance that an unknown cell is a mine."""
        return self.risks.get(cell, self.loose_risk)

    def unknown_around(self, cell: int) -> list[int]:
        """A cell's unknown neighbours."""
        state = self.state
        return [other for other in self.around[cell] if state[other] == UNKNOWN]

    def is_dead(self, cell: int, certain: Iterable[int] = ()) -> bool:
        """Whether a cell can plainly show only one number, so that opening it would tell nothing.

        That is so when its uncertain neighbours can be split into the cells of whole clues.
        """
        rest = set(self.unknown_around(cell))
        gone = {cell, *certain}
        rest -= gone
        if not rest <= self.risks.keys():
            return False
        while rest:
            wholes = (cells - gone for cells, _ in self.constraints[min(rest)])
            if not (whole := max(filter(rest.issuperset, wholes), key=len, default=None)):
                return False
            rest -= whole
        return True

    def chance(self, mines: frozenset[int], safe: frozenset[int]) -> float:
        """The chance that some unknown cells are all mines and others all safe."""
        plan, others, loose, mines_left = self._suppose(mines, safe, _NONE)
        histograms = [*others, ways_by_mines(sweep(plan, self.budget)[-1])]
        layouts = Distribution(histograms, loose, mines_left, self.budget).layouts
        return layouts / self.count.distribution.layouts

    def branches(self, cell: int) -> list[Branch]:
        """What opening a cell can lead to short of a mine, likeliest first.

        One sweep serves every number, as its states also count the mines beside the cell.
        """
        probed = frozenset(self.unknown_around(cell))
        plan, others, loose, mines_left = self._suppose(_NONE, frozenset([cell]), probed)
        layers = sweep(plan, self.budget)
        sums = Sums(plan, layers, self.budget)
        finals: dict[int, Layer] = {}
        for state, ways in layers[-1].items():
            finals.setdefault(state >> PROBE_SHIFT, {})[state] = ways
        branches = []
        for final in finals.values():
            distribution = Distribution(
                [*others, sums.histogram(final)], loose, mines_left, self.budget
            )
            if distribution.fits:
                branches.append(
                    Branch(distribution.layouts / self.count.distribution.layouts, distribution)
                )
        return sorted(branches, key=lambda branch: -branch.chance)

    def _suppose(
        self, mines: frozenset[int], safe: frozenset[int], probed: frozenset[int]
    ) -> _Supposed:
        """Plan a count with these mines and safe cells, which also counts mines among `probed`."""
        marked, count = mines | safe | probed, self.count
        touched, others = [], []
        for part in count.parts:
            if part.cells.isdisjoint(marked):
                others.append(part.histogram)
            else:
                touched.append(part.plan)
        loose = marked.difference(self.risks)
        plan = suppose(join(touched), mines, safe, probed)
        if beside := tuple(sorted(loose & probed)):
            plan.stages.append(loose_stage(beside, len(beside), probed=True))
        mines_left = (count.mines_left or 0) - len(loose & mines)
        return _Supposed(plan, others, count.loose - len(loose), mines_left)
