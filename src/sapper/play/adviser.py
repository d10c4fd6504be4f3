"""The adviser: a hint in its stages, a proof step by step, and the overlay of risks."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from sapper.core.errors import SapperError
from sapper.core.grid import Cell, Grid, cell_name
from sapper.core.words import listed, plural, sentence
from sapper.drawing.scene import Marks, Risks, hint_marks, main_numbers, place_marks, step_marks
from sapper.play.host import Host, Job
from sapper.play.view import Notice, Option, options, working

if TYPE_CHECKING:
    from sapper.solver.hints import Hint

#: The stages of a hint: whether a cell is safe, where to look, and the answer.
WHETHER, WHERE, ANSWER = 1, 2, 3

_MOST_NAMED = 4
_AT_A_GLANCE = 190  # Characters: three lines of 80 columns, with a title and a key.
# Old risks stay for so many seconds after a move, or the whole board would flash at every one.
_BLINK = 0.1


class Subject(Protocol):
    """What the adviser needs from an activity: the slow work that answers each question."""

    @property
    def grid(self) -> Grid:
        """Its grid."""

    @property
    def standing_proof(self) -> "Hint | None":
        """A proof that is on show without being asked for, such as the one that a loss missed."""

    def hint_work(self, cell: Cell | None) -> "Callable[[], Hint] | None":
        """Return the work that proves a cell, or finds a hint; None if there is nothing to find.

        Raise a SapperError to refuse the question.
        """

    def risks_work(self) -> Callable[[], Risks] | None:
        """Return the work that finds the risks; None if there are none to show."""


class Adviser:
    """Keeps track of how much help is on show, and puts it into marks and words."""

    def __init__(self, subject: Subject, host: Host, changed: Callable[[], object]) -> None:
        """`changed` is called when an answer has come from the worker."""
        self.stage = 0  #: Of the hint that was asked for; 0 if none was.
        self.step = 0  #: The step of the proof that is shown, from 1; or 0 for the whole.
        self.overlay = False
        self.asked_why = False
        self._subject, self._clock = subject, host.clock
        self._hint: Job[Hint] = Job(host.worker, changed)
        self._risks: Job[Risks] = Job(host.worker, changed)
        self._old_risks: Risks | None = None
        self._old_until = 0.0

    def give_more(self) -> None:
        """Show the hint's next stage or the proof's next step; after the last, the whole again."""
        if self.steps:
            self.step = (self.step + 1) % (self.steps + 1)
        elif self.stage:
            self.stage = min(self.stage + 1, ANSWER)
        else:
            self.ask(WHETHER)

    def ask(self, stage: int, cell: Cell | None = None) -> None:
        """Show a hint from some stage on; or, for a cell, its proof or else its risk."""
        self.put_away()
        self.asked_why = cell is not None
        try:
            work = self._subject.hint_work(cell)
        except SapperError as error:
            self._hint.error = error
            return
        self.stage = stage
        if work:
            self._hint.start(work)

    def turn_step(self, steps: int) -> None:
        """Go so many steps of the proof forward, or back."""
        if self.steps:
            self.step = max(0, min(self.step + steps, self.steps))

    def toggle_overlay(self) -> None:
        """Show the risks, or stop."""
        self.overlay = not self.overlay
        self.step = self.step if self.proof else 0
        self._find_risks()

    def put_away(self) -> None:
        """Drop the hint. The overlay stays."""
        self._hint.cancel()
        self.stage, self.step, self.asked_why = 0, 0, False

    def position_changed(self) -> None:
        """Drop the hint, and find the risks again."""
        self.put_away()
        self._find_risks()

    def close(self) -> None:
        """Drop the hint and the risks, and wait for no more answers."""
        self.put_away()
        self._risks.cancel()

    @property
    def hint(self) -> "Hint | None":
        """The hint that was asked for, once it has been found."""
        return self._hint.result

    @property
    def proof(self) -> "Hint | None":
        """The answer that is on show."""
        if self.stage:
            return self.hint if self.stage == ANSWER else None
        return self._subject.standing_proof

    @property
    def steps(self) -> int:
        """How many steps of the proof can be watched. A proof of one step is only shown whole."""
        return len(self.proof.steps) if self.proof and self.proof.steps[1:] else 0

    @property
    def risks(self) -> Risks | None:
        """The risks to show. A step of a proof is shown without."""
        if self.step or not self.overlay:
            return None
        return self._risks.result or (self._old_risks if self._clock() < self._old_until else None)

    @property
    def marks(self) -> Marks:
        """The cells to light up."""
        if proof := self.proof:
            return step_marks(proof, self.step) if self.step else hint_marks(proof)
        if self.hint and self.stage == WHERE:
            return place_marks(self.hint, self._subject.grid)
        return {}

    @property
    def focus(self) -> tuple[Cell, ...]:
        """The lit cells, beginning with the one that an answer is about."""
        return (self.proof.cell, *self.marks) if self.proof and not self.step else (*self.marks,)

    @property
    def notice(self) -> Notice | None:
        """A step of the proof, the hint that was asked for, or why there is no answer."""
        if (proof := self.proof) and self.step:
            title, text = f"Step {self.step}/{len(proof.steps)}.", proof.steps[self.step - 1].text
            return Notice(text, title, "good" if self.step == len(proof.steps) else "key")
        if error := self._hint.error or self._risks.error:
            return Notice(sentence(error), "No answer.", "bad")
        if self.hint is None:
            return working("Thinking...") if self.stage else None
        title = "Why." if self.asked_why else f"Hint {self.stage}/{ANSWER}."
        if self.stage == WHETHER:
            return Notice(_whether(self.hint), title, "key", tip="Press {hint} for where to look.")
        if self.stage == WHERE:
            return Notice(_where(self.hint), title, "key", tip="Press {hint} for the answer.")
        return with_proof(Notice("", title, "key"), self.hint)

    @property
    def onward(self) -> tuple[str, ...]:
        """The commands that move on from the notice."""
        return ("hint", "more") if self.stage == ANSWER else ("more",)

    @property
    def options(self) -> tuple[Option, ...]:
        """What can be done while a proof is watched."""
        return options(step_back="step back", more="step on", back="close") if self.step else ()

    def _find_risks(self) -> None:
        self._old_risks, self._old_until = self._risks.result, self._clock() + _BLINK
        self._risks.cancel()
        if self.overlay and (work := self._subject.risks_work()):
            self._risks.start(work)


def with_proof(notice: Notice, proof: "Hint") -> Notice:
    """Return a notice with a short proof as its text, or with the summary of a longer one."""
    if not proof.steps[1:]:
        return replace(notice, text=proof.text)
    if len(proof.text) <= _AT_A_GLANCE:
        return replace(notice, text=proof.text, tip="Press {hint} for each step.")
    tip = f"Press {{hint}} for the proof in {len(proof.steps)} steps."
    return replace(notice, text=proof.summary, tip=tip)


def _whether(hint: "Hint") -> str:
    """Word a hint's first stage, which says only whether any cell is safe."""
    if hint.risk:
        return "No cell is provably safe: you must guess."
    safe, wrong = "There is a safe cell to be found.", len(hint.wrong_flags)
    flags = "One of your flags is" if wrong == 1 else f"{plural(wrong, 'flag')} are"
    return f"{flags} wrong. {safe}" if wrong else safe


def _where(hint: "Hint") -> str:
    """Word a hint's second stage, which says where to look."""
    if hint.risk:
        return "The best guess is among the lit cells."
    if not (numbers := main_numbers(hint)):
        count = "Count the mines that are left, and look" if hint.with_total else "Look"
        return f"{count} at the lit cells."
    where = f"at {listed(map(cell_name, numbers))}"
    if len(numbers) > _MOST_NAMED:
        where = f"from {cell_name(numbers[0])} to {cell_name(numbers[-1])}"
    total = ", and count the mines that are left" if hint.with_total else ""
    return f"Look at the lit {'numbers' if len(numbers) > 1 else 'number'} {where}{total}."
