"""Turning random scenes into the two networks' training examples."""

from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.formats.screenshot.counter import as_cell
from sapper.formats.screenshot.geometry import Geometry
from sapper.formats.screenshot.mosaic import Mosaic
from sapper.formats.screenshot.network import Part, Symbol

from .mockups import Mockup, draw_mockup, draw_page, play, scrambled
from .symbols import any_font, lettering, seven_segments, typeface

SIDE = 14  #: Cells each way in one example for the board network.
UNCERTAIN = -100  #: The label of a cell that could fairly be called either of two things.
WHOLE, CLIPPED, SLIVER = 0.86, 0.72, 0.15  #: Shares of a cell that may show.

#: The labels for the signs of `Skin`. A sign that has no part here is `Part.MARKED`.
PARTS = {
    "-": Part.COVERED,
    "+": Part.COVERED,
    "0": Part.BLANK,
    **dict.fromkeys("123456789O", Part.NUMBER),
}
SYMBOLS = {
    **{str(digit): digit for digit in range(10)},
    "O": 0,
    "-": Symbol.NOTHING,
    "+": Symbol.NOTHING,
    "F": Symbol.FLAG,
    "X": Symbol.FLAG,
    "*": Symbol.MINE,
    "?": Symbol.QUESTION,
    "%": Symbol.OTHER,
}
_LETTERS = "ACEHKMNRUVWXYacdehkmnrtuvwxy"  #: None is much like a digit, a flag or a mine.


class Example(NamedTuple):
    """What one mockup teaches."""

    coarse: np.ndarray
    parts: np.ndarray
    cells: list[np.ndarray]
    symbols: list[int]


def example(seed: int) -> Example:
    """Draw a mockup, and label it."""
    rng = Random(seed)
    height, width = (rng.choice([rng.randint(5, 11), rng.randint(8, 17)]) for _ in range(2))
    corner = tuple(
        rng.randint(min(0, SIDE - count) - 1, max(0, SIDE - count) + 1) for count in (height, width)
    )
    parts = np.full((SIDE, SIDE), Part.OUTSIDE, np.int8)
    if rng.random() < 0.04:
        mockup = draw_page(rng, SIDE)
        mosaic = Mosaic.of(np.asarray(mockup.picture), mockup.geometry, SIDE, SIDE)
        return Example(mosaic.coarse(), parts, [], [])
    mockup = draw_mockup(rng, scrambled(rng, play(rng, width, height)), SIDE, corner)
    left, top, _, _ = mockup.geometry.box((-corner[0], -corner[1]))
    wrong = rng.random() < 0.13
    geometry = _jittered(rng, mockup.geometry._replace(left=left, top=top))
    if wrong:
        geometry = _misplaced(rng, geometry, mockup.picture.size)
    mosaic = Mosaic.of(np.asarray(mockup.picture), geometry, SIDE, SIDE)
    by_sign: dict[str, list[tuple[int, int]]] = {}
    for row, col in [] if wrong else product(range(SIDE), repeat=2):
        cell = row - corner[0], col - corner[1]
        if 0 <= cell[0] < height and 0 <= cell[1] < width:
            sign, share = mockup.rows[cell[0]][cell[1]], _share_shown(mockup, cell)
            if share >= WHOLE:
                parts[row, col] = PARTS.get(sign, Part.MARKED)
                by_sign.setdefault(sign, []).append((row, col))
            elif share > 0:
                parts[row, col] = Part.CLIPPED if SLIVER < share < CLIPPED else UNCERTAIN
    cells, symbols = [], []
    for sign, places in by_sign.items():
        for place in rng.sample(places, min(len(places), 3 if sign in "F*" else 2)):
            cells.append(mosaic.cells[place].copy())
            symbols.append(
                Symbol.NOTHING if sign == "0" and not mockup.shows_zero else SYMBOLS[sign]
            )
    return Example(mosaic.coarse(), parts, cells, symbols)


def character(seed: int) -> tuple[np.ndarray, int]:
    """Draw one character of a mine counter, as the reader cuts it out, and label it."""
    rng = Random(f"character {seed}")
    text, kind = rng.choice("000123456789//#"), rng.random()
    if not text.isdigit():
        mask = lettering(rng.choice(_LETTERS) if text == "#" else text, any_font(rng))
    elif kind < 0.45:
        mask = seven_segments(text, rng.uniform(20, 38), rng.uniform(3, 11), rng.uniform(0, 0.3))
    else:
        mask = typeface(rng)(text) if kind < 0.6 else lettering(text, any_font(rng))
    page = Image.new("L", (120, 120))
    page.paste(mask, (20, 20))
    slant, side = rng.choice([0, 0, 0, 0.1]), round(120 * rng.uniform(7, 26) / mask.height)
    page = page.transform(page.size, Image.Transform.AFFINE, (1, slant, 0, 0, 1, 0))
    page = page.resize((side, side), Image.Resampling.BILINEAR).resize((90, 90))
    peak = page.getextrema()[1]
    shade = page.point(lambda level: 255 * min(max(2 * level / peak - 0.7, 0), 1))
    box = shade.point(lambda level: 255 * (level > 127)).getbbox()
    return as_cell(np.asarray(shade), box), int(text) if text.isdigit() else Symbol.OTHER


def _share_shown(mockup: Mockup, cell: tuple[int, int]) -> float:
    box, shown = mockup.geometry.box(cell), mockup.shown
    return min(
        (min(box[axis + 2], shown[axis + 2]) - max(box[axis], shown[axis])) / pitch
        for axis, pitch in enumerate(mockup.geometry.pitch)
    )


def _jittered(rng: Random, geometry: Geometry) -> Geometry:
    """Return a geometry that is as slightly off as a measured one may be."""
    left, top, wide, high = geometry
    across, down = (rng.gauss(0, 0.003) for _ in range(2))
    left += wide * (rng.triangular(-0.12, 0.12) - across * SIDE / 2)
    top += high * (rng.triangular(-0.12, 0.12) - down * SIDE / 2)
    return Geometry(left, top, wide * (1 + across), high * (1 + down))


def _misplaced(rng: Random, geometry: Geometry, size: tuple[int, int]) -> Geometry:
    """Return a geometry with the wrong offset or pitch, in which no cell is to be believed."""
    shift, odd = rng.uniform(0.3, 0.7), rng.choice([0.33, 0.67, 0.75, 1.33, 1.5, 3])
    shifts, scales = rng.choice(
        [((shift, 0), (1, 1)), ((0, shift), (1, 1)), ((shift, 1 - shift), (1, 1))] * 2
        + [((0, 0), scales) for scales in ((0.5, 0.5), (2, 2), (odd, odd)) * 2]
        + [((0, 0), scales) for scales in ((0.5, 1), (1, 0.5), (2, 1), (1, 2), (odd, 1), (1, odd))]
    )
    starts, pitches = [], []
    for axis, (start, pitch) in enumerate(zip(geometry[:2], geometry.pitch, strict=True)):
        to_centre = round((size[axis] / 2 - start) / pitch - SIDE / 2 * scales[axis])
        starts.append(start + pitch * (shifts[axis] + to_centre))
        pitches.append(pitch * scales[axis])
    return Geometry(*starts, *pitches)
