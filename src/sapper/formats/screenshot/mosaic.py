"""Resampling a block of cells to a fixed size, and turning it into the networks' input.

Training uses these same functions, so a change here calls for new weights.
"""

from typing import NamedTuple

import numpy as np

from sapper.formats.screenshot.geometry import Geometry
from sapper.formats.screenshot.pixels import (
    Floats,
    Pixels,
    blurred,
    grey,
    reduced,
    resized,
    steps,
)

CELL = 24  #: The side of a cell in a mosaic, in pixels.
COARSE_CELL = 8  #: The same in the board network's input.

#: Contrast is raised as if every cell had at least this much, so that noise stays faint.
_LEAST_CONTRAST = 24
#: Square roots bring out faint lines and slight shades, which is all that some programs draw.
_ROOT = (255 * np.sqrt(np.arange(256).clip(0, 128) / 128)).round().astype(np.uint8)
_SIGNED_ROOT = np.round(127.5 + np.r_[-1.0 * _ROOT[128:0:-1], _ROOT[:128]] / 2).astype(np.uint8)


class Mosaic(NamedTuple):
    """A block of cells, each `CELL` pixels square."""

    pixels: Pixels  #: Rows of RGB pixels. Beyond the picture, its outermost pixels are repeated.
    inside: Pixels  #: 255 for a pixel that lies within the picture, else 0.

    @classmethod
    def of(cls, picture: Pixels, geometry: Geometry, rows: int, cols: int) -> "Mosaic":
        """Resample the block that begins at the cell `(0, 0)`. It must overlap the picture."""
        left, right, across = _overlap(geometry.left, geometry.cell_width, cols, picture.shape[1])
        top, bottom, down = _overlap(geometry.top, geometry.cell_height, rows, picture.shape[0])
        size = cols * CELL - sum(across), rows * CELL - sum(down)
        part = resized(picture, size, (left, top, right, bottom))
        pixels = np.pad(part, (down, across, (0, 0)), "edge")
        return cls(pixels, np.pad(np.full(size[::-1], 255, np.uint8), (down, across)))

    @property
    def cells(self) -> Pixels:
        """The pixels of each cell, indexed by row, column, y, x and colour."""
        height, width, _ = self.pixels.shape
        return self.pixels.reshape(height // CELL, CELL, width // CELL, CELL, 3).swapaxes(1, 2)

    @property
    def shown(self) -> Floats:
        """The share of each cell that lies within the picture."""
        return reduced(self.inside, CELL, CELL) / np.float32(255)

    def coarse(self) -> Pixels:
        """Return a small picture with seven channels, for the board network.

        They are red, green, blue, brightness against the surroundings, vertical edges, horizontal
        edges, and whether the pixel is in the picture.
        """
        shrink = CELL // COARSE_CELL
        small = reduced(self.pixels, shrink, shrink)
        light = grey(small)
        shade = light.astype(np.int16) - blurred(light, COARSE_CELL, COARSE_CELL)
        fine = _ROOT[steps(self.pixels, axis=1)], _ROOT[steps(self.pixels, axis=0)], self.inside
        others = [reduced(channel, shrink, shrink) for channel in fine]
        return np.dstack([small, _SIGNED_ROOT[(shade + 128).clip(0, 255)], *others])


def board_input(coarse: Pixels) -> Floats:
    """Scale coarse pictures to lie between -1 and 1."""
    return coarse.astype(np.float32) / np.float32(127.5) - np.float32(1)


def symbol_input(cells: Pixels) -> Floats:
    """Take each cell's mean colour away and even out its contrast, which leaves its shape."""
    pixels = cells.reshape(len(cells), -1, 3).astype(np.float32)
    pixels -= np.full((1, CELL * CELL), 1 / CELL**2, np.float32) @ pixels
    pixels /= np.abs(pixels).max(axis=(1, 2), keepdims=True) / 3 + _LEAST_CONTRAST / 3
    return pixels.reshape(cells.shape)


def _overlap(
    start: float, pitch: float, count: int, side: int
) -> tuple[float, float, tuple[int, int]]:
    """Return where a run of cells enters and leaves the picture, and its mosaic pixels outside."""
    step = pitch / CELL
    before = max(0, round(-start / step))
    after = max(0, round((start + count * pitch - side) / step))
    first, last = start + before * step, start + count * pitch - after * step
    return max(first, 0), min(last, side), (before, after)
