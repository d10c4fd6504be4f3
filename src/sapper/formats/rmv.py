"""RMV: the replays of Viennasweeper, in versions 1 and 2.

The specification is github.com/ralokt/rmv_spec.
"""

import re
import struct
from collections.abc import Iterator

from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout
from sapper.formats.clicks import Click, Recording, play_back
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.fields import NUMBERED_BUTTONS, Fields, origin_in_mode

_SIGNATURE = b"*rmv"
_VIENNASWEEPER = 1  # Its number among the programs that write RMV.
_OLD_PIXELS = 16
_OLD_CORNER = 12, 56  # Version 1 measures from the corner of the window, and not of the board.

_MOUSE_EVENT = struct.Struct(">Ihh")  # Milliseconds and held buttons together, x and y.
#: The sizes of the events that are no clicks: a new date, mouse movements, and changes of a cell.
_SKIPPED = {0: 4, 1: 8, 28: 2} | dict.fromkeys([*range(9, 15), *range(18, 28)], 2)
_LOST, _WON, _LEFT = 15, 16, 17


def claims(document: Document) -> bool:
    """Return whether it has RMV's signature."""
    return document.data.startswith(_SIGNATURE + b"\0")


def read(document: Document) -> Content:
    """Read the replay."""
    fields = Fields(document.data, "RMV")
    if fields.take(len(_SIGNATURE)) != _SIGNATURE:
        raise fields.damaged("it has no signature")
    if (version := fields.number(2)) not in (1, 2):
        raise fields.unknown_version(version)
    program, has_flags, properties_size = _header(fields, version)
    names = [fields.take(fields.number(1)) for _ in range(fields.number(2))]
    started = float(fields.number(4))
    layout = _layout(fields)
    flags = [Click(0.0, "pf", cell) for cell in _cells(fields)] if has_flags else []
    marks, mode, pixels = _properties(fields, version, properties_size)
    origin = origin_in_mode(layout, mode, started, program, next(filter(None, names[:2]), b""))
    clicks = [*flags, *_clicks(fields, pixels, _OLD_CORNER if version == 1 else (0, 0))]
    return play_back(_with_ending(Recording(layout, clicks, origin, marks), fields))


def _header(fields: Fields, version: int) -> tuple[bytes, bool, int]:
    """Return the program, whether flags were placed before the start, and how many properties."""
    maker = fields.take(2)[0] if version == 2 else _VIENNASWEEPER
    fields.take(4)  # The file's size.
    result_size = fields.number(2) if version == 1 else 0
    about_size, _player_size, _board_size, flags_size, properties_size = fields.numbers(*[2] * 5)
    fields.take((6 if version == 1 else 8) + result_size)  # More sizes, and a line of results.
    about = re.split(rb"(?i)\W*(?:copyright|\(c\))", fields.take(about_size))[0]
    program = b"Viennasweeper" if maker == _VIENNASWEEPER else about or b"RMV"
    return program, flags_size > 0, properties_size


def _layout(fields: Fields) -> Layout:
    width, height = fields.take(2)
    cells = _cells(fields)
    if not (width and height):
        raise fields.damaged("its board has no size")
    grid = Grid(width, height)
    if len(set(cells)) < len(cells) or not all(cell in grid for cell in cells):
        raise fields.damaged("its mines do not fit its board")
    return Layout(grid, cells)


def _cells(fields: Fields) -> list[Cell]:
    """Read a count, and then a column and a row for each cell."""
    places = fields.take(2 * fields.number(2))
    return list(zip(places[1::2], places[::2], strict=True))


def _properties(fields: Fields, version: int, size: int) -> tuple[bool, int, int]:
    """Return whether question marks are on, the mode, and the pixels to a cell's side."""
    marks, _no_flags, mode, _level, _, _, pixels, *_ = fields.take(size).ljust(7, b"\0")
    if version == 1:
        return bool(marks), mode, _OLD_PIXELS
    if not pixels:
        raise fields.damaged("its board has no size")
    for _ in range(2 * fields.number(2)):  # The names and values of a program's own properties.
        fields.take(fields.number(1))
    return bool(marks), mode, pixels


def _clicks(fields: Fields, pixels: int, corner: tuple[int, int]) -> Iterator[Click]:
    """Yield the clicks, and stop before the first event that is not of the mouse or the board."""
    data, (left, top) = fields.data, corner
    while True:
        at = fields.at
        while at < len(data) and data[at] in _SKIPPED:
            at += 1 + _SKIPPED[data[at]]
        fields.at = at
        if at >= len(data) or data[at] not in NUMBERED_BUTTONS:
            return
        button = NUMBERED_BUTTONS[fields.number(1)]
        millis_and_held, x, y = _MOUSE_EVENT.unpack(fields.take(_MOUSE_EVENT.size))
        cell = (y - top) // pixels, (x - left) // pixels
        yield Click((millis_and_held >> 8) / 1000, button, cell)


def _with_ending(recording: Recording, fields: Fields) -> Recording:
    """Read the last event, which says how and when the game ended."""
    code, millis = fields.numbers(1, 3)
    if code not in (_LOST, _WON, _LEFT):
        raise fields.damaged(f"it has an event of the unknown kind {code}")
    return recording._replace(ending="won" if code == _WON else "not won", seconds=millis / 1000)
