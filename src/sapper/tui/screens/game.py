"""The game's screen, which leads to all the others."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from sapper.core.dealing import Level
from sapper.core.setup import Setup
from sapper.play.ending import LONGEST_CODE
from sapper.play.host import ignore
from sapper.play.session import Session
from sapper.play.view import Command, Notice
from sapper.tui.appearance import Appearance
from sapper.tui.screens.activity import ActivityScreen

if TYPE_CHECKING:
    from sapper.play.training.lessons import Lesson
    from sapper.play.training.progress import NextStep
    from sapper.play.training.rounds import Round


class GameScreen(ActivityScreen[Session]):
    """Opens the menu, the statistics, a replay or the trainer, when the session asks it to."""

    def __init__(
        self,
        session: Session,
        appearance: Appearance,
        first_visit: Callable[["GameScreen"], object] = ignore,
    ) -> None:
        """`first_visit` may open another screen over this one, as soon as that can be done."""
        super().__init__(session, appearance)
        self._first_visit = first_visit

    def on_mount(self) -> None:
        self.call_after_refresh(self.activity.preload)
        self.call_later(self._first_visit, self)

    def learn(self, lesson: "Lesson | None" = None) -> None:
        """Open the list of lessons, or go through it to one of them."""
        from sapper.tui.screens.course import CourseScreen

        self.visit(CourseScreen(self.activity.host, self.appearance, lesson))

    def drill(self, level: Level | str | None = None, pattern: str | None = None) -> "Round":
        """Open a drill."""
        from sapper.play.training.drill import Drill

        drill = Drill(self.activity.host, level, pattern)
        self.visit(ActivityScreen(drill, self.appearance))
        return drill

    def begin_run(self, kind: str) -> "Round":
        """Open a sprint or a survival run."""
        from sapper.play.training.runs import Run

        run = Run(self.activity.host, kind)
        self.visit(ActivityScreen(run, self.appearance))
        return run

    def archive(self, day: date) -> None:
        """Open the calendar of daily puzzles at a day."""
        from sapper.tui.screens.archive import Archive

        def chosen(text: str | None) -> None:
            if text:
                self.activity.do(Command("daily", value=text))

        self.visit(Archive(self.activity.host.saver.log, self.appearance, day), chosen)

    def _do_learn(self) -> None:
        self.learn()

    def _do_drill(self) -> None:
        self.drill()

    def _do_sprint(self) -> None:
        self.begin_run("sprint")

    def _do_survival(self) -> None:
        self.begin_run("survival")

    def _do_archive(self) -> None:
        self.archive(date.today())

    def _do_replay(self) -> None:
        from sapper.play.playback import Playback

        if replay := self.activity.attempt.record.replay:
            self.visit(ActivityScreen(Playback(replay, self.activity.host), self.appearance))

    def _do_menu(self) -> None:
        from sapper.tui.screens.menu import Menu

        self.visit(Menu(self.activity.form), self._chosen)

    def _chosen(self, choice: Setup | str | None) -> None:
        if isinstance(choice, Setup):
            self.activity.begin(choice)
        elif choice:
            self.activity.do(Command(choice))

    def _do_stats(self, page: str = "games") -> None:
        from sapper.tui.screens.stats import StatsScreen

        self.visit(StatsScreen(self.activity.host, self.appearance, page), self._follow)

    def _do_progress(self) -> None:
        self._do_stats("progress")

    def _follow(self, step: "NextStep | None") -> None:
        from sapper.store.lesson_files import find_lesson

        if step and step.lesson:
            self.learn(find_lesson(step.lesson))
        elif step:
            self.drill(pattern=step.pattern)

    def _do_copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        # A terminal does not say whether it has copied, so the text is shown to be selected.
        otherwise = f"drag over this with Shift held: {text}"
        if len(text) > LONGEST_CODE:
            otherwise = "'sapper export' writes the game to a file."
        told = Notice(
            f"Where that is not allowed, {otherwise}", "Asked the terminal to copy.", "key"
        )
        self.activity.say(told)
        self.show()
