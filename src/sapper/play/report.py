"""The report on a replay: its verdicts, pauses, figures and pace, as notices for each place."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, Self

from sapper.core.figures import Figures, measure, scorecard
from sapper.core.grid import cell_name
from sapper.core.position import DIGITS
from sapper.core.replay import Replay, Verdict
from sapper.core.score import bbbv_units, pace
from sapper.core.words import exact_time, sentence
from sapper.play import jobs
from sapper.play.host import Host, Job
from sapper.play.view import Highlight, HighlightKind, Label, Notice, Tone

if TYPE_CHECKING:
    from sapper.solver.pauses import Pause
    from sapper.solver.review import Review
    from sapper.solver.verdicts import Judgement

_MOST_CELLS_FOR_PACE = 255 * 255

_TONES: dict[Verdict, Tone] = {
    Verdict.SAFE: "good",
    Verdict.BLUNDER: "bad",
    Verdict.NEEDLESS_GUESS: "bad",
}
_MARKED: dict[Verdict, HighlightKind] = {
    Verdict.BLUNDER: "blunder",
    Verdict.NEEDLESS_GUESS: "needless guess",
    Verdict.FORCED_GUESS: "forced guess",
}


class Pace(NamedTuple):
    """A game's progress. Item `n` of each list is for the moment after `n` events."""

    bbbv: int
    solved: list[int]
    seconds: list[float]

    @classmethod
    def of(cls, replay: Replay) -> Self:
        """Play a game through."""
        game, units = replay.game(0), bbbv_units(replay.layout.grid, replay.layout.labels)
        unit_of = {index: number for number, unit in enumerate(units) for index in unit}
        opened, shown, solved = set[int](), Counter[int](), [0]
        for event in replay.events:
            count = solved[-1]
            for index in filter(unit_of.__contains__, event.apply(game).indices):
                if (game[game.grid.cell(index)] in DIGITS) != (index in opened):
                    unit = unit_of[index]
                    count -= shown[unit] == len(units[unit])
                    opened ^= {index}
                    shown[unit] += 1 if index in opened else -1
                    count += shown[unit] == len(units[unit])
            solved.append(count)
        return cls(len(units), solved, [0.0, *(seconds for seconds, _ in replay.events)])

    def behind(self, win: "Pace", place: int) -> float:
        """Return the seconds lost by a place against a win that had no undo; below 0, gained.

        The layouts differ, so the two are compared at the same share of their 3BV.
        """
        same_share = -(-self.solved[place] * win.bbbv // self.bbbv)
        then = min(bisect_left(win.solved, same_share), len(win.solved) - 1)
        return self.seconds[place] - win.seconds[then]


def _paces(replay: Replay, best: Replay | None) -> tuple[Pace, Pace | None]:
    """Return the pace of a game, and that of the one to compare it with."""
    return Pace.of(replay), Pace.of(best) if best else None


class Report:
    """Fills up as the worker's results arrive. A *place* is a number of the replay's events."""

    def __init__(self, replay: Replay, host: Host, changed: Callable[[], object]) -> None:
        """`changed` is called when a result arrives."""
        self.marks: tuple[Highlight, ...] = ()  #: The mistakes, guesses and pauses, in order.
        self._replay = replay
        self._paces: Job[tuple[Pace, Pace | None]] = Job(host.worker, changed)
        self._figures: Job[Figures] = Job(host.worker, changed)
        self._review: Job[Review] = Job(host.worker, changed)
        if replay.layout.grid.size <= _MOST_CELLS_FOR_PACE:
            self._paces.start(partial(_paces, replay, host.saver.best_game(replay)))
        self._figures.start(partial(measure, replay))
        self._review.start(partial(jobs.review_game, replay), self._reviewed)

    def close(self) -> None:
        """Wait for no more results."""
        for job in (self._paces, self._figures, self._review):
            job.cancel()

    @property
    def pauses(self) -> "tuple[Pause, ...]":
        """The longest pauses, longest first."""
        return review.pauses if (review := self._review.result) else ()

    @property
    def risky_places(self) -> list[int]:
        """The place after each move that was not provably safe."""
        judgements = review.judgements if (review := self._review.result) else {}
        return [index + 1 for index, judged in judgements.items() if judged.risk != 0]

    def judgement(self, place: int) -> "Judgement | None":
        """Return the verdict on the move just before a place, if it has one."""
        return review.judgements.get(place - 1) if (review := self._review.result) else None

    def about_move(self, place: int) -> list[Notice]:
        """Describe the move just before a place, and say if the verdicts are missing."""
        notices = []
        if judged := self.judgement(place):
            tone = _TONES.get(judged.verdict, "key")
            notices.append(Notice(judged.text, tone=tone, stress=judged.verdict))
        elif place:
            notices.append(Notice(sentence(str(self._replay.events[place - 1].move or "undo"))))
        if error := self._review.error:
            notices.append(Notice(f"There are no verdicts: {error}.", tone="faint"))
        elif self._review.running:
            notices.append(Notice("Judging the moves...", tone="faint"))
        return notices

    def so_far(self, place: int, wasted_clicks: int | None) -> list[Notice]:
        """Return the figures up to a place."""
        if not (self._paces.result and place):
            return []
        own, _ = self._paces.result
        solved = own.solved[place]
        labels = [Label(f"{solved}/{own.bbbv}", "3BV")]
        if rate := pace(solved, own.seconds[place]):
            labels.append(Label(f"{rate:.2f}", "3BV/s"))
        if wasted_clicks is not None:
            labels.append(Label(str(wasted_clicks), "Wasted"))
        return [Notice(labels=(*labels, *self._against_the_best(place)))]

    def summary(self) -> list[Notice]:
        """Return what is known so far of the whole game: its review, figures and pauses."""
        notices = []
        if review := self._review.result:
            notices.append(Notice(" ".join(review.lessons), "Review.", "key"))
        if figures := self._figures.result:
            labels = tuple(Label(it, name) for name, it in scorecard(figures))
            against = self._against_the_best(len(self._replay.events))
            notices.append(Notice(labels=labels[:1] + against + labels[1:]))
        pauses = (Label(f"{it.seconds:.1f} s {it.name}", f"Move {it.move}") for it in self.pauses)
        if labels := tuple(pauses):
            notices.append(Notice("", "Longest pauses", "key", tip="({next_pause})", labels=labels))
        return notices

    def _against_the_best(self, place: int) -> tuple[Label, ...]:
        own, best = self._paces.result or (None, None)
        if not (own and best and own.solved[place]):
            return ()
        lost = round(own.behind(best, place), 1)
        words = f"{abs(lost):.1f} s {'behind' if lost > 0 else 'ahead'}" if lost else "level"
        tone: Tone = "bad" if lost > 0 else "good"
        return (Label(words, f"Best ({exact_time(best.seconds[-1])})", tone),)

    def _reviewed(self, review: "Review") -> None:
        marks = [
            Highlight(place + 1, kind, f"{cell_name(judged.cell)}: {kind}")
            for place, judged in review.judgements.items()
            if (kind := _MARKED.get(judged.verdict))
        ]
        marks += [Highlight(it.move - 1, "pause", _pause_title(it, ": ")) for it in review.pauses]
        self.marks = tuple(sorted(marks, key=attrgetter("place")))


def about_pause(pause: "Pause") -> Notice:
    """Say how long a pause was, and where its time went."""
    split = f"about {pause.thought:.1f} s of thought and {pause.travel:.1f} s of travel"
    if pause.finding is not None:
        split = f"{pause.finding:.1f} s finding, {pause.deducing:.1f} s deducing"
        split += f", {pause.travel:.1f} s of travel"
    return Notice(f"{split}.", f"{_pause_title(pause, ', ')}:", "key")


def _pause_title(pause: "Pause", separator: str) -> str:
    return separator.join(filter(None, [f"Pause of {pause.seconds:.1f} s", pause.name]))
