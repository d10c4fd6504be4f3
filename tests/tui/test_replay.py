from dataclasses import replace

from sapper import read_position
from sapper.core.pointer import PointerPath
from sapper.core.replay import WastedClick
from sapper.store.settings import Settings
from sapper.tui.launch import replay_app
from tests.play.hosts import COIN
from tests.play.test_playback import REPLAY
from tests.solver.test_pauses import SLOW
from tests.tui.players import in_loop, playing, watching


@in_loop
async def test_a_replay_is_paused_stepped_and_judged(home):
    async with watching(replay_app(REPLAY, Settings())) as player:
        await player.until("Move 1/6")
        await player.until(lambda: "Judging" not in player.note)
        await player.press("space", "+", "up", "-")
        assert ("Replay paused" in player.text, "2x" in player.text) == (True, True)
        for key, words in (("right", "A5 was safe."), ("tab", "D6 was a need"), ("end", "Review.")):
            await player.press(key)
            assert words in player.note
        assert "✱" in player.board
        await player.press("left")
        assert ("✱" in player.board, "✓" in player.board) == (False, True)
        await player.click("C6")
        await player.until("Why. ")
        assert ("Move" in player.text, "ask about another cell" in player.text) == (False, True)
        await player.press("?")
        await player.until("the longest pause and its proof")
        await player.press("escape", "q")
    assert (player.app.return_code, home.exists()) == (0, False)


@in_loop
async def test_the_replay_is_one_key_away_when_a_game_ends():
    async with playing(COIN) as player:
        await player.press("v")
        assert "when the game ends" in player.note
        await player.click("A1", "A4")
        await player.press("v")
        await player.until("Review.")
        assert "A4 was a forced guess (risk 50%)." in player.note
        await player.press("escape")
        await player.until("You lost.")


@in_loop
async def test_the_longest_pauses_are_listed_with_their_key():
    async with watching(replay_app(SLOW, Settings())) as player:
        await player.press("end")
        await player.until("Longest pauses (P) Move 3 9.0 s 1-1")


@in_loop
async def test_the_mouse_leaves_a_trail_and_the_viewer_can_play_on():
    async with playing(size=(80, 24)) as player:
        await player.click("A1", "A1", "D6", "A5", "B5")
        spots = {(int(row), int(col)) for _, row, col in player.session.attempt.record.path}
        assert spots <= {(0, 0), (3, 5), (0, 4), (1, 4)}
        assert spots
    path = PointerPath()
    for seconds, col in ((1, 0.5), (2, 3.5), (3, -1)):
        path.add(seconds, (1.5, col), REPLAY.layout.grid)
    replay = replace(REPLAY, path=path, wasted=(WastedClick(1, 2, "chord", (0, 3)),))
    async with watching(replay_app(replay, Settings())) as player:
        await player.until("Move 1/6")
        await player.press("right")
        assert (player.text.count("'"), player.text.count("1x")) == (4, 2)  # One is the speed.
        assert read_position("\n".join(player.lines).encode()).rows == REPLAY.game(2).position.rows
        await player.press("R")
        await player.click("D6")
        assert "from move 2" in player.text
        await player.press("q")
        await player.until("Move 2/6")


@in_loop
async def test_a_replay_file_is_shown_though_the_history_is_damaged(home):
    home.mkdir()
    (home / "history.db").write_text("nonsense")
    async with watching(replay_app(REPLAY, Settings())) as player:
        await player.until("Move 1/6")


@in_loop
async def test_preferences_change_at_once():
    async with playing() as player:
        await player.press("O", "down", "right", "down", "right")
        await player.until("Clicks are counted beside the clock.")
        await player.press("enter")
        await player.until("Time 0:00.0 Clicks 0")
