"""Reading the statistics from the history, quickly even from 100,000 games."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from sapper.play.statistics import BEST_TIMES, PAUSE_GAMES, GameKind, Standing, Statistics, Wins
from sapper.solver.budget import no_garbage_collection
from sapper.store import backlog
from sapper.store.database import explained
from sapper.store.history import KIND_COLUMNS, LARGEST_VALUE, LATEST_FIRST, History, setup_of

#: The usual time for the backlog. A long history gets none, since reading it takes long enough.
BACKLOG_SECONDS = 0.5
_LONG_HISTORY = 20_000

# These are the first columns of the index `games_by_kind`, and `player` is the next.
_COLUMNS = (*KIND_COLUMNS, "line_game", "imported")
_KIND = ", ".join((*_COLUMNS, "player"))
_SAME_KIND = "".join(f" AND {column} = ?" for column in _COLUMNS)
_COUNTED = "counted AND " + " AND ".join(
    f"+{column} BETWEEN 0 AND {LARGEST_VALUE}" for column in ("started", "seconds")
)
_FIRST_KIND = f"SELECT {_KIND} FROM games WHERE {_COUNTED} ORDER BY {_KIND} LIMIT 1"
# DISTINCT would read all of the index. This jumps past the last possible date of a kind.
_NEXT_KIND = f"""
    SELECT {_KIND} FROM games WHERE {_COUNTED}
    AND ({_KIND}, started) > ({"?, " * len(_COLUMNS)}?, 9e999) ORDER BY {_KIND} LIMIT 1
"""
# In each of these, `{}` is the condition for one kind.
_RESULTS = """
    SELECT group_concat(won, '')
    FROM (SELECT result = 'won' AS won FROM games WHERE {} ORDER BY started, id)
"""
_WINS = """
    SELECT started, seconds, bbbv_solved / round(seconds, 6), flags
    FROM games LEFT JOIN figures ON game = id WHERE {} AND result = 'won' ORDER BY started, id
"""
_LATEST = f"SELECT started, id FROM games WHERE {{}} {LATEST_FIRST} LIMIT {PAUSE_GAMES}"
_BEST = f"""
    id IN (
        SELECT id FROM games INDEXED BY won_games
        WHERE {{}} AND counted = 1 AND result = 'won' ORDER BY seconds, id LIMIT {BEST_TIMES}
    )
"""


class _Games(NamedTuple):
    """The counted games of one kind."""

    kind: GameKind
    condition: str  #: The SQL that selects them.
    values: tuple[Any, ...]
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
    total = history.total()
    if seconds is None:
        seconds = BACKLOG_SECONDS if total < _LONG_HISTORY else 0
    unmeasured = backlog.measure_old_games(history, seconds / 5) if seconds else 0
    with explained(history.path):
        kinds = sorted(_kinds(history), key=lambda kind: kind.latest, reverse=True)
        # The kinds take turns, so that each has some games searched when the time is up.
        own = (games.numbers for games in kinds if games.kind.own)
        in_turns = chain.from_iterable(zip_longest(*own))
        backlog.search_pauses(history, filter(None, in_turns), seconds * 4 / 5)
        with no_garbage_collection():
            standings = [_standing(history, kind) for kind in kinds]
    if not seconds and not all(standing.measured for standing in standings):
        unmeasured = backlog.count_old_games(history)  # Slow enough to be done only with cause.
    standings.sort(key=lambda standing: not standing.kind.own)
    return Statistics(total, standings, history.latest(games), unmeasured)


def _kinds(history: History) -> Iterator[_Games]:
    """Yield each kind of game that counts. The user's names share their kinds."""
    own_names, seen = history.own_names(), set[GameKind]()
    found = history.query(_FIRST_KIND)
    while found:
        [(*columns, player)] = found
        found = history.query(_NEXT_KIND, *columns, player)
        *setup, line_game, imported = columns
        names = own_names if player in own_names else [player]
        own = not player or player in own_names
        try:
            kind = GameKind(setup_of(*setup), str(line_game), bool(imported), str(names[0]), own)
        except (ValueError, TypeError):  # These games are damaged.
            continue
        if kind not in seen:
            seen.add(kind)
            condition = f"{_COUNTED}{_SAME_KIND} AND player IN ({', '.join('?' * len(names))})"
            values = *columns, *names
            latest = history.query(_LATEST.format(condition), *values)
            yield _Games(kind, condition, values, latest)


def _standing(history: History, games: _Games) -> Standing:
    kind, condition, values, _ = games
    [results] = history.column(_RESULTS.format(condition), *values)
    rows = history.query(_WINS.format(condition), *values)
    wins = Wins(*(list(map(itemgetter(column), rows)) for column in range(len(Wins._fields))))
    best = sorted(history.records(_BEST.format(condition), *values), key=lambda game: game.seconds)
    standing = Standing.of(kind, results, wins, best)
    return standing._replace(pauses=backlog.pause_costs(history, games.numbers))
