import random
import time
from collections import namedtuple
from statistics import mean

import pytest

from sapper.core.dealing import FirstClick
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.record import Result
from sapper.play.statistics import GameKind, Standing, Wins
from sapper.store.history import History
from sapper.store.statistics import read_statistics
from tests.store.records import LAYOUT, record, store

ORDINARY = Setup(LAYOUT.board, False, FirstClick.OPENING)
NO_GUESS = Setup(LAYOUT.board, True, FirstClick.OPENING)
Win = namedtuple("Win", "started seconds pace flags")


def games(kind, *times):
    """A win for each time, and a loss for each None."""
    return [
        record(result=Result.WON if time else Result.LOST, setup=kind, seconds=time or 0.5)
        for time in times
    ]


def summary(it):
    counts = it.played, it.won, it.streak, it.best_streak
    return it.kind.setup, *counts, it.best_times, it.recent_times


def test_each_kind_has_its_own_standing_with_the_latest_first():
    store(*games(ORDINARY, 9, 7, 8, None), *games(NO_GUESS, None), *games(ORDINARY, 12, 6))
    ordinary, no_guess = read_statistics(1).standings
    assert summary(ordinary) == (ORDINARY, 6, 5, 2, 3, [6, 7, 8], [9, 7, 8, 12, 6])
    assert ordinary.win_rate == 5 / 6
    assert summary(no_guess) == (NO_GUESS, 1, 0, 0, 0, [], [])
    with History() as history:
        assert (history.best_time(ORDINARY), history.best_time(NO_GUESS)) == (6, None)


def test_practice_and_games_with_no_end_are_listed_and_count_for_nothing():
    store(
        *games(ORDINARY, 9),
        record(result=Result.WON, setup=ORDINARY, seconds=1, practice={Practice.HINT}),
        record(result=Result.LOST, setup=ORDINARY, practice={Practice.SEED}),
        record(result=Result.ABANDONED, setup=ORDINARY),
        record(setup=ORDINARY),
    )
    total, [standing], listed, _ = read_statistics(4)
    assert (total, summary(standing)) == (5, (ORDINARY, 1, 1, 1, 1, [9], [9]))
    assert [(game.number, game.result, sorted(game.practice)) for game in listed] == [
        (5, "unfinished", []),
        (4, "abandoned", []),
        (3, "lost", ["seed"]),
        (2, "won", ["hint"]),
    ]


def test_imported_games_and_line_games_are_kinds_of_their_own_in_order_of_date():
    won = {"result": Result.WON, "setup": ORDINARY}
    store(
        record(**won, seconds=9, started=500),
        record(**won, seconds=2, started=400, imported=True),
        record(**won, seconds=3, started=100, imported=True),
        record(**won, seconds=1, started=300, line_game="classic"),
    )
    statistics = read_statistics(9)
    kinds = [(it.kind.imported, it.kind.line_game, it.recent_times) for it in statistics.standings]
    assert kinds == [(False, "", [9]), (True, "", [3, 2]), (False, "classic", [1])]
    assert [game.number for game in statistics.games] == [1, 2, 4, 3]
    with History() as history:
        assert (history.best_time(ORDINARY), history.has_won(ORDINARY, 2)) == (9, False)


def test_averages_records_and_months_agree_with_plain_sums():
    dice, start = random.Random(0), time.mktime((2023, 11, 20, 12, 0, 0, 0, 0, -1))
    wins = [
        Win(start + day * 86400, dice.uniform(9, 90), dice.uniform(1, 3), dice.choice([0, 4, None]))
        for day in range(0, 120, 2)
    ]
    standing = Standing.of(GameKind(ORDINARY), "10" * 60, Wins(*zip(*wins, strict=True)), [])
    for size, chosen, marks in (
        (1, wins, standing.single),
        (1, [win for win in wins if win.flags == 0], standing.no_flags),
        *((size, wins, standing.averages[size]) for size in (5, 12)),
    ):
        runs = [chosen[first : first + size] for first in range(len(chosen) - size + 1)]
        times, paces = ([mean(win[at] for win in run) for run in runs] for at in (1, 2))
        assert marks == pytest.approx((times[-1], min(times), paces[-1], max(paces)), abs=1e-4)
    assert standing.averages[100] == (None,) * 4
    assert [month[:2] for month in standing.months][1:3] == [(2023, 12), (2024, 1)]
    for year, month, *found in standing.months:
        its = [win for win in wins if time.localtime(win.started)[:2] == (year, month)]
        wanted = len(its), mean(win.seconds for win in its), mean(win.pace for win in its)
        assert found == pytest.approx(wanted)
