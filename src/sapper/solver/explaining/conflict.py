"""Why no layout fits a position: a few numbers, or the mine total, that contradict each other."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from sapper.core.cut import EDGES, Cut, parse_cut
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.core.words import plural
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import MINE, OPEN, ClashError, Knowledge
from sapper.solver.counting.margin import Margin
from sapper.solver.explaining.subsets import Clues, mine_range, minimal_subset
from sapper.solver.explaining.wording import ProofWords, Words


@dataclass(frozen=True)
class Conflict:
    """Numbers that cannot all be right, alone or together with the mine total."""

    numbers: frozenset[Cell]
    with_total: bool
    text: str


def find_conflict(position: Position, near: int | None, budget: Budget, margin: Margin) -> Conflict:
    """Explain a position that no layout fits: at the cell `near`, or else by its mine total.

    The position is on the margin's outer grid, and the conflict on its inner one.
    """
    clues = Clues(position, budget)
    total = near is None
    suspects = list(clues.numbers if near is None else clues.outward_from(near))
    numbers = minimal_subset(suspects, lambda some: clues.clash(some, total=total), budget)
    numbers = sorted(suspects if numbers is None else numbers)
    reason = _against_total(clues, numbers) if total else _among_numbers(clues, numbers, margin)
    return Conflict(margin.seen(position.grid.cells(numbers)), total, f"no layout fits: {reason}")


def fitting_cut(position: Position, budget: Budget) -> Cut:
    """For a position that no layout fits: its cut with the fewest more edges that make one fit.

    It is every edge where the only fault is a total too large, since that says nothing of where
    the other mines lie. It is empty if no cut helps, or the budget runs out.
    """
    cut = position.cut
    with suppress(GaveUp):
        if count := _count(Margin(position.grid, cut).around(position), budget):
            return EDGES if mine_range(count)[1] < (position.mine_total or 0) else ()
        if not _count(Margin(position.grid, EDGES).around(position), budget):
            return ()
        uncut = [edge for edge in EDGES if edge not in cut]
        more = (edges for size in range(1, len(uncut)) for edges in combinations(uncut, size))
        wider = (parse_cut([*cut, *edges]) for edges in more)
        fits = (it for it in wider if _count(Margin(position.grid, it).around(position), budget))
        return next(fits, EDGES)
    return ()


def _count(position: Position, budget: Budget) -> Count | None:
    """The count of a position, or None if its numbers contradict each other."""
    try:
        knowledge = Knowledge.of(position, budget)
        knowledge.compare_pairs(budget)
        return Count(knowledge, budget)
    except ClashError:
        return None


def _among_numbers(clues: Clues, numbers: list[int], margin: Margin) -> str:
    named = ProofWords(margin=margin).numbers(clues.position, clues.position.grid.cells(numbers))
    if len(numbers) > 1:
        return f"{named} contradict each other"
    around = [clues.state[cell] for cell in clues.around[numbers[0]]]
    if around.count(MINE) > clues.numbers[numbers[0]]:
        return f"{named} touches {plural(around.count(MINE), 'known mine')}"
    return f"{named} has room for {plural(len(around) - around.count(OPEN), 'mine')}"


def _against_total(clues: Clues, numbers: list[int]) -> str:
    total = clues.position.mine_total or 0
    cells = clues.position.grid.cells(numbers)
    given = f"given {Words().numbers(clues.position, cells)}, " if numbers else ""
    fact = "no arrangement has that many mines"
    with suppress(GaveUp):
        fewest, most = mine_range(clues.count(numbers, total=True))
        if fewest > total:
            fact = f"the board holds at least {plural(fewest, 'mine')}"
        elif most < total:
            fact = f"the board holds at most {plural(most, 'mine')}"
    return f"the mine total is {total:,}, but {given}{fact}"
