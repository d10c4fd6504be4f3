"""Reading the picture or the text that is on the clipboard."""

import io
import os
import shutil
import subprocess
import sys
from urllib.parse import unquote

from sapper.core.errors import FileError, LimitError
from sapper.formats.files import read_bytes

TOOL_SECONDS = 10

_POWERSHELL = [
    "powershell.exe",
    "-NoProfile",
    "-Command",
    "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw",
]
#: For Linux and its like: the variable that shows a desktop is there, and a tool that suits it.
_DESKTOP_TOOLS = [
    ("WAYLAND_DISPLAY", ["wl-paste", "--no-newline", "--type", "text"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard", "-out"]),
    ("DISPLAY", ["xsel", "--clipboard", "--output"]),
    ("WSL_DISTRO_NAME", _POWERSHELL),
]
_OWN_TOOLS = {"darwin": ["pbpaste"], "win32": _POWERSHELL}


def read_clipboard() -> bytes:
    """Return what is on the clipboard as a file's bytes: a picture, a copied file, or text.

    Raises FileError if there is no clipboard, or none of these is on it.
    """
    tools = _text_tools()
    if data := _picture_or_file():
        return data
    data = next(filter(None, map(_output, tools)), b"")
    if not data.strip():
        raise FileError("the clipboard holds no picture and no text")
    path = pasted_path(data.decode(errors="replace"))
    return read_bytes(path) if path else data


def pasted_path(text: str) -> str | None:
    """Return the path of the file that pasted text names, if there is such a file.

    A terminal gives a dropped file's path quoted for a shell, and a file manager as `file://...`.
    """
    text = text.strip()
    paths = text.strip("'\""), text.replace("\\ ", " "), unquote(text.removeprefix("file://"))
    is_file = os.path.isfile  # Path.is_file raises on a name that is too long.
    return next((path for path in paths if path != "-" and is_file(path)), None)


def _text_tools() -> list[list[str]]:
    """Return the commands that can print the clipboard's text here."""
    if sys.platform in _OWN_TOOLS:
        return [_OWN_TOOLS[sys.platform]]
    suitable = [command for variable, command in _DESKTOP_TOOLS if os.environ.get(variable)]
    if not suitable:
        raise FileError("there is no clipboard without a desktop: save the board and name the file")
    installed = [command for command in suitable if shutil.which(command[0])]
    if not installed:
        raise FileError("reading the clipboard needs wl-clipboard or xclip: install one of them")
    return installed


def _picture_or_file() -> bytes:
    from PIL import Image, ImageGrab

    from sapper.formats.screenshot.picture import TOO_LARGE, check_size

    try:
        held = ImageGrab.grabclipboard()
        if isinstance(held, Image.Image):
            check_size(held)
            file = io.BytesIO()
            held.save(file, "PNG", compress_level=1, exif=held.getexif())
            return file.getvalue()
    except Image.DecompressionBombError:
        raise LimitError(TOO_LARGE) from None
    except (OSError, NotImplementedError):  # It holds no picture, or no tool here can fetch one.
        return b""
    return read_bytes(held[0]) if held else b""


def _output(command: list[str]) -> bytes:
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=TOOL_SECONDS
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return b""
