"""Drills: the player's own mistakes, their schedule, fresh puzzles and the progress they make."""

import json
import re
import sqlite3
from contextlib import closing
from math import dist
from statistics import median
from unittest.mock import patch

import pytest

from sapper import Level, Move, cell_name, deal_no_guess
from sapper.core.dealing import Dice
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.core.symmetry import SYMMETRIES
from sapper.play.host import Worker
from sapper.play.record import Result
from sapper.play.session import Session
from sapper.play.training.drill import Drill
from sapper.play.training.exercise import Goal, Task
from sapper.play.training.log import Bookmark, DrillResult, Log
from sapper.play.training.progress import progress_lines, read_progress
from sapper.play.training.rating import Rating
from sapper.play.training.skills import Skill
from sapper.play.training.summary import Summary
from sapper.play.training.supply import Supply
from sapper.play.view import Command, Notice, Option
from sapper.solver.puzzles.mistakes import missed_deduction
from sapper.solver.puzzles.puzzle import kinds_of
from sapper.store.folders import history_path
from sapper.store.history import History
from sapper.store.training import log_of, stored_progress
from tests.play.hosts import (
    COIN,
    FIELD,
    SlowWorker,
    do,
    marks,
    new_host,
    open_cells,
    session_on,
    told,
)
from tests.store.records import record, store
from tests.training.pupils import answer, figures, position_of, saving, slip

MINUTE, DAY = 60, 86_400


@pytest.fixture
def now(monkeypatch):
    """Stop the calendar's clock. `now.seconds` moves it."""

    class Now:
        seconds = 2e9

    monkeypatch.setattr("time.time", lambda: Now.seconds)
    return Now


def lost_game(*moves, **fields):
    moves = moves or ("open A1", "open B5")
    return record(*moves, result=Result.LOST, layout=FIELD, setup=Setup(FIELD.board), **fields)


def due(drill):
    return int(figures(drill).get("Due", 0))


def lines(log):
    shown = progress_lines(read_progress(log), "Go.", 76)
    return "\n".join("".join(text for text, _ in line).rstrip() for line in shown)


def test_a_loss_adds_its_puzzle_once():
    with saving() as host:
        session = Session(Setup.of_layout(FIELD), host)
        added = []
        for command in ("open A1", "open B5", "undo", "open D1"):
            offered = Option("drill", "drill it") in do(session, command).options
            added.append(offered and "1 puzzle added." in told(session))
        assert added == [0, 1, 0, 1]
        assert (host.saver.log.count_due(3e9), host.saver.log.unsearched(9)) == (2, [])
        session.begin(Setup.of_layout(COIN))
        assert "added" not in told(session, "open A1", "open A4")
        assert session.game.lost


def test_a_mistake_comes_first_turned_and_comes_back_later_and_later(now):
    store(lost_game("open A1", "flag D1", "flag A7", "open B5"))
    with saving() as host:
        drill = Drill(host, seed=1)
        original = drill.card.position
        assert (original.mines, original.flags) == ({(3, 0)}, set())
        assert drill.exercise.game.position in {turn.position(original) for turn in SYMMETRIES[1:4]}
        assert told(drill).startswith("Flag a cell that must be a mine. You missed it in one of")
        gaps = []
        for _ in range(4):
            answer(drill)
            assert told(drill).startswith("Right, in 5.0 s. ")
            [card] = host.saver.log.due_cards(9e9, None, 9)
            gaps.append(card.due - now.seconds)
            do(drill, "open")
            assert (drill.card, due(drill)) == (None, 0)
            now.seconds = card.due
            do(drill, "new")
            assert drill.card == card
    assert gaps == sorted(set(gaps))
    assert (gaps[0], gaps[-1] > 10 * DAY) == (10 * MINUTE, True)


