"""Reading a position from what is pasted into a program that is already running."""

import os

from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.files import read_bytes
from sapper.formats.reading import read_content


def read_pasted(text: str | None, given: Given) -> Content:
    """Read the position in some text or in the file that it names; for None, the clipboard's."""
    if text is None:
        from sapper.formats.screenshot.clipboard import read_clipboard

        return read_content(read_clipboard(), "position", given)
    # A file that is dropped on a terminal arrives as its path, quoted for a shell.
    for name in (text.strip().strip("'\""), text.strip().replace("\\ ", " ")):
        if name != "-" and os.path.isfile(name):  # noqa: PTH113 (Path raises on a long name.)
            return read_content(read_bytes(name), "position", given)
    return read_content(text.encode(errors="backslashreplace"), "position", given)
