"""The coach: hints, the risk overlay and the reason for a loss."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from rich.text import Text

from sapper.core.cell import Cell, cell_name
from sapper.core.errors import SapperError
from sapper.core.game import Game
from sapper.core.words import listed, sentence
from sapper.store.record import Practice
from sapper.tui.background import jobs
from sapper.tui.background.worker import Worker
from sapper.tui.board.scene import Mark
from sapper.tui.playing.notes import Note, headed, risk_legend
from sapper.tui.playing.sitting import Sitting

if TYPE_CHECKING:
    from sapper.solver.analysis import Analysis
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement

LAST_STEP = 3

_MOST_NAMED = 4
# Old shading stays for a blink after a move, or the whole board would flash at every one.
_BLINK = 0.1


class Coach:
    """Asks the worker about the sitting's position, and calls `changed` when an answer is in."""

    def __init__(self, sitting: Sitting, worker: Worker, changed: Callable[[], object]) -> None:
        self.overlay = False
        self.step = 0
        self.hint: Hint | None = None
        self.judgement: Judgement | None = None
        self.analysis: Analysis | None = None
        self._fading: tuple[Analysis | None, float] = None, 0.0
        self._failure = ""
        self._sitting, self._worker, self._changed = sitting, worker, changed

    def next_step(self) -> None:
        """Give away a little more."""
        self.step += 1
        self._sitting.practise(Practice.HINT)
        if self.step == 1 and not self._first_cell_safe:
            self._ask("hint", partial(jobs.hint, self._sitting.game.position))

    def toggle_overlay(self) -> None:
        """Shade the covered cells, or stop."""
        self.overlay = not self.overlay
        if self.overlay:
            self._sitting.practise(Practice.OVERLAY)
        self._analyse()

    def forget_hint(self) -> None:
        """Put the hint away."""
        self._worker.drop("hint")
        self.step, self.hint, self._failure = 0, None, ""

    def flags_changed(self) -> None:
        """Flags prove nothing: risks stand, and so does a hint that is being followed."""
        if self.hint is None:
            self.forget_hint()

    def position_changed(self) -> None:
        """Drop all that was said or asked of the old position."""
        self.forget_hint()
        self._worker.drop("judgement")
        self.judgement = None
        self._analyse()
        if self._sitting.game.lost and (replay := self._sitting.record.replay):
            self._ask("judgement", partial(jobs.judge_last, replay))

    def dismiss(self) -> None:
        """Wait for no more answers."""
        self._worker.drop("hint", "analysis", "judgement")

    @property
    def shading(self) -> Callable[[Cell], float] | None:
        """The risk of each cell, to shade it by."""
        old, until = self._fading
        analysis = self.analysis or (old if self.overlay and monotonic() < until else None)
        return analysis.risk if analysis else None

    @property
    def marks(self) -> dict[Cell, Mark]:
        """The cells to light up."""
        if self.judgement:
            return better_move(self.judgement)
        hint = self.hint
        if hint is None or self.step == 1:
            return {}
        if self.step < LAST_STEP:
            return dict.fromkeys(_place_to_look(hint, self._sitting.game), Mark.CITED)
        return {
            **dict.fromkeys(hint.numbers, Mark.CITED),
            **dict.fromkeys(hint.mines, Mark.DANGER),
            **dict.fromkeys(hint.safe | hint.wrong_flags, Mark.SAFE),
            hint.cell: Mark.GUESS if hint.risk else Mark.SAFE,
        }

    def note(self, hint_key: str) -> Note:
        """What the coach has to say."""
        if self._sitting.game.lost:
            why = self._failure and f"The move cannot be judged. {self._failure}"
            why = self.judgement.text if self.judgement else why
            return [headed("You lost.", "bad", why)]
        if self._failure:
            return [headed("No answer.", "bad", self._failure)]
        if self._first_cell_safe and (self.step or self.overlay):
            return [Text("The first cell is always safe: open any one.")]
        if self.step:
            return [self._hint_text(hint_key)]
        return risk_legend() if self.overlay else []

    @property
    def _first_cell_safe(self) -> bool:
        return self._sitting.game.is_protected(self._sitting.record.kind.rule)

    def _hint_text(self, key: str) -> Text:
        hint = self.hint
        if hint is None:
            return Text("Thinking...", "faint")
        title = f"Hint {min(self.step, LAST_STEP)}/{LAST_STEP}."
        if self.step >= LAST_STEP:
            return headed(title, "key", hint.text)
        if self.step == 1:
            said = "No cell is provably safe: you must guess." if hint.risk else ""
            said = said or "There is a safe cell to be found."
            return headed(title, "key", said, (f" Press {key} for where to look.", "faint"))
        return headed(title, "key", _where(hint), (f" Press {key} for the answer.", "faint"))

    def _analyse(self) -> None:
        self._worker.drop("analysis")
        self._fading, self.analysis = (self.analysis, monotonic() + _BLINK), None
        self._failure = ""
        if self.overlay and not self._first_cell_safe and not self._sitting.game.over:
            self._ask("analysis", partial(jobs.solve, self._sitting.game.position))

    def _ask(self, topic: str, work: Callable[[], object]) -> None:
        """The answer goes into the attribute that is named for its topic."""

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


def _place_to_look(hint: "Hint", game: Game) -> list[Cell]:
    """The numbers that prove it; or else a patch around the cell, which is not its middle."""
    if hint.numbers:
        return sorted(hint.numbers)
    top, left = (place - place % 3 for place in hint.cell)
    patch = [(row, col) for row in range(top, top + 3) for col in range(left, left + 3)]
    return [cell for cell in patch if cell in game.grid]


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
