"""Finding boards: which lattices in a picture are made of cells, and how far each one reaches.

Each guess at a lattice is *probed*: the board network looks at a few cells in its middle. If those
are a board's, the probe is widened until it takes in the board's whole edge.
"""

import math
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.core.cut import EDGES
from sapper.core.grid import Limit
from sapper.formats.screenshot.geometry import Block, Box, Geometry
from sapper.formats.screenshot.lattice import LEAST_PITCH, LEAST_REPEATS, EdgeMap, Guess
from sapper.formats.screenshot.mosaic import Mosaic
from sapper.formats.screenshot.network import Part, parts_of
from sapper.formats.screenshot.pixels import (
    Floats,
    Pixels,
    size_of,
)

PICTURE_LIMIT = Limit(12_000, "a board in a picture")
MOST_PROBES = 14  #: How many guesses are shown to the board network.
THOROUGH_PROBES = 3  #: How many of the first are tried at more offsets.
PROBE_REACH = 5  #: A probe takes in this many cells on each side of a guess's middle.
LEAST_SIDE = 3  #: In cells.
MARGIN = 3  #: How many cells of its surroundings the network sees around a board.
MOST_ROUNDS = 7  #: Of growing a board from a probe. Each may treble its sides.
WORSE_FIT = 0.9  #: A new measurement is dropped if it scores less than this share of the old.
MOST_ODDS = 4  #: No one cell counts for or against a board by more than these log odds.
LEAST_SCORE = 5 * MOST_ODDS  #: The log odds of a board's cells add up to more than this.
CLEAR_PROBE = 40 * MOST_ODDS  #: A probe that scores more has the right offset.
CLEAR_NUMBERS = 6  #: A board with so many numbers and no unsure edge is no accident.
#: After such a board, a second is looked for only in a few guesses that are nearly as regular.
RIVAL_PROBES, RIVAL_REGULARITY = 4, 0.6

SURE_INSIDE, SURE_OUTSIDE = 0.85, 0.2  #: Mean chances of being cells, for the lines at an edge.
LEAST_SHOWN = 0.7  #: A line of cells is not read if less of it than this is in the picture.
FLUSH = 0.3  #: A board that is closer to the picture's edge, in cells, may go on beyond it.


class FoundBoard(NamedTuple):
    """A board that was found, with its cells yet to be read."""

    block: Block
    parts: Floats  #: As `parts_of` gives them.
    clipped: frozenset[str]  #: The edges at which a part of more cells can be seen.
    unsure: frozenset[str]  #: The edges that may be a line too far in or out.

    @property
    def weight(self) -> float:
        """A score for choosing among boards: its numbers, plus a tenth of all its cells."""
        chances = np.exp(self.parts)
        return float(chances[..., Part.NUMBER].sum() + 0.1 * chances[..., Part.COVERED :].sum())

    @property
    def is_clear(self) -> bool:
        """Whether it is certainly a board, so that no other is looked for in the same place."""
        numbers = (self.parts.argmax(axis=-1) == Part.NUMBER).sum()
        return bool(numbers >= CLEAR_NUMBERS and not self.unsure)

    def without(self, edges: frozenset[str]) -> "FoundBoard":
        """Return the board without its outermost line at some edges, which are then unsure."""
        top, right, bottom, left = (int(edge in edges) for edge in EDGES)
        rows, cols = slice(top, self.block.rows - bottom), slice(left, self.block.cols - right)
        block, parts = self.block.part(rows, cols), self.parts[rows, cols]
        return FoundBoard(block, parts, self.clipped - edges, self.unsure | edges)


class _Probe(NamedTuple):
    """A block as the board network sees it, and the rectangle in it that is most like a board."""

    block: Block
    parts: Floats
    score: float
    rows: slice
    cols: slice

    @property
    def found(self) -> Block:
        """The rectangle."""
        return self.block.part(self.rows, self.cols)

    @property
    def is_board(self) -> bool:
        """Whether the rectangle is large enough, and likely enough to be cells."""
        found = self.found
        return min(found.rows, found.cols) >= LEAST_SIDE and self.score > LEAST_SCORE


