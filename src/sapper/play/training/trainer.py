"""The trainer: what a lesson and a drill share, which is one exercise after another."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sapper.core.game import Game, Move
from sapper.core.grid import Cell
from sapper.core.mouse import Gesture
from sapper.core.position import OPEN
from sapper.core.replay import Practice
from sapper.drawing.scene import Mark, Marks, Scene
from sapper.play import jobs
from sapper.play.activity import GESTURES, PENCIL_COMMANDS, GameActivity
from sapper.play.adviser import ANSWER, WHERE
from sapper.play.host import Worker
from sapper.play.training.exercise import Exercise, Goal, Reply, nearest
from sapper.play.view import RISK_LEGEND, Command, Notice, options

if TYPE_CHECKING:
    from sapper.solver.hints import Hint

SOLVING = options(open="open", flag="flag", hint="hint", why="why")

# On a board up to this size a proof is found within a frame or two, so it needs no worker.
_PROVED_AT_ONCE = 200


class Trainer(GameActivity):
    """A wrong move changes nothing on the board: it is explained, and the player tries again."""

    exercise: Exercise
    _reply = Reply()  # To the last move, until it is put away.

    @property
    def game(self) -> Game:
        return self.exercise.game

    @property
    def waiting(self) -> bool:
        """Whether there is no move to make, so that `open` goes on to what comes next."""
        return self.exercise.solved

    def tick(self) -> None:
        self.host.saver.catch_up()
        super().tick()

    def _put_up(self, exercise: Exercise, *, at_once: bool = False) -> None:
        """Go to an exercise. With `at_once`, its proofs do not go to the worker."""
        self.exercise, self._reply = exercise, Reply()
        at_once = at_once or self.grid.size <= _PROVED_AT_ONCE
        self._put_up_board(exercise.start, self.host._replace(worker=Worker()) if at_once else None)

    @abstractmethod
    def _go_on(self) -> None:
        """Go to what comes next, when there is no move to make."""

    def _take(self, command: Command) -> None:
        if command.name in PENCIL_COMMANDS:
            if not self.waiting:
                self._clear()
                super()._take(command)
        elif command.name not in GESTURES:
            super()._take(command)
        elif not self.waiting:
            self.cursor = command.cell or self.cursor
            self._move(Gesture(command.name).move(self.game, self.cursor))
        elif command.name == "open":
            self._go_on()

    def _move(self, move: Move) -> None:
        exercise, adviser = self.exercise, self.adviser
        adviser.put_away()
        self._reply = exercise.move(move)
        if exercise.solved:
            self._pencil.clear()
        if self._reply.opened:
            self._position_changed()
        if self._reply.to_prove:
            helped = exercise.helped  # Nobody asked for this proof.
            adviser.ask(ANSWER, self._reply.to_prove)
            exercise.helped = helped
        if exercise.solved and exercise.task.goal is Goal.GUESS and not adviser.overlay:
            adviser.toggle_overlay()

    def _clear(self) -> None:
        """Put away whatever is being said or shown."""
        self._reply = Reply()
        self.adviser.put_away()

    def _do_hint(self) -> None:
        """Go on with what is being explained; or, once all of it is said, begin a hint."""
        exercise, adviser = self.exercise, self.adviser
        all_said = adviser.asked_why and adviser.step == adviser.steps
        if exercise.solved or (adviser.stage and not all_said):
            if adviser.stage:
                adviser.give_more()
            return
        self._clear()
        if exercise.task.goal is Goal.GUESS:
            adviser.toggle_overlay()
        elif exercise.to_open:
            adviser.ask(WHERE)  # The first stage would only say that there is a safe cell.
        else:
            adviser.ask(ANSWER, nearest(exercise.to_flag, self.cursor))

    def _do_why(self) -> None:
        self._clear()
        super()._do_why()

    def _do_back(self) -> None:
        if self._remark and not self.waiting:
            if self._remark == self._pencil.notice(self.game):
                self._pencil.clear()
            self._clear()
        else:
            self._leave()

    def _leave(self) -> None:
        self._requests.append(Command("close"))

    def _advice_work(self, game: Game, cell: Cell | None) -> "Callable[[], Hint]":
        cell = cell or min(self.exercise.task.missed, default=None)
        return partial(jobs.advise, game.position, game.seen, cell)

    def _note_help(self, _reason: Practice, /) -> None:
        self.exercise.helped |= not self.exercise.solved

    @property
    def _known_mines_left(self) -> int | None:
        return None if self.exercise.task.position.mine_total is None else self._mines_left

    @property
    def _remark(self) -> Notice | None:
        """The verdict on the last move, with its proof; or else what the adviser has to say."""
        advice, verdict = self.adviser.notice, self._reply.verdict
        if advice is None or self.adviser.step:
            return advice or verdict or self._pencil.notice(self.game)
        if verdict:
            proof = self.adviser.proof
            if verdict.tone == "bad" and proof and advice.text == proof.summary:
                # The verdict's title says what the summary's first sentence does.
                advice = replace(advice, text=proof.summary.partition(". ")[2])
            return replace(advice, title=verdict.title, tone=verdict.tone)
        if self.adviser.asked_why:
            return advice
        if (proof := self.adviser.proof) and self.exercise.task.goal is Goal.CHORD:
            advice = replace(advice, text=f"{advice.text} {self.exercise.way_to_chord(proof.cell)}")
        return replace(advice, title="Hint.")

    def _marks(self) -> Marks:
        marks = self.adviser.marks or dict(self._reply.counterexample) or self._pencil_marks
        return marks or dict.fromkeys(self.exercise.lit, Mark.CITED)

    def _scene(self) -> Scene:
        return Scene.of_game(self.game, self._marks(), self.adviser.risks)

    @property
    def _instruction(self) -> Notice:
        task = self.exercise.task
        missed = "You missed it in one of your games, beside the lit numbers."
        return Notice(missed if task.missed else task.text, self.exercise.instruction, "key")

    def _reminder(self) -> list[Notice]:
        """Give the instruction once more, after a move that was not made."""
        if self.exercise.solved or self._reply.verdict is None or self.adviser.step:
            return []
        return [Notice(self.exercise.instruction, "Try again.", "faint")]

    def _footnotes(self) -> list[Notice]:
        """Explain the risks if they are on show, and tell of any trouble with saving."""
        notices = [RISK_LEGEND] if self.adviser.risks else []
        if trouble := self.host.saver.trouble:
            notices.append(Notice(f"{trouble}.", "Progress is not being saved:", "bad"))
        return notices

    def _about_hidden_numbers(self) -> list[Notice]:
        words = "A cell that shows _ is open, and its number does not matter."
        return [Notice(words, tone="faint")] if OPEN in self.exercise.task.position.signs else []

    def _onward(self) -> tuple[str, ...]:
        return ("open", *super()._onward()) if self.waiting else super()._onward()


def way_on(to: str) -> Notice:
    """Say how to go on, and to what."""
    return Notice(to, legend="onward")
