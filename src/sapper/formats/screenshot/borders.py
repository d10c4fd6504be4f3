"""Deciding at which edges a picture shows that its board ends.

A crop may end anywhere, and may then be put on a page, so empty space beyond an edge proves
nothing. The board is seen to end where a frame runs along it, or where the program's own
background lies beyond it.

Each edge is judged by *profiles*. A profile describes one cell's width of the picture, from the
edge outwards: the least and greatest red, green and blue of each line of pixels.
"""

from enum import Enum, auto

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapper.core.cut import EDGES
from sapper.formats.screenshot.boards import FoundBoard, from_edge
from sapper.formats.screenshot.geometry import Block
from sapper.formats.screenshot.mosaic import CELL, Mosaic
from sapper.formats.screenshot.network import Part
from sapper.formats.screenshot.pixels import (
    Floats,
    Mask,
    Pixels,
    resized,
    size_of,
)

LEAST_MARGIN = 0.3  #: In cells. A narrower strip of background may be the gap before more cells.
BLUR = 1.5  #: How many of the picture's pixels a sharp line may be spread over, or misplaced by.
ALIKE = 12  #: Two lines match if their colours differ by less, in levels of 255.
SAME_COLOUR = 3  #: The same for two plain areas, in which noise evens out.
NOISE = 2  #: The most by which nearby pixels of a plain area differ.
BROAD_FRAME = 0.25  #: In cells.
MOST_MATCHES = 0.25  #: More cells may follow if a larger share of an edge looks as if they did.
MOST_SAMPLES = 300  #: How many of the board's cells an edge is compared with.
LEAST_SHARE = 0.1  #: Of the cells, in which a margin's colour must show to be the program's own.
BAR = 0.8  #: A line beyond the board is a toolbar if this share of it is not the margin's colour.
SEARCH_CELL = 12  #: A cell's side in the picture that is searched for toolbars and text.
EXTREME = 8  #: A colour this close to white or black is any page's, and not a program's own.


class _End(Enum):
    """How an edge shows that the board ends there."""

    NOT_SEEN = auto()
    FAINT = auto()  #: By a thin frame or by the background, which a page can imitate.
    CLEAR = auto()  #: By a broad frame.


def cut_edges(picture: Pixels, board: FoundBoard) -> frozenset[str]:
    """Return the edges at which the board is not seen to end."""
    pixels = _ringed(picture, board.block)
    rooms = dict(zip(EDGES, board.block.room(size_of(picture)), strict=True))
    ends = {
        edge: _end(picture, board, pixels, edge, room)
        for edge, room in rooms.items()
        if room >= LEAST_MARGIN / 3 and edge not in board.clipped
    }
    # Cells that stop for no visible reason suggest a crop on a page, so faint ends do not count.
    on_page = _End.NOT_SEEN in ends.values()
    believed = {_End.CLEAR} if on_page else {_End.CLEAR, _End.FAINT}
    return frozenset(edge for edge in EDGES if ends.get(edge) not in believed)


def margin_cells(picture: Pixels, block: Block, numbers: Mask, cut: frozenset[str]) -> Mask:
    """Return the outer rows and columns that show no division into cells: they may be a margin."""
    pixels, margins = _ringed(picture, block).astype(np.int16), np.zeros_like(numbers)
    for edge in EDGES:
        turned, lines = from_edge(pixels, edge)[:, CELL:-CELL], from_edge(margins, edge)
        for line, is_number in enumerate(from_edge(numbers, edge)):
            strip = turned[(line + 1) * CELL - 3 : (line + 2) * CELL - 6]
            # Some programs draw their covered cells as one area, whose rim then shows the edge.
            has_rim = edge not in cut and np.ptp(np.median(strip, axis=1), axis=0).max() > ALIKE
            if is_number.any() or has_rim or _is_divided(strip):
                break
            lines[line] = True
    return margins


def _is_divided(strip: NDArray[np.int16]) -> bool:
    """Return whether the colour along a row of cells changes at the same place in most of them."""
    changes = np.abs(strip - np.roll(strip, 3, axis=1)).max(axis=-1)
    return bool(np.median(changes.reshape(len(strip), -1, CELL), axis=(0, 1)).max() > NOISE)


def _ringed(picture: Pixels, block: Block) -> Pixels:
    """Return the mosaic of a block with one more line of cells on each side."""
    ringed = block.part(slice(-1, block.rows + 1), slice(-1, block.cols + 1))
    return Mosaic.of(picture, *ringed).pixels


