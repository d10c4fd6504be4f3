"""Deductions that take several numbers or the mine total, told as: suppose it were a mine."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, permutations
from typing import NamedTuple

from sapper.core.words import plural, sentence
from sapper.solver.counting.knowledge import MINE, UNKNOWN
from sapper.solver.explaining.reasons import Reason, Story, are_mines, are_safe
from sapper.solver.explaining.supposing import mine_range, minimal_subset

_MOST_TOLD = 10
_DEEPEST_SPLIT = 2


class _Link(NamedTuple):
    """A number that forces its undecided neighbours; or one that cannot hold, if there are none."""

    clue: int
    cells: frozenset[int]
    mines: bool  #: Whether it makes them mines; or, if it cannot hold, has too many.
    against: int | None = None  #: Another number, which needs too many mines among `cells`.


def several_numbers(story: Story, cell: int) -> Reason | None:
    """Why a cell is safe, from a few numbers with none to spare; None if it takes the total."""
    facts = story.facts
    clash = partial(facts.clash, total=False, mine=cell)
    if not (clues := minimal_subset(facts.outward_from(cell), clash, facts.budget)):
        return None
    given = frozenset().union(*(story.beside(clue, MINE) for clue in clues))
    words = partial(_tell_cases, story, clues, cell)
    return Reason(tuple(clues), given, frozenset(), frozenset([cell]), words)


def mine_total(story: Story, cell: int) -> Reason | None:
    """Why a cell is safe, from the mine total and numbers with none to spare."""
    facts = story.facts
    unfinished = (clue for clue in facts.numbers if story.beside(clue, UNKNOWN))
    ordered: Iterable[int] = dict.fromkeys(chain(facts.outward_from(cell), unfinished))
    clues = minimal_subset(ordered, partial(facts.clash, total=True, mine=cell), facts.budget)
    if clues is None:
        return None
    given = frozenset(index for index, state in enumerate(facts.state) if state == MINE)
    words = partial(_tell_total, story, sorted(clues), cell, len(given))
    return Reason(tuple(clues), given, frozenset(), frozenset([cell]), words, with_total=True)


def _tell_cases(story: Story, clues: list[int], cell: int) -> str:
    name = story.cells([cell])
    steps = _refute(story, clues, {cell: True}, 0) if len(clues) <= _MOST_TOLD else None
    if steps is None:
        numbers = story.numbers(clues)
        return f"No way to place mines around {numbers} puts one on {name}, so {name} is safe."
    return f"Suppose {name} were a mine. {steps} So {name} is safe."


def _refute(story: Story, clues: list[int], cases: dict[int, bool], depth: int) -> str | None:
    """Sentences that lead from what is supposed to a number that cannot hold."""
    cases, links = dict(cases), []
    while link := _next_link(story, clues, cases):
        links.append(link)
        if not link.cells or link.against is not None:
            return " ".join(_tell_link(story, link) for link in _needed(story, links))
        cases.update(dict.fromkeys(link.cells, link.mines))
    if depth == _DEEPEST_SPLIT:
        return None
    undecided = {cell for clue in clues for cell in story.beside(clue, UNKNOWN)} - cases.keys()
    splits = []
    for cell in sorted(undecided):
        if (mined := _refute(story, clues, {**cases, cell: True}, depth + 1)) and (
            clear := _refute(story, clues, {**cases, cell: False}, depth + 1)
        ):
            name = story.cells([cell])
            splits.append(f"First say {name} is a mine. {mined} Now say {name} is safe. {clear}")
    if not splits:
        return None
    return " ".join([*(_tell_link(story, link) for link in links), min(splits, key=len)])


def _next_link(story: Story, clues: list[int], cases: dict[int, bool]) -> _Link | None:
    forced, open_needs = None, []
    for clue in clues:
        unknown = story.beside(clue, UNKNOWN)
        rest = unknown.difference(cases)
        need = story.facts.numbers[clue] - len(story.beside(clue, MINE))
        need -= sum(cases.get(cell, False) for cell in unknown)
        if not 0 <= need <= len(rest):
            return _Link(clue, frozenset(), need < 0)
        if rest and need in (0, len(rest)):
            forced = forced or _Link(clue, rest, need > 0)
        open_needs.append((clue, rest, need))
    for (clue, rest, need), (other, theirs, their_need) in permutations(open_needs, 2):
        if their_need - len(theirs - rest) > need:
            forced = forced or _Link(clue, rest & theirs, mines=True, against=other)
    return forced


def _needed(story: Story, links: list[_Link]) -> list[_Link]:
    """The links that the last one rests on, each cut down to the cells that matter."""
    needed, watched = links[-1:], set(story.facts.around[links[-1].clue])
    if links[-1].against is not None:
        watched.update(story.facts.around[links[-1].against])
    for link in reversed(links[:-1]):
        if cells := link.cells & watched:
            needed.append(link._replace(cells=cells))
            watched.update(story.facts.around[link.clue])
    return needed[::-1]


def _tell_link(story: Story, link: _Link) -> str:
    number = story.number(link.clue)
    if not link.cells:
        return f"But then {number} has too {'many' if link.mines else 'few'} mines."
    cells = story.cells(link.cells)
    if link.against is not None:
        other = story.number(link.against)
        return f"But then {other} needs more mines among {cells} than {number} allows."
    if link.mines:
        return sentence(f"{number} then has no cell to spare, so {cells} {are_mines(link.cells)}")
    return sentence(f"{number} is then full, so {cells} {are_safe(link.cells)}")


def _tell_total(story: Story, clues: list[int], cell: int, found: int) -> str:
    facts, name = story.facts, story.cells([cell])
    total = facts.position.mine_total or 0
    left, opening = total - found, f"The board has {plural(total, 'mine')}"
    if not clues:
        return f"{opening} and none is left to find, so {name} is safe."
    if found:
        opening += f"; with {found:,} found, that leaves {left:,}"
    numbers = story.numbers(clues)
    fewest, most = mine_range(facts.count(clues, total=True, mine=cell))
    if fewest > total and all(cell not in facts.around[clue] for clue in clues):
        need = "still needs" if len(clues) == 1 else "between them still need"
        claim = sentence(f"{numbers} {need} {left:,}, which leaves none for {name}")
    else:
        outcome = f"could never be just {left:,}"
        if fewest > total:
            outcome = f"would be at least {fewest - found:,}"
        elif most < total:
            outcome = f"would be at most {most - found:,}"
        claim = f"If {name} were one of them, then by {numbers} the mines left {outcome}."
    return f"{opening}. {claim} So {name} is safe."