def find_boards(picture: Pixels) -> list[FoundBoard]:
    """Return the boards in a picture, the one that shows most first."""
    if min(size_of(picture)) <= LEAST_PITCH * LEAST_REPEATS:
        return []
    edges = EdgeMap(picture)
    boards: list[FoundBoard] = []
    tried: list[Guess] = []
    most_probes, least_regularity = MOST_PROBES, 0.0
    for guess in edges.guesses():
        if len(tried) == most_probes or guess.regularity < least_regularity:
            break
        if any(_probes_same_cells(guess, old) for old in tried):
            continue
        if _is_already_found(boards, guess, guess.box):
            continue
        tried.append(guess)
        probe = _first_probe(
            picture, edges, guess, thorough=len(tried) <= THOROUGH_PROBES and not boards
        )
        if not probe.is_board or _is_already_found(boards, guess, probe.found.box):
            continue
        if (probe := _grown(picture, edges, probe)).is_board:
            boards.append(_board(probe, size_of(picture)))
            if boards[-1].is_clear:
                most_probes = min(most_probes, len(tried) + RIVAL_PROBES)
                least_regularity = max(least_regularity, RIVAL_REGULARITY * guess.regularity)
    return sorted(boards, key=lambda board: -board.weight)


def from_edge(cells: NDArray[Any], edge: str) -> NDArray[Any]:
    """Return a view of an array of cells, turned so that its first row lies along an edge."""
    return np.rot90(cells, EDGES.index(edge))


def _best_rectangle(scores: Floats) -> tuple[float, slice, slice]:
    """Return the greatest sum of any rectangle in a table, with its rows and columns."""
    # For each top row, Kadane's algorithm runs across the columns, for all bottom rows at once.
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best = -math.inf, slice(0, 1), slice(0, 1)
    for top in range(len(scores)):
        running = sums[top + 1 :] - sums[top]
        gains = running[:, 1:] - np.minimum.accumulate(running[:, :-1], axis=1)
        down, last = divmod(int(gains.argmax()), gains.shape[1])
        if gains[down, last] > best[0]:
            first = int(running[down, : last + 1].argmin())
            best = float(gains[down, last]), slice(top, top + down + 1), slice(first, last + 1)
    return best


def _same_pitch(first: tuple[float, ...], second: tuple[float, ...]) -> bool:
    return all(math.isclose(a, b, rel_tol=0.025) for a, b in zip(first, second, strict=True))


def _probes_same_cells(guess: Guess, old: Guess) -> bool:
    middle, old_middle = (np.reshape(it.box, (2, 2)).mean(axis=0) for it in (guess, old))
    cells_apart = np.abs(middle - old_middle) / old.pitch
    return _same_pitch(guess.pitch, old.pitch) and bool((cells_apart < PROBE_REACH).all())


def _is_already_found(boards: list[FoundBoard], guess: Guess, box: Box) -> bool:
    """Return whether a guess, within a box, only repeats one of the boards."""
    for board in boards:
        left, top, right, bottom = board.block.box
        if _same_pitch(guess.pitch, board.block.geometry.pitch):
            if box[0] < right and left < box[2] and box[1] < bottom and top < box[3]:
                return True
        elif board.is_clear and board.block.holds(box):
            return True
    return False


def _first_probe(picture: Pixels, edges: EdgeMap, guess: Guess, thorough: bool) -> _Probe:
    """Look at the middle of a guess, with the best of the four offsets that its edges allow.

    Edges mislead where cells are round or have no lines, so a thorough probe tries quarters too.
    """
    x, y, wide, high = edges.fit(guess.box, guess.cell_width, guess.cell_height)
    offsets = list(product((0, 0.5), repeat=2))
    if thorough:
        offsets += [pair for pair in product((0, 0.25, 0.5, 0.75), repeat=2) if pair not in offsets]
    probes = []
    for across, down in offsets:
        middle = Geometry(x - across * wide, y - down * high, wide, high)
        probes.append(_look_at(picture, Block(middle, 0, 0), PROBE_REACH, PROBE_REACH))
        if probes[-1].score > CLEAR_PROBE:
            break
    return max(probes, key=lambda probe: probe.score)


