"""AVF: the replays of Minesweeper Arbiter.

A file has a header with the mines, a line of results in brackets, eight bytes for each mouse
event, and some lines of text. ms-toollib reads it too, but ignores question marks and fails at a
click with Shift.
"""

import re

from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.replay import Origin
from sapper.formats.clicks import (
    Click,
    Movements,
    Recording,
    arbiter_time,
    event_records,
    play_back,
    player_name,
    record_column,
)
from sapper.formats.content import Content
from sapper.formats.document import Document

_RESULTS = re.compile(rb"\[[0-3]\|([^\]\[]{0,200})B[0-9/ ]+T[0-9.,-]+\]")
_HEAD = 1 << 17  # That text follows the list of mines, two bytes for each.
_BOARDS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_MARKS_ON = 17
_CELL_PIXELS = 16
_BUTTONS = {3: "lc", 5: "lr", 9: "rc", 17: "rr", 33: "mc", 65: "mr"}
_BUTTONS |= {11: "sc", 21: "lr", 145: "rr", 193: "mr"}
_MOST_PADDING = 24
_PROBED_BYTES = 8 * 512
_CODES = bytes([1, *_BUTTONS])  # 1 is a movement.
_PLAYER = re.compile(rb"([^\r]*)\rMinesweeper Arbiter")


def claims(document: Document) -> bool:
    """Return whether it has Minesweeper Arbiter's line of results."""
    return b"\0" in document.data[:_HEAD] and bool(_RESULTS.search(document.data, 0, _HEAD))


def read(document: Document) -> Content:
    """Read the replay."""
    data = document.data
    results = _RESULTS.search(data, 0, _HEAD)
    if results is None:
        raise _damaged("it has no line of results")
    layout = _layout(data[: results.start()])
    events, end = _events(data, results.end())
    clicks = [_click(*record) for record in event_records(events, _BUTTONS)]
    player = _PLAYER.search(data, end)
    started = arbiter_time(results[1].decode("latin-1"))
    origin = Origin(started, "Minesweeper Arbiter", player_name(player[1]) if player else "")
    seconds = clicks[-1].seconds if clicks else None  # The time in its results is not always right.
    marks = data[results.start() - 2] == _MARKS_ON
    recording = Recording(layout, clicks, origin, marks, ending="finished", seconds=seconds)
    return play_back(recording._replace(movements=_movements(events)))


def _layout(head: bytes) -> Layout:
    level, fields = int.from_bytes(head[5:6]), head[6:]
    if level == _CUSTOM and len(fields) > 4:
        width, height, total = fields[0] + 1, fields[1] + 1, int.from_bytes(fields[2:4])
        fields = fields[4:]
    elif level in _BOARDS:
        width, height, total = _BOARDS[level]
    else:
        raise _damaged("it names no board")
    grid, places = Grid(width, height), fields[: 2 * total]
    mines = {(row - 1, col - 1) for row, col in zip(places[::2], places[1::2], strict=False)}
    if len(mines) != total or not all(mine in grid for mine in mines):
        raise _damaged("its mines do not fit its board")
    return Layout(grid, mines)


def _events(data: bytes, start: int) -> tuple[bytes, int]:
    """Return the mouse's events that follow `start`, and where they end.

    An event's bytes are: the button, x (high), seconds (low), x (low), hundredths, y (high),
    seconds (high), y (low). Seconds count from 1, and an event at 0 ends the list.
    """
    # Padding of any length comes first, so the events begin at the earliest place from which they
    # make sense for longest.
    starts = range(start, start + _MOST_PADDING)
    start = max(starts, key=lambda at: _known_events(data[at : at + _PROBED_BYTES : 8]))
    events = data[start : len(data) - (len(data) - start) % 8]
    # The two bytes of the seconds are combined for all events at once, to find the first 0.
    seconds = int.from_bytes(events[2::8]) | int.from_bytes(events[6::8])
    count = seconds.to_bytes(len(events) // 8).find(0)
    if count < 0:
        raise _damaged("it is cut short")
    return events[: 8 * count], start + 8 * count


def _movements(events: bytes) -> Movements:
    times = zip(record_column(events, 6, 2), events[4::8], strict=True)
    millis = [1000 * seconds - 1000 + 10 * hundredths for seconds, hundredths in times]
    ys, xs = record_column(events, 5, 7), record_column(events, 1, 3)
    return Movements(millis, ys, xs, _CELL_PIXELS)


def _click(button: str, event: bytes) -> Click:
    _, x_high, low, x_low, hundredths, y_high, high, y_low = event
    cell = (256 * y_high + y_low) // _CELL_PIXELS, (256 * x_high + x_low) // _CELL_PIXELS
    return Click(256 * high + low - 1 + hundredths / 100, button, cell)


def _known_events(codes: bytes) -> int:
    return len(codes) - len(codes.lstrip(_CODES))


def _damaged(reason: str) -> FormatError:
    return FormatError(f"this AVF replay is damaged: {reason}")
