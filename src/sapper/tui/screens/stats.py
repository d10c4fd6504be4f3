"""The statistics, from which any recent game can be watched."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Static

from sapper.core.errors import SapperError
from sapper.play.host import Host
from sapper.play.record import Record
from sapper.play.statistics import NO_GAMES, Statistics, games_table, standings_table
from sapper.store.history import History, read_statistics
from sapper.tui.appearance import Appearance
from sapper.tui.notes import table
from sapper.tui.screens.dialogs import Box, TextDialog
from sapper.tui.screens.replay import ReplayScreen

_LISTED_GAMES = 30


class Stats(TextDialog):
    """The worker reads the history, which may be long."""

    def __init__(self, host: Host, appearance: Appearance) -> None:
        super().__init__(appearance, "stats")
        self._host = host
        self._games: list[Record] = []
        self._chosen = 0
        self._standings = Static("Reading the history...", markup=False)
        self._list = Static(id="games")
        self._remark = Static(classes="mistake", markup=False)

    def compose(self) -> ComposeResult:
        """Places for the tables, which come later."""
        with Box("Statistics", "↑↓ choose a game · Enter replay · Esc close"):
            yield from (self._standings, self._remark, self._list)

    def on_mount(self) -> None:
        self._host.worker.ask(
            "statistics", partial(read_statistics, _LISTED_GAMES), self._fill, self._complain
        )

    def on_unmount(self) -> None:
        self._host.worker.drop("statistics")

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
        lines = standings_table(standings, self._standings.size.width - 1)
        self._standings.update(table(lines) if self._games else NO_GAMES)
        if self._games:
            self._choose(0)

    def _complain(self, error: SapperError) -> None:
        if not self._games:
            self._standings.update("")
        self._remark.update(f"{error}.")

    def _choose(self, place: int) -> None:
        self._chosen = place
        self._list.update(table(games_table(self._games, self._standings.size.width - 1, place)))

    def _watch_chosen(self) -> None:
        try:
            with History(patience=0) as history:
                replay = history.replay(self._games[self._chosen].number)
        except SapperError as error:
            self._complain(error)
        else:
            self.app.push_screen(ReplayScreen(replay, self._host, self.appearance))
