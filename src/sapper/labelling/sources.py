"""Labelling a file: one layout in any format, several as text, or the fields of a UVa file."""

from collections.abc import Iterator
from itertools import pairwise

from sapper.core.board import Header
from sapper.core.grid import LABEL_LIMIT
from sapper.formats import uva
from sapper.formats.catalogue import claimants, format_named
from sapper.formats.document import Document
from sapper.formats.layout_text import has_layout_signs, layout_rows
from sapper.formats.reading import layout_in
from sapper.formats.sheet import Sheet
from sapper.labelling.field import Field


def fields_in(document: Document, source_format: str | None) -> list[tuple[str, Field]]:
    """Each board in a document, after the text that goes above its labels."""
    names = claimants(document) if source_format is None else [format_named(source_format)]
    if names == ["uva"]:
        fields = map(Field.from_rows, uva.fields(document, LABEL_LIMIT))
        return [
            ("\n" * (number > 1) + f"Field #{number}:\n", field)
            for number, field in enumerate(fields, 1)
        ]
    if names in ([], ["text"]) and document.is_text:
        sheets = list(_parted(document.sheet))
        if len(sheets) > 1 or has_layout_signs(document.sheet):
            boards = (layout_rows(sheet, LABEL_LIMIT) for sheet in sheets)
            return [
                ("\n" * bool(number), Field.from_rows(rows, header))
                for number, (header, rows) in enumerate(boards)
            ]
    layout = layout_in(document, source_format)
    return [("", Field.from_rows(layout.rows, Header(layout.grid)))]


def _parted(sheet: Sheet) -> Iterator[Sheet]:
    """The text cut before each header but the first, as `sapper generate` writes a series."""
    tops = [row for row, line in enumerate(sheet.lines) if "/" in line and sheet.header(row)]
    for top, end in pairwise([0, *tops[1:], len(sheet.lines)]):
        yield sheet[top:end]
