"""What the terminal can do. Nothing here needs Textual."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from sapper.core.errors import InputError

_IN_ASCII = {
    "F": "⚑",
    "*": "●",
    "@": "✱",
    "X": "✗",
    "o": "✓",
    "#": "■█┃━▇▆",
    "%": "▅",
    "=": "▄",
    ":": "▃",
    ",": "▂",
    "_": "▁◦",
    ".": "·…",
    "-": "─",
    "|": "│",
    "+": "╭╮╰╯",
    "^": "↑▲",
    "v": "↓▼",
    "<": "←◀",
    ">": "→▶",
}
_TO_ASCII = {ord(sign): plain for plain, signs in _IN_ASCII.items() for sign in signs}


def in_ascii(text: str) -> str:
    """The game is drawn once, in Unicode, and passes through here where need be."""
    return text.translate(_TO_ASCII).encode("ascii", errors="replace").decode()


def require_terminal(what: str, instead: str) -> None:
    """Refuse to go full-screen where that cannot work."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream.isatty() for stream in streams) or os.environ.get("TERM") == "dumb":
        raise InputError(f"{what} needs a full-screen terminal: 'sapper {instead}' works without")


def take_keyboard_back() -> None:
    """Read keys from the terminal, after a file has come in through standard input."""
    with suppress(OSError), open("CON" if os.name == "nt" else "/dev/tty", "rb") as terminal:  # noqa: PTH123
        os.dup2(terminal.fileno(), sys.stdin.fileno())


def lacks_unicode(stream: TextIO) -> bool:
    """Whether only ASCII is sure to show."""
    # In the C locale Python writes UTF-8 all the same, and says so only by this flag.
    c_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
    return (
        not (stream.encoding or "").lower().startswith("utf")
        or (c_locale and bool(sys.flags.utf8_mode))
        or os.environ.get("TERM", "").startswith(("linux", "vt"))
    )
