"""Reading a position's text form."""

from sapper.core.errors import PositionError
from sapper.core.grid import Grid
from sapper.core.header import Header


def read_position_text(text: str, *, stencil: str | None, wrap: bool) -> tuple[Header, str]:
    """The header, stated or implied, and a sign for each cell."""
    rows = [line.strip() for line in text.strip().splitlines()]
    header = Header.parse(rows[0]) if rows else None
    rows = rows[1:] if header else rows
    if not rows:
        raise PositionError("the position has no rows")
    stated = header.grid if header else Grid(len(rows[0]), len(rows))
    grid = Grid(stated.width, stated.height, stencil or stated.stencil, wrap or stated.wrap)
    return Header(grid, header.mine_total if header else None), "".join(rows)
