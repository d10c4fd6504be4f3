"""Choosing a guess by looking one move past it.

A cell's score is the chance to survive both it and the next move, with a bonus where it defuses
a likely 50/50. The method and its constants follow David Hill's solver.

A cell is *dead* if it can show only one number, so that opening it tells nothing, and otherwise
*living*. A *loose* cell is one that no clue touches.
"""

from contextlib import suppress
from typing import NamedTuple

from sapper.core.errors import GaveUp
from sapper.solver.counting.distribution import Distribution
from sapper.solver.counting.knowledge import OPEN, UNKNOWN
from sapper.solver.guessing.fifties import Threats, free_guesses, unavoidable
from sapper.solver.guessing.risk_map import RiskMap

# To be scored, a cell must have this share of the safest cell's safety.
_EDGE_CUTOFF = 0.9
_LOOSE_CUTOFF = 0.95

_FEW_LOOSE = 30  # With fewer loose cells, all of them are scored.
_SMALL_REGION = 8  # Cells in a smaller region are scored only if there are no others.
_INFLUENCE = 0.9  # The weight of the bonus for defusing a 50/50.
_PROGRESS = 0.001  # The weight of the bonus for proving other cells safe.
_SAFER = 0.0001  # A smaller difference in risk counts as none.


class _Sequel(NamedTuple):
    """One number that a guess may show: its chance, and how safe the next move then is."""

    chance: float
    safety: float  #: Of the two safest living cells, blended four to one.
    safe: frozenset[int]  #: The living cells that are certainly safe.
    safest: int | None  #: The living cell that is safer than any other.


class _Scored(NamedTuple):
    living: bool
    score: float
    expected_safe: float
    cell: int
    sequels: list[_Sequel]


def look_ahead(risk_map: RiskMap) -> int:
    """The best guess. If the budget runs out, the best of those scored by then."""
    living = [cell for cell in risk_map.risks if not risk_map.is_dead(cell)]
    scored: dict[int, _Scored] = {}
    with suppress(GaveUp):
        threats = Threats(risk_map)
        forced = unavoidable(risk_map) or free_guesses(risk_map)
        forced = forced or [cell for cell in threats.free_guesses() if not risk_map.is_dead(cell)]
        best = 0.0
        for cell in sorted(forced or _candidates(risk_map, threats, living), key=risk_map.risk):
            if result := _score(risk_map, cell, threats.influence(cell), best):
                scored[cell] = result
                if result.living:
                    best = max(best, result.score)
    if not scored:
        return min(
            [*(living or risk_map.risks), *risk_map.count.loose_cells[:1]], key=risk_map.risk
        )
    winner = max(scored.values(), key=lambda each: (each.living, each.score, each.expected_safe))
    return _undominated(risk_map, winner)


def _candidates(risk_map: RiskMap, threats: Threats, living: list[int]) -> list[int]:
    """Return the cells that are safe enough to be worth scoring."""
    best = max([1 - risk_map.loose_risk] + [1 - risk_map.risks[cell] for cell in living])
    bonus = dict.fromkeys(living, 0.0)
    for threat in threats.strong:
        for cell in threat.members + threat.walls:
            if not risk_map.is_dead(cell):
                bonus[cell] = bonus.get(cell, 0.0) + threats.chance(threat)
    cells = [
        cell
        for cell, gain in bonus.items()
        if 1 - risk_map.risk(cell) + gain >= _EDGE_CUTOFF * best
    ]
    if 1 - risk_map.loose_risk > _LOOSE_CUTOFF * best:
        cells += [cell for cell in _promising_loose(risk_map) if cell not in cells]
    return [cell for cell in cells if not _is_cramped(risk_map, cell)] or cells


def _promising_loose(risk_map: RiskMap) -> list[int]:
    """Return the loose cells with few unknown neighbours or two steps from a clue; all, if few."""
    loose = risk_map.count.loose_cells
    if len(loose) < _FEW_LOOSE:
        return list(loose)
    grid, room = risk_map.grid, risk_map.count.knowledge.unknown_counts()
    facing = set()
    for clue in risk_map.count.knowledge.clues:
        row, col = grid.cell(clue)
        facing |= {(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)}
    cells = [cell for cell in loose if 2 <= room[cell] <= 3 or grid.cell(cell) in facing]
    return cells or list(loose[:1])


