import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, deal
from sapper.core.errors import InputError
from sapper.core.figures import measure
from sapper.core.game import Action, Move
from sapper.core.replay import Event, Practice, WastedClick
from sapper.core.setup import Setup
from sapper.play.record import Result
from sapper.store.database import HistoryError
from sapper.store.folders import history_path
from sapper.store.history import History, kind_of
from tests.store.records import LAYOUT, record, store, stored


def sql(script):
    history_path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(history_path())) as database:
        database.executescript(script)


def test_every_field_comes_back():
    saved = record(
        *("flag A4", "open B1", None, "unflag A4", "chord A3"),
        result=Result.LOST,
        setup=Setup(LAYOUT.board, True, FirstClick.OPENING, "'); DROP TABLE games; -- é\udcff"),
        practice={Practice.UNDO, Practice.SEED},
        seconds=4.25,
        clicks=7,
        preopened=True,
        wasted=[WastedClick(1, 0.5, Action.CHORD, (0, 0)), WastedClick(2, 1.5, None, None)],
        hints=2,
        paused=True,
        line_game="classic",
        imported=True,
        program="Arbiter",
        player="'); DROP TABLE games; --",
    )
    saved.figures = measure(saved.replay)
    store(saved)
    assert vars(stored()) == vars(saved)
    assert saved.number == 1


def test_saving_again_adds_only_what_is_new():
    game = record("open B1", wasted=[WastedClick(1, 0.5, Action.OPEN, (1, 0))])
    store(game)
    game.events.append(Event(2.5, Move.parse("flag A4")))
    store(game, game, record("open A1"))
    assert (stored(1).events, stored(1).wasted) == (game.events, game.wasted)
    assert len(stored(2).events) == 1


@pytest.mark.usefixtures("untraced")
def test_any_layout_comes_back():
    @given(st.integers(1, 19), st.integers(1, 7), st.floats(0, 1), st.booleans())
    def check(width, height, share, knight):
        mines = int((width * height - 1) * share)
        board = Board.parse(f"{width}x{height}/{mines}{' knight' * knight}")
        game = record(layout=deal(board, (0, width - 1), mines, "unsafe"), setup=Setup(board))
        history.save(game)
        assert history.record(game.number).layout == game.layout

    with History(writing=True) as history:
        check()


@pytest.mark.parametrize("rule", [None, *FirstClick])
def test_a_saved_setup_deals_as_it_did_before(rule):
    setup = Setup(Board.parse("3x3/4"), first_click=rule, seed="a")
    store(record("flag B2", layout=None, setup=setup))
    assert stored().setup == setup


def test_the_default_rule_and_the_same_rule_by_name_are_one_kind():
    board = Board.parse("beginner")
    assert kind_of(Setup(board)) == kind_of(Setup(board, first_click=FirstClick.OPENING))


def test_the_latest_game_to_show_is_the_latest_with_a_layout():
    given_up = {"result": Result.ABANDONED}
    store(record("open A1", **given_up), record("open B1", **given_up))
    store(record("flag A1", layout=None))
    with History() as history:
        assert history.last_to_show() == 2
        assert str(history.replay(1).events[0].move) == "open A1"
        with pytest.raises(InputError, match="game 3 has nothing to show"):
            history.replay(3)
        with pytest.raises(InputError, match="there is no game 4"):
            history.replay(4)


def test_reading_creates_nothing(home):
    with History() as history:
        assert history.last_to_show() is None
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
