"""Reading a layout's text form."""

import re

from sapper.core.errors import LayoutError
from sapper.core.grid import Grid
from sapper.core.header import Header
from sapper.core.words import quoted

_TO_MASK = bytes.maketrans(b".*", b"\0\1")


def read_layout_text(text: str, *, stencil: str | None, wrap: bool) -> tuple[Header, bytes]:
    """The header, stated or implied, and the mask of mines."""
    rows = [line.rstrip() for line in text.strip().splitlines()]
    header = Header.parse(rows[0]) if rows else None
    rows = rows[1:] if header else rows
    if not rows:
        raise LayoutError("the layout has no rows")
    for number, row in enumerate(rows, 2 if header else 1):
        if wrong := re.search(r"[^.*]", row):
            raise LayoutError(f"line {number}, column {wrong.end()}: {quoted(wrong[0])} is unknown")
    stated = header.grid if header else Grid(len(rows[0]), len(rows))
    grid = Grid(stated.width, stated.height, stencil or stated.stencil, wrap or stated.wrap)
    mask = "".join(rows).encode().translate(_TO_MASK)
    return Header(grid, mask.count(1), header.start if header else None), mask