def _is_cramped(risk_map: RiskMap, cell: int) -> bool:
    """Whether a cell lies in a small region, joined directly or by way of one open cell."""
    region, seen = [cell], {cell}
    for place in region:  # It grows as the loop runs.
        for other in risk_map.around[place]:
            beyond = risk_map.around[other] if risk_map.state[other] == OPEN else (other,)
            for reached in beyond:
                if risk_map.state[reached] == UNKNOWN and reached not in seen:
                    seen.add(reached)
                    region.append(reached)  # pylint: disable=modified-iterating-list
            if len(region) >= _SMALL_REGION:
                return False
    return True


def _score(risk_map: RiskMap, cell: int, influence: float, to_beat: float) -> _Scored | None:
    """A cell's score; None as soon as it is clear that it cannot reach `to_beat`."""
    safety = 1 - risk_map.risk(cell)
    factor = 1 + _INFLUENCE * influence / safety
    needed = to_beat / (factor * (1 + _PROGRESS * safety))
    survival = safety
    if survival < needed:
        return None
    sequels = []
    for chance, distribution in risk_map.branches(cell):
        sequel = _sequel(risk_map, cell, chance, distribution)
        sequels.append(sequel)
        survival -= chance * (1 - sequel.safety)
        if survival < needed:
            return None
    linked = len(_always_safe(sequels))
    progress = sum(sequel.chance for sequel in sequels if len(sequel.safe) > linked)
    score = factor * survival * (1 + _PROGRESS * progress)
    # Rounded, so that cells which mirror each other tie on every machine.
    return _Scored(
        len(sequels) > 1, round(score, 10), round(_expected_safe(sequels), 10), cell, sequels
    )


def _sequel(risk_map: RiskMap, opened: int, chance: float, distribution: Distribution) -> _Sequel:
    loose_risk = distribution.loose_risk
    best = _safest_living(risk_map, opened, distribution, loose_risk)
    safe = frozenset(cell for risk, cell in best if not risk)
    # Where fewer than two living cells are safer than a loose one, loose ones make up the two.
    (first, safest), (second, _) = [*best, (loose_risk, None), (loose_risk, None)][:2]
    return _Sequel(chance, 1 - (4 * first + second) / 5, safe, safest if first < second else None)


def _safest_living(
    risk_map: RiskMap, opened: int, distribution: Distribution, loose_risk: float
) -> list[tuple[float, int]]:
    """Return the informative cells that are safer than a loose one: all safe ones, or two."""
    certain, safer = {opened}, []
    for cells, mined, out_of in distribution.odds():
        if not mined or mined == out_of:
            certain.update(cells)
        if (risk := mined / out_of) < loose_risk:
            safer.append((risk, cells))
    best: list[tuple[float, int]] = []
    for risk, cells in sorted(safer):
        if risk and len(best) >= 2:
            break
        best += [(risk, cell) for cell in cells if not risk_map.is_dead(cell, certain)]
    return best


def _expected_safe(sequels: list[_Sequel]) -> float:
    return sum(sequel.chance * len(sequel.safe) for sequel in sequels)


def _always_safe(sequels: list[_Sequel]) -> frozenset[int]:
    return frozenset.intersection(*[sequel.safe for sequel in sequels])


def _undominated(risk_map: RiskMap, winner: _Scored) -> int:
    """Return the winner; or a safer cell, if every outcome of the winner leads there next."""
    safer = risk_map.risk(winner.cell) - _SAFER
    for cell in sorted(_always_safe(winner.sequels), key=lambda cell: (risk_map.risk(cell), cell)):
        if risk_map.risk(cell) < safer:
            return cell
    first, *rest = {sequel.safest for sequel in winner.sequels}
    if not rest and first is not None and risk_map.risk(first) < safer:
        return first
    return winner.cell
