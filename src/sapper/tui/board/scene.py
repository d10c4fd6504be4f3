"""The scene: a game, and all that is drawn over it."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from sapper.core.game import Game
from sapper.core.grid import Cell, Grid
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position, beside
from sapper.core.words import unproved_percent
from sapper.play.marks import Mark, Tint


class Effect(Enum):
    """How the screen changes a cell, apart from the coach's marks."""

    PRESSED = auto()
    MINE = auto()  # A mine that a loss shows.
    WRONG_FLAG = auto()
    WON = auto()  # A mine of a game that is won.
    HIDDEN = auto()


class Look(NamedTuple):
    """All that decides how a cell is drawn."""

    sign: str
    mark: Mark | Tint | Effect | None = None
    risk: int | None = None  #: In percent; 0 and 100 only where it is certain.
    cursor: bool = False
    remote: bool = False  #: Whether it touches no number. All such cells have the same risk.


_PLAIN = {sign: Look(sign) for sign in DIGITS + COVERED + FLAG + MINE + OPEN}
_HIDDEN = Look(COVERED, Effect.HIDDEN)


class Shown(Protocol):
    """What a scene is of: a game, or a position in the editor."""

    @property
    def grid(self) -> Grid:
        """Its grid."""

    @abstractmethod
    def row(self, row: int, start: int = 0, stop: int | None = None) -> str:
        """Return the signs of some columns of a row."""


@dataclass
class Scene:
    """What the board shows."""

    game: Shown
    cursor: Cell
    hidden: bool = False
    pressed: Collection[Cell] = ()
    marks: Mapping[Cell, Mark | Tint] = field(default_factory=dict)
    risk: Callable[[Cell], float | None] | None = None

    def looks(self, rows: range, cols: range, *, large: bool) -> list[list[Look]]:
        """How each cell in a part of the board looks. Only `large` tiles set remote cells apart."""
        if self.hidden:
            return [[_HIDDEN] * len(cols) for _ in rows]
        remote = self.remote_cells() if large else frozenset()
        looks = [self._row(row, cols, remote) for row in rows]
        marks: dict[Cell, Mark | Tint | Effect | None] = {self.cursor: None, **self.marks}
        marks |= dict.fromkeys(self.pressed, Effect.PRESSED)
        for (row, col), mark in marks.items():
            if row in rows and col in cols:
                line, place = looks[row - rows.start], col - cols.start
                line[place] = _marked(line[place], mark, (row, col) == self.cursor)
        return looks

    def remote_cells(self) -> frozenset[Cell]:
        """Return the shaded cells that touch no number. It looks at the whole board."""
        grid = self.game.grid
        if self.risk is None:
            return frozenset()
        position = Position(grid, "".join(map(self.game.row, range(grid.height))))
        return position.covered - beside(position, DIGITS)

    def _row(self, row: int, cols: range, remote: Collection[Cell]) -> list[Look]:
        signs = self.game.row(row, cols.start, cols.stop)
        game = self.game if isinstance(self.game, Game) else None
        if game and game.over and (layout := game.layout):
            first = layout.grid.index((row, cols.start))
            mask, won = layout.mask[first : first + len(cols)], game.won
            return [_revealed(sign, mine, won) for sign, mine in zip(signs, mask, strict=True)]
        if risk := self.risk:
            return [
                Look(sign, None, in_percent(risk((row, col))), remote=(row, col) in remote)
                if sign in (COVERED, FLAG)
                else _PLAIN[sign]
                for col, sign in zip(cols, signs, strict=True)
            ]
        return list(map(_PLAIN.__getitem__, signs))


def _marked(look: Look, mark: Mark | Tint | Effect | None, cursor: bool) -> Look:
    if mark is Mark.SAFE and look.sign == FLAG:
        mark = Effect.WRONG_FLAG
    elif mark is Mark.DANGER and look.sign == FLAG:
        mark = Mark.CITED
    elif look.sign == MINE and mark is not Mark.DOUBTFUL:
        mark = None  # The mine that was opened must stand out from those of its proof.
    return Look(look.sign, mark or look.mark, None if mark else look.risk, cursor)


def _revealed(sign: str, mine: int, won: bool) -> Look:
    if mine and won:
        return Look(FLAG, Effect.WON)
    if mine and sign == COVERED:
        return Look(sign, Effect.MINE)
    return Look(sign, Effect.WRONG_FLAG) if sign == FLAG and not mine else _PLAIN[sign]


def in_percent(risk: float | None) -> int | None:
    """Return a risk in whole percent, which is 0 or 100 only where it is certain."""
    if risk is None:
        return None
    return round(100 * risk) if risk in (0, 1) else unproved_percent(risk)
