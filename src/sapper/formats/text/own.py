"""Text and arrays exactly as Sapper writes them. They have one reading, and it is quick to find."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sapper.core.board import Header
from sapper.core.cut import parse_cut
from sapper.core.errors import InputError
from sapper.core.grid import Grid
from sapper.core.position import CODES, COVERED, Position
from sapper.formats.content import Content, LayoutRows, Wanted, check_total
from sapper.formats.document import Document

_LAYOUT = re.compile(r"[*.\n]++")
_POSITION = re.compile(r"([0-8F*o\n-]++)(?:cut: ([a-z,]++)\n*+)?")
_LABELS = ("0123", "1234")
_SIGNS = {code: sign for sign, code in CODES.items()}


def read_own(document: Document, wanted: Wanted) -> Content | None:
    """Return what a document holds if it is in Sapper's own form, and else None."""
    may_be_layout, may_be_position = wanted != "position", wanted not in ("layout", "rows")
    if (cells := document.cells) is not None:
        is_truths = cells[0] and isinstance(cells[0][0], bool)  # They would pass for 1 and 0.
        if may_be_layout and (rows := _from_codes(cells, {0: ".", 1: "*"})):
            return Content(rows=LayoutRows(None, rows))
        rows = _from_codes(cells, _SIGNS) if may_be_position and not is_truths else None
        return Content(position=_position(None, rows)) if rows else None
    text, header, start = document.text, None, 0
    with suppress(InputError):
        if header := Header.parse(text[:100].partition("\n")[0]):
            start = text.find("\n") + 1
    is_layout = may_be_layout and _LAYOUT.fullmatch(text, start) and "." in text
    if is_layout and (rows := _rows(text[start:], header)):
        check_total(header and header.mine_total, text.count("*"))
        return Content(rows=LayoutRows(header, rows))
    if may_be_position and (found := _POSITION.fullmatch(text, start)):
        rows = _rows(found[1], header)
        # With no header, these could also be other programs' signs, labels, or a cell to a line.
        if rows and (header or (COVERED in text and len(rows[0]) > 1 and not _has_labels(rows))):
            return Content(position=_position(header, rows, found[2]))
    return None


def _has_labels(rows: list[str]) -> bool:
    return rows[0].startswith(_LABELS) or rows[-1].startswith(_LABELS)


def _position(header: Header | None, rows: list[str], cut: str | None = None) -> Position:
    grid, total, _ = header or Header(Grid(len(rows[0]), len(rows)))
    return Position(grid, "".join(rows), total, parse_cut(cut))


def _rows(text: str, header: Header | None) -> list[str] | None:
    """Return the lines if they have one length, and the size of any header."""
    rows = text.strip("\n").split("\n")
    size = len(rows[0]), len(rows)
    as_stated = header is None or size == (header.grid.width, header.grid.height)
    return rows if rows[0] and len(set(map(len, rows))) == 1 and as_stated else None


def _from_codes(cells: Sequence[Sequence[object]], signs: Mapping[int, str]) -> list[str] | None:
    """Return rows of numbers as signs; None if they are ragged, or have another value."""
    try:
        rows = ["".join(map(signs.__getitem__, row)) for row in cells]  # type: ignore[arg-type]
    except (KeyError, TypeError):
        return None
    return rows if rows[0] and len(set(map(len, rows))) == 1 else None
