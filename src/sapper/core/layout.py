"""The layout: where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sapper.core.board import Board
from sapper.core.cell import Cell, cell_name
from sapper.core.errors import LayoutError
from sapper.core.grid import Grid
from sapper.core.header import Header
from sapper.core.limits import GAME_LIMIT
from sapper.core.words import as_text

_TO_SIGNS = bytes.maketrans(b"\0\1", b".*")
_TO_LABELS = bytes.maketrans(bytes(range(9)) + bytes(range(16, 25)), b"012345678" + b"*" * 9)


@dataclass(frozen=True, init=False, repr=False)
class Layout:
    """Where the mines are, and the start cell if it has one. A start cell is never a mine."""

    grid: Grid
    mask: bytes  #: A byte for each cell in row order: 1 for a mine, else 0.
    start: Cell | None

    def __init__(self, grid: Grid, mines: Iterable[Cell], start: Cell | None = None) -> None:
        GAME_LIMIT.check(grid.width, grid.height)
        mask = bytearray(grid.size)
        for cell in mines:
            mask[grid.index(cell)] = 1
        self._settle(grid, bytes(mask), start)

    @classmethod
    def from_mask(cls, grid: Grid, mask: bytes | bytearray, start: Cell | None = None) -> Self:
        """Build one from a byte for each cell in row order: 1 for a mine, else 0."""
        GAME_LIMIT.check(grid.width, grid.height)
        mask = bytes(mask)
        if len(mask) != grid.size or mask.translate(None, b"\0\1"):
            raise LayoutError(f"the mask of a {Header(grid)} layout is {grid.size:,} 0s and 1s")
        layout = cls.__new__(cls)
        layout._settle(grid, mask, start)
        return layout

    @classmethod
    def parse(
        cls, text: str | Iterable[str], *, stencil: str | None = None, wrap: bool = False
    ) -> Self:
        """Read rows of `*` and `.`, under an optional header."""
        from sapper.core.text.layouts import read_layout_text

        header, mask = read_layout_text(as_text(text), stencil=stencil, wrap=wrap)
        return cls.from_mask(header.grid, mask, header.start)

    def _settle(self, grid: Grid, mask: bytes, start: Cell | None) -> None:
        if 0 not in mask:
            raise LayoutError("every cell is a mine: a layout needs a safe one")
        if start is not None:
            start = grid.cell(index := grid.index(start))
            if mask[index]:
                raise LayoutError(f"the start cell, {cell_name(start)}, is a mine")
        vars(self).update(grid=grid, mask=mask, start=start)

    def __str__(self) -> str:
        return "\n".join([str(Header(self.grid, self.mine_total, self.start)), *self.rows])

    def __repr__(self) -> str:
        return f"Layout.parse({str(self)!r})"

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The mined cells."""
        return self.grid.where(self.mask)

    @cached_property
    def mine_total(self) -> int:
        """How many mines there are."""
        return self.mask.count(1)

    @property
    def board(self) -> Board:
        """The board that this is a layout of."""
        return Board(self.grid, self.mine_total)

    @property
    def rows(self) -> list[str]:
        """Each row as `*` and `.`."""
        return self.grid.rows(self.mask.translate(_TO_SIGNS).decode())

    @cached_property
    def labels(self) -> bytes:
        """What each cell shows once it is open, in row order: a digit or `*`."""
        counts = int.from_bytes(self.grid.count_around(self.mask))
        both = counts | int.from_bytes(self.mask) << 4
        return both.to_bytes(self.grid.size).translate(_TO_LABELS)

    @cached_property
    def bbbv(self) -> int:
        """3BV: the fewest opens that clear it."""
        from sapper.core.score import bbbv_solved

        return bbbv_solved(self.grid, self.labels, self.labels)

    def is_mine(self, cell: Cell) -> bool:
        """Whether a cell holds a mine."""
        return bool(self.mask[self.grid.index(cell)])

    def number(self, cell: Cell) -> int:
        """How many of a cell's neighbours are mines."""
        return sum(self.mask[index] for index in self.grid.around(self.grid.index(cell)))
