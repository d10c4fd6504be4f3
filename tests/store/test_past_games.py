from datetime import UTC, datetime

import pytest

from sapper import Board, Event, InputError, Layout, Move, past_games
from sapper.core.setup import Setup
from sapper.play.record import Record, Result
from sapper.store.history import History


def test_reading_no_history_makes_none(home):
    assert (past_games(), home.exists()) == ([], False)


def test_games_come_latest_first_with_their_replays():
    layout, events = Layout.parse("*.."), [Event(1.5, Move.parse("open A3"))]
    won = Record(Setup(layout.board), layout, events, started=86400, seconds=1.5, clicks=1)
    won.end(Result.WON)
    with History(writing=True) as history:
        history.save(won)
        history.save(Record(Setup(Board.parse("expert"), fair=True)))
    latest, first = past_games()
    assert (latest.number, latest.board.title, latest.fair, latest.replay()) == (
        2,
        "Expert",
        True,
        None,
    )
    assert (first.result, first.seconds, first.clicks, first.counted) == ("won", 1.5, 1, True)
    assert (first.started, first.replay()) == (datetime(1970, 1, 2, tzinfo=UTC), won.replay)
    assert (past_games(1), past_games(0), past_games(10**30)) == ([latest], [], [latest, first])
    with pytest.raises(InputError, match="an integer from 0, not -1"):
        past_games(-1)
