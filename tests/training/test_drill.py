"""Drills: the player's own mistakes, their schedule, fresh puzzles and the progress they make."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from sapper import Level, Position
from sapper.core.dealing import Dice
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.core.turns import SYMMETRIES
from sapper.play.jobs import advise
from sapper.play.record import Result
from sapper.play.session import Session
from sapper.play.training.drill import Drill
from sapper.play.training.exercise import Exercise, Goal, Task
from sapper.play.training.log import Bookmark, DrillResult, Log
from sapper.play.training.progress import progress_lines, read_progress
from sapper.play.training.skills import Skill, choose_kind, drill_level
from sapper.play.view import Option
from sapper.solver.puzzles.puzzle import KINDS, PATTERNS
from sapper.store.folders import history_path
from sapper.store.history import History
from sapper.store.training import log_of, stored_progress
from tests.play.hosts import COIN, FIELD, SlowWorker, do, open_cells, told
from tests.store.records import record, store
from tests.training.pupils import next_move, saving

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


def answer(drill, host, seconds=5):
    host.clock.now += seconds
    drill.do(next_move(drill.exercise))


def slip(drill):
    position = drill.game.position
    open_cells(drill, [min(position.covered - drill.exercise.to_open - position.flags)])


def figures(drill):
    return {label.name: label.text for label in do(drill).status.figures}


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
        assert told(drill).startswith("Open a safe cell. You missed this in one of your games")
        gaps = []
        for _ in range(4):
            answer(drill, host)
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
        assert told(drill).endswith("Try again. Open a safe cell.")
        answer(drill, host)
        assert told(drill).startswith("Right, but not at the first try.")
        assert told(drill).endswith("back in 1 minute. {open} or click: the next puzzle")
        assert (do(drill, "flag A1").onward[0], do(drill).status.seconds) == ("open", 0)
        assert told(drill, "hint").startswith("Step 1/")
        do(drill, "open")
        do(drill, "hint")
        answer(drill, host, 3)
        assert told(drill).startswith("Right, with help.")
        assert figures(drill)["Right"] == "0/2"
        assert [it[2:] for it in log.answers(Level.EASY, 9)] == [(False, 0), (False, 3)]


def test_the_clock_stands_while_the_board_is_out_of_sight():
    with saving() as host:
        drill = Drill(host, seed=1)
        assert do(drill, "hide").scene.rows == ()
        host.clock.now += 60
        assert do(drill, "left").scene.rows
        answer(drill, host, 2)
        do(drill, "hide", "show")
        host.clock.now += 60
        assert (told(drill)[:16], do(drill).status.seconds) == ("Right, in 2.0 s.", 2)


@pytest.mark.parametrize(
    ("rows", "place", "hinted"),
    [("0-o-0", (0, 0), (0, 1)), ("0-o-0", (0, 4), (0, 3)), ("0-o11o\nooo---", (1, 5), (0, 1))],
)
def test_a_hint_stays_near_the_mistake_unless_that_is_harder(rows, place, hinted):
    position = Position.parse(rows)
    preferred = Exercise(Task(position, Goal.ONE), place).preferred
    assert advise(position, position, None, preferred=preferred).cell == hinted


def test_the_latest_mistake_is_first_and_a_skipped_one_stays_due():
    store(lost_game(started=5.0), lost_game(started=9.0), record("open B1"))
    with saving() as host:
        drill = Drill(host, seed=1)
        games = []
        for _ in range(3):
            games.append(drill.card and drill.card.game)
            do(drill, "new")
        assert (games, figures(drill)) == ([2, 1, None], {"Due": "2"})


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
    with saving() as host:
        log = host.saver.log
        other = Drill(host, pattern="hole", seed=1)
        assert (other.card, other.kind) == (None, (Level.MEDIUM, "hole"))
        [card] = log.due_cards(9e9, None, 9)
        assert Drill(host, card.level, card.pattern).card == card
        assert Drill(host, "evil", seed=1).kind.level == "evil"
        assert not Drill(host, pattern="all-mines").exercise.game.position.flags


def test_a_fresh_puzzle_has_a_wrong_answer(untraced):
    with saving() as host:
        drill = Drill(host, pattern="all-safe", seed=1)
        for _ in range(10):
            position = drill.exercise.game.position
            assert position.covered - position.flags > drill.exercise.to_open
            do(drill, "new")


def test_the_level_rises_with_success_and_falls_without():
    with saving() as host:
        log = host.saver.log
        drill = Drill(host, seed=2)
        for _ in range(5):
            assert drill.kind.level == "easy"
            answer(drill, host)
            words = told(drill)
            do(drill, "open")
        assert "Level up. Puzzles are now medium." in words
        levels = []
        for level, correct in [("hard", True)] * 5 + [("hard", False)] * 2:
            log.add_answer(DrillResult(Level(level), "chain", correct, 9), 0)
            levels.append(drill_level(log))
        assert levels[3:] == ["medium", "evil", "evil", "medium"]


@pytest.mark.parametrize(
    "weak",
    [
        Skill("hole", [DrillResult(Level.MEDIUM, "hole", False, 4)] * 9, 0),
        Skill("hole", [DrillResult(Level.MEDIUM, "hole", True, 30)] * 9, 0),
        Skill("hole", [DrillResult(Level.MEDIUM, "hole", True, 4)] * 9, 5),
    ],
    ids=["wrong", "slow", "costly"],
)
def test_fresh_puzzles_lean_to_weak_patterns(weak, untraced):
    skills = [Skill(it, [DrillResult(Level.MEDIUM, it, True, 4)] * 9, 0) for it in PATTERNS] + [
        weak
    ]
    dice = Dice(1)
    drawn = [choose_kind(KINDS, skills, Level.MEDIUM, dice) for _ in range(400)]
    assert {kind.level for kind in drawn} == {"easy", "medium"}
    assert drawn.count(("medium", "hole")) > 1.5 * drawn.count(("medium", "1-2"))


def test_progress_waits_while_another_program_has_the_history():
    store(lost_game())
    with saving() as host, closing(sqlite3.connect(history_path())) as other:
        drill = Drill(host, seed=1)
        other.execute("BEGIN IMMEDIATE")
        answer(drill, host)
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
        log.save_bookmark("rules", Bookmark(4, True))
        assert command() == "sapper learn all-mines"
        for correct, seconds in ((True, 8), (False, 9), (True, 4), (False, 9)):
            log.add_answer(DrillResult(Level.MEDIUM, "1-2", correct, seconds), 0)
        log.add_answer(DrillResult(Level.MEDIUM, "hole", False, 1), 0)
        shown = lines(log)
        assert "Next     Drill 1-2, your weakest pattern. Go." in shown
        assert "Lessons  ■··················· 1 of 21" in shown
        assert "Hints    █▃ 2.5 a game over 2 games, and lately 1.0." in shown
        assert shown.endswith(
            "1-2          4  ■■■■■·····  50%   6.0 s  █▅\nhole         1  ··········   0%       -"
        )
        assert command() == "sapper drill --pattern 1-2"
        store(lost_game())
        Drill(host)
        assert "Drill your own mistake." in lines(log)
        assert "1 puzzle due" in lines(log)
        done = read_progress(log)._replace(due=0, skills=[], lessons=["rules"])
        assert (done.next_step.text, command()) == ("Drill some fresh puzzles.", "sapper drill")


def test_where_nothing_is_saved_there_is_no_progress():
    log = Log()
    progress = read_progress(log)
    assert (progress.begun, progress.hints, progress.daily.played) == (False, [], 0)
    assert log.game(1) is None
