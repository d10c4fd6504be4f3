"""The solver's answer as it is drawn in a terminal, copied back with its key.

Only the numbers and flags are taken. Whatever the solver said of a cell, it is covered again.
"""

import re

from sapper.core.board import Header
from sapper.core.cut import EDGES, Cut
from sapper.core.errors import FormatError
from sapper.core.grid import GAME_LIMIT, STENCILS, row_name
from sapper.core.position import COVERED, FLAG, Position
from sapper.formats.content import Content
from sapper.formats.document import Document

# The column numbers, and the size that heads the key beside them.
_HEADING = re.compile(
    r"^ *1(?:(?P<gap> {1,3})2[ \d]*?)? {2,}+(?P<board>\d{1,4}x\d{1,4}(?:/\d{1,9})?) *$", re.M
)
_CELL = re.compile(r"[!~+-]?([0-8oF])\??")
_CUT = re.compile(r"^Cut at ([a-z,\s]+) edge", re.M)
_WIDEST_PITCH = 4
_SEARCHED_CHARACTERS = 10_000


def claims(document: Document) -> bool:
    """Return whether a text has such a board's first line near its start."""
    return _HEADING.search(document.text, 0, _SEARCHED_CHARACTERS) is not None


def read(document: Document) -> Content:
    """Return the position that was drawn, with its total, variant and cut."""
    text = document.text
    heading = _HEADING.search(text)
    header = Header.parse(heading["board"], GAME_LIMIT) if heading else None
    if not (heading and header):
        raise FormatError("this is not the solver's answer as Sapper draws it in a terminal")
    grid, lines = header.grid, text[heading.end() + 1 :].split("\n")
    pitch = len(heading["gap"]) + 1 if heading["gap"] else _WIDEST_PITCH
    gutter, signs = len(row_name(grid.height - 1)) + 1, ""
    end = gutter + grid.width * pitch
    for row, line in enumerate([*lines, ""][: grid.height]):
        if line[:gutter].strip() != row_name(row):
            raise FormatError(f"row {row_name(row)} of the board is missing, or has been indented")
        signs += "".join(_sign(line[at : at + pitch].strip()) for at in range(gutter, end, pitch))
    variant = lines[0][end:].split()  # The key's second line.
    stencil = next((name for name in STENCILS if name in variant), None)
    grid = grid.with_variant(stencil, "wrap" in variant)
    return Content(position=Position(grid, signs, header.mine_total, _cut(text)))


def _cut(text: str) -> Cut:
    named = "".join(_CUT.findall(text))
    return tuple(edge for edge in EDGES if edge in named or "every" in named)


def _sign(text: str) -> str:
    if shown := _CELL.fullmatch(text):
        return shown[1]
    return {"": "0", "X": FLAG}.get(text, COVERED)
