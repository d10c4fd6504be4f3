"""The few shapes that every picture is made of, and that `svg.py` and `raster.py` can both paint.

Lengths are in SVG pixels, from the top left. Colours are written `#rrggbb`.
"""

from typing import NamedTuple, TypeAlias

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
