"""Lessons, drills, the daily puzzle and progress on the screen."""

import signal
from datetime import date, timedelta

import pytest

from sapper.core.grid import cell_name
from sapper.core.setup import Setup, daily_setup
from sapper.play.record import Result
from sapper.play.training.log import Bookmark
from sapper.store.history import History
from sapper.store.lesson_files import find_lesson
from sapper.store.settings import Settings
from sapper.store.training import log_of
from tests.play.hosts import FIELD, clear
from tests.store.records import record, store
from tests.training.pupils import OWN, next_move
from tests.tui.players import Terminal, in_loop, playing


async def answer(player):
    move = next_move(player.app.screen.activity.exercise)
    await player.click(cell_name(move.cell), button=1 if move.name != "flag" else 3)


@in_loop
async def test_a_newcomer_is_offered_the_course_and_takes_the_first_lesson(home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "bad.toml").write_text("[")
    async with playing("beginner") as player:
        assert "diagonals too" in player.note
        assert "Press e for lessons" in player.note
        await player.press("e")
        await player.until("> 1 The rules")
        assert "bad.toml: this is not TOML" in player.text
        await player.press("enter", ".", "i", ",", "f")
        assert "Step 1/2. The 1 at B2" in player.note
        await player.press("right", "space", "enter", "down", "right", "space")
        assert player.note.startswith("That is a mine.")
        await player.press("i")
        assert player.note.startswith("Why. ")
        await player.press("escape")
        assert player.note.startswith("Flag 1 mine.")
        await player.press("f", "enter")
        for _ in range(30):
            if player.app.screen.activity.finished:
                break
            await (player.click("A1") if player.app.screen.activity.waiting else answer(player))
        assert "Finished with hints." in player.note
        await player.press("space")
        await player.until("> 2 All mines")
        assert "with hints" in player.text
        await player.click(player.find("The 1-1"))
        await player.until("A cell that shows _ is open")
        await player.press("space", "r", "?")
        await player.until("diagonals count")
        await player.press("escape", "escape")
        player.send("q")
        await player.until(lambda: player.app.return_code == 0)


@in_loop
async def test_a_long_page_of_a_lesson_is_read_to_its_end(tmp_path):
    (path := tmp_path / "long.toml").write_text(f'text = "{"word " * 400} Last."' + OWN)
    async with playing() as player:
        player.screen.learn(find_lesson(str(path)))
        await player.until("Space more (1/")
        await player.press("space")
        await player.click(player.find("word"))
        assert "more (3/" in player.note
        while "Last." not in player.note:
            assert player.app.screen.view.notices[0].title
            await player.press("space")


@in_loop
async def test_a_loss_becomes_a_puzzle_and_then_progress(clock):
    async with playing(FIELD) as player:
        await player.click("A1", "B5")
        await player.until("1 puzzle added. Press x to drill.")
        assert "m menu" in player.text
        await player.click(player.find("drill it"))
        await player.until("your game 1")
        await player.press("?")
        clock.now += 60
        await player.press("escape")
        clock.now += 2.5
        await answer(player)
        assert player.note.startswith("Right, in 2.5 s.")
        await player.press("space", "n", "i")
        assert player.note.startswith("Hint. ")
        await player.press("tab", "y")
        assert player.note.startswith("Why. ")
        await player.press("escape", "escape")
        await player.until("Drill: 1 of 1 right.")
        await player.press("escape", "t", "right")
        await player.until("0 puzzles due")
        assert "100% 2.5 s" in player.text
        await player.click(player.find("Take the lesson"))
        await player.until("The rules · watch")
        player.send("q")
        await player.until(lambda: player.app.return_code == 0)


