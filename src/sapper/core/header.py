"""The line that holds what rows cannot: `30x16/99`, `9x9/10 knight wrap start E5`."""

import re
from typing import NamedTuple

from sapper.core.cell import Cell, cell_name, parse_cell
from sapper.core.errors import BoardError
from sapper.core.grid import STENCILS, Grid
from sapper.core.limits import LABEL_LIMIT, Limit
from sapper.core.words import listed, quoted, whole_number

_SIZE = r"([0-9]+) *[x\u00d7] *([0-9]+)(?: */ *([0-9]+))?"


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
        width, height, mine_total = (
            _number(digits) if digits else None for digits in match.group(1, 2, 3)
        )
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
        limit.check(width or 0, height or 0)
        return cls(Grid(width or 0, height or 0, stencil, wrap), mine_total, start)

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
