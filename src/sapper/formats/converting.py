"""Converting a document to another format: its one board, or each board of a series."""

from collections.abc import Callable

from sapper.core.errors import InputError
from sapper.core.words import listed
from sapper.formats.content import Content, Wanted
from sapper.formats.document import Document
from sapper.formats.reading import read, read_all
from sapper.formats.writing import PICTURES, POSITION_WRITERS, write_content

_HOLD_SEVERAL = ("text", "code", "hex", "tatham", "tatham-plain", "link", "json")
_NEED_NO_LAYOUT = (*POSITION_WRITERS, "mine", "json", "gif", *PICTURES)


def convert(
    document: Document, target: str, progress: Callable[[int, int], object] | None = None
) -> tuple[bytes, list[str]]:
    """Return the converted file, and notes on how it was read and on what was left out."""
    wanted: Wanted = None if target in _NEED_NO_LAYOUT else "layout"
    boards = read_all(document, wanted) if target in _HOLD_SEVERAL else [read(document, wanted)]
    with document.named_in_errors():
        contents = [_checked(board, document.given.mine_total) for board in boards]
        outputs = [write_content(content, target, progress) for content in contents]
    notes = list(dict.fromkeys(note for content in contents for note in content.notes))
    left_out = [part for output in outputs for part in output.left_out]
    if len(outputs) > 1:  # Say "the start cell" once, without naming each board's.
        left_out = list(dict.fromkeys(part.partition(" (")[0] for part in left_out))
    if left_out:
        notes.append(f"the {target} format leaves out {listed(left_out)}")
    separator = b"\n" if target == "text" else b""
    return separator.join(output.data for output in outputs), notes


def _checked(content: Content, mine_total: int | None) -> Content:
    """Return what may be written of a board. No format can say that a cell is doubtful."""
    if content.layout and mine_total not in (None, found := content.layout.mine_total):
        raise InputError(f"mine_total= says {mine_total:,}, but the board has {found:,}")
    return content.without_doubts()
