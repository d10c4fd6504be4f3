"""Reading the mine total from the counter beside a board.

A counter is easily mistaken for a clock or a score, so a number is believed only where something
bears it out: it gives the usual total for the size, or it is written as flags out of a total, or
it is the classic display of red digits above the board's left half.
"""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sapper.core.board import PRESETS, Board
from sapper.formats.screenshot.geometry import Block
from sapper.formats.screenshot.mosaic import CELL
from sapper.formats.screenshot.network import symbols_in
from sapper.formats.screenshot.pixels import (
    Floats,
    Ints,
    Mask,
    Pixels,
    blurred,
    excess,
    grey,
    resized,
    size_of,
)

#: The totals of the sizes that many programs offer, by the shorter and then the longer side.
USUAL_TOTALS = {
    (board.grid.height, board.grid.width): board.mine_total
    for board in map(Board.parse, (*PRESETS.values(), "8x8/10", "10x8/10", "18x14/40", "24x20/99"))
}
DENSITIES = 0.04, 0.35  #: The least and most mines to a cell that a counter is believed for.
REACH = 8  #: How far from the board a counter is looked for, in cells.
DISPLAY_REACH = 4  #: The same for the classic display.
SURE_DIGIT = 0.8

_SEARCH_CELL = 32  #: A cell's height in the picture that is searched, if `_MOST_PIXELS` allows.
_MOST_PIXELS = 1_200_000
_HEIGHTS = 8, 80  #: The least and most height of a word there.
_MOST_WORDS = 30  #: For each kind of ink, the nearest to the board.
_MOST_CHARACTERS = 7
#: How far ink is spread across and down, to join a word. A display's digits are in pieces.
_TEXT_GAPS, _DISPLAY_GAPS = (3, 0), (10, 2)
_UNLIT = 60  #: A display's background is darker than this.
_INK = 30  #: How many levels writing differs from its surroundings by.
_GLOW = 70  #: How much redder than blue a display's lit segments are.


class _Word(NamedTuple):
    """A run of characters: digits, `/` for another tall one, and `.` for a short one."""

    text: str
    display: bool  #: Whether it looks like the classic counter, and stands where that does.


def usual_total(rows: int, cols: int) -> int | None:
    """Return the mine total that a size has as a preset, if it is one."""
    return USUAL_TOTALS.get((min(rows, cols), max(rows, cols)))


def is_part_of_preset(rows: int, cols: int, total: int) -> bool:
    """Return whether a total is that of a preset which is larger along one side only."""
    short, long = sorted((rows, cols))
    return usual_total(rows, cols) is None and any(
        mines == total and short <= sides[0] and long <= sides[1] and {short, long} & set(sides)
        for sides, mines in USUAL_TOTALS.items()
    )


def counted_total(picture: Pixels, block: Block, flags: int, whole: bool) -> int | None:
    """Return the mine total that the counter gives on a board with this many flags.

    Unless the board is known to be `whole`, a bare number is ignored: it may be a page's text.
    """
    words = _words_around(picture, block)
    usual = usual_total(block.rows, block.cols)
    totals = []
    for word in words:
        if match := re.search(r"(?<!\d)(\d+)/(\d+)$", word.text):
            part, total = map(int, match.groups())
            if part in (flags, total - flags):
                totals.append(total)
        elif word.display and re.fullmatch(r"0?\d{3}", word.text):
            totals.append(int(word.text) + flags)
    numbers = {int(word.text) for word in words if word.text.isdigit()}
    if whole and usual and (usual in numbers or usual - flags in numbers):
        totals.append(usual)
    least, most = (density * block.rows * block.cols for density in DENSITIES)
    believable = {total for total in totals if least <= total <= most}
    return believable.pop() if len(believable) == 1 else None


def _words_around(picture: Pixels, block: Block) -> list[_Word]:
    """Return the short words that are written around a board."""
    found = [
        (characters, display)
        for strokes, display in _ink_of_words(picture, block)
        if (characters := _characters(strokes))
    ]
    cells = [cell for characters, _ in found for cell in characters if cell is not None]
    if not cells:
        return []
    chances = np.exp(symbols_in(np.array(cells)))[:, :10]
    signs = (str(digits.argmax()) if digits.max() > SURE_DIGIT else "/" for digits in chances)
    return [
        _Word("".join("." if cell is None else next(signs) for cell in characters), display)
        for characters, display in found
    ]


