"""`hint`: the easiest next deduction, in words that a beginner can check on the board."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Game, as_position
from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.words import expect, percent
from sapper.solver.analysis import Analysis, solve
from sapper.solver.bot import best_move
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.knowledge import MINE
from sapper.solver.explaining.cases import mine_total, several_numbers
from sapper.solver.explaining.reasons import (
    Reason,
    Story,
    full_numbers,
    overlapping_numbers,
    satisfied_numbers,
)
from sapper.solver.explaining.supposing import Facts
from sapper.solver.explaining.telling import steps_to, tell, warning

_MOST_TRIED = 16
_NOTABLY_SAFER = 0.01


@dataclass(frozen=True)
class Hint:
    """A cell to open and why, with the cells that a screen can light up."""

    cell: Cell
    risk: float  #: The chance that it is a mine: 0.0 when it is provably safe.
    text: str
    numbers: frozenset[Cell] = frozenset()  #: The numbers that prove it.
    mines: frozenset[Cell] = frozenset()  #: The mines that they show or rest on.
    safe: frozenset[Cell] = frozenset()  #: The cells that they prove safe.
    wrong_flags: frozenset[Cell] = frozenset()  #: Flags on cells that are provably safe.
    with_total: bool = False  #: Whether the proof takes the mine total too.


def hint(
    position: Position | Game | str,
    timeout: float | None = DEFAULT_TIMEOUT,
    name: Callable[[Cell], str] = cell_name,
) -> Hint:
    """The easiest way to a safe cell; or, when none is provably safe, the best guess.

    A flag is believed only if it is provably right. `name` gives the words for a cell.
    """
    expect(name, Callable, "a function that names a cell")
    position, budget = as_position(position), Budget(seconds=timeout)
    try:
        # Counting may be too hard where one number is enough, so it leaves some time for those.
        analysis = solve(position, timeout=timeout and timeout * 0.8)
    except GaveUp as stop:
        return explain(position, stop, budget, name)
    return explain(position, analysis, budget, name)


def explain(
    position: Position,
    proved: Analysis | GaveUp,
    budget: Budget,
    name: Callable[[Cell], str] = cell_name,
) -> Hint:
    """A hint, from what `solve` made of the position."""
    grid = position.grid
    if isinstance(proved, Analysis) and proved.conflict:
        raise ContradictionError(proved.conflict.text)
    if not proved.safe:
        if isinstance(proved, GaveUp):
            raise proved
        return _guess(position, proved, name)
    story = Story(Facts(position, budget), name)
    for cell in position.flags & proved.mines:
        story.facts.state[grid.index(cell)] = MINE
    wrong_flags = position.flags & proved.safe
    last = _easiest(story, sorted(map(grid.index, proved.safe)), set(map(grid.index, wrong_flags)))
    steps = steps_to(story, last)
    safe = grid.cells(last.safe)
    return Hint(
        cell=min(safe, key=lambda cell: (cell not in wrong_flags, cell)),
        risk=0.0,
        text=tell(story, steps) + warning(story, wrong_flags, safe),
        numbers=grid.cells(clue for step in steps for clue in step.numbers),
        mines=grid.cells(mine for step in steps for mine in step.given | step.mines),
        safe=safe,
        wrong_flags=wrong_flags,
        with_total=last.with_total,
    )


def _easiest(story: Story, safe: list[int], wrong_flags: set[int]) -> Reason:
    """The easiest kind of reason that finds a safe cell, and the shortest story of that kind."""

    def shortest(reasons: Iterable[Reason | None]) -> Reason | None:
        def cost(reason: Reason) -> tuple[bool, int, int]:
            told = sum(len(step.numbers) for step in steps_to(story, reason))
            return reason.safe.isdisjoint(wrong_flags), told, len(reason.mines)

        return min((each for each in reasons if each and each.safe), key=cost, default=None)

    _accept(story, list(full_numbers(story)))
    while not (found := shortest(satisfied_numbers(story))):
        pairs = list(overlapping_numbers(story))
        if (found := shortest(pairs)) or not pairs:
            break
        _accept(story, pairs)
    targets = sorted(safe, key=lambda cell: cell not in wrong_flags)
    on_edge = [
        c for c in targets if not story.facts.numbers.keys().isdisjoint(story.facts.around[c])
    ]
    found = found or shortest(several_numbers(story, cell) for cell in on_edge[:_MOST_TRIED])
    found = found or next(filter(None, (several_numbers(story, c) for c in on_edge)), None)
    loose = sorted(set(targets) - set(on_edge))
    found = found or shortest(mine_total(story, c) for c in loose[:1] + on_edge[: _MOST_TRIED // 4])
    if not found:
        raise GaveUp("gave up: some cells are safe, but no short reason was found")
    return found


def _accept(story: Story, reasons: list[Reason]) -> None:
    for reason in sorted(reasons, key=lambda reason: len(reason.mines) + len(reason.given)):
        for mine in reason.mines:
            story.proofs.setdefault(mine, reason)
            story.facts.state[mine] = MINE


def _guess(position: Position, analysis: Analysis, name: Callable[[Cell], str]) -> Hint:
    if position.covered <= analysis.mines:
        raise MoveError("no cell is left to open")
    cell = best_move(position)
    risk = analysis.risk(cell)
    text = f"No cell is provably safe. The best guess is {name(cell)}: its risk is {percent(risk)}."
    safest = min(sorted(position.covered), key=analysis.risk)
    if analysis.risk(safest) < risk - _NOTABLY_SAFER:
        text += (
            f" {name(safest)} is safer ({percent(analysis.risk(safest))}), "
            "but would tell less, or only put this guess off."
        )
    if cell in position.flags:
        text += f" Nothing proves the flag at {name(cell)}."
    return Hint(cell, risk, text)
