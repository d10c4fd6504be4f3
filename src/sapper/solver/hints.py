"""`hint` and `why`: the easiest proof of a safe cell, or of any cell, in steps."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sapper.core.dealing import Level
from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Game, as_position
from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.words import capitalised, expect, percent
from sapper.solver.analysis import Analysis, solve
from sapper.solver.bot import best_move
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.proofs import Proof, Prover
from sapper.solver.explaining.steps import Step
from sapper.solver.explaining.wording import Words

_NOTABLY_SAFER = 0.01


@dataclass(frozen=True)
class Hint:
    """A cell, and the proof that it is safe or a mine; or else its risk, with no steps."""

    cell: Cell
    risk: float  #: The chance that it is a mine: 0.0 when it is provably safe.
    text: str
    numbers: frozenset[Cell] = frozenset()  #: The numbers that prove it.
    mines: frozenset[Cell] = frozenset()  #: The mines that they show or rest on.
    safe: frozenset[Cell] = frozenset()  #: The cells that they prove safe.
    wrong_flags: frozenset[Cell] = frozenset()  #: Flags on cells that are provably safe.
    with_total: bool = False  #: Whether the proof takes the mine total too.
    level: Level | None = None  #: The lowest that proves it, without any flag.
    pattern: str | None = None  #: The name of the proof's hardest deduction.
    steps: tuple[Step, ...] = ()
    summary: str = ""  #: All that `text` says but the steps: `B3 is safe. This is a 1-1.`

    @property
    def lines(self) -> list[str]:
        """The summary, then each step with its number; or only the text, if there is one step."""
        if len(self.steps) < 2:
            return [self.text]
        return [self.summary, *(f"{n}. {step.text}" for n, step in enumerate(self.steps, 1))]


def hint(
    position: Position | Game | str,
    timeout: float | None = DEFAULT_TIMEOUT,
    name: Callable[[Cell], str] = cell_name,
) -> Hint:
    """Return the easiest proof of a safe cell; or, when none is provably safe, the best guess.

    A flag is believed only if it is provably right. `name` gives the words for a cell.
    """
    expect(name, Callable, "a function that names a cell")
    return advise(as_position(position), None, Words(name), timeout)


def why(
    position: Position | Game | str,
    cell: Cell,
    timeout: float | None = DEFAULT_TIMEOUT,
    name: Callable[[Cell], str] = cell_name,
) -> Hint:
    """Return the easiest proof that a covered cell is safe or a mine; or else its risk."""
    expect(name, Callable, "a function that names a cell")
    position = as_position(position)
    return advise(position, position.grid.cell(position.grid.index(cell)), Words(name), timeout)


def advise(
    position: Position, cell: Cell | None, words: Words, timeout: float | None = DEFAULT_TIMEOUT
) -> Hint:
    """Do `why` for a cell, or `hint` for None, in a game's own words."""
    budget = Budget(seconds=timeout)
    try:
        # Counting may be too hard where one number is enough, so it leaves some time for those.
        analysis = solve(position, timeout=timeout and timeout * 0.8)
    except GaveUp as stop:
        return explain(position, cell, stop, budget, words)
    return explain(position, cell, analysis, budget, words)


def explain(
    position: Position, cell: Cell | None, proved: Analysis | GaveUp, budget: Budget, words: Words
) -> Hint:
    """As `advise`, from what `solve` made of the position."""
    if isinstance(proved, Analysis) and proved.conflict:
        raise ContradictionError(proved.conflict.text)
    if cell and cell in position.mines:
        text = f"{capitalised(words.name(cell))} is known to be a {words.mine}."
        return Hint(cell, 1.0, text, mines=frozenset([cell]), summary=text)
    if cell and cell not in position.covered:
        raise MoveError(f"{words.name(cell)} is open: ask about a covered {words.cell}")
    if cell in proved.safe | proved.mines or (cell is None and proved.safe):
        return _prove(position, cell, proved, budget, words)
    if isinstance(proved, GaveUp):
        raise proved
    cell, text = (cell, _odds(proved, cell, words)) if cell else _best_guess(proved, words)
    if cell in position.flags:
        text += f" Nothing proves the {words.flag} at {words.name(cell)}."
    return Hint(cell, proved.risk(cell), text, wrong_flags=proved.wrong_flags, summary=text)


def _prove(
    position: Position, cell: Cell | None, proved: Analysis | GaveUp, budget: Budget, words: Words
) -> Hint:
    proof, mine = _proof(position, cell, proved, budget), cell in proved.mines
    goal, wrong_flags = position.grid.cell(proof.cell), position.flags & proved.safe
    steps = tuple(replace(step, text=words.step(step, position, goal)) for step in proof.steps)
    safe = frozenset().union(*(step.safe for step in steps if not step.supposed))
    given = position.mines | (position.flags & proved.mines)
    given &= frozenset().union(*(step.known for step in steps))
    remarks = [words.pattern(proof.pattern)]
    if wrong := wrong_flags & safe if cell else wrong_flags:
        remarks.append(f"{'That means' if wrong <= safe else 'Also,'} {words.wrong_flags(wrong)}.")
    verdict = f"{capitalised(words.name(goal))} is {f'a {words.mine}' if mine else 'safe'}."
    return Hint(
        cell=goal,
        risk=float(mine),
        text=" ".join(filter(None, [*(step.text for step in steps), *remarks])),
        numbers=frozenset().union(*(step.numbers for step in steps)),
        mines=given.union(*(step.mines for step in steps if not step.supposed)),
        safe=safe,
        wrong_flags=wrong_flags,
        with_total=any(step.with_total for step in steps),
        level=proof.level,
        pattern=proof.pattern.name,
        steps=steps,
        summary=" ".join(filter(None, [verdict, *remarks])),
    )


def _proof(
    position: Position, cell: Cell | None, proved: Analysis | GaveUp, budget: Budget
) -> Proof:
    """The proof that right flags allow, with the level that it takes without them."""
    index, mine = position.grid.index, cell in proved.mines
    wanted = set(map(index, [cell] if cell else proved.safe))
    wrong_flags, right_flags = position.flags & proved.safe, position.flags & proved.mines
    # A flag that may rest on the very cell in question must not be taken to prove it.
    flags = [] if cell in right_flags else list(map(index, right_flags))
    proof = Prover(position, budget, flags).prove(wanted, mine, set(map(index, wrong_flags)))
    return proof._replace(level=Prover(position, budget).level(wanted)) if flags else proof


def _odds(analysis: Analysis, cell: Cell, words: Words) -> str:
    risk = percent(analysis.risk(cell))
    elsewhere = f" Some other {words.cell} is provably safe." if analysis.safe else ""
    return f"Nothing proves {words.name(cell)} either way: its risk is {risk}.{elsewhere}"


def _best_guess(analysis: Analysis, words: Words) -> tuple[Cell, str]:
    position, name = analysis.position, words.name
    if position.covered <= analysis.mines:
        raise MoveError("no cell is left to open")
    cell = best_move(position)
    risk = analysis.risk(cell)
    text = f"No {words.cell} is provably safe. The best guess is {name(cell)}: "
    text += f"its risk is {percent(risk)}."
    safest = min(sorted(position.covered), key=analysis.risk)
    if analysis.risk(safest) < risk - _NOTABLY_SAFER:
        text += (
            f" {capitalised(name(safest))} is safer ({percent(analysis.risk(safest))}), "
            "but would tell less, or only put this guess off."
        )
    return cell, text
