import json
import os
from datetime import datetime

import pytest

from sapper import Board, deal, past_games, read_replay, to_bytes
from sapper.store.history import History
from tests.formats.recordings import avf, winning_clicks
from tests.support import DATA, needs_data


def replay_file(seed):
    layout = deal(Board.parse("6x5/5"), (2, 2), seed)
    return avf(layout, winning_clicks(layout), date=f"{seed}.4.2018.19:45:57:5503")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games" / "old").mkdir(parents=True)
    for seed, name in enumerate(["a.avf", "b.AVF", "old/c.avf"], 1):
        (tmp_path / "games" / name).write_bytes(replay_file(seed))
    return tmp_path / "games"


def test_games_keep_their_dates_and_their_clicks_and_are_added_once(sapper, folder):
    code, out, err = sapper("import", folder)
    assert (code, err) == (0, "")
    assert out.startswith("Imported 3 games. 'sapper stats' has the figures.\n")
    (folder / "same.txt").write_bytes(to_bytes(read_replay(folder / "a.avf"), "rawvf"))
    assert sapper("import", folder).out == "Imported 0 games, 4 already in the history.\n"
    latest, *_ = games = past_games()
    assert [(game.imported, game.counted, game.result) for game in games] == [(1, 1, "won")] * 3
    assert latest.started.timestamp() == datetime(2018, 4, 3, 19, 45, 57, 503_000).timestamp()
    original = read_replay(folder / "old/c.avf")
    assert (latest.replay(), latest.replay().wasted) == (original, original.wasted)
    assert sapper("review").out == sapper("review", folder / "old/c.avf").out


def test_a_bad_file_is_named_and_skipped(sapper, folder):
    (folder / "cut.avf").write_bytes(replay_file(4)[:-200])
    (folder / "idle.rawvf").write_text("Board:\n0*\nEvents:\n")
    (folder / "notes.txt").write_text("practise the 1-2-1")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    code, out, err = sapper("import", folder, folder / "gone.avf")
    assert (code, out.partition(".")[0]) == (0, "Imported 3 games, 3 skipped, 1 not a replay")
    assert err.splitlines() == [
        f"sapper: skipped: {folder / 'cut.avf'}: this AVF replay is damaged: it is cut short",
        f"sapper: skipped: {folder / 'idle.rawvf'}: this replay has no move",
        f"sapper: skipped: cannot read {folder / 'gone.avf'}: there is no such file",
    ]
    assert sapper("import", folder / "notes.txt").code == 2


def test_a_folder_without_replays_and_one_that_cannot_be_listed(sapper, tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied", path)

    assert "no replay was found" in sapper("import", tmp_path).err
    monkeypatch.setattr(os, "scandir", refuse)
    assert f"skipped: cannot read {tmp_path}: Permission denied" in sapper("import", tmp_path).err


def test_a_pattern_is_expanded_where_the_shell_has_not(sapper, folder):
    assert sapper("import", folder / "[ab].*").out.startswith("Imported 2 games.")


def test_a_game_that_ends_otherwise_than_its_file_says_does_not_count(sapper):
    text = "Status: won\nBoard:\n0*0\nEvents:\n0.0 lr 1 1\n1.0 lr 2 1\n"
    assert "replayed here it is lost after 1.00 s, so it" in sapper("import", "-", stdin=text).err
    assert [(game.result, game.counted) for game in past_games()] == [("lost", False)]


def test_an_interruption_keeps_whole_games_and_the_next_run_goes_on(sapper, folder, monkeypatch):
    def interrupt_the_second(self, number, figures):
        if number == 2:
            raise KeyboardInterrupt
        save_figures(self, number, figures)

    save_figures = History.save_figures
    with monkeypatch.context() as patch:
        patch.setattr(History, "save_figures", interrupt_the_second)
        code, out, _ = sapper("import", folder)
    assert (code, out.partition(".")[0]) == (130, "Imported 1 game, 2 not reached")
    with History() as history:
        assert history.query("SELECT DISTINCT game FROM events") == [(1,)]
    assert sapper("import", folder).out.startswith("Imported 2 games, 1 already")


def test_many_files_are_read_by_workers(sapper, folder, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    for number in range(150):
        (folder / f"b{number}.txt").write_text("notes")
    assert sapper("import", folder).out.startswith("Imported 3 games, 150 not a replay.")


@needs_data
@pytest.mark.usefixtures("untraced")
def test_outside_replays(sapper):
    assert sapper("import", DATA / "replays").out.startswith("Imported 7 games, 1 already")
    cases = json.loads((DATA / "replays/expected.json").read_text(encoding="utf-8"))["replays"]
    games = {game["seconds"]: game for game in json.loads(sapper("stats", "--json").out)["games"]}
    for case in cases:
        wanted = {"bbbv": case["bbbv"], **case.get("figures", {})}
        found = {name: games[case["seconds"]][name] for name in wanted}
        assert found == pytest.approx(wanted, abs=1e-4)
