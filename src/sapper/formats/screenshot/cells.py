"""Reading a board's cells: what the networks see, what looks alike, and what the rules allow.

Each cell has a cost for each sign, which is how unlikely the networks find it. A broken rule has
a cost too. The reading is the cheapest that is found by changing whole groups of cells at a time,
and a cell is doubtful if another sign for it would cost nearly as little.

A *cluster* is the cells that look alike. A *group* is those of a cluster that the networks also
give the same sign.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.core.cut import EDGES, parse_cut
from sapper.core.grid import Grid
from sapper.core.position import DIGITS, Position
from sapper.formats.screenshot.boards import FoundBoard, from_edge
from sapper.formats.screenshot.mosaic import CELL, Mosaic
from sapper.formats.screenshot.network import Part, Symbol, log_softmax, symbols_in
from sapper.formats.screenshot.pixels import (
    Floats,
    Ints,
    Mask,
    Pixels,
    reduced,
)

#: What looks like a mine is read as covered: it may be a flag, or another solver's guess.
SIGNS = DIGITS + "-F"
BLANK, COVERED, FLAG = map(SIGNS.index, "0-F")

ALIKE = 9  #: Cells look alike if they differ by less, as a root mean square of levels.
BOARD_WEIGHT = 0.4  #: The board network's weight on whether a cell has a symbol: it sees coarsely.
#: Each number above 3 is several times rarer in games than the last, unlike in training.
RARITY = np.array([0, 0, 0, 0, 0.3, 0.8, 1.5, 2.2, 3, 0, 0], np.float32)

# Costs are in nats, as the networks' log probabilities are.
IMPOSSIBLE_COST = 7  #: For a number with too few covered cells around it.
SHORT_COST = 1.5  #: For a number that has too few, unless the board goes on beyond its edge.
UNOPENED_COST = 3  #: For a cell that is not open beside a blank one, which games open at once.
OVERFLAGGED_COST = 1  #: For a number with too many flags around it, which players rarely leave.
SURE_MARGIN = 2.5  #: By how much a reading must be cheaper than the next.
OVERRULED = 2  #: A symbol that the rules choose over one this much likelier is still doubtful.
SURE_DIGIT = 0.8  #: The least chance, by its looks alone, of a number that a proof may use.
SURE_CELL = 0.7  #: The least chance of being a cell at all, for one in an outermost line.
SURE_FLAG = 0.75  #: The least chance of being a flag, or of being none, that can be counted on.
STRANGE = 0.3  #: A cell with a greater chance of showing an unknown symbol is doubtful.
MOST_GROUPS = 200  #: Only this many are weighed, the least sure first; the rest stay as seen.
MOST_OPTIONS = 5  #: How many signs are tried for a group.
MOST_ROUNDS = 4


class Cells(NamedTuple):
    """A board's cells as read. Each field is indexed by row and column."""

    signs: Ints  #: Indices into `SIGNS`.
    suspect: Mask  #: Cells that break a rule, or that another sign suits nearly as well.
    doubtful: Mask  #: Those, and all others that are not clear enough for a proof.
    impossible: Mask  #: Numbers that cannot be right, even if the board goes on.
    strange: Mask  #: Cells that show something other than the usual symbols.
    flags_sure: bool  #: Whether the flags can be counted.
    cut: frozenset[str]  #: The edges beyond which the board was allowed to go on.

    @property
    def position(self) -> Position:
        """The cells as a position, without a mine total."""
        height, width = self.signs.shape
        signs = "".join(SIGNS[sign] for sign in self.signs.flat)
        return Position(Grid(width, height), signs, cut=parse_cut(self.cut))

    @property
    def numbers(self) -> Mask:
        """The cells that show 1 to 8."""
        return (self.signs > BLANK) & (self.signs < COVERED)


class _Faults(NamedTuple):
    """The cells that break each rule. The costs above say what the rules are."""

    impossible: Mask
    short: Mask
    unopened: Mask
    overflagged: Mask