def _look_at(picture: Pixels, block: Block, more_rows: int, more_cols: int) -> _Probe:
    """Look at a block and some cells around it, up to the first that is beyond the picture."""
    top, right, bottom, left = (math.ceil(room) + 1 for room in block.room(size_of(picture)))
    block = block.part(
        slice(-min(more_rows, top), block.rows + min(more_rows, bottom)),
        slice(-min(more_cols, left), block.cols + min(more_cols, right)),
    )
    mosaic = Mosaic.of(picture, *block)
    parts = parts_of(mosaic)
    is_cell = np.logaddexp.reduce(parts[..., Part.COVERED :], axis=-1)
    odds = is_cell - np.logaddexp.reduce(parts[..., : Part.COVERED], axis=-1)
    odds = np.where(mosaic.shown < LEAST_SHOWN, -MOST_ODDS, odds.clip(-MOST_ODDS, MOST_ODDS))
    return _Probe(block, parts, *_best_rectangle(odds))


def _grown(picture: Pixels, edges: EdgeMap, probe: _Probe) -> _Probe:
    """Widen a probe until a board's whole edge is in it, measuring the lattice anew each time."""
    for _ in range(MOST_ROUNDS):
        old = probe.found
        PICTURE_LIMIT.check(old.cols, old.rows)
        more_rows = _reach(probe.rows, probe.block.rows)
        more_cols = _reach(probe.cols, probe.block.cols)
        wider = _look_at(picture, refitted(edges, old), more_rows, more_cols)
        if wider.score < WORSE_FIT * probe.score:
            wider = _look_at(picture, old, more_rows, more_cols)
        probe = wider
        if (probe.found.rows, probe.found.cols) == (old.rows, old.cols) or not probe.is_board:
            break
    return probe


def _reach(found: slice, seen: int) -> int:
    """Return how far to look beyond a run of cells: far, if it ran to the end of what was seen."""
    length = found.stop - found.start
    return min(max(length, MARGIN), 20) if found.start == 0 or found.stop == seen else MARGIN


def refitted(edges: EdgeMap, block: Block) -> Block:
    """Return a block moved and scaled a little, to fit all the edges within it."""
    left, top, right, bottom = block.box
    wide, high = block.geometry.pitch
    slack_x, slack_y = wide / 8, high / 8
    box = left - slack_x, top - slack_y, right + slack_x, bottom + slack_y
    x, y, wide, high = edges.fit(box, wide, high)
    # The fit may be half a cell out, and the block is known not to be.
    left = x + round(((left + right) / 2 - x) / wide * 2 - block.cols) * wide / 2
    top = y + round(((top + bottom) / 2 - y) / high * 2 - block.rows) * high / 2
    return block._replace(geometry=Geometry(left, top, wide, high))


def _board(probe: _Probe, size: tuple[int, int]) -> FoundBoard:
    """Return the board that a probe has found, with its clipped and unsure edges."""
    chances = np.pad(np.exp(probe.parts), ((1, 1), (1, 1), (0, 0)))
    ringed = chances[probe.rows.start : probe.rows.stop + 2, probe.cols.start : probe.cols.stop + 2]
    clipped, unsure = set[str](), set[str]()
    for edge, room in zip(EDGES, probe.found.room(size), strict=True):
        # The mean chance of each part, in the lines just outside and just inside the edge.
        outer, inner = from_edge(ringed, edge)[:2, 1:-1].mean(axis=1)
        if outer[Part.CLIPPED :].sum() > 0.5:
            clipped.add(edge)
            # Cells that break off inside the picture show a crop on a page: any edge may be cut.
            if room > 1:
                clipped.update(EDGES)
        beyond = outer[Part.COVERED if edge in clipped else Part.CLIPPED :].sum()
        if inner[Part.COVERED :].sum() < SURE_INSIDE or (beyond > SURE_OUTSIDE and room >= FLUSH):
            unsure.add(edge)
    parts = probe.parts[probe.rows, probe.cols]
    return FoundBoard(probe.found, parts, frozenset(clipped), frozenset(unsure))
