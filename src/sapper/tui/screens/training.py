"""The screens of a lesson and of a drill: one exercise after another on the board."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual import events

from sapper.core.grid import Cell, cell_name, describe_variant
from sapper.core.mouse import Buttons
from sapper.core.position import OPEN
from sapper.core.words import clock_face
from sapper.play.coach import Coach
from sapper.play.host import Host
from sapper.play.training.drill import Drill
from sapper.play.training.study import Study
from sapper.tui import game_notes as notes
from sapper.tui.appearance import Appearance
from sapper.tui.board.scene import Scene
from sapper.tui.game_notes import Note, figure
from sapper.tui.keys import move_cursor
from sapper.tui.screens.board_screen import BoardScreen, follow_buttons

_Trainer = TypeVar("_Trainer", Study, Drill)

_TICK = 0.25
_NO_CURSOR = -1, -1
_SOLVING = (("open", "open"), ("flag", "flag"), ("hint", "hint"), ("why", "why"))
_ALWAYS = (("help", "help"), ("quit", "quit"))


class _TrainingScreen(BoardScreen, Generic[_Trainer]):
    """Passes the player's commands to the trainer, which holds all the state of the exercise."""

    def __init__(self, trainer: _Trainer, host: Host, appearance: Appearance) -> None:
        self.trainer: _Trainer = trainer
        self._host, self._buttons = host, Buttons()
        super().__init__(Scene(trainer.exercise.game, trainer.exercise.cursor), appearance)

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)

    @property
    def coach(self) -> Coach:
        return self.trainer.exercise.coach

    @property
    @abstractmethod
    def has_cursor(self) -> bool:
        """Whether the player may point at cells."""

    def put_cursor(self, cell: Cell) -> None:
        if self.has_cursor:
            self.scene.cursor = self.trainer.exercise.cursor = cell

    def show(self) -> None:
        exercise = self.trainer.exercise
        cursor = exercise.cursor if self.has_cursor else _NO_CURSOR
        if self.scene.game is not exercise.game:
            self.scene = Scene(exercise.game, cursor)
            self.fit()
            return
        self.scene.cursor = cursor
        self.scene.marks, self.scene.risk = self.trainer.marks, self.coach.shading
        super().show()

    def note(self) -> Note:
        note: Note = [notes.notice(told, self.appearance.keys) for told in self.trainer.notices]
        if self.coach.shading:
            note += notes.risk_legend(self.scene, self.places.size)
        if trouble := self._host.saver.trouble:
            note.append(notes.headed("Progress is not being saved:", "bad", f"{trouble}."))
        return note

    def act(self, action: str) -> None:
        exercise = self.trainer.exercise
        if self.has_cursor and (cell := move_cursor(exercise.game, exercise.cursor, action)):
            exercise.cursor = cell
            self.go_to(cell)
        else:
            super().act(action)

    def take(self, event: events.Event) -> None:
        on_note = isinstance(event, events.MouseDown) and event.screen_offset in self.places.note
        if on_note and self.trainer.waiting:  # Or the press would turn a page, and the release too.
            self._do_open()
            self.show()
        else:
            super().take(event)

    @property
    def more_key(self) -> str:
        return self.appearance.keys["open"] if self.trainer.waiting else super().more_key

    def point(self, event: events.MouseEvent, cell: Cell | None) -> None:
        gesture = follow_buttons(self._buttons, event)
        if gesture and self.trainer.waiting:
            self._do_open()
        elif gesture and cell:
            self.put_cursor(cell)
            self.trainer.move(gesture.move(self.trainer.exercise.game, cell))

    def _counters(self) -> tuple[Text, Text]:
        """The mines that are left, where the total is known; and the cursor with its risk."""
        exercise = self.trainer.exercise
        known = exercise.task.position.mine_total is not None
        left = 0 if exercise.game.won else exercise.game.mines_left
        where = Text(f"{cell_name(exercise.cursor):>3}", "key")
        return (
            figure("Mines", left) if known else Text(),
            notes.risk_at(self.coach, exercise.cursor) + where if self.has_cursor else Text(),
        )

    def _about_hidden_numbers(self) -> Note:
        """What the sign O means, if the board has one."""
        words = "The letter O is an open cell whose number does not matter."
        return [Text(words, "faint")] if OPEN in self.trainer.exercise.task.position.signs else []

    def _press(self, what: str) -> Text:
        return Text.assemble((self.appearance.keys["open"], "key"), (f" or click: {what}", "faint"))

    def _tick(self) -> None:
        self._host.saver.catch_up()
        self.show()

    def _do_open(self) -> None:
        exercise = self.trainer.exercise
        if not self.trainer.waiting:
            self.trainer.move(exercise.game.choosing(exercise.cursor))
        elif self.pad.at_last_page:
            self._go_on()
        else:
            self.pad.turn_page()

    def _go_on(self) -> None:
        self.trainer.go_on()

    def _do_flag(self) -> None:
        exercise = self.trainer.exercise
        self.trainer.move(exercise.game.toggling(exercise.cursor))

    def _do_hint(self) -> None:
        exercise = self.trainer.exercise
        all_said = exercise.explained and self.pad.at_last_page and not exercise.solved
        if self.coach.stage and not all_said:
            super()._do_hint()
        else:
            exercise.hint()

    def _do_why(self) -> None:
        self.trainer.exercise.clear()
        super()._do_why()

    def _do_back(self) -> None:
        exercise = self.trainer.exercise
        if exercise.notice and not self.trainer.waiting:
            exercise.clear()
        else:
            self.dismiss()

    def _do_help(self) -> None:
        from sapper.tui.screens.help import Help

        self.app.push_screen(Help(self.appearance))

    def _do_quit(self) -> None:
        self.app.exit()


