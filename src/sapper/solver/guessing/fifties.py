"""50/50s: guesses that no later number can decide, and the shapes that may become one.

One that cannot be avoided is best taken at once, while what it shows can still help elsewhere.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from sapper.core.grid import Grid
from sapper.solver.counting.knowledge import MINE, UNKNOWN
from sapper.solver.guessing.risk_map import RiskMap

_STRONG = 0.025  # The chance above which a threat is worth defusing.
_MOST_WALLS = 3  # With more unknown walls, a shape is too unlikely to close.
_CERTAIN = 1 - 1e-9  # Allows for rounding.

#: A pair across, a pair down and a square, as (down, right) steps: the cells that are mines in
#: one arrangement, those that are in the other, and the walls, which could tell the two apart.
_SHAPES = (
    ([(0, 0)], [(0, 1)], [(down, right) for down in (-1, 0, 1) for right in (-1, 2)]),
    ([(0, 0)], [(1, 0)], [(down, right) for down in (-1, 2) for right in (-1, 0, 1)]),
    ([(0, 0), (1, 1)], [(0, 1), (1, 0)], [(-1, -1), (-1, 2), (2, -1), (2, 2)]),
)


class Threat(NamedTuple):
    """Unknown cells that are a 50/50 if their unproven walls all turn out to be mines."""

    shape: int
    one: tuple[int, ...]
    other: tuple[int, ...]
    walls: tuple[int, ...]

    @property
    def members(self) -> tuple[int, ...]:
        """The cells of both arrangements."""
        return self.one + self.other


def unavoidable(risk_map: RiskMap) -> list[int]:
    """The cells of a chain of one-mine pairs that nothing outside it can ever decide, if any."""
    partners: dict[int, list[int]] = {}
    for cell, constraints in risk_map.constraints.items():
        for cells, need in constraints:
            if need == 1 and len(cells) == 2:
                partners.setdefault(cell, []).extend(cells - {cell})
    while partners:
        sides = {min(partners): 1}
        chain = list(sides)
        for cell in chain:  # It grows as the loop runs.
            for partner in partners.pop(cell):
                if partner not in sides:
                    sides[partner] = -sides[cell]
                    chain.append(partner)  # pylint: disable=modified-iterating-list
        if not sum(sides.values()) and _is_sealed(risk_map, sides):
            return sorted(chain)
    return []


def free_guesses(risk_map: RiskMap) -> list[int]:
    """Return two cells that are either both safe or a 50/50, so that waiting gains nothing."""
    for cell, constraints in risk_map.constraints.items():
        for cells, need in constraints:
            if need == 1 and cell == min(cells):
                for first, second in combinations(sorted(cells), 2):
                    same_risk = risk_map.risks[first] == risk_map.risks[second]
                    if same_risk and _is_sealed(risk_map, {first: 1, second: -1}):
                        return [first, second]
    return []


def _is_sealed(risk_map: RiskMap, sides: dict[int, int]) -> bool:
    """Whether no number can tell the two sides (1 and -1) apart: each touches as many of both."""
    balance: Counter[int] = Counter()
    for cell, side in sides.items():
        for other in risk_map.around[cell]:
            if other not in sides and risk_map.state[other] != MINE:
                balance[other] += side
    return not any(balance.values())


class Threats:
    """The threats of a position, and how likely each is to close. For the usual grid only."""

    def __init__(self, risk_map: RiskMap) -> None:
        self._risk_map = risk_map
        self._chances: dict[Threat, float] = {}
        self._threats: dict[tuple[int, int], Threat | None] = {}
        near = {threat: None for cell in risk_map.risks for threat in self._holding(cell)}
        self._closing = [threat for threat in near if len(threat.walls) <= 1]
        self.strong = [threat for threat in self._closing if self.chance(threat) > _STRONG]

    def chance(self, threat: Threat) -> float:
        """The chance that the walls are mines and the members lie in one given arrangement."""
        if threat not in self._chances:
            risk_map, mines = self._risk_map, threat.one + threat.walls
            if risk_map.risks.keys().isdisjoint(mines + threat.other):
                chance = prod([risk_map.loose_risk] * len(mines))
                chance *= prod([1 - risk_map.loose_risk] * len(threat.other))
            else:
                chance = risk_map.chance(frozenset(mines), frozenset(threat.other))
            self._chances[threat] = chance
        return self._chances[threat]

    def free_guesses(self) -> list[int]:
        """Cells that are a mine only when they are in a 50/50, so that waiting gains nothing."""
        for threat in self._closing:
            least = self.chance(threat) / _CERTAIN
            if cells := [cell for cell in threat.members if self._risk_map.risk(cell) <= least]:
                return sorted(cells)
        return []

    def influence(self, cell: int) -> float:
        """The chance of a 50/50 that opening this cell now would settle or prevent."""
        by_shape = [0.0] * len(_SHAPES)
        for threat in self._holding(cell):
            by_shape[threat.shape] = max(by_shape[threat.shape], self.chance(threat))
        as_wall = sum(self.chance(threat) for threat in self.strong if cell in threat.walls)
        risk = self._risk_map.risk(cell)
        return min(sum(by_shape) + as_wall, risk, 1 - risk)

    def _holding(self, cell: int) -> Iterator[Threat]:
        """Yield the threats that have this cell as a member."""
        grid = self._risk_map.grid
        if grid.variant:
            return
        for shape, (one, other, _) in enumerate(_SHAPES):
            for down, right in one + other:
                key = shape, cell - down * grid.width - right
                if key not in self._threats:
                    self._threats[key] = _threat(grid, self._risk_map.state, *key)
                if threat := self._threats[key]:
                    yield threat


def _threat(grid: Grid, state: bytearray, shape: int, corner: int) -> Threat | None:
    one, other, walls = _laid_out(grid.width, grid.height, shape, corner)
    unproven = []
    for wall in walls:
        if state[wall] == UNKNOWN:
            unproven.append(wall)
        elif state[wall] != MINE:
            return None
    if not one or len(unproven) > _MOST_WALLS or any(state[cell] for cell in one + other):
        return None
    return Threat(shape, one, other, tuple(unproven))


@lru_cache(maxsize=8192)
def _laid_out(width: int, height: int, shape: int, corner: int) -> list[tuple[int, ...]]:
    """Return a shape's two arrangements and its walls as indices; all empty if it does not fit."""
    row, col = divmod(corner, width)
    one, other, walls = (
        tuple(
            corner + down * width + right
            for down, right in steps
            if 0 <= row + down < height and 0 <= col + right < width
        )
        for steps in _SHAPES[shape]
    )
    whole = len(one) == len(other) == len(_SHAPES[shape][0])
    return [one, other, walls] if whole else [(), (), ()]
