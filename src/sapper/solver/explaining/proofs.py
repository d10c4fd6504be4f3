"""Finding the easiest proof of a cell.

Deductions are made in rounds, always of the lowest level that has any, until a wanted cell is
proved. So the highest level that was needed on the way is the cell's level, exactly. The proof is
then the last deduction, after those that it rests on.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeAlias

from sapper.core.dealing import Level
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Cache, Counted, count_component
from sapper.solver.counting.knowledge import MINE, SAFE, UNKNOWN, Constraint, Knowledge
from sapper.solver.explaining.arguments import (
    MOST_STEPS,
    TOTAL,
    Source,
    Sources,
    by_groups,
    by_supposing,
)
from sapper.solver.explaining.patterns import Pattern, name_deduction
from sapper.solver.explaining.steps import Rule, Step
from sapper.solver.explaining.subsets import HARD_NUMBERS, Clues, SubsetSearch, minimal_subset

_MOST_TRIED = 4  # How many cells are tried, in search of the one with the shortest proof.
_MOST_SEARCHED = 7  # A proof of more numbers than this need not have the very fewest.
_ARGUMENT_STEPS = 12_000
_SEARCH_STEPS = 60_000
_MOST_FULL_NUMBERS = 3  # More are summed up in one step.


class Proof(NamedTuple):
    """The steps that decide a cell, named for the hardest deduction among them."""

    cell: int
    steps: list[Step]
    level: Level
    pattern: Pattern


class _Deduction(NamedTuple):
    """The sources named by `keys` show that `cells` are all mines, or all safe."""

    level: Level
    keys: tuple[int, ...]
    cells: frozenset[int]
    mines: bool
    sources: Sources  #: Every source, as it stood in that round.
    round: int


_Argued: TypeAlias = tuple[_Deduction, list[Step]]


class Prover:
    """Proves cells of a position that some layout fits. `mines` may be taken as known."""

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
        self._reasons: dict[int, _Deduction] = {}
        self._round = 0
        # The sources that have changed since they were last tried alone, and in pairs.
        self._untried_alone, self._untried_in_pairs = set(self._sources), set(self._sources)
        self._cache: Cache = {}
        self._level = Level.EASY

    def level(self, wanted: Collection[int]) -> Level:
        """Return the lowest level whose deductions decide one of some provable cells."""
        return self._level if self._deduce(wanted) else Level.EVIL

    def prove(self, wanted: Collection[int], mines: bool, first: Collection[int] = ()) -> Proof:
        """Prove the easiest of some cells, which are all provably mines, or all provably safe.

        Among equally easy proofs, one of a cell in `first` is preferred, and then the shortest.
        """
        if found := self._deduce(wanted):
            cell = min(found, key=lambda it: (it not in first, self._length(it), it))
            return self._proof(cell, self._reasons[cell])
        proofs = self._evil_proofs(sorted(wanted, key=lambda it: (it not in first, it)), mines)
        return min(proofs, key=lambda it: (it.steps[-1].rule is Rule.TOO_LONG, len(it.steps)))

    def _deduce(self, wanted: Collection[int]) -> list[int]:
        """Make deductions up to `hard`, until some wanted cells are decided, and return those."""
        finders = (self._by_one_number, self._by_two_numbers, self._by_a_few_numbers)
        while found := next(filter(None, (list(finder()) for finder in finders)), None):
            self._level = max(self._level, found[0].level, key=lambda level: level.rank)
            self._accept(found)
            if decided := [cell for it in found for cell in it.cells if cell in wanted]:
                return decided
        return []

    def _deduction(
        self, level: Level, keys: Iterable[int], cells: Iterable[int], mines: bool
    ) -> _Deduction:
        keys = tuple(keys)
        sources = {**self._sources, TOTAL: self._total()} if TOTAL in keys else self._sources
        return _Deduction(level, keys, frozenset(cells), mines, sources, self._round)

    def _by_one_number(self) -> Iterator[_Deduction]:
        for key in self._take(self._untried_alone):
            cells, need, _ = self._sources[key]
            if need in (0, len(cells)):
                yield self._deduction(Level.EASY, [key], cells, need > 0)
        left, state = self._clues.position.mine_total, self._clues.state
        if left is not None and UNKNOWN in state:
            left -= state.count(MINE)
            if left in (0, state.count(UNKNOWN)):
                yield self._deduction(Level.EASY, [TOTAL], self._total().cells, left > 0)

    def _by_two_numbers(self) -> Iterator[_Deduction]:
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

    def _by_a_few_numbers(self) -> Iterator[_Deduction]:
        for part, keys in self._counted():
            search = SubsetSearch(part, self._budget)
            for cells, verdict in part.certain:
                if subset := search.smallest(cells[0], HARD_NUMBERS):
                    yield self._deduction(
                        Level.HARD, map(keys.__getitem__, subset), cells, verdict == MINE
                    )

    def _counted(self) -> Iterator[tuple[Counted, dict[Constraint, int]]]:
        """The components that prove something, each with the number behind every constraint."""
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

    def _accept(self, found: list[_Deduction]) -> None:
        """Mark what a round has decided, and give each cell the reason that rests on least."""
        changed = set[int]()
        for deduction in sorted(found, key=self._complexity):
            for cell in deduction.cells:
                if cell not in self._reasons:
                    self._reasons[cell] = deduction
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

    def _premises(self, deduction: _Deduction, keys: Iterable[int] | None = None) -> list[int]:
        """The cells beside a deduction's sources that were proved in earlier rounds."""
        keys, reasons = set(deduction.keys if keys is None else keys), self._reasons
        near = reasons if TOTAL in keys else {it for key in keys for it in self._clues.around[key]}
        return sorted(it for it in near if it in reasons and reasons[it].round < deduction.round)

    def _complexity(self, deduction: _Deduction) -> tuple[int, int, int]:
        premises = len(self._premises(deduction)) if deduction.round else 0
        return len(deduction.keys), premises, len(deduction.cells)

    def _length(self, cell: int) -> int:
        """About how many steps a decided cell's proof takes."""
        cells, taken = {cell}, set[tuple[int, ...]]()
        pending = [cell]
        while pending and len(taken) < MOST_STEPS:
            deduction = self._reasons[pending.pop()]
            taken.add(deduction.keys)
            pending += (fresh := set(self._premises(deduction)) - cells)
            cells |= fresh
        return sum(map(len, taken))

    def _evil_proofs(self, wanted: list[int], mines: bool) -> Iterator[Proof]:
        """Proofs of a few wanted cells: by numbers alone if any allows it, else by counting."""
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
            yield self._proof(cell, self._deduction(Level.EVIL, chosen, [cell], mines))
        if local.keys().isdisjoint(wanted):
            yield from self._counting_proofs(wanted, mines)

    def _counting_proofs(self, wanted: list[int], mines: bool) -> Iterator[Proof]:
        edge = frozenset().union(*(source.cells for source in self._sources.values()))
        loose = [cell for cell in wanted if cell not in edge]
        cells = [*loose[:1], *(cell for cell in wanted if cell in edge)][:_MOST_TRIED]
        order: dict[int, None] = {}
        for key in self._sources:  # Numbers that overlap come together, which speeds the search.
            if key not in order:
                order |= dict.fromkeys(self._clues.outward_from(key))
        for cell in cells:
            deduction = self._deduction(
                Level.EVIL, [*filter(self._sources.__contains__, order), TOTAL], [cell], mines
            )
            sources = {key: deduction.sources[key] for key in deduction.keys}
            with suppress(GaveUp):
                if steps := by_groups(
                    self._grid, sources, cell, mines, self._budget.part(_ARGUMENT_STEPS // 4)
                ):
                    yield self._proof(cell, deduction, steps)
                    return
        for cell in cells[:2]:
            keys = [*self._minimal(cell, mines, total=True), TOTAL]
            yield self._proof(cell, self._deduction(Level.EVIL, keys, [cell], mines))

    def _minimal(self, cell: int, mine: bool, *, total: bool) -> list[int]:
        """Return numbers that prove a cell: a minimal set, if time allows."""
        clues, supposed = self._clues, [(cell, SAFE if mine else MINE)]
        ordered = dict.fromkeys(chain(clues.outward_from(cell), self._sources if total else ()))
        keys = [key for key in ordered if key in self._sources]
        found = minimal_subset(
            keys, lambda some: clues.clash(some, total=total, supposed=supposed), self._budget
        )
        return keys if found is None else found

    def _argue(self, deduction: _Deduction, cell: int) -> list[Step]:
        """The steps by which a deduction decides one of its cells."""
        sources = {key: deduction.sources[key] for key in deduction.keys}
        for method in (by_groups, by_supposing):
            with suppress(GaveUp):
                # An argument of a few numbers is quick, and is made even when time has run out.
                budget = Budget(steps=_ARGUMENT_STEPS)
                steps = method(self._grid, sources, cell, deduction.mines, budget)
                if steps and len(steps) <= MOST_STEPS:
                    return steps
        decided = self._grid.cells([cell])
        step = Step(Rule.TOO_LONG, numbers=self._grid.cells(sources.keys() - {TOTAL}))
        known = self._grid.cells(it for source in sources.values() for it in source.known)
        step = replace(step, known=known, need=sources[TOTAL].need if TOTAL in sources else 0)
        return [replace(step, mines=decided) if deduction.mines else replace(step, safe=decided)]

    def _proof(self, cell: int, last: _Deduction, steps: list[Step] | None = None) -> Proof:
        """Put a deduction's steps after the steps of all that it rests on."""
        argued, needed = self._with_premises(cell, last, steps)
        full = [it for it in argued[:0:-1] if _is_full(*it)]
        later = [it for it in argued[:0:-1] if not _is_full(*it)]
        told = list(self._in_order([*later, argued[0]], needed, cell))
        hardest, its_steps = max(reversed(told), key=lambda it: it[0].level.rank)
        pattern = name_deduction(self._grid, its_steps, hardest.keys, hardest.sources)
        steps = _summed_up([it[0] for _, it in full]) + [step for _, it in told for step in it]
        return Proof(cell, steps, hardest.level, pattern)

    def _with_premises(
        self, cell: int, last: _Deduction, steps: list[Step] | None
    ) -> tuple[list[_Argued], set[int]]:
        """Return a deduction and its premises, latest first, and the cells that they must prove."""
        argued: list[_Argued] = []
        pending, needed, shown = {cell: last}, set[int](), set[int]()
        while pending:
            target = max(pending, key=lambda it: (pending[it].round, len(pending[it].cells), -it))
            deduction = pending.pop(target)
            needed.add(target)
            if target not in shown:
                steps = steps or self._argue(deduction, target)
                if TOTAL in deduction.keys:
                    _, need, known = deduction.sources[TOTAL]
                    steps.insert(0, Step(Rule.MINES_LEFT, known=self._grid.cells(known), need=need))
                argued.append((deduction, steps))
                shown |= self._indices(steps[-1].mines | steps[-1].safe)
                keys = self._indices(steps[-1].numbers) | {TOTAL}.intersection(deduction.keys)
                pending |= {it: self._reasons[it] for it in self._premises(deduction, keys)}
                steps = None
        return argued, needed

    def _in_order(self, argued: list[_Argued], needed: set[int], goal: int) -> Iterator[_Argued]:
        """Yield the deductions in order, until the goal is proved.

        One whose cells an earlier one has partly decided is argued again from what is left.
        """
        mines = safe = frozenset[int]()
        for deduction, steps in argued:
            then = {key: deduction.sources[key] for key in deduction.keys}
            for cell in sorted(needed & self._indices(steps[-1].mines | steps[-1].safe)):
                while {cell, goal}.isdisjoint(mines | safe):
                    now = {key: source.given(mines, safe) for key, source in then.items()}
                    stale = len(now) > 1 and now != then
                    told = self._argue_again(deduction, now, cell) if stale else (deduction, steps)
                    mines |= self._indices(told[1][-1].mines)
                    safe |= self._indices(told[1][-1].safe)
                    yield told

    def _argue_again(self, deduction: _Deduction, sources: Sources, cell: int) -> _Argued:
        """Argue from sources that have changed: from one alone, if it now decides its cells."""
        for key in sorted(sources, key=lambda it: cell not in sources[it].cells):
            cells, need, _ = sources[key]
            if cells and need in (0, len(cells)):
                alone = _Deduction(Level.EASY, (key,), cells, need > 0, sources, deduction.round)
                return alone, self._argue(alone, min(cells))
        return deduction, self._argue(deduction._replace(sources=sources), cell)

    def _indices(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(map(self._grid.index, cells))


def _summed_up(full: list[Step]) -> list[Step]:
    """Return the steps of numbers with only mines around them; as one step, if there are many."""
    if len(full) <= _MOST_FULL_NUMBERS:
        return full
    numbers = frozenset().union(*(step.numbers for step in full))
    mines = frozenset().union(*(step.mines for step in full))
    known = frozenset().union(*(step.known for step in full))
    return [Step(Rule.FULL_NUMBERS, numbers, mines=mines, known=known)]


def _is_full(deduction: _Deduction, steps: list[Step]) -> bool:
    """Whether it is a number with only mines for covered neighbours, which rests on nothing."""
    return not deduction.round and deduction.mines and len(steps) == 1
