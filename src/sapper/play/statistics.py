"""Statistics: records, averages, streaks and progress for each kind of game.

A kind may have 100,000 games, so their wins come as columns, which are quick to sum up.
"""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, compress, islice
from operator import sub
from typing import NamedTuple, Self

from sapper.core.setup import Setup
from sapper.play.record import Record

#: How many wins in a row are averaged.
AVERAGED = (5, 12, 100)
#: How many of the quickest wins are listed.
BEST_TIMES = 3
#: Pauses are summed over this many of the latest games.
PAUSE_GAMES = 50

# Nothing is said of what a pattern costs until there are so many pauses, and games to go by.
_FEWEST_PAUSES, _FEWEST_GAMES = 10, 3
_RECENT_TIMES = 12
_PLOTTED_WINS = 30


class GameKind(NamedTuple):
    """What must be the same before two games are compared."""

    setup: Setup
    line_game: str = ""
    imported: bool = False
    player: str = ""  #: Empty if the games name nobody, as those that are played here.
    own: bool = True  #: Whether they are the user's.


class Wins(NamedTuple):
    """Some wins as columns, oldest first. `paces` and `flags` have None for unmeasured games."""

    started: Sequence[float] = ()
    times: Sequence[float] = ()
    paces: Sequence[float | None] = ()  #: 3BV/s.
    flags: Sequence[int | None] = ()  #: How many were put down.

    def latest(self, count: int) -> "Wins":
        """Return the last `count` of them."""
        return Wins(
            self.started[-count:], self.times[-count:], self.paces[-count:], self.flags[-count:]
        )


class Speed(NamedTuple):
    """The latest and the best time and 3BV/s, of single wins or of an average."""

    recent_time: float | None
    best_time: float | None
    recent_bbbv_per_second: float | None
    best_bbbv_per_second: float | None


class MonthlyMean(NamedTuple):
    """The mean time and 3BV/s of the wins in a calendar month."""

    year: int
    month: int
    won: int
    seconds: float
    bbbv_per_second: float | None


class PauseCosts(NamedTuple):
    """The pauses in some games, by their names: a pattern, or `guess`. Seconds are for one game."""

    games: int
    seconds: Mapping[str, float]  #: Of thought. The costliest comes first.
    cases: Mapping[str, int]  #: How many pauses there were in all the games.
    finding: Mapping[str, float]  #: The part of `seconds` before the pointer came to the place.
    travel: float

    @property
    def known(self) -> dict[str, float]:
        """The seconds of deducing for each name with enough pauses to tell, costliest first."""
        costs = {
            name: thought - self.finding[name]
            for name, thought in self.seconds.items()
            if self.games >= _FEWEST_GAMES and self.cases[name] >= _FEWEST_PAUSES
        }
        return dict(sorted(costs.items(), key=lambda item: -item[1]))

    @property
    def patterns(self) -> dict[str, float]:
        """The known costs without that of guessing."""
        return {name: cost for name, cost in self.known.items() if name != "guess"}


class Standing(NamedTuple):
    """How the games that count have gone, for one kind of game."""

    kind: GameKind
    played: int
    won: int
    streak: int
    best_streak: int
    best_games: list[Record]  #: The quickest wins, quickest first.
    recent_wins: Wins
    single: Speed
    no_flags: Speed
    averages: dict[int, Speed]  #: By the number of wins that are averaged.
    months: list[MonthlyMean]
    measured: bool  #: Whether every win has its 3BV/s.
    pauses: PauseCosts = PauseCosts(0, {}, {}, {}, 0.0)

    @classmethod
    def of(cls, kind: GameKind, results: str, wins: Wins, best_games: list[Record]) -> Self:
        """Sum up one kind. `results` has a `1` for each win and a `0` for each loss, in order."""
        streaks = results.split("0")
        paces = _known(wins.paces)
        flagless = [flags == 0 for flags in wins.flags]
        return cls(
            kind,
            played=len(results),
            won=len(wins.times),
            streak=len(streaks[-1]),
            best_streak=max(map(len, streaks)),
            best_games=best_games,
            recent_wins=wins.latest(_PLOTTED_WINS),
            single=_single(wins.times, paces),
            no_flags=_single(
                list(compress(wins.times, flagless)), _known(compress(wins.paces, flagless))
            ),
            averages=_averages(wins.times, paces),
            months=list(_months(wins)),
            measured=len(paces) == len(wins.times),
        )

    @property
    def win_rate(self) -> float:
        """The share of games won."""
        return self.won / self.played

    @property
    def best_times(self) -> list[float]:
        """The times of the quickest wins, quickest first."""
        return [game.seconds for game in self.best_games]

    @property
    def recent_times(self) -> list[float]:
        """The times of the latest wins, oldest first."""
        return list(self.recent_wins.times[-_RECENT_TIMES:])


class Statistics(NamedTuple):
    """All the statistics. The latest played come first, but other players' kinds come last."""

    total: int
    standings: list[Standing]
    games: list[Record]  #: Without their layouts and events.
    unmeasured: int = 0  #: How many games of earlier releases still lack their figures.


def _known(paces: Iterable[float | None]) -> list[float]:
    return list(filter(None, paces))  # The pace of a win is never 0.


def _single(times: Sequence[float], paces: Sequence[float]) -> Speed:
    return Speed(
        times[-1] if times else None,
        min(times, default=None),
        paces[-1] if paces else None,
        max(paces, default=None),
    )


def _averages(times: Sequence[float], paces: Sequence[float]) -> dict[int, Speed]:
    time_totals = list(accumulate(times, initial=0.0))
    pace_totals = list(accumulate(paces, initial=0.0))
    return {
        size: Speed(*_average(time_totals, size, min), *_average(pace_totals, size, max))
        for size in AVERAGED
    }


def _average(
    totals: Sequence[float], size: int, best: Callable[[Iterator[float]], float]
) -> tuple[float | None, float | None]:
    """Return the latest and the best mean of `size` values in a row, from their running totals."""
    if len(totals) <= size:
        return None, None
    latest_sum = totals[-1] - totals[-1 - size]
    best_sum = best(map(sub, islice(totals, size, None), totals))
    return round(latest_sum / size, 4), round(best_sum / size, 4)


def _months(wins: Wins) -> Iterator[MonthlyMean]:
    first = 0
    while first < len(wins.started):
        year, month, *_ = time.localtime(wins.started[first])
        next_month = time.mktime((year, month + 1, 1, 0, 0, 0, 0, 0, -1))
        end = bisect_left(wins.started, next_month, first + 1)
        times, paces = wins.times[first:end], _known(wins.paces[first:end])
        pace = sum(paces) / len(paces) if paces else None
        yield MonthlyMean(year, month, len(times), sum(times) / len(times), pace)
        first = end
