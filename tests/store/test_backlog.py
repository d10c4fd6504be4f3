import sqlite3
from contextlib import closing

import pytest

from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.record import Record, Result
from sapper.solver import pauses
from sapper.store.backlog import pattern_costs, search_latest_games
from sapper.store.folders import history_path
from sapper.store.history import History
from sapper.store.statistics import read_statistics
from sapper.store.training import log_of
from tests.solver.test_pauses import SLOW
from tests.store.records import store, stored

THOUGHT = pauses.thought_by_pattern(SLOW)["1-2-1"]


def older_game(events=4, clicks=4, **fields):
    """A game as an earlier release kept it: without figures, and with only a total of clicks."""
    record = Record(Setup(SLOW.layout.board), SLOW.layout, list(SLOW.events[:events]), **fields)
    record.clicks = clicks
    record.end(Result.LOST)
    return record


def test_older_games_get_the_figures_that_can_be_worked_out():
    store(older_game(clicks=4), older_game(clicks=6))
    wasteful, thrifty = (game.figures for game in read_statistics(9).games)
    assert (thrifty.left, thrifty.right, thrifty.clicks) == (3, 1, 4)
    assert (wasteful.left, wasteful.right, wasteful.clicks, wasteful.ioe) == (None, None, 6, 0.5)
    assert stored(2).figures == wasteful


def test_pauses_are_averaged_over_games_and_worked_out_only_once(monkeypatch):
    store(older_game(), older_game(events=1))
    wanted = (2, pytest.approx({"1-2-1": THOUGHT / 2}, abs=1e-3))
    assert read_statistics(0, 60).standings[0].pauses == wanted
    monkeypatch.delattr(pauses, "thought_by_pattern")
    assert read_statistics(0, 60).standings[0].pauses == wanted


def test_a_long_history_searches_its_pauses_only_when_asked():
    store(older_game(), older_game())
    with History(writing=True) as history:
        history.query(
            "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 20000) "
            "INSERT INTO games (board, no_guess, first_click, started, seconds, clicks, preopened, "
            "practice, result, counted, resumable) "
            "SELECT '9x9/10', 0, 'safe', n, 0, 0, 0, '', 'abandoned', 0, 0 FROM up"
        )
    searched = [read_statistics(0, time).standings[0].pauses.games for time in (None, 60, None)]
    assert searched == [0, 2, 2]


def test_with_no_time_older_games_are_only_counted():
    store(older_game(result=Result.WON, counted=True), older_game())
    assert [read_statistics(0, seconds).unmeasured for seconds in (0, 60, 0)] == [2, 0, 0]


def test_a_search_makes_no_history():
    search_latest_games(60)
    assert not history_path().exists()


def test_the_costs_for_drills_join_reduced_patterns_and_leave_out_guesses_bots_and_typing():
    store(older_game(), older_game(practice={Practice.BOT}), older_game(line_game="classic"))
    search_latest_games(60)
    with History(writing=True) as history:
        assert log_of(history).pattern_costs() == {"1-2-1": pytest.approx(THOUGHT)}
        history.query("INSERT INTO pauses VALUES (1, '1-2-1 reduced', 2, 9, 0, 0)")
        history.query("INSERT INTO pauses VALUES (1, 'guess', 50, 20, 0, 0)")
        assert pattern_costs(history) == {"1-2-1": pytest.approx(THOUGHT + 2)}


@pytest.mark.parametrize("hindrance", ["read-only", "locked"])
def test_a_history_that_cannot_be_written_gives_the_same_answer(hindrance):
    store(older_game())
    with closing(sqlite3.connect(history_path())) as other:
        if hindrance == "locked":
            other.execute("BEGIN IMMEDIATE")
        else:
            history_path().chmod(0o444)
        statistics = read_statistics(1)
    assert (statistics.games[0].figures.bbbv, statistics.standings[0].pauses.games) == (4, 1)
    assert stored().figures is None


def test_one_damaged_game_does_not_hide_the_rest():
    store(older_game(), older_game())
    with History(writing=True) as history:
        history.query("UPDATE events SET cell = 99 WHERE game = 2")
    assert [bool(game.figures) for game in read_statistics(2).games] == [False, True]
