from contextlib import closing
from dataclasses import replace

import pytest

from sapper import Event, Grid, InputError, Layout, Move, Replay, deal
from sapper.core.pointer import PointerPath
from sapper.core.replay import Origin, WastedClick
from sapper.core.setup import Setup
from sapper.drawing.scene import Mark
from sapper.play.playback import Playback
from sapper.play.record import Record
from sapper.play.report import Pace
from sapper.play.view import Command
from sapper.store.autosave import Autosave, Onlooker
from sapper.store.folders import history_path
from tests.play.hosts import COIN, FIELD, SlowWorker, do, new_host, told
from tests.solver.test_pauses import SLOW
from tests.store.records import store

MOVES = ("open A1", "open A5", "flag A7", None, "open D6", "open B5")
REPLAY = Replay(
    FIELD, tuple(Event(1000.0 * at, move and Move.parse(move)) for at, move in enumerate(MOVES))
)


def watching(replay=REPLAY, worker=None):
    playback = Playback(replay, new_host(worker))
    playback.tick()
    return playback


def after(playback, seconds):
    playback.host.clock.now += seconds
    playback.tick()
    status = do(playback).status
    return status.timeline.place, status.seconds, status.labels[-1].text


def test_playback_keeps_the_games_time_at_any_speed():
    playback = watching()
    assert after(playback, 999) == (1, 999, "Replay playing")
    do(playback, "faster", "up", "faster", "down")
    assert after(playback, 300) == (3, 2199, "Replay playing")
    do(playback, "hide")
    assert after(playback, 300) == (3, 2199, "Replay paused")
    do(playback, "open")
    assert after(playback, 9999) == (6, 5000, "Replay ended")
    do(playback, "pause")
    assert after(playback, 0) == (1, 0, "Replay playing")


@pytest.mark.parametrize(("command", "speed"), [("slower", 0.25), ("faster", 16)])
def test_speed_has_its_limits(command, speed):
    assert do(watching(), *[command] * 9).status.timeline.speed == speed


def test_any_seek_gives_the_game_at_that_place():
    playback = watching()
    for place in (4, 3, 6, 0, 5, 1, 99):
        playback.do(Command("seek", value=str(place)))
        assert list(do(playback).scene.rows) == REPLAY.game(place).position.rows
    with pytest.raises(InputError, match="'x' is not a number of moves"):
        playback.do(Command("seek", value="x"))


def test_each_move_has_its_verdict_once_the_worker_has_judged():
    playback = watching(worker=SlowWorker())
    assert told(playback, "right") == "Open A5. Judging the moves..."
    playback.host.worker.finish()
    for command, words in (
        ("pause", "A5 was safe."),
        ("right", "Flag A7."),
        ("right", "Undo."),
        ("far_left", ""),
        ("next", "D6 was a needless guess (risk 50%)."),
        ("next", "B5 was a blunder"),
        ("previous", "D6 was"),
        ("far_right", "Review."),
    ):
        assert words in told(playback, command)
    scene = do(playback, "left").scene
    assert (scene.mines, [mark for _, mark in scene.marks]) == ((), [Mark.SAFE])


def test_hint_why_and_overlay_work_anywhere_in_a_replay():
    playback = watching()
    assert told(playback, "far_left", "hint").startswith("The first cell is always safe")
    assert told(playback, "right", *["hint"] * 4).startswith("Step 1/2.")
    assert do(playback).options[0].command == "step_back"
    assert "so A5 is safe." in told(playback, "back", "why")
    assert told(playback, "down").startswith("Why. The 1 at C4")
    assert (do(playback).status.timeline, do(playback).options[-1].label) == (None, "replay")
    assert "its risk is 50%" in told(playback, "open C6")
    view = do(playback, "back", "overlay")
    assert (view.status.timeline.place, view.scene.risk((0, 4)), view.cursor) == (1, 0, (0, 0))
    assert "so B5 is a mine." in told(playback, "overlay", "far_right", "why")
    assert playback.take_requests() == []
    do(playback, "back", "back", "quit")
    assert playback.take_requests() == [Command("close")] * 2


def test_the_timeline_marks_guesses_blunders_and_pauses():
    marks = [(it.place, it.kind, it.text) for it in do(watching()).status.timeline.marks]
    assert [it for it in marks if it[1] != "pause"] == [
        (5, "needless guess", "D6: needless guess"),
        (6, "blunder", "B5: blunder"),
    ]
    assert marks[0][:2] == (1, "pause")
    assert marks[0][2].startswith("Pause of 1000.0 s: ")


