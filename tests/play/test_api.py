import copy
import io
import pickle
from types import SimpleNamespace

import pytest

from sapper import (
    Attempt,
    BoardError,
    CellError,
    FormatError,
    Layout,
    Move,
    MoveError,
    Replay,
    deal,
    grade,
    read_replay,
    to_bytes,
    to_svg,
)

LAYOUT = Layout.parse("4x3/2 start C1\n..*.\n...*\n....")


@pytest.fixture
def time():
    return SimpleNamespace(now=100.0)


def test_the_clock_runs_from_the_first_move_to_the_end_and_the_replay_has_its_times(time):
    attempt = Attempt(LAYOUT, clock=lambda: time.now)
    for wait, move in ((50, "flag A3"), (2, "open A4"), (3, "open C4")):
        time.now += wait
        assert attempt.play(move)
    time.now += 60
    assert (attempt.result, attempt.seconds, attempt.undo()) == ("won", 5, None)
    assert [event.seconds for event in attempt.replay.events] == [0, 0, 2, 5]
    assert str(attempt) == str(attempt.replay.game()) == "4x3/2\n01F2\n012-\n0011"
    assert repr(attempt) == "<Attempt 4x3/2, won at 5.0 s>"


def test_a_pause_stops_the_clock_until_the_next_move(time):
    attempt = Attempt(LAYOUT, clock=lambda: time.now)
    attempt.play("flag A3")
    attempt.pause()
    with pytest.raises(CellError):
        attempt.play("open Z9")
    time.now += 10
    assert not attempt.play("open A1")
    time.now += 1
    assert attempt.seconds == 1


def test_help_is_noted():
    attempt = Attempt("beginner", no_guess=True)
    assert (attempt.hint().cell, attempt.hint((0, 1)).cell, attempt.replay) == (
        (4, 4),
        (0, 1),
        None,
    )
    attempt.play("open E5")
    assert attempt.practice == set()
    found = attempt.hint()
    assert (found.risk, attempt.hint(found.cell).risk, attempt.practice) == (0, 0, {"hint"})
    assert found.cell in attempt.solve().safe
    assert attempt.practice == {"hint", "overlay"}


def test_a_loss_stands_though_it_is_undone():
    attempt = Attempt(LAYOUT)
    attempt.play("open A3")
    with pytest.raises(MoveError, match="the game is lost"):
        attempt.hint()
    assert ((0, 2) in attempt.solve().mines, attempt.practice) == (True, {"layout"})
    assert attempt.undo() == Move.parse("open A3")
    assert (attempt.result, attempt.game.over, attempt.practice) == (
        "lost",
        False,
        {"layout", "undo"},
    )


def test_its_game_cannot_be_moved_behind_its_back():
    attempt = Attempt(LAYOUT)
    attempt.game.open((0, 2))
    assert not attempt.game.over


def test_it_is_dealt_as_asked():
    seeded, hard = (
        Attempt("beginner", seed=7, first_click="safe"),
        Attempt("beginner", level="medium", seed=1),
    )
    for attempt in (seeded, hard):
        attempt.play("open A1")
    assert seeded.game.layout == deal("beginner", (0, 0), 7, "safe")
    assert (grade(hard.game.layout), hard.practice) == ("medium", {"seed"})
    with pytest.raises(BoardError, match="played as it is"):
        Attempt(LAYOUT, fair=True)


def test_it_draws_itself_as_its_game():
    attempt = Attempt(LAYOUT)
    assert attempt._repr_svg_() == to_svg(attempt.game)


def test_help_in_a_fair_game_knows_what_an_undo_has_hidden():
    attempt = Attempt("beginner", fair=True, seed=1)
    attempt.play("open E5")
    shown = {cell for cell in attempt.game.grid if attempt.game.position.number(cell) is not None}
    attempt.undo()
    found = attempt.hint()
    assert (found.risk, found.safe, found.cell in shown) == (0, {found.cell}, True)
    assert found.position == attempt.game.position
    assert {attempt.solve().risk(cell) for cell in shown} == {0}


@pytest.mark.parametrize("options", [{}, {"no_guess": True}, {"fair": True}], ids=str)
def test_a_copy_or_a_pickle_plays_on_by_itself(options):
    attempt = Attempt("beginner", seed=3, **options)
    game, twin, stored = attempt.game, copy.deepcopy(attempt), pickle.loads(pickle.dumps(attempt))
    game.open((4, 4))
    twin.play("open E5")
    stored.play("open E5")
    assert (attempt.replay, twin.game.position) == (None, game.position)
    assert pickle.loads(pickle.dumps(stored)).game.position == game.position


