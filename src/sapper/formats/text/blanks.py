"""Telling the blanks that are cells from spacing and margins, once the other signs are known."""

import re
from math import gcd

from sapper.core.grid import GAME_LIMIT
from sapper.formats.sheet import Sheet
from sapper.formats.text.table import Blanks, Table

_NO_NUMBER = re.compile(r"[^0-8 ]")


def with_blank_zeros(table: Table, sheet: Sheet) -> Sheet:
    """Return a table's rows, in Sapper's signs, with a space wherever a blank is a zero."""
    if table.blanks is Blanks.CELLS:
        return sheet
    width, height = table.width, table.height
    if not sheet.holds(" "):
        return sheet.trimmed().without_gaps(height)
    if table.blanks is Blanks.SPACES:
        sheet = _without_spacing(sheet, width, keep_blanks=not sheet.holds("0"))
    if sheet.holds("0"):
        sheet = sheet.with_lines([line if line.strip() else "" for line in sheet.lines])
    return _with_zeros_restored(_without_margins(sheet, width, height).without_gaps(height))


def with_blanks_covered(table: Table, sheet: Sheet) -> Sheet:
    """Return a table's rows, in Sapper's signs, with a space wherever a blank is covered."""
    if table.blanks is Blanks.CELLS:
        return sheet
    if table.blanks is Blanks.SPACES:
        sheet = _without_spacing(sheet, table.width, keep_blanks=True)
    sheet = padded(sheet, table.width)
    # A zero has no covered neighbour, so the blanks along a side that has one are a margin.
    inner = sheet.trimmed()
    rows, top = inner.lines, sheet.numbers.index(inner.numbers[0])
    start = top if "0" in rows[0] else 0
    stop = top + len(rows) if "0" in rows[-1] else None
    sheet = sheet[start:stop]
    left, right = _extent(rows)
    if "0" not in _column(rows, left):
        left = 0
    if "0" not in _column(rows, right - 1):
        right = max(map(len, rows))
    return sheet.with_lines([line[left:right] for line in sheet.lines])


def padded(sheet: Sheet, width: int | None) -> Sheet:
    """Return rows of one length, without the empty lines around them."""
    filled = [row for row, line in enumerate(sheet.lines) if line]
    sheet = sheet[filled[0] : filled[-1] + 1].without_gaps(None)
    width = width or max(map(len, sheet.lines))
    GAME_LIMIT.check(width, len(sheet.lines))
    return sheet.with_lines([line.rstrip().ljust(width) for line in sheet.lines])


def _without_spacing(sheet: Sheet, width: int | None, *, keep_blanks: bool) -> Sheet:
    """Take out the spaces that stand between all cells."""
    lines = sheet.lines
    if not sheet.spaced_out() or not any(" " in line.strip() for line in lines):
        return sheet
    places = {sign.start() for line in lines for sign in re.finditer(r"\S", line)}
    first = min(places)
    if width and max(places) - first < width:  # The header leaves no room for spacing.
        return sheet
    pitch = gcd(*(place - first for place in places))
    if pitch > 1 and keep_blanks:
        return sheet.with_lines([line[first % pitch :: pitch] for line in lines])
    rows = [line.replace(" ", "") for line in lines]
    even = len(set(map(len, rows)) - {0}) == 1
    return sheet.with_lines(rows) if even or pitch > 1 else sheet


def _without_margins(sheet: Sheet, width: int | None, height: int | None) -> Sheet:
    """Take off the spaces that run along a whole side, unless they are zeros.

    They are no zeros where zeros are written `0`, where the header leaves no room for them, or
    where they lie beside a cell that a zero would have opened, or beside `o`.
    """
    inner = sheet.trimmed()
    rows = [line for line in inner.lines if line.strip()]
    left, right = _extent(rows)
    top = sheet.numbers.index(inner.numbers[0])
    bottom = top + len(inner.lines)
    lines, blank_zeros = sheet.lines, not sheet.holds("0")
    if blank_zeros and len(inner.lines) != height:
        while top > 0 and len(lines[top - 1]) >= right and _all_numbers(rows[0]):
            top -= 1
        while bottom < len(lines) and len(lines[bottom]) >= right and _all_numbers(rows[-1]):
            bottom += 1
    if blank_zeros and right - left != width:
        if _all_numbers(_column(rows, left)):
            left = 0
        if _all_numbers(_column(rows, right - 1)):
            right = max(right, min(map(len, rows)))
    sheet = sheet[top:bottom]
    return sheet.with_lines([line[left:right] for line in sheet.lines])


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
        # A zero opens all its neighbours, so only numbers can stand beside the missing ones.
        beside = "".join(near[max(len(kept) - 1, 0) :] for near in lines[max(row - 1, 0) : row + 2])
        rows.append(kept.ljust(width) if _all_numbers(beside) else kept)
    return sheet.with_lines(rows)


def _extent(rows: list[str]) -> tuple[int, int]:
    """Return the first column in which some row has a sign, and the one after the last."""
    left = min(len(row) - len(row.lstrip()) for row in rows)
    return left, max(len(row.rstrip()) for row in rows)


def _column(rows: list[str], col: int) -> str:
    return "".join([row[col : col + 1] for row in rows])


def _all_numbers(signs: str) -> bool:
    return not _NO_NUMBER.search(signs)
