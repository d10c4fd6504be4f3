"""The coach: a hint in its stages, the risk overlay, and the reason for a loss."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sapper.core.errors import SapperError
from sapper.core.grid import Cell, Grid, cell_name
from sapper.core.words import listed, sentence
from sapper.play import jobs
from sapper.play.attempt import Attempt
from sapper.play.record import Practice

if TYPE_CHECKING:
    from sapper.solver.analysis import Analysis
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement

LAST_STAGE = 3

_MOST_NAMED = 4
# Old shading stays for a blink after a move, or the whole board would flash at every one.
_BLINK = 0.1


class Mark(Enum):
    """What is pointed out about a cell."""

    CITED = auto()  # A number that a hint speaks of, or a place where it says to look.
    SAFE = auto()
    DANGER = auto()  # A mine that is proved.
    GUESS = auto()


class Notice(NamedTuple):
    """Something to tell the player. `tone` is `key`, `good`, `bad` or `faint`."""

    text: str
    title: str = ""
    tone: str = ""
    next_stage: str = ""  #: What asking for the hint again would give: `the answer`.


class Coach:
    """Asks the worker about an attempt's position, and calls `changed` when an answer is in."""

    def __init__(self, attempt: Attempt, changed: Callable[[], object]) -> None:
        self.overlay = False
        self.stage = 0
        self.hint: Hint | None = None
        self.judgement: Judgement | None = None
        self.analysis: Analysis | None = None
        self._fading: tuple[Analysis | None, float] = None, 0.0
        self._failure = ""
        self._attempt, self._worker, self._changed = attempt, attempt.host.worker, changed

    def next_stage(self) -> None:
        """Give away a little more of the hint."""
        self.stage += 1
        self._attempt.use_help(Practice.HINT)
        if self.stage == 1 and not self._attempt.protected:
            self._ask("hint", partial(jobs.hint, self._attempt.game.position))

    def toggle_overlay(self) -> None:
        """Shade the covered cells, or stop."""
        self.overlay = not self.overlay
        self._analyse()

    def forget_hint(self) -> None:
        """Put the hint away."""
        self._worker.drop("hint")
        self.stage, self.hint, self._failure = 0, None, ""

    def flags_changed(self) -> None:
        """Drop a hint that is still being worked out. One that is being followed stays."""
        if self.hint is None:
            self.forget_hint()

    def position_changed(self) -> None:
        """Drop all that was said or asked about the old position."""
        self.forget_hint()
        self._worker.drop("judgement")
        self.judgement = None
        self._analyse()
        if self._attempt.game.lost and (replay := self._attempt.record.replay):
            self._ask("judgement", partial(jobs.judge_last, replay))

    def dismiss(self) -> None:
        """Wait for no more answers."""
        self._worker.drop("hint", "analysis", "judgement")

    @property
    def shading(self) -> Callable[[Cell], float] | None:
        """The risk of each cell, to shade it by."""
        old, until = self._fading
        fading = self.overlay and self._attempt.host.clock() < until
        analysis = self.analysis or (old if fading else None)
        return analysis.risk if analysis else None

    @property
    def marks(self) -> dict[Cell, Mark]:
        """The cells to light up."""
        if self.judgement:
            return better_move(self.judgement)
        hint = self.hint
        if hint is None or self.stage == 1:
            return {}
        if self.stage < LAST_STAGE:
            return dict.fromkeys(_place_to_look(hint, self._attempt.game.grid), Mark.CITED)
        return {
            **dict.fromkeys(hint.numbers, Mark.CITED),
            **dict.fromkeys(hint.mines, Mark.DANGER),
            **dict.fromkeys(hint.safe | hint.wrong_flags, Mark.SAFE),
            hint.cell: Mark.GUESS if hint.risk else Mark.SAFE,
        }

    @property
    def notice(self) -> Notice | None:
        """What the coach has to say."""
        if self._attempt.game.lost:
            why = self._failure and f"The move cannot be judged. {self._failure}"
            return Notice(self.judgement.text if self.judgement else why, "You lost.", "bad")
        if self._failure:
            return Notice(self._failure, "No answer.", "bad")
        if self._attempt.protected and (self.stage or self.overlay):
            return Notice("The first cell is always safe: open any one.")
        return self._hint_notice() if self.stage else None

    def _hint_notice(self) -> Notice:
        hint = self.hint
        if hint is None:
            return Notice("Thinking...", tone="faint")
        title = f"Hint {min(self.stage, LAST_STAGE)}/{LAST_STAGE}."
        if self.stage >= LAST_STAGE:
            return Notice(hint.text, title, "key")
        if self.stage == 1:
            said = "No cell is provably safe: you must guess." if hint.risk else ""
            said = said or "There is a safe cell to be found."
            return Notice(said, title, "key", "where to look")
        return Notice(_where(hint), title, "key", "the answer")

    def _analyse(self) -> None:
        attempt = self._attempt
        self._worker.drop("analysis")
        self._fading, self.analysis = (self.analysis, attempt.host.clock() + _BLINK), None
        self._failure = ""
        if self.overlay and not attempt.protected and not attempt.game.over:
            attempt.use_help(Practice.OVERLAY)
            self._ask("analysis", partial(jobs.solve, attempt.game.position))

    def _ask(self, topic: str, work: Callable[[], object]) -> None:
        """Have the answer put into the attribute that is named for its topic."""

        def answered(answer: object) -> None:
            setattr(self, topic, answer)
            self._changed()

        def failed(error: SapperError) -> None:
            self._failure = sentence(error)
            self._changed()

        self._worker.ask(topic, work, answered, failed)


def better_move(judgement: "Judgement") -> dict[Cell, Mark]:
    """The cell that would have been a better choice, if there was one."""
    if judgement.best_cell is None or judgement.best_cell == judgement.cell:
        return {}
    return {judgement.best_cell: Mark.GUESS if judgement.best_risk else Mark.SAFE}


def _place_to_look(hint: "Hint", grid: Grid) -> list[Cell]:
    """The numbers that prove it; or else a patch around the cell, which is not its middle."""
    if hint.numbers:
        return sorted(hint.numbers)
    top, left = (place - place % 3 for place in hint.cell)
    patch = [(row, col) for row in range(top, top + 3) for col in range(left, left + 3)]
    return [cell for cell in patch if cell in grid]


def _where(hint: "Hint") -> str:
    if hint.risk:
        return "The best guess is among the lit cells."
    if not hint.numbers:
        return "Count the mines that are left, and look at the lit cells."
    numbers = sorted(hint.numbers)
    where = f"at {listed(map(cell_name, numbers))}"
    if len(numbers) > _MOST_NAMED:
        where = f"from {cell_name(numbers[0])} to {cell_name(numbers[-1])}"
    total = ", and count the mines that are left" if hint.with_total else ""
    return f"Look at the lit number{'s' * (len(numbers) > 1)} {where}{total}."
