"""The scene: what each cell of a board shows. It has no colours and no glyphs.

This module alone decides which mark a cell gets, and how a risk is rounded and graded. The
terminal and the pictures only paint a scene's `looks`.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from operator import mul
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from sapper.core.cut import Cut
from sapper.core.game import Game
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, SIGNS, Position

if TYPE_CHECKING:
    from sapper.solver.explaining.steps import Step
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement

#: The highest risk in each grade. The first grade is a safe cell, and the last a certain mine.
GRADES = (0.0, 0.1, 0.25, 0.5, 0.999, 1.0)


class Mark(StrEnum):
    """What is pointed out about a cell."""

    CITED = auto()  #: A cell that a hint speaks of, or a place where it says to look.
    SAFE = auto()
    MINE = auto()  #: Proved to be one.
    KNOWN_MINE = auto()  #: A mine that a proof has found before, and now only builds on.
    BLUE = auto()  #: A number that a sum adds.
    ORANGE = auto()  #: A number that a sum takes away.
    CANCELLED = auto()  #: A cell that a sum's two colours touch equally often.
    GUESS = auto()
    SUPPOSED_SAFE = auto()  #: By a proof, or by the player's pencil.
    SUPPOSED_MINE = auto()
    CLASH = auto()  #: The number that a supposition breaks, or one that no layout fits.
    DOUBTFUL = auto()  #: A cell of a screenshot that may have been misread.
    CHOSEN = auto()  #: A start cell, or the latest move.
    PRESSED = auto()  #: A cell under a mouse button that is down.
    WASTED = auto()  #: In a replay: a click here has just changed nothing.
    TRAIL = auto()  #: The pointer's trail, for a front end that can draw only whole cells.
    WRONG_FLAG = auto()
    EXPLODED = auto()  #: The mine that lost a game.
    REVEALED = auto()  #: A mine that was still covered when a game was lost.
    WON = auto()  #: A mine of a game that is won.
    HIDDEN = auto()  #: Any cell of a paused game.


#: A number stands for a group of cells in a proof. A group keeps it, from 0, in every step.
Marks: TypeAlias = dict[Cell, Mark | int]


class Look(NamedTuple):
    """All that decides how a cell is drawn."""

    sign: str  #: As in a position.
    mark: Mark | int | None = None
    risk: float | None = None  #: As `rounded` gives it.
    remote: bool = False  #: Whether it has the risk that all cells away from the numbers share.


_PLAIN = {sign: Look(sign) for sign in SIGNS}


def rounded(risk: float) -> float:
    """Round a risk to a whole percent, but never to 0 or 1, which only a proof gives."""
    return risk if risk in (0, 1) else min(max(round(risk, 2), 0.001), 0.999)


def whole_percent(risk: float) -> int:
    """Return a risk as a number from 1 to 99, or as 0 or 100 where it is proved."""
    percent = round(100 * risk)
    return percent if risk in (0, 1) else min(max(percent, 1), 99)


def grade_of(risk: float) -> int:
    """Return the place of a risk in `GRADES`."""
    return bisect_left(GRADES, rounded(risk))


@dataclass(frozen=True)
class Risks:
    """The chance of a mine in each covered cell. None is a risk that is not known."""

    near: tuple[tuple[Cell, float | None], ...] = ()  #: Of the cells that touch a number.
    remote: float | None = None  #: Of every other cell.

    @classmethod
    def of(
        cls, position: Position, risk: Callable[[Cell], float | None], apart: Iterable[Cell] = ()
    ) -> Self:
        """Collect a position's risks. This reads the whole board, so it is work for the worker.

        `apart` are covered cells that may touch no number, and yet do not share the remote risk.
        """
        grid = position.grid
        # A cell that shows 1 in this mask is covered, and 2 or more if it also touches a number.
        touched = grid.count_around(position.mask(DIGITS)).translate(b"\1" + b"\2" * 255)
        kinds = bytearray(map(mul, position.mask(COVERED + FLAG), touched))
        for cell in apart:
            kinds[grid.index(cell)] = 2
        near = sorted(grid.where(bytes(kinds).replace(b"\1", b"\0")))
        remote = risk(grid.cell(kinds.index(1))) if 1 in kinds else None
        return cls(tuple((cell, risk(cell)) for cell in near), remote)

    def at(self, cell: Cell) -> float | None:
        """Return the exact risk of a covered cell."""
        return self._near.get(cell[0], {}).get(cell[1], self.remote)

    def looks(self, row: int, cols: range, signs: str) -> list[Look]:
        """Return the looks of some cells of a row, which show these signs and have no mark."""
        far = _PLAIN | {sign: _at_risk(sign, self.remote, True) for sign in (COVERED, FLAG)}
        looks, near = list(map(far.__getitem__, signs)), self._near.get(row, {})
        for col in filter(cols.__contains__, near):
            looks[col - cols.start] = _at_risk(signs[col - cols.start], near[col], False)
        return looks

    @cached_property
    def _near(self) -> dict[int, dict[int, float | None]]:
        """The near risks by row, and then by column."""
        rows: dict[int, dict[int, float | None]] = {}
        for (row, col), risk in self.near:
            rows.setdefault(row, {})[col] = risk
        return rows


@dataclass(frozen=True)
class Scene:
    """A board at one moment, as plain data.

    Successive scenes of a game share the rows that did not change, so making one does not cost
    the whole board. A front end asks for the `looks` that it has in sight, or for their `changes`.
    """

    grid: Grid
    rows: tuple[str, ...]  #: The signs, as in a position. A hidden board has none.
    marks: tuple[tuple[Cell, Mark | int], ...] = ()
    risks: Risks | None = None
    mines: tuple[str, ...] = ()  #: The rows of the layout, but only once the game is over.
    won: bool = False
    cut: Cut = ()  #: The edges beyond which the board goes on.

    @classmethod
    def of(cls, position: Position, marks: Marks | None = None, risks: Risks | None = None) -> Self:
        """Return the scene of a position."""
        pairs = tuple((marks or {}).items())
        return cls(position.grid, tuple(position.rows), pairs, risks, cut=position.cut)

    @classmethod
    def of_game(cls, game: Game, marks: Marks | None = None, risks: Risks | None = None) -> Self:
        """Return the scene of a game. One that is over shows its mines, and no risks."""
        pairs = tuple((marks or {}).items())
        if game.over and game.layout:
            return cls(game.grid, game.rows, pairs, None, _rows_of(game.layout), game.won)
        return cls(game.grid, game.rows, pairs, risks)

    @classmethod
    def hidden(cls, grid: Grid) -> Self:
        """Return the scene of a paused game, which holds nothing but its size."""
        return cls(grid, ())

    def without_spoilers(self) -> Self:
        """Return the scene of a lost game with only the opened mine, and no flag judged."""
        seen = tuple(row.replace(FLAG, MINE) for row in self.rows)
        return replace(self, mines=seen) if self.mines else self

    def risk(self, cell: Cell) -> float | None:
        """Return a cell's exact risk, if it shows one."""
        covered = self.risks and self.rows[cell[0]][cell[1]] in (COVERED, FLAG)
        return self.risks.at(cell) if self.risks and covered else None

    def looks(self, rows: range | None = None, cols: range | None = None) -> list[list[Look]]:
        """Return the look of each cell in a window of the board; by default, in all of it."""
        rows = range(self.grid.height) if rows is None else rows
        cols = range(self.grid.width) if cols is None else cols
        looks = [self._row(row, cols) for row in rows]
        for (row, col), mark in self.marks:
            if row in rows and col in cols:
                line, place = looks[row - rows.start], col - cols.start
                line[place] = _marked(line[place], mark)
        return looks

    def changes(self, before: "Scene", rows: range, cols: range) -> list[tuple[Cell, Look]]:
        """Return the cells of a window that looked different in an earlier scene of this grid."""
        if before == self:
            return []
        lines = zip(rows, before.looks(rows, cols), self.looks(rows, cols), strict=True)
        return [
            ((row, col), look)
            for row, old, new in lines
            if old != new
            for col, was, look in zip(cols, old, new, strict=True)
            if was != look
        ]

    def _row(self, row: int, cols: range) -> list[Look]:
        if not self.rows:
            return [Look(COVERED, Mark.HIDDEN)] * len(cols)
        signs = self.rows[row][cols.start : cols.stop]
        if self.mines:
            pairs = zip(signs, self.mines[row][cols.start : cols.stop], strict=True)
            return [_revealed(sign, under == MINE, self.won) for sign, under in pairs]
        if self.risks:
            return self.risks.looks(row, cols, signs)
        return list(map(_PLAIN.__getitem__, signs))


