"""Screenshots of other Minesweeper programs, read as positions.

This module is light to import: Pillow and NumPy load when a picture is first read.
"""

import re
from typing import NamedTuple

from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.formats.content import Content
from sapper.formats.document import Document

_MAGIC = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xc0-\xfe]|RIFF....WEBP|GIF8[79]a.*?\0"
    rb"|BM....\0\0\0\0....[\x0c\x28\x34\x38\x6c\x7c]\0\0\0",
    re.DOTALL,
)


class Geometry(NamedTuple):
    """Where the cells lie, in pixels of the picture as a viewer shows it."""

    left: float
    top: float
    cell_width: float
    cell_height: float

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
    warnings: tuple[str, ...] = ()  #: Sentences on doubtful cells, a doubtful size and cut edges.
    #: A sentence on the mine total: where it came from, or which to try. Empty if there is none.
    total_note: str = ""
    doubtful_size: bool = False  #: Whether a row or column may be missing, or be none.


def claims(document: Document) -> bool:
    """Return whether a file begins as a PNG, JPEG, WebP, GIF or BMP picture does."""
    return _MAGIC.match(document.data) is not None


def read(document: Document) -> Content:
    """Return the position in a screenshot, with notes on what is doubtful about it."""
    reading = read_screenshot(document.data)
    notes = reading.warnings
    if reading.total_note and document.given.mine_total is None and not document.given.cut:
        notes += (reading.total_note,)
    return Content(
        position=reading.position,
        notes=notes,
        doubtful=reading.doubtful,
        cut=reading.cut,
        picture=reading,
    )


def read_screenshot(data: bytes) -> Reading:
    """Find the board in a picture file's bytes, and read it.

    Raises FormatError if the picture is damaged or shows no board, and LimitError if it is huge.
    """
    from sapper.formats.screenshot.reader import read_picture

    return read_picture(data)