def _ink_of_words(picture: Pixels, block: Block) -> Iterator[tuple[Floats, bool]]:
    """Yield the ink of each red, dark or light word near a board, and whether it is the display."""
    page, board, cell = _surroundings(picture, block)
    red, light = page[..., 0], grey(page)
    ground = blurred(light, _SEARCH_CELL // 2, _SEARCH_CELL // 2)
    glow = excess(red, page[..., 2])
    for box in _word_boxes(glow, _GLOW, _DISPLAY_GAPS, board):
        if np.quantile(_within(light, box), 0.2) < _UNLIT:
            # A JPEG blurs a difference of colours more than it does one colour.
            lit = np.minimum(2.0 * _within(glow, box), _within(red, box))
            yield lit, _is_where_display_is(box, board, cell)
    for ink in (excess(ground, light), excess(light, ground)):
        for box in _word_boxes(ink, _INK, _TEXT_GAPS, board):
            yield _within(ink, box).astype(np.float32), False


def _within(pixels: Pixels, box: tuple[float, ...]) -> Pixels:
    """Return a view of the pixels in a box, as far as the picture reaches."""
    left, top, right, bottom = (max(round(side), 0) for side in box)
    return pixels[top:bottom, left:right]


def _is_where_display_is(box: tuple[int, ...], board: tuple[float, ...], cell: float) -> bool:
    """Return whether a box is just above the board's left half."""
    left, _, right, bottom = box
    board_left, board_top, board_right, _ = board
    in_left_half = board_left - cell < left and right < (board_left + board_right) / 2
    return in_left_half and 0 < board_top - bottom < DISPLAY_REACH * cell


def _surroundings(picture: Pixels, block: Block) -> tuple[Pixels, tuple[float, ...], float]:
    """Return the part of a picture near a board, with the board's box and a cell's height in it."""
    near = block.part(slice(-REACH, block.rows + REACH), slice(-REACH, block.cols + REACH))
    left, top, right, bottom = np.clip(near.box, 0, size_of(picture) * 2).tolist()
    cell = block.geometry.cell_height
    scale = min(_SEARCH_CELL / cell, math.sqrt(_MOST_PIXELS / (right - left) / (bottom - top)))
    size = round((right - left) * scale), round((bottom - top) * scale)
    page = resized(picture, size, (left, top, right, bottom))
    return page, tuple((np.subtract(block.box, (left, top) * 2) * scale).tolist()), cell * scale


def _word_boxes(
    ink: Pixels, least: int, gaps: tuple[int, int], board: tuple[float, ...]
) -> list[tuple[int, int, int, int]]:
    """Return the boxes of the patches of ink that are shaped like words, the nearest first."""
    mask = (ink > least) * np.uint8(255)
    _within(mask, board)[:] = 0
    joined = blurred(mask, *gaps) > 0
    boxes = [
        (left, top, right, bottom)
        for left, top, right, bottom in _bounding_boxes(joined)
        if _HEIGHTS[0] <= bottom - top <= _HEIGHTS[1] and right - left < 7 * (bottom - top)
    ]

    def distance(box: tuple[int, int, int, int]) -> float:
        return max(board[0] - box[2], board[1] - box[3], box[0] - board[2], box[1] - board[3])

    return sorted(boxes, key=distance)[:_MOST_WORDS]


def _runs(mask: Mask) -> tuple[Ints, Ints, Ints]:
    """Return the rows, starts and ends of the runs of true values in a table."""
    rows, cols = np.nonzero(np.diff(mask, prepend=False, append=False))
    return rows[::2], cols[::2], cols[1::2]


def _bounding_boxes(mask: Mask) -> list[list[int]]:
    """Return the box around each connected part of a mask."""
    rows, starts, ends = _runs(mask)
    stride = mask.shape[1] + 1
    # The runs are in order, so those that touch a run from the next row form a range.
    firsts = np.searchsorted(rows * stride + ends, (rows + 1) * stride + starts, "right")
    counts = np.searchsorted(rows * stride + starts, (rows + 1) * stride + ends) - firsts
    upper = np.repeat(np.arange(len(rows)), counts)
    lower = np.arange(len(upper)) + np.repeat(firsts - counts.cumsum() + counts, counts)
    components = _components(len(rows), upper, lower)
    # With the right and bottom negated, one minimum finds all four sides.
    corners = np.column_stack([starts, rows, -ends, -rows - 1])
    np.minimum.at(corners, components, corners.copy())
    boxes: list[list[int]] = np.abs(corners[np.unique(components)]).tolist()
    return boxes


def _components(count: int, first: Ints, second: Ints) -> Ints:
    """Return for each node of a graph the least node that it is connected to, given the links."""
    least = np.arange(count)
    while (least[first] != least[second]).any():
        ends = least[first], least[second]
        np.minimum.at(least, np.maximum(*ends), np.minimum(*ends))
        while (least != least[least]).any():
            least = least[least]
    return least


def _characters(strokes: Floats) -> list[Pixels | None]:
    """Cut a word's ink into characters: a cell for a tall one, and None for a short one.

    A word that is too long to be a counter gives none.
    """
    faint, strong = np.sort(strokes, axis=None)[[strokes.size // 5, -1 - strokes.size // 50]]
    level = (strokes - faint) / max(strong - faint, 1)
    mask = level > 0.6
    boxes = []
    _, lefts, rights = _runs(mask.any(axis=0, keepdims=True))
    for left, right in zip(lefts.tolist(), rights.tolist(), strict=True):
        rows = np.flatnonzero(mask[:, left:right].any(axis=1))
        boxes.append((left, int(rows[0]), right, int(rows[-1]) + 1))
    if not 0 < len(boxes) <= _MOST_CHARACTERS:
        return []
    shade = (255 * (2 * level - 0.7).clip(0, 1)).astype(np.uint8)
    height = max(bottom - top for _, top, _, bottom in boxes)
    return [as_cell(shade, box) if box[3] - box[1] > 0.7 * height else None for box in boxes]


def as_cell(shade: Pixels, box: tuple[int, int, int, int]) -> Pixels:
    """Return a character in black, in the middle of a white cell."""
    character = _within(shade, (box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1))
    side = round(1.3 * (max(box[2] - box[0], box[3] - box[1]) + 2))
    margins = [((side - length) // 2, (side - length + 1) // 2) for length in character.shape]
    return np.dstack([resized(255 - np.pad(character, margins), (CELL, CELL))] * 3)
