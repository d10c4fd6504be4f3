"""A reader's input: a file's bytes, some text or an array, and what the user says about it.

This module imports little, so that labelling starts quickly on a file that needs no reader.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from sapper.core.cut import parse_cut
from sapper.core.errors import FormatError, InputError, WrongTypeError
from sapper.core.position import Position
from sapper.core.words import expect
from sapper.formats.files import LARGEST_FILE, FilePath, file_name, read_bytes

if TYPE_CHECKING:
    from chardet import DetectionDict

    from sapper.formats.sheet import Sheet

#: A path; `-` or None for standard input; an open file; or the content itself: bytes, text of
#: several lines, a share code, a game ID or a link.
Readable: TypeAlias = FilePath | bytes | bytearray | IO[str] | IO[bytes] | None
#: What signs mean: text such as `covered=. flag=?`, or the same as a dictionary.
Signs: TypeAlias = str | Mapping[str, object]

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*m")


def detect(data: bytes) -> "DetectionDict":
    """Return the `encoding` of some bytes, which is None if they are not text, and `mime_type`."""
    import chardet

    return chardet.detect(
        data, max_bytes=len(data) + 1, compat_names=False, include_encodings=_ENCODINGS
    )


def decode(data: bytes, name: str) -> str:
    """Return the text of the file called `name`, with `\\n` for its line ends."""
    # A terminal's colours and the Ctrl-Z that ends a DOS file are no part of the text.
    data = _COLOUR_CODE.sub(b"", data).removesuffix(b"\x1a")
    found = detect(data)
    if found["encoding"] is None:
        raise FormatError(f"{name} is a binary file ({found['mime_type']}), and text is wanted")
    return _with_plain_line_ends(data.decode(found["encoding"], errors="replace"))


def _with_plain_line_ends(text: str) -> str:
    # A file that was converted twice has two CRs before each LF.
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


class Given(NamedTuple):
    """What the user says about a document. It overrules the document, and helps to read it."""

    source_format: str | None = None
    signs: Signs | None = None
    mine_total: int | None = None
    stencil: str | None = None
    wrap: bool = False
    cut: str | Iterable[str] | None = None  #: Empty if the user says that no edge is cut.

    def overrule(self, position: Position) -> Position:
        """Return a position with the variant, the mine total and the cut that are given."""
        return Position(
            position.grid.with_variant(self.stencil, self.wrap),
            position.signs,
            position.mine_total if self.mine_total is None else self.mine_total,
            position.cut if self.cut is None else parse_cut(self.cut),
        )


NOTHING_GIVEN = Given()


class Document:
    """A file's bytes, some text, or rows of cells; with the views of it that readers ask for."""

    def __init__(
        self, held: bytes | str | list[Any], name: str = "", given: Given = NOTHING_GIVEN
    ) -> None:
        self._held = held
        self.name = name
        self.given = given
        self.first_line = 1  #: The number of its first line, where it is a part of a file.
        self.cells = held if isinstance(held, list) else None  #: The rows of lists or an array.

    @classmethod
    def load(cls, source: Readable, given: Given = NOTHING_GIVEN, most: int = LARGEST_FILE) -> Self:
        """Load a source of at most `most` bytes. A file or standard input gives it a name."""
        if isinstance(source, str) and _is_content(source):
            return cls(source, given=given)
        if source is None or isinstance(source, str | os.PathLike):
            return cls(read_bytes(source, most), file_name(source), given)
        if not hasattr(source, "read"):
            expect(source, bytes | bytearray, "a path, an open file or a file's content")
        held = source if isinstance(source, bytes | bytearray) else source.read()
        return cls(held if isinstance(held, str) else bytes(held), given=given)

    @classmethod
    def of_board(cls, board: Any, given: Given) -> Self:
        """Take text, a list of lines, nested lists, an array or a data frame, and never a path."""
        if isinstance(board, str):
            return cls(board, given=given)
        board = board.to_numpy() if hasattr(board, "to_numpy") else board
        board = board.tolist() if hasattr(board, "tolist") else board
        if not isinstance(board, Iterable) or isinstance(board, bytes | Mapping):
            raise WrongTypeError(f"expected text or a list of rows, not {type(board).__name__}")
        rows = [row.tolist() if hasattr(row, "tolist") else row for row in board]
        if all(isinstance(row, str) for row in rows):
            return cls("".join(row.rstrip("\r\n") + "\n" for row in rows), given=given)
        for row in rows:
            expect(row, str | list | tuple, "each row as text or as a list of cells")
        return cls(rows, given=given)

    @cached_property
    def data(self) -> bytes:
        """Its bytes. Text is in UTF-8."""
        held = self._held
        return held if isinstance(held, bytes) else self.text.encode(errors="backslashreplace")

    @cached_property
    def text(self) -> str:
        """Its text, which is empty for rows of cells. A binary file raises FormatError."""
        if isinstance(self._held, bytes):
            return decode(self._held, "this")
        return _with_plain_line_ends(self._held) if isinstance(self._held, str) else ""

    def undecoded(self) -> "Document":
        """Return it with a character for each byte, which is enough to read Sapper's own text."""
        return Document(self._held.decode("latin-1")) if isinstance(self._held, bytes) else self

    @cached_property
    def is_text(self) -> bool:
        """Whether it is not a binary file."""
        try:
            return self.text is not None
        except FormatError:
            return False

    @cached_property
    def sheet(self) -> "Sheet":
        """Its numbered lines."""
        from sapper.formats.sheet import Sheet

        return Sheet.of(self.text, FormatError, self.first_line)

    @cached_property
    def body(self) -> "Sheet":
        """Its lines from the first that is neither blank nor a title."""
        return self.sheet.from_first_row()

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Put its name before any InputError that is raised in the block."""
        try:
            yield
        except InputError as error:
            if not self.name:
                raise
            raise type(error)(f"{self.name}: {error}") from None


def names_a_file(text: str) -> bool:
    """Whether there is a file of this name, which may be any text of any length."""
    return os.path.exists(text)  # noqa: PTH110 (Path.exists raises on a name that is too long.)


def _is_content(source: str) -> bool:
    """Whether text is a board itself, and not the name of a file."""
    if source == "-" or names_a_file(source):
        return False
    from sapper.formats.signatures import holds_a_board

    return "\n" in source or holds_a_board(source.strip())
