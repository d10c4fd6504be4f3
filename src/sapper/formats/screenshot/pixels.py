"""Pictures as NumPy arrays, and the few operations on them that the reader needs.

They are not left to Pillow, so that a picture which was decoded elsewhere can be read without it.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.formats.screenshot.geometry import Box

Pixels: TypeAlias = NDArray[np.uint8]  #: Indexed by y, x and, unless they are grey, colour.
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.int_]
Mask: TypeAlias = NDArray[np.bool_]

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_BATCH = 48  #: How many rows are resampled at a time. Each needs only a few rows of the input.


def size_of(pixels: Pixels) -> tuple[int, int]:
    """Return a picture's width and height."""
    return pixels.shape[1], pixels.shape[0]


def grey(pixels: Pixels) -> Pixels:
    """Return the brightness of RGB pixels."""
    return _rounded(pixels.reshape(-1, 3) @ _LUMA).reshape(pixels.shape[:2])


def excess(first: Pixels, second: Pixels) -> Pixels:
    """Return by how much each level of one picture is above another's, or 0 where it is not."""
    return first - np.minimum(first, second)


def steps(pixels: Pixels, axis: int) -> Pixels:
    """Return how much each RGB pixel differs from the one before it along an axis."""
    before = np.roll(pixels, 1, axis)
    before.swapaxes(0, axis)[0] = pixels.swapaxes(0, axis)[0]
    return grey(np.maximum(pixels, before) - np.minimum(pixels, before))


def reduced(pixels: Pixels, across: int, down: int) -> Pixels:
    """Return the mean of each block of pixels. The last row and column fill any short block."""
    for axis, count in ((0, down), (1, across)):
        if count > 1:
            lines = pixels.swapaxes(0, axis)
            starts = np.arange(0, len(lines), count)
            sums = np.full((len(starts), *lines.shape[1:]), count // 2, np.uint16)
            for offset in range(count):
                sums += lines[np.minimum(starts + offset, len(lines) - 1)]
            pixels = (sums // count).astype(np.uint8).swapaxes(0, axis)
    return np.ascontiguousarray(pixels)


def blurred(pixels: Pixels, across: int, down: int) -> Pixels:
    """Return for each grey pixel the mean of those up to so far across and down from it."""
    for radius in (across, down):
        sums = np.pad(pixels.T, ((radius + 1, radius), (0, 0)), "edge").cumsum(0, np.float32)
        width = 2 * radius + 1
        pixels = _rounded((sums[width:] - sums[:-width]) / width)
    return pixels


def resized(pixels: Pixels, size: tuple[int, int], box: Box | None = None) -> Pixels:
    """Return a picture, or a box within it, at a new width and height. The filter is bicubic."""
    left, top, right, bottom = box or (0, 0, *size_of(pixels))
    reach = 2 * max((right - left) / size[0], 1) + 1
    first = max(math.floor(left - reach), 0)
    rows = _resampled(pixels[:, first : math.ceil(right + reach)], top, bottom, size[1])
    columns = np.ascontiguousarray(rows.swapaxes(0, 1))
    columns = _resampled(columns, left - first, right - first, size[0])
    return np.ascontiguousarray(columns.swapaxes(0, 1))


def _resampled(rows: Pixels, start: float, stop: float, count: int) -> Pixels:
    """Return `count` evenly spaced rows in place of those from `start` to `stop`."""
    step = (stop - start) / count
    spread = max(step, 1)  # Shrinking widens the filter, so that no row is skipped.
    result = np.empty((count, *rows.shape[1:]), np.uint8)
    for done in range(0, count, _BATCH):
        middles = start + step * (np.arange(done, min(done + _BATCH, count)) + 0.5)
        first = max(math.floor(middles[0] - 2 * spread), 0)
        near = rows[first : math.ceil(middles[-1] + 2 * spread)]
        weights = _cubic(np.abs(first + np.arange(len(near)) + 0.5 - middles[:, None]) / spread)
        weights /= weights.sum(axis=1, keepdims=True)
        result[done : done + _BATCH] = _rounded(np.tensordot(weights, near.astype(np.float32), 1))
    return result


def _cubic(distance: Floats) -> Floats:
    """Return the weights of the Catmull-Rom filter."""
    near = (1.5 * distance - 2.5) * distance**2 + 1
    far = ((2.5 - 0.5 * distance) * distance - 4) * distance + 2
    return np.where(distance < 1, near, far * (distance < 2)).astype(np.float32)


def _rounded(levels: Floats) -> Pixels:
    return (levels + 0.5).clip(0, 255).astype(np.uint8)
