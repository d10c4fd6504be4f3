"""Deductions that take several numbers or the mine total, told as: suppose it were a mine."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

from sapper.core.words import listed, plural
from sapper.solver.counting.knowledge import MINE, UNKNOWN
from sapper.solver.explaining.reasons import Reason, Story, are, sentence
from sapper.solver.explaining.supposing import few_enough, mine_range

_MOST_TOLD = 10
_DEEPEST_SPLIT = 2


class _Link(NamedTuple):
    """A number that forces its undecided neighbours; or one that cannot hold, if there are none."""

    clue: int
    cells: frozenset[int]
    mines: bool  #: Whether it makes them mines; or, if it cannot hold, has too many.


def several_numbers(story: Story, cell: int) -> Reason | None:
    """Why a cell is safe, from a few numbers with none to spare; None if it takes the total."""
    facts = story.facts
    clash = partial(facts.clash, total=False, mine=cell)
    if not (clues := few_enough(facts.outward_from(cell), clash, facts.budget)):
        return None
    given = frozenset().union(*(story.beside(clue, MINE) for clue in clues))
    words = partial(_tell_cases, story, clues, cell)
    return Reason(tuple(clues), given, frozenset(), frozenset([cell]), words)


def mine_total(story: Story, cell: int) -> Reason | None:
    """Why a cell is safe, from the mine total and numbers with none to spare."""
    facts = story.facts
    unfinished = (clue for clue in facts.numbers if story.beside(clue, UNKNOWN))
    ordered: Iterable[int] = dict.fromkeys(chain(facts.outward_from(cell), unfinished))
    clues = few_enough(ordered, partial(facts.clash, total=True, mine=cell), facts.budget)
    if clues is None:
        return None
    given = frozenset(index for index, state in enumerate(facts.state) if state == MINE)
    words = partial(_tell_total, story, sorted(clues), cell, len(given))
    return Reason(tuple(clues), given, frozenset(), frozenset([cell]), words, with_total=True)


def _tell_cases(story: Story, clues: list[int], cell: int) -> str:
    name = story.cells([cell])
    steps = _refute(story, clues, {cell: True}, 0) if len(clues) <= _MOST_TOLD else None
    if steps is None:
        numbers = _numbers(story, clues)
        return f"No way to place mines around {numbers} puts one on {name}, so {name} is safe."
    return f"Suppose {name} were a mine. {steps} So {name} is safe."


def _refute(story: Story, clues: list[int], cases: dict[int, bool], depth: int) -> str | None:
    """Sentences that lead from what is supposed to a number that cannot hold."""
    cases, links = dict(cases), []
    while link := _next_link(story, clues, cases):
        links.append(link)
        if not link.cells:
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
            splits.append(f"Try {name} as a mine: {mined} Try {name} as safe: {clear}")
    if not splits:
        return None
    return " ".join([*(_tell_link(story, link) for link in links), min(splits, key=len)])


def _next_link(story: Story, clues: list[int], cases: dict[int, bool]) -> _Link | None:
    forced = None
    for clue in clues:
        unknown = story.beside(clue, UNKNOWN)
        rest = unknown.difference(cases)
        need = story.facts.numbers[clue] - len(story.beside(clue, MINE))
        need -= sum(cases.get(cell, False) for cell in unknown)
        if not 0 <= need <= len(rest):
            return _Link(clue, frozenset(), need < 0)
        if rest and need in (0, len(rest)):
            forced = forced or _Link(clue, rest, need > 0)
    return forced


def _needed(story: Story, links: list[_Link]) -> list[_Link]:
    """The links that the last one rests on, each cut down to the cells that matter."""
    needed, watched = links[-1:], set(story.facts.around[links[-1].clue])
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
    if link.mines:
        return sentence(
            f"{number} then needs {cells} to be {are(link.cells, 'mines').split(' ', 1)[1]}"
        )
    return sentence(f"{number} is then full, so {cells} {are(link.cells, 'safe')}")


def _tell_total(story: Story, clues: list[int], cell: int, found: int) -> str:
    facts, name = story.facts, story.cells([cell])
    total = facts.position.mine_total or 0
    if not clues:
        return f"The board has {plural(total, 'mine')} and none is left to find, so {name} is safe."
    left = total - found
    opening = f"The board has {plural(total, 'mine')}"
    opening += f", and {found:,} found leaves {left:,}." if found else "."
    numbers = _numbers(story, clues)
    fewest, most = mine_range(facts.census(clues, total=True, mine=cell))
    if all(cell not in facts.around[clue] for clue in clues) and fewest > total:
        need = "needs" if len(clues) == 1 else "between them need"
        claim = sentence(f"{numbers} {need} {left:,}, which leaves none for {name}")
        return f"{opening} {claim} So {name} is safe."
    outcome = f"never just {left:,}"
    if fewest > total:
        outcome = f"at least {fewest - found:,}"
    elif most < total:
        outcome = f"room for only {most - found:,}"
    return (
        f"{opening} If {name} were a mine, then by {numbers} there would be {outcome}. "
        f"So {name} is safe."
    )


def _numbers(story: Story, clues: list[int]) -> str:
    named = [story.number(clue) for clue in sorted(clues)[: 2 * _MOST_TOLD]]
    rest = len(clues) - len(named)
    return listed([*named, plural(rest, "other number")] if rest else named)
