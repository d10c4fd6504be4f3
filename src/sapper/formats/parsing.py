"""What `Position.parse` and `Layout.parse` do with text, nested lists and arrays."""

from collections.abc import Callable
from typing import Literal, TypeVar

from sapper.core.board import Header
from sapper.core.errors import InputError
from sapper.core.game import Game
from sapper.core.grid import LABEL_LIMIT
from sapper.core.layout import Layout, with_variant
from sapper.core.position import Position
from sapper.formats.content import Content, log_doubts
from sapper.formats.document import Document, Given, Signs
from sapper.formats.layout_text import LayoutRows
from sapper.formats.text.reader import Written, as_written, layout_in, position_in, rows_in

_Read = TypeVar("_Read")

#: The formats that cannot be taken for rows, and that `parse` therefore reads too.
_DISTINCT_FORMATS = {"code", "tatham", "tatham-save", "link", "json", "answer"}


def parse_position(
    source: object, mine_total: int | None, stencil: str | None, wrap: bool, signs: Signs | None
) -> Position:
    """Return the position in text, lists or an array. The arguments overrule what it says."""
    if isinstance(source, Position | Game):  # As an array, it would lose its total and variant.
        source = str(source)
    written, given = as_written(source), Given(None, signs, mine_total, stencil, wrap)
    content = _read(lambda: position_in(written, given, insist=True), written, given, "position")
    return log_doubts(content).require_position()


def parse_layout(source: object, stencil: str | None, wrap: bool, signs: Signs | None) -> Layout:
    """Return the layout in text, lists or an array. The arguments overrule its variant."""
    if isinstance(source, Layout):  # As an array, it would lose its start cell and variant.
        source = str(source)
    written, given = as_written(source), Given(None, signs, None, stencil, wrap)
    content = _read(lambda: layout_in(written, given), written, given, "layout")
    return with_variant(log_doubts(content).require_layout(), stencil, wrap)


def parse_rows(written: Written, given: Given) -> LayoutRows:
    """Return a layout's rows for labelling, which takes boards that no game could have."""
    found = _read(lambda: rows_in(written, given, LABEL_LIMIT), written, given, "layout")
    if isinstance(found, Content):
        layout = found.require_layout()
        return LayoutRows(Header(layout.grid), layout.rows)
    log_doubts(Content(notes=found.notes, unsure=found.unsure))
    return found


def _read(
    as_rows: Callable[[], _Read],
    written: Written,
    given: Given,
    wanted: Literal["layout", "position"],
) -> _Read | Content:
    """Return what `as_rows` reads, unless the text is in a format of its own, such as a link."""
    # JSON has lists in it, which would read as rows and lose their mine total and variant.
    may_be_json = isinstance(written, str) and "{" in written
    document = _as_document(written, given) if may_be_json else None
    if document is None:
        try:
            return as_rows()
        except InputError:
            if (document := _as_document(written, given)) is None:
                raise
    from sapper.formats.reading import read_document

    return read_document(document, wanted)


def _as_document(written: Written, given: Given) -> Document | None:
    """Return text as a document if it is in one of the distinct formats, and else None."""
    from sapper.formats.catalogue import claimants

    if not isinstance(written, str):
        return None
    document = Document(written.encode(errors="backslashreplace"), given=given)
    return document if document.is_text and _DISTINCT_FORMATS & set(claimants(document)) else None
