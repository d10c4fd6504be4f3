"""Reading the picture or the text that is on the clipboard."""

import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from urllib.parse import unquote

from sapper.core.errors import FileError, LimitError, SapperError
from sapper.formats.files import read_bytes

TOOL_SECONDS = 10

_POWERSHELL = [
    "powershell.exe",
    "-NoProfile",
    "-Command",
    "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw",
]
# AppleScript would make a path of any text, so it is first asked whether a file was copied.
_FINDER_PATH = [
    "osascript",
    "-e",
    "if (clipboard info for «class furl») is not {} then "
    "get POSIX path of (the clipboard as «class furl»)",
]
#: For Linux and its like: the variable that shows a desktop is there, and a tool that suits it.
#: Pictures come before text. Pillow would run the same tools, but with no timeout.
_DESKTOP_TOOLS = [
    ("WAYLAND_DISPLAY", ["wl-paste", "--no-newline", "--type", "image"]),
    ("WAYLAND_DISPLAY", ["wl-paste", "--no-newline", "--type", "text"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard", "-t", "image/png", "-o"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard", "-o"]),
    ("DISPLAY", ["xsel", "--clipboard", "--output"]),
    ("WSL_DISTRO_NAME", _POWERSHELL),
]
#: How these tools say that the clipboard is empty, or holds nothing of the type asked for.
_NOTHING_THERE = re.compile(
    "nothing is copied|no selection|no suitable type|not available|cannot convert|no owner", re.I
)
_LONGEST_PATH = 4096


def read_clipboard() -> bytes:
    """Return what is on the clipboard as a file's bytes: a copied file, a picture, or text.

    Raises FileError if there is no clipboard, it cannot be read, or none of these is on it.
    """
    held = _held()
    return read_bytes(held) if isinstance(held, str) else held


def copied_files() -> list[str]:
    """Return the path of the file that `read_clipboard` would read, if there is one."""
    with suppress(SapperError):
        if isinstance(held := _held(), str):
            return [held]
    return []


def _held() -> bytes | str:
    """Return the picture or the text on the clipboard, or the path of a copied file."""
    data: bytes | str
    if sys.platform == "darwin":
        # For a file that was copied in the Finder, Pillow would give its icon.
        if copied := _first_output([_FINDER_PATH]):
            return os.fsdecode(copied.rstrip(b"\n"))
        data = _picture_or_file() or _first_output([["pbpaste"]])
    elif sys.platform == "win32":
        data = _picture_or_file() or _first_output([_POWERSHELL])
    else:
        data = _first_output(_desktop_tools())
    if not data:
        raise FileError("the clipboard holds no picture and no text")
    if isinstance(data, str):
        return data
    return pasted_path(data[:_LONGEST_PATH].decode(errors="replace")) or data


def pasted_path(text: str) -> str | None:
    """Return the path of the file that pasted text names, if there is such a file.

    A terminal gives a dropped file's path quoted for a shell, and a file manager as `file://...`.
    """
    text = text.strip()
    paths = text.strip("'\""), text.replace("\\ ", " "), unquote(text.removeprefix("file://"))
    is_file = os.path.isfile  # Path.is_file raises on a name that is too long.
    return next((path for path in paths if path != "-" and is_file(path)), None)


def _desktop_tools() -> list[list[str]]:
    """Return the commands that can print the clipboard on this Linux or BSD desktop."""
    suitable = [command for variable, command in _DESKTOP_TOOLS if os.environ.get(variable)]
    if not suitable:
        raise FileError("there is no clipboard without a desktop: save the board and name the file")
    installed = [command for command in suitable if shutil.which(command[0])]
    if not installed:
        raise FileError("reading the clipboard needs wl-clipboard or xclip: install one of them")
    return installed


def _picture_or_file() -> bytes | str:
    from PIL import Image, ImageGrab

    from sapper.formats.screenshot.decoding import TOO_LARGE, check_size

    try:
        held = ImageGrab.grabclipboard()
        if isinstance(held, Image.Image):
            check_size(held)
            file = io.BytesIO()
            held.save(file, "PNG", compress_level=1, exif=held.getexif())
            return file.getvalue()
    except Image.DecompressionBombError:
        raise LimitError(TOO_LARGE) from None
    except OSError as error:
        raise FileError(f"cannot read the clipboard: {error}") from error
    return held[0] if held else b""


def _first_output(commands: list[list[str]]) -> bytes:
    """Run commands until one prints something. If none does, raise the first one's error."""
    errors = []
    for command in commands:
        tool = _run(command)
        complaint = " ".join(tool.stderr.decode(errors="replace").split())
        if not tool.returncode and tool.stdout.strip():
            return tool.stdout
        if tool.returncode and not _NOTHING_THERE.search(complaint):
            errors.append(f"{command[0]} failed: {complaint or f'exit code {tool.returncode}'}")
    if errors:
        raise FileError(f"cannot read the clipboard: {errors[0]}")
    return b""


def _run(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            command, input=b"", capture_output=True, check=False, timeout=TOOL_SECONDS
        )
    except subprocess.TimeoutExpired:
        problem = f"gave no answer in {TOOL_SECONDS} seconds"
    except OSError as error:
        problem = f"failed: {error.strerror}"
    raise FileError(f"cannot read the clipboard: {command[0]} {problem}")
