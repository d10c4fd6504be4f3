"""Cells and the grid, which is the only place that knows who neighbours whom.

A cell is `(row, col)` from zero for programs, and `C7` for people. Hot loops name a cell by its
index, `row * width + col`, and keep a byte for each cell.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, product
from typing import NamedTuple, TypeAlias

from sapper.core.errors import BoardError, CellError, LimitError, WrongTypeError
from sapper.core.words import expect, integer, listed, quoted

Cell: TypeAlias = tuple[int, int]

#: For each stencil, a sentence that says which cells are neighbours.
NEIGHBOURS = {
    "king": "Neighbours touch at a side or a corner.",
    "knight": "Neighbours are a knight's move apart.",
    "cross": "Only the four that share a side are neighbours.",
}
WRAPPED = "Opposite edges are joined."

#: The (down, right) steps from a cell to its neighbours. Each stencil is its own mirror image.
STENCILS: dict[str, tuple[tuple[int, int], ...]] = {
    "king": ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)),
    "knight": ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)),
    "cross": ((-1, 0), (0, -1), (0, 1), (1, 0)),
}


def row_name(row: int) -> str:
    """A row's letters: `A` to `Z`, then `AA`."""
    before, letter = divmod(row, 26)
    return (row_name(before - 1) if before > 0 else "") + chr(ord("A") + letter)


def cell_name(cell: Cell | str) -> str:
    """`C7` for `(2, 6)`."""
    cell = as_cell(cell)
    try:
        row, col = cell
        if row >= 0 and col >= 0:
            return f"{row_name(row)}{col + 1}"
    except (TypeError, ValueError):
        raise _not_a_cell(cell) from None
    raise CellError(f"{cell} is off the board: rows and columns count from 0")


def parse_cell(text: str) -> Cell:
    """`(2, 6)` for `C7`, `c 7` or `c,7`."""
    expect(text, str, "a cell's name")
    match = re.fullmatch(r"([A-Za-z]{1,7})[\s,]*0*([1-9][0-9]{0,8})", text.strip())
    if not match:
        raise CellError(f"{quoted(text)} is not a cell: give row letters and a column, such as C7")
    row = 0
    for letter in match[1].upper():
        row = row * 26 + ord(letter) - ord("A") + 1
    return row - 1, int(match[2]) - 1


def as_cell(cell: Cell | str) -> Cell:
    """Return a cell that is given as itself or by its name."""
    return parse_cell(cell) if isinstance(cell, str) else cell


class Limit(NamedTuple):
    """The largest number of cells that a job accepts, and the job's name for messages."""

    cells: int
    job: str

    def check(self, width: int, height: int) -> None:
        """Refuse a size that is over the limit."""
        if width * height > self.cells:
            raise LimitError(
                f"{width}x{height} is {width * height:,} cells; "
                f"the limit for {self.job} is {self.cells:,}"
            )


GAME_LIMIT = Limit(16_000_000, "a game")
SOLVER_LIMIT = Limit(1_000_000, "the solver")
LABEL_LIMIT = Limit(400_000_000, "labelling, and for any grid,")


