"""Steps and patterns in words.

A step is one thought: at most 30 words, naming at most 6 cells. Each is first worded in full, and
then with less detail until it is short enough: the board shows the rest. A sum is longer, as it
names all its numbers.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from sapper.core.grid import Cell, Grid, cell_name
from sapper.core.position import Position
from sapper.core.words import group_letter, listed, plural, sentence
from sapper.solver.counting.margin import Margin
from sapper.solver.explaining.patterns import CORNERS, PICTURES, Pattern
from sapper.solver.explaining.steps import Rule, Step

MOST_WORDS, MOST_NAMES = 30, 6

_MOST_NUMBERS = 16
_MOST_FLAGS = 8
_PATTERNS = {
    **{name: f"This is a {name}" for name in PICTURES},
    **{name: f"This is a {name} corner" for name in CORNERS},
    "overlap": "It takes two numbers that overlap",
    "chain": "It takes a chain of numbers",
    "sum": "It takes a sum of numbers",
    "cases": "It takes several numbers, case by case",
    "counting": "It takes counting the {mine}s",
}
_WAYS = {(-1, 0): "above", (1, 0): "below", (0, -1): "left of", (0, 1): "right of"}
# Degrees of detail. Each stops naming more: known mines, groups, spare cells, and the step's own.
_ALL, _NO_KNOWN, _NO_GROUPS, _NO_SPARE, _LEAST = range(5)


@dataclass(frozen=True)
class Words:
    """What a game calls things."""

    name: Callable[[Cell], str] = cell_name
    mine: str = "mine"
    cell: str = "cell"
    flag: str = "flag"

    def cells(self, cells: Iterable[Cell], last: str = "and") -> str:
        """`A1, A2 and A3`."""
        return listed(map(self.name, sorted(cells)), last)

    def numbers(self, position: Position, cells: Collection[Cell]) -> str:
        """`the 2 at B2 and the 1 at B3`, cut short where there are very many."""
        named = [
            f"the {position[it]} at {self.cells([it])}" for it in sorted(cells)[:_MOST_NUMBERS]
        ]
        rest = len(cells) - len(named)
        return listed([*named, plural(rest, "other number")] if rest else named)

    def pattern(self, pattern: Pattern) -> str:
        """A sentence that names a pattern; nothing for one of a single number."""
        if pattern.name not in _PATTERNS:
            return ""
        reduced = ", once the known {mine}s are taken off" if pattern.reduced else ""
        return f"{_PATTERNS[pattern.name]}{reduced}.".format(mine=self.mine)

    def wrong_flags(self, flags: Collection[Cell]) -> str:
        """`the flag at A1 is wrong`."""
        where = self.cells(sorted(flags)[:_MOST_FLAGS])
        if len(flags) > _MOST_FLAGS:
            return f"{len(flags):,} {self.flag}s are wrong, among them {where}"
        if len(flags) > 1:
            return f"the {self.flag}s at {where} are wrong"
        return f"the {self.flag} at {where} is wrong"


@dataclass(frozen=True)
class ProofWords(Words):
    """Words for the cells and groups of one proof.

    Proofs are found on a margin's outer grid, which for a whole board is the board's own. Cells
    are given on that grid, and named as on the inner one.
    """

    margin: Margin = field(kw_only=True)
    #: The number of each group that goes by a letter, by its cells on the inner grid.
    groups: Mapping[frozenset[Cell], int] = field(default_factory=dict, kw_only=True)

    def cells(self, cells: Iterable[Cell], last: str = "and") -> str:
        """`B1, B2 or the cell above A1`."""
        inner, grid = sorted(map(self.margin.inner, cells)), self.margin.inner_grid
        names = [self.name(cell) for cell in inner if cell in grid]
        if unseen := [cell for cell in inner if cell not in grid]:
            names.append(self._unseen(unseen, grid))
        return listed(names, last)

    def lettered(self, groups: Collection[frozenset[Cell]]) -> str:
        """`group a`; `groups a and b`; or nothing, if any of them has no letter."""
        seen = [self.margin.seen(cells) for cells in groups]
        if not seen or not all(cells in self.groups for cells in seen):
            return ""
        letters = listed(map(group_letter, sorted(self.groups[cells] for cells in seen)))
        return f"groups {letters}" if seen[1:] else f"group {letters}"

    def all_seen(self, cells: frozenset[Cell]) -> bool:
        """Whether none of these cells lies beyond a cut edge."""
        return len(self.margin.seen(cells)) == len(cells)

    def step(self, step: Step, position: Position, goal: Cell) -> str:
        """A step in a sentence or two. `goal` is named even where other cells are only counted."""
        if step.rule is Rule.SUM:
            return _sum(step, goal, self)
        for detail in range(_LEAST):
            trial = _Sentence(
                step, position, goal, replace(self, name=lambda _: "@"), detail
            ).text()
            if trial.count("@") <= MOST_NAMES and len(trial.split()) <= MOST_WORDS:
                break
        else:
            detail = _LEAST
        return _Sentence(step, position, goal, self, detail).text()

    def _unseen(self, cells: list[Cell], grid: Grid) -> str:
        """Cells beyond a cut edge have no names, so they go by the nearest cells that do."""
        nearest = [(_within(row, grid.height), _within(col, grid.width)) for row, col in cells]
        ways = {(r - row, c - col) for (r, c), (row, col) in zip(cells, nearest, strict=True)}
        way = _WAYS.get(ways.pop())
        if ways or not way:
            return plural(len(cells), f"unseen {self.cell}")
        first, last = self.name(nearest[0]), self.name(nearest[-1])
        unbroken = sum(nearest[-1]) - sum(nearest[0]) == len(cells) - 1
        places = f"{first} to {last}" if unbroken and cells[2:] else listed(map(self.name, nearest))
        noun = f"{self.cell}s" if len(cells) > 1 else self.cell
        return f"the {noun} {way} {places}"


@dataclass(frozen=True)
class _Sentence:
    """One step in words. `detail` says how many of its cells are named, and not only counted."""

    step: Step
    position: Position
    goal: Cell
    words: ProofWords
    detail: int

    def text(self) -> str:
        """Return the sentence. Each `Rule` is worded by the method of its name."""
        step = self.step
        if step.with_total and step.rule not in (Rule.MINES_LEFT, Rule.TOO_LONG):
            return sentence(self._from_total())
        return sentence(getattr(self, f"_{step.rule.name.lower()}")())

    def _at_least(self) -> str:
        step = self.step
        if not step.groups and not step.spare:
            return self._holds()
        least = self._bounded("at least")
        if not step.spare:
            return f"{self._needs()}, with {self._in_groups('at most')}, so {least}"
        if self.detail >= _NO_SPARE:
            room = f"room for only {step.need - step.bound} elsewhere"
            return f"{self._needs()}, with {room}, so {least}"
        groups = f"With {self._in_groups('at most')}, even" if step.groups else "Even"
        spare = self._are_mines(step.spare, *(("were", "were") if step.supposed else ("is", "are")))
        return f"{self._needs()}. {groups} if {spare}, {least}"

    def _at_most(self) -> str:
        step = self.step
        if not step.groups and not step.spare:
            return self._holds()
        groups = f", with {self._in_groups('at least')}" if step.groups else ""
        return f"{self._needs()}{groups}, so {self._bounded('at most')}"

    def _all_safe(self) -> str:
        step = self.step
        if not step.groups:
            return f"{self._is_full()}, so {self._decided()}"
        has = f"{self._has()} {'it' if step.need == 1 else 'them'}"
        return f"{self._needs_and()} {has} {self._where_groups()}, so {self._decided()}"

    def _all_mines(self) -> str:
        step = self.step
        if step.groups:
            return f"{self._needs()}, with {self._in_groups('at most')}, so {self._decided()}"
        covered = sum(self.position[it] in "-F*" for it in self._around())
        if covered == len(step.mines) and self.words.all_seen(step.mines):
            neighbours = plural(covered, "covered neighbour")
            return f"{self._source()} has just {neighbours}, so {self._decided()}"
        return f"{self._needs_and()} {self._has_left(step.mines)}, so {self._decided()}"

    def _too_many(self) -> str:
        step, mines = self.step, plural(len(self.step.known), self.words.mine)
        if not step.groups:
            return f"but {self._source()} would have {mines}: too many"
        if not step.need:
            more = f"{self._held()} more {self._where_groups()}"
            return f"but {self._is_full()}, and would get at least {more}: too many"
        return f"but {self._needs()}, and would get {self._in_groups('at least')}: too many"

    def _too_few(self) -> str:
        step = self.step
        if not step.groups:
            return f"but {self._needs_and()} {self._has_left(step.spare)}: too few"
        elsewhere = f" and just {len(step.spare)} elsewhere" if step.spare else ""
        room = f"{self._in_groups('at most')}{elsewhere}"
        return f"but {self._needs()}, and could get {room}: too few"

    def _suppose(self) -> str:
        step = self.step
        what = f"a {self.words.mine}" if step.mines else "safe"
        also = " also" if step.depth > 1 else ""
        return f"suppose{also} that {self.words.cells(step.mines | step.safe)} were {what}"

    def _therefore(self) -> str:
        return f"that cannot be, so {self._decided()}"

    def _mines_left(self) -> str:
        known, left = len(self.step.known), self.step.need
        board = f"the board has {_some(known + left, self.words.mine)}"
        if not known:
            return f"{board} in all" if left else board
        if not left:
            return f"{board}, and {'it is' if known == 1 else 'they are all'} known"
        return f"{board} and {known:,} {self._is(known)} known, so {left:,} {self._is(left)} left"

    def _full_numbers(self) -> str:
        step, mines = self.step, f"{self.words.mine}s"
        each = f"each of {len(step.numbers):,} numbers"
        those = f"those {len(step.mines):,} {self.words.cell}s"
        covered = "covered" if self.words.all_seen(step.mines) else "covered or unseen"
        return f"{each} has only as many {covered} neighbours as {mines}, so {those} are {mines}"

    def _too_long(self) -> str:
        cases = f"Trying every case around {plural(len(self.step.numbers), 'number')}"
        total = f", with the {self.words.mine} total," if self.step.with_total else ""
        return f"this proof is too long to follow. {cases}{total} shows that {self._decided()}"

    def _from_total(self) -> str:
        step, mine = self.step, self.words.mine
        left, held = f"{_some(step.need, mine)} left", self._held()
        hold = "would hold" if step.supposed else "hold" if step.groups[1:] else "holds"
        groups = f"{self._those_groups()} {hold}"
        if step.rule is Rule.TOO_MANY and not step.groups:
            return f"but that would make {plural(len(step.known), mine)} in all: too many"
        if step.rule is Rule.TOO_MANY:
            return f"but there would be {left}, and {groups} at least {held}: too many"
        if step.rule is Rule.TOO_FEW and not step.groups:
            them = "it" if step.need == 1 else "them"
            return f"but there would be {left}, and {self._just(step.spare)} for {them}: too few"
        if step.rule is Rule.TOO_FEW:
            others = f", with room for {len(step.spare):,} elsewhere" if step.spare else ""
            return f"but there would be {left}, and {groups} at most {held}{others}: too few"
        rest = f"the {left}" if step.need > 1 else f"the last {mine}"
        if step.groups:
            at_most = f"at most {held}" if held else "none"
            reason = f"{groups} {rest}" if step.safe else f"{groups} {at_most} of the {left}"
        elif step.safe:
            reason = f"no {mine} is left"
        else:
            reason = f"there {self._is(step.need)} {self._just(step.mines)} for {rest}"
        return f"{reason}, so {self._decided()}"

    def _source(self) -> str:
        assert self.step.source is not None
        return self.words.numbers(self.position, [self.step.source])

    def _around(self) -> list[Cell]:
        assert self.step.source is not None
        return self.position.grid.neighbours(self.step.source)

    def _needs(self) -> str:
        """`the 3 at B2 needs 2 more mines`."""
        step, mine = self.step, self.words.mine
        needs = "would need" if step.supposed else "needs"
        if step.known and self.detail == _ALL:
            beside = f"besides {self.words.cells(step.known)}"
            return f"{self._source()} {needs} {plural(step.need, mine)} {beside}"
        return (
            f"{self._source()} {needs} {plural(step.need, f'more {mine}' if step.known else mine)}"
        )

    def _needs_and(self) -> str:
        comma = "," if self.step.known and self.detail == _ALL else ""
        return f"{self._needs()}{comma} and"

    def _has_left(self, cells: Collection[Cell]) -> str:
        """`has just 2 cells left`."""
        return f"{self._has()} {self._just(cells)} left"

    def _just(self, cells: Collection[Cell]) -> str:
        return f"just {plural(len(cells), self.words.cell)}" if cells else f"no {self.words.cell}"

    def _is_full(self) -> str:
        """`the 1 at B2 already has its mine at B3`."""
        step, mine = self.step, self.words.mine
        if not step.known:
            return f"{self._source()} touches no {mine}"
        mines = mine if len(step.known) == 1 else plural(len(step.known), mine)
        where = f" at {self.words.cells(step.known)}" if self.detail == _ALL else ""
        has = "would have" if step.supposed else "already has"
        return f"{self._source()} {has} its {mines}{where}"

    def _bounded(self, limit: str) -> str:
        """`at least 1 is in B2 or B3`."""
        bound = self.step.bound
        count = f"{limit} {bound}" if bound else "none"
        return f"{count} {self._is(bound or 1)} {self._among(self.step.cells, bound)}"

    def _holds(self) -> str:
        step = self.step
        where = self._among(step.cells, step.need)
        if self.detail == _LEAST and not self.words.lettered([step.cells]):
            where = f"among its {len(step.cells)} undecided neighbours"
        if step.need == 1 and not step.known:
            return f"{self._source()} {self._has()} its {self.words.mine} {where}"
        return f"{self._needs()}, {where}"

    def _among(self, cells: frozenset[Cell], mines: int) -> str:
        """`in B2 or B3`; `among B2, B3 and B4`; `in group a (B2 and B3)`."""
        brief, names = self.detail == _LEAST, self.words.cells
        if group := self.words.lettered([cells]):
            return f"in {group} ({f'{len(cells)} of its neighbours' if brief else names(cells)})"
        if brief:
            return f"among {len(cells)} of its neighbours"
        return f"in {names(cells, 'or')}" if mines < 2 else f"among {names(cells)}"

    def _where_groups(self) -> str:
        (cells, bound), *others = self.step.groups
        if others or self.detail >= _NO_GROUPS or self.words.lettered([cells]):
            return f"in {self._those_groups()}"
        return self._among(cells, bound)

    def _those_groups(self) -> str:
        groups = [group.cells for group in self.step.groups]
        if len(groups) <= MOST_NAMES and (lettered := self.words.lettered(groups)):
            return lettered
        return f"those {len(groups):,} groups" if groups[1:] else "that group"

    def _held(self) -> int:
        return sum(group.bound for group in self.step.groups)

    def _in_groups(self, limit: str) -> str:
        """`at most 1 in B2 or B3`."""
        return f"{f'{limit} {self._held()}' if self._held() else 'none'} {self._where_groups()}"

    def _decided(self) -> str:
        """`B3 is safe`; `its other neighbours are safe, B3 among them`."""
        step = self.step
        cells = step.mines | step.safe
        one, many = ("would be", "would be") if step.supposed else ("is", "are")
        if self.detail < _LEAST or len(cells) == 1:
            if step.mines:
                return self._are_mines(cells, one, many)
            return f"{self.words.cells(cells)} {one if len(cells) == 1 else many} safe"
        what = f"{self.words.mine}s" if step.mines else "safe"
        rest = f"the other {len(cells):,} {self.words.cell}s"
        if step.mines and not step.groups:
            rest = f"all {len(cells):,}"
        elif step.safe and step.source:
            rest = f"{'its other' if step.known or step.groups else 'all its'} neighbours"
        elif not step.groups:
            rest = f"all {len(cells):,} undecided {self.words.cell}s"
        among = f", {self.words.cells([self.goal])} among them" if self.goal in cells else ""
        return f"{rest} {many} {what}{among}"

    def _are_mines(self, cells: Collection[Cell], one: str, many: str) -> str:
        mine, named = self.words.mine, self.words.cells(cells)
        return f"{named} {one} a {mine}" if len(cells) == 1 else f"{named} {many} {mine}s"

    def _has(self) -> str:
        return "would have" if self.step.supposed else "has"

    def _is(self, count: int) -> str:
        return "would be" if self.step.supposed else "is" if count == 1 else "are"


def _sum(step: Step, goal: Cell, words: ProofWords) -> str:
    """Return a sum in three sentences: what each colour needs, what cancels, and what follows."""
    mine, extra = words.mine, len(step.mines)

    def side(numbers: frozenset[Cell], colour: int) -> str:
        names = [words.cells([cell]) for cell in sorted(numbers)]
        names += ["the whole board"] * (step.total == colour)
        needs = "need" if names[1:] else "needs"
        return f"{listed(names)}, which {'still ' * bool(step.known)}{needs}"

    def own(cells: frozenset[Cell]) -> str:
        if len(cells) <= MOST_NAMES:
            return f"{words.cells(cells)} {'is' if len(cells) == 1 else 'are'}"
        among = f", {words.cells([goal])} among them," if goal in cells else ""
        return f"{len(cells):,} {words.cell}s{among} are"

    needs = (
        f"Blue (+) is {side(step.plus, 1)} {plural(step.need, mine)}; "
        f"orange (-) is {side(step.minus, -1)} {step.need - extra:,}"
    )
    cancel = f"Shared {words.cell}s cancel (=)"
    if not extra:
        spare = f"and blue has no others, so orange has no {mine} to spare"
        return f"{needs}. {cancel}, {spare}. Its own {own(step.safe)} safe."
    left = f"just {plural(extra, words.cell)} for its {plural(extra, f'extra {mine}')}"
    mines = f"{own(step.mines)} {f'{mine}s' if extra > 1 else f'a {mine}'}"
    safe = f", and orange's own {own(step.safe)} safe" if step.safe else ""
    return f"{needs}. {cancel}, which leaves blue {left}. So {mines}{safe}."


def _within(place: int, side: int) -> int:
    return max(0, min(place, side - 1))


def _some(count: int, noun: str) -> str:
    return plural(count, noun) if count else f"no {noun}s"
