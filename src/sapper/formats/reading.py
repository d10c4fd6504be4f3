"""The one way in. Every command and every function of the library reads through `read_all`."""

from collections.abc import Iterable
from typing import Any

from sapper.core.errors import FormatError, LayoutError, PositionError
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.formats.content import Content, Wanted
from sapper.formats.document import Document, Given, Readable, Signs
from sapper.formats.files import read_bytes
from sapper.formats.text.own import read_own


def read_all(document: Document, wanted: Wanted) -> list[Content]:
    """Return each board in a document, with the reader's notes. Raise if one lacks what is wanted.

    The format is told from the content unless it is given. What is given overrules the boards.
    """
    given = document.given
    with document.named_in_errors():
        may_be_own = given.signs is None and given.source_format in (None, "text")
        if may_be_own and (own := read_own(document.undecoded(), wanted)):
            return [own.as_wanted(wanted, given)]
        from sapper.formats.catalogue import boards_in  # It loads every format.

        return boards_in(document, wanted)


def read(document: Document, wanted: Wanted) -> Content:
    """As `read_all`, for a document that must hold one board."""
    boards = read_all(document, wanted)
    if len(boards) != 1:
        with document.named_in_errors():
            raise FormatError(f"one board is wanted, and this holds {len(boards):,}")
    return boards[0]


def read_layout(
    source: Readable,
    source_format: str | None = None,
    *,
    stencil: str | None = None,
    wrap: bool = False,
    signs: Signs | None = None,
) -> Layout:
    """The layout in any source that shows every mine. Arguments overrule its variant."""
    given = Given(source_format, signs, None, stencil, wrap)
    return read(Document.load(source, given), "layout").require_layout()


def read_position(  # pylint: disable=too-many-arguments
    source: Readable,
    source_format: str | None = None,
    *,
    mine_total: int | None = None,
    stencil: str | None = None,
    wrap: bool = False,
    signs: Signs | None = None,
    cut: str | Iterable[str] | None = None,
) -> Position:
    """The position in a source, or a replay's last one. Arguments overrule what it says.

    A screenshot's doubtful cells are covered.
    """
    given = Given(source_format, signs, mine_total, stencil, wrap, cut)
    return _for_a_program(read(Document.load(source, given), "position")).require_position()


def read_replay(source: Readable, source_format: str | None = None) -> Replay:
    """The replay in a source."""
    return read(Document.load(source, Given(source_format)), "replay").require_replay()


def read_any(
    source: Readable, source_format: str | None = None, *, signs: Signs | None = None
) -> Layout | Position | Replay:
    """The layout, position or replay in a source, whichever it holds."""
    return _for_a_program(read(Document.load(source, Given(source_format, signs)), None)).main


def parse(board: Any, wanted: Wanted, **given: Any) -> Content:
    """Read text, lists or an array for `Position.parse` and `Layout.parse`."""
    if isinstance(board, Layout | Position | Game):  # As an array, it would lose its header.
        board = str(board)
    try:
        return read(Document.of_board(board, Given(**given)), wanted)
    except FormatError as error:
        raise (PositionError if wanted == "position" else LayoutError)(str(error)) from None


def read_pasted(text: str | None, given: Given) -> Content:
    """Read the position in pasted text or in the file that it names; for None, the clipboard's."""
    from sapper.formats.clipboard import pasted_path, read_clipboard

    if text is None:
        return read(Document(read_clipboard(), given=given), "position")
    path = pasted_path(text)
    return read(Document(read_bytes(path) if path else text, given=given), "position")


def _for_a_program(content: Content) -> Content:
    """Cover the doubtful cells, and log a screenshot's notes, which a program gets no other way."""
    content = content.without_doubts()
    if content.screenshot:
        import logging

        for note in content.notes:
            logging.getLogger("sapper").warning("%s", note)
    return content
