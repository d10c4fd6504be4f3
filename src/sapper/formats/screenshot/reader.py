"""From a picture to a reading: runs the stages in order, and decides how far to trust them."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PIL import Image

from sapper.core.cut import EDGES, name_edges, parse_cut
from sapper.core.errors import FormatError
from sapper.core.grid import Cell, Grid, cell_name
from sapper.core.position import Position
from sapper.core.words import listed, plural
from sapper.formats.screenshot.boards import FoundBoard, find_boards, from_edge
from sapper.formats.screenshot.cells import Cells, Mask, read_cells
from sapper.formats.screenshot.checks import contradicted, edges_needed, fits
from sapper.formats.screenshot.counter import counted_total, is_part_of_preset, usual_total
from sapper.formats.screenshot.picture import open_picture
from sapper.formats.screenshot.reading import Reading

WORKING_PIXELS = 9_000_000  #: A larger picture is shrunk first. A 4K screen is not.
MOST_NONSENSE = 0.25  #: A grid is no game if a larger share of its symbols make no sense.
MOST_DOUBT = 0.5  #: Nor is it if a larger share of its numbers are doubtful.
HIGH_MEAN = 2.8  #: With no flags, numbers that average more may be a Sudoku: they must all fit.
LABEL_NONSENSE = 0.4  #: An outer line is dropped if a larger share of its cells make no sense.
LARGEST_CROP = 250  #: In cells. The numbers of a larger crop seldom fit as a whole board.
MOST_CANDIDATES = 4  #: How many of the boards in a picture are read.
MOST_NAMED = 40  #: How many doubtful cells a warning names.


def read_picture(data: bytes) -> Reading:
    """Return the position in a picture file's bytes."""
    picture = open_picture(data)
    shrink = math.ceil(math.sqrt(picture.width * picture.height / WORKING_PIXELS))
    picture = picture.reduce(shrink)
    games: list[tuple[FoundBoard, Cells]] = []
    for board in find_boards(picture)[:MOST_CANDIDATES]:
        if not any(other.block.overlaps(board.block) for other, _ in games):
            cells = read_cells(picture, board)
            if labels := _label_edges(cells):
                board = board.without(labels)
                cells = read_cells(picture, board)
            if _is_game(cells):
                games.append((board, cells))
    if not games:
        raise FormatError("no Minesweeper board was found in the picture")
    reading = _checked(picture, *games[0])
    if len(games) > 1:
        several = "the picture has several boards, so the choice is doubtful: crop it to one"
        reading = reading._replace(warnings=(several, *reading.warnings), several_boards=True)
    return reading._replace(geometry=reading.geometry.scaled(shrink))


def _label_edges(cells: Cells) -> frozenset[str]:
    """Return the edges whose outermost line is nonsense on a sound board: labels, or a toolbar."""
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
        return shape != (8, 8) and usual_total(*shape) is not None and not cells.doubtful.any()
    # Marks beside the numbers may be another solver's advice, so they count for less.
    nonsense = (cells.impossible | (cells.strange & numbers)).sum() + cells.strange.sum() / 4
    if nonsense > MOST_NONSENSE * numbers.sum() or cells.doubtful[numbers].mean() > MOST_DOUBT:
        return False
    if cells.signs[numbers].mean() < HIGH_MEAN or cells.position.flags:
        return True
    return not (cells.doubtful & (numbers | cells.strange)).any() and fits(cells.position, EDGES)


def _checked(picture: Image.Image, board: FoundBoard, cells: Cells) -> Reading:
    """Check a board's cells against the rules, settle its edges and total, and word the doubts."""
    position = cells.position
    grid = position.grid
    cut = _cut_edges(board, position)
    doubtful = _cells_of(cells.doubtful)
    # Numbers that need more cells, at an edge that looks whole, mean a line was missed or hidden.
    missing = edges_needed(position, cut)
    doubtful |= {cell for cell in _cells_of(cells.short) if _edges_at(grid, cell) & missing}
    cut |= missing
    doubtful |= contradicted(position, cut)
    size_doubt, total = "", None
    if unsure := (board.unsure - cut) | missing:
        size_doubt = f"check {name_edges(parse_cut(unsure))}"
    elif not cut:
        total = _total(picture, board, cells)
        if total and is_part_of_preset(grid.height, grid.width, total):
            size_doubt, total = f"a counter of {total} suggests a larger board", None
    warnings = []
    if size_doubt:
        warnings.append(f"the size {grid.width}x{grid.height} is doubtful: {size_doubt}")
    if doubtful:
        warnings.append(_doubt_warning(doubtful))
    return Reading(
        replace(position, mine_total=total),
        board.block.geometry,
        doubtful=doubtful,
        cut=cut,
        warnings=tuple(warnings),
        total_note="" if cut or size_doubt else _total_note(grid, total),
        doubtful_size=bool(size_doubt),
        cut_note=_cut_note(board, cut),
    )


def _cut_edges(board: FoundBoard, position: Position) -> frozenset[str]:
    """Return the edges at which a board is seen to be cut, or lies at the picture's and may be."""
    flush = board.flush
    # A board that fills a phone's screen or a window touches two opposite edges. So does a crop.
    spans = flush >= {"left", "right"} or flush >= {"top", "bottom"}
    most_flush = 3 if position.grid.size > LARGEST_CROP else 2
    fills_screen = spans and len(flush) <= most_flush
    usual = usual_total(board.block.rows, board.block.cols) is not None
    if not board.clipped and (usual or fills_screen) and (not flush or fits(position, ())):
        return frozenset()
    return board.clipped | flush


def _total(picture: Image.Image, board: FoundBoard, cells: Cells) -> int | None:
    """Return the mine total, if the counter gives one that can be trusted and that fits."""
    position = cells.position
    total = counted_total(picture, board.block, len(position.flags))
    # The flags are added to the counter, so one that is misread makes the total wrong.
    usual = total == usual_total(board.block.rows, board.block.cols)
    trusted = usual or (cells.flags_sure and not cells.doubtful.any())
    return total if total and trusted and fits(replace(position, mine_total=total), ()) else None


def _cut_note(board: FoundBoard, cut: frozenset[str]) -> str:
    if cut:
        return f"the picture looks cut at {name_edges(parse_cut(cut))}; if not, give --cut none"
    return "the board reaches the picture's edge; if it goes on, give --cut" if board.flush else ""


def _total_note(grid: Grid, total: int | None) -> str:
    if total:
        return f"the counter gives {plural(total, 'mine')} in all; if not, give --mines"
    if usual := usual_total(grid.height, grid.width):
        return f"no mine counter was read; this size usually has {usual}: try --mines {usual}"
    return "no mine counter was read: give --mines, or --cut if the board goes on"


def _doubt_warning(doubtful: Collection[Cell]) -> str:
    names = [cell_name(cell) for cell in sorted(doubtful)]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1:,} more"]
    noun = "cells" if len(doubtful) > 1 else "cell"
    return f"doubtful {noun}: {listed(names)}"


def _cells_of(mask: Mask) -> frozenset[Cell]:
    return frozenset((row, col) for row, col in np.argwhere(mask).tolist())


def _edges_at(grid: Grid, cell: Cell) -> set[str]:
    row, col = cell
    touching = row == 0, col == grid.width - 1, row == grid.height - 1, col == 0
    return {edge for edge, touches in zip(EDGES, touching, strict=True) if touches}
