"""`hint` and `why`: the easiest proof of a safe cell, or of any cell, in steps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from sapper.core.dealing import Level
from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Game, as_position
from sapper.core.grid import Cell, cell_name
from sapper.core.notebook import Drawn
from sapper.core.position import Position, with_cut
from sapper.core.words import capitalised, expect, percent
from sapper.solver.analysis import Analysis, has_risks, solve
from sapper.solver.bot import best_move
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.margin import Margin
from sapper.solver.explaining.proofs import Proof, prove
from sapper.solver.explaining.steps import Group, Rule, Step, group_numbers
from sapper.solver.explaining.wording import ProofWords, Words

_NOTABLY_SAFER = 0.01


@dataclass(frozen=True)
class Hint(Drawn):
    """A cell, and the proof that it is safe or a mine; or else its risk, with no steps."""

    cell: Cell
    risk: float | None  #: The chance of a mine: 0.0 if provably safe; None if it is unknown.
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
    reduced: bool = False  #: Whether the pattern shows only once the known mines are taken off.
    #: The position that it is about, which it needs to draw itself.
    position: Position | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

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
    cut: str | Iterable[str] | None = None,
) -> Hint:
    """Return the easiest proof of a safe cell; or, when none is provably safe, the best guess.

    A flag is believed only if it is provably right. `name` gives the words for a cell. `cut` is
    as in `solve`. With a cut, or with no mine total, a guess has no known risk.
    """
    expect(name, Callable, "a function that names a cell")
    return _asked(with_cut(as_position(position), cut), None, name, timeout)


def why(
    position: Position | Game | str,
    cell: Cell | str,
    timeout: float | None = DEFAULT_TIMEOUT,
    name: Callable[[Cell], str] = cell_name,
    cut: str | Iterable[str] | None = None,
) -> Hint:
    """Return the easiest proof that a covered cell is safe or a mine; or else its risk."""
    expect(name, Callable, "a function that names a cell")
    position = with_cut(as_position(position), cut)
    cell = position.grid.cell(position.grid.index(cell))
    return _asked(position, cell, name, timeout)


def _asked(
    position: Position, cell: Cell | None, name: Callable[[Cell], str], timeout: float | None
) -> Hint:
    """Return `advise` for a programmer, who is told which argument an unknown risk needs."""
    found = advise(position, cell, Words(name), timeout)
    if found.risk is None and not position.cut:
        text = f"{found.text} Give mine_total= for the risks."
        return replace(found, text=text, summary=text)
    return found


def advise(
    position: Position, cell: Cell | None, words: Words, timeout: float | None = DEFAULT_TIMEOUT
) -> Hint:
    """Return `why` for a cell, or `hint` if it is None, in a game's own words."""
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
    """Do as `advise` does, given what `solve` returned or raised for the position."""
    if isinstance(proved, Analysis) and proved.conflict:
        raise ContradictionError(proved.conflict.text)
    if cell and cell in position.mines:
        text = f"{capitalised(words.name(cell))} is known to be a {words.mine}."
        return Hint(cell, 1.0, text, mines=frozenset([cell]), summary=text, position=position)
    if cell and cell not in position.covered:
        raise MoveError(f"{words.name(cell)} is open: ask about a covered {words.cell}")
    if cell in proved.safe | proved.mines or (cell is None and proved.safe):
        return _prove(position, cell, proved, budget, words)
    if isinstance(proved, GaveUp):
        raise proved
    cell, text = (cell, _odds(proved, cell, words)) if cell else _best_guess(proved, words)
    if cell in position.flags:
        text += f" Nothing proves the {words.flag} at {words.name(cell)}."
    risk, wrong_flags = proved.risk(cell), proved.wrong_flags
    return Hint(cell, risk, text, wrong_flags=wrong_flags, summary=text, position=position)


