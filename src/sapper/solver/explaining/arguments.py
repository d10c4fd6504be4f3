"""From a deduction to its steps: how a few constraints prove a cell, one thought at a time.

Groups come first: "these two cells hold one mine, and so do those two; that fills the 2". Only
where no groups will do is the cell supposed to be the opposite, and a contradiction found.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from sapper.core.errors import GaveUp
from sapper.core.grid import Grid
from sapper.solver.budget import Budget
from sapper.solver.explaining.steps import Group, Rule, Step

#: The key of the mine total among sources. The others are the indices of numbers.
TOTAL = -1
MOST_STEPS = 30

_DEEPEST_GROUP = 4
_DEEPEST_SUPPOSITION = 2
_MOST_CELLS = 200
_NONE: frozenset[int] = frozenset()


class Source(NamedTuple):
    """A number or the mine total: it needs so many mines among `cells`, beside those `known`."""

    cells: frozenset[int]
    need: int
    known: frozenset[int]

    def given(self, mines: frozenset[int], safe: frozenset[int]) -> "Source":
        """Return what is left of it once these cells are decided."""
        own = self.cells & mines
        return Source(self.cells - own - safe, self.need - len(own), self.known | own)


Sources: TypeAlias = Mapping[int, Source]


class _Part(NamedTuple):
    """A bound on the mines in `group`: what `source` needs, less the bound on its other cells."""

    source: int
    group: frozenset[int]
    bound: int
    rest: "_Cover"


class _Cover(NamedTuple):
    """A bound on the mines in some cells, from groups among them that do not overlap."""

    bound: int
    steps: int = 0
    parts: tuple[_Part, ...] = ()


class _Groups:
    """The search for bounds, among one set of sources."""

    def __init__(self, grid: Grid, sources: Sources, budget: Budget) -> None:
        self._grid, self._sources, self._budget = grid, sources, budget
        self._touching: dict[int, list[int]] = {}
        for key, source in sources.items():
            # A number that decides its cells by itself is better told so than as a group.
            if key != TOTAL and 0 < source.need < len(source.cells):
                for cell in sorted(source.cells):
                    self._touching.setdefault(cell, []).append(key)
        self._rank = {cell: place for place, cell in enumerate(self._touching)}
        self._covers: dict[tuple[frozenset[int], bool, int, int], _Cover] = {}

    def prove(self, cell: int, mine: bool, depth: int) -> list[Step] | None:
        """Return the shortest proof of a cell by groups nested so deep, if there is one."""
        proofs = []
        for key, (cells, need, _) in self._sources.items():
            if cell in cells:
                cover = self._cover(cells - {cell}, not mine, depth, key)
                if cover.bound == need - mine:
                    rest = self._grid.cells(cells.difference(*(it.group for it in cover.parts)))
                    rule = Rule.ALL_MINES if mine else Rule.ALL_SAFE
                    *steps, last = self._steps(rule, key, cover)
                    proofs.append(
                        [*steps, replace(last, mines=rest) if mine else replace(last, safe=rest)]
                    )
        return min(proofs, key=len, default=None)

    def contradiction(self, depth: int) -> list[Step] | None:
        """Return the shortest way to show that some source cannot hold, if there is one."""
        proofs = []
        for key, (cells, need, _) in self._sources.items():
            if (cover := self._cover(cells, True, depth, key)).bound > need:
                proofs.append(self._steps(Rule.TOO_MANY, key, cover))
            elif (cover := self._cover(cells, False, depth, key)).bound < need:
                proofs.append(self._steps(Rule.TOO_FEW, key, cover))
        return min(proofs, key=len, default=None)

    def _cover(self, cells: frozenset[int], lower: bool, depth: int, owner: int) -> _Cover:
        """The best lower or upper bound on the mines in `cells`, from sources but their owner."""
        touched = cells.intersection(self._touching) if depth else _NONE
        if len(touched) > _MOST_CELLS:
            raise GaveUp
        cover = self._search(touched, lower, depth, owner)
        return cover if lower else cover._replace(bound=cover.bound + len(cells - touched))

    def _search(self, cells: frozenset[int], lower: bool, depth: int, owner: int) -> _Cover:
        if not cells:
            return _Cover(0)
        if found := self._covers.get((cells, lower, depth, owner)):
            return found
        self._budget.spend(1)
        first = min(cells, key=self._rank.__getitem__)
        rest = self._search(cells - {first}, lower, depth, owner)
        covers = [rest._replace(bound=rest.bound + (not lower))]
        for key, group in self._groups_with(first, cells, owner):
            inner = self._cover(self._sources[key].cells - group, not lower, depth - 1, key)
            bound = self._sources[key].need - inner.bound
            if bound > 0 if lower else bound < len(group):
                rest = self._search(cells - group, lower, depth, owner)
                parts = (_Part(key, group, bound, inner), *rest.parts)
                covers.append(_Cover(bound + rest.bound, 1 + inner.steps + rest.steps, parts))
        best = min(covers, key=lambda cover: (-cover.bound if lower else cover.bound, cover.steps))
        self._covers[cells, lower, depth, owner] = best
        return best

    def _groups_with(
        self, cell: int, cells: frozenset[int], owner: int
    ) -> Iterator[tuple[int, frozenset[int]]]:
        """Each source's part of `cells`: whole, or less what it shares with another source."""
        for key in self._touching[cell]:
            if key != owner:
                whole = self._sources[key].cells & cells
                others = sorted({it for each in whole for it in self._touching[each]} - {owner})
                smaller = (whole - self._sources[other].cells for other in others)
                yield from ((key, it) for it in dict.fromkeys([whole, *smaller]) if cell in it)

    def _steps(
        self, rule: Rule, key: int, cover: _Cover, group: frozenset[int] = _NONE
    ) -> list[Step]:
        """The steps that bound the groups of a cover, and then one that builds on them."""
        cells, source, steps = self._grid.cells, self._sources[key], []
        lower = rule in (Rule.ALL_SAFE, Rule.AT_MOST, Rule.TOO_MANY)
        for part in cover.parts:
            inner = Rule.AT_LEAST if lower else Rule.AT_MOST
            steps += self._steps(inner, part.source, part.rest, part.group)
        own = cells([] if key == TOTAL else [key])
        spare = source.cells.difference(group, *(part.group for part in cover.parts))
        last = Step(
            rule,
            numbers=own.union(*(step.numbers for step in steps)),
            cells=cells(group),
            source=min(own, default=None),
            known=cells(source.known),
            need=source.need,
            groups=tuple(Group(cells(part.group), part.bound) for part in cover.parts),
            spare=cells(spare if group or rule is Rule.TOO_FEW else ()),
            bound=source.need - cover.bound if group else cover.bound,
        )
        return [*steps, last]


