"""Reading a board's cells: what the networks see, what looks alike, and what the rules allow.

Each cell has a cost for each sign, which is how unlikely the networks find it. A broken rule has
a cost too. The reading is the cheapest that is found by changing whole groups of cells at a time,
and a cell is doubtful if another sign for it would cost nearly as little.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sapper.core.cut import EDGES
from sapper.core.grid import Grid
from sapper.core.position import DIGITS, Position
from sapper.formats.screenshot.boards import Board
from sapper.formats.screenshot.mosaic import CELL, Bytes, Floats, Mosaic
from sapper.formats.screenshot.network import Part, Symbol, normalised, symbols_in

Mask: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int_]

SIGNS = DIGITS + "-F*"
BLANK, COVERED, FLAG, MINE = map(SIGNS.index, "0-F*")

ALIKE = 9  #: Cells look alike if they differ by less, as a root mean square of levels.
BOARD_SAY = 0.4  #: The board network's weight on whether a cell has a symbol: it sees coarsely.
#: Each number above 3 is several times rarer in games than the last, unlike in training.
RARITY = np.array([0, 0, 0, 0, 0.3, 0.8, 1.5, 2.2, 3, 0, 0, 0], np.float32)

# Costs are in nats, as the networks' log probabilities are.
IMPOSSIBLE_COST = 7  #: For a number with too few covered cells around it, or too many mines.
EDGE_COST = 1.5  #: The same at an edge, where more of the board may be hidden.
UNOPENED_COST = 3  #: For a cell that is not open beside a blank one, which games open at once.
OVERFLAGGED_COST = 1  #: For a number with too many flags around it, which players rarely leave.
SURE_MARGIN = 2.5  #: By how much a reading must be cheaper than the next.
OVERRULED = 2  #: A symbol that the rules choose over one this much likelier is still doubtful.
SURE_FLAG = 0.75  #: The least chance of being a flag, or of being none, that can be counted on.
STRANGE = 0.3  #: A cell with a greater chance of showing an unknown symbol is doubtful.
MOST_GROUPS = 200  #: Only this many are weighed, the least sure first; the rest stay as seen.
MOST_ROUNDS = 4


class Cells(NamedTuple):
    """A board's cells as read. Each field is indexed by row and column."""

    signs: Ints  #: Indices into `SIGNS`.
    doubtful: Mask
    impossible: Mask  #: Numbers that cannot be right, even if the board goes on.
    short: Mask  #: Numbers that can be right only if the board goes on.
    strange: Mask  #: Cells that show something other than the usual symbols.
    flags_sure: bool  #: Whether the flags can be counted.

    @property
    def position(self) -> Position:
        """The cells as a position, without a mine total."""
        height, width = self.signs.shape
        return Position(Grid(width, height), "".join(SIGNS[sign] for sign in self.signs.flat))

    @property
    def numbers(self) -> Mask:
        """The cells that show 1 to 8."""
        return (self.signs > BLANK) & (self.signs < COVERED)


class _Change(NamedTuple):
    """Some cells that may all be given one of some signs."""

    cells: Mask
    options: list[int]
    alike: bool  #: Whether they are all the cells that look like them, which makes it a rival.


def read_cells(picture: Image.Image, board: Board) -> Cells:
    """Choose a sign for each cell of a board."""
    costs, looks, strange = _seen(picture, board)
    seen = costs.argmin(axis=-1)
    signs, margins = _cheapest(costs, looks * len(SIGNS) + seen, _beside_unseen(board))
    idle = _idle(signs, looks)
    signs = np.where(idle, BLANK, signs)
    impossible, short, unopened, _ = _faults(signs)
    doubtful = (margins < SURE_MARGIN) | idle | strange | impossible | unopened
    # Between blank and covered the rules know best, but a symbol should be seen to be believed.
    plain = np.isin(signs, (BLANK, COVERED)) & np.isin(seen, (BLANK, COVERED))
    doubtful |= ~plain & (_chosen(costs, signs) - costs.min(axis=-1) > OVERRULED)
    # Something lies over a cell that seems no part of the board, unless its likes are plainly so.
    doubtful |= _mostly(board.parts.argmax(axis=-1) == Part.OUTSIDE, looks)
    doubtful |= _outvoted(signs == BLANK, signs == COVERED, looks)
    doubtful |= _outvoted(signs == COVERED, signs == BLANK, looks)
    # With nothing covered, a blank beside a flag suggests that covered cells passed for blank.
    if unopened.any() and not (signs == COVERED).any():
        doubtful |= signs == BLANK
    flags_sure = (np.abs(np.exp(-costs[..., FLAG]) - (signs == FLAG)) < 1 - SURE_FLAG).all()
    return Cells(signs, doubtful, impossible, short, strange, bool(flags_sure))


