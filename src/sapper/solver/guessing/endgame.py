"""The endgame: when few layouts remain, search all play for the cell that wins most often.

The layouts are numbered, and a set of them is the bits of one integer.
"""

from typing import TypeAlias

from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import Neighbours

#: A cell, the layouts where it is safe, and those split by the number that it would show.
_Probe: TypeAlias = tuple[int, int, list[int]]


def search(
    cells: list[int], layouts: list[tuple[int, ...]], around: Neighbours, budget: Budget
) -> int:
    """Return the best of `cells` to open. Each layout lists its mines, and all are as likely."""
    everything = (1 << len(layouts)) - 1
    mined = dict.fromkeys(cells, 0)
    for number, mines in enumerate(layouts):
        bit = 1 << number
        for cell in mines:
            mined[cell] |= bit
    probes = [_probe(cell, everything, mined, around) for cell in cells]
    _, best = _Search(budget).best(everything, probes, 0)
    if best is None:  # No cell gives any information, so just one layout can be won.
        best = min(cells, key=lambda cell: mined[cell].bit_count())
    return best


def _probe(cell: int, everything: int, mined: dict[int, int], around: Neighbours) -> _Probe:
    safe = everything & ~mined[cell]
    by_number = [safe]
    for other in around[cell]:
        if mine := mined.get(other):
            # The layouts with a mine at this neighbour move up to the next number.
            pairs = zip([*by_number, 0], [0, *by_number], strict=True)
            by_number = [same & ~mine | fewer & mine for same, fewer in pairs]
    return cell, safe, by_number


class _Search:
    """A branch-and-bound search, which caches exact results and upper bounds."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}

    def best(self, layouts: int, probes: list[_Probe], to_beat: int) -> tuple[int, int | None]:
        """Return how many of the layouts the best play wins, and the cell to open.

        A result above `to_beat` is exact. Any other is only an upper bound.
        """
        self._budget.spend(len(probes) + 4)
        living = []
        for cell, safe, by_number in probes:
            safe &= layouts
            parts = [part for shown in by_number if (part := shown & safe)]
            # A cell that can show only one number tells nothing, now or later.
            if len(parts) > 1:
                if safe == layouts:
                    return self._after(parts, safe.bit_count(), probes, to_beat), cell
                living.append((cell, safe, parts))
        living.sort(key=lambda probe: (-probe[1].bit_count(), -len(probe[2])))
        most, best = 1, None
        for cell, safe, parts in living:
            survivors = safe.bit_count()
            if survivors <= most or survivors <= to_beat:
                return max(most, survivors), best
            wins = self._after(parts, survivors, living, max(most, to_beat))
            if wins > most:
                most, best = wins, cell
        return most, best

    def wins(self, layouts: int, probes: list[_Probe], to_beat: int) -> int:
        """Return the wins of `best`, from the cache if possible."""
        if layouts in self._exact:
            return self._exact[layouts]
        if (bound := self._at_most.get(layouts, to_beat + 1)) <= to_beat:
            return bound
        wins = self.best(layouts, probes, to_beat)[0]
        if wins > to_beat:
            self._exact[layouts] = wins
        else:
            self._at_most[layouts] = wins
        return wins

    def _after(self, parts: list[int], bound: int, probes: list[_Probe], to_beat: int) -> int:
        """Return the wins after opening a cell that splits `bound` layouts into these parts.

        It first counts every layout as a win, and corrects that a part at a time.
        """
        for part in sorted(parts, key=int.bit_count):
            if (size := part.bit_count()) > 1:
                bound -= size
                bound += self.wins(part, probes, to_beat - bound)
                if bound <= to_beat:
                    break
        return bound
