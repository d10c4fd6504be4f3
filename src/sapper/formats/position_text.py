"""Reading a position's text form, in Sapper's spelling or in those that people type."""

import re
from math import gcd

from sapper.core.board import Header
from sapper.core.errors import InputError, PositionError
from sapper.core.grid import GAME_LIMIT, Grid
from sapper.formats.screen_text import Table, find_table, screen_header
from sapper.formats.sheet import FILLER, Sheet

_COVERED = "-?#xXhH_"
# It stands for `o` while rows are told from titles, since `ooo` reads as a word. No sheet holds it.
_OPEN = "\uff5e"
_HIDING_OPEN = str.maketrans("oO", _OPEN * 2)
_SIGNS = f"012345678{_COVERED}Ff!*.oO{_OPEN}"
_SPELLINGS = str.maketrans(f"{_COVERED}f!O{_OPEN}", "-" * len(_COVERED) + "FFoo")
_NO_NUMBER = re.compile(r"[-F*o]")
_WORD = re.compile(r"[A-Z][a-z]{2,}[.!?]?")
_TOTAL = re.compile(r"^[ \t]*mines *[:=] *([0-9]{1,9})[ \t\r]*$", re.IGNORECASE | re.MULTILINE)
_SIZE = re.compile(r"([1-8]) +([1-8])")
_ROW_LIKE_HEADER = re.compile(r"\s*[0-8]+ ?[xX] ?[0-8]+ *(?:[\r\n][^-?#hH_.]*)?")


def read_position_text(text: str, *, stencil: str | None, wrap: bool) -> tuple[Header, str]:
    """The header, stated or implied, and a sign for each cell."""
    sheet = Sheet.of(text, PositionError)
    if table := find_table(sheet, _check_signs):
        header, rows = _read_table(table)
    else:
        sheet = _with_open_cells_hidden(sheet) if "o" in text.lower() else sheet
        header, rows = _read_plain(sheet, doubtful_header=bool(_ROW_LIKE_HEADER.fullmatch(text)))
    header = header or Header(Grid(len(rows[0]), len(rows)))
    grid, total = header.grid.with_variant(stencil, wrap), header.mine_total
    if total is None and (stated := _TOTAL.search(text)):
        total = int(stated[1])
    return Header(grid, total), "".join(rows).replace(" ", "0")


def _check_signs(sheet: Sheet) -> None:
    sheet.check_signs(_SIGNS, "a number (0 to 8), a covered cell (-), a flag (F) or a mine (*)")


def _with_open_cells_hidden(sheet: Sheet) -> Sheet:
    """Replace `o` in lines that are all signs. A word such as `Foo` must be as long as a row."""
    rows = [line for line in sheet.lines if not line.strip(_SIGNS + FILLER)]
    words = {row for row in rows if _WORD.fullmatch(row.strip(FILLER))}
    others = (row for row in rows if row not in words and not _ROW_LIKE_HEADER.fullmatch(row))
    widths = {len(it) for row in others for it in (row, row.strip(FILLER)) if row.strip(FILLER)}
    chosen = set(rows) - {it for it in words if widths and len(it.strip(FILLER)) not in widths}
    return sheet.holding([it.translate(_HIDING_OPEN) if it in chosen else it for it in sheet.lines])


def _read_table(table: Table) -> tuple[Header | None, list[str]]:
    header = table.above.split_header()[0]
    if header:
        table.rows.check_shape(header.grid.width, header.grid.height)
    else:
        header = screen_header(table.above.lines, table.rows.lines, table.below.lines)
    return header, _respelled(table.rows).lines


def _read_plain(sheet: Sheet, *, doubtful_header: bool) -> tuple[Header | None, list[str]]:
    """`1x2` is a header; but where the rows do not fit it, and `x` is covered, it is a row."""
    try:
        header, below = sheet.split_header()
        return header, _rows(below, header)
    except InputError as error:
        if not doubtful_header:
            raise
        try:
            return None, _rows(sheet, None)
        except InputError:
            raise error from None