def by_groups(
    grid: Grid, sources: Sources, cell: int, mine: bool, budget: Budget
) -> list[Step] | None:
    """Return a proof that a cell is a mine, or safe, which supposes nothing; or else None."""
    groups = _Groups(grid, sources, budget)
    for depth in range(min(len(sources), _DEEPEST_GROUP + 1)):
        if steps := groups.prove(cell, mine, depth):
            return steps
    return None


def by_supposing(
    grid: Grid, sources: Sources, cell: int, mine: bool, budget: Budget
) -> list[Step] | None:
    """Return a proof that supposes the opposite and meets a contradiction; or else None."""
    return _Supposer(grid, budget).prove(sources, cell, mine, 0)


class _Supposer:
    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._grid, self._budget = grid, budget

    def prove(self, sources: Sources, cell: int, mine: bool, depth: int) -> list[Step] | None:
        """Prove a cell by a supposition, under `depth` others."""
        place = self._grid.cells([cell])
        as_mine, as_safe = Step(Rule.SUPPOSE, mines=place), Step(Rule.SUPPOSE, safe=place)
        supposed, proved = (as_safe, as_mine) if mine else (as_mine, as_safe)
        steps = self._refute(self._after(sources, supposed), depth + 1)
        if steps is None:
            return None
        numbers = frozenset().union(*(step.numbers for step in steps))
        inner = [replace(step, depth=step.depth + 1) for step in (supposed, *steps)]
        return [*inner, replace(proved, rule=Rule.THEREFORE, numbers=numbers)]

    def _refute(self, sources: Sources, depth: int) -> list[Step] | None:
        """Follow what the sources force until one cannot hold."""
        links: list[list[Step]] = []
        while True:
            self._budget.spend(len(sources))
            groups = _Groups(self._grid, sources, self._budget)
            end = groups.contradiction(0) or groups.contradiction(1)
            link = None if end else self._forced(groups, sources)
            if end := end or (None if link else groups.contradiction(2)):
                return self._needed(links, end)
            if not link and depth < _DEEPEST_SUPPOSITION:
                cells = {cell for key, it in sources.items() if key != TOTAL for cell in it.cells}
                cases = (
                    self.prove(sources, it, mine, depth)
                    for it in sorted(cells)
                    for mine in (False, True)
                )
                link = min(filter(None, cases), key=len, default=None)
            if not link:
                return None
            links.append(link)
            sources = self._after(sources, link[-1])

    @staticmethod
    def _forced(groups: _Groups, sources: Sources) -> list[Step] | None:
        for cells, need, _ in sources.values():
            if cells and need in (0, len(cells)):
                return groups.prove(min(cells), need > 0, 0)
        return None

    def _after(self, sources: Sources, step: Step) -> Sources:
        mines, safe = (frozenset(map(self._grid.index, it)) for it in (step.mines, step.safe))
        return {key: source.given(mines, safe) for key, source in sources.items()}

    def _needed(self, links: list[list[Step]], end: list[Step]) -> list[Step]:
        """The links that a contradiction rests on, and then the contradiction."""
        steps = end
        for link in reversed(links):
            decided = link[-1].mines | link[-1].safe
            sources = (step.source for step in steps if step.source)
            near = (cell for source in sources for cell in self._grid.neighbours(source))
            if any(step.with_total for step in steps) or not decided.isdisjoint(near):
                steps = link + steps
        return steps
