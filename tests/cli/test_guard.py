"""No command writes over its input or a stored file, and a failed output loses nothing."""

import errno
import os
import sys

import pytest

from sapper import Layout, write_file
from sapper.cli.main import main
from sapper.store.folders import history_path, settings_path
from sapper.store.leaderboard import find_leaderboard
from tests.store.records import record, store

WRITERS = [
    ("export game.json -o", ".json"),
    ("convert game.json --to code -o", ".txt"),
    ("puzzles --game game.json -o", ".html"),
    ("solve game.json -o", ".svg"),
]


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    """A replay with a mistake in it, in the current folder and in the history."""
    monkeypatch.chdir(tmp_path)
    store(played := record("open A1", "open A3", layout=Layout.parse("..*.")))
    write_file(played.replay, path := tmp_path / "game.json")
    return path


def named(way, path, suffix):
    if way == "path":
        return f"{path.parent}/../{path.parent.name}/./{path.name}"
    (os.symlink if way == "symlink" else os.link)(path, name := f"link{suffix}")
    return name


@pytest.mark.parametrize("way", ["path", "symlink", "hard link"])
@pytest.mark.parametrize(("command", "suffix"), WRITERS)
@pytest.mark.parametrize("what", ["the file that is read", "the history"])
def test_no_command_replaces_its_input_or_the_history(sapper, game, command, suffix, way, what):
    path = history_path() if what == "the history" else game
    before, name = path.read_bytes(), named(way, path, suffix)
    refusal = f"sapper: cannot write {name}: that would replace {what}\n"
    assert sapper(*command.split(), name) == (2, "", refusal)
    assert path.read_bytes() == before


def test_stored_files_are_kept_even_before_they_exist(sapper, home):
    (lesson := home / "lessons" / "mine.toml").parent.mkdir()
    lesson.touch()
    sqlites = [f"{history_path()}-{end}" for end in ("wal", "shm", "journal")]
    for path in (*sqlites, home / "HISTORY.DB", settings_path(), find_leaderboard(None), lesson):
        assert "that would replace" in sapper("puzzles", "-o", path).err
    assert "would replace the settings" in sapper("arcade", "--leaderboard", settings_path()).err
    assert sapper("arcade", "--leaderboard", find_leaderboard(None)).err == ""
    assert sapper("puzzles", "-o", home / "puzzles.txt").code == 0


def test_scores_are_not_saved_over_the_layout(sapper, tmp_path):
    (layout := tmp_path / "layout.txt").write_text("*..\n...\n")
    refused = sapper("arcade", "--layout", layout, "--leaderboard", layout)
    assert (refused.code, "would replace the file that is read" in refused.err) == (2, True)


def test_redirected_streams_are_guarded_too(game, monkeypatch):
    before = game.read_bytes(), history_path().read_bytes()
    with game.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert main(["convert", "--to", "code", "-o", "game.json"]) == 2
    monkeypatch.setattr(sys, "stdin", sys.__stdin__)
    for path, command, code in (
        (game, "review game.json", 2),
        (history_path(), "generate beginner", 2),
        (history_path(), "stats --csv", 2),
        (game.with_name("log"), "generate beginner", 0),
        (game.with_name("log"), "generate beginner", 0),
    ):
        with path.open("a") as stream:
            monkeypatch.setattr(sys, "stdout", stream)
            assert main(command.split()) == code
    assert (game.read_bytes(), history_path().read_bytes()) == before


@pytest.mark.parametrize(("command", "suffix"), WRITERS)
def test_an_ordinary_output_is_replaced_whole_or_not_at_all(
    sapper, tmp_path, monkeypatch, command, suffix
):
    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / f"old{suffix}").write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "no space left" in sapper(*command.split(), path).err
    assert (path.read_text(), list(tmp_path.glob(".*"))) == ("old", [])
    assert sapper(*command.split(), path).code == 0
    assert path.read_text() != "old"


def test_a_name_that_no_file_can_have_is_one_line(sapper):
    assert sapper("puzzles", "-o", "a\0b").err.startswith("sapper: cannot write a")