def _rows(sheet: Sheet, header: Header | None) -> list[str]:
    """Rows of one length in Sapper's signs, but for a space as zero."""
    width, height = (header.grid.width, header.grid.height) if header else (None, None)
    GAME_LIMIT.check(width or 0, height or 0)
    sheet = sheet.without_prose()
    _check_signs(sheet)
    if not sheet.trimmed().lines:
        raise PositionError("the position is empty: it needs rows such as 01-")
    _check_no_size_line(sheet.trimmed())
    sheet, delimited = _respelled(sheet).without_delimiters()
    if not delimited:
        sheet = _without_spacing(sheet, width)
    if sheet.holds("0"):
        sheet = sheet.holding([line if line.strip() else "" for line in sheet.lines])
    sheet = _with_zeros_restored(_without_margins(sheet, header).without_gaps(height))
    sheet.check_shape(width, height)
    GAME_LIMIT.check(len(sheet.lines[0]), len(sheet.lines))
    return sheet.lines


def _check_no_size_line(sheet: Sheet) -> None:
    """`2 3` above two rows of three would otherwise pass for a row with a zero in it."""
    size, rows = _SIZE.fullmatch(sheet.lines[0].strip()), sheet.lines[1:]
    if size and rows and " " not in "".join(rows).strip():
        width, height = len(rows[0].strip()), len(rows)
        if sorted(map(int, size.groups())) == sorted([width, height]):
            raise sheet.fault(0, f"if this is the size, write {width}x{height}; if a row, use 0s")


def _respelled(sheet: Sheet) -> Sheet:
    sheet = sheet.holding([line.translate(_SPELLINGS) for line in sheet.lines])
    dot = "0" if sheet.holds("-") and not sheet.holds("0") else "-"
    return sheet.holding([line.replace(".", dot) for line in sheet.lines])


def _without_spacing(sheet: Sheet, width: int | None) -> Sheet:
    """Take out the spaces that stand between all cells, and keep those that are zeros."""
    lines = sheet.lines
    if not sheet.spaced_out() or not any(" " in line.strip() for line in lines):
        return sheet
    places = {sign.start() for line in lines for sign in re.finditer(r"\S", line)}
    first = min(places)
    if max(places) - first < (width or 0):
        return sheet
    pitch = gcd(*(place - first for place in places))
    if pitch > 1 and not sheet.holds("0"):
        return sheet.holding([line[first % pitch :: pitch] for line in lines])
    rows = [line.replace(" ", "") for line in lines]
    even = len(set(map(len, rows)) - {0}) == 1
    return sheet.holding(rows) if even or pitch > 1 else sheet


def _without_margins(sheet: Sheet, header: Header | None) -> Sheet:
    """Take off the spaces that run along a whole side, unless they are zeros.

    They are no zeros where zeros are written `0`, where the header leaves no room for them, or
    where they lie beside a cell that a zero would have opened, or beside `o`.
    """
    inner = sheet.trimmed()
    rows = [line for line in inner.lines if line.strip()]
    left = min(len(row) - len(row.lstrip()) for row in rows)
    right = max(len(row.rstrip()) for row in rows)
    top = sheet.numbers.index(inner.numbers[0])
    bottom = top + len(inner.lines)
    width, height = (header.grid.width, header.grid.height) if header else (None, None)
    if not sheet.holds("0"):
        if len(inner.lines) != height:
            while top and len(sheet.lines[top - 1]) >= right and _all_numbers(rows[0]):
                top -= 1
            while len("".join(sheet.lines[bottom : bottom + 1])) >= right and _all_numbers(
                rows[-1]
            ):
                bottom += 1
        if right - left != width:
            if _all_numbers("".join([row[left : left + 1] for row in rows])):
                left = 0
            if _all_numbers("".join([row[right - 1 : right] for row in rows])):
                right = max(right, min(map(len, rows)))
    sheet = sheet[top:bottom]
    return sheet.holding([line[left:right] for line in sheet.lines])


def _with_zeros_restored(sheet: Sheet) -> Sheet:
    """Where a space is zero, give back those that an editor stripped from the ends of lines."""
    lines = sheet.lines
    if sheet.holds("0") or not sheet.holds(" "):
        return sheet
    width = max(map(len, lines))
    GAME_LIMIT.check(width, len(lines))
    rows = []
    for row, line in enumerate(lines):
        kept = line if line.strip() else ""
        beside = "".join(near[max(len(kept) - 1, 0) :] for near in lines[max(row - 1, 0) : row + 2])
        rows.append(kept.ljust(width) if _all_numbers(beside) else kept)
    return sheet.holding(rows)


def _all_numbers(signs: str) -> bool:
    return not _NO_NUMBER.search(signs)
