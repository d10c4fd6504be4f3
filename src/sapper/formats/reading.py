"""The one reader. It tells a source's format from its content, unless it is told."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, TypeAlias

from sapper.core.errors import FormatError, InputError, LayoutError, PositionError
from sapper.core.layout import Layout
from sapper.core.layout_text import with_variant
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.formats.catalogue import Wanted, format_named, read_as, recognise
from sapper.formats.document import Content, Document
from sapper.formats.files import FilePath, file_name, read_bytes
from sapper.formats.link import LINK
from sapper.formats.share_code import CODE
from sapper.formats.tatham import ID

#: A path; `-` or None for standard input; an open file; or the content itself: bytes, text of
#: several lines, a share code, a game ID or a link.
Source: TypeAlias = FilePath | bytes | bytearray | IO[str] | IO[bytes] | None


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
        return Layout.from_mask(with_variant(layout.grid, stencil, wrap), layout.mask, layout.start)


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
        return replace(position, grid=with_variant(position.grid, stencil, wrap), mine_total=total)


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


def load(source: Source) -> Document:
    """A source's bytes, under its name if it has one."""
    if isinstance(source, str) and _is_content(source):
        return _in_memory(source)
    if source is None or isinstance(source, str | os.PathLike):
        return Document(read_bytes(source), file_name(source))
    return _in_memory(source if isinstance(source, bytes | bytearray) else source.read())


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


@contextmanager
def blaming(document: Document) -> Iterator[None]:
    """Put a document's name on any error about it."""
    try:
        yield
    except InputError as error:
        if not document.name:
            raise
        raise type(error)(f"{document.name}: {error}") from None


def _in_memory(content: str | bytes | bytearray) -> Document:
    return Document(
        content.encode(errors="replace") if isinstance(content, str) else bytes(content)
    )


def _is_content(source: str) -> bool:
    """A file of the same name comes first."""
    word = source.strip()
    inline = "\n" in source or CODE.fullmatch(word) or ID.match(word) or LINK.search(word)
    return bool(inline) and not os.path.exists(source)  # noqa: PTH110 (Path fails on a long name.)
