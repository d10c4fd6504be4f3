"""The shapes that pictures are made of, and the tile of shapes for each look of a cell.

Lengths are in SVG pixels, from the top left. Colours are written `#rrggbb`.

No meaning rests on colour alone, so that a black-and-white print loses nothing: a safe cell has a
tick, a proved mine has a mine in a frame, a proof's number has a ring, and a risk is written out.
In a sum, a blue number has a plus, an orange one a minus, and a cell that cancels an equals sign.
"""

from math import cos, pi, sin
from typing import NamedTuple, TypeAlias

from sapper.core.position import COVERED, FLAG, MINE, OPEN
from sapper.core.words import percent
from sapper.drawing.scene import Look, Mark

SIDE = 32  #: The side of a cell. Its last row and column of pixels are a line of the grid.

PAPER = "#ffffff"
INK = "#1f2630"
GREY = "#667180"
GRID_LINE = "#8f9bab"

_MIDDLE = (SIDE - 1) / 2
_OPEN, _COVERED = "#fbfbf9", "#c3cedc"
_GREEN, _PALE_GREEN = "#11622c", "#b4e6bd"
_RED, _PALE_RED = "#c81e1e", "#f5aaa2"
_YELLOW, _MAGENTA = "#ffe98a", "#a3129b"
_NUMBERS = {
    "1": "#1747d1",
    "2": "#17792b",
    "3": "#d01f1f",
    "4": "#2a1a7c",
    "5": "#86200f",
    "6": "#0a787d",
    "7": INK,
    "8": GREY,
}
#: The colours of the risk map at 0%, 25%, 50%, 75% and 100%. Each is darker than the last.
_HEAT = "#fdf3cd", "#fdd788", "#fbae62", "#f4845c", "#e8625a"
_FILLS: dict[object, str] = {Mark.WON: _PALE_GREEN, Mark.EXPLODED: _RED}
_RINGS: dict[object, str] = {Mark.CITED: _YELLOW, Mark.CLASH: _YELLOW}
_RINGS |= {Mark.BLUE: "#8ec5ff", Mark.ORANGE: "#ffb347"}

Point: TypeAlias = tuple[float, float]


class Polygon(NamedTuple):
    """A filled polygon."""

    points: tuple[Point, ...]
    colour: str


class Disc(NamedTuple):
    """A filled circle."""

    centre: Point
    radius: float
    colour: str


class Stroke(NamedTuple):
    """A line through some points, with round ends and corners."""

    points: tuple[Point, ...]
    width: float
    colour: str


class Text(NamedTuple):
    """A line of text in a sans-serif font."""

    at: Point  #: A point on the baseline: its middle if the text is `centred`, else its left end.
    text: str
    size: float
    colour: str
    bold: bool = False
    centred: bool = True


Shape: TypeAlias = Polygon | Disc | Stroke | Text


def rectangle(left: float, top: float, right: float, bottom: float, colour: str) -> Polygon:
    """Return a filled rectangle."""
    return Polygon(((left, top), (right, top), (right, bottom), (left, bottom)), colour)


def tile_shapes(look: Look) -> list[Shape]:
    """Return the shapes of a tile whose top left corner is at (0, 0), from back to front."""
    if look.mark in (Mark.REVEALED, Mark.KNOWN_MINE):
        look = Look(MINE)
    safe = look.mark is Mark.SAFE or look.risk == 0
    mine = look.mark is Mark.MINE or look.risk == 1
    colour = _PALE_GREEN if safe else _PALE_RED if mine else _background(look)
    shapes: list[Shape] = [rectangle(0, 0, SIDE - 1, SIDE - 1, colour)]
    if look.sign in (COVERED, FLAG):
        shapes += _bevel(colour)
    if look.mark in _RINGS:
        centre = _MIDDLE, _MIDDLE
        shapes += [Disc(centre, 14.5, INK), Disc(centre, 12.8, _RINGS[look.mark])]
    elif look.mark is Mark.DOUBTFUL:
        shapes += _corners(_MAGENTA)
    elif mine:
        shapes += _frame(2, _RED)
    elif look.mark in (Mark.CHOSEN, Mark.GUESS):
        shapes += _frame(3, INK)
    return shapes + (_sum_symbol(look) or _symbol(look, safe=safe, mine=mine))


def _background(look: Look) -> str:
    if look.risk is not None:
        step, part = divmod(4 * look.risk, 1)
        return _mixed(_HEAT[int(step)], _HEAT[int(step) + 1], part)
    plain = _COVERED if look.sign in (COVERED, FLAG) else _OPEN
    return _FILLS.get(look.mark, plain)


