"""The one reader: it tells a file's format from its content."""

import os

from sapper.core.errors import FormatError
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.formats.decoding import decode
from sapper.formats.files import FilePath, file_name, read_bytes
from sapper.formats.share_code import CODE, read_code


def read_layout(
    source: FilePath | None,
    source_format: str | None = None,
    *,
    stencil: str | None = None,
    wrap: bool = False,
) -> Layout:
    """The layout in a file or a share code."""
    text = _text(source)
    if source_format == "code" or CODE.fullmatch(text.strip()):
        text = str(read_code(text))
    return Layout.parse(text, stencil=stencil, wrap=wrap)


def read_position(
    source: FilePath | None,
    source_format: str | None = None,
    *,
    mine_total: int | None = None,
    stencil: str | None = None,
    wrap: bool = False,
) -> Position:
    """The position in a file."""
    return Position.parse(_text(source), mine_total, stencil=stencil, wrap=wrap)


def read_replay(source: FilePath | None, source_format: str | None = None) -> Replay:
    """The replay in a file."""
    _text(source)
    raise FormatError(f"{file_name(source)} holds no replay")


def _text(source: FilePath | None) -> str:
    if isinstance(source, str) and CODE.fullmatch(source) and not os.path.exists(source):
        return source
    return decode(read_bytes(source), file_name(source))
