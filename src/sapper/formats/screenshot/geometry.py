"""Where a board's cells lie in a picture, and what was read there. This needs no NumPy."""

from typing import NamedTuple, TypeAlias

from sapper.core.grid import Cell
from sapper.core.position import Position

Box: TypeAlias = tuple[float, float, float, float]  #: Left, top, right and bottom, in pixels.


class Geometry(NamedTuple):
    """Where the cells lie, in pixels of the picture as a viewer shows it."""

    left: float
    top: float
    cell_width: float
    cell_height: float

    @property
    def pitch(self) -> tuple[float, float]:
        """A cell's width and height."""
        return self.cell_width, self.cell_height

    def scaled(self, factor: float) -> "Geometry":
        """Return the geometry in a picture that is so many times as large."""
        return Geometry(*(float(factor * length) for length in self))

    def box(self, cell: Cell) -> Box:
        """Return the left, top, right and bottom of a cell, which may be off the board."""
        row, col = cell
        left, top = self.left + col * self.cell_width, self.top + row * self.cell_height
        return left, top, left + self.cell_width, top + self.cell_height


class Block(NamedTuple):
    """Some rows and columns of a lattice."""

    geometry: Geometry  #: The block's first cell is `(0, 0)`.
    rows: int
    cols: int

    @property
    def box(self) -> Box:
        """Its left, top, right and bottom."""
        right, bottom, _, _ = self.geometry.box((self.rows, self.cols))
        return self.geometry.left, self.geometry.top, right, bottom

    def part(self, rows: slice, cols: slice) -> "Block":
        """Return some other rows and columns, counted from this block's first."""
        left, top, _, _ = self.geometry.box((rows.start, cols.start))
        moved = self.geometry._replace(left=left, top=top)
        return Block(moved, rows.stop - rows.start, cols.stop - cols.start)

    def room(self, size: tuple[int, int]) -> tuple[float, float, float, float]:
        """Return how many cells fit between it and a picture's edge, for each of `EDGES`."""
        left, top, right, bottom = self.box
        wide, high = self.geometry.pitch
        return top / high, (size[0] - right) / wide, (size[1] - bottom) / high, left / wide

    def holds(self, box: Box) -> bool:
        """Return whether the middle of a box is within it."""
        left, top, right, bottom = self.box
        return left < (box[0] + box[2]) / 2 < right and top < (box[1] + box[3]) / 2 < bottom

    def overlaps(self, other: "Block") -> bool:
        """Return whether either block's middle is within the other."""
        return self.holds(other.box) or other.holds(self.box)


class Screenshot(NamedTuple):
    """What was read from a picture, and how far to trust it."""

    position: Position  #: It is cut wherever the board may go on, and has only a sure total.
    geometry: Geometry
    doubtful: frozenset[Cell] = frozenset()  #: The cells that may have been misread.
    warnings: tuple[str, ...] = ()  #: Why no cell is trusted, or that there are other boards.
