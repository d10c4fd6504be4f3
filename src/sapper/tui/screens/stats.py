"""The statistics, from which any recent game can be watched."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Static

from sapper.core.errors import SapperError
from sapper.store.history import History
from sapper.store.statistics import Statistics, Summary
from sapper.tui import report
from sapper.tui.appearance import Appearance
from sapper.tui.background import jobs
from sapper.tui.background.worker import Worker
from sapper.tui.screens.dialog import Box
from sapper.tui.screens.reading import Reading
from sapper.tui.screens.replay import ReplayScreen


class Stats(Reading):
    """The worker reads the history, which may be long."""

    def __init__(self, worker: Worker, appearance: Appearance) -> None:
        super().__init__(appearance, "stats")
        self._worker = worker
        self._games: list[Summary] = []
        self._chosen = 0
        self._standings = Static("Reading the history...", markup=False)
        self._list = Static(id="games")
        self._remark = Static(classes="mistake", markup=False)

    def compose(self) -> ComposeResult:
        """Places for the tables, which come later."""
        with Box("Statistics", "↑↓ choose a game · Enter replay · Esc close"):
            yield from (self._standings, self._remark, self._list)

    def on_mount(self) -> None:
        self._worker.ask("statistics", jobs.statistics, self._fill, self._complain)

    def on_unmount(self) -> None:
        self._worker.drop("statistics")

    def on_click(self, event: events.Click) -> None:
        place = event.screen_y - self._list.region.y - 1
        if 0 <= place < len(self._games):
            self._choose(place)
            self._watch_chosen()

    def scroll_by(self, lines: int) -> None:
        place = self._chosen + lines
        if 0 <= place < len(self._games) or (self._games and abs(lines) > 1):
            self._choose(max(0, min(place, len(self._games) - 1)))
            line = Region(0, self._list.virtual_region.y + self._chosen + 1, 1, 1)
            self.query_one(Box).scroll_to_region(line, animate=False, immediate=True)
        else:
            super().scroll_by(lines)

    def choose(self) -> None:
        if self._games:
            self._watch_chosen()

    def _fill(self, statistics: Statistics) -> None:
        self._games, standings = statistics.games, statistics.standings
        empty = report.NONE_COUNT if self._games else report.NO_GAMES
        self._standings.update(report.standings_table(standings) if standings else empty)
        if self._games:
            self._choose(0)

    def _complain(self, error: SapperError) -> None:
        if not self._games:
            self._standings.update("")
        self._remark.update(f"{error}.")

    def _choose(self, place: int) -> None:
        self._chosen = place
        self._list.update(report.games_table(self._games, place))

    def _watch_chosen(self) -> None:
        try:
            with History(patience=0) as history:
                replay = history.replay(self._games[self._chosen].number)
        except SapperError as error:
            self._complain(error)
        else:
            self.app.push_screen(ReplayScreen(replay, self._worker, self.appearance))