def test_the_trail_and_wasted_clicks_show_for_a_moment_or_since_the_last_move():
    path = PointerPath()
    for seconds in (100, 500, 500.5):
        path.add(seconds, (1, seconds / 100), FIELD.grid)
    wasted = WastedClick(1, 500, "chord", (0, 3)), WastedClick(1, 501, "open", None)
    playback = watching(replace(REPLAY, path=path, wasted=wasted))
    playback.host.preferences.set("show_clicks", "on")
    seen = []
    for seconds in (99, 401.4, 9):
        after(playback, seconds)
        view = do(playback)
        seen.append((view.trail, view.scene.marks, view.status.figures[0].text))
    both, marked = ((1, 1), (1, 5)), (((0, 3), Mark.WASTED),)
    assert seen == [((), (), "1"), (both, marked, "2"), (((1, 5),), (), "3")]
    view = do(playback, "right")
    assert (view.trail, view.scene.marks[:1]) == (both, marked)
    assert do(playback, "hint").trail == ()


def test_a_pause_with_a_path_is_split_in_three():
    replay = replace(SLOW, path=PointerPath())
    for seconds, col in ((0, 0.5), (5, 1.5), (6, 2.5)):
        replay.path.add(seconds, (2.5, col), SLOW.layout.grid)
    assert "0.0 s finding, 8.9 s deducing, 0.1 s of travel" in told(watching(replay), "next_pause")


def test_pace_counts_the_3bv_as_the_figures_do():
    layout = deal("9x9/10", (4, 4), "pace")
    moves = [Move("flag", cell) for cell in layout.grid if cell[1] == 2]
    moves += [Move("open", cell) for cell in layout.grid if not layout.is_mine(cell)]
    events = tuple(Event(0, move) for move in [*moves[:30], None, None, *moves[20:]])
    wanted = [Replay(layout, events[:place]).bbbv_solved for place in range(len(events) + 1)]
    assert Pace.of(Replay(layout, events)).solved == wanted


def test_pace_is_shown_against_my_best_other_game_of_the_kind():
    def win(seconds, **origin):
        moves = enumerate(["open A1", "open B4"])
        events = tuple(Event(seconds * at, Move.parse(move)) for at, move in moves)
        return Replay(COIN, events, origin=Origin(**origin))

    def pace_of(replay, saver):
        return told(Playback(replay, new_host()._replace(saver=saver)), "far_right")

    assert "Best" not in pace_of(win(3), Onlooker())
    others = win(1, player="Ann"), win(1, practice={"hint"}), win(1, setup=Setup(COIN.board, True))
    store(*(Record.of_replay(it, 0) for it in (win(3), win(5), *others)))
    assert "Best (3.00 s) 2.0 s behind" in pace_of(win(5), Onlooker())
    with closing(Autosave()) as saver:
        assert "Best (5.00 s) 2.0 s ahead" in pace_of(win(3), saver)
    history_path().write_bytes(b"nonsense")
    assert "Best" not in pace_of(win(5), Onlooker())


def test_playing_from_here_is_unsaved_practice_and_leads_back_to_the_replay():
    playback = watching()
    boards = [do(playback, "right").board, do(playback, "play_on").board]
    assert told(playback).startswith("Your turn. It is practice")
    playback.host.clock.now += 2
    playback.tick()
    view = do(playback, "open D6", "menu", "help")
    assert (view.status.seconds, view.status.timeline, view.scene.rows[3][5]) == (1002, None, "1")
    assert [it.text for it in view.status.labels[1:]] == ["from move 2", "practice"]
    assert (playback.take_requests(), "retry" in playback.help.commands) == (
        [Command("help")],
        True,
    )
    view = do(playback, "new", "hint", "back")
    assert (list(view.scene.rows), view.options[-1].label) == (
        REPLAY.game(2).position.rows,
        "replay",
    )
    boards += view.board, do(playback, "back").board
    assert (do(playback).status.timeline.place, len(set(boards))) == (2, 4)
    assert not do(playback, "far_right", "play_on").scene.mines
    playback.close()
    assert (playback.take_requests(), playback.host.saver.records) == ([], [])


def test_a_won_game_explains_its_last_move():
    won = Replay(COIN, tuple(Event(0, Move.parse(f"open {cell}")) for cell in ("A1", "B4")))
    assert "Nothing proves B4 either way" in told(watching(won), "why")


def test_one_command_goes_to_each_long_pause_with_its_proof():
    playback = watching(SLOW)
    assert all(it in told(playback, "far_right") for it in ("Move 3 9.0 s 1-1", "Clicks 4"))
    words = told(playback, "next_pause")
    assert words.startswith("Pause of 9.0 s, 1-1: about")
    assert ("of travel. Why." in words, do(playback).status.timeline.place) == (True, 2)
    assert told(playback, "next_pause").startswith("Pause of 2.0 s")


def test_a_replay_beyond_the_solver_is_shown_without_verdicts():
    grid = Grid(1001, 1000)
    replay = Replay(Layout.from_mask(grid, b"\0" + b"\1" * (grid.size - 1)), ())
    assert told(watching(replay), "next_pause").startswith("There are no verdicts: 1001x1000 is")