def _prove(
    position: Position, cell: Cell | None, proved: Analysis | GaveUp, budget: Budget, words: Words
) -> Hint:
    margin, mine = Margin(position.grid, position.cut), cell in proved.mines
    proof = _proof(position, cell, proved, budget, margin)
    steps = _worded(proof, position, words, margin)
    goal = margin.inner(margin.outer_grid.cell(proof.cell))
    safe = frozenset().union(*(step.safe for step in steps if not step.supposed))
    given = position.mines | (position.flags & proved.mines)
    given &= frozenset().union(*(step.known for step in steps))
    remarks = [words.pattern(proof.told_as)]
    if wrong := position.flags & (safe & proved.safe if cell else proved.safe):
        remarks.append(f"{'That means' if wrong <= safe else 'Also,'} {words.wrong_flags(wrong)}.")
    verdict = f"{capitalised(words.name(goal))} is {f'a {words.mine}' if mine else 'safe'}."
    return Hint(
        cell=goal,
        risk=float(mine),
        text=_text(steps, *remarks),
        numbers=frozenset().union(*(step.numbers for step in steps)),
        mines=given.union(*(step.mines for step in steps if not step.supposed)),
        safe=safe,
        wrong_flags=position.flags & proved.safe,
        with_total=any(step.with_total for step in steps),
        level=proof.level,
        pattern=proof.pattern.name,
        steps=steps,
        summary=" ".join(filter(None, [verdict, *remarks])),
        reduced=proof.pattern.reduced,
        position=position,
    )


def _text(steps: tuple[Step, ...], pattern: str, *remarks: str) -> str:
    """Return all of a proof's words. A sum that is the whole proof is not named as one."""
    named = "" if [step.rule for step in steps] == [Rule.SUM] else pattern
    return " ".join(filter(None, [*(step.text for step in steps), named, *remarks]))


def _proof(
    position: Position, cell: Cell | None, proved: Analysis | GaveUp, budget: Budget, margin: Margin
) -> Proof:
    """Return a proof that may rest on right flags. Its level is what it takes without them."""
    outer, indices, mine = margin.around(position), margin.outer_indices, cell in proved.mines
    wanted = set(indices([cell] if cell else proved.safe))
    wrong_flags, right_flags = position.flags & proved.safe, position.flags & proved.mines
    # A flag that may rest on the very cell in question must not be taken to prove it.
    flags = [] if cell in right_flags else indices(right_flags)
    return prove(outer, budget, wanted, mine, known=flags, first=set(indices(wrong_flags)))


def _worded(proof: Proof, position: Position, words: Words, margin: Margin) -> tuple[Step, ...]:
    """Return a proof's steps with their texts. Cells beyond a cut edge are only in the texts."""
    seen = margin.seen
    steps = [
        replace(
            step,
            numbers=seen(step.numbers),
            cells=seen(step.cells),
            mines=seen(step.mines),
            safe=seen(step.safe),
            source=step.source and margin.inner(step.source),
            known=seen(step.known),
            groups=tuple(Group(seen(cells), bound) for cells, bound in step.groups),
            spare=seen(step.spare),
            plus=seen(step.plus),
            minus=seen(step.minus),
        )
        for step in proof.steps
    ]
    groups = group_numbers(steps)
    # The one group of a pair of numbers needs no name.
    named = groups if len(groups) > 1 or proof.level.rank > Level.MEDIUM.rank else {}
    words = ProofWords(**vars(words), margin=margin, groups=named)
    outer, goal = margin.around(position), margin.outer_grid.cell(proof.cell)
    texts = (words.step(step, outer, goal) for step in proof.steps)
    return tuple(replace(step, text=text) for step, text in zip(steps, texts, strict=True))


def _odds(analysis: Analysis, cell: Cell, words: Words) -> str:
    risk = analysis.risk(cell)
    unknown = "the rest of the board" if analysis.cut else f"the {words.mine} total"
    odds = f"depends on {unknown}" if risk is None else f"is {percent(risk)}"
    elsewhere = f" Some other {words.cell} is provably safe." if analysis.safe else ""
    return f"Nothing proves {words.name(cell)} either way: its risk {odds}.{elsewhere}"


def _best_guess(analysis: Analysis, words: Words) -> tuple[Cell, str]:
    if not (undecided := analysis.least_risky(1)):
        raise MoveError("no cell is left to open")
    safest, name = undecided[0], words.name
    if analysis.cut:
        text = f"No {words.cell} in view is provably safe: look at the rest of the board."
        return safest, f"{text} If you must guess here, try {name(safest)}, at an unknown risk."
    cell = best_move(analysis.position)
    text = f"No {words.cell} is provably safe."
    if not has_risks(analysis.position):
        return cell, f"{text} If you must guess, try {name(cell)}, at an unknown risk."
    risk, least = analysis.risk(cell) or 0.0, analysis.risk(safest) or 0.0
    text += f" The best guess is {name(cell)}: its risk is {percent(risk)}."
    if least < risk - _NOTABLY_SAFER:
        text += (
            f" {capitalised(name(safest))} is safer ({percent(least)}), "
            "but would tell less, or only put this guess off."
        )
    return cell, text
