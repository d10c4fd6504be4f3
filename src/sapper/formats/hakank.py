"""Hakan Kjellerstrand's puzzles: a line with the rows, one with the columns, then the grid."""

from sapper.core.errors import FormatError
from sapper.core.position import COVERED, DIGITS, Position
from sapper.formats.content import Content, claimed_grid
from sapper.formats.document import Document
from sapper.formats.sheet import FILLER, Sheet, is_blank


def claims(document: Document) -> bool:
    """Whether two lone numbers give the width or the height of the rows below them."""
    sides, sheet = _split(document)
    rows = [line for line in sheet.lines if not is_blank(line)]
    if len(sides) < 2 or not rows or rows[0].strip(DIGITS + "." + FILLER):
        return False
    width = sum(sign not in FILLER for sign in rows[0])
    # A narrow position may begin with two rows of digits, but they are as wide as the others.
    if len(sides[0]) == len(sides[1]) == width:
        return sides == [str(len(rows)), str(width)]
    return sides[0] == str(len(rows)) or sides[1] == str(width)


def read(document: Document) -> Content:
    """The position, which has no mine total. A dot is covered."""
    sides, sheet = _split(document)
    if len(sides) < 2:
        raise FormatError("a hakank file begins with a line for its rows and one for its columns")
    grid = claimed_grid(sides[1], sides[0])
    sheet = sheet.without_prose()
    sheet.check_signs(DIGITS + ".", "a number (0 to 8) or a covered cell (.)")
    sheet = sheet.solid_rows(grid.height)
    sheet.check_shape(grid.width, grid.height)
    return Content(position=Position(grid, "".join(sheet.lines).replace(".", COVERED)))


def _split(document: Document) -> tuple[list[str], Sheet]:
    """Return up to two leading lines that hold only a number, and the lines after the second."""
    sides: list[str] = []
    for row, line in enumerate(document.body.lines):
        if line.strip(FILLER).isdigit():
            sides.append(line.strip(FILLER))
        elif not is_blank(line):
            break
        if len(sides) == 2:
            return sides, document.body[row + 1 :]
    return sides, document.body[:0]
