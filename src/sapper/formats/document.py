"""A reader's input: a file's bytes, and what the user says about them.

This module imports little, so that `sapper label` starts quickly on a file that needs no reader.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from sapper.core.errors import FormatError
from sapper.formats.decoding import decode

if TYPE_CHECKING:
    from sapper.formats.sheet import Sheet

#: What signs mean: text such as `covered=. flag=?`, or the same as a dictionary.
Signs: TypeAlias = str | Mapping[str, object]


class Given(NamedTuple):
    """What the user says about a document. It overrules the document, and helps to read it."""

    source_format: str | None = None
    signs: Signs | None = None
    mine_total: int | None = None
    stencil: str | None = None
    wrap: bool = False
    cut: frozenset[str] | None = None  #: Empty if the user says that no edge is cut.


NOTHING_GIVEN = Given()


class Document:
    """A file's bytes, with the views of them that readers ask for."""

    def __init__(self, data: bytes, name: str = "", given: Given = NOTHING_GIVEN) -> None:
        self.data = data
        self.name = name
        self.given = given

    @cached_property
    def text(self) -> str:
        """Its text. A binary file raises FormatError."""
        return decode(self.data, "this")

    @cached_property
    def is_text(self) -> bool:
        """Whether it decodes as text."""
        try:
            return self.text is not None
        except FormatError:
            return False

    @cached_property
    def sheet(self) -> "Sheet":
        """Its numbered lines."""
        from sapper.formats.sheet import Sheet

        return Sheet.of(self.text, FormatError)

    @cached_property
    def body(self) -> "Sheet":
        """Its lines from the first that is neither blank nor a title."""
        return self.sheet.from_first_row()
