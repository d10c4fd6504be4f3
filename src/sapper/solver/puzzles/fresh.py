"""`puzzle`: a fresh position from real play, of exactly the level and pattern asked for.

Some patterns are the easiest deduction in only one position of thousands, which is too rare to
wait for. So `samples.txt` keeps a few positions of each kind, found by `scripts/find_puzzles.py`.
A fresh puzzle keeps the mines around a sample's proof, deals the others anew, and plays that
layout by logic, everywhere but at the proof. The hint then says whether it is still of the kind.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import compress
from typing import NamedTuple, Self

from sapper.core.dealing import ALL_MINES, ALL_SAFE, Dice, Level, Seed
from sapper.core.grid import Cell, Grid, cell_name, parse_cell
from sapper.core.layout import Layout
from sapper.core.position import COVERED, Position
from sapper.core.turns import SYMMETRIES
from sapper.solver.analysis import solve
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import OPEN, SAFE, Component, Knowledge
from sapper.solver.explaining.steps import Rule
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import explain
from sapper.solver.puzzles.puzzle import Kind, Puzzle, kinds_of

GRID = Grid(9, 9)

# Each try moves so many mines, and has a few deals to find a position that is worth a hint.
_MINES_MOVED = (GRID.size, GRID.size, 4, 2)
_DEALS = 12
#: Their proofs can take too long to find, so a new puzzle must pose its sample's very problem.
SLOW_KINDS = {(Level.HARD, "cases"), (Level.EVIL, "cases"), (Level.EVIL, "chain")}
_MOST_STEPS = 20
# A sample's cells: dealt anew, as a mine or not; kept as a mine; kept safe and open, or covered.
_LOOSE, _LOOSE_MINE, _MINE, _OPEN, _COVERED = ".", "*", "M", "o", "-"


class Sample(NamedTuple):
    """A layout on which play comes to a proof, and the cells around that proof."""

    layout: Layout
    opened: frozenset[int]  #: The cells around the proof that are open.
    covered: frozenset[int]  #: Those that are not.

    @classmethod
    def parse(cls, start: str, signs: str) -> Self:
        """Read the two words of `str(sample)`."""
        mask = bytes(sign in (_MINE, _LOOSE_MINE) for sign in signs)
        return cls(
            Layout.from_mask(GRID, mask, parse_cell(start)),
            frozenset(cell for cell, sign in enumerate(signs) if sign == _OPEN),
            frozenset(cell for cell, sign in enumerate(signs) if sign in (_MINE, _COVERED)),
        )

    def __str__(self) -> str:
        signs = [_LOOSE_MINE if mine else _LOOSE for mine in self.layout.mask]
        for cell in self.opened:
            signs[cell] = _OPEN
        for cell in self.covered:
            signs[cell] = _MINE if self.layout.mask[cell] else _COVERED
        return f"{cell_name(self.layout.start or GRID.middle)} {''.join(signs)}"

    def varied(self, dice: Dice, mines: int) -> Iterator[Position]:
        """Yield new positions that hold the proof, each with so many of the other mines moved."""
        start = GRID.index(self.layout.start or GRID.middle)
        kept = {start, *GRID.around(start), *self.opened, *self.covered}
        loose = [cell for cell in range(GRID.size) if cell not in kept]
        movable = [cell for cell in loose if self.layout.mask[cell]]
        for _ in range(_DEALS):
            mask = bytearray(self.layout.mask)
            moved = dice.choose(movable, min(mines, len(movable)))
            for cell in moved:
                mask[cell] = 0
            for cell in dice.choose([cell for cell in loose if not mask[cell]], len(moved)):
                mask[cell] = 1
            position = played(Layout.from_mask(GRID, mask, self.layout.start), self.covered)
            if all(position.signs[cell] != COVERED for cell in self.opened):
                yield position


def puzzle(
    level: Level | str | None = None, seed: Seed = None, *, pattern: str | None = None
) -> Puzzle:
    """Return a 9x9 position from real play whose hint has this level and pattern; any by default.

    Raises InputError if the pattern cannot have the level.
    """
    kinds, dice = kinds_of(level, pattern), Dice(seed)
    if pattern is None:  # The hint of an `all-mines` puzzle has another name; see `checked`.
        kinds = [kind for kind in kinds if kind.pattern != ALL_MINES]
    kind = kinds[dice.below(len(kinds))]
    samples = _samples()[kind]
    return puzzle_from(Sample.parse(*samples[dice.below(len(samples))]), kind, dice)


def puzzle_from(sample: Sample, kind: Kind, dice: Dice) -> Puzzle:
    """Return a puzzle, turned at random, that differs from a sample as far as a few tries allow."""
    turn, original = SYMMETRIES[dice.below(len(SYMMETRIES))], played(sample.layout, sample.covered)
    for mines in _MINES_MOVED:
        new = (it for it in sample.varied(dice, mines) if it != original and _may_be(it, kind))
        if kind in SLOW_KINDS:
            if same := next((it for it in new if problem(it) == problem(original)), None):
                return _answered(turn.position(same), kind)
        elif (position := next(new, None)) and (found := checked(turn.position(position), kind)):
            return found
    return _answered(turn.position(original), kind)


def played(layout: Layout, spared: Collection[int]) -> Position:
    """Open all that one or two numbers prove safe from a layout's start, but no `spared` cell."""
    grid, labels = layout.grid, layout.labels.decode()
    knowledge = Knowledge(grid, layout.mine_total)
    knowledge.settle([grid.index(layout.start or grid.middle)], SAFE)
    while knowledge.safe:
        if (cell := knowledge.safe.pop()) not in spared:
            knowledge.reveal(cell, int(labels[cell]))
        knowledge.compare_until_safe()
    signs = (
        it if state == OPEN else COVERED for it, state in zip(labels, knowledge.state, strict=True)
    )
    return Position(grid, "".join(signs), layout.mine_total)


