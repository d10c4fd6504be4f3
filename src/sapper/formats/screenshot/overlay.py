"""Drawing the solver's answer onto a screenshot."""

import io
import math
from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from sapper.core.errors import FormatError
from sapper.core.grid import Cell
from sapper.drawing.scene import Look, Mark, Scene, whole_percent
from sapper.formats.screenshot.decoding import MAX_PIXELS, open_picture
from sapper.formats.screenshot.geometry import Geometry

Colour: TypeAlias = tuple[int, int, int]

SUFFIXES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
SAFE_COLOUR, MINE_COLOUR = (0, 150, 70), (210, 30, 30)
BEST_COLOUR, DOUBT_COLOUR = (0, 90, 255), (255, 0, 255)
LOW_RISK_COLOUR, HIGH_RISK_COLOUR = (255, 255, 225), (255, 140, 60)

LEGIBLE_CELL = 14  #: A picture with smaller cells is enlarged, so that the risks can be read.
_WEBP_SIDE = 16_383  #: The longest side that WebP can hold.
_SPRITE = 96  #: Marks are drawn at this size and then scaled, which smooths their edges.
_FRAME = 10  #: The width of a frame at that size.
_FRAME_COLOURS: dict[object, Colour] = {Mark.CHOSEN: BEST_COLOUR, Mark.DOUBTFUL: DOUBT_COLOUR}


def draw_on_screenshot(scene: Scene, data: bytes, geometry: Geometry, suffix: str) -> bytes:
    """Return a screenshot with a scene's risks and marks on it, as a file with one of `SUFFIXES`.

    A safe cell gets a green tick, and a mine a red cross. The chosen cell is framed in blue, and
    doubtful cells in magenta.
    """
    picture, geometry = _enlarged(open_picture(data), geometry)
    if suffix == ".webp" and max(picture.size) > _WEBP_SIDE:
        raise FormatError("the picture is too long for WebP: choose .png")
    cells: dict[Look, list[Cell]] = defaultdict(list)
    for cell, look in zip(scene.grid, chain.from_iterable(scene.looks()), strict=True):
        cells[look].append(cell)
    for look, alike in cells.items():
        if look.risk is not None:
            _stamp(picture, geometry, _risk_mark(whole_percent(look.risk)), alike)
        if look.mark in _FRAME_COLOURS:
            _stamp(picture, geometry, _frame(_FRAME_COLOURS[look.mark]), alike)
    file = io.BytesIO()
    picture.save(file, SUFFIXES[suffix], quality=92, compress_level=3)
    return file.getvalue()


def _enlarged(picture: Image.Image, geometry: Geometry) -> tuple[Image.Image, Geometry]:
    wanted = math.ceil(LEGIBLE_CELL / min(geometry.cell_width, geometry.cell_height))
    zoom = min(wanted, math.isqrt(MAX_PIXELS // (picture.width * picture.height)))
    size = picture.width * zoom, picture.height * zoom
    return picture.resize(size), geometry.scaled(zoom)


def _stamp(
    picture: Image.Image, geometry: Geometry, mark: Image.Image, cells: Collection[Cell]
) -> None:
    size = round(geometry.cell_width), round(geometry.cell_height)
    mark = mark.resize(size, Image.Resampling.LANCZOS)
    for cell in cells:
        left, top, _, _ = geometry.box(cell)
        picture.paste(mark, (round(left), round(top)), mark)


def _risk_mark(percent: int) -> Image.Image:
    if percent == 0:
        return _badge(SAFE_COLOUR, [(28, 50), (43, 66), (69, 32)])
    if percent == 100:
        return _badge(MINE_COLOUR, [(31, 31), (65, 65)], [(31, 65), (65, 31)])
    return _risk_label(percent)


def _new_mark() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mark = Image.new("RGBA", (_SPRITE, _SPRITE))
    return mark, ImageDraw.Draw(mark)


def _badge(colour: Colour, *strokes: list[tuple[int, int]]) -> Image.Image:
    mark, pen = _new_mark()
    pen.ellipse((8, 8, 88, 88), colour, "white", 4)
    for stroke in strokes:
        pen.line(stroke, "white", 11, joint="curve")
    return mark


def _risk_label(percent: int) -> Image.Image:
    mark, pen = _new_mark()
    colour = tuple(
        low + (high - low) * percent // 100
        for low, high in zip(LOW_RISK_COLOUR, HIGH_RISK_COLOUR, strict=True)
    )
    pen.rounded_rectangle((2, 18, 94, 78), 12, (*colour, 235))
    # The percent sign keeps a risk of 8 from passing for the number 8.
    end = 46 + 13 * len(str(percent)) - 6
    pen.text((end, 66), str(percent), "black", ImageFont.load_default(52), "rs", stroke_width=1)
    pen.text((end, 66), "%", "black", ImageFont.load_default(30), "ls", stroke_width=0.5)
    return mark


def _frame(colour: Colour) -> Image.Image:
    mark, pen = _new_mark()
    pen.rectangle((0, 0, _SPRITE - 1, _SPRITE - 1), None, colour, _FRAME)
    return mark
