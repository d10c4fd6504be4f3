"""Counting all that is unknown, and feeding what that proves back into what is known."""

from functools import cached_property
from typing import NamedTuple, TypeAlias

from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count, Odds
from sapper.solver.counting.knowledge import MINE, SAFE, UNKNOWN, ClashError, Component, Knowledge
from sapper.solver.counting.plan import Plan, make_plan
from sapper.solver.counting.tally import Tally, make_tally


class Part(NamedTuple):
    """A component that has been counted."""

    constraints: Component
    cells: frozenset[int]
    plan: Plan
    tally: Tally


#: Parts by their constraints. A move changes few of them, so a game keeps the rest.
Memory: TypeAlias = dict[Component, Part]


def count_part(component: Component, budget: Budget, *, by_mines: bool) -> Part:
    """Count a component."""
    plan = make_plan(component, budget, by_mines=by_mines)
    cells = frozenset().union(*[cells for cells, _ in component])
    tally = make_tally(plan, budget)
    if not tally.ways[0]:
        raise ClashError(min(cells))
    return Part(component, cells, plan, tally)


class Census:
    """An exact count of the layouts that fit. Raises ClashError if some component has none.

    Small components go first, so that `memory` holds as many as can be if the budget runs out.
    """

    def __init__(self, knowledge: Knowledge, budget: Budget, memory: Memory | None = None) -> None:
        memory = {} if memory is None else memory
        self.knowledge = knowledge
        self.mines_left = knowledge.mines_left
        self.parts: list[Part] = []
        for component in sorted(knowledge.components(budget), key=len):
            if component not in memory:
                by_mines = self.mines_left is not None
                memory[component] = count_part(component, budget, by_mines=by_mines)
            self.parts.append(memory[component])
        self.loose = knowledge.state.count(UNKNOWN) - sum(len(part.cells) for part in self.parts)
        self.count = Count([part.tally for part in self.parts], self.loose, self.mines_left, budget)

    @cached_property
    def odds(self) -> list[Odds]:
        """The odds of every box."""
        return list(self.count.odds())

    @cached_property
    def loose_cells(self) -> tuple[int, ...]:
        """The unknown cells that no clue touches."""
        edge = frozenset().union(*[part.cells for part in self.parts])
        return tuple(cell for cell in self.knowledge.where(UNKNOWN) if cell not in edge)

    def settle(self) -> bool:
        """Tell the knowledge of every cell that is certain, and say whether there was one."""
        certain = [(cells, mined) for cells, mined, out_of in self.odds if mined in (0, out_of)]
        mined, out_of = self.count.loose_odds
        if self.loose and mined in (0, out_of):
            certain.append((self.loose_cells, mined))
        for cells, mined in certain:
            self.knowledge.settle(cells, MINE if mined else SAFE)
        return bool(certain)


def settle_locally(knowledge: Knowledge, part: Part) -> None:
    """Tell the knowledge what a part proves without the mine total."""
    ways = sum(part.tally.ways)
    for cells, by_mines in part.tally.boxes:
        if (mined := sum(by_mines)) in (0, ways * len(cells)):
            knowledge.settle(cells, MINE if mined else SAFE)
