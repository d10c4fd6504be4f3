import sqlite3
from contextlib import closing

import pytest

from sapper.core.board import Board
from sapper.core.dealing import FirstClick
from sapper.store.history import History, history_path
from sapper.store.keeper import Keeper
from sapper.store.kind import Kind
from sapper.store.record import Result
from tests.store.records import record, store, stored


def test_a_game_in_play_is_not_resumed_by_another():
    with closing(Keeper()) as first, closing(Keeper()) as second:
        first.keep(record("open B1"))
        assert second.resume() is None
        second.keep(record("open A1"))
    with closing(Keeper()) as first, closing(Keeper()) as second, closing(Keeper()) as third:
        assert (first.resume().number, second.resume().number, third.resume()) == (2, 1, None)


def test_finished_games_are_not_resumed_and_leave_no_claim(home):
    with closing(Keeper()) as keeper:
        keeper.keep(record("open B1", result=Result.ABANDONED))
        keeper.keep(record("open A4", result=Result.LOST))
    assert list((home / "playing").iterdir()) == []
    with closing(Keeper()) as keeper:
        assert keeper.resume() is None


def test_what_a_lock_holds_up_is_written_later():
    first, second = record("open B1", result=Result.WON), record("open A1")
    with closing(Keeper()) as keeper, closing(sqlite3.connect(history_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        keeper.keep(first)
        keeper.keep(second)
        keeper.choose("theme", "light")
        assert "history.db is locked by another program" in str(keeper.trouble)
        other.rollback()
    assert keeper.trouble is None
    assert (stored(1).events, stored(2).events) == (first.events, second.events)
    with History() as history:
        assert history.choices() == {"theme": "light"}


def test_a_lock_that_stays_does_not_keep_the_game_from_ending_or_being_resumed():
    keeper, game = Keeper(), record("open B1")
    keeper.keep(game)
    with closing(sqlite3.connect(history_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        keeper.keep(game)
        keeper.close()
    with closing(Keeper()) as later:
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
        (lambda: change("PRAGMA user_version = 2"), "is from a newer Sapper: its version is 2"),
        (lambda: change("PRAGMA application_id = 7"), "is not a Sapper history"),
        (lambda: history_path().chmod(0o444), "is read-only"),
    ],
)
def test_a_history_that_is_not_sound_is_named_and_left_alone(harm, words):
    store(record("open B1"))
    harm()
    before = history_path().read_bytes()
    with closing(Keeper()) as keeper:
        assert keeper.resume() is None
        keeper.keep(game := record("open A1"))
        keeper.choose("theme", "light")
        assert keeper.best_time(game.kind) is None
    assert words in str(keeper.trouble)
    assert history_path().read_bytes() == before


def test_a_file_in_place_of_the_folder_is_named(home):
    home.write_text("mine")
    with closing(Keeper()) as keeper:
        assert str(keeper.trouble).startswith(f"{home}: ")


def test_the_last_kind_is_remembered_and_nonsense_is_not():
    kind = Kind(Board.parse("12x7/9 cross wrap"), False, FirstClick.SAFE)
    with closing(Keeper()) as keeper:
        assert keeper.last_kind is None
        keeper.choose_kind(kind)
    with closing(Keeper()) as keeper:
        assert keeper.last_kind == kind
        keeper.choose("kind", "0x0/0;1;safe")
        assert keeper.last_kind is None