def test_only_the_first_answer_counts_and_a_hint_spoils_it(now):
    store(lost_game())
    with saving() as host:
        log = host.saver.log
        drill = Drill(host, seed=1)
        slip(drill)
        assert told(drill).endswith("Try again. Flag a cell that must be a mine.")
        answer(drill)
        assert told(drill).startswith("Right, but not at the first try.")
        assert told(drill).endswith("back in 1 minute. {open} or click: the next puzzle")
        assert (do(drill, "flag A1").onward[0], do(drill).status.seconds) == ("open", 0)
        do(drill, "open", "hint")
        answer(drill, 3)
        assert told(drill).startswith("Right, with help.")
        assert figures(drill)["Right"] == "0/2"
        assert [it.result[2:] for it in drill.answered] == [(False, 0), (False, 3)]
        assert drill.answered[1].result in log.answers(drill.kind.pattern, 9)


def test_the_clock_stands_while_the_board_is_out_of_sight():
    with saving() as host:
        drill = Drill(host, seed=1)
        assert do(drill, "hide").scene.rows == ()
        host.clock.now += 60
        assert do(drill, "left").scene.rows
        answer(drill, 2)
        do(drill, "hide", "show")
        host.clock.now += 60
        assert (told(drill)[:16], do(drill).status.seconds) == ("Right, in 2.0 s.", 2)


def test_a_blunder_asks_for_the_mine_that_was_opened_and_for_no_other_cell():
    store(lost_game())
    with saving() as host:
        drill = Drill(host, seed=1)
        exercise = drill.exercise
        [opened] = exercise.to_flag
        assert opened in {turn.cell(FIELD.grid, (1, 4)) for turn in SYMMETRIES[1:4]}
        assert all(dist(cell, opened) < 5 for cell in marks(drill))
        open_cells(drill, [min(exercise.analysis.safe)])
        assert "is safe. But it is not what you missed" in told(drill)
        drill.do(Command("flag", min(exercise.analysis.mines - {opened})))
        assert "is a mine. But it is not what you missed" in told(drill)
        drill.do(Command("flag", opened))
        assert told(drill).startswith("Right, in ")
        assert host.saver.log.ratings(9) == []


def test_a_needless_guess_asks_for_the_safe_cell_beside_it_and_so_does_its_hint():
    position = position_of("0-ooooo11o ooooooo---")
    missed = missed_deduction(position, (1, 8))
    assert missed == ((Level.MEDIUM, "1-1"), {(1, 9)})
    drill = Summary(new_host(), Notice(), [], Task(position, Goal.ONE, missed=missed.cells))
    assert drill.hint_work(None)().cell == (1, 9)
    assert not drill.exercise.move(Move.parse("open A2")).to_prove
    assert drill.exercise.move(Move.parse("open B10")).to_prove == (1, 9)


def test_the_latest_mistake_is_first_and_a_skipped_one_stays_due():
    store(lost_game(started=5.0), lost_game(started=9.0), record("open B1"))
    with saving() as host:
        drill = Drill(host, seed=1)
        games = []
        for _ in range(3):
            games.append(drill.card and drill.card.game)
            do(drill, "new")
        assert (games, due(drill)) == ([2, 1, None], 2)


def test_large_games_are_searched_by_the_worker_and_damaged_ones_passed_over():
    long = ("open A1", *["flag A7", "unflag A7"] * 300, "open B5")
    store(lost_game(*long), lost_game(*long), record(result=Result.ABANDONED, layout=None))
    with closing(sqlite3.connect(history_path())) as database, database:
        database.execute("DELETE FROM layouts WHERE game = 2")
    with saving(worker := SlowWorker()) as host:
        drill = Drill(host, seed=1)
        assert drill.card is None
        worker.finish()
        do(drill, "new")
        assert (drill.card.game, host.saver.trouble) == (1, None)
        drill.close()


def test_a_pattern_or_a_level_chooses_among_mistakes_too():
    store(lost_game())
    with saving(SlowWorker()) as host:
        log = host.saver.log
        other = Drill(host, pattern="hole", seed=1)
        assert (other.card, other.kind) == (None, (Level.MEDIUM, "hole"))
        [card] = log.due_cards(9e9, None, 9)
        assert Drill(host, card.level, card.pattern).card == card
        assert Drill(host, "evil", seed=1).kind.level == "evil"
        assert not Drill(host, pattern="all-mines").exercise.game.position.flags


