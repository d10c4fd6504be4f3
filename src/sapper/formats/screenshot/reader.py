"""From pixels to a position: runs the stages in order, and decides how far to trust them."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sapper.core.cut import EDGES
from sapper.core.errors import FormatError, GaveUp
from sapper.core.grid import Cell
from sapper.core.position import COVERED, Position, marked, with_cut
from sapper.formats.screenshot.boards import FoundBoard, find_boards, from_edge
from sapper.formats.screenshot.borders import cut_edges, margin_cells
from sapper.formats.screenshot.cells import Cells, read_cells
from sapper.formats.screenshot.counter import counted_total, is_part_of_preset, usual_total
from sapper.formats.screenshot.geometry import Screenshot
from sapper.formats.screenshot.pixels import (
    Mask,
    Pixels,
    reduced,
    size_of,
)
from sapper.solver.analysis import fits, solve

WORKING_PIXELS = 9_000_000  #: A larger picture is shrunk first. A 4K screen is not.
MOST_NONSENSE = 0.25  #: A grid is no game if a larger share of its symbols make no sense.
MOST_DOUBT = 0.5  #: Nor is it if a larger share of its numbers are suspect.
HIGH_MEAN = 2.8  #: With no flags, numbers that average more may be a Sudoku: they must all fit.
LABEL_NONSENSE = 0.4  #: An outer line is dropped if a larger share of its cells make no sense.
MOST_CANDIDATES = 4  #: How many of the boards in a picture are read.
LEAST_SURE_CELL = 10  #: In pixels. Nothing is proved from smaller cells.
#: Nothing is proved if a larger share of the numbers, or of the blank cells, is doubtful.
MOST_DOUBTFUL_NUMBERS, MOST_DOUBTFUL_BLANKS = 0.15, 0.5
CHECK_SECONDS = 1  #: For each search for the numbers that contradict each other.
MOST_CONFLICTS = 4  #: After so many separate contradictions, no number is trusted.


def read_pixels(picture: Pixels) -> Screenshot:
    """Find the board in rows of RGB pixels, and read it. This needs NumPy, and not Pillow."""
    shrink = math.ceil(math.sqrt(math.prod(size_of(picture)) / WORKING_PIXELS))
    picture = reduced(picture, shrink, shrink)
    games: list[tuple[FoundBoard, Cells]] = []
    for board in find_boards(picture)[:MOST_CANDIDATES]:
        if not any(other.block.overlaps(board.block) for other, _ in games):
            cut = cut_edges(picture, board) | board.unsure
            cells = read_cells(picture, board, cut)
            if labels := _label_edges(cells):
                board = board.without(labels)
                cells = read_cells(picture, board, cut | labels)
            if _is_game(cells):
                games.append((board, cells))
    if not games:
        raise FormatError("no Minesweeper board was found in the picture")
    screenshot = _checked(picture, *games[0])
    if len(games) > 1:
        several = "the picture has several boards: check that this is the one, or crop it to one"
        screenshot = screenshot._replace(warnings=(*screenshot.warnings, several))
    return screenshot._replace(geometry=screenshot.geometry.scaled(shrink))


def _label_edges(cells: Cells) -> frozenset[str]:
    """Return the edges whose outermost line is labels or a toolbar: it alone makes no sense."""
    nonsense = cells.impossible | cells.strange
    if nonsense[1:-1, 1:-1].mean() > LABEL_NONSENSE / 4:
        return frozenset()
    shares = {edge: from_edge(nonsense, edge)[0].mean() for edge in EDGES}
    return frozenset(edge for edge, share in shares.items() if share > LABEL_NONSENSE)


def _is_game(cells: Cells) -> bool:
    """Return whether a grid is Minesweeper, and not a table, a calendar or another puzzle."""
    numbers = cells.numbers
    if not numbers.any():  # A chessboard and squared paper look much like a new game.
        shape = cells.signs.shape
        return shape != (8, 8) and usual_total(*shape) is not None and not cells.suspect.any()
    # Marks beside the numbers may be another solver's advice, so they count for less.
    nonsense = (cells.impossible | (cells.strange & numbers)).sum() + cells.strange.sum() / 4
    if nonsense > MOST_NONSENSE * numbers.sum() or cells.suspect[numbers].mean() > MOST_DOUBT:
        return False
    if cells.signs[numbers].mean() < HIGH_MEAN or cells.position.flags:
        return True
    unclear = cells.suspect & (numbers | cells.strange)
    return not unclear.any() and fits(with_cut(cells.position, EDGES))


def _checked(picture: Pixels, board: FoundBoard, cells: Cells) -> Screenshot:
    """Settle a board's cut and mine total, and which of its cells are doubtful."""
    margins = margin_cells(picture, board.block, cells.numbers, cells.cut)
    plain_edges = {edge for edge in EDGES if from_edge(margins, edge)[0].all()}
    cells = cells._replace(doubtful=cells.doubtful | margins, cut=cells.cut | plain_edges)
    position, geometry = _with_total(picture, board, cells), board.block.geometry
    doubtful = _cells_of(cells.doubtful) | _contradicted(position)
    if not fits(position) and fits(with_cut(position, EDGES)):
        position = with_cut(position, EDGES)  # A line of cells may be hidden, and not misread.
    if min(geometry.pitch) < LEAST_SURE_CELL:
        reason = "the cells are too small to read for certain"
    elif _many_doubtful(position, "12345678", doubtful, MOST_DOUBTFUL_NUMBERS):
        reason = "too many numbers are unclear or contradict each other"
    elif _many_doubtful(position, "0", doubtful - _cells_of(margins), MOST_DOUBTFUL_BLANKS):
        reason = "covered cells cannot be told from zeros"
    else:
        return Screenshot(position, geometry, doubtful)
    position = replace(position, mine_total=None)
    return Screenshot(position, geometry, frozenset(position.grid), (reason,))


def _many_doubtful(position: Position, signs: str, doubtful: frozenset[Cell], share: float) -> bool:
    """Return whether several of the cells with some signs, and over a share, are doubtful."""
    cells = position.grid.where(position.mask(signs))
    return len(cells & doubtful) > max(1, share * len(cells))


def _with_total(picture: Pixels, board: FoundBoard, cells: Cells) -> Position:
    """Return the position with the counter's total if that is sure, and with the cut it implies."""
    position, size = cells.position, (board.block.rows, board.block.cols)
    usual = usual_total(*size)
    # A preset's size together with its total shows a whole board, but 8x8/10 may be a part of 9x9.
    if position.cut and (usual is None or size == (8, 8)):
        return position
    total = counted_total(picture, board.block, len(position.flags), not position.cut)
    if total and is_part_of_preset(*size, total):
        return with_cut(position, EDGES)
    # The flags are added to the counter, so one that is misread makes the total wrong.
    sure = total == usual or (not position.cut and cells.flags_sure and not cells.doubtful.any())
    whole = replace(position, mine_total=total, cut=())
    return whole if total and sure and fits(whole) else position


def _contradicted(position: Position) -> frozenset[Cell]:
    """Return the numbers that take part in a contradiction, or all if there are too many."""
    found = frozenset[Cell]()
    with suppress(GaveUp):
        for _ in range(MOST_CONFLICTS):
            rest = marked(position, found, COVERED)
            if fits(rest) or not (conflict := solve(rest, timeout=CHECK_SECONDS).conflict):
                return found
            found |= conflict.numbers
    return frozenset(position.grid) - position.covered


def _cells_of(mask: Mask) -> frozenset[Cell]:
    return frozenset((row, col) for row, col in np.argwhere(mask).tolist())