def _seen(picture: Image.Image, board: Board) -> tuple[Floats, Ints, Mask]:
    """Return each cell's cost for each sign, the number of its look, and whether it is strange."""
    shape = board.block.rows, board.block.cols
    pictures = Mosaic.of(picture, *board.block).cells.reshape(-1, CELL, CELL, 3)
    looks = _looks(pictures)
    symbols = _pooled(symbols_in(pictures), looks)
    parts = _pooled(board.parts.reshape(len(looks), -1)[:, Part.COVERED :], looks)
    strange = np.exp(symbols[:, [9, Symbol.OTHER]]).sum(axis=1) > STRANGE
    costs = _sign_costs(symbols, *parts.T)
    return costs.reshape(*shape, -1), looks.reshape(shape), strange.reshape(shape)


def _looks(pictures: Bytes) -> Ints:
    """Number the cells so that those that look alike have the same number."""
    strip = Image.fromarray(pictures.reshape(-1, CELL, 3)).reduce(3)
    small = np.asarray(strip, np.float32).reshape(len(pictures), -1, 3)
    rest, left = small.reshape(len(small), -1), np.arange(len(small))
    looks = np.arange(len(small))
    for _ in range(min(len(small), 5 * MOST_GROUPS)):
        if not left.size:
            break
        # A faint digit differs little from a blank cell, so the allowance shrinks with contrast.
        allowed = min(ALIKE, 2 + small[left[0]].std(axis=0).max() / 3)
        squares = (rest - rest[0]) ** 2
        # Small digits differ in few pixels, which a mean would hide.
        alike = (squares.mean(axis=1) < allowed**2) & (squares.max(axis=1) < (4 * allowed) ** 2)
        looks[left[alike]] = left[0]
        rest, left = rest[~alike], left[~alike]
    return looks


def _mostly(mask: Mask, looks: Ints) -> Mask:
    """Return the cells of a mask that also holds at least half of the cells that look like them."""
    shares = np.bincount(looks.ravel(), mask.ravel())[looks] / np.bincount(looks.ravel())[looks]
    return mask & (shares >= 0.5)


def _outvoted(mask: Mask, rivals: Mask, looks: Ints) -> Mask:
    """Return the cells of a mask whose look mostly belongs to some other cells."""
    return mask & np.isin(looks, looks[_mostly(rivals, looks)])


def _pooled(scores: Floats, looks: Ints) -> Floats:
    """Blend each cell's log probabilities with those of the cells that look like it.

    This settles a cell that noise has made unclear, and cannot overturn one that is clear.
    """
    totals = np.zeros_like(scores)
    np.add.at(totals, looks, np.exp(scores))
    means = totals[looks] / np.bincount(looks).astype(np.float32)[looks, None]
    return normalised((2 * scores + np.log(means + 1e-12)) / 3)


def _sign_costs(
    symbols: Floats, covered: Floats, blank: Floats, number: Floats, marked: Floats
) -> Floats:
    """Join the two networks' opinions into a cost for each of `SIGNS`."""
    plain = np.logaddexp(covered, blank)
    nothing = symbols[:, Symbol.NOTHING] + (BOARD_SAY - 1) * plain
    number, marked = BOARD_SAY * number, BOARD_SAY * marked
    unknown = np.logaddexp(symbols[:, Symbol.QUESTION], symbols[:, Symbol.OTHER]) + marked
    scores = [
        np.logaddexp(nothing + blank, symbols[:, 0] + np.maximum(number, BOARD_SAY * blank)),
        *(symbols[:, digit] + number for digit in range(1, 9)),
        np.logaddexp(nothing + covered, unknown),
        symbols[:, Symbol.FLAG] + marked,
        symbols[:, Symbol.MINE] + marked,
    ]
    return -normalised(np.stack(scores, axis=1) - RARITY)


def _chosen(costs: Floats, signs: Ints) -> Floats:
    return np.take_along_axis(costs, signs[..., None], axis=-1)[..., 0]


