"""The puzzle, and the kinds of puzzle that there are."""

from dataclasses import dataclass
from typing import NamedTuple

from sapper.core.dealing import Level
from sapper.core.errors import InputError
from sapper.core.grid import Cell
from sapper.core.notebook import Drawn
from sapper.core.position import Position
from sapper.core.words import expect, listed, quoted


class PuzzleKind(NamedTuple):
    """A level, and a pattern that can have that level."""

    level: Level
    pattern: str


_PATTERNS_BY_LEVEL = {
    Level.EASY: "all-mines all-safe counting",
    Level.MEDIUM: "1-1 1-2 1-2-1 1-2-2-1 hole overlap",
    Level.HARD: "1-3-1 2-2-2 chain cases",
    Level.EVIL: "chain cases counting",
}
KINDS = [
    PuzzleKind(level, name) for level, names in _PATTERNS_BY_LEVEL.items() for name in names.split()
]
#: Every pattern's name, from the simplest.
PATTERNS = list(reversed(dict.fromkeys(kind.pattern for kind in reversed(KINDS))))


@dataclass(frozen=True)
class Puzzle(Drawn):
    """A position with something to prove, and its exact answer."""

    position: Position
    safe: frozenset[Cell]  #: Every covered cell that is provably safe.
    mines: frozenset[Cell]  #: Every covered cell that is provably a mine.
    level: Level
    pattern: str
    rating: int = 0  #: How hard it is, on the scale of a player's rating.

    @property
    def mine_total(self) -> int | None:
        """How many mines the whole board has."""
        return self.position.mine_total

    @property
    def stencil(self) -> str:
        """Which cells are neighbours."""
        return self.position.grid.stencil

    @property
    def wrap(self) -> bool:
        """Whether opposite edges are joined."""
        return self.position.grid.wrap


def kinds_of(level: Level | str | None, pattern: str | None) -> list[PuzzleKind]:
    """Return the kinds with this level and this pattern, where None stands for any.

    Raises InputError for an unknown name, or for a level that the pattern cannot have.
    """
    expect(level, str | None, "a level")
    expect(pattern, str | None, "a pattern's name")
    kinds = [kind for kind in KINDS if pattern is None or kind.pattern == pattern.lower()]
    if not kinds:
        raise InputError(
            f"{quoted(str(pattern))} is not a pattern: choose {listed(PATTERNS, 'or')}"
        )
    chosen = [kind for kind in kinds if level is None or kind.level is Level(level.lower())]
    if not chosen:
        levels = listed((kind.level for kind in kinds), "or")
        raise InputError(f"the pattern {pattern} is always {levels}, so no puzzle of it is {level}")
    return chosen
