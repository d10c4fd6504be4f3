"""Other people's text, lists and arrays as a layout or a position."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from sapper.core.errors import InputError, LayoutError, LimitError, PositionError
from sapper.core.grid import GAME_LIMIT, LABEL_LIMIT, SOLVER_LIMIT
from sapper.core.position import CODES, COVERED, DIGITS, FLAG, MINE
from sapper.formats.content import Content, Wanted
from sapper.formats.document import Document
from sapper.formats.sheet import Sheet, is_prose
from sapper.formats.text import layouts, lists, positions
from sapper.formats.text.finding import in_each_table
from sapper.formats.text.own import read_own
from sapper.formats.text.signs import Told
from sapper.formats.text.table import BLANK, NO_BOARD, SAFE, ZERO, Blanks, Table

LONGEST_TEXT = 8_000_000
MOST_LINES = 50_000
_CAPTIONS = 2000  # How many characters may stand around the rows of a layout of any length.
# A header with a mine total, which no row can be taken for.
_FULL_HEADER = re.compile(r"^ *[0-9]+x[0-9]+/[0-9]+(?:[ ,;].*)?$", re.MULTILINE | re.IGNORECASE)


class IsLayoutError(PositionError):
    """Rows that show where the mines are, where what a player sees is wanted."""


def text_boards(document: Document, wanted: Wanted) -> Iterator[Content]:
    """Yield a text's board; or each board under a header of its own, as `generate` writes them."""
    text = document.text
    starts = [header.start() for header in _FULL_HEADER.finditer(text)] if "/" in text else []
    if len(starts) < 2:
        yield text_board(document, wanted)
        return
    line = 1
    for start, end in pairwise([0, *starts[1:], len(text)]):
        part = Document(text[start:end], given=document.given)
        part.first_line, line = line, line + text.count("\n", start, end)
        yield text_board(part, wanted)


def text_board(document: Document, wanted: Wanted) -> Content:
    """Read one board. If neither kind is `wanted`, try a position first and then a layout."""
    if document.given.signs is None and (own := read_own(document, wanted)):
        return own
    if wanted in ("layout", "rows"):
        return _layout(document, wanted)
    try:
        return _position(
            document, insist=wanted == "position" and document.given.source_format == "text"
        )
    except IsLayoutError:
        if wanted == "position":
            raise
    return _layout(document, "layout")


def _position(document: Document, *, insist: bool) -> Content:
    """With `insist`, the user has said that this is a position, even if it may be a layout."""
    given, told = document.given, Told.parse(document.given.signs)

    def readings(table: Table) -> list[positions.Reading]:
        meaning = told.meaning(table.signs)
        if not insist and _is_layout(table, meaning, document):
            raise IsLayoutError(
                "this is a layout, and a position is wanted (if it has covered cells, name their "
                'sign, as in signs="covered=.")'
            )
        return positions.position_readings(table, meaning, given)

    return positions.chosen(in_each_table(_table(document, told, "position"), readings))


def _is_layout(table: Table, told: dict[str, str], document: Document) -> bool:
    """Whether the rows are mines and safe cells, with no number and not in a position's signs."""
    signs = table.signs
    if signs == {ZERO, "1"}:
        # Empty fields that no 0 stands beside may be covered cells.
        may_be_covered = table.blanks is not Blanks.SPACES and table.count(BLANK)
        if may_be_covered and not any("0 " in row or " 0" in row for row in table.cells):
            return False
        return not told and not table.header and sum(map(len, table.cells)) > 8
    own = signs <= {*CODES, *map(str, CODES.values())} and not signs.isdisjoint(("-", "-1", "o"))
    if own or not signs.isdisjoint(DIGITS[1:]) or {COVERED, FLAG} & set(told.values()):
        return False
    with suppress(InputError):
        found = layouts.layout_readings(table, told, document.given)
        return all(MINE in "".join(it.rows) and SAFE in "".join(it.rows) for it in found)
    return False


def _layout(document: Document, wanted: Wanted) -> Content:
    """Read a layout, or a position that shows every mine."""
    given, told = document.given, Told.parse(document.given.signs)
    text = _table(document, told, wanted)

    def readings(table: Table) -> list[layouts.MineSigns]:
        meaning = told.meaning(table.signs)
        if hidden := [sign for sign, own in meaning.items() if own in (COVERED, FLAG)]:
            raise LayoutError(f"a layout is wanted, and {hidden[0]!r} hides a cell")
        return layouts.layout_readings(table, meaning, given)

    try:
        found = in_each_table(text, readings)
    except LayoutError as error:
        try:
            content = _position(document, insist=False)
        except InputError:
            raise error from None
        if layout := Content.of(content.require_position()).layout:
            return Content(layout, content.position, notes=content.notes)
        if not str(error).endswith("signs=") or content.require_position().mines:
            raise
        cause = str(error).partition(";")[0]
        raise LayoutError(f"{cause}; a layout is wanted, and this reads as a position") from None
    return layouts.chosen(found)


def _table(document: Document, told: Told, wanted: Wanted) -> Table:
    """Return a document as a table whose cells may still have to be found."""
    error = PositionError if wanted == "position" else LayoutError
    limit = {"position": SOLVER_LIMIT, "rows": LABEL_LIMIT}.get(wanted or "", GAME_LIMIT)
    table = Table(Sheet([], [], error), limit, [value for value, _ in told.values])
    if told.size:
        (table,) = table.sized(told.size.grid.width, told.size.grid.height)
    if document.cells is not None:
        return lists.of_objects(table, document.cells)
    _check_length(document.text)
    sentences = [is_prose(it) and len(it.split()) > 2 for it in document.sheet.lines[::100]]
    if len(sentences) > 20 and 2 * sum(sentences) > len(sentences):
        raise error(NO_BOARD)  # Such as a log, which would take seconds to search.
    return replace(table, sheet=replace(document.sheet, error=error))


def _check_length(text: str) -> None:
    """Refuse a text that would take long to search. A layout's plain rows are always quick."""
    lines = text.count("\n")
    if len(text) <= LONGEST_TEXT and (lines <= MOST_LINES or text.lstrip().startswith(("[", "{"))):
        return
    inner = (_CAPTIONS, len(text) - _CAPTIONS)
    if lines > MOST_LINES or re.compile(r"[^*.\n]").search(text, *inner):
        raise LimitError(
            f"this is too long: other text than Sapper's own is read up to {LONGEST_TEXT:,} "
            f"characters and {MOST_LINES:,} lines"
        )
