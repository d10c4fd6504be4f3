import pytest

from sapper import Event, Move, Replay
from sapper.play.playback import Playback
from tests.play.hosts import FIELD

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
