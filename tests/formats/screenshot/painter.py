"""Screenshots of imaginary programs. Neither this code nor its font had a part in training."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

INKS = ["blue", "green", "red", "navy", "maroon", "teal", "black", "dimgray"]
LIGHT_INKS = ["skyblue", "lightgreen", "salmon", "violet", "orange", "cyan", "white", "silver"]
SEGMENTS = {"a": (1, 0, 11, 2), "b": (10, 1, 12, 11), "c": (10, 12, 12, 22), "d": (1, 21, 11, 23),
            "e": (0, 12, 2, 22), "f": (0, 1, 2, 11), "g": (1, 10, 11, 12)}  # fmt: skip
LIT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


class Skin(NamedTuple):
    page: str
    covered: tuple[str, str]  #: Two colours, which alternate.
    opened: tuple[str, str]
    line: str | None = None
    bevel: bool = False
    gap: int = 0
    inks: list[str] = INKS
    frame: str | None = None


BEVELLED = Skin("silver", ("silver",) * 2, ("silver",) * 2, "gray", bevel=True, frame="dimgray")
CHEQUERED = Skin("#365f8c", ("#7fb4e8", "#74a9de"), ("#f2ead8", "#e6ddc8"))
DARK = Skin("#14161c", ("#6b7391",) * 2, ("#2b2f3a",) * 2, gap=2, inks=LIGHT_INKS)


def paint(rows, skin=BEVELLED, cell=(24, 24), margins=(30, 70, 30, 30), counter="", status=""):
    """Return a window with a board, a red counter above it, and a line of text below."""
    (wide, high), (left, top, right, bottom) = cell, margins
    size = left + wide * len(rows[0]) + right, top + high * len(rows) + bottom
    picture = Image.new("RGB", size, skin.page)
    pen = ImageDraw.Draw(picture)
    if skin.frame:
        box = left - 5, top - 5, size[0] - right + 4, size[1] - bottom + 4
        pen.rectangle(box, None, skin.frame, 5)
    for row, signs in enumerate(rows):
        for col, sign in enumerate(signs):
            x, y = left + col * wide, top + row * high
            _tile(pen, (x, y, x + wide - 1, y + high - 1), skin, sign.isdigit(), (row + col) % 2)
            _symbol(pen, x + wide / 2, y + high / 2, min(cell), skin, sign)
    if counter:
        pen.rectangle((left, top - 46, left + 17 * len(counter) + 3, top - 16), "black")
    for place, digit in enumerate(counter):
        x, y = left + 4 + 17 * place, top - 42
        for name, (x0, y0, x1, y1) in SEGMENTS.items():
            lit = name in ("g" if digit == "-" else LIT[int(digit)])
            if lit:
                pen.rectangle((x + x0, y + y0, x + x1, y + y1), "red")
    pen.text((left, size[1] - 23), status, skin.inks[6], ImageFont.load_default(16))
    return picture


def _tile(pen, box, skin, is_open, odd):
    x0, y0, x1, y1 = box
    fill, gap = (skin.opened if is_open else skin.covered)[odd], skin.gap
    pen.rounded_rectangle((x0 + gap, y0 + gap, x1 - gap, y1 - gap), 2 * gap, fill)
    if skin.bevel and not is_open:
        pen.line([(x0 + 1, y1), (x0 + 1, y0 + 1), (x1, y0 + 1)], "white", 3)
        pen.line([(x0 + 2, y1 - 1), (x1 - 1, y1 - 1), (x1 - 1, y0 + 2)], skin.line, 3)
    elif skin.line:
        pen.line([(x0, y1), (x0, y0), (x1, y0)], skin.line)


def _symbol(pen, x, y, side, skin, sign):
    unit = side / 10
    if sign == "F":
        pen.line((x - unit, y - 3 * unit, x - unit, y + 3 * unit), skin.inks[6], round(unit))
        pen.line((x - 3 * unit, y + 3 * unit, x + unit, y + 3 * unit), skin.inks[6], round(unit))
        pen.polygon(
            [(x - unit, y - 3.5 * unit), (x + 3 * unit, y - unit), (x - unit, y + 1)], "red"
        )
    elif sign == "*":
        pen.circle((x, y), 2.4 * unit, skin.inks[6])
        for across, down in ((3.5, 0), (0, 3.5), (2.5, 2.5), (2.5, -2.5)):
            ends = x - across * unit, y - down * unit, x + across * unit, y + down * unit
            pen.line(ends, skin.inks[6], round(unit))
    elif sign not in "-0":
        ink = skin.inks[int(sign) - 1 if sign in "12345678" else 6]
        font = ImageFont.load_default(round(8 * unit))
        pen.text((x, y), sign, ink, font, "mm", stroke_width=side / 60)


def saved(picture, kind="PNG", scale=1, **options):
    """Return a picture as a file's bytes."""
    if scale != 1:
        picture = picture.resize((round(picture.width * scale), round(picture.height * scale)))
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()