def test_the_proof_of_an_answer_is_stepped_through():
    drill = Drill(new_host(SlowWorker()), pattern="1-1", seed=1)
    answer(drill)
    assert Option("hint", "each step") in do(drill).options
    assert told(drill, "hint").startswith("Step 1/")


def test_a_fresh_puzzle_has_a_wrong_answer(untraced):
    with saving() as host:
        drill = Drill(host, pattern="all-safe", seed=1)
        for _ in range(10):
            position = drill.exercise.game.position
            assert position.covered - position.flags > drill.exercise.to_open
            do(drill, "new")


def test_the_rating_follows_first_answers_and_is_there_the_next_time():
    with saving() as host:
        drill = Drill(host, seed=2)
        assert (figures(drill), drill.kind.level) == ({"Rating": "800?"}, "easy")
        answer(drill)
        won = Rating().after_puzzle(drill.puzzle_rating, True)
        assert f"Rating {won} (+{round(won.points) - 800}). The puzzle is rated" in told(drill)
        do(drill, "open", "new")
        slip(drill)
        answer(drill)
        assert Drill(host).rating == drill.rating == won.after_puzzle(drill.puzzle_rating, False)


@pytest.mark.parametrize(("points", "width"), [(700, 9), (1750, 16), (2300, 30)])
def test_puzzles_are_near_the_rating_and_ready_before_they_are_wanted(points, width, untraced):
    with saving(worker := SlowWorker()) as host:
        host.saver.log.add_rating(Rating(points, 60), 0)
        drill, ratings = Drill(host, seed=1), []
        for _ in range(3):
            worker.finish()
            with patch("sapper.solver.puzzles.fresh.checked", side_effect=AssertionError):
                do(drill, "new")
            ratings.append(drill.puzzle_rating)
            assert drill.grid.width == width
        assert median(ratings) == pytest.approx(points - 150, abs=200)


def test_fresh_puzzles_lean_to_weak_patterns(untraced):
    def weakness(correct, seconds, cost):
        return Skill(
            "hole", [DrillResult(Level.MEDIUM, "hole", correct, seconds)] * 9, cost
        ).weakness

    weak = weakness(False, 4, 0), weakness(True, 30, 0), weakness(True, 4, 5)
    assert min(weak) > 2 * weakness(True, 4, 0)
    supply = Supply(kinds_of("medium", None), Dice(1), Worker())
    supply.weakness = {"1-1": 20}
    assert [supply.take(1100).pattern for _ in range(12)].count("1-1") > 6


def test_a_long_history_of_ratings_is_thinned_and_a_damaged_one_is_named():
    with saving() as host:
        log = host.saver.log
        for number in range(1, 11):
            log.add_rating(Rating(1000 + number, 60), 86_400 * number)
        assert [it.points - 1000 for _, it in log.ratings(4)] == [1, 4, 7, 10]
        assert "1010, among medium puzzles.\n" in lines(log)
        assert "\nRating, answer by answer\n1010 " in lines(log)
        host.saver.write("UPDATE ratings SET volatility = 0")
        assert (log.rating(), "out of range" in str(host.saver.trouble)) == (Rating(), True)


def test_progress_waits_while_another_program_has_the_history():
    store(lost_game())
    with saving() as host, closing(sqlite3.connect(history_path())) as other:
        drill = Drill(host, seed=1)
        other.execute("BEGIN IMMEDIATE")
        answer(drill)
        do(drill, "open")
        assert drill.card is None
        assert re.search("Progress is not being saved: .*locked", told(drill))
        other.rollback()
        drill.tick()
        assert other.execute("SELECT correct FROM answers").fetchall() == [(1,)]
        assert other.execute("SELECT memory != '' FROM cards").fetchall() == [(1,)]


def test_a_damaged_card_is_named_and_the_drill_goes_on():
    store(lost_game())
    with saving() as host:
        Drill(host)
        host.saver.write("UPDATE cards SET position = 'x'")
        assert Drill(host).card is None
        assert "a puzzle from game 1 has lost its size" in str(host.saver.trouble)


