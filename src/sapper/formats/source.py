"""Loading a document from a path, an open file or memory, and naming it in errors."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypeAlias

from sapper.core.errors import InputError
from sapper.core.words import expect
from sapper.formats.document import NOTHING_GIVEN, Document, Given
from sapper.formats.files import FilePath, file_name, read_bytes

#: A path; `-` or None for standard input; an open file; or the content itself: bytes, text of
#: several lines, a share code, a game ID or a link.
Source: TypeAlias = FilePath | bytes | bytearray | IO[str] | IO[bytes] | None


def load(source: Source, given: Given = NOTHING_GIVEN) -> Document:
    """Return a source as a document. It has a name if it comes from a path or standard input."""
    if isinstance(source, str) and _is_content(source):
        return _in_memory(source, given)
    if source is None or isinstance(source, str | os.PathLike):
        return Document(read_bytes(source), file_name(source), given)
    if not hasattr(source, "read"):
        expect(source, bytes | bytearray, "a path, an open file or a file's content")
    return _in_memory(source if isinstance(source, bytes | bytearray) else source.read(), given)


def names_a_file(text: str) -> bool:
    """Whether there is a file of this name, which may be any text of any length."""
    return os.path.exists(text)  # noqa: PTH110 (Path.exists raises on a name that is too long.)


@contextmanager
def name_in_errors(document: Document) -> Iterator[None]:
    """Prefix the document's name to any InputError that is raised in the block."""
    try:
        yield
    except InputError as error:
        if not document.name:
            raise
        raise type(error)(f"{document.name}: {error}") from None


def _in_memory(content: str | bytes | bytearray, given: Given) -> Document:
    if isinstance(content, str):
        return Document(content.encode(errors="backslashreplace"), given=given)
    return Document(bytes(content), given=given)


def _is_content(source: str) -> bool:
    """Whether text is a board itself, and not the name of a file."""
    if source == "-" or names_a_file(source):
        return False
    from sapper.formats.link import LINK
    from sapper.formats.share_code import CODE
    from sapper.formats.tatham import ID

    word = source.strip()
    return bool("\n" in source or CODE.fullmatch(word) or ID.match(word) or LINK.search(word))
