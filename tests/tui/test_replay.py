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
        await player.until("Longest pauses (P) Move 3 9.0 s 1-2-1")
