"""Deductions from one number or two, found in a position and put into words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from sapper.core.grid import Cell, cell_name
from sapper.core.words import listed, plural, sentence
from sapper.solver.counting.knowledge import MINE, OPEN, UNKNOWN
from sapper.solver.explaining.supposing import Facts

MOST_NAMED = 16


class Reason(NamedTuple):
    """One step of a hint: `numbers`, with the mines in `given`, prove `mines` and `safe`."""

    numbers: tuple[int, ...]
    given: frozenset[int]
    mines: frozenset[int]
    safe: frozenset[int]
    words: Callable[[], str]  #: Most reasons that are found are never told.
    with_total: bool = False


@dataclass(frozen=True)
class Story:
    """The facts, with mines added as reasons prove them, and the words for their parts."""

    facts: Facts
    name: Callable[[Cell], str] = cell_name
    #: Why each mine is one, unless the player knew it already.
    proofs: dict[int, Reason] = field(default_factory=dict)

    def cells(self, cells: Iterable[int], last: str = "and") -> str:
        """`A1, A2 and A3`."""
        return listed((self.name(self.facts.position.grid.cell(c)) for c in sorted(cells)), last)

    def number(self, clue: int) -> str:
        """`the 2 at B2`."""
        return f"the {self.facts.numbers[clue]} at {self.cells([clue])}"

    def numbers(self, clues: Iterable[int]) -> str:
        """`the 2 at B2 and the 1 at B3`, cut short where there are very many."""
        ordered = sorted(clues)
        named = [self.number(clue) for clue in ordered[:MOST_NAMED]]
        rest = len(ordered) - len(named)
        return listed([*named, plural(rest, "other number")] if rest else named)

    def beside(self, clue: int, state: int) -> frozenset[int]:
        """A number's neighbours that are in some state."""
        return frozenset(c for c in self.facts.around[clue] if self.facts.state[c] == state)

    def covered(self, clue: int) -> frozenset[int]:
        """A number's neighbours that are not open."""
        return frozenset(c for c in self.facts.around[clue] if self.facts.state[c] != OPEN)


def are_safe(cells: frozenset[int]) -> str:
    """`is safe` or `are safe`."""
    return "is safe" if len(cells) == 1 else "are safe"


def are_mines(cells: frozenset[int]) -> str:
    """`is a mine` or `are mines`."""
    return "is a mine" if len(cells) == 1 else "are mines"


def full_numbers(story: Story) -> Iterator[Reason]:
    """Numbers that have just as many covered neighbours as mines."""
    for clue, number in story.facts.numbers.items():
        story.facts.budget.spend()
        covered = story.covered(clue)
        if len(covered) == number and (mines := story.beside(clue, UNKNOWN)):
            words = partial(_tell_full, story, clue, covered)
            yield Reason((clue,), frozenset(), mines, frozenset(), words)


def satisfied_numbers(story: Story) -> Iterator[Reason]:
    """Numbers that have all their mines."""
    for clue, number in story.facts.numbers.items():
        story.facts.budget.spend()
        given = story.beside(clue, MINE)
        if len(given) == number and (safe := story.beside(clue, UNKNOWN)):
            words = partial(_tell_satisfied, story, clue, given, safe)
            yield Reason((clue,), given, frozenset(), safe, words)


class _Overlap(NamedTuple):
    first: int
    second: int
    given: frozenset[int]
    shared: frozenset[int]
    first_only: frozenset[int]
    second_only: frozenset[int]


def overlapping_numbers(story: Story) -> Iterator[Reason]:
    """Pairs where the first must put in their shared cells all that the second still needs."""
    facts = story.facts
    unknown = {clue: cells for clue in facts.numbers if (cells := story.beside(clue, UNKNOWN))}
    needs = {clue: facts.numbers[clue] - len(story.beside(clue, MINE)) for clue in unknown}
    for first, cells in unknown.items():
        facts.budget.spend()
        others = {other for cell in cells for other in facts.around[cell] if other in unknown}
        for second in sorted(others):
            mines, safe = cells - unknown[second], unknown[second] - cells
            if needs[first] - len(mines) == needs[second] and (mines or safe):
                given = story.beside(first, MINE) | story.beside(second, MINE)
                overlap = _Overlap(first, second, given, cells - mines, mines, safe)
                words = partial(_tell_overlap, story, overlap, needs[first], needs[second])
                yield Reason((first, second), given, mines, safe, words)


def _tell_full(story: Story, clue: int, covered: frozenset[int]) -> str:
    has = "one covered neighbour" if len(covered) == 1 else f"{len(covered)} covered neighbours"
    they = {1: "it", 2: "both"}.get(len(covered), "all")
    return sentence(
        f"{story.number(clue)} has only {has}, {story.cells(covered)}, "
        f"so {they} {are_mines(covered)}"
    )


def _tell_satisfied(story: Story, clue: int, given: frozenset[int], safe: frozenset[int]) -> str:
    has = "touches no mine"
    if given:
        mines = "mine" if len(given) == 1 else f"{len(given)} mines"
        has = f"already has its {mines} at {story.cells(given)}"
    return sentence(f"{story.number(clue)} {has}, so {story.cells(safe)} {are_safe(safe)}")


def _tell_overlap(story: Story, overlap: _Overlap, first_need: int, second_need: int) -> str:
    first, second, given, shared, mines, safe = overlap

    def needs(clue: int, need: int) -> str:
        if known := given.intersection(story.facts.around[clue]):
            has = "a mine" if len(known) == 1 else "mines"
            return f"{story.number(clue)} has {has} at {story.cells(known)} and needs {need} more"
        return f"{story.number(clue)} needs {plural(need, 'mine')}"

    def within(cells: frozenset[int], need: int) -> str:
        return f"in {story.cells(cells, 'or')}" if need == 1 else f"among {story.cells(cells)}"

    told = [f"{needs(first, first_need)} {within(shared | mines, first_need)}"]
    touches = f"{needs(second, second_need)}; it too touches {story.cells(shared)}"
    if story.facts.numbers[second] == 1:
        touches = f"{story.number(second)} touches {'both' if len(shared) == 2 else 'them all'}"
    if not mines:
        if story.facts.numbers[first] == 1:
            told = [f"{story.number(first)} has its mine {within(shared, 1)}"]
        others = "its other neighbour" + "s" * (len(safe) > 1)
        told.append(f"{touches}, so {others}, {story.cells(safe)}, {are_safe(safe)}")
    elif not safe:
        told.append(
            f"{needs(second, second_need)}, so only {second_need} can be "
            f"{within(shared, second_need)}, and {story.cells(mines)} {are_mines(mines)}"
        )
    else:
        told += [
            f"{story.cells(mines)} can hold only {len(mines)}, "
            f"so at least {second_need} must be {within(shared, second_need)}",
            f"{touches}, so {story.cells(safe)} {are_safe(safe)}, "
            f"and {story.cells(mines)} {are_mines(mines)}",
        ]
    return " ".join(map(sentence, told))
