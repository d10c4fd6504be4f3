"""The statistics as tables, for `sapper stats` and the game alike. It needs no Textual."""

import time
from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from sapper.core.words import percent
from sapper.store.record import Result
from sapper.store.statistics import Standing, Summary
from sapper.tui.playing.clock import exact_time

NO_GAMES = "No game has been played yet."
NONE_COUNT = "No game counts yet: only wins and losses outside practice do."

_BARS = "▁▂▃▄▅▆▇█"
_STYLES = {Result.WON: "good", Result.LOST: "bad"}


def chart(times: Sequence[float]) -> str:
    """A bar for each time, from the lowest for the quickest to the highest for the slowest."""
    low, high = min(times, default=0), max(times, default=0)
    return "".join(_BARS[round(7 * (it - low) / (high - low)) if high > low else 3] for it in times)


def standings_table(standings: Sequence[Standing]) -> Table:
    """Two lines for each kind of game."""
    table = _table("Kind", ">Won", ">Streak", ">Best time", "Recent times")
    for standing in standings:
        kind, best, recent = standing.kind, standing.best_times, standing.recent_times
        then = ", ".join(f"{seconds:.2f}" for seconds in best[1:])
        table.add_row(
            _two_lines(kind.title, kind.dealing),
            _two_lines(percent(standing.win_rate), f"{standing.won:,}/{standing.played:,}"),
            _two_lines(f"{standing.streak:,}", f"best {standing.best_streak:,}"),
            _two_lines(exact_time(best[0]) if best else "-", then),
            _two_lines(chart(recent), f"last {recent[-1]:.2f}" if recent else "", "chart"),
        )
    return table


def games_table(games: Sequence[Summary], chosen: int | None = None) -> Table:
    """A line for each game, with a mark on the one at place `chosen`."""
    table = _table(">Game", "When", "Kind", ">Time", "Result")
    for place, game in enumerate(games):
        practice = " practice" if game.practice and not game.counted else ""
        table.add_row(
            f"{'> ' if place == chosen else ''}{game.number}",
            Text(time.strftime("%b %d %H:%M", time.localtime(game.started)), "faint"),
            Text.assemble(game.kind.title, (" no-guess" * game.kind.no_guess, "faint")),
            exact_time(game.seconds),
            Text.assemble((game.result, _STYLES.get(game.result, "")), (practice, "faint")),
            style="bold" if place == chosen else None,
        )
    return table


def _table(*titles: str) -> Table:
    """A title that begins with `>` is of a column of figures."""
    table = Table(box=None, header_style="key", pad_edge=False, expand=True)
    for title in titles:
        table.add_column(
            title.lstrip(">"),
            justify="right" if ">" in title else "left",
            ratio=1 if title == "Kind" else None,
            no_wrap=True,
        )
    return table


def _two_lines(first: str, second: str, style: str = "bold") -> Text:
    return Text.assemble((first, style), "\n", (second, "faint"))
