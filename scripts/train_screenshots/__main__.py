"""Make the screenshot reader's weights: `python -m scripts.train_screenshots`.

It trains on imaginary programs alone: random tiles, frames and clutter, with signs from open fonts
and from `symbols.py`. No real screenshot and no game's artwork goes into the weights. It takes
about 20 minutes on one core. To set it up on Debian:

    sudo apt install fonts-{dejavu,liberation2,roboto-unhinted,open-sans,cantarell,freefont-ttf}
    sudo apt install fonts-{lato,comic-neue,quicksand,urw-base35,firacode,oxygen,jura,play}
    sudo apt install fonts-{noto-color-emoji,symbola}
    python -m pip install --editable . torch
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from sapper.formats import screenshot
from sapper.formats.screenshot.mosaic import COARSE_CELL, board_input, symbol_input

from .examples import SIDE, character, example
from .training import fit, store

SCENES = 16_000
BOARD_BATCHES = 9_000, 12  #: How many, and of what size.
SYMBOL_BATCHES = 7_000, 128


def draw_examples(count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return the board network's inputs and labels, and then the symbol network's."""
    coarse = np.empty((count, SIDE * COARSE_CELL, SIDE * COARSE_CELL, 7), np.uint8)
    parts = np.empty((count, SIDE, SIDE), np.int8)
    cells, symbols = [], []
    for seed in range(count):
        coarse[seed], parts[seed], some_cells, some_symbols = example(seed)
        extra_cell, extra_symbol = character(seed)
        cells += [*some_cells, extra_cell]
        symbols += [*some_symbols, extra_symbol]
        if (seed + 1) % 2000 == 0:
            print(f"drew {seed + 1} scenes of {count}", flush=True)
    return coarse, parts, np.array(cells), np.array(symbols)[:, None, None]


def vary_boards(coarse: np.ndarray, parts: np.ndarray, rng: np.random.Generator) -> tuple:
    """Shuffle the colours, and sometimes swap rows for columns."""
    edges = [4, 5]
    if rng.random() < 0.3:
        coarse, parts, edges = coarse.swapaxes(1, 2), parts.swapaxes(1, 2), [5, 4]
    return board_input(np.take(coarse, [*rng.permutation(3), 3, *edges, 6], axis=-1)), parts


def vary_symbols(cells: np.ndarray, symbols: np.ndarray, rng: np.random.Generator) -> tuple:
    """Shuffle the colours of half the cells and invert some, so that colour is only a hint."""
    half = len(cells) // 2
    cells[:half] = cells[:half, :, :, rng.permutation(3)]
    cells[: half // 3] = 255 - cells[: half // 3]
    return symbol_input(cells), symbols


def main() -> None:
    """Draw the examples, train both networks, and store them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="do only this share of the work")
    parser.add_argument("--into", type=Path, default=Path(screenshot.__file__).parent)
    args = parser.parse_args()
    torch.set_num_threads(1)
    coarse, parts, cells, symbols = draw_examples(round(SCENES * args.share))
    for name, inputs, labels, (steps, size), vary in (
        ("board", coarse, parts, BOARD_BATCHES, vary_boards),
        ("symbol", cells, symbols, SYMBOL_BATCHES, vary_symbols),
    ):
        model = fit(name, inputs, labels, (round(steps * args.share), size), vary)
        store(model, args.into / f"{name}.npz")


if __name__ == "__main__":
    main()
