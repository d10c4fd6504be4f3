"""Labelling a file: one layout in any format, several as text, or the fields of a UVa file."""

from collections.abc import Iterable

from sapper.core.board import Header
from sapper.core.grid import LABEL_LIMIT
from sapper.formats import json_board, uva
from sapper.formats.catalogue import claimants, format_named
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.layout_text import LayoutRows
from sapper.formats.reading import content_in
from sapper.formats.text.reader import rows_in
from sapper.labelling.field import Field


def fields_in(document: Document) -> tuple[list[tuple[str, Field]], list[str]]:
    """Return a document's boards, each as (the text to write above it, field), and the notes."""
    given = document.given
    names = [format_named(given.source_format)] if given.source_format else claimants(document)
    if names == ["uva"] and given.signs is None:
        fields = map(Field.from_rows, uva.fields(document, LABEL_LIMIT))
        return _set_apart((f"Field #{n}:\n", field) for n, field in enumerate(fields, 1)), []
    if names in ([], ["text"]) and document.is_text:
        boards = [rows_in(sheet, given, LABEL_LIMIT) for sheet in document.sheet.split_boards()]
    elif names == ["json"] and json_board.claims(document):
        boards = list(map(_rows_of, json_board.boards(document)))
    else:
        boards = [_rows_of(content_in(document, "layout"))]
    notes = dict.fromkeys(note for board in boards for note in board.notes)
    untitled = (("", Field.from_rows(board.rows, board.header)) for board in boards)
    return _set_apart(untitled), list(notes)


def _rows_of(content: Content) -> LayoutRows:
    layout = content.require_layout()
    return LayoutRows(Header(layout.grid), layout.rows, content.notes)


def _set_apart(boards: Iterable[tuple[str, Field]]) -> list[tuple[str, Field]]:
    """Put an empty line before each title but the first."""
    return [(f"\n{title}" if n else title, field) for n, (title, field) in enumerate(boards)]
