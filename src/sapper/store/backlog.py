"""What is worked out of each stored game once, when first wanted, and then kept.

That is the thought in its pauses, and the figures of a game from an earlier release. Each caller
gives the work a little time, so a long history is caught up with over several runs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from time import monotonic

from sapper.core.figures import measure
from sapper.core.replay import Replay
from sapper.play.host import ignore
from sapper.play.record import Practice
from sapper.play.statistics import PAUSE_GAMES, PauseCosts, Statistics
from sapper.store.database import HistoryError, is_current
from sapper.store.history import History, history_path

_USUAL_SECONDS = 0.5
_MEASURED_AT_ONCE = 100  # A backlog of so few games is always cleared.
_MOST_IN_A_SECOND = 2_000
# The largest bitmaps of mines that are taken on, since one game's work cannot be cut short.
_MEASURED_BYTES, _SEARCHED_BYTES = 100_000 // 8, 2_500 // 8
_SECONDS_FOR_A_PAUSE = 0.5


def fresh_statistics(games: int, seconds: float = _USUAL_SECONDS) -> Statistics:
    """Return the statistics with so many of the latest games, after some work on the backlog."""
    with History() as history:
        return statistics_in(history, games, seconds)


def statistics_in(history: History, games: int, seconds: float = _USUAL_SECONDS) -> Statistics:
    """As `fresh_statistics`, in a history that is open."""
    deadline = monotonic() + seconds
    unmeasured = measure_old_games(history, seconds / 5)
    statistics = history.statistics(games)
    windows = [standing.latest for standing in statistics.standings]
    in_turn = filter(None, chain.from_iterable(zip_longest(*windows)))
    _sum_pauses(history, in_turn, deadline - monotonic(), least=1)
    standings = [it._replace(pauses=_costs(history, it.latest)) for it in statistics.standings]
    return statistics._replace(standings=standings, unmeasured=unmeasured)


def search_latest_games(seconds: float) -> None:
    """Sum up the pauses of the games that `pattern_costs` goes by, for about so long."""
    if is_current(history_path()):  # Otherwise the sums could not be kept.
        with History() as history:
            _sum_pauses(history, _latest_games(history), seconds, least=0)


def pattern_costs(history: History) -> dict[str, float]:
    """Return the seconds a game that each pattern costs in the latest games, costliest first.

    A reduced pattern counts as the plain one. Only games that have been searched are taken.
    """
    costs: dict[str, float] = {}
    for name, cost in _costs(history, _latest_games(history)).seconds.items():
        pattern = name.removesuffix(" reduced")
        costs[pattern] = costs.get(pattern, 0.0) + cost
    costs.pop("guess", None)
    return dict(sorted(costs.items(), key=lambda item: -item[1]))


def count_old_games(history: History) -> int:
    """Count the games that have a layout and no figures."""
    [(count,)] = history.query(
        "SELECT (SELECT count(*) FROM layouts) - (SELECT count(*) FROM figures)"
    )
    return int(count)


def measure_old_games(
    history: History, seconds: float, progress: Callable[[int], object] = ignore
) -> int:
    """Work out the figures that games lack, for about so long. Returns how many are left."""
    waiting, found, done = count_old_games(history), {}, 0
    most = _MEASURED_AT_ONCE + int(seconds * _MOST_IN_A_SECOND) + 1
    rows = history.query(
        "SELECT game FROM layouts WHERE game NOT IN (SELECT game FROM figures) "
        "AND length(mines) <= ? ORDER BY game DESC LIMIT ?",
        *(_MEASURED_BYTES, most if waiting else 0),
    )
    numbers = [number for (number,) in rows]
    least = len(numbers) if len(numbers) <= _MEASURED_AT_ONCE else 1
    for done, number in enumerate(_in_time(numbers, seconds, least), 1):
        if replay := _replay(history, number):
            found[number] = measure(replay)
        progress(done)
    if found:
        with history.caching():
            for number, figures in found.items():
                history.save_figures(number, figures)
    return (waiting if len(numbers) == most else len(numbers)) - done


def _latest_games(history: History) -> list[int]:
    """The latest finished games but the bot's, and line games, in which typing takes the time."""
    rows = history.query(
        "SELECT id FROM games WHERE result IN ('won', 'lost') AND line_game = '' "
        f"AND practice NOT LIKE '%{Practice.BOT}%' ORDER BY started DESC LIMIT ?",
        PAUSE_GAMES,
    )
    return [number for (number,) in rows]


def _sum_pauses(history: History, numbers: Iterable[int], seconds: float, least: int) -> None:
    wanted = (
        "SELECT 1 FROM layouts WHERE game = ?1 AND length(mines) <= ?2 "
        "AND NOT EXISTS (SELECT 1 FROM pauses WHERE game = ?1)"
    )
    missing = (number for number in numbers if history.query(wanted, number, _SEARCHED_BYTES))
    rows: list[tuple[int, str, float]] = []
    for number in _in_time(missing, seconds, least):
        if replay := _replay(history, number):
            from sapper.solver.pauses import thought_by_pattern

            # The row with no pattern says that the game has been searched.
            sums = {"": 0.0} | thought_by_pattern(replay, _SECONDS_FOR_A_PAUSE)
            rows += [(number, *item) for item in sums.items()]
    if rows:
        with history.caching():
            for row in rows:
                history.query("REPLACE INTO pauses VALUES (?, ?, ?)", *row)


def _costs(history: History, numbers: Sequence[int]) -> PauseCosts:
    rows = history.query(
        "SELECT pattern, total(seconds), count(*) FROM pauses "
        f"WHERE game IN ({', '.join('?' * len(numbers))}) GROUP BY pattern ORDER BY 2 DESC",
        *numbers,
    )
    games = max((count for _, _, count in rows), default=0)
    return PauseCosts(games, {name: round(sum_ / games, 3) for name, sum_, _ in rows if name})


def _in_time(numbers: Iterable[int], seconds: float, least: int) -> Iterator[int]:
    """Yield numbers until the time is up, but at least so many."""
    deadline = monotonic() + seconds
    for count, number in enumerate(numbers):
        if count >= least and monotonic() >= deadline:
            return
        yield number


def _replay(history: History, number: int) -> Replay | None:
    with suppress(HistoryError):  # One damaged game must not hide the statistics of the rest.
        return history.record(number).replay
    return None
