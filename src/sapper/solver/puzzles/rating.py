"""A puzzle's rating. No crowd of players has tried it, so it follows from the puzzle alone."""

from collections.abc import Collection
from math import log2

from sapper.core.dealing import Level
from sapper.core.grid import Cell
from sapper.core.position import COVERED, DIGITS, MINE, Position, beside, marked
from sapper.solver.budget import Budget
from sapper.solver.counting import knowledge
from sapper.solver.explaining.steps import Rule
from sapper.solver.hints import Hint

_BASE = {Level.EASY: 300, Level.MEDIUM: 600, Level.HARD: 900, Level.EVIL: 1_100}
# The points for twice as many numbers in the proof, numbers to search, and safe cells.
_PER_NUMBERS, _PER_BORDER, _PER_SAFE = 200, 130, -100
_MOST_SAFE = 16


def rating_of(position: Position, safe: Collection[Cell], proof: Hint) -> int:
    """Rate a position by its proof, by how much there is to search, and by how little to find."""
    left = marked(position, plain_mines(position), MINE)
    border = beside(left, COVERED) & position.grid.where(position.mask(DIGITS))
    assert proof.level is not None
    return round(
        _BASE[proof.level]
        + _PER_NUMBERS * log2(max(len(key_numbers(proof)), 1))
        + _PER_BORDER * log2(len(border) + 1)
        + _PER_SAFE * log2(max(min(len(safe), _MOST_SAFE), 1))
    )


def key_numbers(proof: Hint) -> frozenset[Cell]:
    """Return the most numbers that one deduction of a proof takes together."""
    steps = [step for step in reversed(proof.steps) if step.rule is not Rule.FULL_NUMBERS]
    return max((step.numbers for step in steps), key=len, default=frozenset())


def plain_mines(position: Position) -> frozenset[Cell]:
    """Return the mines that single numbers show."""
    return position.grid.cells(knowledge.Knowledge.of(position, Budget()).where(knowledge.MINE))
