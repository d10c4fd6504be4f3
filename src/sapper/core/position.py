"""The position: what a player sees."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from sapper.core.board import Header
from sapper.core.cut import Cut, cut_text, parse_cut
from sapper.core.errors import PositionError, WrongTypeError
from sapper.core.grid import GAME_LIMIT, Cell, Grid, cell_name
from sapper.core.notebook import ArrayLike, Drawn, is_huge
from sapper.core.words import expect, integer, quoted

COVERED = "-"
FLAG = "F"
MINE = "*"
OPEN = "o"  #: An open cell whose number is not known.
DIGITS = "012345678"
SIGNS = DIGITS + COVERED + FLAG + MINE + OPEN  #: All that a cell can show.

#: The number that stands for each sign in an array or a nested list.
CODES = {**{digit: int(digit) for digit in DIGITS}, COVERED: -1, FLAG: -2, MINE: -3, OPEN: -4}

#: For `translate`: from signs to their codes as signed bytes.
TO_CODES = bytes.maketrans(SIGNS.encode(), bytes(CODES[sign] % 256 for sign in SIGNS))


@dataclass(frozen=True, repr=False)
class Position(Drawn, ArrayLike):
    """Numbers, covered cells, flags, known mines, and the mine total if it is known.

    The numbers are not checked against each other. The solver says whether any layout fits.
    A position may show only a part of its board: `cut` names the edges at which the board goes on.
    """

    grid: Grid
    signs: str  #: A sign for each cell in row order: a digit, `-`, `F`, `*` or `o`.
    mine_total: int | None = None
    cut: Cut = ()  #: Given in any form that `parse_cut` reads, such as `"top,left"` or `"all"`.

    def __post_init__(self) -> None:
        grid, total = self.grid, self.mine_total
        expect(grid, Grid, "a Grid")
        expect(self.signs, str, "the signs as text")
        GAME_LIMIT.check(grid.width, grid.height)
        if len(self.signs) != grid.size:
            raise PositionError(f"{Header(grid)} has {grid.size:,} cells, not {len(self.signs):,}")
        if self.signs.encode(errors="replace").translate(None, SIGNS.encode()):
            rest = self.signs.lstrip(SIGNS)
            where = cell_name(grid.cell(grid.size - len(rest)))
            raise PositionError(f"{quoted(rest[0])} at {where} is not 0 to 8, -, F, * or o")
        if total is not None:
            if integer(total) is None or total < 0:
                error = WrongTypeError if integer(total) is None else PositionError
                raise error(f"the mine total is an integer from 0, not {total!r}")
            vars(self)["mine_total"] = int(total)
        if self.cut != ():  # pylint: disable=use-implicit-booleaness-not-comparison
            vars(self)["cut"] = parse_cut(self.cut)

    @classmethod
    def parse(  # pylint: disable=too-many-arguments
        cls,
        text: str | Iterable[Any],
        mine_total: int | None = None,
        *,
        stencil: str | None = None,
        wrap: bool = False,
        signs: str | Mapping[str, object] | None = None,
        cut: str | Iterable[str] | None = None,
    ) -> Self:
        """Read rows of signs as Sapper or a person writes them, nested lists, or an array.

        Arguments overrule the text. `signs` says what the signs mean, as in `"covered=. flag=?"`.
        """
        from sapper.formats.reading import parse  # pylint: disable=cyclic-import

        given = {"mine_total": mine_total, "stencil": stencil, "wrap": wrap, "signs": signs}
        found = parse(text, "position", cut=cut, **given).require_position()
        return cls(found.grid, found.signs, found.mine_total, found.cut)

    def __str__(self) -> str:
        cut = [f"cut: {cut_text(self.cut)}"] if self.cut else []
        return "\n".join([str(Header(self.grid, self.mine_total)), *self.rows, *cut])

    def __repr__(self) -> str:
        if is_huge(self.grid):
            cut = f", cut {cut_text(self.cut)}" if self.cut else ""
            return f"<Position {Header(self.grid, self.mine_total)}{cut}>"
        return f"Position.parse({str(self)!r})"

    def __getitem__(self, cell: Cell | str) -> str:
        return self.signs[self.grid.index(cell)]

    @property
    def rows(self) -> list[str]:
        """Each row's signs."""
        return self.grid.rows(self.signs)

    @cached_property
    def covered(self) -> frozenset[Cell]:
        """The cells that are not open and not known mines. Flagged cells are among them."""
        return self._showing(COVERED + FLAG)

    @cached_property
    def flags(self) -> frozenset[Cell]:
        """The flagged cells."""
        return self._showing(FLAG)

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The mines that are known for a fact."""
        return self._showing(MINE)

    def number(self, cell: Cell | str) -> int | None:
        """The number that a cell shows; None if it shows none."""
        sign = self[cell]
        return int(sign) if sign in DIGITS else None

    def tolist(self) -> list[list[int]]:
        """Return the rows as numbers: 0 to 8, -1 covered, -2 flag, -3 known mine, -4 for `o`."""
        return [[CODES[sign] for sign in row] for row in self.rows]

    def codes(self) -> bytearray:
        """Return the numbers of `tolist` as a signed byte for each cell, in row order."""
        return bytearray(self.signs, "ascii").translate(TO_CODES)

    def mask(self, signs: str) -> bytes:
        """A byte for each cell in row order: 1 where it shows one of `signs`, else 0."""
        table = bytearray(256)
        for sign in signs:
            table[ord(sign)] = 1
        return self.signs.encode().translate(table)

    def _showing(self, signs: str) -> frozenset[Cell]:
        return self.grid.where(self.mask(signs))


def marked(position: Position, cells: Iterable[Cell], sign: str) -> Position:
    """Return a position with a sign on some cells."""
    signs = list(position.signs)
    for cell in cells:
        signs[position.grid.index(cell)] = sign
    return replace(position, signs="".join(signs))


def beside(position: Position, signs: str) -> frozenset[Cell]:
    """Return the cells that have a neighbour with one of these signs."""
    return position.grid.where(position.grid.count_around(position.mask(signs)))


def with_cut(position: Position, cut: str | Iterable[str] | None) -> Position:
    """Return a position with this cut in place of its own. None leaves it as it is."""
    return position if cut is None else replace(position, cut=parse_cut(cut))
