"""ms-toollib in a child process, which runs this module and so imports little else.

On a file that it cannot read, that library aborts the process and leaves a log in the current
folder. So it runs apart, in a scratch folder. It turns every version of RMV and EVF into version 3
of EVF, whose events all have one size and so are quick to pick from.
"""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from sapper.core.errors import FormatError

if TYPE_CHECKING:
    from subprocess import Popen

TIMEOUT = 20.0
#: Results, settings, height, width, mines, pixels to a cell, mode, 3BV and milliseconds.
EVF_HEADER = struct.Struct(">x4BHBHH3s")
EVF_BUTTONS = dict(enumerate(("lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 2))

_END_CODES = b"\0\xff"  # Either ends the list of events.
_UNNAMED = 99  # The code that the library writes for a button that it has no code for.
_READY = b"ready"


@contextmanager
def one_child() -> Iterator["Child"]:
    """Let all the files that are read meanwhile share a child process, which saves time."""
    if child := _CHILD.get(None):
        yield child
        return
    token = _CHILD.set(child := Child())
    try:
        yield child
    finally:
        _CHILD.reset(token)
        child.stop()


def evf_parts(evf: bytes) -> tuple[list[bytes], bytes, slice]:
    """Return the texts in EVF of version 3, its bitmap of mines, and where its events are."""
    *texts, rest = evf[EVF_HEADER.size :].split(b"\0", 8)
    size = -(-evf[3] * evf[4] // 8)
    start = len(evf) - len(rest) + size
    count = min(end for code in _END_CODES if (end := evf[start::8].find(code)) >= 0)
    return texts, rest[:size], slice(start, start + 8 * count)


class Child:
    """The child process. It starts when it is first needed, and again after a file has ended it."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None
        self._cleanup = ExitStack()

    def convert(self, kind: str, data: bytes) -> bytes:
        """Return a replay as EVF of version 3."""
        process = self._process or self._start(kind)
        if evf := _ask(process, kind.encode() + data):
            return evf
        self.stop()
        raise FormatError(
            f"ms-toollib could not read this {kind.upper()} replay: it may be incomplete, "
            "or use something that the library does not know"
        )

    def stop(self) -> None:
        """End the process, if there is one, and remove its folder."""
        self._process = None
        with suppress(OSError):  # Closing a pipe fails if the child left something unread.
            self._cleanup.close()

    def _start(self, kind: str) -> "Popen[bytes]":
        import subprocess
        from importlib.util import find_spec
        from tempfile import TemporaryDirectory

        if find_spec("ms_toollib") is None:
            raise FormatError(
                f"reading {kind.upper()} needs the optional extra 'replays': pip install ms-toollib"
            )
        # In another folder the child must still find the packages that this process finds.
        path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
        scratch = self._cleanup.enter_context(TemporaryDirectory(prefix="sapper-"))
        process = self._cleanup.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", "sapper.formats.toollib"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=scratch,
                env=os.environ | {"PYTHONPATH": path},
                # If Ctrl-C reached the child, its death would be blamed on the file.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        )
        self._cleanup.callback(_finish, process)
        if _ask(process, _READY) != _READY:
            self.stop()
            raise FormatError(
                f"reading {kind.upper()} needs ms-toollib, which is installed but could not be "
                "loaded: try pip install --force-reinstall ms-toollib"
            )
        self._process = process
        return process


_CHILD: ContextVar[Child] = ContextVar("child")


def _ask(process: "Popen[bytes]", message: bytes) -> bytes:
    """Send the child a message and return its answer, which is empty if it died or hung."""
    from threading import Timer

    assert process.stdin
    assert process.stdout
    watchdog = Timer(TIMEOUT, process.kill)
    watchdog.start()
    try:
        with suppress(OSError, ValueError):  # Its pipe is broken, or closed.
            _send(process.stdin, message)
        return _receive(process.stdout)
    finally:
        watchdog.cancel()


def _finish(process: "Popen[bytes]") -> None:
    """Ask the child to end. An empty message does that."""
    _ask(process, b"")


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    """Return the next message, or nothing if the stream ends before it is whole."""
    size = int.from_bytes(stream.read(8))
    message = stream.read(size)
    return message if len(message) == size else b""


def _serve() -> None:
    """In the child: answer each message, a kind and then a file, with that file as EVF."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # The library prints remarks of its own.
    import ms_toollib

    with answers:
        _send(answers, _receive(sys.stdin.buffer))
        while message := _receive(sys.stdin.buffer):
            reader = getattr(ms_toollib, f"{message[:3].decode().title()}Video")
            _send(answers, _as_evf(reader(raw_data=message[3:])))


def _as_evf(video: Any) -> bytes:
    video.parse()
    video.generate_evf_v3_raw_data()
    evf = bytearray(video.raw_data)
    events = evf_parts(bytes(evf))[2]
    codes = slice(events.start, events.stop, 8)
    if _UNNAMED in evf[codes]:  # The library reads l, r and m, but does not write them.
        code_of = {name: code for code, name in EVF_BUTTONS.items()}
        mice = (it.event.unwrap_mouse() for it in video.events if it.event.is_mouse())
        evf[codes] = bytes(code_of.get(mouse.mouse, _UNNAMED) for mouse in mice)
    return bytes(evf)


if __name__ == "__main__":
    try:
        _serve()
    finally:  # A parent that was killed cannot remove the scratch folder.
        with suppress(OSError):
            Path.cwd().rmdir()