@lru_cache(maxsize=1)
def _rows_of(layout: Layout) -> tuple[str, ...]:
    """Return a layout's rows, which the successive scenes of its ended game can share."""
    return tuple(layout.rows)


@lru_cache(maxsize=1024)
def _at_risk(sign: str, risk: float | None, remote: bool) -> Look:
    if risk is None or sign not in (COVERED, FLAG):
        return _PLAIN[sign]
    return Look(sign, None, rounded(risk), remote)


def _marked(look: Look, mark: Mark | int) -> Look:
    if look.mark is Mark.EXPLODED:  # It must stand out from the mines of its proof.
        return look
    if mark is Mark.KNOWN_MINE and look.sign != COVERED:  # It shows as a mine already.
        return look
    if mark is Mark.SAFE and look.sign == FLAG:
        mark = Mark.WRONG_FLAG
    return look._replace(mark=mark)


def _revealed(sign: str, mine: bool, won: bool) -> Look:
    if not mine:
        return Look(FLAG, Mark.WRONG_FLAG) if sign == FLAG else _PLAIN[sign]
    if won:
        return Look(FLAG, Mark.WON)
    if sign == FLAG:
        return _PLAIN[FLAG]
    return Look(sign, Mark.EXPLODED if sign == MINE else Mark.REVEALED)


