"""Labelling a file: one layout in any format, several as text, or the fields of a UVa file."""

from collections.abc import Iterator
from itertools import pairwise

from sapper.core.board import Header
from sapper.core.grid import LABEL_LIMIT
from sapper.formats import json_board, uva
from sapper.formats.catalogue import claimants, format_named
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.layout_text import LayoutRows
from sapper.formats.reading import content_in
from sapper.formats.sheet import Sheet
from sapper.formats.text.reader import rows_in
from sapper.labelling.field import Field


def fields_in(document: Document) -> tuple[list[tuple[str, Field]], list[str]]:
    """Return each board in a document, after the text that goes above its labels; and any notes."""
    given = document.given
    names = [format_named(given.source_format)] if given.source_format else claimants(document)
    if names == ["uva"] and given.signs is None:
        fields = map(Field.from_rows, uva.fields(document, LABEL_LIMIT))
        return [
            ("\n" * (number > 1) + f"Field #{number}:\n", field)
            for number, field in enumerate(fields, 1)
        ], []
    if names in ([], ["text"]) and document.is_text:
        boards = [rows_in(sheet, given, LABEL_LIMIT) for sheet in _parted(document.sheet)]
    elif names == ["json"] and json_board.claims(document):
        boards = list(map(_rows_of, json_board.boards(document)))
    else:
        boards = [_rows_of(content_in(document, given.source_format, "layout"))]
    notes = dict.fromkeys(note for board in boards for note in board.notes)
    return [
        ("\n" * bool(number), Field.from_rows(board.rows, board.header))
        for number, board in enumerate(boards)
    ], list(notes)


def _rows_of(content: Content) -> LayoutRows:
    layout = content.whole_layout()
    return LayoutRows(Header(layout.grid), layout.rows, content.notes)


def _parted(sheet: Sheet) -> Iterator[Sheet]:
    """The text cut before each header but the first, as `sapper generate` writes a series."""
    tops = [row for row, line in enumerate(sheet.lines) if "/" in line and sheet.header(row)]
    for top, end in pairwise([0, *tops[1:], len(sheet.lines)]):
        yield sheet[top:end]
