"""Text, lists and arrays as a layout or a position, for `parse` and for files that are text.

Sapper's own text and arrays take a fast path. The two stages read anything else, and are imported
only then.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from sapper.core.board import Header
from sapper.core.errors import InputError, LayoutError, PositionError, WrongTypeError
from sapper.core.grid import GAME_LIMIT, Grid, Limit
from sapper.core.layout import Layout
from sapper.core.position import CODES, COVERED, Position
from sapper.core.words import expect
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.layout_text import LayoutRows, has_layout_signs, layout_rows, mask_of
from sapper.formats.sheet import Sheet
from sapper.formats.text.table import EMPTY_LAYOUT, Candidate

#: Text, or rows that are lists of cells.
Written = str | list[Any]

# Below a header, any of Sapper's signs is plain. Without one, `*` and `o` may mean other things.
_ROWS_BELOW_HEADER = re.compile(r"[0-8F*o\n-]+")
_BARE_ROWS = re.compile(r"\n*+(?:[0-8F-]++\n?+)++\n*+")
_COUNTING = re.compile("^(?:0123|1234)", re.MULTILINE)  # It may be the labels of columns.
_SIGNS = {code: sign for sign, code in CODES.items()}


def as_written(source: object) -> Written:
    """Return text, lines of text, nested lists or an array as either text or a list of rows."""
    if isinstance(source, str):
        return source
    if hasattr(source, "to_numpy"):  # A data frame, whose items would be its columns' names.
        source = source.to_numpy()
    if hasattr(source, "tolist"):
        source = source.tolist()
    if not isinstance(source, Iterable) or isinstance(source, bytes | Mapping):
        raise WrongTypeError(f"expected text or a list of rows, not {type(source).__name__}")
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in source]
    if all(isinstance(row, str) for row in rows):
        return "".join(row.rstrip("\r\n") + "\n" for row in rows)
    for row in rows:
        expect(row, str | list | tuple, "each row as text or as a list of cells")
    return rows


def position_in(written: Written, given: Given, *, insist: bool) -> Content:
    """Return the position in text or rows, with notes on how it was read.

    With `insist`, the user has said that this is a position, even if it has mines and no number.
    """
    if given.signs is None and (position := _plain_position(written, given)):
        return Content(position=position)
    from sapper.formats.text.positions import read_position_tables

    return read_position_tables(_tables(written, given, PositionError), given, insist=insist)


def rows_in(written: Written | Sheet, given: Given, limit: Limit) -> LayoutRows:
    """Return the rows of the layout in text or rows, with notes on how they were read."""
    if isinstance(written, str):
        written = Sheet.of(written, LayoutError)
    plain_error = None  # If both readers fail on plain signs, the plain one has the better message.
    if given.signs is None:
        if isinstance(written, list):
            if rows := _as_signs(written, {0: ".", 1: "*"}):
                limit.check(len(rows[0]), len(rows))
                return LayoutRows(None, rows)
        elif is_plain_layout(written):
            try:
                return layout_rows(written, limit)
            except LayoutError as error:
                plain_error = error
    from sapper.formats.text.layouts import read_layout_tables

    try:
        return read_layout_tables(_tables(written, given, LayoutError), given, limit)
    except InputError as error:
        raise (plain_error or error) from None


def layout_in(written: Written | Sheet, given: Given) -> Content:
    """Return the layout in text or rows, with notes on how it was read."""
    header, rows, notes, unsure = rows_in(written, given, GAME_LIMIT)
    if not any(rows):
        raise LayoutError(EMPTY_LAYOUT)
    grid = header.grid if header else Grid(len(rows[0]), len(rows))
    layout = Layout.from_mask(grid, mask_of(rows), header.start if header else None)
    return Content(layout, notes=notes, unsure=unsure)


def is_plain_layout(sheet: Sheet) -> bool:
    """Whether a text's rows have no signs but `*`, `.` and spaces."""
    try:
        return has_layout_signs(sheet)
    except InputError:  # Its first line may be a row that only looks like a header.
        return False


def _plain_position(written: Written, given: Given) -> Position | None:
    """Return the position in rows that can only be in Sapper's own signs or codes."""
    header = None
    if isinstance(written, list):
        rows = _as_signs(written, _SIGNS)
        if rows and isinstance(written[0][0], bool):  # True and False would pass for 1 and 0.
            return None
    elif _BARE_ROWS.fullmatch(written) and COVERED in written and not _COUNTING.search(written):
        rows = written.split()
    else:
        first, _, rest = written.partition("\n")
        if _ROWS_BELOW_HEADER.fullmatch(rest):
            with suppress(InputError):
                header = Header.parse(first, GAME_LIMIT)
        rows = rest.split() if header else None
    size = _size(rows) if rows else None
    if not (rows and size):
        return None
    grid = header.grid if header else Grid(*size)
    if (grid.width, grid.height) != size:
        return None
    total = header.mine_total if header and given.mine_total is None else given.mine_total
    return Position(grid.with_variant(given.stencil, given.wrap), "".join(rows), total)


def _as_signs(rows: list[Any], signs: dict[int, str]) -> list[str] | None:
    """Return rows of numbers as signs; None if they are ragged, or have another value."""
    try:
        lines = ["".join(map(signs.__getitem__, row)) for row in rows]
    except (KeyError, TypeError):
        return None
    return lines if _size(lines) else None


def _size(rows: list[str]) -> tuple[int, int] | None:
    """Return the width and height of some rows; None if they are ragged or empty."""
    widths = set(map(len, rows))
    return (len(rows[0]), len(rows)) if len(widths) == 1 and rows[0] else None


def _tables(written: Written | Sheet, given: Given, error: type[InputError]) -> Iterator[Candidate]:
    from sapper.formats.text.finding import find_tables
    from sapper.formats.text.lists import object_table
    from sapper.formats.text.signs import parse_signs

    named = [sign for sign, _ in parse_signs(given.signs)]
    if isinstance(written, list):
        return iter([object_table(written, named, error)])
    sheet = Sheet.of(written, error) if isinstance(written, str) else written
    return find_tables(sheet, named)
