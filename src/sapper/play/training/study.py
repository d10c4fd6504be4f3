"""Studying a lesson: its words, its proof step by step, then each exercise."""

from collections.abc import Mapping, Sequence

from sapper.core.dealing import Dice, Seed
from sapper.core.game import Move
from sapper.core.turns import TURNS
from sapper.drawing.scene import Mark, Marks
from sapper.play.coach import LAST_STAGE, Notice
from sapper.play.host import Host, Worker, ignore
from sapper.play.training.exercise import SOLVED, Exercise, Goal, Task
from sapper.play.training.lessons import Lesson
from sapper.play.training.log import Bookmark, Log

_MOST_ROWS = 9  # A wider board is not stood on end, where it might not fit the window.


def next_lesson(lessons: Sequence[Lesson], bookmarks: Mapping[str, Bookmark]) -> Lesson | None:
    """Return the first lesson that was never finished, if there is one."""
    return next((it for it in lessons if not bookmarks.get(it.name, Bookmark()).finished), None)


class Study:
    """One go at a lesson. One that was left half way goes on at the exercise it had reached."""

    exercise: Exercise

    def __init__(self, lesson: Lesson, host: Host, log: Log, seed: Seed = None) -> None:
        self.lesson = lesson
        self.number = 0  #: The exercise on the board, from 1; or 0 while the proof is watched.
        self._host, self._log, self._dice = host._replace(worker=Worker()), log, Dice(seed)
        self._page = 0  # Of the watching: the words, then each step, then the moral.
        solved = log.bookmarks().get(lesson.name, Bookmark()).solved
        self._go_to(solved + 1 if 0 < solved < len(lesson.tasks) else 0)

    @property
    def waiting(self) -> bool:
        """Whether there is no move to make, and `go_on` is what comes next."""
        return not self.number or self.exercise.solved

    @property
    def finished(self) -> bool:
        """Whether the last exercise is solved."""
        return self.number == len(self.lesson.tasks) and self.exercise.solved

    @property
    def marks(self) -> Marks:
        """The cells to light up. With the moral, they are all that the watched position proves."""
        if self.number or self._page <= self._steps:
            return self.exercise.marks
        analysis = self.exercise.analysis
        marks: Marks = dict.fromkeys(analysis.safe, Mark.SAFE)
        return marks | dict.fromkeys(analysis.mines - self.lesson.watch.mines, Mark.MINE)

    @property
    def notices(self) -> list[Notice]:
        """What to tell the player now."""
        lesson, exercise, told = self.lesson, self.exercise, self.exercise.notice
        if self.number:
            task = Notice(exercise.task.text, exercise.instruction, "key")
            return [told or (SOLVED if exercise.solved else task), *exercise.reminder]
        if told and self._page <= self._steps:
            return [told]
        if self._page:
            return [Notice(lesson.moral)]
        return [Notice(lesson.text, f"{lesson.title}.", "key")]

    @property
    def begins(self) -> bool:
        """Whether the lesson's first words are on show."""
        return not (self.number or self._page)

    @property
    def next_step(self) -> str:
        """What `go_on` leads to, in a few words."""
        if self.number:
            return "back to the list" if self.finished else "the next position"
        if self._page > self._steps:
            return "your turn"
        return "go on" if self._page else "watch how"

    def go_on(self) -> None:
        """Turn to the next page of the watching, or to the next exercise once one is solved."""
        if not self.number and self._page <= self._steps:
            self._turn_to(self._page + 1)
        elif self.waiting and not self.finished:
            self._go_to(self.number + 1)

    def go_back(self) -> None:
        """Turn back one page of the watching."""
        if not self.number:
            self._turn_to(max(self._page - 1, 0))

    def restart(self) -> None:
        """Begin the lesson again, from its first words."""
        self._go_to(0)

    def move(self, move: Move) -> None:
        """Make a move in the exercise, and keep the progress if that solves it."""
        if not self.waiting:
            self.exercise.move(move)
            if self.exercise.solved:
                self._log.save_bookmark(self.lesson.name, Bookmark(self.number, self.finished))

    @property
    def _steps(self) -> int:
        hint = self.exercise.coach.hint
        return len(hint.steps) if hint else 0

    def _go_to(self, number: int) -> None:
        """Set up an exercise, or for 0 the position to watch. Later exercises are turned."""
        self.number, self._page = number, 0
        task = self.lesson.tasks[number - 1] if number else Task(self.lesson.watch, Goal.ONE)
        if number > 1:
            turns = TURNS[1:] if task.position.grid.width <= _MOST_ROWS else TURNS[1:4]
            task = task.turned(turns[self._dice.below(len(turns))])
        self.exercise = Exercise(task, self._host, ignore)

    def _turn_to(self, page: int) -> None:
        """Show a page of the watching: 0 has the first words, and each later one a step."""
        exercise, coach, self._page = self.exercise, self.exercise.coach, page
        cell = self.lesson.prove or (
            None if exercise.to_open else min(exercise.to_flag, default=None)
        )
        exercise.clear()
        if page and cell:
            coach.ask_why(cell)
        elif page and exercise.to_open:
            for _ in range(LAST_STAGE):
                coach.next_stage()
        if coach.overlay != bool(page and not self._steps):  # With no proof, the risks are shown.
            coach.toggle_overlay()
        coach.step = page if page <= self._steps else 0
