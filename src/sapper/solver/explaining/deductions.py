"""Finding the deductions that decide a cell. `proofs.py` tells them as steps.

Deductions are made in rounds, always of the lowest level that has any, until a wanted cell is
decided. So the highest level that was needed on the way is the cell's level, exactly.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sapper.core.dealing import Level
from sapper.core.errors import GaveUp
from sapper.core.position import Position
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Cache, Counted, count_component, prove_all
from sapper.solver.counting.knowledge import MINE, SAFE, UNKNOWN, Constraint, Knowledge
from sapper.solver.explaining.arguments import MOST_STEPS, TOTAL, Source, Sources
from sapper.solver.explaining.subsets import HARD_NUMBERS, Clues, SubsetSearch, minimal_subset
from sapper.solver.explaining.sums import BLUE, ORANGE, Sum, SumSearch, left_over

_MOST_TRIED = 4  # How many cells are tried, in search of the one with the shortest proof.
_MOST_SEARCHED = 7  # A deduction of more numbers than this need not have the very fewest.
_LARGEST_SUM = 10
_SEARCH_STEPS = 60_000
_SUM_STEPS = 1_000_000
_COUNT_STEPS = 10_000_000


class Deduction(NamedTuple):
    """The sources named by `keys` show that `cells` are all mines, or all safe."""

    level: Level
    keys: tuple[int, ...]
    cells: frozenset[int]
    mines: bool
    sources: Sources  #: Every source, as it stood in that round.
    round: int
    sum: Sum | None = None  #: The colours of its sources, if it was found as a sum.


class Deducer:
    """Decides cells of a position that some layout fits. `mines` may be taken as known."""

    def __init__(self, position: Position, budget: Budget, mines: Iterable[int] = ()) -> None:
        self._clues = clues = Clues(position, budget)
        self._grid, self._budget, state = position.grid, budget, clues.state
        for cell in mines:
            state[cell] = MINE
        self._sources: dict[int, Source] = {}
        for key, number in clues.numbers.items():
            budget.spend()
            if cells := frozenset([cell for cell in clues.around[key] if not state[cell]]):
                known = frozenset([cell for cell in clues.around[key] if state[cell] == MINE])
                self._sources[key] = Source(cells, number - len(known), known)
        self.reasons: dict[int, Deduction] = {}  #: The deduction that decided each cell.
        self._round = 0
        # The sources that have changed since they were last tried alone, and in pairs.
        self._untried_alone, self._untried_in_pairs = set(self._sources), set(self._sources)
        self._cache: Cache = {}
        self._level = Level.EASY

    def level(self, wanted: Collection[int]) -> Level:
        """Return the lowest level whose deductions decide one of some provable cells."""
        return self._level if self.decide(wanted) else Level.EVIL

    def decide(self, wanted: Collection[int], *, by_sums: bool = False) -> list[int]:
        """Make deductions until some wanted cells are decided, and return those cells.

        It stops at `hard`; or, with `by_sums`, uses sums wherever two numbers are too few.
        """
        hardest = self._by_sums if by_sums else self._by_a_few_numbers
        finders = (self._by_one_number, self._by_two_numbers, hardest)
        while found := next(filter(None, (list(finder()) for finder in finders)), None):
            self._level = max(self._level, found[0].level, key=lambda level: level.rank)
            self._accept(found)
            if decided := [cell for it in found for cell in it.cells if cell in wanted]:
                return decided
        return []

    def _deduction(
        self, level: Level, keys: Iterable[int], cells: Iterable[int], mines: bool
    ) -> Deduction:
        keys = tuple(keys)
        sources = {**self._sources, TOTAL: self._total()} if TOTAL in keys else self._sources
        return Deduction(level, keys, frozenset(cells), mines, sources, self._round)

    def _by_one_number(self) -> Iterator[Deduction]:
        for key in self._take(self._untried_alone):
            cells, need, _ = self._sources[key]
            if need in (0, len(cells)):
                yield self._deduction(Level.EASY, [key], cells, need > 0)
        left, state = self._clues.position.mine_total, self._clues.state
        if left is not None and UNKNOWN in state:
            left -= state.count(MINE)
            if left in (0, state.count(UNKNOWN)):
                yield self._deduction(Level.EASY, [TOTAL], self._total().cells, left > 0)

    def _by_two_numbers(self) -> Iterator[Deduction]:
        sources, around = self._sources, self._clues.around
        for key in self._take(self._untried_in_pairs):
            near = {it for cell in sources[key].cells for it in around[cell] if it in sources}
            for pair in chain.from_iterable(((key, it), (it, key)) for it in sorted(near - {key})):
                (first, need, _), (second, other_need, _) = (sources[it] for it in pair)
                # The first must put in the shared cells all that the second needs.
                if need - len(first - second) == other_need:
                    for cells, mines in ((first - second, True), (second - first, False)):
                        if cells:
                            yield self._deduction(Level.MEDIUM, pair, cells, mines)

    def _by_a_few_numbers(self) -> Iterator[Deduction]:
        for part, keys in self._counted():
            search = SubsetSearch(part, self._budget)
            for cells, verdict in part.certain:
                if subset := search.smallest(cells[0], HARD_NUMBERS):
                    yield self._deduction(
                        Level.HARD, map(keys.__getitem__, subset), cells, verdict == MINE
                    )

    def _by_sums(self) -> Iterator[Deduction]:
        """Yield the smallest sums that there are. The mine total counts as one number."""
        sources, state = dict(self._sources), self._clues.state
        if self._clues.position.mine_total is not None:
            sources[TOTAL] = self._total()
        provable = {cell: colour for cell, colour in self._provable.items() if not state[cell]}
        search = SumSearch(sources, provable, self._budget.part(_SUM_STEPS))
        by_size = (list(search.sums(size)) for size in range(2, _LARGEST_SUM + 1))
        for found in next(filter(None, by_size), []):
            counts = left_over(sources, found)
            level = Level.EVIL if TOTAL in found or len(found) > HARD_NUMBERS else Level.HARD
            for colour in set(counts.values()) - {0}:
                cells = frozenset(cell for cell in counts if counts[cell] == colour)
                mines = colour == BLUE
                yield Deduction(level, tuple(found), cells, mines, sources, self._round, found)

    @cached_property
    def _provable(self) -> dict[int, int]:
        """The provable cells that were unknown when sums were first needed, by their colour."""
        clues = self._clues
        knowledge = Knowledge(self._grid, clues.position.mine_total, bytes(clues.state))
        knowledge.read({key: clues.numbers[key] for key in self._sources}, self._budget)
        with suppress(GaveUp):  # What it has proved by then is enough to search with.
            prove_all(knowledge, self._budget.part(_COUNT_STEPS), {})
        colours = ((MINE, BLUE), (SAFE, ORANGE))
        return {cell: colour for state, colour in colours for cell in knowledge.where(state)}

    def _counted(self) -> Iterator[tuple[Counted, dict[Constraint, int]]]:
        """Yield each component that proves a cell, with the key of each constraint's number."""
        knowledge = Knowledge(self._grid, None, bytes(self._clues.state))
        knowledge.read({key: self._clues.numbers[key] for key in self._sources}, self._budget)
        keys = {(cells, need): key for key, (cells, need, _) in self._sources.items()}
        for component in knowledge.components(self._budget):
            if component not in self._cache:
                self._cache[component] = count_component(component, self._budget, by_mines=False)
            if self._cache[component].certain:
                yield self._cache[component], keys

    def _take(self, untried: set[int]) -> list[int]:
        """Empty a set of sources, and return those of them that still have unknown cells."""
        self._budget.spend()
        keys = sorted(untried & self._sources.keys())
        untried.clear()
        return keys

    def _total(self) -> Source:
        state = self._clues.state
        unknown, known = (
            frozenset(c for c, it in enumerate(state) if it == kind) for kind in (UNKNOWN, MINE)
        )
        return Source(unknown, (self._clues.position.mine_total or 0) - len(known), known)

    def _accept(self, found: list[Deduction]) -> None:
        """Mark what a round has decided, and keep the simplest deduction of each cell."""
        changed = set[int]()
        for deduction in sorted(found, key=self._complexity):
            for cell in deduction.cells:
                if cell not in self.reasons:
                    self.reasons[cell] = deduction
                    self._clues.state[cell] = MINE if deduction.mines else SAFE
                    changed.update(self._clues.around[cell])
        self._sources, self._round = dict(self._sources), self._round + 1
        for key in changed & self._sources.keys():
            cells, state = self._sources[key].cells, self._clues.state
            mines, safe = (
                frozenset(it for it in cells if state[it] == kind) for kind in (MINE, SAFE)
            )
            self._sources[key] = self._sources[key].given(mines, safe)
            if not self._sources[key].cells:
                del self._sources[key]
        self._untried_alone |= changed
        self._untried_in_pairs |= changed

    def premises(self, deduction: Deduction, keys: Iterable[int] | None = None) -> list[int]:
        """Return the cells beside a deduction's sources that earlier rounds decided."""
        keys, reasons = set(deduction.keys if keys is None else keys), self.reasons
        near = reasons if TOTAL in keys else {it for key in keys for it in self._clues.around[key]}
        return sorted(it for it in near if it in reasons and reasons[it].round < deduction.round)

    def _complexity(self, deduction: Deduction) -> tuple[int, int, int]:
        premises = len(self.premises(deduction)) if deduction.round else 0
        return len(deduction.keys), premises, len(deduction.cells)

    def length(self, cell: int) -> int:
        """Return about how many steps a decided cell's proof takes."""
        cells, taken = {cell}, set[tuple[int, ...]]()
        pending = [cell]
        while pending and len(taken) < MOST_STEPS:
            deduction = self.reasons[pending.pop()]
            taken.add(deduction.keys)
            pending += (fresh := set(self.premises(deduction)) - cells)
            cells |= fresh
        return sum(map(len, taken))

    def by_many_numbers(self, wanted: list[int], mines: bool) -> Iterator[Deduction]:
        """Yield a deduction for each of the first few wanted cells that numbers alone decide."""
        local: dict[int, tuple[Counted, dict[Constraint, int]]] = {}
        for part, keys in self._counted():
            local |= {cell: (part, keys) for cells, _ in part.certain for cell in cells}
        for cell in [cell for cell in wanted if cell in local][:_MOST_TRIED]:
            (part, keys), subset = local[cell], None
            with suppress(GaveUp):
                search = SubsetSearch(part, self._budget.part(_SEARCH_STEPS))
                subset = search.smallest(cell, _MOST_SEARCHED)
            chosen = (
                [keys[it] for it in subset] if subset else self._minimal(cell, mines, total=False)
            )
            yield self._deduction(Level.EVIL, chosen, [cell], mines)

    def by_counting(self, wanted: list[int], mines: bool) -> list[Deduction]:
        """Return deductions of a few wanted cells, each from the mine total and every number."""
        edge = frozenset().union(*(source.cells for source in self._sources.values()))
        loose = [cell for cell in wanted if cell not in edge]
        cells = [*loose[:1], *(cell for cell in wanted if cell in edge)][:_MOST_TRIED]
        order: dict[int, None] = {}
        for key in self._sources:  # Numbers that overlap come together, which speeds the search.
            if key not in order:
                order |= dict.fromkeys(self._clues.outward_from(key))
        keys = [*filter(self._sources.__contains__, order), TOTAL]
        return [self._deduction(Level.EVIL, keys, [cell], mines) for cell in cells]

    def with_fewer_numbers(self, counting: Deduction) -> Deduction:
        """Return a deduction of `by_counting` without the numbers that it does not need."""
        keys = self._minimal(min(counting.cells), counting.mines, total=True)
        return counting._replace(keys=(*keys, TOTAL))

    def _minimal(self, cell: int, mine: bool, *, total: bool) -> list[int]:
        """Return numbers that prove a cell: a minimal set, if time allows."""
        clues, supposed = self._clues, [(cell, SAFE if mine else MINE)]
        ordered = dict.fromkeys(chain(clues.outward_from(cell), self._sources if total else ()))
        keys = [key for key in ordered if key in self._sources]
        found = minimal_subset(
            keys, lambda some: clues.clash(some, total=total, supposed=supposed), self._budget
        )
        return keys if found is None else found
