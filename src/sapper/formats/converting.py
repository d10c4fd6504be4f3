"""Converting a document to another format: its one board, or each board of a series."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sapper.core.errors import InputError
from sapper.core.layout import with_variant
from sapper.core.words import listed
from sapper.formats import json_board
from sapper.formats.content import Content
from sapper.formats.document import Document, Given
from sapper.formats.reading import content_in, overruled
from sapper.formats.sheet import Sheet
from sapper.formats.source import name_in_errors
from sapper.formats.text.reader import is_plain_layout, layout_in
from sapper.formats.writing import PICTURES, write_content

_HOLD_SEVERAL = ("text", "code", "hex", "tatham", "tatham-plain", "link", "json")
_NEED_NO_LAYOUT = ("text", "mine", "json", "gif", *PICTURES)


def convert(
    document: Document, target: str, progress: Callable[[int, int], object] | None = None
) -> tuple[bytes, list[str]]:
    """Return the converted file, and notes on how it was read and on what was left out."""
    with name_in_errors(document):
        contents = _contents(document, target)
        outputs = [
            write_content(_overruled(each, document.given), target, progress) for each in contents
        ]
    notes = list(dict.fromkeys(note for content in contents for note in content.notes))
    left_out = [part for output in outputs for part in output.left_out]
    if len(outputs) > 1:  # Say "the start cell" once, without naming each board's.
        left_out = list(dict.fromkeys(part.partition(" (")[0] for part in left_out))
    if left_out:
        notes.append(f"the {target} format leaves out {listed(left_out)}")
    separator = b"\n" if target == "text" else b""
    return separator.join(output.data for output in outputs), notes


def _contents(document: Document, target: str) -> list[Content]:
    """Read the document's board, or each of its boards if the target can hold several."""
    given = document.given
    if target in _HOLD_SEVERAL and document.is_text:
        if given.source_format in (None, "json") and json_board.claims(document):
            return list(json_board.boards(document))
        if given.source_format in (None, "text") and (boards := _series(document.sheet)):
            return [layout_in(board, given) for board in boards]
    return [content_in(document, None if target in _NEED_NO_LAYOUT else "layout")]


def _series(sheet: Sheet) -> list[Sheet]:
    """Return each board of a series of layouts such as `generate` writes; none for other text."""
    with suppress(InputError):  # A bad header is for the reader to report.
        boards = sheet.split_boards() if sheet.lines and sheet.header(0) else []
        if len(boards) > 1 and is_plain_layout(boards[0]):
            return boards
    return []


def _overruled(content: Content, given: Given) -> Content:
    """Return the content with the mine total and the variant that the user has given."""
    if content.layout is None:
        position = overruled(content.require_position(), given)
        return replace(Content.of(position), cut=content.cut)
    total = content.layout.mine_total
    if given.mine_total not in (None, total):
        raise InputError(f"--mines says {given.mine_total:,}, but the board has {total:,}")
    layout = with_variant(content.layout, given.stencil, given.wrap)
    # Any numbers and moves belong to the old variant, so they go if it changes.
    return content if layout == content.layout else Content(layout)
