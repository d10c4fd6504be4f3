"""Sharing the window between the board and the note, so that neither covers or shifts the other."""

from typing import NamedTuple

from textual.geometry import Region, Size

from sapper.core.grid import Grid
from sapper.tui.board.tiles import LARGE, MEDIUM, SMALL, WIDE, TileSize
from sapper.tui.board.viewport import whole_size

_NOTE_LINES = 5
_MOST_NOTE_LINES = 10
_NOTE_COLUMNS = 78
_SIDE_COLUMNS = 34
_SIDE_GAP = 3
_COLUMNS_FOR_WIDE = 92  # In a narrower window, square cells with the note beside them are better.


class Arrangement(NamedTuple):
    """Places in the window, whose first line is the status and whose last is the footer."""

    size: TileSize
    board: Region
    note: Region

    @property
    def beside(self) -> bool:
        """Whether the note is beside the board, not under it."""
        return self.note.y < self.board.bottom


def arrange(window: Size, grid: Grid, *, large: bool) -> Arrangement:
    """The largest tiles with which the whole board and a note fit; or else a board that scrolls."""
    room = Region(0, 1, window.width, max(window.height - 2, 0))
    wide = [WIDE] if window.width >= _COLUMNS_FOR_WIDE else []
    for size in (LARGE, MEDIUM, *wide, SMALL) if large else (SMALL,):
        width, height = whole_size(grid, size)
        if width <= room.width and height + _NOTE_LINES <= room.height:
            return _stacked(room, size, width, height)
        across = width + _SIDE_GAP + _SIDE_COLUMNS
        if across < room.width and _NOTE_LINES < height <= room.height:
            x, y = (room.width - across) // 2, room.y + (room.height - height) // 2
            note = Region(x + width + _SIDE_GAP, y + 1, _SIDE_COLUMNS, room.bottom - y - 1)
            return Arrangement(size, Region(x, y, width, height), note)
    width, height = whole_size(grid, SMALL)
    height += width > room.width
    if height + 2 > room.height:
        width, height = width + 2, room.height - min(_NOTE_LINES - 1, room.height // 4)
    return _stacked(room, SMALL, min(width, room.width), height)


def _stacked(room: Region, size: TileSize, width: int, height: int) -> Arrangement:
    spare = room.height - height
    above = max(min((spare - 2) // 2, spare - _MOST_NOTE_LINES), int(spare > _NOTE_LINES))
    board = Region((room.width - width) // 2, room.y + above, width, height)
    columns = max(min(max(_NOTE_COLUMNS, width // 2), room.width - 2), 1)
    note = Region((room.width - columns) // 2, board.bottom, columns, spare - above)
    return Arrangement(size, board, note)
