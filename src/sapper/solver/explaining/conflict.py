"""Why no layout fits a position: a few numbers, or the mine total, that contradict each other."""

from contextlib import suppress
from dataclasses import dataclass

from sapper.core.errors import GaveUp
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.core.words import plural
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import MINE
from sapper.solver.explaining.reasons import Story
from sapper.solver.explaining.supposing import Facts, mine_range, minimal_subset


@dataclass(frozen=True)
class Conflict:
    """Numbers that cannot all be right, alone or together with the mine total."""

    numbers: frozenset[Cell]
    with_total: bool
    text: str


def find_conflict(position: Position, near: int | None, budget: Budget) -> Conflict:
    """Explain a position that no layout fits: at the cell `near`, or else by its mine total."""
    facts = Facts(position, budget)
    total = near is None
    suspects = list(facts.numbers if near is None else facts.outward_from(near))
    clues = minimal_subset(suspects, lambda some: facts.clash(some, total=total), budget)
    clues = sorted(suspects if clues is None else clues)
    reason = _against_total(facts, clues) if total else _among_numbers(facts, clues)
    return Conflict(position.grid.cells(clues), total, f"no layout fits: {reason}")


def _among_numbers(facts: Facts, clues: list[int]) -> str:
    story = Story(facts)
    named = story.numbers(clues)
    if len(clues) > 1:
        return f"{named} contradict each other"
    if (mines := len(story.beside(clues[0], MINE))) > facts.numbers[clues[0]]:
        return f"{named} touches {plural(mines, 'known mine')}"
    return f"{named} has room for {plural(len(story.covered(clues[0])), 'mine')}"


def _against_total(facts: Facts, clues: list[int]) -> str:
    total = facts.position.mine_total or 0
    given = f"given {Story(facts).numbers(clues)}, " if clues else ""
    fact = "no arrangement has that many mines"
    with suppress(GaveUp):
        fewest, most = mine_range(facts.count(clues, total=True))
        if fewest > total:
            fact = f"the board holds at least {plural(fewest, 'mine')}"
        elif most < total:
            fact = f"the board holds at most {plural(most, 'mine')}"
    return f"the mine total is {total:,}, but {given}{fact}"
