"""Statistics: best times, win rates and streaks for each kind of game, and their tables."""

import time
from collections.abc import Sequence
from typing import NamedTuple, Self

from sapper.core.setup import Setup
from sapper.core.words import exact_time, percent
from sapper.drawing.characters import bar_chart
from sapper.drawing.tables import Line, align_columns
from sapper.play.record import Record, Result

NO_GAMES = "No game has been played yet."

_BEST_TIMES = 3
_RECENT_TIMES = 12
_TONES = {Result.WON: "good", Result.LOST: "bad"}


class Standing(NamedTuple):
    """How the games that count have gone, for one kind of game."""

    setup: Setup
    played: int
    won: int
    streak: int
    best_streak: int
    best_times: list[float]  #: Quickest first.
    recent_times: list[float]  #: Of the latest wins, oldest first.

    @classmethod
    def of(cls, setup: Setup, times: Sequence[float | None]) -> Self:
        """Sum up games in their order, each given as the time of a win or None for a loss."""
        streak = best_streak = 0
        for seconds in times:
            streak = 0 if seconds is None else streak + 1
            best_streak = max(streak, best_streak)
        wins = [float(seconds) for seconds in times if seconds is not None]
        best, recent = sorted(wins)[:_BEST_TIMES], wins[-_RECENT_TIMES:]
        return cls(setup, len(times), len(wins), streak, best_streak, best, recent)

    @property
    def win_rate(self) -> float:
        """The share of games won."""
        return self.won / self.played


class Statistics(NamedTuple):
    """All that `sapper stats` shows. Both lists have the latest played first."""

    total: int
    standings: list[Standing]
    games: list[Record]  #: Without their layouts and events.


def standings_table(standings: Sequence[Standing], width: int) -> list[Line]:
    """Return two lines for each kind of game, under titles."""
    if not standings:
        return [[("No game counts yet: only wins and losses outside practice do.", "")]]
    rows: list[list[Line]] = []
    for standing in standings:
        setup, best, recent = standing.setup, standing.best_times, standing.recent_times
        first = setup.board.title, percent(standing.win_rate), f"{standing.streak:,}"
        quickest = exact_time(best[0]) if best else "-"
        second = (
            setup.label,
            f"{standing.won:,}/{standing.played:,}",
            f"best {standing.best_streak:,}",
            ", ".join(f"{seconds:.2f}" for seconds in best[1:]),
            f"last {recent[-1]:.2f}" if recent else "",
        )
        figures = [[(text, "bold")] for text in (*first, quickest)]
        rows += [[*figures, [(bar_chart(recent), "chart")]], [[(text, "faint")] for text in second]]
    return align_columns(("*Kind", ">Won", ">Streak", ">Best time", "Recent times"), rows, width)


def games_table(games: Sequence[Record], width: int, chosen: int | None = None) -> list[Line]:
    """Return a line for each game, under titles, with a mark on the one at place `chosen`."""
    rows: list[list[Line]] = []
    for place, game in enumerate(games):
        setup, style = game.setup, "bold" if place == chosen else ""
        practice = " practice" if game.practice and not game.counted else ""
        rows.append(
            [
                [(f"{'> ' if place == chosen else ''}{game.number}", style)],
                [(time.strftime("%b %d %H:%M", time.localtime(game.started)), "faint")],
                [
                    (setup.board.title, style),
                    (f" {setup.label}" * (setup.no_guess or setup.fair), "faint"),
                ],
                [(exact_time(game.seconds), style)],
                [(game.result, _TONES.get(game.result, style)), (practice, "faint")],
            ]
        )
    return align_columns((">Game", "When", "*Kind", ">Time", "Result"), rows, width)
