"""Reading one key from a terminal, without waiting for Enter."""

import io
import re
import sys
from collections.abc import Callable
from typing import cast

if sys.platform == "win32":
    import msvcrt  # pylint: disable=import-error

    def read_key(when_ready: Callable[[], None]) -> str:
        """Call `when_ready`, then wait for a key. Empty at the end of input."""
        when_ready()
        key = msvcrt.getwch()
        if key == "\x03":
            raise KeyboardInterrupt
        if key in "\x00\xe0":  # An arrow or a function key comes in two halves.
            key += msvcrt.getwch()
        return "" if key == "\x1a" else key

else:
    import termios
    import tty

    # An escape sequence, such as an arrow's, or one character of UTF-8.
    _KEY = re.compile(rb"\x1b[\[O][0-?]*[@-~]|.[\x80-\xbf]*|", re.DOTALL)

    def read_key(when_ready: Callable[[], None]) -> str:
        """Call `when_ready`, then wait for a key. Empty at the end of input."""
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
