"""Screenshots of other Minesweeper programs, read as positions.

This module is light to import: Pillow and NumPy load when a picture is first read.
"""

import re

from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.screenshot.reading import Geometry, Reading

__all__ = ["Geometry", "Reading", "claims", "read", "read_screenshot"]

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
    reading = read_screenshot(document.data)
    notes, given = reading.warnings, document.given
    if reading.cut_note and given.cut is None:
        notes += (reading.cut_note,)
    if reading.total_note and given.mine_total is None and not given.cut:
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
