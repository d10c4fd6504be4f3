"""Which cell to guess: by exact search where that is cheap, else by look-ahead."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from sapper.core.errors import GaveUp
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.histogram import arrangements
from sapper.solver.counting.knowledge import UNKNOWN, Knowledge
from sapper.solver.counting.plan import Plan, join, loose_stage
from sapper.solver.guessing.endgame import search
from sapper.solver.guessing.lookahead import look_ahead
from sapper.solver.guessing.risk_map import RiskMap

#: Picks the cell to open, given a count in which no cell is certain.
Guesser: TypeAlias = Callable[[Count], int]

# Eight times as many layouts cost more than twice the time, and so does a third move of look-ahead.
# Neither gained anything that 40,000 paired Expert games could show.
_ENDGAME_LAYOUTS = 500
_ENDGAME_CELLS = 200
ENDGAME_STEPS = 300_000
LOOK_AHEAD_STEPS = 1_500_000
_LOOK_AHEAD_CELLS = 20_000


def safest_guess(count: Count) -> int:
    """The cell that is least likely to be a mine. Ties go to the fewest unknown neighbours."""
    boxes = [(mined / out_of, cells) for cells, mined, out_of in count.odds]
    if count.loose:
        boxes.append((count.distribution.loose_risk, count.loose_cells))
    least = min(risk for risk, _ in boxes)
    safest = sorted(cell for risk, cells in boxes if risk == least for cell in cells)
    return min(safest, key=count.knowledge.unknown_counts().__getitem__)


def best_guess(count: Count) -> int:
    """The cell that gives the best chance of winning, as far as a bounded effort can tell."""
    knowledge, distribution = count.knowledge, count.distribution
    if count.mines_left is None or knowledge.state.count(UNKNOWN) > _LOOK_AHEAD_CELLS:
        return safest_guess(count)
    for part in count.parts:
        # A part with a fixed number of mines and no unknown neighbour can be searched alone.
        least, (ways, *more), _ = part.histogram
        if not more and ways <= _ENDGAME_LAYOUTS and _is_closed(knowledge, part.cells):
            with suppress(GaveUp):
                return _search(knowledge, part.plan, least)
    if distribution.layouts <= _ENDGAME_LAYOUTS and count.loose <= _ENDGAME_CELLS:
        loose = Plan([loose_stage(count.loose_cells, count.mines_left)], 0)
        with suppress(GaveUp):
            plan = join([*(part.plan for part in count.parts), loose])
            return _search(knowledge, plan, count.mines_left)
    return look_ahead(RiskMap(count, Budget(steps=LOOK_AHEAD_STEPS)))


def rough_guess(knowledge: Knowledge) -> int:
    """Guess without counting: take each cell's risk as the highest that any one clue gives it."""
    unknown = knowledge.where(UNKNOWN)
    left = knowledge.mines_left
    density = 0.5 if left is None else left / len(unknown)
    risks: dict[int, float] = {}
    for clue, cells in knowledge.clues.items():
        for cell in cells:
            risks[cell] = max(risks.get(cell, 0.0), knowledge.needs[clue] / len(cells))
    return min(unknown, key=lambda cell: risks.get(cell, density))


def _is_closed(knowledge: Knowledge, cells: frozenset[int]) -> bool:
    """Whether the cells have no unknown neighbours but each other."""
    state, around = knowledge.state, knowledge.around
    return all(
        other in cells or state[other] != UNKNOWN for cell in cells for other in around[cell]
    )


def _search(knowledge: Knowledge, plan: Plan, mines: int) -> int:
    budget = Budget(steps=ENDGAME_STEPS)
    cells = sorted(cell for stage in plan.stages for cell in stage.cells)
    return search(cells, arrangements(plan, mines, budget), knowledge.around, budget)
