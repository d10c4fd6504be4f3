"""Resampling a block of cells to a fixed size, and turning it into the networks' input.

Training uses these same functions, so a change here calls for new weights.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from sapper.formats.screenshot.reading import Geometry

Bytes: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.floating[Any]]

CELL = 24  #: The side of a cell in a mosaic, in pixels.
COARSE_CELL = 8  #: The same in the board network's input.

#: Contrast is raised as if every cell had at least this much, so that noise stays faint.
_LEAST_CONTRAST = 24
#: Square roots bring out faint lines and slight shades, which is all that some programs draw.
_ROOT = [round(255 * math.sqrt(min(level / 128, 1))) for level in range(256)]
_SIGNED_ROOT = [round(127.5 + math.copysign(_ROOT[abs(d)], d) / 2) for d in range(-128, 128)]


class Mosaic(NamedTuple):
    """A block of cells, each `CELL` pixels square."""

    pixels: Bytes  #: Rows of RGB pixels. Beyond the picture, its outermost pixels are repeated.
    inside: Bytes  #: 255 for a pixel that lies within the picture, else 0.

    @classmethod
    def of(cls, picture: Image.Image, geometry: Geometry, rows: int, cols: int) -> "Mosaic":
        """Resample the block that begins at the cell `(0, 0)`. It must overlap the picture."""
        left, right, across = _overlap(geometry.left, geometry.cell_width, cols, picture.width)
        top, bottom, down = _overlap(geometry.top, geometry.cell_height, rows, picture.height)
        size = cols * CELL - sum(across), rows * CELL - sum(down)
        part = picture.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom), 2.0)
        pixels = np.pad(np.asarray(part), (down, across, (0, 0)), "edge")
        return cls(pixels, np.pad(np.full(size[::-1], 255, np.uint8), (down, across)))

    @property
    def cells(self) -> Bytes:
        """The pixels of each cell, indexed by row, column, y, x and colour."""
        height, width, _ = self.pixels.shape
        return self.pixels.reshape(height // CELL, CELL, width // CELL, CELL, 3).swapaxes(1, 2)

    @property
    def shown(self) -> Floats:
        """The share of each cell that lies within the picture."""
        return np.asarray(Image.fromarray(self.inside).reduce(CELL), np.float32) / np.float32(255)

    def coarse(self) -> Bytes:
        """Return a small picture with seven channels, for the board network.

        They are red, green, blue, brightness against the surroundings, vertical edges, horizontal
        edges, and whether the pixel is in the picture.
        """
        shrink = CELL // COARSE_CELL
        fine = Image.fromarray(self.pixels)
        small = fine.reduce(shrink)
        grey = small.convert("L")
        shade = ImageChops.subtract(grey, grey.filter(ImageFilter.BoxBlur(COARSE_CELL)), 1, 128)
        channels = [small, shade.point(_SIGNED_ROOT)]
        for axis in (1, 0):
            before = np.roll(self.pixels, 1, axis)
            before.swapaxes(0, axis)[0] = self.pixels.swapaxes(0, axis)[0]
            change = ImageChops.difference(fine, Image.fromarray(before)).convert("L")
            channels.append(change.point(_ROOT).reduce(shrink))
        channels.append(Image.fromarray(self.inside).reduce(shrink))
        return np.dstack([np.asarray(channel) for channel in channels])


def board_input(coarse: Bytes) -> Floats:
    """Scale coarse pictures to lie between -1 and 1."""
    return coarse.astype(np.float32) / np.float32(127.5) - np.float32(1)


def symbol_input(cells: Bytes) -> Floats:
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
