"""Why no layout fits a position: a few numbers, or the mine total, that contradict each other."""

from contextlib import suppress
from dataclasses import dataclass

from sapper.core.cell import Cell, cell_name
from sapper.core.errors import GaveUp
from sapper.core.position import Position
from sapper.core.words import listed, plural
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import MINE, UNKNOWN
from sapper.solver.explaining.supposing import Facts, few_enough, mine_range

_MOST_NAMED = 12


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
    clues = few_enough(suspects, lambda some: facts.clash(some, total=total), budget)
    clues = sorted(suspects if clues is None else clues)
    reason = _against_total(facts, clues) if total else _among_numbers(facts, clues)
    return Conflict(position.grid.cells(clues), total, f"no layout fits: {reason}")


def _among_numbers(facts: Facts, clues: list[int]) -> str:
    if len(clues) > 1:
        return f"{_named(facts, clues)} contradict each other"
    states = [facts.state[cell] for cell in facts.around[clues[0]]]
    mines = states.count(MINE)
    if mines > facts.numbers[clues[0]]:
        return f"{_named(facts, clues)} touches {plural(mines, 'known mine')}"
    return f"{_named(facts, clues)} has room for {plural(mines + states.count(UNKNOWN), 'mine')}"


def _against_total(facts: Facts, clues: list[int]) -> str:
    total = facts.position.mine_total or 0
    given = f"given {_named(facts, clues)}, " if clues else ""
    fact = "no arrangement has that many mines"
    with suppress(GaveUp):
        fewest, most = mine_range(facts.census(clues, total=True))
        if fewest > total:
            fact = f"the board holds at least {plural(fewest, 'mine')}"
        elif most < total:
            fact = f"the board holds at most {plural(most, 'mine')}"
    return f"the mine total is {total:,}, but {given}{fact}"


def _named(facts: Facts, clues: list[int]) -> str:
    grid = facts.position.grid
    names = [
        f"the {facts.numbers[clue]} at {cell_name(grid.cell(clue))}" for clue in clues[:_MOST_NAMED]
    ]
    rest = len(clues) - len(names)
    return listed([*names, plural(rest, "other number")] if rest else names)
