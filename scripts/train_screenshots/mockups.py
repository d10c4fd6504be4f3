"""Random screenshots with their right answers: a game, in a skin, among a window's clutter."""

import io
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from sapper.formats.screenshot.geometry import Geometry

from . import symbols
from .skins import BLACK, OPEN, WHITE, Panel, Skin, any_colour, legible, mix, shade

Box = tuple[int, int, int, int]

WORDS = (
    "Game", "Help", "New game", "Options", "Mines: 10", "Time 00:42", "12/40", "Minesweeper",
    "Beginner  Intermediate  Expert", "Restart", "Score 315", "0:07", "99", "8", "3", "1", "Pause",
    "File  Edit  View  Settings", "Click a square to open it, and right-click to flag it.",
)  # fmt: skip


class Mockup(NamedTuple):
    """A picture, and what it shows."""

    picture: Image.Image
    geometry: Geometry  #: Of the board, whose corner may lie beyond the picture.
    rows: list[str]  #: The signs of `Skin`.
    shown: tuple[float, float, float, float]  #: The part of the picture in which the board shows.
    shows_zero: bool


def play(rng: Random, width: int, height: int) -> list[str]:
    """Return the rows of a game that is under way, won or lost."""
    density = rng.uniform(0.07, 0.24)
    cells = list(product(range(height), range(width)))
    mines = {cell for cell in cells if rng.random() < density}

    def around(row: int, col: int) -> list[tuple[int, int]]:
        near = product(range(max(row - 1, 0), row + 2), range(max(col - 1, 0), col + 2))
        return [(r, c) for r, c in near if r < height and c < width]

    start, reach = complex(*rng.choice(cells)), rng.uniform(0, 1.1) * max(width, height)
    waiting = [c for c in cells if abs(complex(*c) - start) < reach * rng.uniform(0.6, 1)]
    waiting += rng.sample(cells, rng.choice([0, 1, 3]))
    signs = {}
    while waiting:
        cell = waiting.pop()
        if cell not in signs and cell not in mines:
            signs[cell] = str(len(mines.intersection(around(*cell))))
            if signs[cell] == "0":
                waiting += around(*cell)
    flagging, lost = rng.choice([0, 0.3, 0.7, 1]), rng.random() < 0.22
    seen = {cell for cell in mines if any(near in signs for near in around(*cell))}
    for cell in sorted(mines):
        if cell in seen and rng.random() < flagging:
            signs[cell] = "F"
        elif lost:
            signs[cell] = "*"
    covered = [cell for cell in cells if cell not in signs]
    for sign, chance in (("?", 0.25), ("%", 0.45), ("X", 0.15), ("*", 0.5), ("+", 0.2)):
        if covered and rng.random() < chance:
            signs[rng.choice(covered)] = sign
    return ["".join(signs.get((row, col), "-") for col in range(width)) for row in range(height)]


def scrambled(rng: Random, rows: list[str]) -> list[str]:
    """Return the rows with some numbers changed, so that the rare high ones are learned too."""

    def change(sign: str) -> str:
        return rng.choice("O344556677889") if sign in "1234" and rng.random() < 0.25 else sign

    return ["".join(map(change, row)) for row in rows]


