"""The solver's answer to a position that keeps changing, as marks on cells and plain notices."""

from collections.abc import Callable, Collection
from functools import partial

from sapper.core.cut import name_edges
from sapper.core.errors import SapperError
from sapper.core.grid import Cell, cell_name
from sapper.core.position import DIGITS, OPEN
from sapper.core.words import capitalised, sentence
from sapper.drawing.scene import Mark, Marks
from sapper.play.coach import LAST_STAGE, Guide, Notice, whole_proof
from sapper.play.host import Host
from sapper.play.question import Answer, Question, answer

#: How long the old answer stays after an edit. Without that, the board would flash at every key.
LINGER_SECONDS = 0.15


class LiveAnswer(Guide):
    """Asks the worker again after each edit, and calls `changed` when an answer is in."""

    def __init__(self, question: Question, host: Host, changed: Callable[[], object]) -> None:
        super().__init__()
        self.overlay, self.stage = True, LAST_STAGE
        self.answer: Answer | None = None  #: None while it is being worked out.
        self._question = question
        self._host, self._changed = host, changed
        self._old_answer: Answer | None = None
        self._old_until = 0.0
        self._failure = ""

    def ask(self, question: Question, why: Cell | None = None) -> None:
        """Drop the old answer, and find the hint for a question, or the proof for a cell."""
        if question.position.grid != self._question.position.grid:
            self._old_answer = None
        elif self.answer:
            self._old_answer, self._old_until = self.answer, self._host.clock() + LINGER_SECONDS
        self._question, self.asked_why = question, why is not None
        self.answer, self.hint, self.step, self._failure = None, None, 0, ""
        work = partial(answer, question._replace(why=why))
        self._host.worker.ask("answer", work, self._answered, self._failed)

    def ask_why(self, cell: Cell) -> None:
        if self._question.trusted[cell] in DIGITS + OPEN:
            self.step, self._failure = 0, f"{cell_name(cell)} is open: ask about a covered cell."
        else:
            self.ask(self._question, cell)

    def back_to_hint(self) -> None:
        """Go back one level: from a step to its whole proof, or from a cell's proof to the hint."""
        if self.asked_why and not self.step:
            self.ask(self._question)
        self.step = 0
        if self.answer:
            self._failure = ""

    @property
    def cells_of_interest(self) -> Collection[Cell]:
        """The numbers that clash, or else the safe cells, or else the best guess."""
        if self.answer is None:
            return ()
        if self.answer.conflict:
            return self.answer.conflict.numbers
        return self.answer.proved.safe or ([self.hint.cell] if self.hint else ())

    @property
    def shading(self) -> Callable[[Cell], float | None] | None:
        """The risk of each covered cell, to shade it by. A step of a proof is shown without."""
        shown = self._shown
        return shown.scene.risk if shown and self.overlay and not self.step else None

    @property
    def marks(self) -> Marks:
        doubts: Marks = dict.fromkeys(self._question.doubtful, Mark.DOUBTFUL)
        if self._shown and self._shown.conflict:
            return dict.fromkeys(sorted(self._shown.conflict.numbers), Mark.CLASH) | doubts
        return super().marks | doubts

    @property
    def notice(self) -> Notice:
        """The hint, a step of its proof, or why there is none."""
        if self.hint and self.step:
            return self._step_notice(self.hint)
        if self._failure:
            return Notice(self._failure, "No answer.", "bad")
        if (shown := self._shown) is None:
            return Notice("Thinking...", tone="faint")
        if shown.conflict:
            reason = capitalised(shown.conflict.text.partition(": ")[2])
            cut = shown.fitting_cut
            fits = f" It fits if the board goes on beyond {name_edges(cut)}." if cut else ""
            return Notice(f"{reason}.{fits}", "No layout fits.", "bad")
        if shown.hint:
            title = "Why." if shown.question.why else "Hint."
            return whole_proof(shown.hint, Notice("", title, "key"))
        return Notice(shown.why_no_hint)

    @property
    def _shown(self) -> Answer | None:
        if self.answer is None and self._host.clock() < self._old_until:
            return self._old_answer
        return self.answer

    def _answered(self, found: Answer) -> None:
        self.answer, self.hint = found, found.hint
        self._changed()

    def _failed(self, error: SapperError) -> None:
        self._failure = sentence(error)
        self._changed()
