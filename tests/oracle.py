"""The rules said again in a few lines, with none of Sapper's machinery: the solver's judge."""

import random
from itertools import combinations

from hypothesis import strategies as st

from sapper.core.grid import Grid
from sapper.core.position import Position

TOUCH = {
    "king": lambda down, right: max(down, right) == 1,
    "knight": lambda down, right: down * right == 2,
    "cross": lambda down, right: down + right == 1,
}


def neighbours(grid, cell):
    def apart(first, second, side):
        gap = abs(first - second)
        return min(gap, side - gap) if grid.wrap else gap

    return {
        (row, col)
        for row in range(grid.height)
        for col in range(grid.width)
        if TOUCH[grid.stencil](apart(row, cell[0], grid.height), apart(col, cell[1], grid.width))
    }


def layouts(position, numbers=None, total=True):
    """Every set of mines that fits, by trying them all. `numbers` limits which ones are heeded."""
    grid, covered = position.grid, sorted(position.covered)
    heeded = [c for c in grid if position[c].isdigit()] if numbers is None else numbers
    rules = [(neighbours(grid, cell), int(position[cell])) for cell in heeded]
    counts = range(len(covered) + 1)
    if total and position.mine_total is not None:
        counts = [n for n in counts if n + len(position.mines) == position.mine_total]
    candidates = (position.mines.union(c) for n in counts for c in combinations(covered, n))
    return [m for m in candidates if all(len(m & around) == n for around, n in rules)]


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


@st.composite
def positions(draw, honest=False):
    """Small positions. Unless `honest`, some have a wrong number or total, so that nothing fits."""
    grid = draw(grids())
    dice = random.Random(draw(st.integers(0, 2**32)))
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
