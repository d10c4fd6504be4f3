"""The rules said again in a few lines, with none of Sapper's machinery: the solver's judge."""

import random
from functools import cache

from hypothesis import strategies as st

from sapper.core.grid import Grid
from sapper.core.position import Position
from tests.support import THOROUGH

TOUCH = {
    "king": lambda down, right: max(down, right) == 1,
    "knight": lambda down, right: down * right == 2,
    "cross": lambda down, right: down + right == 1,
}


@cache
def neighbours(grid, cell):
    def apart(first, second, side):
        gap = abs(first - second)
        return min(gap, side - gap) if grid.wrap else gap

    return frozenset(
        (row, col)
        for row in range(grid.height)
        for col in range(grid.width)
        if TOUCH[grid.stencil](apart(row, cell[0], grid.height), apart(col, cell[1], grid.width))
    )


def layouts(position, numbers=None, total=True):
    """Every set of mines that fits, by trying them all. `numbers` limits which ones are heeded."""
    grid, covered = position.grid, sorted(position.covered)
    heeded = [c for c in grid if position[c].isdigit()] if numbers is None else numbers
    fillings = range(1 << len(covered))  # Bit n says whether covered cell n is a mine.
    if total and position.mine_total is not None:
        left = position.mine_total - len(position.mines)
        fillings = [bits for bits in fillings if bits.bit_count() == left]
    for cell in heeded:
        around = neighbours(grid, cell)
        mask = sum(1 << n for n, other in enumerate(covered) if other in around)
        need = int(position[cell]) - len(around & position.mines)
        fillings = [bits for bits in fillings if (bits & mask).bit_count() == need]
    return [
        position.mines | {c for n, c in enumerate(covered) if bits >> n & 1} for bits in fillings
    ]


def can_fit(position, numbers, mines, total):
    """Whether some numbers, and perhaps the total, allow these mines. It backtracks."""
    grid = position.grid
    hidden = position.covered | position.mines
    rules = [(neighbours(grid, cell) & hidden, int(position[cell])) for cell in numbers]
    edge = [cell for around, _ in rules for cell in sorted(around)]
    edge = [cell for cell in dict.fromkeys(edge) if cell not in mines]
    spare = len(hidden - mines - set(edge))

    def extend(chosen, rest):
        if any(not 0 <= n - len(around & chosen) <= len(around & set(rest)) for around, n in rules):
            return False
        if not rest:
            return not total or 0 <= position.mine_total - len(chosen) <= spare
        return extend(chosen, rest[1:]) or extend(chosen | {rest[0]}, rest[1:])

    return extend(frozenset(mines), edge)


@st.composite
def grids(draw):
    stencil = draw(st.sampled_from(sorted(TOUCH)))
    wrap = draw(st.booleans())
    least = (5 if stencil == "knight" else 3) if wrap else 1
    return Grid(draw(st.integers(least, 7)), draw(st.integers(least, 5)), stencil, wrap)


def positions(wanted, honest=False):
    """Small seeded positions. Unless `honest`, some have a wrong number or total.

    `SAPPER_THOROUGH=1` gives thirty times as many.
    """
    for seed in range(wanted * (30 if THOROUGH else 1)):
        position = _position(random.Random(seed), honest)
        print(repr(position))  # Pytest shows it if the test fails.
        yield position


def _position(dice, honest):
    stencil, wrap = dice.choice(sorted(TOUCH)), dice.random() < 0.4
    least = (5 if stencil == "knight" else 3) if wrap else 1
    grid = Grid(dice.randint(least, 7), dice.randint(least, 5), stencil, wrap)
    cells = list(grid)
    hidden = dice.sample(cells, min(len(cells), dice.randint(5, 12)))
    mines = {cell for cell in hidden if dice.random() < 0.45}
    signs = {cell: str(len(neighbours(grid, cell) & mines)) for cell in cells}
    for cell in hidden:
        signs[cell] = dice.choice("-------F*" if cell in mines else "--------F")
    total = dice.choice([len(mines), len(mines), None])
    if not honest and dice.random() < 0.15:
        signs[dice.choice(cells)] = dice.choice("0123")
    if not honest and total and dice.random() < 0.15:
        total += dice.choice([-1, 1])
    return Position(grid, "".join(signs.values()), total)
