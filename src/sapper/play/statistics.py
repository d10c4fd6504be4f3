"""Statistics: records, averages, streaks and progress for each kind of game."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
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
_STARTED, _NUMBER, _SECONDS, _PACE, _FLAGS = map(itemgetter, range(5))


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
    def of(cls, times: Sequence[float], paces: Sequence[float], size: int = 1) -> Self:
        """Average every run of `size` wins."""
        return cls(*_recent_and_best(times, size, min), *_recent_and_best(paces, size, max))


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
        won = bytes([seconds is not None for seconds in map(_SECONDS, games)])
        streaks = list(map(len, won.split(b"\0")))
        wins: list[Any] = list(compress(games, won))
        series = _times_and_paces(wins)
        return cls(
            *(setup, line_game, imported, len(games), len(wins), streaks[-1], max(streaks)),
            best_wins=[Win(*win) for win in nsmallest(_BEST_TIMES, wins, key=_SECONDS)],
            recent_wins=[Win(*win) for win in wins[-_PLOTTED_WINS:]],
            single=Marks.of(*series),
            no_flags=Marks.of(*_times_and_paces([win for win in wins if _FLAGS(win) == 0])),
            averages={size: Marks.of(*series, size) for size in AVERAGED},
            months=list(_months(wins)),
            latest=list(map(_NUMBER, reversed(games[-PAUSE_GAMES:]))),
        )

    @property
    def win_rate(self) -> float:
        """The share of games won."""
        return self.won / self.played

    @property
    def best_times(self) -> list[float]:
        """Quickest first."""
        return _times_and_paces(self.best_wins)[0]

    @property
    def recent_times(self) -> list[float]:
        """Of the latest wins, oldest first."""
        return _times_and_paces(self.recent_wins[-_RECENT_TIMES:])[0]


class Statistics(NamedTuple):
    """All that `sapper stats` shows. Both lists have the latest played first."""

    total: int
    standings: list[Standing]
    games: list[Record]  #: Without their layouts and events.
    unmeasured: int = 0  #: How many games of earlier releases still lack their figures.


def mean(values: Sequence[float]) -> float | None:
    """Return the mean, or None if there are no values."""
    return sum(values) / len(values) if values else None


def _times_and_paces(wins: Sequence[Any]) -> tuple[list[float], list[float]]:
    return list(map(_SECONDS, wins)), [pace for pace in map(_PACE, wins) if pace is not None]


def _recent_and_best(
    values: Sequence[float], size: int, best: Callable[[Iterator[float]], float]
) -> tuple[float | None, float | None]:
    if len(values) < size:
        return None, None
    if size == 1:
        return values[-1], best(iter(values))
    sums = list(accumulate(values, initial=0.0))
    best_sum = best(map(sub, sums[size:], sums))
    return round(sum(values[-size:]) / size, 4), round(best_sum / size, 4)


def _months(wins: Sequence[Outcome]) -> Iterator[Month]:
    first = 0
    while first < len(wins):
        year, month, *_ = time.localtime(_STARTED(wins[first]))
        following = time.mktime((year, month + 1, 1, 0, 0, 0, 0, 0, -1))
        end = bisect_left(wins, following, first + 1, key=_STARTED)
        times, paces = _times_and_paces(wins[first:end])
        yield Month(year, month, end - first, sum(times) / len(times), mean(paces))
        first = end
