"""Judging moves from what the player could see at the time, and summing up what to learn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from sapper.core.cell import Cell, cell_name
from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Game
from sapper.core.move import Action, Move
from sapper.core.position import COVERED, Position
from sapper.core.replay import Replay
from sapper.core.words import listed, percent, plural
from sapper.solver.analysis import Analysis, solve
from sapper.solver.bot import best_move
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.census import Census
from sapper.solver.counting.knowledge import OPEN, SAFE, ClashError, Knowledge

_NOTABLY_RISKIER = 0.05


class Verdict(StrEnum):
    """What a move was, given what could be seen."""

    SAFE = "safe"
    FORCED_GUESS = "forced guess"
    NEEDLESS_GUESS = "needless guess"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"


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
    def text(self) -> str:
        """The verdict in a sentence or two, with the odds and any better move."""
        name = cell_name(self.cell)
        what = f"The chord at {name}" if self.move.action == Action.CHORD else name
        if self.verdict is Verdict.UNKNOWN:
            return f"{what} could not be judged: the count is too hard."
        if self.verdict is Verdict.SAFE or self.best_cell is None:
            return f"{what} was {'safe' if not self.risk else 'a blunder'}."
        odds = (
            "a provable mine"
            if self.verdict is Verdict.BLUNDER
            else f"risk {percent(self.risk or 0)}"
        )
        told = f"{what} was a {self.verdict} ({odds})."
        if self.wrong_flags:
            flags = listed(map(cell_name, sorted(self.wrong_flags)))
            told += f" It trusted a wrong flag at {flags}."
        best = cell_name(self.best_cell)
        if not self.best_risk:
            return f"{told} {best} was safe."
        if self.best_cell == self.cell:
            return f"{told} It was the best one."
        later = ", riskier now but better later" if self.best_risk > (self.risk or 0) + 0.01 else ""
        return f"{told} The bot would have tried {best} (risk {percent(self.best_risk)}{later})."


@dataclass(frozen=True)
class Review:
    """A judgement for each open or chord after the first, by its place in the replay's events."""

    judgements: dict[int, Judgement]
    lessons: list[str]


def judge(position: Position, move: Move, timeout: float | None = DEFAULT_TIMEOUT) -> Judgement:
    """Judge an open or a chord from the position just before it."""
    move = Move(Action(move.action), position.grid.cell(position.grid.index(move.cell)))
    targets = [move.cell]
    if move.action == Action.CHORD:
        targets = [
            cell for cell in position.grid.neighbours(move.cell) if position[cell] == COVERED
        ]
    elif move.action != Action.OPEN or move.cell not in position.covered:
        raise MoveError(f"'{move}' opens no cell, so there is nothing to judge")
    try:
        analysis = solve(position, timeout=timeout)
        if analysis.conflict:
            raise ContradictionError(analysis.conflict.text)
        risk = _joint_risk(analysis, targets, timeout)
    except GaveUp as stop:
        if stop.safe.issuperset(targets):
            return Judgement(move, Verdict.SAFE, 0.0)
        if not stop.mines.isdisjoint(targets):
            return Judgement(move, Verdict.BLUNDER, 1.0)
        return Judgement(move, Verdict.UNKNOWN)
    if analysis.safe.issuperset(targets):
        return Judgement(move, Verdict.SAFE, 0.0)
    verdict = Verdict.NEEDLESS_GUESS if analysis.safe else Verdict.FORCED_GUESS
    if risk == 1:
        verdict = Verdict.BLUNDER
    row, col = move.cell
    nearest = min(analysis.safe, key=lambda c: (abs(c[0] - row) + abs(c[1] - col), c), default=None)
    best = nearest or best_move(position)
    behind = position.grid.neighbours(move.cell) if move.action == Action.CHORD else ()
    wrong_flags = analysis.wrong_flags.intersection(behind)
    return Judgement(move, verdict, risk, best, analysis.risk(best), wrong_flags)


def _joint_risk(analysis: Analysis, targets: list[Cell], timeout: float | None) -> float:
    """The chance that at least one of some cells is a mine."""
    position = analysis.position
    doubtful = [cell for cell in targets if cell not in analysis.safe]
    if len(doubtful) < 2:
        return sum(map(analysis.risk, doubtful))
    budget = Budget(seconds=timeout)
    knowledge = Knowledge.of(position, budget)
    try:
        knowledge.settle(map(position.grid.index, doubtful), SAFE)
        knowledge.compare_pairs(budget)
        return 1 - Census(knowledge, budget).count.layouts / analysis.layouts
    except ClashError:
        return 1.0


def review(replay: Replay, timeout: float | None = DEFAULT_TIMEOUT) -> Review:
    """Judge each move of a game, undone ones too. `timeout` is for each."""
    judgements = dict(_judgements(replay, timeout))
    return Review(judgements, _lessons(list(judgements.values()), replay.game()))


def _judgements(replay: Replay, timeout: float | None) -> Iterator[tuple[int, Judgement]]:
    game = Game(replay.layout, ())
    grid = game.grid
    # Most moves are safe by one or two numbers, which a running knowledge tells at no cost.
    knowledge = Knowledge(grid, game.board.mine_total)
    for place, event in enumerate(replay.events):
        move = event.move
        opens = move is not None and move.action in (Action.OPEN, Action.CHORD)
        if move and opens and OPEN in knowledge.state and (targets := game.targets(move)):
            knowledge.compare_pairs(Budget())
            if all(knowledge.state[grid.index(cell)] == SAFE for cell in targets):
                yield place, Judgement(move, Verdict.SAFE, 0.0)
            else:
                yield place, judge(game.position, move, timeout)
        changed = event.apply(game)
        if move is None:
            knowledge = Knowledge.of(game.position, Budget())
        elif opens and not game.lost:
            knowledge.read(dict(zip(changed.indices, game.numbers(changed), strict=True)), Budget())


def _lessons(judgements: list[Judgement], game: Game) -> list[str]:
    counts = Counter(judgement.verdict for judgement in judgements)
    lessons = []
    if blunders := counts[Verdict.BLUNDER]:
        lessons.append(
            f"{plural(blunders, 'move')} opened a provable mine. "
            "Before you open a cell, count the mines of each number beside it."
        )
    if chords := sum(j.move.action == Action.CHORD and bool(j.risk) for j in judgements):
        lessons.append(
            f"{plural(chords, 'chord')} trusted a flag that nothing proved. "
            "A chord is only as safe as the flags around it."
        )
    if needless := counts[Verdict.NEEDLESS_GUESS]:
        lessons.append(
            f"{plural(needless, 'guess')} came while a safe cell was there to find. "
            "Go round the whole edge before you guess, and try numbers in pairs."
        )
    forced = [j for j in judgements if j.verdict is Verdict.FORCED_GUESS]
    if rash := sum((j.risk or 0) - (j.best_risk or 0) > _NOTABLY_RISKIER for j in forced):
        lessons.append(
            f"{plural(rash, 'forced guess')} took more risk than was needed. "
            "A low number with many covered neighbours is often the safest place."
        )
    if game.lost and judgements and judgements[-1].verdict is Verdict.FORCED_GUESS:
        lessons.append("The game was lost to a guess that logic could not have spared.")
    if counts[Verdict.UNKNOWN]:
        lessons.append(f"{plural(counts[Verdict.UNKNOWN], 'move')} could not be judged in time.")
    if judgements and not lessons:
        return ["Every move was safe, or a guess that could not be avoided. Well played."]
    return lessons or ["There is no move after the first to judge."]
