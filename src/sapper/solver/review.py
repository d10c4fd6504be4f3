"""Reviewing a game: a judgement for each move, undone ones too, and what to learn from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell
from sapper.core.replay import Replay, Verdict
from sapper.core.words import expect, plural
from sapper.solver.budget import DEFAULT_TIMEOUT, no_garbage_collection
from sapper.solver.explaining.wording import Words
from sapper.solver.fair import FairGame
from sapper.solver.hints import Hint
from sapper.solver.pauses import Pause, longest_pauses
from sapper.solver.verdicts import Judge, Judgement, judge, with_proof

_NOTABLY_RISKIER = 0.05
_UNDOS_KEPT = 256
_PAUSES = 5
# A pause is worth a lesson if it has so many seconds of thought, and this share of the game.
_LONG_PAUSE, _LONG_PAUSE_SHARE = 5.0, 0.1


@dataclass(frozen=True)
class Review:
    """A judgement for each open or chord after the first, by its place in the replay's events."""

    judgements: dict[int, Judgement]
    lessons: list[str]
    pauses: tuple[Pause, ...]  #: The longest few, longest first.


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


@no_garbage_collection()  # In a long game it would take two fifths of the time.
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
    judge_before: Judge | None = None


class _Follower:
    """Plays a game's moves and judges them. A move that is undone and made again is judged once.

    The judge learns what a move showed only when a later move has to be judged.
    """

    def __init__(self, game: Game, timeout: float | None) -> None:
        self._game, self._timeout = game, timeout
        self._judge: Judge | None = Judge(game.position, timeout)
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

    def _caught_up(self) -> Judge:
        layout = self._game.layout
        assert layout is not None
        if self._judge is None:  # More moves were undone than judges were kept.
            self._judge = Judge(self._game.position, self._timeout)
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
