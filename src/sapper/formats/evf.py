"""EVF: the replays of Metasweeper, in versions 0 to 4.

The specification is `evf format (evf标准).md` in github.com/eee555/ms-toollib.
"""

import struct

from sapper.core.grid import Grid
from sapper.core.layout import Layout, from_bitmap
from sapper.core.replay import Practice
from sapper.formats.clicks import (
    Click,
    Movements,
    Recording,
    event_records,
    play_back,
    record_column,
)
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.fields import NUMBERED_BUTTONS, Fields, origin_in_mode

_NEWEST = 4
_SMALLEST_FILE = 40
_WON, _FAIR, _TRANSCODED = 0x80, 0x20, 0x08
_MARKS = 0x80

_BUTTONS = NUMBERED_BUTTONS | {8: "pf", 9: "cc", 10: "l", 11: "r", 12: "m"}
_OLD_EVENT = struct.Struct(">IHH")  # The code and milliseconds together, x and y.
_MOUSE_EVENT = struct.Struct(">Bhh")  # Since the last event: milliseconds, x and y.
_STATE_EVENTS, _BOARD_EVENTS = range(81, 100), range(100, 200)
_END, _MOVE, _NUMBER_METRIC, _TEXT_METRIC, _PAUSE = 0, 1, 200, 201, 255


def claims(document: Document) -> bool:
    """Return whether it begins with a version, flags and a possible board. EVF has no signature."""
    data = document.data
    if len(data) < _SMALLEST_FILE or data[0] > _NEWEST:
        return False
    height, width, high, low, cell_pixels = data[3:8] if data[0] >= 3 else data[2:7]
    return 256 * high + low < width * height and cell_pixels >= 5


def read(document: Document) -> Content:
    """Read the replay."""
    recording = _recording(Fields(document.data, "EVF"))
    content = play_back(recording)
    if content.notes:
        # The specification says that the bit turns question marks off, and its authors' programs
        # that it turns them on. So the setting is the one that gives the stated result.
        other = play_back(recording._replace(marks=not recording.marks))
        return content if other.notes else other
    return content


def _recording(fields: Fields) -> Recording:
    version, results = fields.take(2)
    if version > _NEWEST:
        raise fields.unknown_version(version)
    settings = fields.number(1) if version >= 3 else 0
    height, width, mine_total, pixels, mode = fields.numbers(1, 1, 2, 1, 2, 2)[:-1]  # Then 3BV.
    if not (pixels and width and height):
        raise fields.damaged("its board has no size")
    millis = fields.number(4 if version == _NEWEST else 3)
    started_and_who = _when_and_who(fields, version, bool(results & _TRANSCODED))
    layout = _layout(fields, Grid(width, height), mine_total)
    origin = origin_in_mode(layout, mode, *started_and_who)
    if results & _WON and not results & _FAIR:
        origin = origin._replace(practice=origin.practice | {Practice.AID})
    clicks, movements = (_events if version == _NEWEST else _old_events)(fields, pixels)
    return Recording(
        layout,
        clicks,
        origin,
        marks=bool(settings & _MARKS),
        ending="won" if results & _WON else "not won",
        seconds=millis / 1000,
        movements=movements,
    )


def _when_and_who(fields: Fields, version: int, transcoded: bool) -> tuple[float, bytes, bytes]:
    """Return the start in seconds since 1970, the program and the player."""
    if version < _NEWEST:
        program, player, _contest, _id, started, *_ = fields.texts(7 if version < 2 else 8)
        microseconds = int(started) if started.isdigit() and len(started) < 20 else 0
    else:
        _country, microseconds, _ended = fields.numbers(2, 8, 8)
        program, *_, player, _contest, _id = fields.texts(6 if transcoded else 4)
        fields.take(fields.number(2))  # The device's UUID.
    return microseconds / 1e6, program or b"EVF", player


def _layout(fields: Fields, grid: Grid, mine_total: int) -> Layout:
    size = -(-grid.size // 8)
    layout = Layout.from_mask(grid, from_bitmap(fields.number(size), 8 * size, grid))
    if layout.mine_total != mine_total:
        raise fields.damaged("its mines do not fit its board")
    return layout


def _old_events(fields: Fields, pixels: int) -> tuple[list[Click], Movements]:
    """Before version 4, each event has eight bytes, and the code 0 or 255 ends the list."""
    events = fields.data[fields.at :]
    ends = [count for code in b"\0\xff" if (count := events[::8].find(code)) >= 0]
    if not ends:
        raise fields.damaged("it is cut short")
    events, clicks = events[: 8 * min(ends)], []
    for button, event in event_records(events, _BUTTONS):
        code_and_millis, x, y = _OLD_EVENT.unpack(event)
        seconds = (code_and_millis & 0xFFFFFF) / 1000
        clicks.append(Click(seconds, button, (y // pixels, x // pixels)))
    ys, xs = record_column(events, 6, 7), record_column(events, 4, 5)
    return clicks, Movements(record_column(events, 1, 2, 3), ys, xs, pixels)


def _events(fields: Fields, pixels: int) -> tuple[list[Click], Movements]:
    """In version 4, events are of many sizes, and each tells what changed since the last."""
    fields.texts(fields.number(2))  # The names of the metrics.
    millis = x = y = 0
    clicks, movements = [], []
    while (code := fields.take(1)[0]) != _END:
        if code == _MOVE or code in _BUTTONS:
            later, right, down = _MOUSE_EVENT.unpack(fields.take(_MOUSE_EVENT.size))
            millis, x, y = millis + later, x + right, y + down
            movements.append((millis, y, x))
            if code != _MOVE:
                clicks.append(Click(millis / 1000, _BUTTONS[code], (y // pixels, x // pixels)))
        else:
            millis += _skip_event(fields, code)
    return clicks, Movements.of(movements, pixels)


def _skip_event(fields: Fields, code: int) -> int:
    """Pass an event that is not the mouse's, and return the milliseconds that it adds."""
    millis = fields.number(2 if code == _PAUSE else 1)
    if code in _BOARD_EVENTS:
        fields.take(2)  # A cell.
    elif code == _NUMBER_METRIC:
        fields.take(2 + 8)  # Which metric, and its value.
    elif code == _TEXT_METRIC:
        fields.take(2)
        fields.texts(1)
    elif code != _PAUSE and code not in _STATE_EVENTS:
        raise fields.damaged(f"it has an event of the unknown kind {code}")
    return millis
