"""Part of a board, solved as a whole one: beyond each cut edge lies a margin of covered cells.

The margin is as deep as a number can see, and the mine total is dropped. Whatever really lies
beyond is one way of filling the margin, so what holds for every filling holds on the real board.
Every filling could be real, too, so nothing that is certain is missed.
"""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from sapper.core.cut import OPPOSITE, Cut
from sapper.core.grid import SOLVER_LIMIT, Cell, Grid
from sapper.core.position import COVERED, Position

_Value = TypeVar("_Value")


class OuterGrid(Grid):
    """A grid with its margin. The solver's limit on size does not count the margin."""


class Margin:
    """Translates between the *inner* grid that is seen, and the *outer* one with its margin.

    Where the edges wrap, the unseen cells lie between an edge and its opposite, so a cut of one
    is a cut of both. The outer grid still wraps, which joins the pair of edges that is not cut.
    """

    def __init__(self, grid: Grid, cut: Cut) -> None:
        SOLVER_LIMIT.check(grid.width, grid.height)
        edges = {*cut, *(OPPOSITE[edge] for edge in cut if grid.wrap)}
        self._top, bottom, self._left, right = (grid.reach * (edge in edges) for edge in OPPOSITE)
        width, height = self._left + grid.width + right, self._top + grid.height + bottom
        self.inner_grid = grid
        self.outer_grid = OuterGrid(width, height, grid.stencil, grid.wrap) if cut else grid

    def around(self, position: Position) -> Position:
        """Return a position on the inner grid with the margin around it."""
        if self.outer_grid is self.inner_grid:
            return position
        width, size = self.outer_grid.width, self.outer_grid.size
        rows = [(COVERED * self._left + row).ljust(width, COVERED) for row in position.rows]
        signs = COVERED * width * self._top + "".join(rows)
        return Position(self.outer_grid, signs.ljust(size, COVERED))

    def outer(self, cell: Cell) -> Cell:
        """Return an inner cell's place on the outer grid."""
        return cell[0] + self._top, cell[1] + self._left

    def inner(self, cell: Cell) -> Cell:
        """Return an outer cell's place on the inner grid. A cell of the margin is off that grid."""
        return cell[0] - self._top, cell[1] - self._left

    def seen(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        """Return those of some outer cells that are not in the margin, as inner cells."""
        if self.outer_grid is self.inner_grid:
            return cells
        return frozenset(filter(self.inner_grid.__contains__, map(self.inner, cells)))

    def seen_bytes(self, outer: bytes) -> bytes:
        """Take a byte for each outer cell, and return those of the inner cells."""
        grid = self.inner_grid
        starts = self.outer_indices((row, 0) for row in range(grid.height))
        return b"".join(outer[start : start + grid.width] for start in starts)

    def seen_by_index(self, outer: Mapping[int, _Value]) -> dict[int, _Value]:
        """Take values by outer index, and return those outside the margin, by inner index."""
        grid = self.inner_grid
        cells = ((self.inner(self.outer_grid.cell(index)), it) for index, it in outer.items())
        return {grid.index(cell): value for cell, value in cells if cell in grid}

    def outer_indices(self, cells: Iterable[Cell]) -> list[int]:
        """Return the indices on the outer grid of some inner cells."""
        return [self.outer_grid.index(self.outer(cell)) for cell in cells]
