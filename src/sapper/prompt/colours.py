"""The colours and signs of both games. The terminal's own sixteen colours suit its theme."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sapper.core.game import Game
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import MINE

BOLD = "1"
DIM = "2"
UNDERLINED = "4"
REVERSED = "7"
RED = "31"
GREEN = "32"
YELLOW = "33"
MAGENTA = "35"
CYAN = "36"
BLUE = "94"

TITLE = f"{BOLD};{CYAN}"
GOOD = f"{BOLD};{GREEN}"
BAD = f"{BOLD};{RED}"


def painted(text: str, *styles: str) -> str:
    """Return `text` between the codes that turn these styles on and off."""
    codes = ";".join(filter(None, styles))
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


class Glyph(NamedTuple):
    """The character that stands for a sign, and its style."""

    char: str
    style: str = ""


def sign_rows(game: Game, shown: Layout | None = None) -> list[str]:
    """Return the game's signs, row by row, with the mines of `shown` laid over them."""
    rows = list(game.rows)
    if shown is None:
        return rows
    return [
        "".join([MINE if under == MINE else sign for sign, under in zip(row, hidden, strict=True)])
        for row, hidden in zip(rows, shown.rows, strict=True)
    ]


def paint_cells(
    rows: list[str], glyphs: Mapping[str, Glyph], lit: Mapping[Cell, str], *, colour: bool
) -> Sequence[Sequence[str]]:
    """Return rows of signs as the cells of a table. `lit` adds a style to some cells."""
    if not colour:
        chars = {ord(sign): glyph.char for sign, glyph in glyphs.items()}
        return [row.translate(chars) for row in rows]
    usual = {sign: painted(*glyph) for sign, glyph in glyphs.items()}
    cells = [[usual[sign] for sign in row] for row in rows]
    for (row, col), style in lit.items():
        cells[row][col] = painted(*glyphs[rows[row][col]], style)
    return cells