def _around(mask: Mask) -> NDArray[np.int8]:
    """Count each cell's neighbours that are in a mask."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - padded[1:-1, 1:-1])


def _faults(signs: Ints) -> tuple[Mask, Mask, Mask, Mask]:
    """Return the cells that are impossible, short, unopened and overflagged; see the costs."""
    is_open, closed = signs < COVERED, signs >= COVERED
    impossible = is_open & ((signs > 8 - _around(is_open)) | (signs < _around(signs == MINE)))
    short = is_open & (signs > _around(closed)) & ~impossible
    blank = signs == BLANK
    unopened = (closed & (_around(blank) > 0)) | (blank & (_around(closed) > 0))
    return impossible, short, unopened, is_open & (signs < _around(signs == FLAG))


def _rule_cost(signs: Ints, excused: Mask | bool = False) -> float:
    """Return the cost of the rules that a reading breaks. An excused number may be short."""
    impossible, short, unopened, overflagged = _faults(signs)
    return float(
        IMPOSSIBLE_COST * np.count_nonzero(impossible)
        + EDGE_COST * np.count_nonzero(short & np.logical_not(excused))
        + UNOPENED_COST / 2 * np.count_nonzero(unopened)
        + OVERFLAGGED_COST * np.count_nonzero(overflagged)
    )


def _beside_unseen(board: Board) -> Mask:
    """Return the cells at those edges where the picture may have cut the board."""
    cells = np.zeros((board.block.rows, board.block.cols), bool)
    for turns, edge in enumerate(EDGES):
        np.rot90(cells, turns)[0] |= edge in board.clipped | board.flush
    return cells


def _cheapest(costs: Floats, groups: Ints, excused: Mask) -> tuple[Ints, Floats]:
    """Return the cheapest reading found, and for each cell the least extra cost of changing it."""
    signs = costs.argmin(axis=-1)
    # Cells that look alike are misread together, so many of them are little surer than one.
    costs = costs / np.sqrt(np.bincount(groups.ravel())[groups, None], dtype=np.float32)
    changes = list(_changes(costs, signs, groups))
    for _ in range(MOST_ROUNDS):
        before = signs
        signs, margins = _improved(costs, signs, changes, excused)
        if signs is before:
            break
    return signs, margins


def _improved(
    costs: Floats, signs: Ints, changes: list[_Change], excused: Mask
) -> tuple[Ints, Floats]:
    """Make each change that pays, and note by how much each rival reading fails to."""
    rules, margins = _rule_cost(signs, excused), np.full(signs.shape, np.inf, np.float32)
    for cells, options, alike in changes:
        for sign in options:
            changed = cells & (signs != sign)
            extra = costs[changed, sign].sum() - costs[changed, signs[changed]].sum() - rules
            if extra > SURE_MARGIN or not changed.any():
                continue  # It is no rival even if it mends every broken rule.
            other = np.where(cells, sign, signs)
            extra += _rule_cost(other, excused)
            # To the solver a flag is a covered cell, so mistaking one for the other is safe.
            if sign in (COVERED, FLAG):
                changed &= (signs != COVERED) & (signs != FLAG)
            if alike:
                margins[changed] = np.minimum(margins[changed], extra)
            if extra < 0:
                signs, rules = other, _rule_cost(other, excused)
    return signs, margins


def _changes(costs: Floats, seen: Ints, groups: Ints) -> Iterator[_Change]:
    """Yield the sets of cells that might be misread together."""
    plain = np.isin(seen, (BLANK, COVERED))
    # No blank cell touches a covered one, so a region without symbols is all one or the other.
    for region in _regions(plain):
        yield _Change(region, [BLANK, COVERED], alike=False)
    impossible, _, unopened, _ = _faults(seen)
    sureness = np.where(impossible | unopened, 0, np.sort(costs, axis=-1)[..., 1])
    least_sure_first = dict.fromkeys(groups.ravel()[sureness.argsort(axis=None)].tolist())
    for group in list(least_sure_first)[:MOST_GROUPS]:
        cells = groups == group
        yield _Change(cells, costs[cells].sum(axis=0).argsort()[:5].tolist(), alike=True)


def _idle(signs: Ints, looks: Ints) -> Mask:
    """Return the cells that were read as covered, but are likelier to be blank.

    Blank cells that are read as covered break no rule. What gives them away is that the numbers
    around need none of them, and that the covered cells which are needed look different.
    """
    covered, rules = signs == COVERED, _rule_cost(signs)
    idle: Mask = np.zeros_like(covered)
    for region in _regions(covered):
        if not region.all() and _rule_cost(np.where(region, BLANK, signs)) <= rules:
            idle |= region
    idle[np.isin(looks, looks[covered & ~idle])] = False
    return idle


def _regions(mask: Mask) -> Iterator[Mask]:
    """Yield the first connected parts of a mask."""
    rest = mask.copy()
    for _ in range(MOST_GROUPS):
        if not rest.any():
            return
        region = np.zeros_like(rest)
        region.flat[rest.argmax()] = True
        while (more := rest & ~region & (_around(region) > 0)).any():
            region |= more
        rest &= ~region
        yield region