class _Change(NamedTuple):
    """Some cells that may all be given one of some signs."""

    cells: Mask
    options: list[int]
    is_group: bool  #: Only a group's change casts doubt on its cells if it nearly pays.


def read_cells(picture: Pixels, board: FoundBoard, cut: frozenset[str]) -> Cells:
    """Choose a sign for each cell of a board that may go on beyond the edges in `cut`."""
    pictures = Mosaic.of(picture, *board.block).cells
    costs, clusters, strange = _appearance(pictures, board)
    seen = costs.argmin(axis=-1)
    signs, margins = cheapest_reading(costs, clusters * len(SIGNS) + seen, _along(cut, seen.shape))
    needless = _needlessly_covered(signs, clusters)
    signs = np.where(needless, BLANK, signs)
    faults = _faults(signs)
    suspect = (margins < SURE_MARGIN) | needless | strange | faults.impossible | faults.unopened
    suspect |= _overruled(costs, signs) | _doubted_by_cluster(board, signs, clusters)
    # With nothing covered, a blank beside a flag suggests that covered cells passed for blank.
    if faults.unopened.any() and not (signs == COVERED).any():
        suspect |= signs == BLANK
    doubtful = suspect | _unclear(board, costs, signs) | _unlike_numbers(pictures, signs)
    doubtful |= (signs == BLANK) & np.isin(clusters, clusters[(signs == COVERED) & ~suspect])
    return Cells(
        signs, suspect, doubtful, faults.impossible, strange, _flags_sure(costs, signs), cut
    )


def _appearance(pictures: Pixels, board: FoundBoard) -> tuple[Floats, Ints, Mask]:
    """Return each cell's cost for each sign, its cluster's number, and whether it is strange."""
    shape, pictures = pictures.shape[:2], pictures.reshape(-1, CELL, CELL, 3)
    clusters = _clusters(pictures)
    symbols = _pooled(symbols_in(pictures), clusters)
    parts = _pooled(board.parts.reshape(len(clusters), -1)[:, Part.COVERED :], clusters)
    strange = np.exp(symbols[:, [9, Symbol.OTHER]]).sum(axis=1) > STRANGE  # No cell is a 9.
    costs = _sign_costs(symbols, *parts.T)
    return costs.reshape(*shape, -1), clusters.reshape(shape), strange.reshape(shape)


def _clusters(pictures: Pixels) -> Ints:
    """Number the cells so that those that look alike have the same number."""
    strip = reduced(pictures.reshape(-1, CELL, 3), 3, 3)
    small = strip.astype(np.float32).reshape(len(pictures), -1, 3)
    rest, left = small.reshape(len(small), -1), np.arange(len(small))
    clusters = np.arange(len(small))
    for _ in range(min(len(small), 5 * MOST_GROUPS)):
        if not left.size:
            break
        # A faint digit differs little from a blank cell, so the allowance shrinks with contrast.
        allowed = min(ALIKE, 2 + small[left[0]].std(axis=0).max() / 3)
        squares = (rest - rest[0]) ** 2
        # Small digits differ in few pixels, which a mean would hide.
        alike = (squares.mean(axis=1) < allowed**2) & (squares.max(axis=1) < (4 * allowed) ** 2)
        clusters[left[alike]] = left[0]
        rest, left = rest[~alike], left[~alike]
    return clusters


def _overruled(costs: Floats, signs: Ints) -> Mask:
    """Return the cells whose symbol the rules chose against the networks.

    A choice between blank and covered does not count, since the rules are the better judge of it.
    """
    plain = np.isin(signs, (BLANK, COVERED)) & np.isin(costs.argmin(axis=-1), (BLANK, COVERED))
    return np.asarray(~plain & (_chosen(costs, signs) - costs.min(axis=-1) > OVERRULED))


