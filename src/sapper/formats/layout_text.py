"""Reading a layout's text form: rows of `*` and `.`, or of `*` and spaces."""

from typing import NamedTuple

from sapper.core.board import Header
from sapper.core.errors import LayoutError
from sapper.core.grid import Limit
from sapper.core.words import plural
from sapper.formats.sheet import Sheet

EXPECTED = "a mine (*) or a safe cell (.)"

_SIGNS = "*."
_TO_MASK = bytes.maketrans(b". *", b"\0\0\1")


class LayoutRows(NamedTuple):
    """Rows in which `*` is a mine. Unlike a layout, they may be empty, huge or all mines."""

    header: Header | None
    rows: list[str]
    notes: tuple[str, ...] = ()
    unsure: bool = False


def layout_rows(sheet: Sheet, limit: Limit) -> LayoutRows:
    """Read an optional header and the rows. Raise if they are ragged or disagree with it."""
    header, sheet = sheet.split_header()
    width, height = (header.grid.width, header.grid.height) if header else (None, None)
    limit.check(width or 0, height or 0)
    sheet = sheet.without_prose()
    check_layout_signs(sheet)
    if sheet.holds("."):
        sheet = sheet.solid_rows(height)
        sheet.check_shape(width, height)
        limit.check(len(sheet.lines[0]), len(sheet.lines))
    else:
        sheet = _padded(sheet.without_delimiters()[0], header, limit)
    if header and header.mine_total is not None:
        found = sum(row.count("*") for row in sheet.lines)
        check_total(header.mine_total, found)
    return LayoutRows(header, sheet.lines)


def has_layout_signs(sheet: Sheet) -> bool:
    """Whether a text's rows use no signs but a layout's."""
    return sheet.split_header()[1].without_prose().only_has(_SIGNS)


def check_layout_signs(sheet: Sheet) -> None:
    """Refuse any sign but a layout's."""
    sheet.check_signs(_SIGNS, EXPECTED)


def mask_of(rows: list[str]) -> bytes:
    """A byte for each cell of a layout's rows: 1 for a mine, else 0."""
    return "".join(rows).encode().translate(_TO_MASK)


def check_total(stated: int, found: int) -> None:
    """Refuse a header whose mine total is not that of its rows."""
    if stated != found:
        raise LayoutError(f"the header says {plural(stated, 'mine')}, but the board has {found:,}")


def _padded(sheet: Sheet, header: Header | None, limit: Limit) -> Sheet:
    """Pad rows whose safe cell is a space, since editors strip trailing spaces."""
    if header is None:
        width = max(map(len, sheet.lines), default=0)
        limit.check(width, len(sheet.lines))
        return sheet.with_lines([line.ljust(width) for line in sheet.lines])
    width, height = header.grid.width, header.grid.height
    rows = [line.rstrip() for line in sheet.lines]
    while len(rows) > height and not rows[-1]:
        rows.pop()
    sheet = sheet.with_lines(rows)
    sheet.check_height(height)
    sheet = sheet.with_lines([row.ljust(width) for row in rows])
    sheet.check_shape(width)
    return sheet