def test_a_newcomers_progress_points_to_the_first_lesson():
    with saving() as host:
        assert not read_progress(host.saver.log).begun
        shown = lines(host.saver.log)
    assert shown.startswith("Next     Take the lesson 'rules'.")
    assert shown.endswith("No game has been finished here yet.")


@pytest.mark.parametrize(
    ("pattern", "cost", "step"),
    [
        ("all-safe", 9, ("rules", None)),
        ("1-2", 0.4, ("rules", None)),
        ("1-2", 9, (None, "1-2")),
    ],
)
def test_pauses_ask_for_a_drill_only_where_a_pattern_costs_much(pattern, cost, step):
    assert stored_progress()._replace(skills=[Skill(pattern, [], cost)]).next_step[1:] == step


@pytest.mark.parametrize(
    ("mines", "finished", "lesson"), [(10, [], "all-mines"), (99, [], None), (99, ["1-1"], "1-2")]
)
def test_a_player_is_sent_to_no_lesson_that_a_win_has_outgrown(mines, finished, lesson):
    progress = stored_progress()._replace(mines_cleared=mines, finished=finished)
    assert progress.next_step.lesson == lesson


def test_an_import_shows_in_the_progress(sapper, tmp_path):
    layout = deal_no_guess("intermediate", (8, 8), "a")
    opens = [f"open {cell_name(cell)}" for cell in layout.grid if not layout.is_mine(cell)]
    session = session_on(Setup(layout.board, start=None))
    session.attempt.play(Move.parse("open I9"), layout)
    for command in opens:
        session.host.clock.now += 0.1
        do(session, command)
    store(session.attempt.record)
    assert "Some games are still to be searched" in sapper("stats").out
    sapper("export", 1, "-o", tmp_path / "won.json")
    sapper("delete", 1, "--yes")
    assert "Imported 1 game" in sapper("import", tmp_path / "won.json").out
    progress = stored_progress()
    assert (progress.due > 0, progress.unsearched, progress.next_lesson) == (True, False, None)


def test_progress_is_written_and_read_outside_the_game():
    with History(writing=True) as history:
        log_of(history).save_bookmark("hole", Bookmark(4, True))
    assert stored_progress().finished == ["hole"]


def test_progress_has_plots_and_one_next_step(sapper):
    def command():
        return json.loads(sapper("stats", "--json").out)["training"]["next"]["command"]

    won = {"result": Result.WON, "practice": {Practice.HINT}}
    store(record("open B1", hints=4, **won), record("open B1", hints=1, **won))
    with saving() as host:
        log = host.saver.log
        log.save_bookmark("rules", Bookmark(4, True, 1))
        assert "Take the lesson 'rules' again, without hints." in lines(log)
        assert "0 of 21, and 1 with hints" in lines(log)
        log.save_bookmark("rules", Bookmark(4, True, 0, True))
        assert command() == "sapper learn all-mines"
        for correct, seconds in ((True, 16), (False, 9), (True, 8), (False, 9)) * 3:
            log.add_answer(DrillResult(Level.MEDIUM, "1-2", correct, seconds), 0)
        log.add_answer(DrillResult(Level.MEDIUM, "hole", False, 1), 0)
        shown = lines(log)
        assert "Next     Drill 1-2, your weakest pattern. Go." in shown
        assert "Lessons  ■··················· 1 of 21" in shown
        assert "Hints    █▃ 2.5 a game over 2 games, and lately 1.0." in shown
        assert shown.endswith(
            "1-2         12  ■■■■■·····  50%  12.0 s  █▅█▅█▅\n"
            "hole         1  ··········   0%       -"
        )
        assert command() == "sapper drill --pattern 1-2"
        store(lost_game())
        Drill(host)
        assert "Drill your own mistake." in lines(log)
        assert "1 puzzle due" in lines(log)
        done = read_progress(log)._replace(due=0, skills=[], lessons=["rules"])
        assert (done.next_step.text, command()) == ("Drill, to get a rating.", "sapper drill")


def test_where_nothing_is_saved_there_is_no_progress():
    log = Log()
    progress = read_progress(log)
    assert (progress.begun, progress.hints, progress.daily.played) == (False, [], 0)
    assert (log.game(1), log.add_cards(lost_game(), [])) == (None, 0)
