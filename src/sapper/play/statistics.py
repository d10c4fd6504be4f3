"""Statistics: records, averages, streaks and progress for each kind of game."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from itertools import accumulate, compress
from operator import itemgetter, sub
from typing import Any, NamedTuple, Self, TypeAlias

from sapper.core.figures import Figures
from sapper.core.setup import Setup
from sapper.play.record import Record

#: How many wins in a row are averaged.
AVERAGED = (5, 12, 100)
#: How many of the latest games their pauses are summed over.
PAUSE_GAMES = 50

_BEST_TIMES = 3
_RECENT_TIMES = 12
_PLOTTED_WINS = 30

#: A game that counts, with the fields of `Win`, but None for the seconds of a loss. A history holds
#: so many that they are left as plain tuples.
Outcome: TypeAlias = tuple[float, int, float | None, float | None, int | None, bool]


class Win(NamedTuple):
    """The outcome of a game that was won."""

    started: float
    number: int
    seconds: float
    pace: float | None  #: Its 3BV/s. This and the count of flags are None until it is measured.
    flags: int | None
    paused: bool


class Marks(NamedTuple):
    """The latest and the best time and 3BV/s, of single wins or of an average."""

    recent_time: float | None
    best_time: float | None
    recent_bbbv_per_second: float | None
    best_bbbv_per_second: float | None

    @classmethod
    def of(cls, times: Sequence[float], paces: Sequence[float]) -> Self:
        """Return the marks of single wins."""
        time_marks = times[-1] if times else None, min(times, default=None)
        return cls(*time_marks, paces[-1] if paces else None, max(paces, default=None))


class Month(NamedTuple):
    """The mean time and 3BV/s of the wins in a calendar month."""

    year: int
    month: int
    won: int
    seconds: float
    bbbv_per_second: float | None


class PauseCosts(NamedTuple):
    """The seconds of thought in a game, on average, by the pattern that was on the board."""

    games: int
    seconds: Mapping[str, float]  #: The costliest first.


class Standing(NamedTuple):
    """How the games that count have gone, for one kind of game."""

    setup: Setup
    line_game: str
    imported: bool
    played: int
    won: int
    streak: int
    best_streak: int
    best_wins: list[Win]  #: Quickest first.
    recent_wins: list[Win]  #: Oldest first.
    single: Marks
    no_flags: Marks
    averages: dict[int, Marks]
    months: list[Month]
    latest: list[int]  #: The numbers of the latest games, latest first.
    best_figures: Figures | None = None  #: Of the quickest win.
    pauses: PauseCosts = PauseCosts(0, {})

    @classmethod
    def of(cls, setup: Setup, line_game: str, imported: bool, games: Sequence[Outcome]) -> Self:
        """Sum up the games of one kind, which are in order of date."""
        won = bytes([game[2] is not None for game in games])
        streaks = list(map(len, won.split(b"\0")))
        wins: list[Any] = list(compress(games, won))
        started, times, paces, flags = (list(map(itemgetter(at), wins)) for at in (0, 2, 3, 4))
        measured, flagless = _known(paces), [count == 0 for count in flags]
        quickest = nsmallest(_BEST_TIMES, range(len(wins)), key=times.__getitem__)
        return cls(
            *(setup, line_game, imported, len(games), len(wins), streaks[-1], max(streaks)),
            best_wins=[Win(*wins[place]) for place in quickest],
            recent_wins=[Win(*win) for win in wins[-_PLOTTED_WINS:]],
            single=Marks.of(times, measured),
            no_flags=Marks.of(list(compress(times, flagless)), _known(compress(paces, flagless))),
            averages=_averages(times, measured),
            months=list(_months(started, times, paces)),
            latest=[number for _, number, *_ in reversed(games[-PAUSE_GAMES:])],
        )

    @property
    def win_rate(self) -> float:
        """The share of games won."""
        return self.won / self.played

    @property
    def best_times(self) -> list[float]:
        """Quickest first."""
        return [win.seconds for win in self.best_wins]

    @property
    def recent_times(self) -> list[float]:
        """Of the latest wins, oldest first."""
        return [win.seconds for win in self.recent_wins[-_RECENT_TIMES:]]


class Statistics(NamedTuple):
    """All that `sapper stats` shows. Both lists have the latest played first."""

    total: int
    standings: list[Standing]
    games: list[Record]  #: Without their layouts and events.
    unmeasured: int = 0  #: How many games of earlier releases still lack their figures.


def mean(values: Sequence[float]) -> float | None:
    """Return the mean, or None if there are no values."""
    return sum(values) / len(values) if values else None


def _known(values: Iterable[float | None]) -> list[float]:
    return [value for value in values if value is not None]


def _averages(times: Sequence[float], paces: Sequence[float]) -> dict[int, Marks]:
    """Average every run of wins of each size, as the difference of two running totals."""
    time_sums, pace_sums = (list(accumulate(it, initial=0.0)) for it in (times, paces))
    return {
        size: Marks(
            *_recent_and_best(time_sums, size, min), *_recent_and_best(pace_sums, size, max)
        )
        for size in AVERAGED
    }


def _recent_and_best(
    sums: Sequence[float], size: int, best: Callable[[Iterator[float]], float]
) -> tuple[float | None, float | None]:
    if len(sums) <= size:
        return None, None
    recent, best_sum = sums[-1] - sums[-1 - size], best(map(sub, sums[size:], sums))
    return round(recent / size, 4), round(best_sum / size, 4)


def _months(
    started: Sequence[float], times: Sequence[float], paces: Sequence[float | None]
) -> Iterator[Month]:
    first = 0
    while first < len(started):
        year, month, *_ = time.localtime(started[first])
        following = time.mktime((year, month + 1, 1, 0, 0, 0, 0, 0, -1))
        end = bisect_left(started, following, first + 1)
        won = end - first
        yield Month(year, month, won, sum(times[first:end]) / won, mean(_known(paces[first:end])))
        first = end
