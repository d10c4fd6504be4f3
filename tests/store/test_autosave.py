import sqlite3
from contextlib import closing

import pytest

from sapper.core.board import Board
from sapper.core.dealing import FirstClick
from sapper.core.setup import Setup
from sapper.play.record import Result
from sapper.store.autosave import Autosave
from sapper.store.folders import history_path
from sapper.store.history import History
from tests.store.records import record, store, stored


def test_a_game_in_play_is_not_resumed_by_another():
    with closing(Autosave()) as first, closing(Autosave()) as second:
        first.save(record("open B1"))
        assert second.resume() is None
        second.save(record("open A1"))
    with closing(Autosave()) as first, closing(Autosave()) as second, closing(Autosave()) as third:
        assert (first.resume().number, second.resume().number, third.resume()) == (2, 1, None)


def test_the_daily_can_be_played_where_nothing_can_be_saved(home):
    home.mkdir()
    history_path().write_text("not a database, " * 20)
    with closing(Autosave()) as first, closing(Autosave()) as second:
        assert (first.reserve_daily(), second.reserve_daily()) == (True, True)


def test_finished_games_are_not_resumed_and_leave_no_claim(home):
    with closing(Autosave()) as autosave:
        autosave.save(record("open B1", result=Result.ABANDONED))
        autosave.save(record("open A4", result=Result.LOST))
    assert list((home / "playing").iterdir()) == []
    with closing(Autosave()) as autosave:
        assert autosave.resume() is None


def test_what_a_lock_holds_up_is_written_later():
    first, second = record("open B1", result=Result.WON), record("open A1")
    with closing(Autosave()) as autosave, closing(sqlite3.connect(history_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        autosave.save(first)
        autosave.save(second)
        autosave.choose("theme", "light")
        assert "history.db is locked by another program" in str(autosave.trouble)
        other.rollback()
    assert autosave.trouble is None
    assert (stored(1).events, stored(2).events) == (first.events, second.events)
    with History() as history:
        assert history.choices() == {"theme": "light"}


def test_a_lock_that_stays_does_not_keep_the_game_from_ending_or_being_resumed():
    autosave, game = Autosave(), record("open B1")
    autosave.save(game)
    with closing(sqlite3.connect(history_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        autosave.save(game)
        autosave.close()
    with closing(Autosave()) as later:
        assert later.resume().events == game.events


def change(script):
    with closing(sqlite3.connect(history_path())) as database:
        database.executescript(script)


def overwrite(start, stop, filling):
    data = bytearray(history_path().read_bytes())
    data[start:stop] = filling
    history_path().write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda: overwrite(0, None, b"my own notes\n" * 99), "is damaged"),
        (lambda: overwrite(5000, None, b""), "is damaged"),
        (lambda: overwrite(4 * 4096, 5 * 4096, b"\x55" * 4096), "is damaged"),
        (lambda: overwrite(36, 40, b"\0\0\0\7"), "is damaged: it fails SQLite's check"),
        (lambda: change("PRAGMA user_version = 99"), "is from a newer Sapper: its version is 99"),
        (lambda: change("PRAGMA application_id = 7"), "is not a Sapper history"),
        (lambda: history_path().chmod(0o444), "is read-only"),
    ],
)
def test_a_history_that_is_not_sound_is_named_and_left_alone(harm, words):
    store(record("open B1"))
    harm()
    before = history_path().read_bytes()
    with closing(Autosave()) as autosave:
        assert autosave.resume() is None
        autosave.save(game := record("open A1"))
        autosave.choose("theme", "light")
        assert autosave.best_time(game.setup) is None
        assert (autosave.has_won(game.setup, 1), autosave.first_time) == (False, False)
    assert words in str(autosave.trouble)
    assert history_path().read_bytes() == before


def test_a_game_that_cannot_be_reopened_is_not_kept_claimed():
    store(record("open B1"))
    change("ALTER TABLE layouts RENAME TO aside")
    with closing(Autosave()) as first:
        assert first.reopen(1) is None
        change("ALTER TABLE aside RENAME TO layouts")
        with closing(Autosave()) as second:
            assert second.reopen(1).number == 1


def test_a_file_in_place_of_the_folder_is_named(home):
    home.write_text("mine")
    with closing(Autosave()) as autosave:
        assert str(autosave.trouble).startswith(f"{home}: ")


@pytest.mark.parametrize("rule", [None, FirstClick.SAFE])
def test_the_last_setup_is_remembered_and_nonsense_is_not(rule):
    setup = Setup(Board.parse("12x7/80 cross wrap"), False, rule)
    with closing(Autosave()) as autosave:
        assert autosave.last_setup is None
        autosave.choose_setup(setup)
    with closing(Autosave()) as autosave:
        assert autosave.last_setup == setup
        autosave.choose("kind", "0x0/0;1;safe")
        assert autosave.last_setup is None


def test_saving_catches_up_once_a_full_disk_has_room_again():
    resource = pytest.importorskip("resource")
    first, second = record("open B1", result=Result.WON), record("open A1")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(Autosave()) as autosave:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, before[1]))
        try:
            autosave.save(first)
            autosave.save(second)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
        assert "cannot be used" in str(autosave.trouble)
        autosave.catch_up()
        assert (autosave.trouble, stored(1).result, stored(2).events) == (
            None,
            "won",
            second.events,
        )
