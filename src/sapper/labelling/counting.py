"""Counting every cell's neighbours at once: a stencil convolution on NumPy.

In a flat buffer of rows, each step of the stencil is a fixed offset, so one long addition serves
many rows at once. The board is taken in pieces small enough to stay in the processor's cache.

In general a piece is a *tile*, which is copied to a buffer with a margin for the stencil to reach
into. A large array of booleans is such a buffer already, so it is added straight into the result,
a *strip* of rows at a time. That gets only its borders wrong, and they are then counted as tiles.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper.core.errors import LayoutError
from sapper.core.grid import LABEL_LIMIT, STENCILS
from sapper.labelling.stencil import Stencil
from sapper.labelling.threads import map_in_threads

Bytes: TypeAlias = NDArray[np.uint8]

TILE_CELLS = 1 << 19
STRIP_CELLS = 300_000  #: A strip's mines, counts and scratch space fit in 1 MB of cache together.
_STRIPS_PER_BAND = 16  # A thread takes this many at a time, so that threads share few memory pages.
# Strips save no time on a board with fewer of them, or whose borders take more of a side.
_FEWEST_STRIPS = 3
BORDER_SHARE = 1 / 128


class Tile(NamedTuple):
    """Some whole rows, or a part of one. Its arrays are overwritten by the next tile's.

    `mines` and `counts` have a row for each of its rows, with spare columns at the right.
    """

    rows: slice
    cols: slice
    mines: Bytes
    counts: Bytes

    @property
    def width(self) -> int:
        """How many columns are not spare."""
        return int(self.cols.stop - self.cols.start)


class _FlatRows(NamedTuple):
    """Rows of mines, end to end in one buffer, and the place in it where counting starts."""

    mines: Bytes
    stride: int
    start: int


def count_neighbours(mask: ArrayLike, *, stencil: str = "king", wrap: bool = False) -> Bytes:
    """For each cell of a 2-D array of booleans, how many of its neighbours are true.

    `stencil` is a name or a picture, and `wrap` joins opposite edges.
    """
    cells = _booleans(mask)
    LABEL_LIMIT.check(cells.shape[1], cells.shape[0])
    steps = Stencil.parse(stencil)
    if not _suits_strips(cells, steps):
        return _count_tiles(cells, steps, wrap)
    counts = np.empty(cells.shape, np.uint8)
    if not _count_strips(cells.view(np.uint8), steps, counts):
        # Some true is not stored as 1, so count a copy in which every one is.
        _count_strips(cells.view(np.uint8).astype(np.bool_).view(np.uint8), steps, counts)
    _count_borders(cells, steps, wrap, counts)
    return counts


def _count_tiles(cells: NDArray[np.bool_], stencil: Stencil, wrap: bool) -> Bytes:
    counts = np.empty(cells.shape, np.uint8)
    for tile in tiles(cells, True, stencil, wrap):
        counts[tile.rows, tile.cols] = tile.counts[:, : tile.width]
    return counts


def _suits_strips(cells: NDArray[np.bool_], stencil: Stencil) -> bool:
    sides = zip(stencil.reach, cells.shape, strict=True)
    return (
        cells.shape[1] <= STRIP_CELLS <= cells.size / _FEWEST_STRIPS
        and cells.flags.c_contiguous
        and all(2 * reach < side * BORDER_SHARE for reach, side in sides)
    )


def _count_strips(mines: Bytes, stencil: Stencil, counts: Bytes) -> bool:
    """Fill in the counts of all but the borders. Return False if the mask has a byte above 1.

    NumPy takes any such byte for true, and Pillow's one-bit images use 255.
    """
    height, width = mines.shape
    down = stencil.reach[0]
    # The first and last of these rows would reach outside the array at their ends.
    rows = range(down + 1, height - down - 1, STRIP_CELLS // width)
    bands = [rows[at : at + _STRIPS_PER_BAND] for at in range(0, len(rows), _STRIPS_PER_BAND)]
    count = partial(_count_band, mines, stencil, counts, STRIP_CELLS // width)
    ends = max(mines[: 2 * down + 1].max(), mines[-1].max())
    return bool(ends <= 1) and all(map_in_threads(count, bands, mines.size))


def _count_band(mines: Bytes, stencil: Stencil, counts: Bytes, rows: int, tops: range) -> bool:
    """Do `_count_strips` for one band: the strips, each `rows` high, that begin at `tops`."""
    height, width = mines.shape
    down = stencil.reach[0]
    scratch = np.empty(rows * width, np.uint8)
    for top in tops:
        bottom = min(top + rows, height - down - 1)
        strip = counts[top:bottom].ravel()
        _add_steps(_FlatRows(mines.ravel(), width, top * width), stencil, strip, scratch)
        if mines[top + down : bottom + down].max() > 1:  # They are in the cache now.
            return False
    return True


def _count_borders(cells: NDArray[np.bool_], stencil: Stencil, wrap: bool, counts: Bytes) -> None:
    """Count the rows and columns that strips leave out or get wrong.

    Without its middle a board has the same borders, and is small enough to count as tiles.
    """
    down, right = stencil.reach
    for axis, depth in enumerate((down + 1, right)):
        if depth:
            ends = np.r_[: 2 * depth, -2 * depth : 0]
            hollow = cells[:, ends] if axis else cells[ends]
            thin = _count_tiles(hollow, stencil, wrap).swapaxes(0, axis)
            lines = counts.swapaxes(0, axis)
            lines[:depth], lines[-depth:] = thin[:depth], thin[-depth:]


def _add_steps(rows: _FlatRows, stencil: Stencil, counts: Bytes, scratch: Bytes) -> None:
    """Fill `counts` for the cells from `rows.start` on.

    With the king's stencil the very first and last counts are wrong.
    """
    mines, stride, start = rows
    size = len(counts)
    if stencil.steps == STENCILS["king"]:
        # Summing columns first takes four additions, not seven.
        columns = scratch[:size]
        np.add(mines[start - stride :][:size], mines[start + stride :][:size], out=counts)
        np.add(counts, mines[start:][:size], out=columns)
        counts[1:] += columns[:-1]
        counts[:-1] += columns[1:]
    else:
        counts.fill(0)
        for down, right in stencil.steps:
            counts += mines[start + down * stride + right :][:size]


def tiles(cells: NDArray[Any], mine: int, stencil: Stencil, wrap: bool) -> Iterator[Tile]:
    """The counts of the cells that equal `mine`, tile by tile in reading order."""
    height, width = cells.shape
    if wrap:
        stencil.check_wrap(width, height)
    else:
        # A step that leaves the board from every cell would only widen the margin.
        steps = stencil.steps
        stencil = Stencil(tuple(s for s in steps if abs(s[0]) < height and abs(s[1]) < width))
    if not cells.size:
        return
    tile_width = min(width, TILE_CELLS)
    tile_height = min(height, max(TILE_CELLS // (width + 2 * stencil.reach[1]), 1))
    window = _Window(stencil, tile_width, tile_height)
    for top in range(0, height, tile_height):
        rows = slice(top, min(top + tile_height, height))
        for left in range(0, width, tile_width):
            cols = slice(left, min(left + tile_width, width))
            window.fill(cells, mine, (rows, cols), wrap)
            yield Tile(rows, cols, *window.count(rows.stop - top))


class _Window:
    """The buffers in which tiles are counted."""

    def __init__(self, stencil: Stencil, width: int, height: int) -> None:
        self._stencil = stencil
        self._reach = down, right = stencil.reach
        # At least one spare column, where a caller can put line ends.
        self._stride = width + max(2 * right, 1)
        size = (height + 2 * down + 1) * self._stride
        self._mines = np.zeros(size, np.uint8)
        self._counts, self._columns = np.zeros((2, size), np.uint8)

    def fill(self, cells: NDArray[Any], mine: int, tile: tuple[slice, slice], wrap: bool) -> None:
        """Copy in a tile's mines and those of its margin."""
        window = self._mines.view(np.bool_).reshape(-1, self._stride)
        down, across = map(_stretches, tile, self._reach, cells.shape, (wrap, wrap))
        for rows, from_rows in down:
            for cols, from_cols in across:
                if from_rows is None or from_cols is None:
                    window[rows, cols] = False
                elif mine is True:
                    # A plain copy would keep a true that is not stored as 1.
                    np.not_equal(cells[from_rows, from_cols].view(np.uint8), 0, window[rows, cols])
                else:
                    np.equal(cells[from_rows, from_cols], mine, out=window[rows, cols])

    def count(self, height: int) -> tuple[Bytes, Bytes]:
        """The mines and the counts of the tile that was copied in."""
        stride, mines = self._stride, self._mines
        size = height * stride
        middle = self._reach[0] * stride + self._reach[1]
        # The king's very first count is wrong, so begin one cell early.
        spare = 1 if self._stencil.steps == STENCILS["king"] else 0
        counts = self._counts[: spare + size]
        _add_steps(_FlatRows(mines, stride, middle - spare), self._stencil, counts, self._columns)
        return mines[middle:][:size].reshape(height, stride), counts[spare:].reshape(height, stride)


