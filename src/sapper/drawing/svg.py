"""Pictures as SVG, with the standard library alone.

The SVG has no ids, classes or style sheet, so any number of pictures can share one HTML page.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import Any

from sapper.core.errors import InputError, LimitError
from sapper.core.notebook import is_huge
from sapper.drawing.picture import Drawable, Picture, draw, grid_of
from sapper.drawing.scene import Look
from sapper.drawing.tiles import (
    INK,
    PAPER,
    Disc,
    Point,
    Polygon,
    Shape,
    Stroke,
    Text,
    rectangle,
    tile_shapes,
)

_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


def to_svg(thing: Drawable) -> str:
    """Return a layout, position, game, replay, analysis, hint or puzzle as an SVG image.

    For a board that is too large to draw, the image is one line of text that says so.
    """
    try:
        return as_svg(draw(thing))
    except LimitError as error:
        size = 7 * len(str(error)), 24
        notice = Text((4, 16), str(error), 13, INK, centred=False)
        return _document(size, str(error), _elements([rectangle(0, 0, *size, PAPER), notice]))


def notebook_svg(thing: Any) -> str | None:
    """Return what Jupyter shows for a drawable thing; or None, for it to show the short `repr`."""
    try:
        return None if is_huge(grid_of(thing)) else as_svg(draw(thing))
    except InputError:  # The board is too long to draw, or a hint was made without its position.
        return None


def as_svg(picture: Picture) -> str:
    """Return a picture as an `<svg>` element, which is also a whole SVG file."""
    corners: dict[Look, list[Point]] = defaultdict(list)
    for index, look in enumerate(picture.looks):
        corners[look].append(picture.corner(index))
    elements = [*_elements(picture.backdrop())]
    for look, places in corners.items():
        elements += _elements(tile_shapes(look), places)
    elements += _elements(picture.caption_lines())
    title = f"A Minesweeper board, {picture.grid.width} wide and {picture.grid.height} high"
    return _document(picture.size, title, elements)


def _document(size: tuple[int, int], title: str, elements: Iterable[str]) -> str:
    width, height = size
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(title)}" '
        f'font-family="{_FONTS}" stroke-linecap="round" stroke-linejoin="round">'
    )
    return "\n".join([head, *elements, "</svg>"])


def _elements(shapes: Iterable[Shape], places: Sequence[Point] = ((0, 0),)) -> Iterator[str]:
    """Yield elements that paint the shapes at every one of `places`.

    All the copies of a shape make one path, which keeps the file small without `<use>` and its ids.
    """
    for style, alike in groupby(shapes, _style):
        texts, outlines = [], []
        for shape in alike:
            if isinstance(shape, Text):
                text = escape(shape.text, quote=False)
                texts += [f'<text x="{x}" y="{y}">{text}</text>' for x, y in _at(shape.at, places)]
            else:
                start, rest = _outline(shape)
                outlines += [f"M{x} {y}{rest}" for x, y in _at(start, places)]
        if texts:
            yield f"<g {style}>{''.join(texts)}</g>"
        else:
            yield f'<path {style} d="{"".join(outlines)}"/>'


def _style(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        return f'fill="none" stroke="{shape.colour}" stroke-width="{_number(shape.width)}"'
    style = f'fill="{shape.colour}"'
    if isinstance(shape, Text):
        style += f' font-size="{_number(shape.size)}"'
        if shape.bold:
            style += ' font-weight="bold"'
        if shape.centred:
            style += ' text-anchor="middle"'
    return style


def _outline(shape: Polygon | Disc | Stroke) -> tuple[Point, str]:
    """Return where a shape's path starts, and the rest of the path in relative steps."""
    if isinstance(shape, Disc):
        x, y = shape.centre
        radius, across = _number(shape.radius), _number(2 * shape.radius)
        arc = f"a{radius} {radius} 0 0 0 "
        return (x - shape.radius, y), f"{arc}{across} 0{arc}-{across} 0z"
    steps = [_step(x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(shape.points)]
    if isinstance(shape, Polygon):
        steps.append("z")
    return shape.points[0], "".join(steps)


def _step(right: float, down: float) -> str:
    if not down:
        return f"h{_number(right)}"
    return f"l{_number(right)} {_number(down)}" if right else f"v{_number(down)}"


def _at(point: Point, places: Sequence[Point]) -> Iterator[tuple[str, str]]:
    return ((_number(point[0] + x), _number(point[1] + y)) for x, y in places)


def _number(length: float) -> str:
    return f"{round(length, 2):.7g}"
