"""Studying a lesson: its words, its proof step by step, then each exercise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sapper.core.dealing import Dice, Seed
from sapper.core.game import Move
from sapper.core.symmetry import SYMMETRIES
from sapper.core.words import plural
from sapper.drawing.scene import Mark, Marks
from sapper.play.adviser import ANSWER
from sapper.play.host import Host
from sapper.play.training.exercise import SOLVED, Exercise, Goal, Task
from sapper.play.training.lessons import Lesson
from sapper.play.training.log import Bookmark, Log
from sapper.play.training.trainer import SOLVING, Trainer, way_on
from sapper.play.view import CONTROLS, Command, Label, Notice, Option, Status, View, options

_MOST_ROWS = 9  # A wider board is not stood on end, where it might not fit the window.
_PAGE_ON, _PAGE_BACK = ("open", "hint", "more", "right"), ("step_back", "left")


class CourseEntry(NamedTuple):
    """A lesson's line in the list of lessons."""

    name: str
    title: str
    about: str
    #: `done`; `with hints` if it was never finished without; the exercises solved, as `2/4`; or
    #: empty.
    state: str
    finished: bool  #: Whether it is done, without hints.
    next: bool  #: Whether it is the first lesson that is not.


def course_list(lessons: Sequence[Lesson], log: Log) -> list[CourseEntry]:
    """Return a line for each lesson, with the player's progress in it."""
    bookmarks = log.bookmarks()
    entries: list[CourseEntry] = []
    for lesson in lessons:
        solved, finished, _, done = bookmarks.get(lesson.name, Bookmark())
        begun = f"{solved}/{len(lesson.tasks)}" if solved else ""
        state = "done" if done else "with hints" if finished else begun
        is_next = not done and all(it.finished for it in entries)
        entries.append(CourseEntry(lesson.name, lesson.title, lesson.about, state, done, is_next))
    return entries


class Study(Trainer):
    """One go at a lesson. One that was left half way goes on at the exercise it had reached."""

    def __init__(self, lesson: Lesson, host: Host, seed: Seed = None) -> None:
        super().__init__(host)
        self.lesson = lesson
        self.number = 0  #: The exercise on the board, from 1; or 0 while the proof is watched.
        self._dice = Dice(seed)
        self._page = 0  # Of the watching: the words, then each step, then the moral.
        solved, _, helped, _ = host.saver.log.bookmarks().get(lesson.name, Bookmark())
        self._helped = helped  # How many exercises of this go were solved with help.
        self._go_to(solved + 1 if 0 < solved < len(lesson.tasks) else 0)

    @property
    def waiting(self) -> bool:
        return not self.number or self.exercise.solved

    @property
    def finished(self) -> bool:
        """Whether the last exercise is solved."""
        return self.number == len(self.lesson.tasks) and self.exercise.solved

    def view(self) -> View:
        return super().view() if self.number else replace(super().view(), cursor=None)

    def _take(self, command: Command) -> None:
        if self.number:
            super()._take(command)
        elif command.name in _PAGE_ON:
            self._go_on()
        elif command.name in _PAGE_BACK:
            self._turn_to(max(self._page - 1, 0))
        elif command.name not in ("why", "overlay"):  # They would upset the proof on show.
            super()._take(command)

    def _go_on(self) -> None:
        if self.finished:
            self._requests.append(Command("close"))
        elif self.number or self._at_the_moral:
            self._go_to(self.number + 1)
        else:
            self._turn_to(self._page + 1)

    def _do_retry(self) -> None:
        self._go_to(0)

    def _move(self, move: Move) -> None:
        super()._move(move)
        if self.exercise.solved:
            self._helped += self.exercise.helped
            unaided = self.finished and not self._helped
            bookmark = Bookmark(self.number, self.finished, self._helped, unaided)
            self.host.saver.log.save_bookmark(self.lesson.name, bookmark)

    def _go_to(self, number: int) -> None:
        """Put up an exercise, or for 0 the position to watch. Later exercises are turned."""
        self.number, self._page = number, 0
        self._helped = self._helped if number else 0
        task = self.lesson.tasks[number - 1] if number else Task(self.lesson.watch, Goal.ONE)
        if number > 1:
            ways = SYMMETRIES[1:] if task.position.grid.width <= _MOST_ROWS else SYMMETRIES[1:4]
            task = task.turned(ways[self._dice.below(len(ways))])
        self._put_up(Exercise(task), at_once=True)

    def _turn_to(self, page: int) -> None:
        """Show a page of the watching: 0 has the first words, and each later one a step."""
        exercise, adviser, self._page = self.exercise, self.adviser, page
        mine = None if exercise.to_open else min(exercise.to_flag, default=None)
        cell = self.lesson.prove or mine
        adviser.put_away()
        if page and (cell or exercise.to_open):
            adviser.ask(ANSWER, cell)
        if adviser.overlay != bool(page and not self._steps):  # With no proof, the risks are shown.
            adviser.toggle_overlay()
        adviser.step = 0 if self._at_the_moral else page

    @property
    def _steps(self) -> int:
        return len(self.adviser.hint.steps) if self.adviser.hint else 0

    @property
    def _at_the_moral(self) -> bool:
        return not self.number and self._page > self._steps

    def _marks(self) -> Marks:
        """With the moral, mark all that the watched position proves."""
        if not self._at_the_moral:
            return super()._marks()
        analysis = self.exercise.analysis
        marks: Marks = dict.fromkeys(analysis.safe, Mark.SAFE)
        return marks | dict.fromkeys(analysis.mines - self.lesson.watch.mines, Mark.MINE)

    def _status(self) -> Status:
        part = f"position {self.number} of {len(self.lesson.tasks)}" if self.number else "watch"
        return Status((Label(self.lesson.title), Label(part, tone="")), self._known_mines_left)

    def _notices(self) -> list[Notice]:
        exercise, remark, footnotes = self.exercise, self._remark, self._footnotes()
        if not self.number:
            return self._page_notices(footnotes)
        if self.finished:
            complete = Notice("", "Lesson complete!", "good")
            if self._helped:
                helped = f"{self._helped} of {plural(self.number, 'position')}"
                again = f"You had help with {helped}. Come back, and solve them all alone."
                complete = Notice(again, "Finished with hints.", "key")
            return [remark or SOLVED, *footnotes, complete, way_on("back to the list")]
        if exercise.solved:
            return [remark or SOLVED, *footnotes, way_on("the next position")]
        if remark:
            return [remark, *self._reminder(), *footnotes]
        return [self._instruction, *footnotes, *self._about_hidden_numbers(), CONTROLS]

    def _page_notices(self, footnotes: list[Notice]) -> list[Notice]:
        if self._at_the_moral:
            return [Notice(self.lesson.moral), *footnotes, way_on("your turn")]
        if step := self._remark:
            return [step, *footnotes, way_on("go on")]
        words = Notice(self.lesson.text, f"{self.lesson.title}.", "key")
        return [words, *footnotes, *self._about_hidden_numbers(), way_on("watch how")]

    def _onward(self) -> tuple[str, ...]:
        return super()._onward() if self.number else _PAGE_ON

    def _options(self) -> tuple[Option, ...]:
        doing = options(open="next") if self.waiting else SOLVING
        doing += () if self.number else options(step_back="step back")
        return doing + options(retry="restart", back="lessons", help="help", quit="quit")
