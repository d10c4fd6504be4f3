"""The board, a grid with a mine total; and the header line that describes one: `30x16/99`."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from sapper.core.errors import BoardError, WrongTypeError
from sapper.core.grid import (
    GAME_LIMIT,
    LABEL_LIMIT,
    STENCILS,
    Cell,
    Grid,
    Limit,
    cell_name,
    parse_cell,
)
from sapper.core.words import expect, integer, listed, quoted, whole_number

_SIZE = r"([0-9]+) *[x\u00d7] *([0-9]+)(?: */ *([0-9]+))?"

PRESETS = {"beginner": "9x9/10", "intermediate": "16x16/40", "expert": "30x16/99"}


class Header(NamedTuple):
    """A grid, with the mine total and the start cell where they are known."""

    grid: Grid
    mine_total: int | None = None
    start: Cell | None = None

    @classmethod
    def parse(cls, line: str, limit: Limit = LABEL_LIMIT) -> "Header | None":
        """Read a header. None if the line does not begin with a size."""
        match = re.fullmatch(rf"{_SIZE}((?:[\s,;].*)?)", line.strip().lower())
        if not match:
            return None
        width, height = _number(match[1]), _number(match[2])
        mine_total = _number(match[3]) if match[3] else None
        stencil, wrap, start = "king", False, None
        words = iter(re.findall(r"[^\s,;]+", match[4]))
        for word in words:
            if word in STENCILS:
                stencil = word
            elif word == "wrap":
                wrap = True
            elif word == "start":
                start = parse_cell(next(words, ""))
            else:
                known = listed([*STENCILS, "wrap", "start CELL"], "or")
                raise BoardError(f"{quoted(word)} cannot follow a size: expected {known}")
        limit.check(width, height)
        return cls(Grid(width, height, stencil, wrap), mine_total, start)

    def __str__(self) -> str:
        total = "" if self.mine_total is None else f"/{self.mine_total}"
        start = "" if self.start is None else f"start {cell_name(self.start)}"
        size = f"{self.grid.width}x{self.grid.height}{total}"
        return " ".join(filter(None, (size, self.grid.variant, start)))


def _number(digits: str) -> int:
    number = whole_number(digits)
    if number is None:
        raise BoardError(f"{quoted(digits)} is far too large for a board")
    return number


@dataclass(frozen=True)
class Board:
    """A grid and a mine total that leaves at least one cell safe."""

    grid: Grid
    mine_total: int

    def __post_init__(self) -> None:
        expect(self.grid, Grid, "a Grid")
        GAME_LIMIT.check(self.grid.width, self.grid.height)
        if (total := integer(self.mine_total)) is None:
            raise WrongTypeError(f"the mine total is an integer, not {self.mine_total!r}")
        vars(self)["mine_total"] = total
        if not 0 <= total < self.grid.size:
            raise BoardError(
                f"{self} is impossible: with one cell kept safe, "
                f"it holds 0 to {self.grid.size - 1:,} mines"
            )

    @classmethod
    def parse(cls, text: str, *, stencil: str | None = None, wrap: bool = False) -> Self:
        """Read `beginner`, `intermediate`, `expert` or `WIDTHxHEIGHT/MINES`, and any variant."""
        expect(text, str, "a board, such as 'expert'")
        name, _, variant = text.strip().partition(" ")
        header = Header.parse(f"{PRESETS.get(name.lower(), name)} {variant}", GAME_LIMIT)
        if header is None or header.mine_total is None or header.start is not None:
            raise BoardError(
                f"{quoted(text)} is not a board: give {', '.join(PRESETS)} "
                "or WIDTHxHEIGHT/MINES, such as 12x10/20"
            )
        return cls(header.grid.with_variant(stencil, wrap), header.mine_total)

    def __str__(self) -> str:
        return str(Header(self.grid, self.mine_total))

    @property
    def preset(self) -> str | None:
        """The name of the preset with this size and total, whatever the variant."""
        size = str(self).partition(" ")[0]
        return next((name for name, text in PRESETS.items() if text == size), None)

    @property
    def title(self) -> str:
        """Its name for players: `Expert`, `Beginner knight wrap` or `12x10/20`."""
        return f"{self.preset.title()} {self.grid.variant}".strip() if self.preset else str(self)


def as_board(board: Board | str) -> Board:
    """Return a board that is given as itself or as text, such as `expert`."""
    return board if isinstance(board, Board) else Board.parse(board)


def usual_board(grid: Grid) -> Board | None:
    """Return the preset board with this grid's width and height, or None."""
    for board in map(Board.parse, PRESETS):
        if (board.grid.width, board.grid.height) == (grid.width, grid.height):
            return board
    return None
