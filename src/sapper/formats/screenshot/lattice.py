"""Finding the pitch and offset of regular grids in a picture, from its straight edges.

Edges are summed along each axis within windows of many sizes. Where both sums repeat, there may be
a board. The pitch at which they repeat is the size of a cell, and the place about which the long
edges are symmetrical is either a cell's side or its middle.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapper.formats.screenshot.geometry import Box, Geometry
from sapper.formats.screenshot.pixels import (
    Pixels,
    reduced,
    size_of,
    steps,
)

Array: TypeAlias = NDArray[np.float64]

LEAST_PITCH = 7  #: In pixels. No digit can be read in a smaller cell.
LEAST_REPEATS, MOST_REPEATS = 2.8, 24  #: How many cells across a window may be.
SMALLEST_WINDOW = 128
MOST_OBLONG = 2.3  #: The greatest ratio between a cell's sides. A terminal's are about 1 to 2.
LEAST_REGULARITY = 0.08

_BAND = 4  #: EdgeMap are averaged along this many pixels, which evens out noise.
#: A faint line counts nearly as much as a bold one.
_STRENGTH = (32 * np.sqrt(np.arange(-1, 255).clip(0, 48))).round().astype(np.uint8)
_PITCH_STEP = 0.005  #: Between the pitches that are tried, as a share of them.
_PITCH_RANGE = 0.03  #: How far from a guess a pitch is looked for, as a share of it.
_LONG_EDGE = 0.6  #: A share of a cell's side. Few strokes of a digit are longer.
_HARMONICS = 6
_OVERSAMPLING = 16  #: How much finer than the window allows its spectrum is sampled.


class Guess(NamedTuple):
    """A window of the picture in which edges repeat."""

    regularity: float
    box: Box
    cell_width: float
    cell_height: float

    @property
    def pitch(self) -> tuple[float, float]:
        """A cell's width and height."""
        return self.cell_width, self.cell_height


