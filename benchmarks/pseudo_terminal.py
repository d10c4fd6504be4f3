"""A program in a pseudo-terminal, timed from the outside."""

import os
import select
import sys
import time
from pathlib import Path
from typing import Self

import pexpect

SOURCE = Path(__file__).resolve().parents[1] / "src"
SIZE = (80, 24)
_QUIET = 0.03


class Program:
    """Python with these arguments. `first_frame` is the seconds until `ready` was drawn."""

    def __init__(
        self, arguments: list[str], home: Path, ready: bytes, source: Path = SOURCE
    ) -> None:
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        environment = {**terminal, "SAPPER_HOME": str(home), "PYTHONPATH": str(source)}
        start = time.perf_counter()
        self.child = pexpect.spawn(
            sys.executable, arguments, env=environment, dimensions=SIZE[::-1]
        )
        self.child.expect_exact(ready)
        self.first_frame = time.perf_counter() - start

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.child.send("\x11")
        self.child.expect(pexpect.EOF)
        self.child.close()

    def answer(self, typed: str) -> float:
        """The seconds from sending something to the last byte of the screen's answer."""
        start = time.perf_counter()
        os.write(self.child.child_fd, typed.encode())
        if not select.select([self.child.child_fd], [], [], 10)[0]:
            raise RuntimeError(f"nothing was drawn for {typed!r}")
        return self.drain(_QUIET) - start

    def drain(self, quiet: float) -> float:
        """Read until nothing comes for so many seconds, and return when the last byte came."""
        last = time.perf_counter()
        while select.select([self.child.child_fd], [], [], quiet)[0]:
            os.read(self.child.child_fd, 1 << 16)
            last = time.perf_counter()
        return last


def sapper(home: Path, *arguments: str, source: Path = SOURCE) -> Program:
    """The game whose package is in `source`, once its footer is drawn."""
    return Program(["-m", "sapper", *arguments], home, b"quit", source)
