"""The step: one small deduction, as data. `wording.py` puts it into words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from sapper.core.grid import Cell


class Rule(Enum):
    """The kind of thought that a step is. Its *source* is one number, or else the mine total."""

    AT_LEAST = auto()  #: The source puts at least `bound` mines in `cells`.
    AT_MOST = auto()  #: The source allows at most `bound` mines in `cells`.
    ALL_SAFE = auto()  #: The source has all its mines elsewhere, so `safe` are safe.
    ALL_MINES = auto()  #: The source has too little room elsewhere, so `mines` are mines.
    TOO_MANY = auto()  #: Under what is supposed, the source has too many mines.
    TOO_FEW = auto()  #: Under what is supposed, the source has too little room.
    SUM = auto()  #: The numbers in `plus` need `need` mines, and those in `minus` need fewer.
    SUPPOSE = auto()  #: Take one cell for a mine, or for safe.
    THEREFORE = auto()  #: The latest supposition has failed, so the opposite holds.
    MINES_LEFT = auto()  #: Take the known mines off the mine total.
    FULL_NUMBERS = auto()  #: Each of many numbers has only mines for covered neighbours.
    TOO_LONG = auto()  #: The conclusion is true, but its proof is too long to follow.


class Group(NamedTuple):
    """Cells, and the least or the most mines that an earlier step has shown them to hold."""

    cells: frozenset[Cell]
    bound: int


@dataclass(frozen=True)
class Step:
    """One thought of a proof, with the cells to light up."""

    rule: Rule
    numbers: frozenset[Cell] = frozenset()  #: The numbers that it takes, with those of its groups.
    cells: frozenset[Cell] = frozenset()  #: The group that it bounds, or the cells that cancel.
    mines: frozenset[Cell] = frozenset()  #: The cells that it shows to be mines.
    safe: frozenset[Cell] = frozenset()  #: The cells that it shows to be safe.
    depth: int = 0  #: How many suppositions it stands under.
    source: Cell | None = None  #: The number that it reasons from; None for the mine total.
    known: frozenset[Cell] = frozenset()  #: The source's mines that are known or supposed.
    need: int = 0  #: How many more mines the source needs.
    groups: tuple[Group, ...] = ()  #: The groups among the source's cells that it builds on.
    spare: frozenset[Cell] = frozenset()  #: The source's cells that are in none of the groups.
    bound: int = 0
    text: str = ""
    plus: frozenset[Cell] = frozenset()  #: The blue numbers of a sum.
    minus: frozenset[Cell] = frozenset()  #: Its orange numbers.
    total: int = 0  #: 1 if the mine total is blue in a sum, and -1 if it is orange.

    @property
    def supposed(self) -> bool:
        """Whether it holds only under a supposition, so that it proves nothing by itself."""
        return self.depth > 0

    @property
    def with_total(self) -> bool:
        """Whether it reasons from the mine total."""
        if self.rule is Rule.TOO_LONG:
            return self.need > 0  # Only the total gives it a need.
        sourceless = (Rule.SUM, Rule.SUPPOSE, Rule.THEREFORE, Rule.FULL_NUMBERS)
        return bool(self.total) or (self.source is None and self.rule not in sourceless)


def groups_of(step: Step) -> list[frozenset[Cell]]:
    """Return the cells of each group that a step builds on, and then of the one that it bounds."""
    bounded = [] if step.rule is Rule.SUM else [step.cells]
    return list(filter(None, [*(group.cells for group in step.groups), *bounded]))


def group_numbers(steps: Iterable[Step]) -> dict[frozenset[Cell], int]:
    """Number a proof's groups from 0, in the order in which its steps bring them in."""
    groups = dict.fromkeys(cells for step in steps for cells in groups_of(step))
    return {cells: number for number, cells in enumerate(groups)}


def main_steps(steps: Sequence[Step]) -> Sequence[Step]:
    """Return a proof's steps without those that only find the mines for a count or a sum."""
    for rule in (Rule.MINES_LEFT, Rule.SUM):
        if starts := [place for place, step in enumerate(steps) if step.rule is rule]:
            return steps[starts[-1] :]
    return [step for step in steps if step.rule is not Rule.FULL_NUMBERS]
