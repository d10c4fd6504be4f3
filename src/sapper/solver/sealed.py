"""Sealed regions: undecided cells that nothing outside them can ever tell apart, as in a 50/50.

Each number is a linear equation on its unknown neighbours, and so is the mine total. In reduced
row echelon form, the equations fall apart into regions that are independent of each other. A cell
can tell something about a region unless the equations fix how many of its mines lie beside it.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import SAFE, UNKNOWN

#: The left side of an equation: a coefficient for each cell, modulo a prime.
_Row: TypeAlias = dict[int, int]

_PRIME = 2**61 - 1  # So large that it hides no coefficient that a board can give.
_LOOSE = -1  # One unknown stands for the mines in all the cells that no number touches.


class _Equations:
    """The sums of cells that are the same in every layout."""

    def __init__(self) -> None:
        self.rows: dict[int, _Row] = {}  #: By their pivots, which no other row has.

    def add(self, cells: Iterable[int]) -> None:
        """Take in that these cells hold a fixed number of mines."""
        if row := self.remainder(cells):
            pivot = min(row)
            inverse = pow(row[pivot], -1, _PRIME)
            row = {cell: factor * inverse % _PRIME for cell, factor in row.items()}
            for other in self.rows.values():
                if pivot in other:
                    _subtract(other, row, other[pivot])
            self.rows[pivot] = row

    def remainder(self, cells: Iterable[int]) -> _Row:
        """Return what the equations leave open of a sum of cells: nothing, if it is fixed."""
        row = dict.fromkeys(cells, 1)
        for pivot in row.keys() & self.rows.keys():
            _subtract(row, self.rows[pivot], row[pivot])
        return row

    def regions(self) -> dict[int, frozenset[int]]:
        """Return each cell's region: the cells that equations tie it to."""
        regions: dict[int, frozenset[int]] = {}
        for row in self.rows.values():
            joined = frozenset(row).union(*{regions[cell] for cell in row if cell in regions})
            regions |= dict.fromkeys(joined, joined)
        return regions


def _subtract(row: _Row, other: _Row, times: int) -> None:
    for cell, factor in other.items():
        row[cell] = (row.get(cell, 0) - times * factor) % _PRIME
        if not row[cell]:
            del row[cell]


def is_sealed(count: Count, cell: int) -> bool:
    """Whether an undecided cell lies in a sealed region. `count` has a total, and is settled."""
    state, around = count.knowledge.state, count.knowledge.around
    loose = frozenset(it for it in count.loose_cells if state[it] == UNKNOWN)
    equations = _equations(count, bool(loose))
    regions = equations.regions()
    own = regions[_LOOSE if cell in loose else cell]
    # Any safe cell can be opened; and so can those of a region that one of them tells about.
    outside, told = count.knowledge.where(SAFE), set[frozenset[int]]()
    while outside and own not in told:
        near = {it for it in around[outside.pop()] if state[it] == UNKNOWN}
        unknowns = near - loose | ({_LOOSE} if near & loose else set())
        for region in {regions[it] for it in unknowns} - told:
            splits_loose = _LOOSE in region and _LOOSE in unknowns and not loose <= near
            if splits_loose or equations.remainder(unknowns & region):
                told.add(region)
                outside += region - {_LOOSE} | (loose if _LOOSE in region else set())
    return own not in told


def _equations(count: Count, any_loose: bool) -> _Equations:
    state, equations = count.knowledge.state, _Equations()
    for cells in _fixed_sums(count):
        equations.add(it for it in cells if state[it] == UNKNOWN)
    edge = (it for part in count.parts for it in part.cells if state[it] == UNKNOWN)
    equations.add([*edge, _LOOSE] if any_loose else edge)
    return equations


def _fixed_sums(count: Count) -> Iterator[frozenset[int]]:
    for part in count.parts:
        yield from (cells for cells, _ in part.constraints)
        if len(part.histogram.ways) == 1:
            yield part.cells