def _doubted_by_cluster(board: FoundBoard, signs: Ints, clusters: Ints) -> Mask:
    """Return the cells that look like others which are hidden, or were read the opposite way."""
    hidden = _mostly(board.parts.argmax(axis=-1) == Part.OUTSIDE, clusters)
    blank, covered = signs == BLANK, signs == COVERED
    return hidden | _outvoted(blank, covered, clusters) | _outvoted(covered, blank, clusters)


def _flags_sure(costs: Floats, signs: Ints) -> bool:
    """Return whether every cell is clearly a flag, or clearly none."""
    chance = np.exp(-costs[..., FLAG])
    return bool((np.where(signs == FLAG, chance, 1 - chance) > SURE_FLAG).all())


def _unclear(board: FoundBoard, costs: Floats, signs: Ints) -> Mask:
    """Return the numbers that are hard to make out, and the outermost cells that may be none."""
    faint = (signs > BLANK) & (signs < COVERED) & (np.exp(-_chosen(costs, signs)) < SURE_DIGIT)
    is_cell = np.exp(board.parts[..., Part.COVERED :]).sum(axis=-1)
    return np.asarray(faint | (_along(frozenset(EDGES), signs.shape) & (is_cell < SURE_CELL)))


def _unlike_numbers(pictures: Pixels, signs: Ints) -> Mask:
    """Return the blank cells whose colour is further from the numbers' than covered cells' is.

    Open cells share a background, so these may be covered cells that another solver has tinted.
    """
    colours = np.median(pictures[:, :, 3:-3:2, 3:-3:2].reshape(*signs.shape, -1, 3), axis=2)
    numbers = np.unique(colours[(signs > BLANK) & (signs < COVERED)], axis=0)[:MOST_GROUPS]
    distance = np.abs(colours[:, :, None] - numbers).max(axis=-1).min(axis=-1, initial=255)
    covered = distance[signs == COVERED]
    allowed = max(2 * ALIKE, np.median(covered) if covered.size else 0)
    return np.asarray((signs == BLANK) & (distance > allowed))


def _mostly(mask: Mask, clusters: Ints) -> Mask:
    """Return those cells of a mask whose cluster is at least half within the mask."""
    within, sizes = np.bincount(clusters.ravel(), mask.ravel()), np.bincount(clusters.ravel())
    return mask & (2 * within >= sizes)[clusters]


def _outvoted(mask: Mask, rivals: Mask, clusters: Ints) -> Mask:
    """Return those cells of a mask whose cluster is mostly among the `rivals`."""
    return mask & np.isin(clusters, clusters[_mostly(rivals, clusters)])


def _pooled(scores: Floats, clusters: Ints) -> Floats:
    """Blend each cell's log probabilities with its cluster's.

    This settles a cell that noise has made unclear, and cannot overturn one that is clear.
    """
    totals = np.zeros_like(scores)
    np.add.at(totals, clusters, np.exp(scores))
    means = totals[clusters] / np.bincount(clusters).astype(np.float32)[clusters, None]
    return log_softmax((2 * scores + np.log(means + 1e-12)) / 3)


def _sign_costs(
    symbols: Floats, covered: Floats, blank: Floats, number: Floats, marked: Floats
) -> Floats:
    """Combine both networks' log probabilities into a cost for each of `SIGNS`, in order."""
    plain = np.logaddexp(covered, blank)
    nothing = symbols[:, Symbol.NOTHING] + (BOARD_WEIGHT - 1) * plain
    number, marked = BOARD_WEIGHT * number, BOARD_WEIGHT * marked
    unknown = np.logaddexp.reduce(symbols[:, Symbol.MINE :], axis=1) + marked
    scores = [
        np.logaddexp(nothing + blank, symbols[:, 0] + np.maximum(number, BOARD_WEIGHT * blank)),
        *(symbols[:, digit] + number for digit in range(1, 9)),
        np.logaddexp(nothing + covered, unknown),
        symbols[:, Symbol.FLAG] + marked,
    ]
    return -log_softmax(np.stack(scores, axis=1) - RARITY)


