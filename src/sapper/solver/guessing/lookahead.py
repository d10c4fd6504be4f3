"""Choosing a guess by looking one move past it.

A cell's score is the chance to survive both it and the next move, with a bonus where it defuses
a likely 50/50. The method and its constants follow David Hill's solver.
"""

from contextlib import suppress
from typing import NamedTuple

from sapper.core.errors import GaveUp
from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import OPEN
from sapper.solver.guessing.fifties import Threats, free_guesses, unavoidable
from sapper.solver.guessing.survey import Survey

_EDGE_CUTOFF = 0.9
_LOOSE_CUTOFF = 0.95
_FEW_LOOSE = 30
_SMALL_REGION = 8
_INFLUENCE = 0.9
_PROGRESS = 0.001
_SAFER = 0.0001


class _Sequel(NamedTuple):
    """What is on offer after a guess has shown some number."""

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


def look_ahead(survey: Survey) -> int:
    """The best guess. If the budget runs out, the best of those scored by then."""
    living = [cell for cell in survey.risks if not survey.is_dead(cell)]
    scored: dict[int, _Scored] = {}
    with suppress(GaveUp):
        threats = Threats(survey)
        forced = unavoidable(survey) or free_guesses(survey)
        forced = forced or [cell for cell in threats.free_guesses() if not survey.is_dead(cell)]
        best = 0.0
        for cell in sorted(forced or _candidates(survey, threats, living), key=survey.risk):
            if result := _score(survey, cell, threats.influence(cell), best):
                scored[cell] = result
                best = max(best, result.score * result.living)
    if not scored:
        return min([*(living or survey.risks), *survey.census.loose_cells[:1]], key=survey.risk)
    return _undominated(survey, max(scored.values(), key=lambda each: each[:3]))


def _candidates(survey: Survey, threats: Threats, living: list[int]) -> list[int]:
    best = max([1 - survey.loose_risk] + [1 - survey.risks[cell] for cell in living])
    bonus = dict.fromkeys(living, 0.0)
    for pattern in threats.strong:
        for cell in pattern.members + pattern.walls:
            if not survey.is_dead(cell):
                bonus[cell] = bonus.get(cell, 0.0) + threats.chance(pattern)
    cells = [
        cell for cell, gain in bonus.items() if 1 - survey.risk(cell) + gain >= _EDGE_CUTOFF * best
    ]
    if 1 - survey.loose_risk > _LOOSE_CUTOFF * best:
        cells += [cell for cell in _promising_loose(survey) if cell not in cells]
    return [cell for cell in cells if not _is_cramped(survey, cell)] or cells


def _promising_loose(survey: Survey) -> list[int]:
    """Loose cells in corners and nooks, or two steps from a clue; all where they are few."""
    loose = survey.census.loose_cells
    if len(loose) < _FEW_LOOSE:
        return list(loose)
    grid, room = survey.grid, survey.census.knowledge.unknown_counts()
    facing = set()
    for clue in survey.census.knowledge.clues:
        row, col = grid.cell(clue)
        facing |= {(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)}
    cells = [cell for cell in loose if 2 <= room[cell] <= 3 or grid.cell(cell) in facing]
    return cells or list(loose[:1])


def _is_cramped(survey: Survey, cell: int) -> bool:
    """Whether a cell lies in a small region, joined directly or by way of one open cell."""
    region, seen = [cell], {cell}
    for place in region:  # It grows as the loop runs.
        for other in survey.around[place]:
            beyond = survey.around[other] if survey.state[other] == OPEN else (other,)
            for reached in beyond:
                if not survey.state[reached] and reached not in seen:
                    seen.add(reached)
                    region.append(reached)  # pylint: disable=modified-iterating-list
            if len(region) >= _SMALL_REGION:
                return False
    return True


def _score(survey: Survey, cell: int, influence: float, to_beat: float) -> _Scored | None:
    """A cell's score; None as soon as it is clear that it cannot reach `to_beat`."""
    safety = 1 - survey.risk(cell)
    factor = 1 + _INFLUENCE * influence / safety
    needed = to_beat / (factor * (1 + _PROGRESS * safety))
    survival = safety
    if survival < needed:
        return None
    sequels = []
    for chance, count in survey.branches(cell):
        sequels.append(sequel := _sequel(survey, cell, chance, count))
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


def _sequel(survey: Survey, opened: int, chance: float, count: Count) -> _Sequel:
    loose_risk = count.loose_risk
    best = _safest_living(survey, opened, count, loose_risk)
    safe = frozenset(cell for risk, cell in best if not risk)
    (first, safest), (second, _) = [*best, (loose_risk, None), (loose_risk, None)][:2]
    return _Sequel(chance, 1 - (4 * first + second) / 5, safe, safest if first < second else None)


def _safest_living(
    survey: Survey, opened: int, count: Count, loose_risk: float
) -> list[tuple[float, int]]:
    """Living cells that are safer than a loose one, by risk: all that are safe, or the best two."""
    certain, safer = {opened}, []
    for cells, mined, out_of in count.odds():
        if not mined or mined == out_of:
            certain.update(cells)
        if (risk := mined / out_of) < loose_risk:
            safer.append((risk, cells))
    best: list[tuple[float, int]] = []
    for risk, cells in sorted(safer):
        if risk and len(best) >= 2:
            break
        best += [(risk, cell) for cell in cells if not survey.is_dead(cell, certain)]
    return best


def _expected_safe(sequels: list[_Sequel]) -> float:
    return sum(sequel.chance * len(sequel.safe) for sequel in sequels)


def _always_safe(sequels: list[_Sequel]) -> frozenset[int]:
    return frozenset.intersection(*[sequel.safe for sequel in sequels])


def _undominated(survey: Survey, winner: _Scored) -> int:
    """The winner, or a safer cell that it would only lead to anyway."""
    safer = survey.risk(winner.cell) - _SAFER
    for cell in sorted(_always_safe(winner.sequels), key=lambda cell: (survey.risk(cell), cell)):
        if survey.risk(cell) < safer:
            return cell
    first, *rest = {sequel.safest for sequel in winner.sequels}
    if not rest and first is not None and survey.risk(first) < safer:
        return first
    return winner.cell
