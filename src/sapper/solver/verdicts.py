"""Judging a move from what the player could see at the time."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Action, Game, Move, as_move, as_position, chord_targets
from sapper.core.grid import Cell
from sapper.core.position import COVERED, FLAG, MINE, Position, marked
from sapper.core.position import OPEN as OPEN_SIGN
from sapper.core.replay import Verdict
from sapper.core.words import capitalised, percent
from sapper.solver.analysis import Analysis, has_risks, solve
from sapper.solver.bot import Bot, best_move
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.count import Cache, Count, prove_all
from sapper.solver.counting.knowledge import MINE as PROVED_MINE
from sapper.solver.counting.knowledge import OPEN, SAFE, ClashError, GameKnowledge
from sapper.solver.explaining.wording import Words
from sapper.solver.guessing.choice import best_guess
from sapper.solver.hints import Hint, explain

_MINE_LABEL, _ZERO_LABEL = f"{MINE}0".encode()


@dataclass(frozen=True)
class Judgement:
    """The verdict on an open or a chord. What is unknown, or does not exist, is None."""

    move: Move
    verdict: Verdict
    risk: float | None = None  #: The chance that it would open a mine.
    best_cell: Cell | None = None  #: What the bot would have opened, unless the move was safe.
    best_risk: float | None = None
    wrong_flags: frozenset[Cell] = frozenset()  #: Provably wrong flags behind a chord.

    @property
    def cell(self) -> Cell:
        """The cell that was chosen."""
        return self.move.cell

    @property
    def mistake(self) -> bool:
        """Whether there was a proof that it overlooked."""
        return self.verdict in (Verdict.BLUNDER, Verdict.NEEDLESS_GUESS)

    @property
    def text(self) -> str:
        """The verdict in a sentence or two, with the odds and any better move."""
        return self.worded(Words())

    def worded(self, words: Words, *, better_move: bool = True) -> str:
        """Return `text` in a game's own words."""
        name = words.name(self.cell)
        what = f"The chord at {name}" if self.move.action == Action.CHORD else capitalised(name)
        if self.verdict is Verdict.UNKNOWN:
            return f"{what} could not be judged: the count is too hard."
        if self.verdict is Verdict.SAFE or self.best_cell is None:
            return f"{what} was {'safe' if not self.risk else 'a blunder'}."
        blunder = self.verdict is Verdict.BLUNDER
        risk = "unknown" if self.risk is None else percent(self.risk)
        odds = f"a provable {words.mine}" if blunder else f"risk {risk}"
        told = f"{what} was a {self.verdict} ({odds})."
        if self.wrong_flags:
            told += f" It trusted a wrong {words.flag} at {words.cells(self.wrong_flags)}."
        elif self.move.action == Action.CHORD:
            told += f" It trusted a {words.flag} that nothing proved."
        return f"{told} {self._better_move(words.name(self.best_cell))}" if better_move else told

    def _better_move(self, best: str) -> str:
        if self.verdict is Verdict.FORCED_GUESS and self.best_risk == 0:
            return "No safe cell could have told anything about it."
        if self.best_risk == 0:
            return f"{capitalised(best)} was safe."
        if self.best_cell == self.cell:
            return "It was the best one."
        tried, risk = f"The bot would have tried {best}", self.risk or 0
        return f"{tried}." if self.best_risk is None else tried + _compared(self.best_risk, risk)


def _compared(best_risk: float, risk: float) -> str:
    """Return the end of the sentence that compares the bot's guess with the player's."""
    if best_risk > risk + 0.01:
        return f" (risk {percent(best_risk)}, riskier now but better later)."
    if best_risk >= risk or percent(best_risk) == percent(risk):
        return ": as risky, but at least as good for the moves that follow."
    return f" (risk {percent(best_risk)})."


def judge(
    position: Position | Game | str, move: Move | str, timeout: float | None = DEFAULT_TIMEOUT
) -> Judgement:
    """Judge an open or a chord from the position just before it."""
    position, (action, cell) = as_position(position), as_move(move)
    grid = position.grid
    move = Move(action, grid.cell(grid.index(cell)))
    targets = [move.cell] if action is Action.OPEN and position[cell] in COVERED + FLAG else []
    if action is Action.CHORD:
        targets = chord_targets(position, cell)
    if not targets:
        raise MoveError(f"'{move}' opens no cell, so there is nothing to judge")
    if not has_risks(position):
        return _judge_by_proofs(position, move, targets, timeout)
    try:
        return Judge(position, timeout).judge(move, targets, position)
    except ClashError as clash:
        conflict = solve(position, timeout=timeout).conflict
        raise ContradictionError(conflict.text if conflict else clash) from None


def _judge_by_proofs(
    position: Position, move: Move, targets: list[Cell], timeout: float | None
) -> Judgement:
    """Judge a move where no risk but 0 and 1 is known: with a cut, or with no mine total."""
    try:
        analysis = solve(position, timeout=timeout)
        if analysis.conflict:
            raise ContradictionError(analysis.conflict.text)
        if analysis.safe.issuperset(targets):
            return Judgement(move, Verdict.SAFE, 0.0)
        fatal = solve(marked(position, targets, OPEN_SIGN), timeout=timeout).conflict
    except GaveUp as stop:
        if stop.safe.issuperset(targets):
            return Judgement(move, Verdict.SAFE, 0.0)
        if stop.mines.isdisjoint(targets):
            return Judgement(move, Verdict.UNKNOWN)
        return Judgement(move, Verdict.BLUNDER, 1.0)
    safe = analysis.safe
    guess = Verdict.NEEDLESS_GUESS if safe else Verdict.FORCED_GUESS
    verdict, risk = (Verdict.BLUNDER, 1.0) if fatal else (guess, None)
    if not safe:
        best = best_move(position) if analysis.least_risky(1) else None
        return Judgement(move, verdict, risk, best)
    behind = position.grid.neighbours(move.cell) if move.action is Action.CHORD else ()
    wrong_flags = analysis.wrong_flags.intersection(behind)
    return Judgement(move, verdict, risk, _nearest(safe, move.cell), 0.0, wrong_flags)


