import errno
import os
import subprocess
import sys
from functools import partialmethod

import pytest
from filelock import FileLock

from sapper.core.errors import FileError, FormatError
from sapper.store.leaderboard import find_leaderboard, read_leaderboard, save_score
from sapper.store.leaderboard_csv import Entry

ANN = Entry("Ann", 95)
SAVER = """
import os, pathlib, sys
from sapper.store.leaderboard import Entry, save_score
path, name = pathlib.Path(sys.argv[1]), sys.argv[2]
"""

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix files")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "leaderboard.csv"


def test_the_named_file_comes_first(path, tmp_path):
    path.touch()
    assert find_leaderboard("mine.csv") == tmp_path / "mine.csv"


@pytest.mark.parametrize("data", [b"", b"\n", b"name,score\n", b"Best\nAnn;5\nEve;x\n"])
def test_the_current_folders_file_is_used_if_it_is_a_leaderboard(path, data):
    path.write_bytes(data)
    assert find_leaderboard() == path


@pytest.mark.parametrize("data", [None, b"notes\n", b"team,goals\nLions,3\n", b"\x89PNG\r\n\0"])
def test_any_other_file_is_left_alone(path, home, data):
    if data is not None:
        path.write_bytes(data)
    assert find_leaderboard() == home / "leaderboard.csv"


@unix_only
def test_a_current_folder_that_is_gone(tmp_path, monkeypatch, home):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert find_leaderboard() == home / "leaderboard.csv"
    assert read_leaderboard(find_leaderboard("mine.csv")) == ([], [])


def test_scores_are_ranked_as_numbers_and_the_earlier_wins_a_tie(home):
    path = home / "leaderboard.csv"
    assert read_leaderboard(path) == ([], [])
    entries = [ANN, Entry("Bob", 1200), Entry("Cy", 95), Entry("Di", 100)]
    assert [save_score(path, entry) for entry in entries] == [1, 1, 3, 2]
    assert [entry.name for entry in read_leaderboard(path).entries] == ["Bob", "Di", "Ann", "Cy"]


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"Dear diary\n", "is not a leaderboard"), (b"\x89PNG\r\n\0", "a binary file")],
)
def test_a_file_that_is_no_leaderboard_is_not_touched(path, data, said):
    path.write_bytes(data)
    with pytest.raises(FormatError, match=said):
        save_score(path, ANN)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == data


@unix_only
def test_a_pipe_is_refused_without_waiting_on_it(path):
    os.mkfifo(path)
    with pytest.raises(FileError, match="a device or a pipe"):
        read_leaderboard(path)


@unix_only
def test_a_file_that_cannot_be_read_is_not_taken_for_an_empty_one(path):
    path.symlink_to(path)
    with pytest.raises(FileError, match="cannot read"):
        save_score(path, ANN)


@unix_only
def test_a_link_stays_a_link(path, tmp_path):
    path.symlink_to(tmp_path / "shared.csv")
    save_score(path, ANN)
    assert read_leaderboard(tmp_path / "shared.csv").entries == [ANN]


def test_a_data_folder_that_cannot_be_made(home):
    home.touch()
    with pytest.raises(FileError, match=r"cannot write .*leaderboard\.csv: .*exists"):
        save_score(home / "leaderboard.csv", ANN)


def test_a_full_disk_costs_no_earlier_score(path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_score(path, ANN)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space left"):
        save_score(path, Entry("Bob", 5))
    assert read_leaderboard(path) == ([ANN], [])


def test_a_lock_that_is_never_released_is_given_up_on(path, monkeypatch):
    monkeypatch.setattr(FileLock, "acquire", partialmethod(FileLock.acquire, timeout=0))
    with FileLock(".leaderboard.csv.lock"), pytest.raises(FileError, match="keeps it locked"):
        save_score(path, ANN)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_kill_during_a_save_costs_no_score_and_leaves_nothing_behind(path, step):
    save_score(path, ANN)
    program = f"{SAVER}os.{step} = lambda *_: os._exit(9)\nsave_score(path, Entry(name, 5))"
    assert subprocess.run([sys.executable, "-c", program, path, "Bob"], check=False).returncode == 9
    save_score(path, Entry("Cy", 1))
    assert read_leaderboard(path) == ([ANN, Entry("Cy", 1)], [])
    assert not list(path.parent.glob("*.tmp"))


@unix_only
def test_thirty_games_saving_at_once_lose_nothing(home):
    program = f"""{SAVER}import filelock
gate, opener = os.pipe()
for number in range(30):
    if not os.fork():
        os.close(opener)
        os.read(gate, 1)  # It returns once every saver has started.
        save_score(path, Entry(f"{{name}}{{number}}", 5))
        os._exit(0)
"""
    path = home / "leaderboard.csv"
    subprocess.run([sys.executable, "-c", program, path, "P"], stdout=subprocess.PIPE, check=True)
    entries, bad_rows = read_leaderboard(path)
    assert (len(entries), bad_rows) == (30, [])
    assert {entry.name for entry in entries} == {f"P{number}" for number in range(30)}
