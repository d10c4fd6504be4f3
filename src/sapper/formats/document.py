"""What a reader is given. It is light to import: a clean file is labelled from its bytes alone."""

from functools import cached_property
from typing import TYPE_CHECKING

from sapper.core.errors import FormatError
from sapper.formats.decoding import decode

if TYPE_CHECKING:
    from sapper.formats.sheet import Sheet


class Document:
    """A file's bytes, with the views of them that readers ask for."""

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data = data
        self.name = name

    @cached_property
    def text(self) -> str:
        """Its text. A binary file raises FormatError."""
        return decode(self.data, "this")

    @cached_property
    def is_text(self) -> bool:
        """Whether it has text."""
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
