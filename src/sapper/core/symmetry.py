"""The eight ways to turn and mirror a board. Every stencil looks the same in all of them."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from sapper.core.cut import OPPOSITE
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout
from sapper.core.position import Position

_SWAPPED = {"top": "left", "left": "top", "bottom": "right", "right": "bottom"}


class Symmetry(NamedTuple):
    """A rotation or reflection. Rows and columns are reversed first, and swapped last."""

    swap: bool = False
    reverse_rows: bool = False
    reverse_cols: bool = False

    def cell(self, grid: Grid, cell: Cell) -> Cell:
        """Return where a cell of `grid` ends up."""
        row = grid.height - 1 - cell[0] if self.reverse_rows else cell[0]
        col = grid.width - 1 - cell[1] if self.reverse_cols else cell[1]
        return (col, row) if self.swap else (row, col)

    def position(self, position: Position) -> Position:
        """Return a position turned this way."""
        grid, signs = self._grid(position.grid), self._signs(position.rows)
        return Position(grid, signs, position.mine_total, tuple(map(self._edge, position.cut)))

    def layout(self, layout: Layout) -> Layout:
        """Return a layout turned this way, with its start cell."""
        grid, start = layout.grid, layout.start
        mines = [self.cell(grid, mine) for mine in layout.mines]
        return Layout(self._grid(grid), mines, start and self.cell(grid, start))

    def _grid(self, grid: Grid) -> Grid:
        return replace(grid, width=grid.height, height=grid.width) if self.swap else grid

    def _edge(self, edge: str) -> str:
        if self.reverse_rows if edge in ("top", "bottom") else self.reverse_cols:
            edge = OPPOSITE[edge]
        return _SWAPPED[edge] if self.swap else edge

    def _signs(self, rows: list[str]) -> str:
        rows = rows[::-1] if self.reverse_rows else rows
        rows = [row[::-1] for row in rows] if self.reverse_cols else rows
        return "".join(map("".join, zip(*rows, strict=True)) if self.swap else rows)


#: The first leaves a board as it is, and the first four keep its width and height.
SYMMETRIES = [Symmetry(*choices) for choices in product((False, True), repeat=3)]