@in_loop
async def test_the_menu_leads_to_the_trainer_by_keys_and_by_mouse():
    store(record("open A1", "open B5", result=Result.LOST, layout=FIELD, setup=Setup(FIELD.board)))
    store(record("open B1", result=Result.WON))
    async with playing(FIELD) as player:
        assert "Open every cell" not in player.text
        await player.press("m", "down", "up", "up", "down", "up", "right", "enter")
        await player.until("your game 1")
        await player.press("escape", "m")
        await player.click(player.find("Progress"))
        await player.until("Drill your own mistake")
        await player.press("enter")
        await player.until("Drill · ")
        await player.press("escape", "m", "up", "left", "left", "left", "enter")
        await player.until("the first try counts")
        assert f"Daily {date.today()}" in player.text
        await player.until(lambda: player.game.layout)
        clear(player.session)
        await player.press("c")
        await player.until("with no help. Streak 1.")
        assert player.app.clipboard.startswith(f"Sapper daily {date.today()}")
        assert "Share code" not in player.text


@in_loop
async def test_a_miss_of_a_run_is_tried_again_by_a_click():
    async with playing(FIELD) as player:
        await player.press("m")
        await player.click(player.find("Sprint"))
        await player.until("three minutes")
        await player.press("space", "n", "n", "escape")
        await player.until("Sprint: 0 puzzles solved.")
        await player.click(player.find("2. "))
        await player.until("Try again · 2 of 2")
        await player.press("escape", "escape", "m")
        await player.click(player.find("Survival"))
        await player.until("The first mistake")


@in_loop
async def test_an_earlier_daily_is_chosen_in_the_calendar():
    last = date.today().replace(day=1) - timedelta(1)
    store(record(result=Result.LOST, layout=None, setup=daily_setup(last)))
    async with playing(FIELD) as player:
        await player.press("m")
        await player.click(player.find("Archive"))
        await player.until(f"{date.today()} (")
        await player.press("pagedown", "pageup")
        await player.until(f"[{last.day}x ]")
        await player.press("up", "left", "enter")
        await player.until(f"Daily {last - timedelta(8)}")
        player.screen.archive(last)
        await player.until("Daily puzzles")
        await player.click(player.find("19   "))
        await player.until(f"Daily {last.replace(day=19)}")


def test_progress_survives_a_kill_in_ascii_without_colour():
    with Terminal("learn", "rules", "--ascii", NO_COLOR="1") as terminal:
        terminal.until("The rules . watch")
        terminal.send("    jlf")
        terminal.until("Solved.")
        assert terminal.output.isascii()
        terminal.child.kill(signal.SIGKILL)
        terminal.exit_code()
    with History() as history:
        assert log_of(history).bookmarks() == {"rules": Bookmark(1, False)}


@pytest.mark.trace_children
def test_the_drill_and_the_daily_from_the_command_line():
    store(record(result=Result.ABANDONED, layout=None, setup=daily_setup(date.today())))
    with Terminal("drill", "--pattern", "hole") as drill, Terminal("daily") as daily:
        drill.until("Drill · medium · hole")
        daily.until(f"Daily {date.today()}")
        daily.send("q")
        assert daily.exit_code() == 0
        assert daily.output.rstrip().endswith(b"given up. Streak 0.")
    with Terminal("drill", "--run", "sprint") as sprint:
        sprint.until("start")
        sprint.send(" nq")
        assert sprint.exit_code() == 0
        assert b"Sprint: 0 puzzles solved. Rating " in sprint.output.splitlines()[-1]


@in_loop
async def test_a_win_is_announced_before_its_puzzles():
    async with playing(FIELD, size=(120, 40)) as player:
        await player.click("A1")
        while not player.game.over:
            await player.click(player.point(max(player.game.position.covered - FIELD.mines)))
        await player.until("added.")
        assert player.note.startswith("You won!")


@in_loop
async def test_the_risks_of_a_lesson_come_with_their_legend():
    async with playing(FIELD, settings=Settings(large_cells=False)) as player:
        player.screen.learn(find_lesson("guessing"))
        await player.until("Guessing well · watch")
        await player.press("space")
        await player.until("+ to 50%")


@pytest.mark.parametrize(
    ("taken", "offer", "why"), [(["e", "y"], "E", "Y why "), (["e", "E", "y", "Y"], "m", "")]
)
@in_loop
async def test_the_trainer_can_be_reached_where_the_settings_took_its_keys(taken, offer, why):
    async with playing("beginner", settings=Settings(keys={"flag": taken})) as player:
        assert f"Press {offer} for lessons" in player.note
        assert f"e flag i hint {why}o risk" in player.text
