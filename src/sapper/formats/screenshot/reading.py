"""What is read from a screenshot: the position, where its cells lie, and the doubts about it."""

from typing import NamedTuple

from sapper.core.grid import Cell
from sapper.core.position import Position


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
        return Geometry(*(factor * length for length in self))

    def box(self, cell: Cell) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom of a cell, which may be off the board."""
        row, col = cell
        left, top = self.left + col * self.cell_width, self.top + row * self.cell_height
        return left, top, left + self.cell_width, top + self.cell_height


class Reading(NamedTuple):
    """What was read from a screenshot, and how far to trust it."""

    position: Position  #: It has a mine total if the counter was read and no edge is cut.
    geometry: Geometry
    doubtful: frozenset[Cell] = frozenset()  #: The cells that may have been misread.
    cut: frozenset[str] = frozenset()  #: The edges beyond which the board goes on.
    warnings: tuple[str, ...] = ()  #: Notes on doubtful cells and a doubtful size.
    #: A note on where the mine total came from, or which to try. Empty if an edge is cut.
    total_note: str = ""
    doubtful_size: bool = False  #: Whether a row or column may be missing, or be extra.
    cut_note: str = ""  #: A note on the edges that are cut, or that may be.
    several_boards: bool = False  #: Whether the picture has another board too.
