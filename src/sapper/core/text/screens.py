"""What the lines around a board that was copied from `classic` or `arcade` say about it."""

import re

from sapper.core.grid import Grid
from sapper.core.header import Header

_GAME_BEGINS = ("Sapper classic:", "Score:")
_MINES_LEFT = re.compile(r"Mines left to mark: (-?[0-9]{1,9})\b")
_TRAPS = re.compile(r"Score:.* ([0-9][0-9,]{0,10}) traps?\b")
_STENCILS = {"knight": r"\bknight\b", "cross": r"\bcross\b|share a side"}
_WRAP = r"\bwrap\b|edges are joined"


def screen_header(above: list[str], rows: list[str], below: list[str]) -> Header:
    """The variant and the mine total, as far as the screen gives them."""
    begins = [row for row, line in enumerate(above) if line.lstrip().startswith(_GAME_BEGINS)]
    # A seed is the player's own text, and may hold any word.
    told = [line.partition("  seed ")[0] for line in above[begins[-1] :]] if begins else []
    text = "\n".join(told)
    stencil = next((name for name, words in _STENCILS.items() if re.search(words, text)), "king")
    grid = Grid(len(rows[0]), len(rows), stencil, bool(re.search(_WRAP, text)))
    if traps := _TRAPS.match(text.lstrip()):
        return Header(grid, int(traps[1].replace(",", "")))
    if left := _MINES_LEFT.search("\n".join(below)):
        return Header(grid, int(left[1]) + sum(row.count("?") for row in rows))
    return Header(grid)