class LessonScreen(_TrainingScreen[Study]):
    """A lesson: its proof to watch, and then its exercises."""

    @property
    def has_cursor(self) -> bool:
        return self.trainer.number > 0

    def status(self) -> tuple[list[Text], Text, Text]:
        study = self.trainer
        part = f"position {study.number} of {len(study.lesson.tasks)}" if study.number else "watch"
        return [Text(study.lesson.title, "bold"), Text(part)], *self._counters()

    def note(self) -> Note:
        study, note = self.trainer, super().note()
        if not study.waiting:
            if study.exercise.notice:
                return note
            return [*note, *self._about_hidden_numbers(), notes.controls(self.appearance.keys)]
        if study.begins:
            note += self._about_hidden_numbers()
        if study.finished:
            note.append(notes.headed("Lesson complete!", "good"))
        return [*note, self._press(study.next_step)]

    def footer(self) -> Sequence[tuple[str, str]]:
        doing = [("open", "next")] if self.trainer.waiting else [*_SOLVING]
        if not self.trainer.number:
            doing.append(("step_back", "step back"))
        return *doing, ("retry", "restart"), ("back", "lessons"), *_ALWAYS

    def act(self, action: str) -> None:
        study = self.trainer
        if study.number or action in ("open", "back", "help", "quit", "retry"):
            super().act(action)
        elif action in ("more", "hint", "right"):
            self._do_open()
        elif action in ("step_back", "left"):
            study.go_back()

    def _go_on(self) -> None:
        if self.trainer.finished:
            self.dismiss()
        else:
            self.trainer.go_on()

    def _do_retry(self) -> None:
        self.trainer.restart()


class DrillScreen(_TrainingScreen[Drill]):
    """One puzzle after another."""

    @property
    def has_cursor(self) -> bool:
        return True

    def on_mount(self) -> None:
        self.trainer.on_change = self.show

    def on_unmount(self) -> None:
        self.trainer.close()

    def on_screen_suspend(self) -> None:
        self.trainer.pause(True)

    def on_screen_resume(self) -> None:
        self.trainer.pause(False)

    def status(self) -> tuple[list[Text], Text, Text]:
        drill, (mines, cursor) = self.trainer, self._counters()
        labels = [Text("Drill", "bold"), Text(drill.kind.level)]
        if drill.pattern:
            labels.append(Text(drill.pattern, "key"))
        if drill.card:
            labels.append(Text(f"your game {drill.card.game}", "good"))
        right = sum(answer.correct for answer in drill.answers)
        figures = [mines, figure("Time", clock_face(drill.seconds))]
        if drill.answers:
            figures.append(figure("Right", f"{right}/{len(drill.answers)}"))
        if drill.due:
            figures.append(figure("Due", f"{drill.due:,}"))
        return labels, Text("  ").join(filter(None, figures)), cursor

    def note(self) -> Note:
        drill, note = self.trainer, super().note()
        if drill.waiting:
            return note if self.coach.step else [*note, self._press("the next puzzle")]
        if not drill.exercise.notice:
            note += self._about_hidden_numbers()
        variant = " ".join(describe_variant(drill.exercise.game.grid))
        return [*note, Text(variant, "faint")] if variant else note

    def footer(self) -> Sequence[tuple[str, str]]:
        doing = [("open", "next")] if self.trainer.waiting else [*_SOLVING, ("new", "skip")]
        proof = self.coach.proof
        if self.trainer.waiting and proof and proof.steps[1:] and not self.coach.step:
            doing.append(("hint", "each step"))
        return *notes.proof_actions(self.coach)[:2], *doing, ("back", "game"), *_ALWAYS

    def _do_new(self) -> None:
        self.trainer.skip()
