"""RMV and EVF replays, read with the help of ms-toollib.

On a file that it cannot read, that library aborts the process and leaves a log in the current
folder. So it runs in a child process, in a scratch folder. The child turns every version of both
formats into version 3 of EVF, whose events all have one size and so are quick to pick from.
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
from sapper.core.grid import Grid
from sapper.core.layout import Layout, from_bitmap
from sapper.core.replay import Origin
from sapper.core.setup import Setup
from sapper.formats.clicks import Click, Recording, event_records, play_back, player_name
from sapper.formats.content import Content
from sapper.formats.document import Document

if TYPE_CHECKING:
    from subprocess import Popen

TIMEOUT = 20.0

_EVF_VERSIONS = 5
_SMALLEST_EVF = 40
# Results, settings, height, width, mines, pixels to a cell, mode, 3BV and milliseconds.
_HEADER = struct.Struct(">x4BHBHH3s")
_WON = _MARKS_ON = 0x80
_PRACTICE_MODES = {1: "layout", 2: "hint"}  # Known to players as UPK and cheat.
_NO_GUESS_MODES = (5, 6, 7)
_BUTTONS = dict(enumerate(("lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 2))
_ENDS, _UNNAMED = b"\0\xff", 99
_READY = b"ready"


def claims_rmv(document: Document) -> bool:
    """Whether it has Viennasweeper's signature."""
    return document.data.startswith(b"*rmv\0")


def claims_evf(document: Document) -> bool:
    """EVF has no signature: a version and flags must be followed by a board that can exist."""
    data = document.data
    if len(data) < _SMALLEST_EVF or data[0] >= _EVF_VERSIONS or document.is_text:
        return False
    height, width, high, low, cell_pixels = data[3:8] if data[0] >= 3 else data[2:7]
    return 256 * high + low < width * height and cell_pixels >= 5


def read(kind: str, document: Document) -> Content:
    """The replay in a file of this kind: `rmv` or `evf`."""
    with one_child() as child:
        recording = _recording(kind, child.convert(kind, document.data))
    return play_back(recording._replace(marks=recording.marks or _rmv_has_marks(document.data)))


@contextmanager
def one_child() -> Iterator["_Child"]:
    """Let all the files that are read meanwhile share a child process, which saves time."""
    if child := _CHILD.get(None):
        yield child
        return
    token = _CHILD.set(child := _Child())
    try:
        yield child
    finally:
        _CHILD.reset(token)
        child.stop()


def _recording(kind: str, evf: bytes) -> Recording:
    """Read EVF of version 3, as ms-toollib writes it."""
    results, settings, height, width, _, pixels, mode, _, millis = _HEADER.unpack_from(evf)
    if not (pixels and width and height):
        raise FormatError(f"this {kind.upper()} replay is damaged: its board has no size")
    texts, mines, events = _parts(evf)
    grid = Grid(width, height)
    layout = Layout.from_mask(grid, from_bitmap(int.from_bytes(mines), 8 * len(mines), grid))
    return Recording(
        *(layout, _clicks(evf[events], pixels), _origin(kind, texts, mode, layout)),
        marks=bool(settings & _MARKS_ON),
        ending="won" if results & _WON else "not won",
        seconds=int.from_bytes(millis) / 1000,
    )


def _clicks(events: bytes, pixels: int) -> Iterator[Click]:
    for button, event in event_records(events, _BUTTONS):
        millis, (x, y) = int.from_bytes(event[1:4]), struct.unpack(">HH", event[4:])
        yield Click(millis / 1000, button, (y // pixels, x // pixels))


def _origin(kind: str, texts: list[bytes], mode: int, layout: Layout) -> Origin:
    program, player, _, _, microseconds, *_ = texts
    started = int(microseconds) / 1e6 if microseconds.isdigit() else 0
    return Origin(
        started or None,
        player_name(program) or kind.upper(),
        player_name(player),
        Setup(layout.board, no_guess=mode in _NO_GUESS_MODES),
        frozenset([_PRACTICE_MODES[mode]] if mode in _PRACTICE_MODES else []),
    )


def _parts(evf: bytes) -> tuple[list[bytes], bytes, slice]:
    """Return the texts in EVF of version 3, its bitmap of mines, and where its events are."""
    *texts, rest = evf[_HEADER.size :].split(b"\0", 8)
    size = -(-evf[3] * evf[4] // 8)
    start = len(evf) - len(rest) + size
    count = min(end for code in _ENDS if (end := evf[start::8].find(code)) >= 0)
    return texts, rest[:size], slice(start, start + 8 * count)


def _rmv_has_marks(data: bytes) -> bool:
    """Whether it is RMV of version 1 with question marks on, which ms-toollib does not pass on."""
    if not data.startswith(b"*rmv\0\1"):
        return False
    settings = 28 + sum(struct.unpack_from(">5H", data, 10))  # They follow five parts of this size.
    return data[settings : settings + 1] == b"\1"


class _Child:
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
        from importlib.util import find_spec
        from subprocess import DEVNULL, PIPE, Popen
        from tempfile import TemporaryDirectory

        if find_spec("ms_toollib") is None:
            raise FormatError(
                f"reading {kind.upper()} needs the optional extra 'replays': pip install ms-toollib"
            )
        # In another folder the child must still find the packages that this process finds.
        path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
        scratch = self._cleanup.enter_context(TemporaryDirectory(prefix="sapper-"))
        process = self._cleanup.enter_context(
            Popen(
                [sys.executable, "-m", "sapper.formats.video"],
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                cwd=scratch,
                env=os.environ | {"PYTHONPATH": path},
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


_CHILD: ContextVar[_Child] = ContextVar("child")


def _ask(process: "Popen[bytes]", message: bytes) -> bytes:
    """Send the child a message and return its answer, which is empty if it died or hung."""
    from threading import Timer

    assert process.stdin
    assert process.stdout
    watchdog = Timer(TIMEOUT, process.kill)
    watchdog.start()
    try:
        with suppress(OSError):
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
    events = _parts(bytes(evf))[2]
    codes = slice(events.start, events.stop, 8)
    if _UNNAMED in evf[codes]:  # The library reads l, r and m, but does not write them.
        code_of = {name: code for code, name in _BUTTONS.items()}
        mice = (it.event.unwrap_mouse() for it in video.events if it.event.is_mouse())
        evf[codes] = bytes(code_of.get(mouse.mouse, _UNNAMED) for mouse in mice)
    return bytes(evf)


if __name__ == "__main__":
    _serve()
