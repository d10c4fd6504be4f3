"""Reading a source in any format. The format is detected from the content unless it is given."""

from dataclasses import replace

from sapper.core.errors import FormatError
from sapper.core.layout import Layout, with_variant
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
    return log_doubts(read_content(source, "layout", given)).require_layout()


def read_position(  # pylint: disable=too-many-arguments
    source: Source,
    source_format: str | None = None,
    *,
    mine_total: int | None = None,
    stencil: str | None = None,
    wrap: bool = False,
    signs: Signs | None = None,
) -> Position:
    """The position in a source, or a replay's last one. Arguments overrule what it says."""
    given = Given(source_format, signs, mine_total, stencil, wrap)
    return log_doubts(read_content(source, "position", given)).require_position()


def read_replay(source: Source, source_format: str | None = None) -> Replay:
    """The replay in a source."""
    return read_content(source, "replay", Given(source_format)).require_replay()


def read_any(
    source: Source, source_format: str | None = None, *, signs: Signs | None = None
) -> Layout | Position | Replay:
    """The layout, position or replay in a source, whichever it holds."""
    return log_doubts(read_content(source, None, Given(source_format, signs))).main


def read_content(source: Source, wanted: Wanted, given: Given) -> Content:
    """Return all that a source holds, with the reader's notes. Raise if it lacks what is wanted.

    `given` overrules the variant, mine total and cut of the layout or position that is wanted.
    """
    document = load(source, given)
    with name_in_errors(document):
        return read_document(document, wanted)


def read_document(document: Document, wanted: Wanted) -> Content:
    """As `read_content`, for a document that is already loaded."""
    given = document.given
    content = content_in(document, wanted)
    if wanted == "layout":
        layout = with_variant(content.require_layout(), given.stencil, given.wrap)
        return replace(content, layout=layout)
    if wanted == "position":
        position = overruled(content.require_position(), given)
        return replace(content, position=position, cut=given.cut or content.cut)
    if wanted == "replay":
        content.require_replay()
    return content


def overruled(position: Position, given: Given) -> Position:
    """Return a position with the mine total and the variant that the user has given, if any."""
    total = position.mine_total if given.mine_total is None else given.mine_total
    grid = position.grid.with_variant(given.stencil, given.wrap)
    return Position(grid, position.signs, total, cut=position.cut)


def content_in(document: Document, wanted: Wanted) -> Content:
    """Return what a document holds, as it is. `wanted` only helps to choose among readings."""
    source_format = document.given.source_format
    name = None if source_format is None else format_named(source_format)
    if not document.data or (document.is_text and not document.text.strip("\n")):
        raise FormatError("this is empty")
    return recognise(document, wanted) if name is None else read_as(document, name, wanted)
