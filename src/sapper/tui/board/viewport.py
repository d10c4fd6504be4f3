"""The viewport: which cells are in sight, and where on the screen each one is."""

from collections.abc import Sequence
from dataclasses import dataclass

from sapper.core.grid import Cell, Grid, row_name
from sapper.core.pointer import Spot
from sapper.tui.board.tiles import SMALL, TileSize


@dataclass
class Axis:
    """The rows or the columns: `shown` of `total`, from `first`."""

    total: int
    shown: int
    first: int = 0

    @property
    def range(self) -> range:
        """Those in sight."""
        return range(self.first, self.first + self.shown)

    @property
    def scrolls(self) -> bool:
        """Whether any are out of sight."""
        return self.shown < self.total

    def scroll_to(self, first: int) -> None:
        """Go as far that way as there is board."""
        self.first = max(0, min(first, self.total - self.shown))

    def frame(self, places: Sequence[int]) -> None:
        """Centre on some rows or columns; on the first alone where they cannot all be in sight."""
        low, high = min(places), max(places)
        middle = (low + high + 1) // 2 if high - low < self.shown else places[0]
        self.scroll_to(middle - self.shown // 2)

    def follow(self, place: int) -> None:
        """Keep a row or column in sight, with its neighbours.

        Scrolling several cells at a time keeps the board still for most moves.
        """
        margin, leap = min(1, (self.shown - 1) // 2), self.shown // 4
        if place < self.first + margin:
            self.scroll_to(place - margin - leap)
        elif place >= self.first + self.shown - margin:
            self.scroll_to(place + margin + leap + 1 - self.shown)

    def scroll_bar(self, length: int, signs: Sequence[str]) -> str:
        """A scroll bar, from signs for: more before, the track, the thumb, more after."""
        before, track, thumb, after = signs
        inner, hidden = max(length - 2, 0), max(self.total - self.shown, 1)
        size = min(inner, max(1, inner * self.shown // self.total))
        start = round((inner - size) * self.first / hidden)
        middle = (track * start + thumb * size).ljust(inner, track)
        ends = before if self.first else " ", after if self.range.stop < self.total else " "
        return middle.join(ends)


def gutter(grid: Grid) -> int:
    """The columns that the rows' names take, with a space after them."""
    return len(row_name(grid.height - 1)) + 1


def header(grid: Grid, size: TileSize) -> int:
    """The lines that the columns' names take: two, where they would touch on one."""
    return 1 + (size == SMALL and grid.width >= 10)


def whole_size(grid: Grid, size: TileSize) -> tuple[int, int]:
    """The columns and lines that a whole board takes, with its names."""
    return gutter(grid) + grid.width * size.width, header(grid, size) + grid.height * size.height


class Viewport:
    """Names run along the top and the left; scroll bars, if needed, along the other sides."""

    def __init__(self, grid: Grid, size: TileSize, width: int, height: int) -> None:
        self.size = size
        self.gutter = gutter(grid)
        self.header = header(grid, size)
        self.rows, self.cols = Axis(grid.height, grid.height), Axis(grid.width, grid.width)
        for _ in range(2):  # One bar can take the room that makes the other needed.
            room = width - self.gutter - 2 * self.rows.scrolls
            self.cols.shown = max(1, min(grid.width, room // size.width))
            room = height - self.header - self.cols.scrolls
            self.rows.shown = max(1, min(grid.height, room // size.height))

    def follow(self, cell: Cell) -> None:
        """Keep a cell in sight."""
        self.rows.follow(cell[0])
        self.cols.follow(cell[1])

    def shows(self, cells: Sequence[Cell]) -> bool:
        """Whether all of these cells are in sight."""
        return all(row in self.rows.range and col in self.cols.range for row, col in cells)

    def frame(self, cells: Sequence[Cell]) -> None:
        """Bring these cells into sight, and above all the first."""
        self.rows.frame([row for row, _ in cells])
        self.cols.frame([col for _, col in cells])

    def place(self, x: int, y: int) -> tuple[int, int]:
        """How many cells down and across a point is from the first in sight."""
        return (y - self.header) // self.size.height, (x - self.gutter) // self.size.width

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell at a point, if there is one."""
        down, across = self.place(x, y)
        if 0 <= down < self.rows.shown and 0 <= across < self.cols.shown:
            return self.rows.first + down, self.cols.first + across
        return None

    def spot_at(self, x: int, y: int) -> Spot:
        """The spot on the board, or off it, at the middle of a character."""
        down, across = (
            (y + 0.5 - self.header) / self.size.height,
            (x + 0.5 - self.gutter) / self.size.width,
        )
        return self.rows.first + down, self.cols.first + across

    def corner(self, cell: Cell) -> tuple[int, int]:
        """The point at a cell's top left."""
        down, across = cell[0] - self.rows.first, cell[1] - self.cols.first
        return self.gutter + across * self.size.width, self.header + down * self.size.height

    def drag_bar(self, x: int, y: int) -> None:
        """Scroll to match a point, if it is on a scroll bar."""
        down, across = self.place(x, y)
        for axis, along, other, beside in (
            (self.rows, down, self.cols, across),
            (self.cols, across, self.rows, down),
        ):
            if beside == other.shown and 0 <= along < axis.shown:
                axis.scroll_to(along * (axis.total - axis.shown) // max(axis.shown - 1, 1))