def _chosen(costs: Floats, signs: Ints) -> Floats:
    return np.take_along_axis(costs, signs[..., None], axis=-1)[..., 0]


def _around(mask: Mask) -> NDArray[np.int8]:
    """Count each cell's neighbours that are in a mask."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - padded[1:-1, 1:-1])


def _faults(signs: Ints) -> _Faults:
    is_open, closed = signs < COVERED, signs >= COVERED
    impossible = is_open & (signs > 8 - _around(is_open))
    short = is_open & (signs > _around(closed)) & ~impossible
    blank = signs == BLANK
    unopened = (closed & (_around(blank) > 0)) | (blank & (_around(closed) > 0))
    overflagged = is_open & (signs < _around(signs == FLAG))
    return _Faults(impossible, short, unopened, overflagged)


def _rule_cost(signs: Ints, excused: Mask | bool = False) -> float:
    """Return the cost of the rules that a reading breaks. An excused number may be short."""
    impossible, short, unopened, overflagged = _faults(signs)
    return float(
        IMPOSSIBLE_COST * np.count_nonzero(impossible)
        + SHORT_COST * np.count_nonzero(short & np.logical_not(excused))
        + UNOPENED_COST / 2 * np.count_nonzero(unopened)
        + OVERFLAGGED_COST * np.count_nonzero(overflagged)
    )


def _along(edges: frozenset[str], shape: tuple[int, ...]) -> Mask:
    """Return the outermost cells at some edges."""
    cells = np.zeros(shape, bool)
    for edge in edges:
        from_edge(cells, edge)[0] = True
    return cells


def cheapest_reading(costs: Floats, groups: Ints, excused: Mask) -> tuple[Ints, Floats]:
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
    """Make each change that lowers the cost. Return the signs and their margins."""
    rules, margins = _rule_cost(signs, excused), np.full(signs.shape, np.inf, np.float32)
    for cells, options, is_group in changes:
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
            if is_group:
                margins[changed] = np.minimum(margins[changed], extra)
            if extra < 0:
                signs, rules = other, _rule_cost(other, excused)
    return signs, margins


def _changes(costs: Floats, seen: Ints, groups: Ints) -> Iterator[_Change]:
    """Yield the sets of cells that might be misread together."""
    plain = np.isin(seen, (BLANK, COVERED))
    # No blank cell touches a covered one, so a region without symbols is all one or the other.
    for region in _regions(plain):
        yield _Change(region, [BLANK, COVERED], is_group=False)
    faults, second_best = _faults(seen), np.sort(costs, axis=-1)[..., 1]
    sureness = np.where(faults.impossible | faults.unopened, 0, second_best)
    least_sure_first = dict.fromkeys(groups.ravel()[sureness.argsort(axis=None)].tolist())
    for group in list(least_sure_first)[:MOST_GROUPS]:
        cells = groups == group
        likeliest = costs[cells].sum(axis=0).argsort()[:MOST_OPTIONS]
        yield _Change(cells, likeliest.tolist(), is_group=True)


def _needlessly_covered(signs: Ints, clusters: Ints) -> Mask:
    """Return the cells that were read as covered, but are likelier to be blank.

    Blank cells that are read as covered break no rule. What gives them away is that the numbers
    around need none of them, and that the covered cells which are needed look different.
    """
    covered, rules = signs == COVERED, _rule_cost(signs)
    needless: Mask = np.zeros_like(covered)
    for region in _regions(covered):
        if not region.all() and _rule_cost(np.where(region, BLANK, signs)) <= rules:
            needless |= region
    needless[np.isin(clusters, clusters[covered & ~needless])] = False
    return needless


def _regions(mask: Mask) -> Iterator[Mask]:
    """Yield the connected parts of a mask, up to `MOST_GROUPS` of them."""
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
