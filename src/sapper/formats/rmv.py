"""RMV: the replays of Viennasweeper, in versions 1 and 2.

The specification is github.com/ralokt/rmv_spec.
"""

import re
import struct

from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout
from sapper.formats.clicks import Click, Movements, Recording, play_back
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.fields import NUMBERED_BUTTONS, Fields, origin_in_mode

_SIGNATURE = b"*rmv"
_VIENNASWEEPER = 1  # Its number among the programs that write RMV.
_OLD_PIXELS = 16
_OLD_CORNER = 12, 56  # Version 1 measures from the corner of the window, and not of the board.

_MOUSE_EVENT = struct.Struct(">Ihh")  # Milliseconds and held buttons together, x and y.
#: The sizes of the events that are not the mouse's: a new date, and changes of a cell.
_SKIPPED = {0: 4} | dict.fromkeys([*range(9, 15), *range(18, 28)], 2)
_MOVE, _SMALL_MOVE = 1, 28
_SHORTEST_EVENT = 2
_SIGNED = (*range(8), *range(-8, 0))
_LOST, _WON, _LEFT = 15, 16, 17


def claims(document: Document) -> bool:
    """Return whether it has RMV's signature."""
    return document.data.startswith(_SIGNATURE + b"\0")


def read(document: Document) -> Content:
    """Read the replay."""
    fields = Fields(document.data, "RMV")
    return play_back(_with_ending(_recording(fields), fields))


def _recording(fields: Fields) -> Recording:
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
    clicks, movements = _events(fields, pixels, _OLD_CORNER if version == 1 else (0, 0))
    return Recording(layout, flags + clicks, origin, marks, movements=movements)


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


def _events(fields: Fields, pixels: int, corner: tuple[int, int]) -> tuple[list[Click], Movements]:
    """Read on to the first event that is not of the mouse or the board."""
    data, at, clicks, movements = fields.data, fields.at, [], []
    millis = x = y = 0
    while at + _SHORTEST_EVENT < len(data):
        code = data[at]
        if code in _SKIPPED:
            at += 1 + _SKIPPED[code]
            continue
        if code == _SMALL_MOVE:  # Since the last event: milliseconds, and x and y in half a byte.
            millis += data[at + 1]
            x, y = x + _SIGNED[data[at + 2] >> 4], y + _SIGNED[data[at + 2] & 15]
            at += 3
        elif (code == _MOVE or code in NUMBERED_BUTTONS) and at + _MOUSE_EVENT.size < len(data):
            millis, x, y = _MOUSE_EVENT.unpack_from(data, at + 1)
            millis, x, y = millis >> 8, x - corner[0], y - corner[1]
            at += 1 + _MOUSE_EVENT.size
        else:
            break
        movements.append((millis, y, x))
        if code in NUMBERED_BUTTONS:
            clicks.append(Click(millis / 1000, NUMBERED_BUTTONS[code], (y // pixels, x // pixels)))
    fields.at = at
    return clicks, Movements.of(movements, pixels)


def _with_ending(recording: Recording, fields: Fields) -> Recording:
    """Read the last event, which says how and when the game ended."""
    code, millis = fields.numbers(1, 3)
    if code == _MOVE or code in NUMBERED_BUTTONS:
        raise fields.damaged("it is cut short")
    if code not in (_LOST, _WON, _LEFT):
        raise fields.damaged(f"it has an event of the unknown kind {code}")
    return recording._replace(ending="won" if code == _WON else "not won", seconds=millis / 1000)
