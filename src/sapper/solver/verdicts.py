"""Judging moves from what the player could see at the time, and summing up what to learn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Self

from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Action, Game, Move, as_move, as_position, chord_targets
from sapper.core.grid import Cell
from sapper.core.position import COVERED, FLAG, MINE, Position, marked
from sapper.core.position import OPEN as OPEN_SIGN
from sapper.core.replay import Replay, Verdict
from sapper.core.words import capitalised, expect, percent, plural
from sapper.solver.analysis import Analysis, has_risks, solve
from sapper.solver.bot import Bot, best_move
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.count import Cache, Count, prove_all
from sapper.solver.counting.knowledge import MINE as PROVED_MINE
from sapper.solver.counting.knowledge import OPEN, SAFE, ClashError, GameKnowledge
from sapper.solver.explaining.wording import Words
from sapper.solver.fair import FairGame
from sapper.solver.guessing.choice import best_guess
from sapper.solver.hints import Hint, explain
from sapper.solver.pauses import Pause, longest_pauses

_NOTABLY_RISKIER = 0.05
_UNDOS_KEPT = 256
_MINE_LABEL, _ZERO_LABEL = f"{MINE}0".encode()
_PAUSES = 5
# A pause is worth a lesson if it has so many seconds of thought, and this share of the game.
_LONG_PAUSE, _LONG_PAUSE_SHARE = 5.0, 0.1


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
        if self.best_risk is None:
            return f"{tried}."
        if self.best_risk > risk + 0.01:
            return f"{tried} (risk {percent(self.best_risk)}, riskier now but better later)."
        if self.best_risk >= risk or percent(self.best_risk) == percent(risk):
            return f"{tried}: as risky, but at least as good for the moves that follow."
        return f"{tried} (risk {percent(self.best_risk)})."


@dataclass(frozen=True)
class Review:
    """A judgement for each open or chord after the first, by its place in the replay's events."""

    judgements: dict[int, Judgement]
    lessons: list[str]
    pauses: tuple[Pause, ...]  #: The longest few, longest first.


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
        return _Judge(position, timeout).judge(move, targets, position)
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


def review(replay: Replay, timeout: float | None = DEFAULT_TIMEOUT) -> Review:
    """Judge each move of a game, undone ones too, and find its pauses. `timeout` is for each.

    In a fair game, a guess is forced as the fair rule has it, and an undo hides nothing.
    """
    expect(replay, Replay, "a Replay")
    judgements, game = judge_moves(replay, timeout)
    pauses = longest_pauses(replay, _PAUSES, timeout)
    lessons = _lessons(list(judgements.values()), game)
    slow = _pause_lessons(pauses, replay.seconds)
    if not judgements:
        lessons = ["There is no move after the first to judge."]
    elif not lessons:
        praise = "" if slow else " Well played."
        lessons = [f"Every move was safe, or a guess that could not be avoided.{praise}"]
    return Review(judgements, lessons + slow, tuple(pauses))


def judge_moves(
    replay: Replay, timeout: float | None = DEFAULT_TIMEOUT
) -> tuple[dict[int, Judgement], Game]:
    """Return the judgements of `review`, and the game as it ended."""
    layout, judgements = replay.layout, {}
    fair = FairGame.dealt_by(layout.board, lambda *_: layout, "") if replay.fair else None
    game = fair or Game(layout, ())
    takes_back = not fair and any(move is None for _, move in replay.events)
    follower, undone = _Follower(game, timeout), replay.undone if takes_back else set()
    for place, event in enumerate(replay.events):
        if event.move is None:
            if game.undo() and takes_back:
                follower.take_back()
        elif targets := game.targets(event.move):
            judgement = follower.play(event.move, targets, for_good=place not in undone)
            if judgement:
                judgements[place] = _by_the_fair_rule(judgement, fair) if fair else judgement
    return judgements, game


def _by_the_fair_rule(judgement: Judgement, game: FairGame) -> Judgement:
    """Give a guess the worst verdict that the rule gave to any of its cells."""
    verdicts = set(game.verdicts.values())
    if judgement.verdict is Verdict.BLUNDER or verdicts <= {Verdict.SAFE}:
        return judgement
    if verdicts <= {Verdict.SAFE, Verdict.FORCED_GUESS}:
        return replace(judgement, verdict=Verdict.FORCED_GUESS)
    if Verdict.UNKNOWN in verdicts:
        return Judgement(judgement.move, Verdict.UNKNOWN)
    return replace(judgement, verdict=Verdict.NEEDLESS_GUESS)


