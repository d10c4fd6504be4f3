"""Screenshots of other Minesweeper programs, read as positions.

The stages are `decoding` (pixels), `lattice` (the cells' size and offset), `boards` (which cells
make a board), `borders` (where it is seen to end), `cells` (their signs) and `counter` (the mine
total). `reader` runs them, and decides what to trust. Its `read_pixels` needs only NumPy.

This module is light to import: Pillow and NumPy load when a picture is first read.
"""

import re
from typing import TYPE_CHECKING

from sapper.core.cut import name_edges
from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.words import listed, plural
from sapper.formats.content import Content
from sapper.formats.document import Document

if TYPE_CHECKING:
    from sapper.formats.screenshot.geometry import Screenshot

MOST_NAMED = 40  #: How many doubtful cells a note names.

_MAGIC = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xc0-\xfe]|RIFF....WEBP|GIF8[79]a.*?\0"
    rb"|BM....\0\0\0\0....[\x0c\x28\x34\x38\x6c\x7c]\0\0\0",
    re.DOTALL,
)


def claims(document: Document) -> bool:
    """Return whether a file begins as a PNG, JPEG, WebP, GIF or BMP picture does."""
    return _MAGIC.match(document.data) is not None


def read(document: Document) -> Content:
    """Return the position in a screenshot, with notes on what is doubtful about it."""
    screenshot = read_screenshot(document.data)
    position, _, doubtful, notes = screenshot
    given = document.given
    if len(doubtful) < position.grid.size:
        if doubtful:
            notes += (_doubt_note(doubtful),)
        if position.cut and given.cut is None:
            notes += (_cut_note(position),)
        if not position.cut and not given.cut and given.mine_total is None:
            notes += (_total_note(position),)
    return Content(position=position, notes=notes, doubtful=doubtful, screenshot=screenshot)


def read_screenshot(data: bytes) -> "Screenshot":
    """Find the board in a picture file's bytes, and read it.

    Raises FormatError if the picture is damaged or shows no board, and LimitError if it is huge.
    """
    from sapper.formats.screenshot.decoding import decode
    from sapper.formats.screenshot.reader import read_pixels

    return read_pixels(decode(data))


def _doubt_note(doubtful: frozenset[Cell]) -> str:
    names = [cell_name(cell) for cell in sorted(doubtful)]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1:,} more"]
    noun = "cells" if len(doubtful) > 1 else "cell"
    return f"doubtful {noun}: {listed(names)}"


def _cut_note(position: Position) -> str:
    edges = name_edges(position.cut)
    return f'the picture may cut the board at {edges}; if it is whole, give cut="none"'


def _total_note(position: Position) -> str:
    from sapper.formats.screenshot.counter import usual_total

    if total := position.mine_total:
        return f"the counter gives {plural(total, 'mine')} in all; if not, give mine_total="
    if usual := usual_total(position.grid.height, position.grid.width):
        return f"no mine counter was read; this size usually has {usual}: try mine_total={usual}"
    return "no mine counter was read: give mine_total="