@dataclass(frozen=True)
class Grid:
    """Width, height, stencil, and whether the edges wrap."""

    width: int
    height: int
    stencil: str = "king"
    wrap: bool = False

    def __post_init__(self) -> None:
        width, height = integer(self.width), integer(self.height)
        if width is None or height is None or min(width, height) < 1:
            error = WrongTypeError if None in (width, height) else BoardError
            raise error(
                f"a grid cannot be {self.width!r}x{self.height!r}: its sides are integers from 1"
            )
        vars(self).update(width=width, height=height, wrap=bool(self.wrap))
        LABEL_LIMIT.check(self.width, self.height)
        if not isinstance(self.stencil, str) or self.stencil not in STENCILS:
            choices = listed(STENCILS, "or")
            error = BoardError if isinstance(self.stencil, str) else WrongTypeError
            raise error(f"{quoted(str(self.stencil))} is not a stencil: choose {choices}")
        if self.wrap:
            check_wrap(self.width, self.height, (self.reach, self.reach))

    def __reduce__(self) -> tuple[type["Grid"], tuple[int, int, str, bool]]:
        """Pickle the four fields without the cached tables."""
        return Grid, (self.width, self.height, self.stencil, self.wrap)

    def __contains__(self, cell: Cell | str) -> bool:
        cell = as_cell(cell)
        try:
            row, col = cell
            return 0 <= row < self.height and 0 <= col < self.width
        except (TypeError, ValueError):
            raise _not_a_cell(cell) from None

    def __iter__(self) -> Iterator[Cell]:
        return product(range(self.height), range(self.width))

    @property
    def size(self) -> int:
        """How many cells there are."""
        return self.width * self.height

    @property
    def middle(self) -> Cell:
        """The middle cell. On a side of even length it is the one just past the centre."""
        return self.height // 2, self.width // 2

    @property
    def variant(self) -> str:
        """How it differs from the usual grid, as `knight wrap`; empty where it does not."""
        stencil = "" if self.stencil == "king" else self.stencil
        return f"{stencil} wrap".strip() if self.wrap else stencil

    @cached_property
    def reach(self) -> int:
        """How many rows or columns away a neighbour can be."""
        return max(down for down, _ in STENCILS[self.stencil])

    def with_variant(self, stencil: str | None, wrap: bool) -> "Grid":
        """Return this grid with another stencil, if one is given, and wrapping if asked for."""
        return Grid(self.width, self.height, stencil or self.stencil, wrap or self.wrap)

    def index(self, cell: Cell | str) -> int:
        """The index of a cell, which must be on the grid."""
        if isinstance(cell, str):
            cell = parse_cell(cell)
        try:
            row, col = cell
            if row in range(self.height) and col in range(self.width):
                return int(row) * self.width + int(col)
            name = cell_name(cell) if min(cell) >= 0 else str(cell)
        except (TypeError, ValueError):
            raise _not_a_cell(cell) from None
        last = cell_name((self.height - 1, self.width - 1))
        raise CellError(f"{name} is off the board, which runs from A1 to {last}")

    def cell(self, index: int) -> Cell:
        """The cell at an index."""
        return divmod(index, self.width)

    def cells(self, indices: Iterable[int]) -> frozenset[Cell]:
        """The cells at these indices."""
        width = self.width
        return frozenset(divmod(index, width) for index in indices)

    def where(self, mask: Iterable[int]) -> frozenset[Cell]:
        """Return the cells whose entry in `mask` is not zero."""
        return self.cells(compress(range(self.size), mask))

    def rows(self, signs: str) -> list[str]:
        """Split text that has a sign for each cell into rows."""
        return [signs[start : start + self.width] for start in range(0, self.size, self.width)]

    def neighbours(self, cell: Cell | str) -> list[Cell]:
        """A cell's neighbours."""
        return [self.cell(index) for index in self.around(self.index(cell))]

    def around(self, index: int) -> list[int]:
        """The indices of the neighbours of the cell at an index."""
        kinds, strides = self.strides
        return [index + stride for stride in strides[kinds[index]]]

    @cached_property
    def strides(self) -> tuple[bytes, list[tuple[int, ...]]]:
        """A table for hot loops: the neighbours of `i` are `i + s for s in strides[kinds[i]]`.

        Returns `kinds` and `strides`. Only cells near an edge differ, so there are few kinds.
        """
        rows, row_kinds = _kinds(self.height, self.reach)
        cols, col_kinds = _kinds(self.width, self.reach)
        # A cell's kind is row_kind * len(cols) + col_kind. `translate` adds to a whole row at once.
        kinds_in_row = [
            col_kinds.translate(bytes(range(row_kind * len(cols), 256)).ljust(256))
            for row_kind in range(len(rows))
        ]
        strides = [self._strides_at(row, col) for row in rows for col in cols]
        return b"".join(map(kinds_in_row.__getitem__, row_kinds)), strides

    def _strides_at(self, row: int, col: int) -> tuple[int, ...]:
        cells = [(row + down, col + right) for down, right in STENCILS[self.stencil]]
        if self.wrap:
            cells = [(down % self.height, right % self.width) for down, right in cells]
        return tuple((r - row) * self.width + c - col for r, c in cells if (r, c) in self)

    def count_around(self, mask: bytes) -> bytes:
        """For each cell, how many neighbours are 1 in `mask`, which holds 0s and 1s.

        The board becomes one long integer, a byte to a cell, so that one shift and one addition
        serve every cell at once. That is a hundred times faster than a loop, without NumPy.
        """
        width, reach = self.width, self.reach
        rows = [mask[start : start + width] for start in range(0, self.size, width)]
        stride = width + 2 * reach
        if self.wrap:
            rows = [*rows[-reach:], *rows, *rows[:reach]]
            padded = b"".join([row[-reach:] + row + row[:reach] for row in rows])
        else:
            padded = bytes(reach * stride + reach) + bytes(2 * reach).join(rows)
        board = int.from_bytes(padded, "little")
        total = sum(
            board >> 8 * ((reach + down) * stride + reach + right)
            for down, right in STENCILS[self.stencil]
        )
        counts = total.to_bytes((self.height + 2 * reach) * stride, "little")
        starts = range(0, self.height * stride, stride)
        return b"".join([counts[start : start + width] for start in starts])


def check_wrap(width: int, height: int, reach: tuple[int, int]) -> None:
    """Refuse a size on which a stencil of this reach, in rows and columns, would meet itself."""
    rows, cols = (2 * steps + 1 for steps in reach)
    if width < cols or height < rows:
        raise BoardError(f"{width}x{height} is too small to wrap: the stencil needs {cols}x{rows}")


def _not_a_cell(value: object) -> WrongTypeError:
    return WrongTypeError(f"{quoted(str(value))} is not a cell: give (row, col), from 0, or C7")


def _kinds(side: int, reach: int) -> tuple[list[int], bytes]:
    """Group the places along a side by distance from an edge; all inner places are one kind.

    Returns one example of each kind, and the kind of every place.
    """
    if side <= 2 * reach + 1:
        return list(range(side)), bytes(range(side))
    inner = bytes([reach]) * (side - 2 * reach)
    kinds = bytes(range(reach)) + inner + bytes(range(reach + 1, 2 * reach + 1))
    return [*range(reach + 1), *range(side - reach, side)], kinds


def describe_variant(grid: Grid) -> list[str]:
    """Return a sentence for each way in which a grid differs from the usual one."""
    sentences = [] if grid.stencil == "king" else [NEIGHBOURS[grid.stencil]]
    return [*sentences, WRAPPED] if grid.wrap else sentences


def variant_keys(grid: Grid) -> dict[str, object]:
    """Return the keys that give a grid's variant in JSON; none for the usual grid."""
    return {"stencil": grid.stencil, "wrap": grid.wrap} if grid.variant else {}
