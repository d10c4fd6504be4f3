"""The layout: where the mines are."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from sapper.core.board import Board, Header
from sapper.core.errors import FormatError, LayoutError, WrongTypeError
from sapper.core.grid import GAME_LIMIT, Cell, Grid, cell_name
from sapper.core.notebook import ArrayLike, Drawn, is_huge
from sapper.core.words import expect

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")
_TO_SIGNS = bytes.maketrans(b"\0\1", b".*")
_TO_LABELS = bytes.maketrans(bytes(range(9)) + bytes(range(16, 25)), b"012345678" + b"*" * 9)


@dataclass(frozen=True, init=False, repr=False)
class Layout(Drawn, ArrayLike):
    """Where the mines are, and the start cell if it has one. A start cell is never a mine."""

    grid: Grid
    mask: bytes  #: A byte for each cell in row order: 1 for a mine, else 0.
    start: Cell | None

    def __init__(
        self, grid: Grid, mines: Iterable[Cell | str], start: Cell | str | None = None
    ) -> None:
        expect(grid, Grid, "a Grid")
        expect(mines, Iterable, "the mines as cells")
        GAME_LIMIT.check(grid.width, grid.height)
        mask = bytearray(grid.size)
        for cell in mines:
            mask[grid.index(cell)] = 1
        self._set_fields(grid, bytes(mask), start)

    @classmethod
    def from_mask(
        cls, grid: Grid, mask: bytes | bytearray, start: Cell | str | None = None
    ) -> Self:
        """Build one from a byte for each cell in row order: 1 for a mine, else 0."""
        expect(grid, Grid, "a Grid")
        GAME_LIMIT.check(grid.width, grid.height)
        try:
            expect(mask, Iterable, "bytes")  # From a number, `bytes` would make that many zeros.
            mask = bytes(mask)
        except (TypeError, ValueError):
            raise WrongTypeError("expected the mask as bytes, each 0 or 1") from None
        if len(mask) != grid.size or mask.translate(None, b"\0\1"):
            raise LayoutError(
                f"the mask of a {Header(grid)} layout is {grid.size:,} 0s and 1s, a byte each"
            )
        layout = cls.__new__(cls)
        layout._set_fields(grid, mask, start)
        return layout

    @classmethod
    def parse(
        cls,
        text: str | Iterable[Any],
        *,
        stencil: str | None = None,
        wrap: bool = False,
        signs: str | Mapping[str, object] | None = None,
    ) -> Self:
        """Read rows of `*` and `.` or of other signs, nested lists, or an array: true is a mine.

        `signs` says what the signs mean, as in `"mine=x safe=o"`.
        """
        from sapper.formats.reading import parse  # pylint: disable=cyclic-import

        found = parse(text, "layout", stencil=stencil, wrap=wrap, signs=signs).require_layout()
        return cls.from_mask(found.grid, found.mask, found.start)

    def _set_fields(self, grid: Grid, mask: bytes, start: Cell | str | None) -> None:
        if 0 not in mask:
            raise LayoutError("every cell is a mine: a layout needs a safe one")
        if start is not None:
            index = grid.index(start)
            start = grid.cell(index)
            if mask[index]:
                raise LayoutError(f"the start cell, {cell_name(start)}, is a mine")
        vars(self).update(grid=grid, mask=mask, start=start)

    def __str__(self) -> str:
        return "\n".join([str(Header(self.grid, self.mine_total, self.start)), *self.rows])

    def __repr__(self) -> str:
        if is_huge(self.grid):
            return f"<Layout {Header(self.grid, self.mine_total, self.start)}>"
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
        both = counts | int.from_bytes(self.mask) << 4  # Each byte: the count, plus 16 for a mine.
        return both.to_bytes(self.grid.size).translate(_TO_LABELS)

    @cached_property
    def bbbv(self) -> int:
        """3BV: the fewest opens that clear it."""
        from sapper.core.score import bbbv_solved

        return bbbv_solved(self.grid, self.labels, self.labels)

    def tolist(self) -> list[list[bool]]:
        """Return the rows as lists, with True for a mine."""
        return [[sign == "*" for sign in row] for row in self.rows]

    def is_mine(self, cell: Cell | str) -> bool:
        """Whether a cell holds a mine."""
        return bool(self.mask[self.grid.index(cell)])

    def number(self, cell: Cell | str) -> int:
        """How many of a cell's neighbours are mines."""
        return sum(self.mask[index] for index in self.grid.around(self.grid.index(cell)))


def as_layout(layout: Layout | str) -> Layout:
    """Return a layout that is given as itself or as text."""
    expect(layout, Layout | str, "a Layout")
    return layout if isinstance(layout, Layout) else Layout.parse(layout)


def with_variant(layout: Layout, stencil: str | None, wrap: bool) -> Layout:
    """Return the same mines and start cell on `layout.grid.with_variant(stencil, wrap)`."""
    return Layout.from_mask(layout.grid.with_variant(stencil, wrap), layout.mask, layout.start)


def to_bitmap(mask: bytes) -> bytes:
    """Return a bit for each cell of a mask, highest bit first, padded with zeros to a byte."""
    spare = -len(mask) % 8
    return (int(mask.translate(_TO_DIGITS), 2) << spare).to_bytes((len(mask) + spare) // 8)


def from_bitmap(bitmap: int, bits: int, grid: Grid) -> bytes:
    """Return the mask in a bitmap that is `bits` long. Cells that it does not reach are safe."""
    digits = f"{bitmap:0{bits}b}".encode()
    if b"1" in digits[grid.size :]:
        raise FormatError(f"a mine lies beyond the last cell of {grid.width}x{grid.height}")
    return digits[: grid.size].translate(_FROM_DIGITS).ljust(grid.size, b"\0")
