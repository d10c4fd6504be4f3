"""Marks: what to point out on the board for a hint, for one step of its proof, and for a move."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from sapper.core.grid import Cell, Grid

if TYPE_CHECKING:
    from sapper.solver.explaining.steps import Step
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement


class Mark(Enum):
    """What is pointed out about a cell."""

    CITED = auto()  # A number that a hint speaks of, or a place where it says to look.
    SAFE = auto()
    DANGER = auto()  # A mine that is proved.
    GUESS = auto()
    SUPPOSED_SAFE = auto()
    SUPPOSED_MINE = auto()
    CLASH = auto()  # The number that a supposition breaks, or one that no layout fits.
    DOUBTFUL = auto()  # A cell of a picture that may have been misread.


class Tint(NamedTuple):
    """A cell of a group. A group keeps its number, from 0, for the whole proof."""

    group: int


Marks: TypeAlias = dict[Cell, Mark | Tint]

_CERTAIN: dict[float | None, Mark] = {0.0: Mark.SAFE, 1.0: Mark.DANGER}


def place_to_look(hint: "Hint", grid: Grid) -> Marks:
    """Mark the numbers that prove a hint; or, if none do, a 3x3 patch that holds its cell.

    The patch is not centred on the cell, which would give the answer away.
    """
    top, left = (place - place % 3 for place in hint.cell)
    patch = [(row, col) for row in range(top, top + 3) for col in range(left, left + 3)]
    return dict.fromkeys(sorted(hint.numbers) or filter(grid.__contains__, patch), Mark.CITED)


def answer(hint: "Hint") -> Marks:
    """Mark the numbers that a hint takes, and the cells that it proves."""
    return {
        **dict.fromkeys(hint.numbers, Mark.CITED),
        **dict.fromkeys(hint.mines, Mark.DANGER),
        **dict.fromkeys(hint.safe | hint.wrong_flags, Mark.SAFE),
        hint.cell: _CERTAIN.get(hint.risk, Mark.GUESS),
    }


def at_step(hint: "Hint", number: int) -> Marks:
    """Mark a step (from 1): its numbers, its groups, and what is proved or supposed by then."""
    from sapper.solver.explaining.steps import Rule

    standing: dict[Cell, tuple[int, Mark]] = {}
    groups: dict[frozenset[Cell], Tint] = {}
    for step in hint.steps[:number]:
        standing = {cell: held for cell, held in standing.items() if held[0] <= step.depth}
        for cells, sure, supposed in (
            (step.mines, Mark.DANGER, Mark.SUPPOSED_MINE),
            (step.safe, Mark.SAFE, Mark.SUPPOSED_SAFE),
        ):
            standing |= dict.fromkeys(cells, (step.depth, supposed if step.supposed else sure))
        for cells in _groups(step):
            groups.setdefault(cells, Tint(len(groups)))
    step = hint.steps[number - 1]
    marks: Marks = dict.fromkeys(sorted(step.numbers), Mark.CITED)
    marks |= dict.fromkeys(step.known, Mark.DANGER)
    if step.rule is Rule.AT_LEAST:  # "Even if these are mines..."
        marks |= dict.fromkeys(step.spare, Mark.SUPPOSED_MINE)
    marks |= {cell: groups[cells] for cells in _groups(step) for cell in cells}
    marks |= {cell: mark for cell, (_, mark) in standing.items()}
    if step.source and step.rule in (Rule.TOO_MANY, Rule.TOO_FEW):
        marks[step.source] = Mark.CLASH
    return marks


def _groups(step: "Step") -> list[frozenset[Cell]]:
    return list(filter(None, [*(group.cells for group in step.groups), step.cells]))


def better_move(judgement: "Judgement") -> Marks:
    """Mark the cell that would have been a better choice, if there was one."""
    if judgement.best_cell is None or judgement.best_cell == judgement.cell:
        return {}
    return {judgement.best_cell: Mark.GUESS if judgement.best_risk else Mark.SAFE}
