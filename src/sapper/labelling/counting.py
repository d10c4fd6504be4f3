"""Counting every cell's neighbours at once: a stencil convolution on NumPy.

The board is taken in tiles small enough to stay in the processor's cache. A tile is copied, with
the margin that the stencil reaches into, to one flat buffer. There each step of the stencil is a
fixed offset, so one long addition serves the whole tile, however narrow its rows are.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper.core.errors import LayoutError
from sapper.core.grid import LABEL_LIMIT, STENCILS
from sapper.labelling.stencil import Stencil

Bytes: TypeAlias = NDArray[np.uint8]

TILE_CELLS = 1 << 19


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


def count_neighbours(mask: ArrayLike, *, stencil: str = "king", wrap: bool = False) -> Bytes:
    """For each cell of a 2-D array of booleans, how many of its neighbours are true.

    `stencil` is a name or a picture, and `wrap` joins opposite edges.
    """
    cells = _booleans(mask)
    LABEL_LIMIT.check(cells.shape[1], cells.shape[0])
    counts = np.empty(cells.shape, np.uint8)
    for tile in tiles(cells, True, Stencil.parse(stencil), wrap):
        counts[tile.rows, tile.cols] = tile.counts[:, : tile.width]
    return counts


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
                    window[rows, cols] = cells[from_rows, from_cols]
                else:
                    np.equal(cells[from_rows, from_cols], mine, out=window[rows, cols])

    def count(self, height: int) -> tuple[Bytes, Bytes]:
        """The mines and the counts of the tile that was copied in."""
        stride, mines = self._stride, self._mines
        size = height * stride
        middle = self._reach[0] * stride + self._reach[1]
        counts = self._counts[1 : size + 1]
        if self._stencil.steps == STENCILS["king"]:
            # Summing columns first takes four additions, not seven.
            above_and_below, columns = self._counts[: size + 2], self._columns[: size + 2]
            np.add(mines[: size + 2], mines[2 * stride :][: size + 2], out=above_and_below)
            np.add(above_and_below, mines[stride:][: size + 2], out=columns)
            counts += columns[:-2]
            counts += columns[2:]
        else:
            counts.fill(0)
            for down, right in self._stencil.steps:
                counts += mines[middle + down * stride + right :][:size]
        return mines[middle:][:size].reshape(height, stride), counts.reshape(height, stride)


def _stretches(
    part: slice, reach: int, length: int, wrap: bool
) -> list[tuple[slice, slice | None]]:
    """Along one axis: each stretch of the window, and the stretch of board that fills it."""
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
