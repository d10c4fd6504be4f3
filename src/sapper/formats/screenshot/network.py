"""Two small convolutional networks, run with NumPy. `scripts/train_screenshots` makes the weights.

The board network sees a block of cells coarsely, and says of each what part it plays. The symbol
network sees one cell closely, and says what is drawn in it.
"""

from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sapper.formats.screenshot.mosaic import Mosaic, board_input, symbol_input
from sapper.formats.screenshot.pixels import (
    Floats,
    Pixels,
)


class Part(IntEnum):
    """What the board network can say of a cell."""

    OUTSIDE = 0  #: No cell of a board lies squarely here.
    CLIPPED = 1  #: A cell that is partly hidden, or partly beyond the picture.
    COVERED = 2
    BLANK = 3
    NUMBER = 4
    MARKED = 5  #: A flag, a mine or a question mark.


class Symbol(IntEnum):
    """What the symbol network can say of a cell, besides the digits, which are 0 to 9."""

    NOTHING = 10
    FLAG = 11
    MINE = 12
    QUESTION = 13
    OTHER = 14


class Layer(NamedTuple):
    """A convolution. All but a network's last are followed by a ReLU."""

    channels: int
    kernel: int
    stride: int = 1
    padding: int = 0
    dilation: int = 1
    residual: bool = False  #: Whether its input is added to its output.


LAYERS = {
    "board": (
        Layer(40, 6, stride=4, padding=1),
        Layer(48, 4, stride=2, padding=1),  # From here on there is one pixel for each cell.
        Layer(48, 3, padding=1, residual=True),
        Layer(48, 3, padding=2, dilation=2, residual=True),
        Layer(48, 3, padding=3, dilation=3, residual=True),
        Layer(48, 3, padding=1, residual=True),
        Layer(len(Part), 1),
    ),
    "symbol": (
        Layer(24, 4, stride=2, padding=1),
        Layer(40, 3, stride=2, padding=1),
        Layer(40, 3, padding=1, residual=True),
        Layer(64, 3, stride=2, padding=1),
        Layer(96, 3),
        Layer(max(Symbol) + 1, 1),
    ),
}
_BATCH = 256  #: Cells at a time, to bound memory.


def parts_of(mosaic: Mosaic) -> Floats:
    """Return the log probability of each `Part`, indexed by row, column and part."""
    parts: Floats = _run("board", board_input(mosaic.coarse()[None]))[0]
    return parts


def symbols_in(cells: Pixels) -> Floats:
    """Return the log probability of each digit and `Symbol`, for each of a list of cells."""
    batches = (cells[start : start + _BATCH] for start in range(0, len(cells), _BATCH))
    return np.concatenate([_run("symbol", symbol_input(batch))[:, 0, 0] for batch in batches])


def log_softmax(scores: Floats) -> Floats:
    """Turn scores into log probabilities along the last axis."""
    shifted: Floats = scores - np.logaddexp.reduce(scores, axis=-1)[..., None]
    return shifted


def _run(name: str, values: Floats) -> Floats:
    *hidden, (last_layer, last_weights) = zip(LAYERS[name], _weights(name), strict=True)
    for layer, weights in hidden:
        output = np.maximum(_convolve(values, layer, *weights), 0)
        values = values + output if layer.residual else output
    return log_softmax(_convolve(values, last_layer, *last_weights))


def _convolve(values: Floats, layer: Layer, kernel: Floats, bias: Floats) -> Floats:
    """Convolve pictures that are indexed by picture, y, x and channel."""
    count, height, width, channels = values.shape
    pad, span = layer.padding, (layer.kernel - 1) * layer.dilation + 1
    padded = np.zeros((count, height + 2 * pad, width + 2 * pad, channels), np.float32)
    padded[:, pad : pad + height, pad : pad + width] = values
    windows = sliding_window_view(padded, (span, span), (1, 2))
    windows = windows[:, :: layer.stride, :: layer.stride, :, :: layer.dilation, :: layer.dilation]
    output: Floats = np.tensordot(windows, kernel, ((4, 5, 3), (0, 1, 2))) + bias
    return output


@cache
def _weights(name: str) -> list[tuple[Floats, Floats]]:
    """Load each layer's kernel and bias. A kernel is stored as bytes, with a scale."""
    with (files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as stored:
        return [
            (stored[f"kernel{n}"] * stored[f"scale{n}"], stored[f"bias{n}"])
            for n in range(len(LAYERS[name]))
        ]
