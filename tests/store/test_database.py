"""Migrating the history, and opening it in odd places."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sapper.core.replay import Practice
from sapper.play.record import Result
from sapper.store import database
from sapper.store.autosave import Autosave
from sapper.store.history import History, history_path
from sapper.store.schema import MIGRATIONS
from sapper.store.statistics import read_statistics
from tests.store.records import LAYOUT, record, store, stored

OLD_COLUMNS = (
    "id, board, no_guess, first_click, seed, started, seconds, clicks, "
    "preopened, practice, result, counted, resumable"
)
TABLES = re.findall(r"CREATE TABLE (\w+)", "".join(MIGRATIONS))


def opened(path=None):
    return closing(sqlite3.connect(path or history_path(), isolation_level=None))


def dump(path=None):
    with opened(path) as file:
        return file.execute("PRAGMA user_version").fetchone()[0], sorted(file.iterdump())


@pytest.fixture
def version_1(home):
    home.mkdir()
    with opened() as file:
        file.executescript(Path(__file__).with_name("history_1.sql").read_text(encoding="utf-8"))
        file.execute("PRAGMA journal_mode = WAL")
    return dump()


def assert_old_game_is_whole():
    game = stored(1)
    assert game.layout == LAYOUT
    assert [str(move) for _, move in game.events] == ["open B1", "flag A4", "None", "open A4"]
    assert (game.result, game.seconds, game.practice) == (Result.LOST, 3.5, {Practice.UNDO})


def test_reading_version_1_leaves_it_as_it_is(version_1, home):
    assert_old_game_is_whole()
    assert (dump(), [path.name for path in home.iterdir()]) == (version_1, ["history.db"])


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS)))
@pytest.mark.usefixtures("version_1")
def test_every_old_version_reads_as_it_will_once_migrated(monkeypatch, version):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", MIGRATIONS[:version])
        History(writing=True).close()
    before = dump()
    with History() as history:
        shown = {table: history.query(f"SELECT * FROM {table}") for table in TABLES}
    assert read_statistics(1).games[0].figures.bbbv == LAYOUT.bbbv
    assert dump() == before
    with History(writing=True) as history:
        assert shown == {table: history.query(f"SELECT * FROM {table}") for table in TABLES}


def test_writing_migrates_version_1_and_keeps_a_backup(version_1, home):
    store(record("open A1"))
    assert_old_game_is_whole()
    assert (stored(2).layout, dump()[0]) == (LAYOUT, len(MIGRATIONS))
    assert dump(home / "history-v1.backup.db") == version_1


@pytest.mark.parametrize(
    "kill",
    [
        "os.fsync = lambda _: os._exit(9)",
        "MIGRATIONS[-1] += '; SELECT die()'; plain = sqlite3.connect\n"
        "def connect(*args, **options):\n"
        "    file = plain(*args, **options)\n"
        "    file.create_function('die', 0, lambda: os._exit(9)); return file\n"
        "sqlite3.connect = connect",
    ],
    ids=["in the backup", "in the last statement"],
)
def test_a_kill_half_way_leaves_version_1_to_be_migrated_again(version_1, home, kill):
    program = (
        "import os, sqlite3; from sapper.store.schema import MIGRATIONS\n"
        f"from sapper.store.history import History\n{kill}\nHistory(writing=True)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 9
    assert dump() == version_1
    store(record("open A1"))
    assert_old_game_is_whole()
    assert dump(home / "history-v1.backup.db") == version_1
    assert not list(home.glob("*.part"))


@pytest.mark.usefixtures("version_1")
def test_an_older_game_that_has_the_file_open_goes_on_saving_and_keeps_its_claim(home):
    save = f"REPLACE INTO games ({OLD_COLUMNS}) VALUES "
    save += "(2, '5x2/2', 0, 'safe', NULL, 0, ?, 1, 0, '', 'unfinished', 0, 1)"
    (home / "playing").mkdir()
    with opened() as older, opened(home / "playing" / "2.lock") as claim:
        older.execute(save, [1])
        claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        with closing(Autosave()) as newer:
            assert (newer.resume(), newer.trouble) == (None, None)
            older.execute(save, [2])
    with closing(Autosave()) as later:
        assert later.resume().seconds == 2


def test_a_migration_waits_for_a_lock(version_1):
    with opened() as other:
        other.execute("BEGIN IMMEDIATE")
        autosave = Autosave()
        autosave.save(record("open A1"))
        assert ("locked" in str(autosave.trouble), dump()) == (True, version_1)
    autosave.close()
    assert read_statistics(1).total == 2


def test_a_home_whose_name_means_something_in_an_address(monkeypatch, tmp_path):
    monkeypatch.setenv("SAPPER_HOME", f"/{tmp_path}/50% #1 é&x=y")
    store(record("open B1"))
    assert stored().layout == LAYOUT


@pytest.mark.parametrize(("system", "mode"), [("ext4", "wal"), ("nfs4", "delete")])
def test_wal_is_not_used_on_a_network(monkeypatch, tmp_path, system, mode):
    mounts = tmp_path / "mounts"
    mounts.write_text(f"a / cifs rw 0 0\nb {tmp_path.resolve()} {system} rw 0 0\n")
    monkeypatch.setattr(database, "_MOUNTS", mounts)
    with History(writing=True) as history:
        assert history.query("PRAGMA journal_mode") == [(mode,)]
