"""Statistics: best times, win rates and streaks by kind of game, and the recent games."""

from collections import defaultdict
from typing import NamedTuple

from sapper.store.database import explained
from sapper.store.history import History
from sapper.store.kind import Kind
from sapper.store.record import Practice, Result

_BEST_TIMES = 3
_RECENT_TIMES = 12


class Standing(NamedTuple):
    """How the games that count have gone, for one kind."""

    kind: Kind
    played: int
    won: int
    streak: int
    best_streak: int
    best_times: list[float]  #: Quickest first.
    recent_times: list[float]  #: Of the latest wins, oldest first.

    @property
    def win_rate(self) -> float:
        """The share of games won."""
        return self.won / self.played


class Summary(NamedTuple):
    """A line in the list of games."""

    number: int
    kind: Kind
    started: float
    seconds: float
    result: Result
    counted: bool
    practice: list[Practice]


class Statistics(NamedTuple):
    """All that `sapper stats` shows. Both lists have the latest played first."""

    total: int
    standings: list[Standing]
    games: list[Summary]


def read_statistics(games: int) -> Statistics:
    """The statistics of the user's history, with so many recent games."""
    with History() as history, explained(history.path):
        [(total,)] = history.query("SELECT count(*) FROM games")
        return Statistics(total, _standings(history), _recent(history, games))


def best_time(history: History, kind: Kind) -> float | None:
    """The quickest win that counts."""
    [(seconds,)] = history.query(
        "SELECT min(seconds) FROM games WHERE counted AND result = 'won' "
        "AND board = ? AND no_guess = ? AND first_click = ?",
        *kind.columns,
    )
    return None if seconds is None else float(seconds)


def _standings(history: History) -> list[Standing]:
    times: dict[tuple[str, int, str], list[float | None]] = defaultdict(list)
    for row in history.query(
        "SELECT board, no_guess, first_click, CASE result WHEN 'won' THEN seconds END "
        "FROM games NOT INDEXED WHERE counted ORDER BY id DESC"
    ):
        times[row[:3]].append(row[3])
    return [_standing(Kind.from_columns(*kind), them[::-1]) for kind, them in times.items()]


def _standing(kind: Kind, times: list[float | None]) -> Standing:
    """`times` has each game in order: the time of a win, or None for a loss."""
    streak = best_streak = 0
    for seconds in times:
        streak = 0 if seconds is None else streak + 1
        best_streak = max(streak, best_streak)
    wins = [float(seconds) for seconds in times if seconds is not None]
    best, recent = sorted(wins)[:_BEST_TIMES], wins[-_RECENT_TIMES:]
    return Standing(kind, len(times), len(wins), streak, best_streak, best, recent)


def _recent(history: History, games: int) -> list[Summary]:
    rows = history.query(
        "SELECT id, started, seconds, result, counted, practice, board, no_guess, first_click "
        "FROM games ORDER BY id DESC LIMIT ?",
        games,
    )
    kinds = {columns: Kind.from_columns(*columns) for columns in {row[6:] for row in rows}}
    return [
        Summary(
            number,
            kinds[tuple(columns)],
            float(started),
            float(seconds),
            Result(result),
            bool(counted),
            [Practice(word) for word in str(practice).split()],
        )
        for number, started, seconds, result, counted, practice, *columns in rows
    ]
