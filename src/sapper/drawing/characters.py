"""ASCII stand-ins for the characters that Sapper draws, and when a terminal needs them."""

import os
import sys
from typing import TextIO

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
    ",": "▂◦",
    "_": "▁",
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
    """Return text with an ASCII stand-in for each other character."""
    return text.translate(_TO_ASCII).encode("ascii", errors="replace").decode()


def lacks_unicode(stream: TextIO) -> bool:
    """Whether the stream's encoding, the locale or the terminal may be unable to show Unicode."""
    # In the C locale Python writes UTF-8 all the same, and says so only by this flag.
    c_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
    return (
        not (stream.encoding or "").lower().startswith("utf")
        or (c_locale and bool(sys.flags.utf8_mode))
        or os.environ.get("TERM", "").startswith(("linux", "vt"))
    )
