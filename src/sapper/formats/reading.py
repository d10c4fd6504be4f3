"""The one reader. It tells a source's format from its content, unless it is told."""

from dataclasses import replace

from sapper.core.errors import FormatError, LayoutError, PositionError
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.formats.catalogue import Wanted, format_named, read_as, recognise
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.source import Source, blaming, load


def read_layout(
    source: Source,
    source_format: str | None = None,
    *,
    stencil: str | None = None,
    wrap: bool = False,
) -> Layout:
    """The layout in any source that shows every mine. Arguments overrule its variant."""
    document = load(source)
    with blaming(document):
        layout = layout_in(document, source_format)
        return Layout.from_mask(layout.grid.with_variant(stencil, wrap), layout.mask, layout.start)


def read_position(
    source: Source,
    source_format: str | None = None,
    *,
    mine_total: int | None = None,
    stencil: str | None = None,
    wrap: bool = False,
) -> Position:
    """The position in a source; of a replay, the last. Arguments overrule what it says."""
    document = load(source)
    with blaming(document):
        position = content_in(document, source_format, "position").position
        if position is None:
            raise PositionError("this is a layout, and a position is wanted")
        total = position.mine_total if mine_total is None else mine_total
        return replace(position, grid=position.grid.with_variant(stencil, wrap), mine_total=total)


def read_replay(source: Source, source_format: str | None = None) -> Replay:
    """The replay in a source."""
    document = load(source)
    with blaming(document):
        content = content_in(document, source_format, "replay")
        if content.replay is None:
            kind = "position" if content.position else "layout"
            raise FormatError(f"this is a {kind}, and a replay is wanted")
        return content.replay


def read_any(source: Source, source_format: str | None = None) -> Layout | Position | Replay:
    """Whichever of the three a source is."""
    document = load(source)
    with blaming(document):
        return content_in(document, source_format).main


def content_in(document: Document, source_format: str | None, wanted: Wanted = None) -> Content:
    """All that a document holds."""
    name = None if source_format is None else format_named(source_format)
    if not document.data or (document.is_text and not document.text.strip("\n")):
        raise FormatError("this is empty")
    return recognise(document, wanted) if name is None else read_as(document, name, wanted)


def layout_in(document: Document, source_format: str | None) -> Layout:
    """The layout that a document holds."""
    layout = content_in(document, source_format, "layout").layout
    if layout is None:
        raise LayoutError("a layout is wanted, and this position does not show every mine")
    return layout
