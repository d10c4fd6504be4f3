"""Tiles: a cell's look as characters and colours. No two looks differ by colour alone."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from sapper.core.position import COVERED, FLAG, MINE, OPEN
from sapper.core.words import group_letter
from sapper.drawing.scene import Look, Mark, grade_of, whole_percent
from sapper.tui.appearance import Palette


class TileSize(NamedTuple):
    """The columns and lines that a cell takes. A line is about as high as two columns are wide."""

    width: int
    height: int


SMALL, MEDIUM, LARGE = TileSize(2, 1), TileSize(4, 2), TileSize(6, 3)
WIDE = TileSize(3, 1)  #: For a window that has the columns for larger cells, but not the lines.

RISK_SIGNS = "✓.:+%!"  #: One for each grade of risk.

# Under the cursor, a cell with one of these takes the cursor's colour. Others keep their own.
_FAINT_MARKS = (None, Mark.PRESSED, Mark.REVEALED, Mark.WON, Mark.HIDDEN, Mark.TRAIL)


def risk_text(risk: float) -> str:
    """Return the risk of an undecided cell in three characters."""
    return f"{whole_percent(risk)}%"


class Painter(NamedTuple):
    """How tiles are drawn on this screen."""

    palette: Palette
    size: TileSize
    colourless: bool


class _Face(NamedTuple):
    sign: str
    ink: str
    fill: str
    underline: bool = False


@lru_cache(maxsize=4096)
def tile(painter: Painter, look: Look, odd: int, cursor: bool) -> tuple[tuple[Segment, ...], ...]:
    """Return the segments of each line of a cell. `odd` is its colour on a chessboard."""
    if look.sign == MINE and look.mark is not Mark.DOUBTFUL:  # A known mine needs no pointing out.
        look = Look(MINE)
    palette, size, _ = painter
    sign, ink, fill, underline = _face(painter, look, odd)
    marked = look.mark not in _FAINT_MARKS
    # The cursor hides no mark. A sign of two characters leaves no room for its arrow.
    if cursor and (sign[1:] or (look.sign != MINE and not marked)):
        ink, fill = palette.on_bright, palette.cursor
    # Many terminals show one of their 16 colours in bold as another of them.
    bold = sign not in "·■.:" and (painter.colourless or ink.startswith("#"))
    if cursor:  # Reversed, it shows without colour too.
        style = Style(color=fill, bgcolor=ink, bold=bold, underline=underline, reverse=True)
    else:
        style = Style(color=ink, bgcolor=fill, bold=bold, underline=underline)
    if size.height == 1:  # Where a marked cell keeps its colours, an arrow is the cursor.
        text = f"{sign}{'◀' if cursor and marked else ' '}"[:2]
        return ((Segment(text.rjust(size.width), style),),)
    if look.sign == COVERED and look.mark is None and look.risk and look.risk < 1:
        sign, style = "·" if look.remote else risk_text(look.risk), style + Style(bold=False)
    elif cursor:
        sign = f"[{sign}]" if len(sign) + 3 <= size.width else f"{sign}◀"
    return _large(painter, sign, style, fill)


def _large(painter: Painter, sign: str, style: Style, fill: str) -> tuple[tuple[Segment, ...], ...]:
    """A square with a gap around it, whose top and bottom are parts of lines."""
    palette, size, _ = painter
    width = size.width - 1
    gap = Segment(" ", Style(bgcolor=palette.paper))
    middle = (Segment(f"{sign:^{width}}", style), gap)
    edge = Style(color=fill, bgcolor=palette.paper)
    if size == MEDIUM:
        return (Segment("▄" * width, edge), gap), middle
    foot = Segment("▂" * width, Style(color=palette.paper, bgcolor=fill))
    return (Segment("▆" * width, edge), gap), middle, (foot, gap)


def _face(painter: Painter, look: Look, odd: int) -> _Face:
    palette, sign = painter.palette, look.sign
    # Large tiles have gaps between them, so they need no chessboard.
    odd = odd if painter.size.height == 1 else 0
    covered, opened, dark = palette.covered[odd], palette.opened[odd], palette.on_bright
    deadly = palette.heat[-1]
    plain = {
        COVERED: _Face("■" if painter.colourless else "·", palette.dot, covered),
        FLAG: _Face("⚑", palette.flag, palette.flagged),
        MINE: _Face("✱", dark, deadly),
        OPEN: _Face("_", palette.faint, opened),
        "0": _Face(" ", palette.ink, opened),
    }.get(sign) or _Face(sign, palette.digits[int(sign) - 1], opened)
    if look.mark is None and look.risk is not None:
        grade = grade_of(look.risk)
        flag = "⚑" if look.risk else "✗"
        return _Face(flag if sign == FLAG else RISK_SIGNS[grade], dark, palette.heat[grade])
    if isinstance(group := look.mark, int):
        return _Face(group_letter(group), dark, palette.tints[group % len(palette.tints)])
    cited = _Face(plain.sign, dark, palette.cited, underline=True)
    faces: dict[Mark | int | None, _Face] = {
        Mark.PRESSED: _Face("◦", palette.faint, opened),
        Mark.CITED: cited,
        Mark.SAFE: _Face("✓", dark, palette.heat[0]),
        Mark.MINE: cited if sign == FLAG else _Face("!", dark, deadly),
        Mark.KNOWN_MINE: _Face("●", palette.mine, covered),
        Mark.BLUE: _Face(f"{sign}+", dark, palette.blue),
        Mark.ORANGE: _Face(f"{sign}-", dark, palette.orange),
        Mark.CANCELLED: _Face("=", palette.ink, palette.paper),
        Mark.GUESS: _Face("?", dark, palette.doubt),
        Mark.SUPPOSED_SAFE: _Face("S", palette.good, palette.paper),
        Mark.SUPPOSED_MINE: _Face("M", palette.bad, palette.paper),
        Mark.CLASH: _Face(f"{plain.sign.strip() or sign}✗", dark, palette.doubt, underline=True),
        Mark.DOUBTFUL: _Face(
            f"{plain.sign.strip() or sign}~", dark, palette.tints[-1], underline=True
        ),
        Mark.REVEALED: _Face("●", palette.mine, covered),
        Mark.WRONG_FLAG: _Face("✗", dark, palette.doubt),
        Mark.WASTED: _Face(f"{plain.sign}x", dark, palette.doubt),
        Mark.TRAIL: _Face(f"{plain.sign}'", dark, palette.tints[0]),
        Mark.WON: _Face("⚑", dark, palette.heat[1]),
        Mark.HIDDEN: _Face(" ", palette.ink, opened),
    }
    return faces.get(look.mark, plain)
