import subprocess
import sys

import pytest

from sapper import Board, FileError, Level, Move, deal
from sapper.core.setup import Setup
from sapper.drawing.scene import Mark
from sapper.play.player_level import level_on_offer
from tests.play.hosts import COIN, FIELD, SlowWorker, said, session_on

BEGINNER = Board.parse("beginner")


def test_play_loads_no_screen_database_thread_or_process():
    script = (
        "import sys; before = set(sys.modules);"
        "from sapper.play import arcade, playback, session, statistics;"
        "from sapper import Board; from sapper.core.setup import Setup;"
        "game = session.Session(Setup(Board.parse('beginner'), True), session.Host());"
        "game.bot_move(); game.coach.next_stage(); print(*set(sys.modules) - before)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "sapper.solver.bot" in loaded
    assert not loaded & {"rich", "textual", "sqlite3", "threading", "subprocess", "numpy"}


def test_a_new_game_goes_on_with_the_seeds_series_and_a_retry_does_not():
    session = session_on(Setup(BEGINNER, seed="s", start=(0, 0)))
    for seed in ("s", "s/2", "s/3"):
        session.retry()
        assert session.attempt.layout == deal(BEGINNER, (0, 0), seed)
        session.begin()


def test_a_hint_before_the_first_click_leaves_the_game_counting():
    session = session_on(Setup(Board.parse("expert")))
    session.coach.next_stage()
    assert said(session) == "The first cell is always safe: open any one."
    session.coach.toggle_overlay()
    session.coach.toggle_overlay()
    session.move(Move.parse("open A1"))
    assert session.attempt.record.practice == set()
    session.coach.next_stage()
    assert session.attempt.record.practice == {"hint"}


def test_an_overlay_that_is_left_on_makes_practice_once_it_shows_something():
    session = session_on(Setup(Board.parse("expert")))
    session.coach.toggle_overlay()
    session.move(Move.parse("open A1"))
    assert session.attempt.record.practice == {"overlay"}


@pytest.mark.parametrize("outdating", ["flag A7", "open A7"])
def test_an_answer_for_an_outdated_position_is_dropped(outdating):
    session = session_on(FIELD, "open A1", worker=SlowWorker())
    session.coach.next_stage()
    assert said(session) == "Thinking..."
    session.move(Move.parse(outdating))
    session.host.worker.finish()
    assert (session.coach.hint, said(session)) == (None, "")


def test_a_loss_is_judged_and_the_better_cell_marked():
    session = session_on(FIELD, "open A1", "open C6")
    assert said(session).startswith("You lost. C6 was a needless guess (risk 50%). A5 was safe.")
    assert session.coach.marks[0, 4] is Mark.SAFE


def test_no_level_is_offered_where_nothing_is_saved():
    session = session_on(Setup(Board.parse("4x4/0"), no_guess=True, level=Level.EASY), "open A1")
    assert session.attempt.game.won
    assert level_on_offer(session.next_setup, session.host.saver) is None


def test_the_bot_plays_a_move_at_each_tick():
    session = session_on(FIELD, "open A1")
    session.start_bot()
    session.tick()
    assert len(session.attempt.game.moves) == 3


def test_trouble_with_saving_is_told_for_as_long_as_it_lasts():
    session = session_on(COIN, "open A1")
    session.host.saver.trouble = FileError("the disk is full")
    assert said(session) == "Games are not being saved: the disk is full."
    session.host.saver.trouble = None
    assert said(session) == ""


def test_the_clock_is_saved_every_second():
    session = session_on(COIN, "open A1")
    session.host.clock.now = 1.5
    session.tick()
    assert session.host.saver.records[0].seconds == 1.5
