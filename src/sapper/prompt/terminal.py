"""Talking to the player: through a terminal, or a line at a time through pipes."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from sapper.core.errors import InputError
from sapper.core.words import sentence
from sapper.prompt.colours import BOLD, DIM, YELLOW, painted

_Answer = TypeVar("_Answer")

_CLEAR = "\x1b[H\x1b[2J"
_LONGEST_LINE = 30_000


class Quit(Exception):  # noqa: N818 (it is no error)
    """The player has left, or the input has ended."""


class Terminal:
    """Standard input and output. Control codes go only to a terminal that understands them."""

    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._takes_codes = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self.colour = self._takes_codes and not os.environ.get("NO_COLOR")
        if sys.platform == "win32":
            if self._takes_codes:
                os.system("")  # Running anything makes an old console understand the codes.

    def size(self) -> os.terminal_size | None:
        """Return the size just now; None for pipes, and for a terminal that does not tell."""
        size = os.get_terminal_size(sys.stdout.fileno()) if self.interactive else None
        return size if size and all(size) else None

    def paint(self, text: str, *styles: str) -> str:
        """Return `text` in these styles, where there is colour."""
        return painted(text, *styles) if self.colour else text

    def dim(self, text: str) -> str:
        """Return `text` made fainter, where there is colour."""
        return self.paint(text, DIM)

    def wrap(self, text: str, style: str = "") -> list[str]:
        """Return a paragraph as lines that fit. Pipes get it in one line."""
        size = self.size()
        if size is None or len(text) <= size.columns:
            return [self.paint(text, style)]
        import textwrap

        lines = textwrap.wrap(text, size.columns, break_on_hyphens=False)
        return [self.paint(line, style) for line in lines]

    def show(self, *lines: str) -> None:
        """Write lines as they are."""
        print(*lines, sep="\n")

    def say(self, text: str, style: str = "") -> None:
        """Write a paragraph."""
        self.show(*self.wrap(text, style))

    def clear(self) -> None:
        """Begin a new screen; after an empty line, where the old one cannot be wiped."""
        print(end=_CLEAR if self.interactive and self._takes_codes else "\n")

    def read_line(self, prompt: str) -> str:
        """Ask for one line, and return it without its end. Raise InputError if it is not text."""
        with self._waiting():
            self._prompt(prompt)
            line = rest = sys.stdin.buffer.readline(_LONGEST_LINE)
            while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
                rest = sys.stdin.buffer.readline(_LONGEST_LINE)
            if not line:
                raise Quit
        if len(line) == _LONGEST_LINE:
            raise InputError("that is far too long")
        # A locale that claims only ASCII is far more often unset than true.
        encoding = "utf-8" if sys.stdin.encoding == "ascii" else sys.stdin.encoding
        try:
            return line.decode(encoding).rstrip("\r\n").lstrip("\ufeff")
        except UnicodeDecodeError:
            raise InputError(f"that is not {encoding.upper()} text") from None

    def ask(self, prompt: str, read: Callable[[str], _Answer]) -> _Answer:
        """Ask until `read` takes the answer, saying each time what its InputError says."""
        while True:
            try:
                return read(self.read_line(prompt))
            except InputError as error:
                self.say(sentence(error), YELLOW)

    def read_key(self, prompt: str) -> str:
        """Wait for any key, and return it in lower case. Through pipes, a line stands for it."""
        if not self.interactive:
            try:
                return self.read_line(prompt).strip().lower()
            except InputError:
                return ""

        with self._waiting():
            key = _read_key(lambda: self._prompt(prompt))
            if not key:
                raise Quit
        print()
        return key.lower()

    def _prompt(self, prompt: str) -> None:
        # Only a terminal echoes the Enter that ends the prompt's line.
        print(self.paint(prompt, BOLD), end=" " if self.interactive else "\n", flush=True)

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        """Leave the shell a fresh line, if the game ends at a prompt."""
        try:
            yield
        except (Quit, KeyboardInterrupt):
            print(end="\n" if self.interactive else "")
            raise


if sys.platform == "win32":
    _STANDARD_INPUT, _KEY_EVENT = -10, 1
    _SHIFT_KEYS = (0x10, 0x11, 0x12, 0x14)  # Shift, Ctrl, Alt and Caps Lock.

    def _read_key(when_ready: Callable[[], None]) -> str:
        """Call `when_ready`, then wait for a key. Return '' at the end of input."""
        # msvcrt.getwch cannot tell the letter U+00E0 from the first half of an arrow key.
        from ctypes import byref, c_uint16, c_uint32, windll

        console, event = windll.kernel32.GetStdHandle(_STANDARD_INPUT), (c_uint16 * 10)()
        when_ready()
        while windll.kernel32.ReadConsoleInputW(console, event, 1, byref(c_uint32())):
            kind, _, down, _, _, key, _, character = event[:8]
            if kind == _KEY_EVENT and down and key not in _SHIFT_KEYS:
                return chr(character).replace("\x1a", "")
        return ""

else:
    import termios
    import tty

    # An escape sequence, such as an arrow's, or one character of UTF-8.
    _KEY = re.compile(rb"\x1b[\[O][0-?]*[@-~]|.[\x80-\xbf]*|", re.DOTALL)

    def _read_key(when_ready: Callable[[], None]) -> str:
        """Call `when_ready`, then wait for a key. Return '' at the end of input."""
        typed = cast(io.BufferedReader, sys.stdin.buffer)
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)  # TCSANOW keeps what was typed ahead.
            when_ready()
            waiting = typed.peek()  # pylint: disable=no-member
            key = typed.read(len(_KEY.findall(waiting)[0]))
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
        return "" if key == b"\x04" else key.decode(errors="replace")