def _sum_symbol(look: Look) -> list[Shape]:
    sign, mark = look.sign, look.mark
    if mark in (Mark.BLUE, Mark.ORANGE):
        signed = f"{sign}{'+' if mark is Mark.BLUE else '-'}"
        return [Text((_MIDDLE, 21.5), signed, 16, INK, bold=True)]
    if mark is Mark.CANCELLED:
        return [Stroke(((10, y), (21, y)), 2.4, INK) for y in (12.5, 18.5)]
    return []


def _symbol(look: Look, *, safe: bool, mine: bool) -> list[Shape]:
    sign, mark, risk, _ = look
    if risk is not None and not (safe or mine):
        return _risk(percent(risk), flagged=sign == FLAG)
    if sign == FLAG:
        flag = _flag(_GREEN if mark is Mark.WON else _RED)
        return flag + _cross() if safe or mark is Mark.WRONG_FLAG else flag
    if sign == MINE or mine:
        return (_burst() if mark is Mark.EXPLODED else []) + _mine()
    if safe:
        return [Stroke(((8.5, 16.5), (13.5, 22), (23, 9.5)), 3.6, _GREEN)]
    if sign == OPEN:
        return [Disc((_MIDDLE, _MIDDLE), 2.2, GRID_LINE)]
    blank = sign == COVERED or (sign == "0" and mark in (None, Mark.CHOSEN))
    digit = Text((_MIDDLE, 23), sign, 21, _NUMBERS.get(sign, GREY), bold=True)
    return [] if blank else [digit]


def _risk(text: str, *, flagged: bool) -> list[Shape]:
    size = 9.5 if len(text) > 3 else 11.5
    if flagged:
        return [*_flag(_RED, scale=0.6, corner=(6.2, 0)), Text((_MIDDLE, 27), text, size, INK)]
    return [Text((_MIDDLE, 19.7), text, size, INK)]


def _bevel(colour: str) -> list[Shape]:
    """A light edge above and a dark one below, which make a covered cell stand up."""
    far, inner = SIDE - 1, SIDE - 3
    light = (0, 0), (far, 0), (inner, 2), (2, 2), (2, inner), (0, far)
    dark = (far, far), (0, far), (2, inner), (inner, inner), (inner, 2), (far, 0)
    return [Polygon(light, _mixed(colour, PAPER, 0.55)), Polygon(dark, _mixed(colour, INK, 0.16))]


def _frame(width: int, colour: str) -> list[Shape]:
    far = SIDE - 1
    return [
        rectangle(0, 0, far, width, colour),
        rectangle(0, far - width, far, far, colour),
        rectangle(0, 0, width, far, colour),
        rectangle(far - width, 0, far, far, colour),
    ]


def _corners(colour: str) -> list[Shape]:
    """A frame that is broken in the middle of each side."""
    ends = (1.5, 7), (SIDE - 2.5, -7)
    return [
        Stroke(((x + dx, y), (x, y), (x, y + dy)), 3, colour) for x, dx in ends for y, dy in ends
    ]


def _flag(colour: str, scale: float = 1, corner: Point = (0, 0)) -> list[Shape]:
    def placed(*points: Point) -> tuple[Point, ...]:
        return tuple((corner[0] + x * scale, corner[1] + y * scale) for x, y in points)

    return [
        Polygon(placed((12.5, 5.5), (25, 11.5), (12.5, 17.5)), colour),
        Stroke(placed((12, 6), (12, 24.5)), 2 * scale, INK),
        Stroke(placed((8, 24.5), (18, 24.5)), 2.6 * scale, INK),
    ]


def _cross() -> list[Shape]:
    return [Stroke(((6, 6), (25, 25)), 2.4, INK), Stroke(((25, 6), (6, 25)), 2.4, INK)]


def _mine() -> list[Shape]:
    ends = [_around(turn / 8, 9.5) for turn in range(8)]
    spikes = [Stroke((ends[turn], ends[turn + 4]), 2, INK) for turn in range(4)]
    return [*spikes, Disc((_MIDDLE, _MIDDLE), 7, INK), Disc((13.2, 13.2), 1.8, PAPER)]


def _burst() -> list[Shape]:
    points = (_around((turn + 1) / 16, 9 if turn % 2 else 16) for turn in range(16))
    return [Polygon(tuple(points), _YELLOW)]


def _around(turns: float, radius: float) -> Point:
    """The point at an angle, in whole turns, and a distance from the middle of the cell."""
    return _MIDDLE + radius * cos(2 * pi * turns), _MIDDLE + radius * sin(2 * pi * turns)


def _mixed(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from the first to the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()