def checked(position: Position, kind: Kind) -> Puzzle | None:
    """Return a position as a puzzle, if it is of this kind and its proof is easy to follow."""
    analysis = solve(position, timeout=None)
    if not (analysis.safe and _may_be(position, kind)):
        return None
    found = explain(position, None, analysis, Budget(), Words())
    # With no mine marked, every easy proof finds mines first, and is named for what comes after.
    pattern = ALL_SAFE if kind.pattern == ALL_MINES else kind.pattern
    too_long = len(found.steps) > _MOST_STEPS or any(it.rule is Rule.TOO_LONG for it in found.steps)
    if too_long or (found.level, found.pattern) != (kind.level, pattern):
        return None
    return Puzzle(position, analysis.safe, analysis.mines, *kind)


@lru_cache(maxsize=2)
def problem(position: Position) -> tuple[frozenset[Cell], frozenset[Component]]:
    """Return the safe cells and the numbers joined to them. These decide a cell's proof."""
    safe, knowledge = solve(position, timeout=None).safe, Knowledge.of(position, Budget())
    wanted = set(map(position.grid.index, safe))
    joined = (it for it in knowledge.components(Budget()) if any(cells & wanted for cells, _ in it))
    return safe, frozenset(joined)


def _answered(position: Position, kind: Kind) -> Puzzle:
    """Return the puzzle of a position whose kind is known."""
    analysis = solve(position, timeout=None)
    return Puzzle(position, analysis.safe, analysis.mines, *kind)


def _may_be(position: Position, kind: Kind) -> bool:
    """Rule most wrong positions out quickly, by what one number or two can prove in them."""
    touching = position.grid.count_around(position.mask(COVERED))
    if "0" in compress(position.signs, touching):
        return False
    knowledge = Knowledge.of(position, Budget())
    if knowledge.safe:
        return kind.level is Level.EASY and kind.pattern != "counting"
    knowledge.compare_until_safe()
    return bool(knowledge.safe) == (kind.level is Level.MEDIUM)


@cache
def _samples() -> dict[Kind, list[list[str]]]:
    samples = defaultdict(list)
    for line in files(__package__).joinpath("samples.txt").read_text("ascii").splitlines():
        if not line.startswith("#"):
            level, pattern, *sample = line.split()
            samples[Kind(Level(level), pattern)].append(sample)
    return samples