def _end(picture: Pixels, board: FoundBoard, pixels: Pixels, edge: str, room: float) -> _End:
    """Return how a board ends at an edge. `room` is how many cells would fit beyond it."""
    zoom = CELL / min(board.block.geometry.pitch)
    blur = max(round(BLUR * zoom), 1)
    profiles = _profiles(from_edge(pixels, edge))
    beyond = profiles[0, 1:-1, : int(min(room, 1) * CELL)]
    step = board.block.rows * board.block.cols // MOST_SAMPLES + 1
    cells = profiles[1:-1, 1:-1].reshape(-1, CELL, 6)[::step]
    background, depth = _background_and_frame(beyond)
    if background is None:
        return _End.NOT_SEEN
    # The frame's outermost pixel does not count: a page may draw a line around a picture.
    depth -= blur + round(zoom)
    if depth > 0 and not _may_be_cells(beyond[:, :depth], cells, blur, background):
        return _End.CLEAR if depth >= BROAD_FRAME * CELL else _End.FAINT
    parts = from_edge(board.parts, edge).argmax(axis=-1).ravel()[::step]
    closed = cells[(parts != Part.BLANK) & (parts != Part.NUMBER)]
    if room < LEAST_MARGIN or _may_be_cells(beyond, closed, blur, background):
        return _End.NOT_SEEN
    return _End.FAINT if _is_own_background(picture, board, background, cells) else _End.NOT_SEEN


def _background_and_frame(beyond: Floats) -> tuple[Floats | None, int]:
    """Return the outermost plain line of some profiles, if any, and the depth of a frame within."""
    lines = np.median(beyond, axis=0)
    # Text and slivers of cells vary along the edge. A frame and a background do not.
    plain = np.flatnonzero(np.ptp(lines.reshape(-1, 2, 3), axis=1).max(axis=1) < 2 * ALIKE)
    if not plain.size:
        return None, 0
    background = lines[plain[-1]]
    # A frame changes both the least and the greatest colour of a line, and faint text only one.
    change = np.abs(lines[plain] - background).reshape(-1, 2, 3).min(axis=1).max(axis=1)
    return background, int(plain[change > ALIKE].max(initial=-1)) + 1


def _profiles(pixels: Pixels) -> Floats:
    """Return the upward profile of each cell of a mosaic, indexed by row, column and line."""
    height, width, _ = pixels.shape
    lines = pixels.reshape(height // CELL, CELL, width // CELL, CELL, 3).swapaxes(1, 2)[:, :, ::-1]
    return np.concatenate([lines.min(axis=3), lines.max(axis=3)], axis=-1).astype(np.float32)


def _may_be_cells(beyond: Floats, cells: Floats, blur: int, background: Floats) -> bool:
    """Return whether enough of the profiles beyond an edge begin as some cell's does."""
    wrapped = np.pad(cells, ((0, 0), (blur, blur), (0, 0)), "wrap")
    near = sliding_window_view(wrapped, 2 * blur + 1, axis=1)[:, : beyond.shape[1]]
    least, most = near.min(axis=-1) - ALIKE, near.max(axis=-1) + ALIKE
    # Where a sliver of cells meets the page, the two are blended.
    least[:, -blur:] = np.minimum(least[:, -blur:], background - ALIKE)
    most[:, -blur:] = np.maximum(most[:, -blur:], background + ALIKE)
    matches = [((least < one) & (one < most)).all(axis=(1, 2)).any() for one in beyond]
    return bool(np.mean(matches) > MOST_MATCHES)


def _is_own_background(
    picture: Pixels, board: FoundBoard, background: Floats, cells: Floats
) -> bool:
    """Return whether a margin belongs to the program, and not to a page that a crop was put on.

    Its colour must show between the cells too, and something else must be drawn on it. As pages
    are often white or black, those colours need toolbars on two opposite sides of the board.
    """
    colour = (background[:3] + background[3:]) / 2
    shown = (np.abs(cells - np.tile(colour, 2)).max(axis=2) < SAME_COLOUR).any(axis=1)
    if shown.mean() < LEAST_SHARE:
        return False
    ink = _ink_beyond(picture, board.block, colour)
    if colour.max() > EXTREME and colour.min() < 255 - EXTREME:
        return max(ink) > 0
    return max(min(ink[::2]), min(ink[1::2])) > BAR


def _ink_beyond(picture: Pixels, block: Block, colour: Floats) -> list[float]:
    """Return for each of `EDGES` the greatest share of a line beyond it that is another colour."""
    scale = min(SEARCH_CELL / min(block.geometry.pitch), 1)
    width, height = size_of(picture)
    small = resized(picture, (round(width * scale), round(height * scale)))
    ink = np.abs(small - colour).max(axis=-1) > 2 * ALIKE
    left, top, right, bottom = (max(round(scale * place), 0) for place in block.box)
    gap = SEARCH_CELL // 3
    sides = (
        ink[: max(top - gap, 0), left:right],
        ink[top:bottom, right + gap :].T,
        ink[bottom + gap :, left:right],
        ink[top:bottom, : max(left - gap, 0)].T,
    )
    return [float(side.mean(axis=1).max(initial=0)) for side in sides]
