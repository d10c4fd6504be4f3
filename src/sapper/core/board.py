"""The board: what a player orders."""

from dataclasses import dataclass
from typing import Self

from sapper.core.errors import BoardError
from sapper.core.grid import Grid
from sapper.core.header import Header
from sapper.core.limits import GAME_LIMIT
from sapper.core.words import integer, quoted

PRESETS = {"beginner": "9x9/10", "intermediate": "16x16/40", "expert": "30x16/99"}


@dataclass(frozen=True)
class Board:
    """A grid and a mine total that leaves at least one cell safe."""

    grid: Grid
    mine_total: int

    def __post_init__(self) -> None:
        GAME_LIMIT.check(self.grid.width, self.grid.height)
        if (total := integer(self.mine_total)) is None:
            raise BoardError(f"the mine total is an integer, not {self.mine_total!r}")
        vars(self)["mine_total"] = total
        if not 0 <= total < self.grid.size:
            raise BoardError(
                f"{self} is impossible: with one cell kept safe, "
                f"it holds 0 to {self.grid.size - 1:,} mines"
            )

    @classmethod
    def parse(cls, text: str, *, stencil: str | None = None, wrap: bool = False) -> Self:
        """Read `beginner`, `intermediate`, `expert` or `WIDTHxHEIGHT/MINES`, and any variant."""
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


def usual_board(grid: Grid) -> Board | None:
    """The preset of this grid's size, if there is one."""
    for board in map(Board.parse, PRESETS):
        if (board.grid.width, board.grid.height) == (grid.width, grid.height):
            return board
    return None