def _stretches(
    part: slice, reach: int, length: int, wrap: bool
) -> list[tuple[slice, slice | None]]:
    """Along one axis, pair each slice of the window with the slice of board that fills it.

    Beyond an edge that does not wrap, None stands for the board's slice.
    """
    start, stop = part.start - reach, part.stop + reach
    stretches: list[tuple[slice, slice | None]] = []
    for shift in (-length, 0, length):
        first, last = max(start, shift), min(stop, shift + length)
        if first < last:
            source = slice(first - shift, last - shift) if wrap or not shift else None
            stretches.append((slice(first - start, last - start), source))
    return stretches


def _booleans(mask: ArrayLike) -> NDArray[np.bool_]:
    try:
        cells = np.asarray(mask)
    except ValueError:
        raise LayoutError("the mask is ragged: its rows must be of one length") from None
    if cells.shape == (0,):
        cells = cells.reshape(0, 0)
    if cells.ndim != 2:
        raise LayoutError(f"the mask must be a 2-D array of booleans, and this is {cells.ndim}-D")
    if cells.dtype == np.bool_:
        return cells
    mines: NDArray[np.bool_] = cells == 1
    if cells.size and not (cells.dtype.kind in "iufcO" and (mines | (cells == 0)).all()):
        raise LayoutError(
            f"the mask must hold booleans, or 0s and 1s, and this {cells.dtype} array has other "
            "values: say which cells are mines, as in 'array == 1'"
        )
    return mines