def draw_board(rng: Random, skin: Skin, rows: list[str]) -> Image.Image:
    """Return the picture of a board alone."""
    wide, high = skin.size
    board = Image.new("RGB", (wide * len(rows[0]), high * len(rows)))
    pen = ImageDraw.Draw(board, "RGBA")
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    bare = skin.cell("0").getpixel((wide // 2, high // 2))
    for (row, col), sign in signs.items():
        left, top, image = col * wide, row * high, skin.cell(sign)
        if skin.chequer < 0 and (row + col) % 2 and sign in OPEN:
            image = _without_tile(skin, sign, bare)
        board.paste(image, (left, top))
        if skin.chequer > 0 and (row + col) % 2:
            veil = *BLACK, round(255 * skin.chequer)
            pen.rectangle((left, top, left + wide - 1, top + high - 1), veil)
    if skin.joined:
        _join_covered(pen, skin, signs)
    elif rng.random() < (0.6 if skin.chequer else 0.08):
        _outline_open(rng, pen, skin, signs)
    if rng.random() < 0.15:
        board = Image.blend(board, _smooth_noise(rng, board.size, 2), rng.uniform(0.08, 0.3))
    if rng.random() < 0.06:
        grain = _smooth_noise(rng, board.size, rng.randint(20, 150))
        board = Image.blend(board, grain, rng.uniform(0.03, 0.14))
    return board


def _without_tile(skin: Skin, sign: str, bare: tuple[int, int, int]) -> Image.Image:
    """Return an open cell with the page in place of its tile."""
    if sign == "0":
        return Image.new("RGB", skin.size, skin.page)
    change = ImageChops.difference(skin.cell(sign), Image.new("RGB", skin.size, bare))
    mask = change.convert("L").point(lambda level: min(255, 12 * level))
    return Image.composite(skin.cell(sign), Image.new("RGB", skin.size, skin.page), mask)


def _join_covered(pen: ImageDraw.ImageDraw, skin: Skin, signs: dict) -> None:
    wide, high = skin.size
    inset = round(skin.covered.gap * min(skin.size) / 2)
    for (row, col), (down, right) in product(signs, ((0, 1), (1, 0), (1, 1))):
        block = product({row, row + down}, {col, col + right})
        if all(signs.get(cell) == "-" for cell in block):
            left = (col + 0.5) * wide if right else col * wide + inset
            top = (row + 0.5) * high if down else row * high + inset
            far = left + wide if right else (col + 1) * wide - inset - 1
            low = top + high if down else (row + 1) * high - inset - 1
            pen.rectangle((left, top, far, low), skin.covered.fill)


def _outline_open(rng: Random, pen: ImageDraw.ImageDraw, skin: Skin, signs: dict) -> None:
    wide, high = skin.size
    colour, thick = mix(skin.covered.fill, BLACK, rng.uniform(0.15, 0.5)), max(1, high // 12)
    for (row, col), (down, right) in product(signs, ((0, 1), (1, 0))):
        sign = signs[row, col]
        if (sign in OPEN) != (signs.get((row + down, col + right), sign) in OPEN):
            start = (col + right) * wide, (row + down) * high
            pen.line([start, ((col + 1) * wide, (row + 1) * high)], colour, thick)


def _smooth_noise(rng: Random, size: tuple[int, int], grain: int) -> Image.Image:
    noise = Image.frombytes("RGB", (grain, grain), rng.randbytes(3 * grain * grain))
    return noise.resize(size, Image.Resampling.BILINEAR)


def _write(rng: Random, page: Image.Image, text: str, at: tuple[float, float], high: float) -> None:
    mask = symbols.lettering(text, rng.choice(symbols.font_files())[0], 24)
    mask = mask.resize((max(1, round(mask.width * high / mask.height)), max(1, round(high))))
    under = page.getpixel(
        [min(max(int(v), 0), side - 1) for v, side in zip(at, page.size, strict=True)]
    )
    corner = round(at[0] - mask.width / 2), round(at[1] - mask.height / 2)
    page.paste(legible(any_colour(rng), under, 70), corner, mask)


def _clutter(rng: Random, page: Image.Image, box: Box, unit: int, count: int) -> None:
    """Strew words, buttons, counters, icons and rules over a part of the page."""
    pen = ImageDraw.Draw(page)
    for _ in range(count):
        x, y = round(rng.uniform(box[0], box[2])), round(rng.uniform(box[1], box[3]))
        high, kind = round(unit * rng.uniform(0.6, 1.6)), rng.random()
        wide = round(high * rng.choice([1, rng.uniform(1, 5)]))
        if kind < 0.3:
            tile = Panel(any_colour(rng), any_colour(rng), 0.06, bevel=rng.choice([0, 0.1]))
            page.paste(tile.draw(wide // 2, high // 2).resize((wide, high)), (x, y - high // 2))
            x += wide // 2
        if kind < 0.2 or 0.3 < kind < 0.6:
            _write(rng, page, rng.choice(WORDS), (x, y), high * rng.uniform(0.25, 0.6))
        elif kind < 0.78:
            draw = rng.choice([symbols.other_symbol, symbols.other_symbol, symbols.mine])
            icon = draw(rng, any_colour(rng)).resize((high * 2 // 3, high * 2 // 3))
            page.paste(icon, (x - high // 3, y - high // 3), icon)
        elif kind < 0.9:
            pen.rectangle((x, y - high // 2, x + high * 1.8, y + high // 2), BLACK)
            for place in range(3):
                digit = symbols.seven_segments(rng.choice("0001234589"), 26, 8)
                digit = digit.resize((max(1, digit.width * high // 75), high * 5 // 6))
                page.paste((255, 0, 0), (x + place * high * 3 // 5 + 1, y - high * 2 // 5), digit)
        else:
            pen.line((box[0], y, box[2], y), any_colour(rng), rng.randint(1, 3))


def _grown(box: Box, by: float) -> Box:
    return round(box[0] - by), round(box[1] - by), round(box[2] + by), round(box[3] + by)


def _window(rng: Random, page: Image.Image, skin: Skin, box: Box) -> None:
    """Draw what surrounds a board: a desktop, a window with its bars, and a frame."""
    unit, pen = skin.size[1], ImageDraw.Draw(page)
    left, top, right, bottom = _grown(
        box, unit * rng.choice([0, 0.3, 0.7, 2]) * rng.uniform(0.5, 1.5)
    )
    header, footer = (round(unit * rng.uniform(0.6, most)) for most in (3, 2))
    if rng.random() < 0.55:
        desktop = _smooth_noise(rng, page.size, rng.choice([1, 1, 1, 2, 6, 30]))
        page.paste(rng.choice([desktop, desktop, WHITE, BLACK]), (0, 0, *page.size))
        _clutter(rng, page, (0, 0, *page.size), unit, rng.choice([0, 0, 12]))
        window = (
            left,
            top - header * rng.randint(0, 2),
            right - 1,
            bottom + rng.choice([-1, footer]),
        )
        pen.rectangle(window, skin.page, rng.choice([None, any_colour(rng)]))
    for bar in (
        (left, top - header, right, top),
        (left, bottom, right, bottom + footer),
        (right, top, right + 3 * unit, bottom),
        (left - 3 * unit, top, left, bottom),
    ):
        if rng.random() < (0.8 if bar[3] == top else 0.35):
            if rng.random() < 0.5:
                fill = rng.choice(
                    [any_colour(rng), shade(rng, skin.page, 0, 0.3), skin.covered.fill]
                )
                pen.rectangle(bar, fill, rng.choice([None, any_colour(rng)]))
            middle = bar[0], (2 * bar[1] + bar[3]) // 3, bar[2], (bar[1] + 2 * bar[3]) // 3
            _clutter(rng, page, middle if bar[0] == left else bar, unit, rng.randint(1, 5))
    frame, depth = rng.random(), max(1, unit * rng.uniform(0.03, 0.25))
    left, top, right, bottom = _grown(box, depth)
    if frame < 0.3:
        pen.rectangle((left, top, right - 1, bottom - 1), mix(skin.page, BLACK, 0.4))
        pen.rectangle((box[0], box[1], right - 1, bottom - 1), mix(skin.page, WHITE, 0.8))
    elif frame < 0.55:
        colour = rng.choice([skin.open.ground, any_colour(rng)])
        pen.rectangle((left, top, right - 1, bottom - 1), colour)
    if rng.random() < 0.07:
        _label_axes(rng, page, skin, box)


def _label_axes(rng: Random, page: Image.Image, skin: Skin, box: Box) -> None:
    (wide, high), away = skin.size, rng.uniform(0.45, 0.9)
    state, first = rng.getstate(), rng.randint(0, 1)
    places = [(x, box[1] - away * high) for x in range(box[0] + wide // 2, box[2], wide)]
    others = [(box[0] - away * wide, y) for y in range(box[1] + high // 2, box[3], high)]
    for number, at in (*enumerate(places, first), *enumerate(others, first)):
        rng.setstate(state)  # Every label gets the same font and colour.
        _write(rng, page, str(number), at, high * 0.4)


def _span(rng: Random, start: int, end: int, unit: int, side: int) -> tuple[int, int]:
    """Choose where a picture is cropped along one axis, given where the board lies."""

    def margin() -> float:
        choices = [9, rng.uniform(0.2, 2.5), rng.uniform(0, 0.2), 0, -rng.uniform(0, 1.5)]
        return unit * rng.choices(choices, [55, 20, 8, 7, 10])[0]

    return max(0, round(start - margin())), min(side, round(end + margin()))


def draw_mockup(rng: Random, rows: list[str], side: int, corner: tuple[int, int]) -> Mockup:
    """Draw a picture of at most `side` cells each way, with the board's corner at a cell of it."""
    high = wide = rng.choice([16, 16, 18, 20, 24, 24, 28, 32, 36])
    if rng.random() < 0.12:
        wide = round(high * rng.uniform(0.55, 1.6))
    skin = Skin(rng, wide, high)
    page = Image.new("RGB", (side * wide, side * high), skin.page)
    board = draw_board(rng, skin, rows)
    left, top = corner[1] * wide, corner[0] * high
    box = [left, top, left + board.width, top + board.height]
    if rng.random() < 0.12:  # The board scrolls, and its window hides a part of a row or column.
        edge = rng.randrange(4)
        box[edge] += round(rng.uniform(0.28, 0.8) * skin.size[edge % 2]) * (1 if edge < 2 else -1)
    _window(rng, page, skin, tuple(box))
    page.paste(board.crop((box[0] - left, box[1] - top, box[2] - left, box[3] - top)), box[:2])
    x0, x1 = _span(rng, box[0], box[2], wide, page.width)
    y0, y1 = _span(rng, box[1], box[3], high, page.height)
    picture = degraded(rng, page.crop((x0, y0, x1, y1)), min(skin.size))
    across, down = picture.width / (x1 - x0), picture.height / (y1 - y0)
    geometry = Geometry((left - x0) * across, (top - y0) * down, wide * across, high * down)
    shown = (np.clip(box, (x0, y0) * 2, (x1, y1) * 2) - (x0, y0) * 2) * ((across, down) * 2)
    return Mockup(picture, geometry, rows, tuple(shown), skin.shows_zero)


def draw_page(rng: Random, side: int) -> Mockup:
    """Draw a picture with no board: lines of text, a table or a busy window."""
    unit = rng.randint(14, 30)
    page = Image.new("RGB", (side * unit, side * unit), any_colour(rng))
    if rng.random() < 0.3:
        page = _smooth_noise(rng, page.size, rng.randint(2, 120))
    if rng.random() < 0.6:
        pen, line = ImageDraw.Draw(page), rng.choice([None, any_colour(rng)])
        step = unit * rng.randint(2, 6)
        for x, y in product(range(0, page.width, step), range(0, page.height, unit)):
            pen.rectangle((x, y, x + step, y + unit), None, line)
            if rng.random() < 0.6:
                _write(rng, page, rng.choice(WORDS), (x + step / 2, y + unit / 2), unit * 0.55)
    _clutter(rng, page, (0, 0, *page.size), unit, rng.randint(0, 25))
    return Mockup(page, Geometry(0, 0, unit, unit), [], (0, 0, 0, 0), False)


def degraded(rng: Random, picture: Image.Image, cell: int) -> Image.Image:
    """Return a picture as it may arrive: scaled, and saved as a JPEG."""
    if rng.random() < 0.6:
        scale = rng.uniform(9 / cell, 1.2)
        size = round(picture.width * scale), round(picture.height * scale)
        way = rng.choice(["NEAREST", "BILINEAR", "BILINEAR", "BICUBIC", "LANCZOS"])
        picture = picture.resize(size, Image.Resampling[way])
    if rng.random() < 0.5:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=rng.randint(50, 95))
        picture = Image.open(file).convert("RGB")
    return picture