class Clock:
    """A clock that is pickled with the attempt, and holds it too, as a chat bot might."""

    now = 100.0

    def __call__(self):
        return self.now


def test_a_pickle_keeps_the_clock_running_or_stopped():
    clock = Clock()
    clock.attempt = attempt = Attempt(LAYOUT, clock=clock)

    def seconds_after_a_restart():
        restarted = pickle.loads(pickle.dumps(clock))
        restarted.now += 60
        assert restarted.attempt.replay.origin == attempt.replay.origin._replace(
            seconds=restarted.attempt.replay.origin.seconds
        )
        return restarted.attempt.seconds

    assert seconds_after_a_restart() == 0
    attempt.play("flag A3")
    clock.now += 2
    assert seconds_after_a_restart() == 62
    attempt.pause()
    assert seconds_after_a_restart() == 2


@pytest.mark.parametrize("uptime_before", [-1e6, 1e6])
def test_a_pickle_keeps_time_across_a_reboot(uptime_before):
    attempt = Attempt(LAYOUT)
    attempt.play("flag A3")
    state = attempt.__getstate__()
    state["timing"]["now"] += uptime_before
    state["pickled"] -= 600
    attempt.__setstate__(state)
    assert 600 <= attempt.seconds < 660


def test_a_pickle_is_plain_data_with_a_version():
    attempt = Attempt("beginner", level="easy", first_click="opening", seed=1)
    attempt.play("open E5")
    attempt.play("open E5")
    attempt.hint()
    named = []

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            named.append(f"{module}.{name}")
            return super().find_class(module, name)

    again = Reader(io.BytesIO(pickle.dumps(attempt))).load()
    assert named == ["sapper.Attempt", "time.monotonic"]
    assert (again.replay, again.replay.wasted) == (attempt.replay, attempt.replay.wasted)
    with pytest.raises(FormatError, match="pickled by a newer Sapper"):
        again.__setstate__(attempt.__getstate__() | {"version": 2})


def kept(attempt, **options):
    return Attempt(read_replay(to_bytes(attempt.replay, "json")), **options)


@pytest.mark.parametrize(
    "options", [{}, {"fair": True}, {"no_guess": True}, {"first_click": "safe"}], ids=str
)
def test_an_attempt_that_is_kept_as_json_after_every_move_plays_as_any_other(time, options):
    def facts(attempt):
        replay = attempt.replay
        told = replay.origin._replace(started=None, paused=None)
        return str(attempt), attempt.result, attempt.seconds, replay, replay.wasted, told

    def clock():
        return time.now

    steady, stored = (Attempt("6x5/6", seed="a", clock=clock, **options) for _ in range(2))
    steps = [lambda it: it.play("open A1"), lambda it: it.play("open A1"), Attempt.solve]
    steps += [lambda it: it.play(Move("open", max(it.game.layout.mines))), Attempt.undo]
    steps += [lambda it: it.game.over or it.play(Move("open", it.hint().cell))] * 20
    for step in steps:
        step(steady), step(stored)
        time.now += 1
        stored = kept(stored, clock=clock)
        assert facts(stored) == facts(steady)
    assert (stored.game.over, stored.practice) == (True, {"seed", "hint", "overlay", "undo"})


def test_time_away_is_a_pause_and_no_practice(time):
    attempt = Attempt("expert", clock=lambda: time.now)
    attempt.play("open H15")
    time.now += 3
    replay = attempt.replay
    time.now += 500
    attempt = Attempt(replay, clock=lambda: time.now)
    time.now += 2
    assert (attempt.seconds, attempt.replay.origin.paused, attempt.practice) == (5, True, set())


def test_a_kept_start_cell_starts_no_clock_and_cannot_be_undone(time):
    attempt = kept(Attempt(LAYOUT), clock=lambda: time.now)
    time.now += 5
    assert (attempt.seconds, attempt.undo(), attempt.replay.origin.paused) == (0, None, False)


@pytest.mark.parametrize("fair", [False, True])
def test_a_replay_of_unknown_origin_is_practice(fair):
    replay = Replay(LAYOUT, Attempt(LAYOUT).replay.events, fair)
    attempt = pickle.loads(pickle.dumps(Attempt(replay)))
    assert (attempt.practice, attempt.replay) == ({"layout"}, replay)
    with pytest.raises(BoardError, match="a replay is played as it is"):
        Attempt(replay, seed=1)
