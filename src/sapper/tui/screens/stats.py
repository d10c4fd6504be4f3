"""The statistics: pages of games, any of which can be watched, of progress and of records."""

from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Static

from sapper.core.errors import SapperError
from sapper.play.host import Host, Job
from sapper.play.playback import Playback
from sapper.play.record import Record
from sapper.play.statistics import Standing, Statistics
from sapper.play.statistics_text import NO_GAMES, games_table, standing_details, standings_table
from sapper.play.training.progress import NextStep, Progress, progress_lines
from sapper.store.history import History
from sapper.store.statistics import BACKLOG_SECONDS, read_statistics
from sapper.store.training import stored_progress
from sapper.tui.appearance import Appearance
from sapper.tui.notes import table
from sapper.tui.screens.activity import ActivityScreen
from sapper.tui.screens.dialogs import Box, Choice, TextDialog

_LISTED_GAMES = 30
_KEYS = {
    "games": "↑↓ choose a game · Enter replay",
    "progress": "Enter practise",
    "records": "↑↓ choose a kind · Enter replay the best",
}


class StatsScreen(TextDialog):
    """Three pages, which the worker fills. Its answer is the next step, if that is chosen."""

    def __init__(self, host: Host, appearance: Appearance, page: str = "games") -> None:
        super().__init__(appearance, "stats")
        self._host = host
        self._jobs = [Job[Any](host.worker) for _ in range(3)]
        self._games: list[Record] = []
        self._kinds: list[Standing] = []
        self._chosen = self._kind = 0
        self._records = Static("Reading the history...", markup=False)
        self._standings = Static("Reading the history...", markup=False)
        self._list = Static(id="games")
        self._remark = Static(classes="mistake", markup=False)
        self._pages = Choice("pages", list(_KEYS), page)
        self._progress = Static("Reading the history...", markup=False)
        self._next_step: NextStep | None = None

    def compose(self) -> ComposeResult:
        """Yield the widgets, which stay empty until the history has been read."""
        with Box("Statistics", ""):
            yield from (self._pages, self._standings, self._remark, self._list)
            yield from (self._progress, self._records)

    def on_mount(self) -> None:
        games, progress, backlog = self._jobs
        games.start(partial(read_statistics, _LISTED_GAMES, 0), self._fill, self._complain)
        progress.start(stored_progress, self._fill_progress, self._complain)
        # While the player reads those, the pauses of more games are searched.
        backlog.start(partial(read_statistics, _LISTED_GAMES, BACKLOG_SECONDS), self._fill)
        self.on_choice_changed()

    def on_choice_changed(self) -> None:
        self.query_one(Box).border_subtitle = f"←→ page · {_KEYS[self._pages.value]} · Esc close"
        self._standings.display = self._list.display = self._on_games
        self._progress.display = self._pages.value == "progress"
        self._records.display = self._pages.value == "records"
        self._remark.display = self._on_games  # When it is empty, it parts the two tables.

    def on_unmount(self) -> None:
        for job in self._jobs:
            job.cancel()

    def on_click(self, event: events.Click) -> None:
        place = event.screen_y - self._list.region.y - 1
        if self._progress.display and event.screen_y == self._progress.region.y:
            self.choose()
        elif self._on_games and 0 <= place < len(self._games):
            self._choose(place)
            self.choose()

    def scroll_by(self, lines: int) -> None:
        place = self._chosen + lines
        if self._on_games and (0 <= place < len(self._games) or (self._games and abs(lines) > 1)):
            self._choose(max(0, min(place, len(self._games) - 1)))
            line = Region(0, self._list.virtual_region.y + self._chosen + 1, 1, 1)
            self.query_one(Box).scroll_to_region(line, animate=False, immediate=True)
        elif self._records.display and self._kinds[1:] and abs(lines) == 1:
            self._show_kind((self._kind + lines) % len(self._kinds))
        else:
            super().scroll_by(lines)

    def choose(self) -> None:
        if self._progress.display and self._next_step:
            self.action_answer(self._next_step)
        elif self._on_games and self._games:
            self._watch(self._games[self._chosen].number)
        elif self._records.display and self._kinds and self._kinds[self._kind].won:
            self._watch(self._kinds[self._kind].best_games[0].number)

    @property
    def _on_games(self) -> bool:
        return self._pages.value == "games"

    @property
    def _width(self) -> int:
        return self._pages.size.width - 1

    def _fill_progress(self, progress: Progress) -> None:
        self._next_step = progress.next_step
        self._progress.update(table(progress_lines(progress, "Enter starts it.", self._width)))

    def _fill(self, statistics: Statistics) -> None:
        self._games, self._kinds = statistics.games, statistics.standings
        lines = standings_table(self._kinds, self._width)
        for page in (self._standings, self._records):
            page.update(table(lines) if self._games else NO_GAMES)
        if self._games:
            self._choose(self._chosen)
        if self._kinds:
            self._show_kind(self._kind)

    def _show_kind(self, place: int) -> None:
        self._kind = place
        title, *lines = standing_details(self._kinds[place], self._width)
        which = f"  ({place + 1}/{len(self._kinds)})", "faint"
        self._records.update(table([[*title, which], *lines]))

    def _complain(self, error: SapperError) -> None:
        if not self._games:
            for page in (self._standings, self._progress, self._records):
                page.update("")
        self._remark.update(f"{error}.")
        self._remark.display = True

    def _choose(self, place: int) -> None:
        self._chosen = place
        self._list.update(table(games_table(self._games, self._width, place)))

    def _watch(self, number: int | None) -> None:
        try:
            with History(patience=0) as history:
                replay = history.replay(number or 0)
        except SapperError as error:
            self._complain(error)
        else:
            self.app.push_screen(ActivityScreen(Playback(replay, self._host), self.appearance))
