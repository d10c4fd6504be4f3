"""Boards for people and language models to read: in emoji, as spoilers, or under labels."""

from collections.abc import Iterable

from sapper.core.board import Header
from sapper.core.cut import cut_text
from sapper.core.errors import FormatError
from sapper.core.game import Game
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.drawing.tables import BoardTable

_KEYCAP = "\ufe0f\u20e3"
_EMOJI = {digit: digit + _KEYCAP for digit in DIGITS} | {COVERED: "🟦", FLAG: "🚩", MINE: "💣"}


def write_labelled(held: Layout | Position) -> str:
    """Return Sapper's own signs under column numbers, and after row letters."""
    lines = BoardTable(held.grid.width, held.grid.height).draw(held.rows)
    return _framed(held, lines, held.start if isinstance(held, Layout) else None)


def write_emoji(held: Layout | Position) -> str:
    """Return a position in emoji, or a layout with all its numbers."""
    signs = held.signs if isinstance(held, Position) else held.labels.decode()
    if OPEN in signs:
        raise FormatError("emoji has no sign for an open cell whose number is not known")
    table = str.maketrans(_EMOJI)
    return _framed(held, (row.translate(table) for row in held.grid.rows(signs)))


def write_spoilers(layout: Layout) -> str:
    """Return a layout to play in a chat: all but what its start cell opens is a `||spoiler||`."""
    grid = layout.grid
    rows = (
        "".join(
            f"||{_EMOJI[label]}||" if sign == COVERED else _EMOJI[label]
            for label, sign in zip(labels, signs, strict=True)
        )
        for labels, signs in zip(grid.rows(layout.labels.decode()), Game(layout).rows, strict=True)
    )
    return _framed(layout, rows)


def _framed(held: Layout | Position, lines: Iterable[str], start: Cell | None = None) -> str:
    """Return a board's lines with what they cannot hold, as in Sapper's own text."""
    cut = held.cut if isinstance(held, Position) else ()
    header = str(Header(held.grid, held.mine_total, start))
    return "\n".join([header, *lines, *([f"cut: {cut_text(cut)}"] if cut else [])])
