"""The one reader. It tells a source's format from its content, unless it is told."""

from dataclasses import replace

from sapper.core.errors import FormatError, PositionError
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.formats.catalogue import Wanted, format_named, read_as, recognise
from sapper.formats.content import Content, log_doubts
from sapper.formats.document import Document, Given, Signs
from sapper.formats.source import Source, load, name_in_errors


def read_layout(
    source: Source,
    source_format: str | None = None,
    *,
    stencil: str | None = None,
    wrap: bool = False,
    signs: Signs | None = None,
) -> Layout:
    """The layout in any source that shows every mine. Arguments overrule its variant."""
    given = Given(source_format, signs, None, stencil, wrap)
    layout = log_doubts(read_content(source, "layout", given)).layout
    assert layout is not None
    return layout


def read_position(  # pylint: disable=too-many-arguments
    source: Source,
    source_format: str | None = None,
    *,
    mine_total: int | None = None,
    stencil: str | None = None,
    wrap: bool = False,
    signs: Signs | None = None,
) -> Position:
    """The position in a source; of a replay, the last. Arguments overrule what it says."""
    given = Given(source_format, signs, mine_total, stencil, wrap)
    position = log_doubts(read_content(source, "position", given)).position
    assert position is not None
    return position


def read_replay(source: Source, source_format: str | None = None) -> Replay:
    """The replay in a source."""
    replay = read_content(source, "replay", Given(source_format)).replay
    assert replay is not None
    return replay


def read_any(
    source: Source, source_format: str | None = None, *, signs: Signs | None = None
) -> Layout | Position | Replay:
    """Whichever of the three a source is."""
    return log_doubts(read_content(source, None, Given(source_format, signs))).main


def read_content(source: Source, wanted: Wanted, given: Given) -> Content:
    """All that a source holds, with the reader's notes. What is wanted is there, or this raises.

    What the user has given is laid over the layout or position that is wanted.
    """
    document = load(source, given)
    with name_in_errors(document):
        return read_document(document, wanted)


def read_document(document: Document, wanted: Wanted) -> Content:
    """As `read_content`, for a document that is already loaded."""
    given = document.given
    content = content_in(document, given.source_format, wanted)
    position = content.position
    if wanted == "layout":
        layout = content.whole_layout()
        grid = layout.grid.with_variant(given.stencil, given.wrap)
        return replace(content, layout=Layout.from_mask(grid, layout.mask, layout.start))
    if wanted == "position":
        if position is None:
            raise PositionError("this is a layout, and a position is wanted")
        total = position.mine_total if given.mine_total is None else given.mine_total
        grid = position.grid.with_variant(given.stencil, given.wrap)
        position = replace(position, grid=grid, mine_total=total)
        return replace(content, position=position, cut=given.cut or content.cut)
    if wanted == "replay" and content.replay is None:
        kind = "position" if position else "layout"
        raise FormatError(f"this is a {kind}, and a replay is wanted")
    return content


def content_in(document: Document, source_format: str | None, wanted: Wanted = None) -> Content:
    """All that a document holds."""
    name = None if source_format is None else format_named(source_format)
    if not document.data or (document.is_text and not document.text.strip("\n")):
        raise FormatError("this is empty")
    return recognise(document, wanted) if name is None else read_as(document, name, wanted)