def _nearest(cells: Iterable[Cell], to: Cell) -> Cell:
    return min(cells, key=lambda cell: (abs(cell[0] - to[0]) + abs(cell[1] - to[1]), cell))


def with_proof(
    judgement: Judgement, position: Position, words: Words
) -> tuple[Judgement, Hint | None]:
    """Add the proof that a mistake overlooked: of its mine, its wrong flag, or a safe cell.

    The safe cell is the easiest to prove, and the judgement then names that one. The proof's text
    and summary begin with the judgement.
    """
    if not judgement.mistake:
        return judgement, None
    try:
        proved: Analysis | GaveUp = solve(position)
    except GaveUp as stop:
        proved = stop
    chord = judgement.move.action is Action.CHORD
    opened = position.grid.neighbours(judgement.cell) if chord else [judgement.cell]
    mines = [cell for cell in opened if cell in proved.mines and position[cell] == COVERED]
    cell = min(mines or judgement.wrong_flags & proved.safe, default=None)
    if cell is None and not proved.safe:
        return judgement, None
    proof = explain(position, cell, proved, Budget(seconds=DEFAULT_TIMEOUT), words)
    judgement = judgement if cell else replace(judgement, best_cell=proof.cell, best_risk=0.0)
    judged = judgement.worded(words, better_move=cell is None)
    remarks = proof.summary.partition(". ")[2]
    summary = f"{judged} {remarks}".rstrip()
    return judgement, replace(proof, text=f"{judged} {proof.text}", summary=summary)


class Judge:
    """Judges one move after another. It keeps its counts, so it recounts only what has changed."""

    def __init__(self, position: Position, timeout: float | None) -> None:
        self.knowledge = GameKnowledge.of(position, Budget())
        self._timeout = timeout
        self._cache: Cache = {}

    def copy(self) -> Self:
        """Return a judge that is not affected by what this one learns."""
        twin = copy(self)
        vars(twin).update(knowledge=self.knowledge.copy(), _cache=self._cache.copy())
        return twin

    def learn(self, cells: Iterable[int], labels: bytes) -> None:
        """Take in the cells that a move opened."""
        knowledge = self.knowledge
        for cell in cells:
            if labels[cell] == _MINE_LABEL:
                knowledge.settle([cell], PROVED_MINE)
            elif knowledge.state[cell] != OPEN:
                knowledge.reveal(cell, labels[cell] - _ZERO_LABEL)

    def judge(self, move: Move, cells: list[Cell], seen: Position | Game) -> Judgement:
        """Judge a move that would open these cells. Raise ClashError if no layout fits."""
        knowledge, grid, budget = self.knowledge, seen.grid, Budget(seconds=self._timeout)
        state = knowledge.state
        targets = [cell for cell in map(grid.index, cells) if state[cell] != OPEN]
        try:
            knowledge.compare_pairs(budget)
            # A position from outside is counted in any case, since it may be one that nothing fits.
            if isinstance(seen, Position) or any(state[cell] != SAFE for cell in targets):
                count = prove_all(knowledge, budget, self._cache, every_risk=False)
                if not count.distribution.fits:
                    raise ClashError(0)
                self._cache = {part.constraints: part for part in count.parts}
                if doubtful := [cell for cell in targets if state[cell] != SAFE]:
                    return self._judge_risk(move, self._risk(count, doubtful, budget), count, seen)
        except GaveUp:
            if any(state[cell] == PROVED_MINE for cell in targets):
                return Judgement(move, Verdict.BLUNDER, 1.0)
            if any(state[cell] != SAFE for cell in targets):
                return Judgement(move, Verdict.UNKNOWN)
        return Judgement(move, Verdict.SAFE, 0.0)

    def _risk(self, count: Count, cells: list[int], budget: Budget) -> float:
        """Return the chance that at least one of some cells is a mine."""
        if len(cells) == 1:
            return count.risk(cells[0])
        lucky = self.knowledge.copy()
        try:
            lucky.settle(cells, SAFE)
            lucky.compare_pairs(budget)
            layouts = Count(lucky, budget, dict(self._cache)).distribution.layouts
        except ClashError:
            layouts = 0
        return 1 - layouts / count.distribution.layouts

    def _judge_risk(
        self, move: Move, risk: float, count: Count, seen: Position | Game
    ) -> Judgement:
        knowledge, grid = self.knowledge, seen.grid
        knowledge.safe = [cell for cell in knowledge.safe if knowledge.state[cell] == SAFE]
        verdict = Verdict.NEEDLESS_GUESS if knowledge.safe else Verdict.FORCED_GUESS
        if knowledge.safe:
            best = _nearest(map(grid.cell, knowledge.safe), move.cell)
        else:
            best = grid.cell(Bot(knowledge.copy(), best_guess).choose())
        behind = grid.neighbours(move.cell) if move.action is Action.CHORD else ()
        flags = (cell for cell in behind if seen[cell] == FLAG)
        wrong_flags = frozenset(cell for cell in flags if knowledge.state[grid.index(cell)] == SAFE)
        verdict = Verdict.BLUNDER if risk == 1 else verdict
        return Judgement(move, verdict, risk, best, count.risk(grid.index(best)), wrong_flags)