def explain_loss(replay: Replay, words: Words) -> tuple[Judgement, Hint | None]:
    """Judge the move that lost a game, and add the proof that it overlooked."""
    move, position = replay.events[-1].move, replay.game(-1).position
    assert move is not None
    judged = judge_moves(replay)[0].get(len(replay.events) - 1) if replay.fair else None
    return with_proof(judged or judge(position, move), position, words)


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


@dataclass
class _Node:
    """A move in the tree of all that were tried, with the moves that were tried after it."""

    judgement: Judgement | None = None
    after: "dict[Move, _Node]" = field(default_factory=dict)


@dataclass
class _Played:
    """A move that has not been undone so far."""

    node: _Node
    opened: Sequence[int] = ()
    for_good: bool = True  #: Whether it will never be undone.
    judge_before: "_Judge | None" = None


class _Follower:
    """Plays a game's moves and judges them. A move that is undone and made again is judged once.

    The judge learns what a move showed only when a later move has to be judged.
    """

    def __init__(self, game: Game, timeout: float | None) -> None:
        self._game, self._timeout = game, timeout
        self._judge: _Judge | None = _Judge(game.position, timeout)
        self._line = [_Played(_Node())]
        self._learned = 1  # How much of the line the judge knows.
        self._opens = 0

    def play(self, move: Move, targets: list[Cell], *, for_good: bool) -> Judgement | None:
        """Make a move that the rules allow. Judge it, if it opens cells and is not the first."""
        node = _Node() if for_good else self._line[-1].node.after.setdefault(move, _Node())
        if move.opens and self._opens and not node.judgement:
            node.judgement = self._caught_up().judge(move, targets, self._game)
        changed = self._game.play(move)
        self._line.append(_Played(node, changed.indices if move.opens else (), for_good))
        self._opens += move.opens
        return node.judgement

    def take_back(self) -> None:
        """Forget the last move."""
        played = self._line.pop()
        self._opens -= bool(played.opened)
        if self._learned > len(self._line):
            self._learned -= 1
            if played.opened:
                self._judge = played.judge_before

    def _caught_up(self) -> "_Judge":
        layout = self._game.layout
        assert layout is not None
        if self._judge is None:  # More moves were undone than judges were kept.
            self._judge = _Judge(self._game.position, self._timeout)
            self._learned = len(self._line)
        for depth, played in enumerate(self._line[self._learned :], self._learned):
            if played.opened and not played.for_good:
                played.judge_before = self._judge.copy()
                self._line[max(depth - _UNDOS_KEPT, 0)].judge_before = None
            self._judge.learn(played.opened, layout.labels)
        if self._line[-1].for_good:  # Then no move before it will be undone either.
            del self._line[:-1]
        self._learned = len(self._line)
        return self._judge


class _Judge:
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


def _lessons(judgements: list[Judgement], game: Game) -> list[str]:
    """Sum up the moves that went wrong. A risky chord is in the lesson on chords alone."""
    opens = [judgement for judgement in judgements if judgement.move.action is Action.OPEN]
    counts = Counter(judgement.verdict for judgement in opens)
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
    forced = [j for j in opens if j.verdict is Verdict.FORCED_GUESS]
    if isinstance(game, FairGame):
        forced = []  # Any forced guess was as safe as any other.
    if rash := sum((j.risk or 0) - (j.best_risk or 0) > _NOTABLY_RISKIER for j in forced):
        lessons.append(
            f"{plural(rash, 'forced guess')} took more risk than was needed. "
            "A low number with many covered neighbours is often the safest place."
        )
    if game.lost and judgements and judgements[-1].verdict is Verdict.FORCED_GUESS:
        lessons.append("The game was lost to a guess that logic could not have spared.")
    if unknown := sum(judgement.verdict is Verdict.UNKNOWN for judgement in judgements):
        lessons.append(f"{plural(unknown, 'move')} could not be judged in time.")
    return lessons


def _pause_lessons(pauses: list[Pause], seconds: float) -> list[str]:
    long = [it for it in pauses if it.thought >= max(_LONG_PAUSE, _LONG_PAUSE_SHARE * seconds)]
    if not long:
        return []
    took = f"{plural(len(long), 'pause')} took {sum(it.seconds for it in long):.1f} s"
    which = "It" if len(long) == 1 else "The longest"
    return [f"{took} of {seconds:.1f} s. {which} came before move {long[0].move}. {long[0].text}"]
