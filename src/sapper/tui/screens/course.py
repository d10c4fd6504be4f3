"""The list of lessons."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Static

from sapper.drawing.tables import Line, align_columns
from sapper.play.host import Host
from sapper.play.training.lessons import Lesson
from sapper.play.training.study import Study, course_list
from sapper.store.lesson_files import all_lessons
from sapper.tui.appearance import Appearance
from sapper.tui.notes import table
from sapper.tui.screens.activity import ActivityScreen
from sapper.tui.screens.dialogs import Box, TextDialog


class CourseScreen(TextDialog):
    """Opens with the next lesson chosen, or goes straight into `first`."""

    def __init__(self, host: Host, appearance: Appearance, first: Lesson | None) -> None:
        super().__init__(appearance, "learn")
        self._host, self._log, self._first = host, host.saver.log, first
        self._lessons, self._faults = all_lessons()
        if first and first not in self._lessons:
            self._lessons.append(first)
        self._entries = course_list(self._lessons, self._log)
        upcoming = next((place for place, it in enumerate(self._entries) if it.next), 0)
        self._chosen = self._lessons.index(first) if first else upcoming
        self._list = Static()

    def compose(self) -> ComposeResult:
        """The faults of any lessons that were left out, and the list."""
        with Box("Lessons", "↑↓ choose · Enter start · Esc to the game"):
            for fault in self._faults:
                yield Static(Text(f"{fault}."), classes="mistake")
            yield self._list

    def on_mount(self) -> None:
        if self._first:
            self.choose()

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_by, 0)

    def on_key(self, event: events.Key) -> None:
        if self.appearance.keys.action(event.key, event.character) == "quit":
            event.prevent_default()
            self.app.exit()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._list:
            self._chosen = event.screen_y - self._list.region.y
            self.choose()

    def scroll_by(self, lines: int) -> None:
        self._chosen = max(0, min(self._chosen + lines, len(self._lessons) - 1))
        box, rows = self.query_one(Box), list(map(self._row, range(len(self._lessons))))
        done = sum(entry.finished for entry in self._entries)
        box.border_title = f"Lessons: {done} of {len(self._lessons)} done"
        self._list.update(table(align_columns((">", "", "*", ">"), rows, box.size.width - 1)[1:]))
        line = Region(0, self._list.virtual_region.y + self._chosen, 1, 1)
        box.scroll_to_region(line, animate=False, immediate=True)

    def choose(self) -> None:
        study = Study(self._lessons[self._chosen], self._host)

        def back(_: None) -> None:
            self._entries = course_list(self._lessons, self._log)
            self.scroll_by(int(study.finished))

        self.app.push_screen(ActivityScreen(study, self.appearance), back)

    def _row(self, place: int) -> list[Line]:
        lesson, chosen = self._entries[place], place == self._chosen
        return [
            [(f"{'>' if chosen else ' '} {place + 1:2}", "key" if chosen else "faint")],
            [(lesson.title, "key" if chosen else "bold")],
            [(lesson.about, "" if chosen else "faint")],
            [(f"{lesson.state:>4}", "good" if lesson.finished else "faint")],
        ]