class _Axis:
    """The edges that cross the x axis of a picture, in bands along y."""

    def __init__(self, picture: Pixels) -> None:
        self.edges = _STRENGTH[steps(reduced(picture, 1, _BAND), axis=1)]
        # An edge counts only as far as it goes on into the next band.
        continuing = np.minimum(self.edges, np.roll(self.edges, 1, axis=0))
        self._sums = np.pad(continuing.cumsum(axis=0, dtype=np.float32), ((1, 0), (0, 0)))

    def regularity(self, spans: list[tuple[int, int, int, int]], pitches: Array) -> Array:
        """Return a score for each window and pitch. Windows are equal, as `(x0, x1, y0, y1)`."""
        sums = self._sums
        profiles = np.array(
            [sums[y1 // _BAND, x0:x1] - sums[y0 // _BAND, x0:x1] for x0, x1, y0, y1 in spans]
        )
        length = profiles.shape[1]
        frequency = np.fft.rfftfreq(2 * length)
        # The filter keeps only sharp peaks, but lets them be a pixel out, as whole pixels are.
        band_pass = np.exp(-((frequency / 0.2) ** 2)) * (1 - np.exp(-((frequency / 0.03) ** 2)))
        spectrum = np.fft.rfft(profiles - profiles.mean(axis=1, keepdims=True), 2 * length)
        autocorrelation = np.fft.irfft(np.abs(spectrum) ** 2 * band_pass)
        autocorrelation /= autocorrelation[:, :1] + 1000  # The constant keeps an empty window low.

        def at(*multiples: float) -> Array:
            """Return the mean autocorrelation at these multiples of each pitch."""
            lags = np.minimum(np.outer(multiples, pitches), length)
            whole, part = lags.astype(int), lags % 1
            found = autocorrelation[:, whole] * (1 - part) + autocorrelation[:, whole + 1] * part
            return np.asarray(found.mean(axis=1))

        # Edges that repeat at a pitch also do so at its multiples, which must not win.
        finer = np.maximum(np.maximum(at(1 / 2, 3 / 2), at(1 / 3, 2 / 3)), 0)
        return np.asarray(at(1, 2, 3) - 0.6 * finer)

    def fit(self, span: Box, guess: float) -> tuple[float, float]:
        """Return the exact pitch in a window, and a line near its middle that is likely a side."""
        x0, x1, y0, y1 = (max(0, round(end)) for end in span)
        edges = self.edges[y0 // _BAND : y1 // _BAND + 1, x0 : x1 + 1]
        run = min(len(edges), max(2, round(_LONG_EDGE * guess / _BAND)))
        long_edges = sliding_window_view(edges, run, axis=0).min(axis=-1).sum(axis=0, dtype=float)
        profile = long_edges + 0.1 * edges.sum(axis=0)
        pitch, harmonics = _exact_pitch(profile, guess)
        return pitch, x0 + len(profile) // 2 + pitch * _mirror_line(harmonics)


class EdgeMap:
    """A picture's vertical and horizontal edges."""

    def __init__(self, picture: Pixels) -> None:
        self.size = size_of(picture)
        self._across = _Axis(picture)
        self._down = _Axis(picture.swapaxes(0, 1))

    def guesses(self) -> list[Guess]:
        """Return the windows in which edges repeat both ways, the most regular first."""
        found: list[Guess] = []
        side = SMALLEST_WINDOW
        while side < 2 * max(*self.size, SMALLEST_WINDOW):
            found += self._guesses_at(side)
            side *= 2
        return sorted(found, reverse=True)

    def fit(self, box: Box, cell_width: float, cell_height: float) -> Geometry:
        """Return the lattice in a box, whose cells are about this size, from the box's middle.

        It may be half a cell out along either axis.
        """
        left, top, right, bottom = box
        cell_width, x = self._across.fit((left, right, top, bottom), cell_width)
        cell_height, y = self._down.fit((top, bottom, left, right), cell_height)
        return Geometry(x, y, cell_width, cell_height)

    def _guesses_at(self, side: int) -> Iterator[Guess]:
        wide, high = (min(side, length) for length in self.size)
        least = LEAST_PITCH if side == SMALLEST_WINDOW else side / MOST_REPEATS
        most = min(wide, high) / LEAST_REPEATS
        pitches = np.exp(np.arange(math.log(least), math.log(most), _PITCH_STEP))
        if not pitches.size:
            return
        corners = list(product(_starts(self.size[0], wide), _starts(self.size[1], high)))
        across = self._across.regularity([(x, x + wide, y, y + high) for x, y in corners], pitches)
        down = self._down.regularity([(y, y + high, x, x + wide) for x, y in corners], pitches)
        for window, (x, y) in enumerate(corners):
            for regularity, *cell in _likely_cells(across[window], down[window], pitches):
                yield Guess(regularity, (x, y, x + wide, y + high), *cell)


def _exact_pitch(profile: Array, guess: float) -> tuple[float, NDArray[np.complex128]]:
    """Return the strongest pitch near a guess, and its harmonics about the profile's middle."""
    size = _OVERSAMPLING << len(profile).bit_length()
    padded = np.pad(profile - profile.mean(), (0, size - len(profile)))
    spectrum = np.fft.rfft(np.roll(padded, -(len(profile) // 2))).conj()
    pitches = guess * (1 + np.linspace(-_PITCH_RANGE, _PITCH_RANGE, 241))
    multiples = np.arange(1, min(_HARMONICS, int(guess / 3)) + 1)
    harmonics = spectrum[np.outer(size / pitches, multiples).round().astype(int)]
    best = (np.abs(harmonics) ** 2).sum(axis=1).argmax()
    return float(pitches[best]), harmonics[best]


def _mirror_line(harmonics: NDArray[np.complex128]) -> float:
    """Return the place, as a share of the pitch, about which a profile is most symmetrical.

    There are two, half a cell apart. This is the one with more edges near it.
    """
    shifts = np.linspace(-0.25, 0.25, 50)
    # Squaring each harmonic gives the profile's correlation with its own mirror image.
    turns = np.exp(-4j * np.pi * np.outer(shifts, np.arange(1, len(harmonics) + 1)))
    shift = float(shifts[(turns @ harmonics**2).real.argmax()])
    return shift if (harmonics[0] * np.exp(-2j * np.pi * shift)).real > 0 else shift + 0.5


def _likely_cells(across: Array, down: Array, pitches: Array) -> Iterator[tuple[float, ...]]:
    """Yield the regularity, width and height of a window's best square cell and best oblong one."""
    square = (across + down).argmax()
    for first, second in dict.fromkeys([(square, square), (across.argmax(), down.argmax())]):
        width, height = float(pitches[first]), float(pitches[second])
        oblong = max(width / height, height / width)
        regularity = math.sqrt(max(across[first], 0) * max(down[second], 0) / oblong)
        if regularity > LEAST_REGULARITY and oblong < MOST_OBLONG:
            yield regularity, width, height


def _starts(length: int, window: int) -> list[int]:
    """Return where windows begin that cover a length, each overlapping the next by half or more."""
    count = math.ceil(2 * (length - window) / window) + 1
    return [round(start) for start in np.linspace(0, length - window, count)]
