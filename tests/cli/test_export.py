import json

import pytest
from PIL import Image, ImageSequence

from sapper import Event, Layout, Move, Replay, read_replay, write_file
from sapper.core.dealing import FirstClick, Level
from sapper.core.figures import measure
from sapper.core.game import Action
from sapper.core.replay import Practice, WastedClick
from sapper.core.setup import Setup
from sapper.play.record import Result
from tests.store.records import record, store, stored

KNIGHT = Layout.parse("5x5/2 knight wrap start A1\n.*...\n.....\n.....\n.....\n...*.")


@pytest.fixture
def played():
    """A loss that was undone, in a variant, with all that a game can have."""
    game = record(
        *("open A1", "open A2", None, "flag A2"),
        layout=KNIGHT,
        setup=Setup(KNIGHT.board, True, FirstClick.OPENING, "é\udcff", level=Level.HARD),
        result=Result.LOST,
        wasted=[WastedClick(1, 0.5, Action.CHORD, (0, 0)), WastedClick(4, 3.5, Action.OPEN, None)],
        **{"started": 1.7e9 + 0.25, "seconds": 7.5, "clicks": 5, "hints": 2, "paused": True},
    )
    game.practice |= {Practice.UNDO, Practice.HINT, Practice.SEED}
    game.figures = measure(game.replay)
    store(game)
    return game


def test_json_loses_nothing_and_is_imported_again(sapper, played, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    assert sapper("export", "-o", path) == (0, "", "")
    assert sapper("review", path).out == sapper("review").out
    assert sapper("import", path).out == "Imported 0 games, 1 already in the history.\n"
    monkeypatch.setenv("SAPPER_HOME", str(tmp_path / "elsewhere"))
    assert sapper("import", tmp_path).out.startswith("Imported 1 game.")
    assert vars(stored()) == vars(played) | {"imported": True}


def test_rawvf_says_what_it_leaves_out_and_refuses_a_variant(sapper, played, tmp_path):
    path = tmp_path / "game.RAWVF"
    assert "cannot hold the variant" in sapper("export", 1, "-o", path).err
    store(record("open B1", "flag A4", None, "open B4", practice={Practice.UNDO}))
    assert "leaves out the moves that were undone" in sapper("export", 2, "-o", path).err
    assert [str(move) for _, move in read_replay(path).events] == ["open B1", "open B4"]


def test_pictures_and_a_name_that_shows_no_format(sapper, played, tmp_path):
    for name, start in (("end.png", b"\x89PNG"), ("end.svg", b"<svg")):
        assert sapper("export", "-o", tmp_path / name).code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "end it in .rawvf, .json, .gif, .png or .svg" in sapper("export", "-o", "a.avf").err


@pytest.mark.parametrize(
    ("times", "durations"),
    [((0, 0.5, 60), [500, 500, 2000, 3000]), ((0,) * 3, [500, 200, 200, 3000])],
)
def test_a_gif_keeps_the_pace_but_for_long_pauses(tmp_path, times, durations):
    moves = map(Move.parse, ["open A1", "flag A2", "open A3"])
    write_file(Replay(Layout.parse(".*."), tuple(map(Event, times, moves))), tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == durations


def flagging(width, height, moves):
    layout = Layout.parse("\n".join(["*" + "." * (width - 1)] * height))
    actions = [Action.FLAG, Action.UNFLAG] * (moves // 2)
    return Replay(layout, tuple(Event(n / 10, Move(it, (0, 0))) for n, it in enumerate(actions)))


@pytest.mark.parametrize(("side", "frames"), [(2, 600), (100, 200)])
@pytest.mark.usefixtures("untraced")
def test_a_gif_of_a_long_game_has_no_more_frames_than_the_manual_says(tmp_path, side, frames):
    write_file(flagging(side, side, 1200), tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 1 + frames


@pytest.mark.parametrize("command", ["export", "convert"])
def test_a_gif_shows_its_progress_or_is_refused(sapper, tmp_path, monkeypatch, command):
    game, gif = tmp_path / "game.json", tmp_path / "a.gif"
    write_file(flagging(257, 256, 2), game)
    assert "the limit is 65,536 cells" in sapper(command, game, "-o", gif).err
    assert not gif.exists()
    write_file(flagging(2, 2, 14), game)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "14/14" in sapper(command, game, "-o", gif).err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "from a newer Sapper"),
        ({"format": ["sapper-replay"]}, '"format" is not "sapper-replay"'),
        ({"layout": ["*.", "."]}, '"layout": line 2'),
        ({"start": [9, 9]}, '"layout": J10 is off the board'),
        ({"events": None}, '"events" must be a list'),
        ({"events": [7]}, 'event 1: "action" must be text'),
        ({"events": [{"seconds": 1, "action": "dig", "cell": [0, 0]}]}, "'dig' is not an action"),
        ({"events": [{"seconds": 1, "action": "open"}]}, 'a move needs a "cell"'),
        ({"events": [{"seconds": float("nan"), "action": "undo"}]}, "is not a time"),
        (
            {"events": [{"seconds": at, "action": "undo"} for at in (2, 1)]},
            "event 2: it is earlier",
        ),
        ({"wasted": [{"place": -1, "seconds": 0}]}, 'wasted click 1: "place" is not a count'),
        ({"started": "Friday"}, '"started": '),
        ({"hints": -1}, '"hints" is not a count'),
        ({"level": "silly"}, "'silly' is not a level"),
    ],
)
def test_a_fault_in_json_is_named(sapper, change, message):
    game = {"format": "sapper-replay", "layout": ["*."], "events": [], "no_guess": True} | change
    code, _, err = sapper("review", "-", stdin=json.dumps(game))
    assert (code, message in err) == (2, True), err


def test_json_that_is_cut_short(sapper):
    assert (
        "not the JSON of one game" in sapper("review", "-", stdin='{"format": "sapper-replay"').err
    )
