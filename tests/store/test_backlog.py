import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from sapper import review
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.record import Record, Result
from sapper.play.statistics import PauseCosts
from sapper.play.statistics_text import pause_phrases
from sapper.solver import pauses
from sapper.store.backlog import pattern_costs, search_latest_games
from sapper.store.folders import history_path
from sapper.store.history import History
from sapper.store.schema import MIGRATIONS
from sapper.store.statistics import read_statistics
from sapper.store.training import log_of
from tests.solver.test_pauses import SLOW
from tests.store.records import store, stored

THOUGHT = pauses.costs_by_name(SLOW)["1-2-1"].thought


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
    first = read_statistics(0, 60).standings[0].pauses
    assert (first.games, first.seconds["1-2-1"]) == (2, pytest.approx(THOUGHT / 2, abs=1e-3))
    monkeypatch.delattr(pauses, "costs_by_name")
    assert read_statistics(0, 60).standings[0].pauses == first


def test_pauses_that_the_last_release_stored_are_named_again_as_the_review_names_them():
    store(older_game())
    old = history_path().with_name("old.db")
    with closing(sqlite3.connect(old)) as file:
        file.executescript(";".join([*MIGRATIONS[:5], "PRAGMA user_version = 5"]))
        file.execute("ATTACH ? AS new", [str(history_path())])
        for table in ("games", "layouts", "events"):
            columns = ", ".join(row[1] for row in file.execute(f"PRAGMA main.table_info({table})"))
            file.execute(f"INSERT INTO {table} SELECT {columns} FROM new.{table}")
        file.execute("INSERT INTO main.pauses VALUES (1, '', 0), (1, 'all-safe', 11)")
        file.commit()
    old.replace(history_path())
    named = Counter()
    for pause in review(SLOW).pauses:
        named[pause.name] += pause.thought
    assert read_statistics(0, 60).standings[0].pauses.seconds == pytest.approx(dict(named))
    assert stored().replay == SLOW


def test_nothing_is_claimed_from_a_handful_of_pauses():
    def said(games, cases):
        costs = PauseCosts(
            games, {"guess": 9, "1-2": 4, "1-1": 3}, {"guess": 20, "1-2": cases, "1-1": 9},
            {"guess": 0, "1-2": 1.5, "1-1": 1}, 0.75,
        )  # fmt: skip
        return costs.patterns, "; ".join(pause_phrases(costs))

    assert said(2, 99) == ({}, "too few to tell yet: 128 pauses in 2 games")
    assert said(3, 9)[0] == {}
    assert said(3, 10) == (
        {"1-2": 2.5},
        "1-2 costs you 2.5 s a game; guessing: 9.0 s; finding the place: 2.5 s; moving: 0.8 s; "
        "(39 pauses in 3 games)",
    )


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
    store(*(older_game() for _ in range(10)))
    store(older_game(events=1, practice={Practice.BOT}), older_game(events=1, line_game="classic"))
    search_latest_games(60)
    with History(writing=True) as history:
        assert log_of(history).pattern_costs()["1-2-1"] == pytest.approx(THOUGHT)
        history.query("INSERT INTO pauses VALUES (1, '1-2-1 reduced', 20, 10, 0, 0)")
        history.query("INSERT INTO pauses VALUES (1, 'guess', 50, 20, 0, 0)")
        costs = pattern_costs(history)
        assert (costs["1-2-1"], "guess" in costs) == (pytest.approx(THOUGHT + 2), False)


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
