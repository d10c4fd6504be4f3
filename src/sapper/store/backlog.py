"""The backlog: stored games whose figures or pauses have not been worked out yet.

Games from earlier releases lack their figures, and every new game lacks its pauses. Each caller
spends a little time on them and the results are stored, so the backlog shrinks with each run.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from time import monotonic

from sapper.core.errors import SapperError
from sapper.core.figures import measure
from sapper.core.replay import Practice, Replay
from sapper.play.host import ignore
from sapper.play.statistics import PAUSE_GAMES, PauseCosts
from sapper.store.database import is_current
from sapper.store.folders import history_path
from sapper.store.history import LATEST_FIRST, OTHERS_GAMES, History

_SMALL_BACKLOG = 100  # This many games are always measured, however little time there is.
_MEASURED_PER_SECOND = 2_000  # At the most.
# Larger boards are left out, since the work on one game cannot be cut short.
_MOST_CELLS_TO_MEASURE, _MOST_CELLS_TO_SEARCH = 100_000, 2_500
_SECONDS_FOR_A_PAUSE = 0.5


def count_old_games(history: History) -> int:
    """Count the games that have a layout and no figures."""
    [count] = history.column(
        "SELECT (SELECT count(*) FROM layouts) - (SELECT count(*) FROM figures)"
    )
    return int(count)


def measure_old_games(
    history: History, seconds: float, progress: Callable[[int], object] = ignore
) -> int:
    """Store the figures of games that lack them, for about `seconds`. Return how many are left."""
    waiting = count_old_games(history)
    if not waiting:
        return 0
    limit = _SMALL_BACKLOG + int(seconds * _MEASURED_PER_SECOND) + 1
    numbers = history.column(
        "SELECT game FROM layouts WHERE game NOT IN (SELECT game FROM figures) "
        "AND 8 * length(mines) <= ? ORDER BY game DESC LIMIT ?",
        _MOST_CELLS_TO_MEASURE,
        limit,
    )
    deadline, found, done = monotonic() + seconds, {}, 0
    for done, number in enumerate(numbers, 1):
        if replay := _replay(history, number):
            found[number] = measure(replay)
        progress(done)
        if len(numbers) > _SMALL_BACKLOG and monotonic() >= deadline:
            break
    if found:
        with history.caching():
            for number, figures in found.items():
                history.save_figures(number, figures)
    # Below the limit, the query found all that can be measured: the rest are too large.
    return (len(numbers) if len(numbers) < limit else waiting) - done


def search_pauses(history: History, numbers: Iterable[int], seconds: float) -> None:
    """For about `seconds`, store each pattern's thinking time in games that lack those times."""
    unsearched = (
        "SELECT 1 FROM layouts WHERE game = ? AND 8 * length(mines) <= ? "
        "AND NOT EXISTS (SELECT 1 FROM pauses WHERE pauses.game = layouts.game)"
    )
    deadline = monotonic() + seconds
    rows: list[tuple[object, ...]] = []
    for number in numbers:
        if monotonic() >= deadline:
            break
        wanted = history.query(unsearched, number, _MOST_CELLS_TO_SEARCH)
        if wanted and (replay := _replay(history, number)):
            from sapper.solver.pauses import Cost, costs_by_name

            # The row with no pattern says that the game has been searched.
            sums = {"": Cost()} | costs_by_name(replay, _SECONDS_FOR_A_PAUSE)
            rows += [(number, pattern, *cost) for pattern, cost in sums.items()]
    if rows:
        with history.caching():
            for row in rows:
                history.query("REPLACE INTO pauses VALUES (?, ?, ?, ?, ?, ?)", *row)


def search_latest_games(seconds: float) -> None:
    """Search the pauses of the games that `pattern_costs` uses, for about `seconds`."""
    if is_current(history_path()):  # Otherwise the results could not be stored.
        with History() as history:
            search_pauses(history, _latest_games(history), seconds)


def pause_costs(history: History, numbers: Sequence[int]) -> PauseCosts:
    """Return each pattern's mean thinking time in these games, leaving out unsearched ones."""
    rows = history.query(
        "SELECT pattern, total(seconds), sum(cases), total(finding), total(travel), count(*) "
        f"FROM pauses WHERE game IN ({', '.join('?' * len(numbers))}) "
        "GROUP BY pattern ORDER BY 2 DESC",
        *numbers,
    )
    games = max((row[-1] for row in rows), default=0)
    named = [row for row in rows if row[0]]
    return PauseCosts(
        games,
        {name: round(thought / games, 3) for name, thought, *_ in named},
        {name: int(cases) for name, _, cases, *_ in named},
        {name: round(finding / games, 3) for name, _, _, finding, *_ in named},
        round(sum(travel for *_, travel, _ in named) / max(games, 1), 3),
    )


def pattern_costs(history: History) -> dict[str, float]:
    """Return the seconds a game that each pattern costs in the latest games, costliest first.

    A reduced pattern counts as the plain one. Only games that have been searched are taken, and
    only patterns with enough pauses to tell.
    """
    costs: dict[str, float] = {}
    for name, cost in pause_costs(history, _latest_games(history)).patterns.items():
        pattern = name.removesuffix(" reduced")
        costs[pattern] = costs.get(pattern, 0.0) + cost
    return dict(sorted(costs.items(), key=lambda item: -item[1]))


def _latest_games(history: History) -> list[int]:
    """Return the user's latest finished games: not the bot's, nor line games, which are typed."""
    return history.column(
        "SELECT id FROM games WHERE result IN ('won', 'lost') AND line_game = '' "
        f"AND practice NOT LIKE '%{Practice.BOT}%' AND id NOT IN ({OTHERS_GAMES}) "
        f"{LATEST_FIRST} LIMIT {PAUSE_GAMES}"
    )


def _replay(history: History, number: int) -> Replay | None:
    with suppress(SapperError):  # A damaged or live game must not hide the statistics of the rest.
        return history.replay(number)
    return None
