"""The coach: a hint in its stages, a proof step by step, the overlay, and the reason for a loss."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from sapper.core.errors import SapperError
from sapper.core.game import Game
from sapper.core.grid import Cell, cell_name
from sapper.core.position import DIGITS
from sapper.core.replay import Practice, Replay
from sapper.core.setup import FAIR_RULE
from sapper.core.words import listed, plural, sentence
from sapper.drawing.scene import Marks, hint_marks, judgement_marks, place_marks, step_marks
from sapper.play import jobs
from sapper.play.host import Host

if TYPE_CHECKING:
    from sapper.solver.analysis import Analysis
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement

LAST_STAGE = 3

_MOST_NAMED = 4
_AT_A_GLANCE = 190  # Characters: three lines of 80 columns, with a title and a key.
# Old shading stays for a blink after a move, or the whole board would flash at every one.
_BLINK = 0.1


class Notice(NamedTuple):
    """Something to tell the player. `tone` is `key`, `good`, `bad` or `faint`."""

    text: str
    title: str = ""
    tone: str = ""
    next_stage: str = ""  #: What asking for the hint again would give: `the answer`.


class Subject(Protocol):
    """What is coached: an attempt, or the playback of a replay."""

    game: Game

    @property
    def protected(self) -> bool:
        """Whether the next cell is safe to open, whichever it is."""

    @property
    def fair(self) -> bool:
        """Whether the fair rule decides the next guess."""

    def use_help(self, reason: Practice, /) -> None:
        """Note that help was given."""


class Guide(ABC):
    """How much of a hint is on show: its stage, the step of its proof, and the overlay."""

    def __init__(self) -> None:
        self.overlay = False
        self.stage = 0
        self.step = 0  #: The step of the proof that is shown, from 1; or 0 for the whole.
        self.hint: Hint | None = None
        self.asked_why = False

    @property
    def proof(self) -> "Hint | None":
        """The answer that is on show, whose steps can be watched."""
        return self.hint if self.stage == LAST_STAGE else None

    def next_stage(self) -> None:
        """Show the next step of a proof, and after the last the whole again."""
        if self.proof and self.proof.steps[1:]:
            self.step = (self.step + 1) % (len(self.proof.steps) + 1)

    def turn_step(self, steps: int) -> None:
        """Go so many steps of the proof forward, or back."""
        if self.proof and self.proof.steps[1:]:
            self.step = max(0, min(self.step + steps, len(self.proof.steps)))

    @abstractmethod
    def ask_why(self, cell: Cell) -> None:
        """Show the proof that a cell is safe or a mine, or else its risk."""

    def toggle_overlay(self) -> None:
        """Shade the covered cells, or stop."""
        self.overlay = not self.overlay

    @property
    def marks(self) -> Marks:
        """The cells to light up."""
        if proof := self.proof:
            return step_marks(proof, self.step) if self.step else hint_marks(proof)
        return {}

    def _step_notice(self, proof: "Hint") -> Notice:
        last = self.step == len(proof.steps)
        title = f"Step {self.step}/{len(proof.steps)}."
        return Notice(proof.steps[self.step - 1].text, title, "good" if last else "key")


class Coach(Guide):  # pylint: disable=too-many-instance-attributes
    """Asks the worker about a game's position, and calls `changed` when an answer is in.

    Once the game is lost, the position is the one just before the last move.
    """

    def __init__(self, subject: Subject, host: Host, changed: Callable[[], object]) -> None:
        super().__init__()
        self.judgement: Judgement | None = None
        self.analysis: Analysis | None = None
        self.preferred: Cell | None = None  #: The safe cell to hint at, unless another is easier.
        self._overlooked: Hint | None = None  # The proof that the losing move missed.
        self._before_loss: Game | None = None
        self._fading: tuple[Analysis | None, float] = None, 0.0
        self._failure = ""
        self._subject, self._host, self._changed = subject, host, changed

    @property
    def proof(self) -> "Hint | None":
        return super().proof if self.stage or self.overlay else self._overlooked

    @property
    def game(self) -> Game:
        """The game to draw. A lost one is drawn as it stood before, while it is being explained."""
        return self._studied if self.stage or self.step or self.overlay else self._subject.game

    def next_stage(self) -> None:
        """Give away a little more: the hint's next stage, or the next step of a proof."""
        if self.proof and self.proof.steps[1:]:
            super().next_stage()
        elif not self.stage:
            self.forget_hint()
            self.stage = 1
            self._advise(None)
        elif self.stage < LAST_STAGE:
            self.stage += 1

    def ask_why(self, cell: Cell) -> None:
        self.forget_hint()
        self.asked_why = True
        if self._studied[cell] in DIGITS:
            self._failure = f"{cell_name(cell)} is open: ask about a covered cell."
        else:
            self.stage = LAST_STAGE
            self._advise(cell)

    def toggle_overlay(self) -> None:
        super().toggle_overlay()
        self.step = self.step if self.stage else 0
        self._analyse()

    def forget_hint(self) -> None:
        """Put the hint away."""
        self._host.worker.drop("hint")
        self.stage, self.step, self.hint, self.asked_why, self._failure = 0, 0, None, False, ""

    def flags_changed(self) -> None:
        """Drop a hint that is still being worked out. One that is being followed stays."""
        if self.hint is None:
            self.forget_hint()

    def position_changed(self, lost: Replay | None = None) -> None:
        """Drop all that was said or asked about the old position; and explain a `lost` game."""
        self.forget_hint()
        self._host.worker.drop("judgement")
        self.judgement = self._overlooked = self._before_loss = None
        self.overlay = self.overlay and not lost  # It would hide the mines.
        self._analyse()
        if lost:
            self._ask("judgement", partial(jobs.explain_loss, lost), self._loss_explained)

    def dismiss(self) -> None:
        """Wait for no more answers."""
        self._host.worker.drop("hint", "analysis", "judgement")

    @property
    def shading(self) -> Callable[[Cell], float | None] | None:
        """The risk of each cell, to shade it by. A step of a proof is shown without."""
        old, until = self._fading
        fading = self.overlay and self._host.clock() < until
        analysis = self.analysis or (old if fading else None)
        return analysis.risk if analysis and not self.step else None

    @property
    def marks(self) -> Marks:
        if self.proof:
            return super().marks
        if self.hint and self.stage > 1:
            return place_marks(self.hint, self._subject.game.grid)
        quiet = self.stage or self.overlay
        return judgement_marks(self.judgement) if self.judgement and not quiet else {}

    @property
    def notice(self) -> Notice | None:
        """What the coach has to say."""
        proof = self.proof
        if proof and self.step:
            return self._step_notice(proof)
        if self._failure:
            unjudged = self._subject.game.lost and not (
                self.judgement or self.asked_why or self.stage
            )
            title = "You lost. The move cannot be judged." if unjudged else "No answer."
            return Notice(self._failure, title, "bad")
        if self._subject.protected and (self.stage or self.overlay):
            return Notice("The first cell is always safe: open any one.")
        if self.stage:
            return self._hint_notice()
        if self._subject.game.lost and not self.overlay:
            judged = Notice(self.judgement.text if self.judgement else "", "You lost.", "bad")
            return whole_proof(proof, judged) if proof else judged
        return None

    def _hint_notice(self) -> Notice:
        hint = self.hint
        if hint is None:
            return Notice("Thinking...", tone="faint")
        notice = Notice("", "Why." if self.asked_why else f"Hint {self.stage}/{LAST_STAGE}.", "key")
        if self.stage == LAST_STAGE and hint.risk not in (0, 1) and self._subject.fair:
            return notice._replace(text=f"{hint.text} {FAIR_RULE}")
        if self.stage == LAST_STAGE:
            return whole_proof(hint, notice)
        if self.stage == 1:
            return notice._replace(text=_whether(hint), next_stage="where to look")
        return notice._replace(text=_where(hint), next_stage="the answer")

    @property
    def _studied(self) -> Game:
        """The game that questions are about: after a loss, as it stood just before."""
        game = self._subject.game
        if game.lost and self._before_loss is None:
            self._before_loss = game.copy()
            self._before_loss.undo()
        return self._before_loss or game

    def _use_help(self, reason: Practice) -> None:
        if not self._subject.game.over:
            self._subject.use_help(reason)

    def _advise(self, cell: Cell | None) -> None:
        self._use_help(Practice.HINT)
        if not self._subject.protected:
            game = self._studied
            work = partial(jobs.advise, game.position, game.seen, cell, preferred=self.preferred)
            self._ask("hint", work, partial(setattr, self, "hint"))

    def _analyse(self) -> None:
        self._host.worker.drop("analysis")
        self._fading, self.analysis = (self.analysis, self._host.clock() + _BLINK), None
        self._failure = ""
        if self.overlay and not self._subject.protected and not self._subject.game.won:
            self._use_help(Practice.OVERLAY)
            work = partial(jobs.solve, self._studied.seen)
            self._ask("analysis", work, partial(setattr, self, "analysis"))

    def _loss_explained(self, answer: "tuple[Judgement, Hint | None]") -> None:
        self.judgement, self._overlooked = answer

    def _ask(self, topic: str, work: Callable[[], object], keep: Callable[[Any], object]) -> None:
        def answered(answer: object) -> None:
            keep(answer)
            self._changed()

        def failed(error: SapperError) -> None:
            self._failure = sentence(error)
            self._changed()

        self._host.worker.ask(topic, work, answered, failed)


def whole_proof(proof: "Hint", notice: Notice) -> Notice:
    """Return `notice` with a short proof in full, or with what a longer one comes to."""
    if not proof.steps[1:]:
        return notice._replace(text=proof.text)
    if len(proof.text) <= _AT_A_GLANCE:
        return notice._replace(text=proof.text, next_stage="each step")
    return notice._replace(text=proof.summary, next_stage=f"the proof in {len(proof.steps)} steps")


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
    if not hint.numbers:
        count = "Count the mines that are left, and look" if hint.with_total else "Look"
        return f"{count} at the lit cells."
    numbers = sorted(hint.numbers)
    where = f"at {listed(map(cell_name, numbers))}"
    if len(numbers) > _MOST_NAMED:
        where = f"from {cell_name(numbers[0])} to {cell_name(numbers[-1])}"
    total = ", and count the mines that are left" if hint.with_total else ""
    return f"Look at the lit {'numbers' if len(numbers) > 1 else 'number'} {where}{total}."
