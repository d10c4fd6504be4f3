"""The pointer's path, from a command or a file to the history and back."""

import json
from contextlib import closing

import ms_toollib
import pytest

from sapper import CellError, FormatError, Grid, deal, read_replay
from sapper.core.pointer import MOST_POINTS, PointerPath
from sapper.core.setup import Setup
from sapper.formats import rawvf, replay_json
from sapper.play.host import Host
from sapper.play.session import Session
from sapper.play.view import Command
from sapper.store.autosave import Autosave
from sapper.store.history import DamagedGameError, History
from tests.formats.recordings import avf, winning_clicks
from tests.formats.test_evf_rmv import EVERY_VERSION, rmv
from tests.play.hosts import FIELD, StillClock, clear, do, session_on

GRID = Grid(30, 16)


def point(session, seconds, *spot):
    session.host.clock.now = seconds
    session.do(Command("point", spot=spot, at=seconds))


def test_the_path_is_on_the_games_clock_and_leaves_out_pauses_and_the_end():
    session = session_on(FIELD)
    point(session, 1, 3, 3)
    point(session, 2, 0.5, 0.5)
    do(session, "open A1")
    point(session, 2.51, 1, 1)
    point(session, 2.52, 1.25, 2)
    point(session, 2.7, 1.25, 2)
    do(session, "pause")
    point(session, 9, 2, 2)
    do(session, "pause")
    point(session, 9.3, -50, 1e300)
    do(session, "open B5")
    point(session, 10, 3, 3)
    assert list(session.attempt.record.replay.path) == [(0, 0.5, 0.5), (0.52, 1.25, 2), (1, -1, 8)]
    with pytest.raises(CellError, match="not a place for the pointer"):
        point(session, 11, float("nan"), 0)


@pytest.mark.usefixtures("untraced")
def test_a_long_path_gets_thinner_and_then_stops():
    path, count = PointerPath(), 400_000
    path.extend(range(0, 20 * count, 20), [at % 251 for at in range(count)], [0] * count, GRID)
    times = [seconds for seconds, _, _ in path]
    assert (len(times), times[-1] > 6000) == (MOST_POINTS, True)
    assert (len(path.between(0, 10)), len(path.between(6000, 6010))) == (200, 13)


def test_a_point_out_of_time_is_left_out():
    path = PointerPath()
    for seconds in (5, 4, 1e8):
        path.add(seconds, (seconds, 0), GRID)
    assert list(path) == [(5, 5, 0)]


def test_the_history_keeps_it_and_no_move_waits_for_it():
    def rows():
        with History() as history:
            return history.column("SELECT number FROM paths")

    with closing(Autosave()) as saver:
        session = Session(Setup.of_layout(FIELD), Host(StillClock(), saver))
        do(session, "open A1")
        for step in range(1, 31):
            point(session, step / 10, step / 8, 1)
            if step % 10 == 0:
                before = rows()
                do(session, "flag D1")
                assert rows() == before
                session.host.clock.now += 0.01
                session.tick()
        assert rows()[:1] == [9]
        session.close()
        played = list(session.attempt.record.path)
        session = Session(saver.resume(), session.host)
        assert list(session.attempt.record.path) == played[:-1]
        point(session, 4, 2, 2)
        clear(session)
        session.close()
    with History(writing=True) as history:
        assert (rows(), list(history.replay(1).path)) == ([30], list(session.attempt.record.path))
        history.query("UPDATE paths SET points = ?", b"nonsense")
        with pytest.raises(DamagedGameError, match="path cannot be read"):
            history.replay(1)
        history.delete(1)
    assert rows() == []


@pytest.mark.parametrize("write", [rawvf.write, replay_json.write])
def test_an_export_keeps_it(write):
    layout = deal("beginner", (4, 4), "path")
    replay = read_replay(avf(layout, winning_clicks(layout, movements=2)))
    again = read_replay(write(replay).encode())
    assert (again, list(again.path), len(replay.path) > 20) == (replay, list(replay.path), True)
    for seconds, (_, (row, col)) in replay.events:
        assert replay.path.between(seconds, seconds)[-1][1:] == (row + 0.5, col + 0.5)


@pytest.mark.parametrize(("write", "version"), EVERY_VERSION)
def test_it_is_where_ms_toollib_has_the_pointer(write, version):
    data = write(version)
    if (write, version) == (rmv, 2):  # Small moves: 3 ms later, 7 to the right and 8 up.
        data = data.replace(bytes([28, 0, 0]), bytes([28, 3, 0x78]))
    peer = getattr(ms_toollib, f"{write.__name__.title()}Video")(raw_data=data)
    peer.parse()
    mice = [(it.time, it.event.unwrap_mouse()) for it in peer.events]
    # The last event of each click is the one that is kept.
    ends = {round(at * 2): (it.y / peer.pix_size, it.x / peer.pix_size) for at, it in mice}
    path = read_replay(data).path
    spots = [side for at in range(5) for side in path.between(0, at / 2 + 0.1)[-1][1:]]
    assert spots == pytest.approx([it for at in range(5) for it in ends[at]], abs=1 / 16)


@pytest.mark.parametrize("wrong", [[1, 2], "x", [0, 1, True], [0, 1, float("inf")]])
def test_a_wrong_point_in_json_is_named(wrong):
    game = {"format": "sapper-replay", "layout": ["*.."], "events": [], "path": [[0, 0, 0], wrong]}
    with pytest.raises(FormatError, match='point 2 of "path" is not'):
        read_replay(json.dumps(game).encode())
