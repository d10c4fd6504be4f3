import pytest

from sapper.core.errors import GaveUp
from sapper.core.move import Move
from sapper.core.replay import Event, Replay
from sapper.store.settings import Settings
from sapper.tui.launch import replay_app
from sapper.tui.playing.playback import Playback
from tests.tui.players import COIN, FIELD, in_loop, playing, watching

MOVES = ("open A1", "open A5", "flag A7", None, "open D6", "open B5")
REPLAY = Replay(
    FIELD, tuple(Event(1000.0 * at, move and Move.parse(move)) for at, move in enumerate(MOVES))
)


def test_playback_keeps_the_games_time_at_any_speed():
    playback = Playback(REPLAY)
    playback.advance(999)
    assert (playback.place, playback.seconds) == (1, 999)
    playback.change_speed(2)
    playback.advance(300)
    assert (playback.place, playback.seconds) == (3, 2199)
    playback.advance(9999)
    assert (playback.ended, playback.playing, playback.seconds) == (True, False, 5000)
    playback.toggle()
    assert (playback.place, playback.playing) == (0, True)


@pytest.mark.parametrize(("steps", "speed"), [(-9, 0.25), (9, 16)])
def test_speed_has_its_limits(steps, speed):
    playback = Playback(REPLAY)
    playback.change_speed(steps)
    assert playback.speed == speed


def test_any_seek_gives_the_game_at_that_place():
    playback = Playback(REPLAY)
    for place in (4, 3, 6, 0, 5, 1):
        playback.seek(place)
        assert playback.game.position == REPLAY.game(place).position


@in_loop
async def test_a_replay_is_paused_stepped_and_judged(home):
    async with watching(replay_app(REPLAY, Settings())) as player:
        await player.until("Move 1/6")
        await player.until(lambda: "Judging" not in player.note)
        await player.press("space", "+", "up", "-")
        assert ("Replay paused" in player.text, "2x" in player.text) == (True, True)
        for key, words in (
            ("right", "A5 was safe."),
            ("right", "Flag A7."),
            ("right", "Undo."),
            ("home", ""),
            ("tab", "D6 was a needless guess (risk 50%)."),
            ("tab", "B5 was a blunder"),
            ("shift+tab", "D6 was"),
            ("end", "Review."),
        ):
            await player.press(key)
            assert words in player.note
        assert "✱" in player.board
        await player.press("left")
        assert ("✱" in player.board, "✓" in player.board) == (False, True)
        player.screen._not_reviewed(GaveUp("too hard"))
        await player.press("q")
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
