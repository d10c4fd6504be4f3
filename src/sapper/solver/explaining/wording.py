"""Steps and patterns in words.

A step is one thought: at most 30 words, naming at most 6 cells. Each is first worded in full, and
then with less detail until it is short enough: the board shows the rest.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.words import listed, plural, sentence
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
    "cases": "It takes several numbers, case by case",
    "counting": "It takes counting the {mine}s",
}
# What a step names: everything; then in turn not its known mines, groups, spare cells or own cells.
_ALL, _NO_KNOWN, _NO_GROUPS, _NO_SPARE, _LEAST = range(5)


class Words(NamedTuple):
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
        named = [f"the {position[it]} at {self.name(it)}" for it in sorted(cells)[:_MOST_NUMBERS]]
        rest = len(cells) - len(named)
        return listed([*named, plural(rest, "other number")] if rest else named)

    def pattern(self, pattern: Pattern) -> str:
        """A sentence that names a pattern; nothing for one of a single number."""
        if pattern.name not in _PATTERNS:
            return ""
        reduced = ", once the known {mine}s are taken off" * pattern.reduced
        return f"{_PATTERNS[pattern.name]}{reduced}.".format(mine=self.mine)

    def wrong_flags(self, flags: Collection[Cell]) -> str:
        """`the flag at A1 is wrong`."""
        where = self.cells(sorted(flags)[:_MOST_FLAGS])
        if len(flags) > _MOST_FLAGS:
            return f"{len(flags):,} {self.flag}s are wrong, among them {where}"
        if len(flags) > 1:
            return f"the {self.flag}s at {where} are wrong"
        return f"the {self.flag} at {where} is wrong"

    def step(self, step: Step, position: Position, goal: Cell) -> str:
        """A step in a sentence or two. `goal` is named even where other cells are only counted."""
        for detail in range(_LEAST):
            trial = _Sentence(
                step, position, goal, self._replace(name=lambda _: "@"), detail
            ).text()
            if trial.count("@") <= MOST_NAMES and len(trial.split()) <= MOST_WORDS:
                break
        else:
            detail = _LEAST
        return _Sentence(step, position, goal, self, detail).text()


@dataclass(frozen=True)
class _Sentence:
    """One step, worded in so much detail."""

    step: Step
    position: Position
    goal: Cell
    words: Words
    detail: int

    def text(self) -> str:
        """The whole of it."""
        step = self.step
        if step.with_total and step.rule is not Rule.MINES_LEFT:
            return sentence(self._from_total())
        return sentence(getattr(self, f"_{step.rule.name.lower()}")())

    def _at_least(self) -> str:
        step = self.step
        if not step.groups and not step.spare:
            return self._holds()
        least = (
            f"at least {step.bound} {self._is(step.bound)} {self._among(step.cells, step.bound)}"
        )
        if not step.spare:
            return f"{self._needs()}, with at most {self._in_groups()}, so {least}"
        if self.detail >= _NO_SPARE:
            room = f"its other {self.words.cell}s have room for {step.need - step.bound}"
            return f"{self._needs()}; {room}, so {least}"
        groups = f"With at most {self._in_groups()}, even" if step.groups else "Even"
        return f"{self._needs()}. {groups} if {self._are_mines(step.spare, 'is', 'are')}, {least}"

    def _at_most(self) -> str:
        step = self.step
        if not step.groups and not step.spare:
            return self._holds()
        most = f"at most {step.bound} {self._is(step.bound)} {self._among(step.cells, step.bound)}"
        groups = f", with at least {self._in_groups()}" if step.groups else ""
        return f"{self._needs()}{groups}, so {most}"

    def _all_safe(self) -> str:
        step, mine = self.step, self.words.mine
        if step.groups:
            them = "it" if step.need == 1 else "them"
            return f"{self._needs()} and has {them} {self._where_groups()}, so {self._decided()}"
        has = f"touches no {mine}"
        if step.known:
            mines = mine if len(step.known) == 1 else plural(len(step.known), mine)
            where = f" at {self.words.cells(step.known)}" if self.detail == _ALL else ""
            has = f"{'would have' if step.supposed else 'already has'} its {mines}{where}"
        return f"{self._source()} {has}, so {self._decided()}"

    def _all_mines(self) -> str:
        step = self.step
        if step.groups:
            return f"{self._needs()}, with at most {self._in_groups()}, so {self._decided()}"
        covered = sum(self.position[it] in "-F*" for it in self._around())
        if covered == len(step.mines):
            neighbours = plural(covered, "covered neighbour")
            return f"{self._source()} has just {neighbours}, so {self._decided()}"
        left = plural(len(step.mines), self.words.cell)
        return f"{self._needs()} and has just {left} left, so {self._decided()}"

    def _too_many(self) -> str:
        step, mines = self.step, plural(len(self.step.known), self.words.mine)
        if not step.groups:
            return f"but {self._source()} would have {mines}: too many"
        return f"but {self._needs()}, and would get at least {self._in_groups()}: too many"

    def _too_few(self) -> str:
        return f"but {self._needs()}, and would have room for {self.step.bound or 'none'}: too few"

    def _suppose(self) -> str:
        step = self.step
        what = f"a {self.words.mine}" if step.mines else "safe"
        also = " also" if step.depth > 1 else ""
        return f"suppose{also} that {self.words.cells(step.mines | step.safe)} were {what}"

    def _therefore(self) -> str:
        return f"that cannot be, so {self._decided()}"

    def _mines_left(self) -> str:
        known, left = len(self.step.known), self.step.need
        board = f"the board has {plural(known + left, self.words.mine)}"
        rest = f"{left or 'none'} {self._is(left or 1)} left"
        return (
            f"{board} and {known:,} {self._is(known)} known, so {rest}"
            if known
            else f"{board} in all"
        )

    def _full_numbers(self) -> str:
        step, mine = self.step, self.words.mine
        return (
            f"{len(step.numbers):,} numbers have only as many covered neighbours as {mine}s. "
            f"So those {self.words.cell}s are all {mine}s: {len(step.mines):,} more"
        )

    def _too_long(self) -> str:
        cases = f"Trying every case around {plural(len(self.step.numbers), 'number')}"
        return f"this proof is too long to follow. {cases} shows that {self._decided()}"

    def _from_total(self) -> str:
        step, mine, cell = self.step, self.words.mine, self.words.cell
        left, held = f"{plural(step.need, mine)} left", sum(group.bound for group in step.groups)
        groups = f"those {len(step.groups)} groups hold" if step.groups[1:] else "that group holds"
        if step.rule is Rule.TOO_MANY and not step.groups:
            return f"but that makes {plural(len(step.known), mine)} in all: too many"
        if step.rule is Rule.TOO_MANY:
            return f"but there would be {left}, and {groups} at least {held}: too many"
        if step.rule is Rule.TOO_FEW and not step.groups:
            return f"but there would be {left}, and {plural(step.bound, cell)} for them: too few"
        if step.rule is Rule.TOO_FEW:
            others = f", with {plural(len(step.spare), cell)} besides" * bool(step.spare)
            return f"but there would be {left}, and {groups} at most {held}{others}: too few"
        if step.rule is Rule.ALL_SAFE:
            reason = f"{groups} the {left}" if step.groups else f"no {mine} is left"
        elif step.groups:
            reason = f"{groups} at most {held} of the {left}"
        else:
            reason = f"there are only as many {cell}s as {mine}s left"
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

    def _holds(self) -> str:
        step = self.step
        where = self._among(step.cells, step.need)
        if step.need == 1 and not step.known:
            return f"{self._source()} has its {self.words.mine} {where}"
        return f"{self._needs()}, {where}"

    def _among(self, cells: Collection[Cell], mines: int) -> str:
        """`in B2 or B3`; `among B2, B3 and B4`."""
        if self.detail == _LEAST:
            return f"among {len(cells)} of its neighbours"
        return (
            f"in {self.words.cells(cells, 'or')}"
            if mines < 2
            else f"among {self.words.cells(cells)}"
        )

    def _where_groups(self) -> str:
        groups = self.step.groups
        if len(groups) == 1 and self.detail < _NO_GROUPS:
            return self._among(*groups[0])
        return "in that group" if len(groups) == 1 else f"in those {len(groups)} groups"

    def _in_groups(self) -> str:
        return f"{sum(group.bound for group in self.step.groups)} {self._where_groups()}"

    def _decided(self) -> str:
        """`B3 is safe`; `its 7 other neighbours are safe, B3 among them`."""
        step = self.step
        cells = step.mines | step.safe
        one, many = ("would be", "would be") if step.supposed else ("is", "are")
        if self.detail < _LEAST or len(cells) == 1:
            if step.mines:
                return self._are_mines(cells, one, many)
            return f"{self.words.cells(cells)} {one if len(cells) == 1 else many} safe"
        what = f"{self.words.mine}s" if step.mines else "safe"
        rest = (
            f"all {len(cells):,}"
            if step.mines and not step.groups
            else f"the other {len(cells):,} {self.words.cell}s"
        )
        among = f", {self.words.name(self.goal)} among them" if self.goal in cells else ""
        return f"{rest} {many} {what}{among}"

    def _are_mines(self, cells: Collection[Cell], one: str, many: str) -> str:
        mine, named = self.words.mine, self.words.cells(cells)
        return f"{named} {one} a {mine}" if len(cells) == 1 else f"{named} {many} {mine}s"

    def _is(self, count: int) -> str:
        return "would be" if self.step.supposed else "is" if count == 1 else "are"
