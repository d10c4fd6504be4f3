"""RMV and EVF replays, read with the help of ms-toollib."""

import struct
from collections.abc import Iterator

from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.layout import Layout, from_bitmap
from sapper.core.replay import Origin
from sapper.core.setup import Setup
from sapper.formats.clicks import Click, Recording, event_records, play_back, player_name
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.toollib import EVF_BUTTONS, EVF_HEADER, evf_parts, one_child

_EVF_VERSIONS = 5
_SMALLEST_EVF = 40
_EVENT = struct.Struct(">IHH")
_WON = _MARKS_ON = 0x80
_PRACTICE_MODES = {1: "layout", 2: "hint"}  # Known to players as UPK and cheat.
_NO_GUESS_MODES = (5, 6, 7)


def claims_rmv(document: Document) -> bool:
    """Return whether it has Viennasweeper's signature."""
    return document.data.startswith(b"*rmv\0")


def claims_evf(document: Document) -> bool:
    """Return whether it begins with a version, flags and a possible board. EVF has no signature."""
    data = document.data
    if len(data) < _SMALLEST_EVF or data[0] >= _EVF_VERSIONS or document.is_text:
        return False
    height, width, high, low, cell_pixels = data[3:8] if data[0] >= 3 else data[2:7]
    return 256 * high + low < width * height and cell_pixels >= 5


def read(kind: str, document: Document) -> Content:
    """Read the replay in a file of this kind: `rmv` or `evf`."""
    with one_child() as child:
        recording = _recording(kind, child.convert(kind, document.data))
    return play_back(recording._replace(marks=recording.marks or _rmv_has_marks(document.data)))


def _recording(kind: str, evf: bytes) -> Recording:
    """Read EVF of version 3, as ms-toollib writes it."""
    results, settings, height, width, _, pixels, mode, _, millis = EVF_HEADER.unpack_from(evf)
    if not (pixels and width and height):
        raise FormatError(f"this {kind.upper()} replay is damaged: its board has no size")
    texts, mines, events = evf_parts(evf)
    grid = Grid(width, height)
    layout = Layout.from_mask(grid, from_bitmap(int.from_bytes(mines), 8 * len(mines), grid))
    return Recording(
        layout,
        _clicks(evf[events], pixels),
        _origin(kind, texts, mode, layout),
        marks=bool(settings & _MARKS_ON),
        ending="won" if results & _WON else "not won",
        seconds=int.from_bytes(millis) / 1000,
    )


def _clicks(events: bytes, pixels: int) -> Iterator[Click]:
    for button, event in event_records(events, EVF_BUTTONS):
        code_and_millis, x, y = _EVENT.unpack(event)
        yield Click((code_and_millis & 0xFFFFFF) / 1000, button, (y // pixels, x // pixels))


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


def _rmv_has_marks(data: bytes) -> bool:
    """Return whether it is RMV of version 1 with question marks on. ms-toollib does not tell."""
    if not data.startswith(b"*rmv\0\1"):
        return False
    settings = 28 + sum(struct.unpack_from(">5H", data, 10))  # They follow five parts of this size.
    return data[settings : settings + 1] == b"\1"
