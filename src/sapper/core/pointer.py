"""The pointer's path: where the mouse was during a game, thinned and bounded in size."""

import struct
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from operator import sub
from typing import NamedTuple, Self, TypeAlias

from sapper.core.grid import Grid

#: A row and a column in units of cells, so that the middle of A1 is (0.5, 0.5).
Spot: TypeAlias = tuple[float, float]

MOST_POINTS = 20_000
#: A spot is kept to this part of a cell, which is a pixel of the classic game.
PARTS = 16

_SLOT_MILLIS = 50
_POINTS_BEFORE_DOUBLING = 4_000
_LAST_MILLI = 2**31 - 1
_POINT_BYTES = 12


class Point(NamedTuple):
    """Where the pointer was, at a reading of the game's clock."""

    seconds: float
    row: float
    col: float


@dataclass
class PointerPath:
    """Points in the order of time. Between two of them, the pointer rests at the first.

    Time is cut into slots of 50 ms, and only the last point of a slot is kept. Slots double in
    length after every 4,000 points, and after `MOST_POINTS` nothing is added.
    """

    _millis: "array[int]" = field(default_factory=partial(array, "i"))
    _rows: "array[int]" = field(default_factory=partial(array, "i"))
    _cols: "array[int]" = field(default_factory=partial(array, "i"))

    def __len__(self) -> int:
        return len(self._millis)

    def __iter__(self) -> Iterator[Point]:
        return map(self._point, range(len(self)))

    def add(self, seconds: float, spot: Spot, grid: Grid) -> None:
        """Add a point. It may replace the last one, but never an earlier one."""
        row, col = (round(max(-_LAST_MILLI, min(side, _LAST_MILLI)) * PARTS) for side in spot)
        self.extend([round(seconds * 1000)], [row], [col], grid)

    def extend(
        self, millis: Sequence[int], rows: Sequence[int], cols: Sequence[int], grid: Grid
    ) -> None:
        """Add many points, given as columns of milliseconds and of `PARTS` of a cell.

        A spot off the board is kept within a cell of it. Most points of a recording are passed
        over without being looked at.
        """
        times, at = self._millis, 0
        bottom, right = (grid.height + 1) * PARTS, (grid.width + 1) * PARTS
        while at < len(millis) and len(times) < MOST_POINTS:
            slot = _SLOT_MILLIS << len(times) // _POINTS_BEFORE_DOUBLING
            at = bisect_left(millis, (max(millis[at], 0) // slot + 1) * slot, at + 1)
            when, row, col = max(millis[at - 1], 0), rows[at - 1], cols[at - 1]
            if not (0 <= row < bottom and 0 <= col < right):
                row, col = max(-PARTS, min(row, bottom)), max(-PARTS, min(col, right))
            if when > _LAST_MILLI:
                continue
            if times:
                if when < times[-1] or (row == self._rows[-1] and col == self._cols[-1]):
                    continue
                if when // slot == times[-1] // slot:
                    del times[-1], self._rows[-1], self._cols[-1]
            times.append(when)
            self._rows.append(row)
            self._cols.append(col)

    def between(self, start: float, end: float) -> list[Point]:
        """Return the point at which the pointer was at `start`, and those that follow to `end`."""
        first, stop = (bisect_right(self._millis, round(at * 1000)) for at in (start, end))
        return list(map(self._point, range(max(first - 1, 0), stop)))

    def copy(self) -> Self:
        """Return a path that does not grow with this one."""
        return type(self)(self._millis[:], self._rows[:], self._cols[:])

    def packed(self, start: int, stop: int) -> bytes:
        """Return some of the points as bytes. docs/programmers/storage.md describes them."""
        columns = (column[start:stop] for column in (self._millis, self._rows, self._cols))
        steps = [step for column in columns for step in map(sub, column, [0, *column])]
        return zlib.compress(struct.pack(f"<{len(steps)}i", *steps), 1)

    def unpack(self, packed: bytes) -> None:
        """Append the points that `packed` gave. Raise ValueError or OverflowError for damage."""
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(packed, _POINT_BYTES * MOST_POINTS + 1)
        except zlib.error:
            data = b""
        count, rest = divmod(len(data), _POINT_BYTES)
        if rest or not unpacker.eof:
            raise ValueError("its pointer's path cannot be read")
        for place, column in enumerate((self._millis, self._rows, self._cols)):
            column.extend(accumulate(struct.unpack_from(f"<{count}i", data, 4 * count * place)))

    def _point(self, at: int) -> Point:
        return Point(self._millis[at] / 1000, self._rows[at] / PARTS, self._cols[at] / PARTS)
