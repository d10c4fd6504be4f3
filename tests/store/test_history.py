import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, deal
from sapper.core.errors import InputError
from sapper.core.move import Move
from sapper.core.replay import Event
from sapper.store.database import HistoryError
from sapper.store.history import History, history_path
from sapper.store.kind import Kind
from sapper.store.record import Practice, Result
from tests.store.records import LAYOUT, record, store, stored


def sql(script):
    history_path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(history_path())) as database:
        database.executescript(script)


def test_every_field_comes_back():
    saved = record(
        *("flag A4", "open B1", None, "unflag A4", "chord A3"),
        result=Result.LOST,
        kind=Kind(LAYOUT.board, True, FirstClick.OPENING),
        practice={Practice.UNDO, Practice.SEED},
        seed="'); DROP TABLE games; -- é\udcff",
        seconds=4.25,
        clicks=7,
        preopened=True,
    )
    store(saved)
    assert vars(stored()) == vars(saved)
    assert saved.number == 1


def test_saving_again_adds_only_what_is_new():
    game = record("open B1")
    store(game)
    game.events.append(Event(2.5, Move.parse("flag A4")))
    store(game, game, record("open A1"))
    assert stored(1).events == game.events
    assert len(stored(2).events) == 1


def test_any_layout_comes_back():
    @given(st.integers(1, 19), st.integers(1, 7), st.floats(0, 1), st.booleans())
    def check(width, height, share, knight):
        mines = int((width * height - 1) * share)
        board = Board.parse(f"{width}x{height}/{mines}{' knight' * knight}")
        game = record(layout=deal(board, (0, width - 1), mines, "unsafe"), kind=Kind(board))
        history.save(game)
        assert history.record(game.number).layout == game.layout

    with History(writing=True) as history:
        check()


def test_version_1_as_it_was_released_still_opens():
    sql(Path(__file__).with_name("history_1.sql").read_text(encoding="utf-8"))
    game = stored()
    assert game.layout == LAYOUT
    assert [str(move) for _, move in game.events] == ["open B1", "flag A4", "None", "open A4"]
    assert (game.result, game.seconds, game.practice) == (Result.LOST, 3.5, {Practice.UNDO})
    store(record("open A1"))
    assert stored(2).layout == LAYOUT


def test_the_latest_game_is_the_latest_with_a_layout():
    store(record("open A1"), record("open B1"), record("flag A1", layout=None))
    with History() as history:
        assert str(history.replay().events[0].move) == "open B1"
        assert str(history.replay(1).events[0].move) == "open A1"
        with pytest.raises(InputError, match="game 3 has nothing to show"):
            history.replay(3)
        with pytest.raises(InputError, match="there is no game 4"):
            history.replay(4)


def test_reading_creates_nothing(home):
    with History() as history, pytest.raises(InputError, match="no game has been played"):
        history.replay()
    assert not home.exists()
    home.mkdir()
    history_path().touch()
    with History() as history:
        assert history.resumable() == []
    assert history_path().read_bytes() == b""


def test_a_read_only_history_is_read_and_nothing_is_put_beside_it(home):
    store(record("open B1"))
    history_path().chmod(0o444)
    with History() as history:
        assert history.resumable() == [1]
        assert [path.name for path in home.iterdir()] == ["history.db"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET board = 'nine by nine'",
        "UPDATE games SET result = 'drawn'",
        "UPDATE games SET seconds = 'soon'",
        "UPDATE layouts SET mines = x'00'",
        "UPDATE layouts SET mines = x'0000'",
        "DELETE FROM layouts",
        "UPDATE events SET cell = 10",
        "UPDATE events SET cell = NULL",
        "UPDATE events SET action = 'dig'",
    ],
)
def test_a_wrong_value_is_called_damage(damage):
    store(record("open B1"))
    sql(damage)
    with pytest.raises(HistoryError, match=r"history\.db is damaged: "):
        stored()


def test_a_missing_table_is_named():
    store(record("open B1"))
    sql("DROP TABLE events")
    with pytest.raises(HistoryError, match="cannot be used: no such table: events"):
        stored()
