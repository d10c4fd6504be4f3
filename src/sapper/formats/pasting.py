"""Reading a position from what is pasted into a program that is already running."""

from sapper.formats import clipboard
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.files import read_bytes
from sapper.formats.reading import read_content


def read_pasted(text: str | None, given: Given) -> Content:
    """Read the position in some text or in the file that it names; for None, the clipboard's."""
    if text is None:
        return read_content(clipboard.read_clipboard(), "position", given)
    path = clipboard.pasted_path(text)
    data = read_bytes(path) if path else text.encode(errors="backslashreplace")
    return read_content(data, "position", given)
