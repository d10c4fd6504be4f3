"""Dealing, counting and flooding on many boards at once. A board is a row of an array.

Who neighbours whom still comes from `Grid`, and what a first click keeps clear from `kept_clear`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, kept_clear
from sapper.core.grid import Grid
from sapper.core.position import CODES, MINE

Bools = NDArray[np.bool_]
_MINE = np.array(CODES[MINE], np.int8)


class _Shift(NamedTuple):
    """The cells, on all the boards, whose index plus `stride` is a neighbour's."""

    stride: int
    cells: NDArray[np.int8]  #: As a 1 among 0s.
    bits: int  #: As the bits of one number.


class Boards:
    """The rules for up to `count` games on one board."""

    def __init__(self, board: Board, first_click: FirstClick | None, count: int) -> None:
        grid = board.grid
        self._mine_total, self._size = board.mine_total, grid.size
        self._offsets = np.arange(count) * grid.size
        self._kinds = np.frombuffer(grid.strides[0], np.uint8)
        examples = np.unique(self._kinds, return_index=True)[1].tolist()
        clear = [np.subtract(kept_clear(board, grid.cell(it), first_click), it) for it in examples]
        #: For each kind of first cell, the strides to the cells that must hold no mine.
        self._clear = np.array([np.resize(it, max(map(len, clear))) for it in clear], np.intp)
        self._passes = [self._shifts(grid, examples, wanted, count) for wanted in _passes(grid)]

    def deal(self, firsts: NDArray[np.integer], generator: np.random.Generator) -> Bools:
        """Return the mines of a uniform random layout for each first cell."""
        count, size, total = len(firsts), self._size, self._mine_total
        clear = self._clear[self._kinds[firsts]] + (self._offsets[:count] + firsts)[:, None]
        while True:
            # Each cell draws a key, and the lowest are the mines. After a tie, all draw again.
            drawn = generator.bit_generator.random_raw(count * size // 2 + 1)
            keys = drawn.view(np.uint32)[: count * size].reshape(count, size)
            keys.put(clear, 2**32 - 1)
            mines: Bools = keys < np.partition(keys, total)[:, total, None]
            if np.count_nonzero(mines) == count * total:
                return mines

    def label(self, mines: Bools) -> NDArray[np.int8]:
        """Return the code that each cell shows once it is open."""
        counts = ones = mines.view(np.int8).ravel()
        for shifts in self._passes:
            before, counts = counts, counts.copy()
            for stride, cells, _ in shifts:
                moved = before * cells[: len(ones)]
                if stride > 0:
                    counts[stride:] += moved[:-stride]
                else:
                    counts[:stride] += moved[-stride:]
        counts += (_MINE - counts) * ones  # Several times quicker than assigning through a mask.
        return counts.reshape(mines.shape)

    def flood(self, zeros: Bools, starts: NDArray[np.integer]) -> NDArray[np.intp]:
        """Return the cells that opening a zero on each board opens, as indices into all of them.

        The boards become one long integer, a bit to a cell. A round of the flood is then a few
        shifts, which cost less than as many calls of NumPy's.
        """
        inner, edge = _as_bits(zeros), np.zeros(zeros.size, np.bool_)
        edge[self._offsets[: len(starts)] + starts] = True
        front, reached = _as_bits(edge), 0
        while front:
            inner ^= front
            for shifts in self._passes:
                before = front
                for stride, _, bits in shifts:
                    front |= (before & bits) << stride if stride > 0 else (before & bits) >> -stride
            reached |= front
            front &= inner
        packed = np.frombuffer(reached.to_bytes(zeros.size // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0]

    def _shifts(
        self, grid: Grid, examples: list[int], wanted: Callable[[int, int], bool], count: int
    ) -> list[_Shift]:
        kinds_by_stride: dict[int, list[int]] = {}
        for kind, index in enumerate(examples):
            for other in grid.around(index):
                if wanted(index, other):
                    kinds_by_stride.setdefault(other - index, []).append(kind)
        shifts = []
        for stride, kinds in kinds_by_stride.items():
            cells = np.tile(np.isin(self._kinds, kinds), count)
            shifts.append(_Shift(stride, cells.view(np.int8), _as_bits(cells)))
        return shifts


def _passes(grid: Grid) -> list[Callable[[int, int], bool]]:
    """Return a test for the neighbours that each pass reaches.

    The usual eight are a step along the row and then one along the column: four shifts, not eight.
    """
    width = grid.width
    if grid.stencil != "king":
        return [lambda _index, _other: True]
    return [
        lambda index, other: index // width == other // width,
        lambda index, other: index % width == other % width,
    ]


def _as_bits(cells: Bools) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