def main_numbers(hint: "Hint") -> list[Cell]:
    """Return the numbers to look at: not those that only find the mines for a count or a sum."""
    from sapper.solver.explaining.steps import main_steps

    return sorted({cell for step in main_steps(hint.steps) for cell in step.numbers})


def place_marks(hint: "Hint", grid: Grid) -> Marks:
    """Mark where to look: a hint's main numbers, or else a 3x3 patch around its cell.

    The patch is not centred on the cell, which would give the answer away.
    """
    top, left = (place - place % 3 for place in hint.cell)
    patch = [(row, col) for row in range(top, top + 3) for col in range(left, left + 3)]
    return dict.fromkeys(main_numbers(hint) or filter(grid.__contains__, patch), Mark.CITED)


def hint_marks(hint: "Hint") -> Marks:
    """Mark a hint's main numbers, the colours of its last sum, and the cells that it proves."""
    from sapper.solver.explaining.steps import main_steps

    steps = main_steps(hint.steps)
    marks: Marks = dict.fromkeys(main_numbers(hint), Mark.CITED)
    marks |= dict.fromkeys(hint.mines, Mark.KNOWN_MINE)
    for step in steps:
        marks |= _sum_marks(step)
        marks |= dict.fromkeys(step.mines & hint.mines, Mark.MINE)
        if step.source:  # The flags that one number builds on are pointed out too.
            marks |= dict.fromkeys(step.known & hint.mines, Mark.MINE)
    proved: dict[float | None, Mark] = {0.0: Mark.SAFE, 1.0: Mark.MINE}
    marks |= dict.fromkeys(hint.safe | hint.wrong_flags, Mark.SAFE)
    return marks | {hint.cell: proved.get(hint.risk, Mark.GUESS)}


def step_marks(hint: "Hint", number: int) -> Marks:
    """Mark a step (from 1): its numbers, its groups, and what is proved or supposed by then."""
    from sapper.solver.explaining.steps import Rule, group_numbers, groups_of, main_steps

    shown = hint.steps[number - 1]
    # Only the mines of these steps stand out, so that those of a sum can be told from the rest.
    fresh = [shown] if shown.rule is Rule.SUM else [shown, *main_steps(hint.steps)]
    standing: dict[Cell, tuple[int, Mark]] = {}
    for step in hint.steps[:number]:
        standing = {cell: held for cell, held in standing.items() if held[0] <= step.depth}
        for cells, sure, supposed in (
            (step.mines, Mark.MINE if step in fresh else Mark.KNOWN_MINE, Mark.SUPPOSED_MINE),
            (step.safe, Mark.SAFE, Mark.SUPPOSED_SAFE),
        ):
            standing |= dict.fromkeys(cells, (step.depth, supposed if step.supposed else sure))
    marks: Marks = {}
    if shown.rule is not Rule.FULL_NUMBERS:
        marks |= dict.fromkeys(sorted(shown.numbers), Mark.CITED)
    marks |= _sum_marks(shown)
    if shown.rule is Rule.AT_LEAST:  # "Even if these are mines..."
        marks |= dict.fromkeys(shown.spare, Mark.SUPPOSED_MINE)
    groups = group_numbers(hint.steps)
    marks |= {cell: groups[cells] for cells in groups_of(shown) for cell in cells}
    marks |= {cell: mark for cell, (_, mark) in standing.items()}
    if shown.source and shown.rule in (Rule.TOO_MANY, Rule.TOO_FEW):
        marks[shown.source] = Mark.CLASH
    return marks


def _sum_marks(step: "Step") -> Marks:
    """Mark the colours of a sum, and the cells that cancel. Any other step gets no mark."""
    cancelled = step.cells if step.plus or step.minus else ()
    kinds = (step.plus, Mark.BLUE), (step.minus, Mark.ORANGE), (cancelled, Mark.CANCELLED)
    return {cell: mark for cells, mark in kinds for cell in sorted(cells)}


def judgement_marks(judgement: "Judgement") -> Marks:
    """Mark the cell that would have been a better choice, if there was one."""
    if judgement.best_cell is None or judgement.best_cell == judgement.cell:
        return {}
    return {judgement.best_cell: Mark.GUESS if judgement.best_risk else Mark.SAFE}
