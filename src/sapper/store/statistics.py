"""Reading the statistics from the history, quickly even from 100,000 games."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from sapper.play.statistics import BEST_TIMES, PAUSE_GAMES, GameKind, Standing, Statistics, Wins
from sapper.store import backlog
from sapper.store.database import explained
from sapper.store.history import KIND_COLUMNS, LATEST_FIRST, History, setup_of

#: The usual time for the backlog. A long history gets none, since reading it takes long enough.
BACKLOG_SECONDS = 0.5
_LONG_HISTORY = 20_000

# These are the first columns of the index `games_by_kind`.
_COLUMNS = (*KIND_COLUMNS, "line_game", "imported")
_KIND = ", ".join(_COLUMNS)
_OF_KIND = "counted AND " + " AND ".join(f"{column} = ?" for column in _COLUMNS)

_FIRST_KIND = f"SELECT {_KIND} FROM games WHERE counted ORDER BY {_KIND} LIMIT 1"
# DISTINCT would read all of the index. This jumps past the last possible date of a kind.
_NEXT_KIND = f"""
    SELECT {_KIND} FROM games WHERE counted AND ({_KIND}, started) > ({"?, " * len(_COLUMNS)}9e999)
    ORDER BY {_KIND} LIMIT 1
"""
# The index gives the order. An ORDER BY would need a subquery, which is slower.
_RESULTS = f"""
    SELECT group_concat(result = 'won', '') FROM games INDEXED BY games_by_kind WHERE {_OF_KIND}
"""
_WINS = f"""
    SELECT started, seconds, bbbv_solved / seconds, flags FROM games LEFT JOIN figures ON game = id
    WHERE {_OF_KIND} AND result = 'won' ORDER BY started, id
"""
_LATEST = f"SELECT started, id FROM games WHERE {_OF_KIND} {LATEST_FIRST} LIMIT {PAUSE_GAMES}"
# The plus sign steers SQLite to the index `won_games`, which is in order of time.
_BEST = f"""
    SELECT id FROM games WHERE {_OF_KIND.replace("line_game", "+line_game")}
    AND counted = 1 AND result = 'won' ORDER BY seconds, id LIMIT {BEST_TIMES}
"""
# One text that tells the kinds apart is quicker to fetch and to group by than their seven columns.
_ALL_GAMES = """
    SELECT started, CASE result WHEN 'won' THEN seconds END, bbbv_solved / seconds, flags, id,
        board || first_click || level || line_game || (no_guess + 2 * fair + 4 * imported)
    FROM games LEFT JOIN figures ON game = id WHERE +counted
"""


class _Games(NamedTuple):
    """The counted games of one kind."""

    kind: tuple[Any, ...]  #: The values of `_COLUMNS`.
    results: str  #: As `Standing.of` takes them.
    wins: Wins
    latest: list[tuple[float, int]]  #: The date and number of the latest few, latest first.

    @property
    def numbers(self) -> list[int]:
        """The numbers of the latest few."""
        return [number for _, number in self.latest]


def read_statistics(games: int, seconds: float | None = None) -> Statistics:
    """Open the user's history, and return `statistics_in` it."""
    with History() as history:
        return statistics_in(history, games, seconds)


def statistics_in(history: History, games: int, seconds: float | None = None) -> Statistics:
    """Return the standing of each kind of game, and the latest `games` games.

    It also spends about `seconds` on the backlog of games without figures or pauses.
    """
    [total] = history.column("SELECT count(*) FROM games")
    if seconds is None:
        seconds = BACKLOG_SECONDS if total < _LONG_HISTORY else 0
    unmeasured = backlog.measure_old_games(history, seconds / 5) if seconds else 0
    with explained(history.path):
        indexed = history.query("SELECT 1 FROM sqlite_master WHERE name = 'games_by_kind'")
        unsorted = _read_by_index(history) if indexed else _read_in_one_pass(history)
        with _no_garbage_collection():
            kinds = sorted(unsorted, key=lambda kind: kind.latest, reverse=True)
        # The kinds take turns, so that each has some games searched when the time is up.
        in_turns = chain.from_iterable(zip_longest(*(kind.numbers for kind in kinds)))
        backlog.search_pauses(history, filter(None, in_turns), seconds * 4 / 5)
        standings = [_standing(history, kind) for kind in kinds]
    if not seconds and not all(all(kind.wins.paces) for kind in kinds):
        unmeasured = backlog.count_old_games(history)  # Slow enough to be done only with cause.
    return Statistics(total, standings, history.latest(games), unmeasured)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Fetching so many rows makes no garbage, but would set off many searches for it."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _read_by_index(history: History) -> Iterator[_Games]:
    found = history.query(_FIRST_KIND)
    while found:
        [kind] = found
        [results] = history.column(_RESULTS, *kind)
        wins = _as_columns(history.query(_WINS, *kind))
        yield _Games(kind, results, wins, history.query(_LATEST, *kind))
        found = history.query(_NEXT_KIND, *kind)


def _read_in_one_pass(history: History) -> Iterator[_Games]:
    """Read a file that is not migrated yet. Without the index, each query reads every game."""
    kinds = defaultdict(list)
    for row in history.query(_ALL_GAMES):
        kinds[row[-1]].append(row)
    for rows in kinds.values():
        rows.sort(key=itemgetter(0))
        latest = [(started, number) for started, *_, number, _ in rows[-PAUSE_GAMES:]][::-1]
        [kind] = history.query(f"SELECT {_KIND} FROM games WHERE id = ?", latest[0][1])
        results = "".join(["0" if row[1] is None else "1" for row in rows])
        yield _Games(kind, results, _as_columns([r for r in rows if r[1] is not None]), latest)


def _as_columns(wins: list[tuple[Any, ...]]) -> Wins:
    return Wins(*(list(map(itemgetter(column), wins)) for column in range(len(Wins._fields))))


def _standing(history: History, games: _Games) -> Standing:
    *setup, line_game, imported = games.kind
    kind = GameKind(setup_of(*setup), line_game, bool(imported))
    best = sorted(history.records(f"id IN ({_BEST})", *games.kind), key=lambda game: game.seconds)
    standing = Standing.of(kind, games.results, games.wins, best)
    return standing._replace(pauses=backlog.pause_costs(history, games.numbers))
