"""The easiest proof of a cell: its deduction told in steps, after those that it rests on."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from sapper.core.dealing import Level
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.solver.budget import Budget
from sapper.solver.explaining.arguments import MOST_STEPS, TOTAL, Sources, by_groups, by_supposing
from sapper.solver.explaining.deductions import Deducer, Deduction
from sapper.solver.explaining.patterns import Pattern, name_deduction
from sapper.solver.explaining.steps import Rule, Step
from sapper.solver.explaining.sums import sum_step

_ARGUMENT_STEPS = 12_000
_LONG_CHAIN = 4  # A chain of groups that takes so many numbers is better told as a sum.
_PLAINLY_SHORTER = 2  # The steps that sums must save, to replace a proof by groups.
_MOST_FULL_NUMBERS = 3  # More are told in one step.

_Argued: TypeAlias = tuple[Deduction, list[Step]]


class Proof(NamedTuple):
    """The steps that decide a cell."""

    cell: int
    steps: list[Step]
    level: Level
    pattern: Pattern  #: Of the hardest deduction, in a proof that uses no sums.
    told_as: Pattern  #: Of the hardest deduction among these steps.


def prove(  # pylint: disable=too-many-arguments
    position: Position,
    budget: Budget,
    wanted: Collection[int],
    mines: bool,
    *,
    known: Collection[int],
    first: Collection[int],
) -> Proof:
    """Prove the easiest of some cells, which are all provably mines, or all provably safe.

    The proof may take the `known` mines for granted, but they do not lower its level. Among
    equally easy proofs, one of a cell in `first` is preferred, and then the shortest.
    """
    proof = _Prover(position, budget, known, first).without_sums(wanted, mines)
    by_cases = any(step.supposed or step.rule is Rule.TOO_LONG for step in proof.steps)
    if by_cases or _has_long_chain(proof.steps):
        summed = _Prover(position, budget, known, first).with_sums(wanted)
        if summed and (by_cases or len(summed.steps) + _PLAINLY_SHORTER <= len(proof.steps)):
            proof = summed._replace(level=proof.level, pattern=proof.pattern)
    return proof._replace(level=Deducer(position, budget).level(wanted)) if known else proof


class _Prover:
    """Finds one proof."""

    def __init__(
        self, position: Position, budget: Budget, known: Collection[int], first: Collection[int]
    ) -> None:
        self._grid, self._budget, self._first = position.grid, budget, first
        self._deducer = Deducer(position, budget, known)

    def without_sums(self, wanted: Collection[int], mines: bool) -> Proof:
        """Return a proof of the lowest level, by groups or else by supposing."""
        if decided := self._deducer.decide(wanted):
            return self._shortest(decided)
        cells = sorted(wanted, key=lambda it: (it not in self._first, it))
        local = self._deducer.by_many_numbers(cells, mines)
        proofs = [self._proof(min(it.cells), it) for it in local] or self._counting(cells, mines)
        return min(proofs, key=lambda it: (it.steps[-1].rule is Rule.TOO_LONG, len(it.steps)))

    def with_sums(self, wanted: Collection[int]) -> Proof | None:
        """Return a proof by the smallest sums, which supposes nothing; None if there is none."""
        decided = []
        with suppress(GaveUp):
            decided = self._deducer.decide(wanted, by_sums=True)
        return self._shortest(decided) if decided else None

    def _shortest(self, decided: list[int]) -> Proof:
        cell = min(decided, key=lambda it: (it not in self._first, self._deducer.length(it), it))
        return self._proof(cell, self._deducer.reasons[cell])

    def _counting(self, wanted: list[int], mines: bool) -> list[Proof]:
        """Return proofs from the mine total: one by groups, or else a few by supposing."""
        deductions = self._deducer.by_counting(wanted, mines)
        for deduction in deductions:
            cell, budget = min(deduction.cells), self._budget.part(_ARGUMENT_STEPS // 4)
            if steps := self._steps(by_groups, deduction, cell, budget):
                return [self._proof(cell, deduction, steps)]
        fewer = map(self._deducer.with_fewer_numbers, deductions[:2])
        return [self._proof(min(it.cells), it) for it in fewer]

    def _steps(
        self,
        method: Callable[..., list[Step] | None],
        deduction: Deduction,
        cell: int,
        budget: Budget,
    ) -> list[Step] | None:
        with suppress(GaveUp):
            return method(self._grid, _own_sources(deduction), cell, deduction.mines, budget)
        return None

    def _argue(self, deduction: Deduction, cell: int) -> list[Step]:
        """Return the steps by which a deduction decides one of its cells."""
        sources = _own_sources(deduction)
        for method in (by_groups, by_supposing):
            # This budget has no deadline: a proof is told even when time has run out.
            steps = self._steps(method, deduction, cell, Budget(steps=_ARGUMENT_STEPS))
            if deduction.sum and (not steps or _has_long_chain(steps)):
                return [sum_step(self._grid, sources, deduction.sum)]
            if steps and len(steps) <= MOST_STEPS:
                return steps
        decided = self._grid.cells([cell])
        step = Step(Rule.TOO_LONG, numbers=self._grid.cells(sources.keys() - {TOTAL}))
        known = self._grid.cells(it for source in sources.values() for it in source.known)
        step = replace(step, known=known, need=sources[TOTAL].need if TOTAL in sources else 0)
        return [replace(step, mines=decided) if deduction.mines else replace(step, safe=decided)]

    def _proof(self, cell: int, last: Deduction, steps: list[Step] | None = None) -> Proof:
        """Put a deduction's steps after the steps of all that it rests on."""
        argued, needed = self._with_premises(cell, last, steps)
        full = [it for it in argued[:0:-1] if _is_full(*it)]
        later = [it for it in argued[:0:-1] if not _is_full(*it)]
        told = list(self._in_order([*later, argued[0]], needed, cell))
        hardest, its_steps = max(reversed(told), key=lambda it: it[0].level.rank)
        pattern = name_deduction(self._grid, its_steps, hardest.keys, hardest.sources)
        steps = _in_one_step([it[0] for _, it in full]) + [step for _, it in told for step in it]
        return Proof(cell, steps, hardest.level, pattern, pattern)

    def _with_premises(
        self, cell: int, last: Deduction, steps: list[Step] | None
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
                # Groups may give way to the whole sum, if the deduction is argued again.
                premises = self._deducer.premises(deduction, deduction.sum or keys)
                pending |= {it: self._deducer.reasons[it] for it in premises}
                steps = None
        return argued, needed

    def _in_order(self, argued: list[_Argued], needed: set[int], goal: int) -> Iterator[_Argued]:
        """Yield the deductions in order, until the goal is proved.

        One whose cells an earlier one has partly decided is argued again from what is left.
        """
        mines = safe = frozenset[int]()
        for deduction, steps in argued:
            then = _own_sources(deduction)
            for cell in sorted(needed & self._indices(steps[-1].mines | steps[-1].safe)):
                while {cell, goal}.isdisjoint(mines | safe):
                    now = {key: source.given(mines, safe) for key, source in then.items()}
                    stale = len(now) > 1 and now != then
                    told = self._argue_again(deduction, now, cell) if stale else (deduction, steps)
                    mines |= self._indices(told[1][-1].mines)
                    safe |= self._indices(told[1][-1].safe)
                    yield told

    def _argue_again(self, deduction: Deduction, sources: Sources, cell: int) -> _Argued:
        """Argue from sources that have changed: from one alone, if it now decides its cells."""
        for key in sorted(sources, key=lambda it: cell not in sources[it].cells):
            cells, need, _ = sources[key]
            if cells and need in (0, len(cells)):
                alone = Deduction(Level.EASY, (key,), cells, need > 0, sources, deduction.round)
                return alone, self._argue(alone, min(cells))
        return deduction, self._argue(deduction._replace(sources=sources), cell)

    def _indices(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(map(self._grid.index, cells))


def _own_sources(deduction: Deduction) -> Sources:
    return {key: deduction.sources[key] for key in deduction.keys}


def _has_long_chain(steps: list[Step]) -> bool:
    """Whether a step takes many numbers, by way of groups that are built on other groups."""
    nested = {step.cells for step in steps if step.cells and step.groups}
    return any(
        len(step.numbers) + step.with_total >= _LONG_CHAIN
        and any(group.cells in nested for group in step.groups)
        for step in steps
    )


def _in_one_step(full: list[Step]) -> list[Step]:
    """Return the steps of numbers with only mines around them; as one step, if there are many."""
    if len(full) <= _MOST_FULL_NUMBERS:
        return full
    numbers = frozenset().union(*(step.numbers for step in full))
    mines = frozenset().union(*(step.mines for step in full))
    known = frozenset().union(*(step.known for step in full))
    return [Step(Rule.FULL_NUMBERS, numbers, mines=mines, known=known)]


def _is_full(deduction: Deduction, steps: list[Step]) -> bool:
    """Whether one number proves all its covered neighbours mines, with no earlier step."""
    return not deduction.round and [step.rule for step in steps] == [Rule.ALL_MINES]
