"""Migrating the history, and opening it in odd places."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Timer

import pytest

from sapper.core.replay import Practice
from sapper.play.record import Result
from sapper.store.autosave import Autosave
from sapper.store.folders import history_path
from sapper.store.history import History
from sapper.store.schema import MIGRATIONS
from sapper.store.statistics import read_statistics
from sapper.store.training import stored_progress
from tests.store.records import LAYOUT, record, store, stored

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


def migrate_to(version):
    with opened() as file:
        file.executescript(";".join([*MIGRATIONS[1:version], f"PRAGMA user_version = {version}"]))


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
def test_every_old_version_reads_as_it_will_once_migrated(version):
    migrate_to(version)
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
    assert not list(home.glob("*.tmp"))


@pytest.mark.usefixtures("version_1")
def test_a_reader_of_an_old_file_sees_what_has_been_written_since():
    assert stored().seconds == 3.5
    with opened() as older:
        older.execute("UPDATE games SET seconds = 7")
        assert stored().seconds == 7


@pytest.mark.usefixtures("version_1")
def test_version_6_uncounts_impossible_times_and_finds_the_users_name():
    migrate_to(5)
    with opened() as file:
        file.execute("UPDATE games SET seconds = 1e-320, counted = 1, practice = 'hint'")
        for number, player in enumerate(["Ann", "Champion", "Ann", "Ann"], 2):
            file.execute("CREATE TEMP TABLE one AS SELECT * FROM games LIMIT 1")
            file.execute("UPDATE one SET id = ?, player = ?", [number, player])
            file.executescript("INSERT INTO games SELECT * FROM one; DROP TABLE one")
    with History() as history:
        game = history.record(1)
        assert (game.counted, game.hints, history.own_names()) == (False, 1, ["Ann"])


@pytest.mark.parametrize(("right", "level"), [(4, "medium"), (5, "evil")])
@pytest.mark.usefixtures("version_1")
def test_version_8_keeps_the_level_of_drills_and_the_finished_lessons(right, level):
    migrate_to(5)
    with opened() as file:
        file.execute("INSERT INTO lessons VALUES ('rules', 4, 1), ('hole', 2, 0)")
        answers = [("easy", 1)] * 5 + [("hard", it < right) for it in range(6)]
        file.executemany("INSERT INTO answers VALUES (NULL, 9, ?, 'chain', ?, 3)", answers)
    progress = stored_progress()
    assert (progress.level, progress.rating.provisional) == (level, True)
    assert (progress.finished, progress.with_hints) == (["rules"], [])
    assert len(progress.skills[0].answers) == 11


def test_a_copy_that_cannot_be_kept_stops_the_migration(version_1, home):
    (home / "history-v1.backup.db").mkdir()
    with closing(Autosave()) as autosave:
        assert ("it is a folder" in str(autosave.trouble), dump()) == (True, version_1)


def test_a_first_start_waits_for_another_that_is_creating_the_file(home):
    home.mkdir()
    with closing(sqlite3.connect(history_path(), check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")  # SQLite itself does not wait for this one.
        (timer := Timer(0.1, other.rollback)).start()
        History(writing=True, patience=0).close()
        timer.join()
    assert dump()[0] == len(MIGRATIONS)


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
    mounts = f"a / cifs rw 0 0\nb {tmp_path.resolve()} {system} rw 0 0\n"
    monkeypatch.setattr(Path, "read_text", lambda *_: mounts)
    with History(writing=True) as history:
        assert history.query("PRAGMA journal_mode") == [(mode,)]
