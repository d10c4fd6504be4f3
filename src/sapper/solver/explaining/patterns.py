"""The names that players know deductions by, and finding them on a board."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from sapper.core.dealing import ALL_MINES, ALL_SAFE
from sapper.core.grid import Cell, Grid
from sapper.core.position import COVERED, DIGITS
from sapper.solver.explaining.arguments import Sources
from sapper.solver.explaining.steps import Rule, Step

#: Where a deduction's numbers belong to several pictures, the last of them is its name.
PICTURES = {
    "1-1": "11o ---",
    "1-2": "o12o ----",
    "1-2-1": "o121o -----",
    "1-2-2-1": "o1221o ------",
    "hole": "o1o -1- ---",
    "1-3-1": "ooo- oo1- o13- ----",
    "2-2-2": "ooo- oo2- o22- ----",
}
#: The patterns that take three numbers at once. The others fall apart into pairs.
CORNERS = ("1-3-1", "2-2-2")


class Pattern(NamedTuple):
    """A deduction's name, and whether it shows only once the known mines are taken off."""

    name: str
    reduced: bool = False


#: For each number of a picture: what it shows, and its covered neighbours.
_Shape = dict[Cell, tuple[int, frozenset[Cell]]]


def name_deduction(
    grid: Grid, steps: Sequence[Step], numbers: Sequence[int], sources: Sources
) -> Pattern:
    """Name the deduction that takes these numbers. `sources` has the numbers around them too."""
    if any(step.with_total for step in steps):
        return Pattern("counting")
    if steps[-1].rule is Rule.SUM:
        return Pattern("sum")
    if len(numbers) == 1:
        return Pattern(ALL_MINES if steps[-1].mines else ALL_SAFE)
    for name in reversed(PICTURES) if grid.stencil == "king" else ():
        if len(numbers) == 2 + (name in CORNERS):
            for found in _placed(grid, name, numbers[0], sources):
                if found.issuperset(numbers):
                    return Pattern(name, any(sources[number].known for number in found))
    if len(numbers) == 2:
        return Pattern("overlap")
    followed = steps[-1].source or steps[0].supposed
    return Pattern("chain" if followed and max(step.depth for step in steps) < 2 else "cases")


def has_picture(grid: Grid, name: str, sources: Sources) -> bool:
    """Return whether some of these numbers make a pattern's picture."""
    return any(found for number in sources for found in _placed(grid, name, number, sources))


def _placed(grid: Grid, name: str, number: int, sources: Sources) -> Iterator[set[int]]:
    """The numbers of each copy of a picture that is on the board and includes `number`."""
    row, col = grid.cell(number)

    def index(offset: Cell) -> int | None:
        cell = row + offset[0], col + offset[1]
        if grid.wrap:
            cell = cell[0] % grid.height, cell[1] % grid.width
        return grid.index(cell) if cell in grid else None

    for shape in _shapes(name):
        found = {
            key: shape[at] for at in shape if (key := index(at)) is not None and key in sources
        }
        if len(found) == len(shape) and all(
            sources[key].need == need and sources[key].cells == frozenset(map(index, cells))
            for key, (need, cells) in found.items()
        ):
            yield set(found)


@cache
def _shapes(name: str) -> list[_Shape]:
    """A picture turned and mirrored in every way, with each of its numbers in turn at (0, 0)."""
    rows = PICTURES[name].split()
    grid = Grid(len(rows[0]), len(rows))
    numbers = [(row, col) for row, col in grid if rows[row][col] in DIGITS]
    shapes = []
    for (top, left), down, right, swap in product(numbers, (1, -1), (1, -1), (False, True)):
        places = {(r, c): (down * (r - top), right * (c - left)) for r, c in grid}
        if swap:
            places = {cell: (c, r) for cell, (r, c) in places.items()}
        shape: _Shape = {}
        for row, col in numbers:
            covered = [(r, c) for r, c in grid.neighbours((row, col)) if rows[r][c] == COVERED]
            shape[places[row, col]] = (
                int(rows[row][col]),
                frozenset(map(places.__getitem__, covered)),
            )
        shapes.append(shape)
    return shapes
