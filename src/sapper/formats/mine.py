"""David Hill's `.mine` positions, as JSMinesweeper and the Java programs write them."""

import re
from itertools import takewhile

from sapper.core.errors import FormatError
from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.formats.content import Content, claimed_grid, claimed_number, shown_layout
from sapper.formats.document import Document
from sapper.formats.sheet import FILLER, is_blank, is_prose

_HEADER = re.compile(r"([0-9]+) *[xX\u00d7] *([0-9]+) *[xX\u00d7] *([0-9]+)")
_TO_SIGNS = str.maketrans("Hhm?FfM", COVERED * 4 + FLAG * 3)
_TO_MASK = bytes(sign in b"m?FfM" for sign in range(256))
_EXPECTED = "a number (0 to 8), a covered cell (H), a flag (F) or a hidden mine (?)"


def claims(document: Document) -> bool:
    """Whether it begins with `WxHxM`, over rows that do not have another sign for covered."""
    lines = document.body.lines
    if not _header(lines):
        return False
    rows = "".join(takewhile(lambda line: not is_prose(line), lines[1:]))
    return bool(re.search("[Hh]", rows)) or not re.search("[-x#_.]", rows)


def read(document: Document) -> Content:
    """The position; and the layout, if flags and hidden mines show all of it."""
    header = _header(document.body.lines)
    if not header:
        raise FormatError("a .mine file begins with WIDTHxHEIGHTxMINES, such as 9x9x10")
    grid = claimed_grid(header[1], header[2])
    sheet = document.body[1:]
    sheet = sheet[: _end_of_rows(sheet.lines, grid.width, grid.height)]
    sheet.check_signs(DIGITS + "Hhm?FfM", _EXPECTED)
    sheet = sheet.solid_rows(grid.height)
    sheet.check_shape(grid.width, grid.height)
    cells = "".join(sheet.lines)
    position = Position(grid, cells.translate(_TO_SIGNS), claimed_number(header[3]))
    return Content(shown_layout(position, cells.encode().translate(_TO_MASK)), position)


def write(position: Position, layout: Layout | None) -> str:
    """A position in JSMinesweeper's dialect. With its layout, unflagged mines are hidden in it."""
    if position.cut:
        raise FormatError("a .mine file cannot say that the board is cut: only text and json can")
    if position.mine_total is None:
        raise FormatError("a .mine file needs the mine total: give it with mine_total=")
    if OPEN in position.signs:
        raise FormatError("a .mine file cannot hold an open cell without its number")
    grid = position.grid
    cells = position.signs.replace(MINE, COVERED if layout else FLAG).replace(COVERED, "H").encode()
    if layout:
        # Turn the H of each hidden mine into ?, in all cells at once, as long integers.
        hidden = int.from_bytes(layout.mask) & int.from_bytes(position.mask(COVERED + MINE))
        cells = (int.from_bytes(cells) - hidden * (ord("H") - ord("?"))).to_bytes(grid.size)
    rows = grid.rows(cells.decode())
    return "\n".join([f"{grid.width}x{grid.height}x{position.mine_total}", *rows])


def _header(lines: list[str]) -> re.Match[str] | None:
    return _HEADER.fullmatch("".join(lines[:1]).strip(FILLER))


def _end_of_rows(lines: list[str], width: int, height: int) -> int:
    """Return where any remarks begin. A surplus row is kept, so that it is reported."""
    filled = [row for row, line in enumerate(lines) if not is_blank(line)]
    if len(filled) <= height:
        return len(lines)
    after = lines[filled[height]].strip(FILLER)
    is_row = len(after) == width and not is_prose(after)
    return filled[height] + 1 if is_row else filled[height]
