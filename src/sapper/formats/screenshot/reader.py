"""Reading a picture that is cropped to its board, by comparing each cell with printed digits."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.position import COVERED, Position
from sapper.formats.screenshot import Geometry, Reading
from sapper.formats.screenshot.picture import open_picture


def read_picture(data: bytes) -> Reading:
    """Return the position in a picture file's bytes."""
    grey = open_picture(data).convert("L")
    pixels = np.asarray(grey, np.float64)
    grid = Grid(_cell_count(pixels), _cell_count(pixels.T))
    geometry = Geometry(0, 0, grey.width / grid.width, grey.height / grid.height)
    cells = [np.asarray(grey.resize((32, 32), box=geometry.box(c)))[5:-5, 5:-5] for c in grid]
    inks = [np.abs(cell - np.median(cell)) > 40 for cell in cells]
    open_greys = [np.median(cell) for cell, ink in zip(cells, inks, strict=True) if ink.any()]
    if not open_greys:
        raise FormatError("no Minesweeper board was found in the picture")
    signs = "".join(
        _digit(ink) if ink.any() else "0" if np.median(cell) in open_greys else COVERED
        for cell, ink in zip(cells, inks, strict=True)
    )
    warning = "The size and every cell are doubtful: compare them with the picture."
    return Reading(Position(grid, signs), geometry, frozenset(grid), warnings=(warning,))


def _cell_count(pixels: NDArray[np.float64]) -> int:
    edges = np.abs(np.diff(pixels, axis=1, append=0)).sum(axis=0)
    return 3 + int(np.abs(np.fft.rfft(edges, max(len(edges), 8)))[3:60].argmax())


def _digit(ink: NDArray[np.bool_]) -> str:
    def shape(mask: Image.Image) -> NDArray[np.float64]:
        return np.asarray(mask.crop(mask.getbbox()).resize((10, 14)), np.float64)

    def distance(digit: str) -> float:
        page = Image.new("L", (40, 40))
        ImageDraw.Draw(page).text((4, 0), digit, 255, ImageFont.load_default(32), stroke_width=1)
        return float(np.abs(shape(page) - shape(Image.fromarray(ink).convert("L"))).sum())

    return min("12345678", key=distance)
