"""A first-time player's levels."""

from dataclasses import replace

from sapper import Board
from sapper.core.setup import Setup
from sapper.play.record import Result
from sapper.store.settings import Settings
from sapper.tui.launch import game_app
from tests.store.records import record, store
from tests.tui.players import in_loop, watching

BEGINNER = Setup.usual(Board.parse("beginner"))


async def label_after(setup, *keys, resume=False):
    with game_app(setup, Settings(), resume=resume, report=print, pick_level=True) as app:
        async with watching(app) as player:
            await player.press(*keys)
            return player.session.attempt.record.setup.label


@in_loop
async def test_a_first_time_player_begins_with_easy_and_keeps_the_level_reached():
    assert await label_after(BEGINNER, resume=True) == "no-guess, easy"
    assert await label_after(BEGINNER, "N", resume=True) == "no-guess, medium"
    assert await label_after(BEGINNER) == "no-guess, medium"
    assert await label_after(Setup.usual(Board.parse("expert")), "N") == "no-guess"


@in_loop
async def test_a_player_with_a_history_is_not_sent_back_to_easy():
    store(record("open B1", result=Result.WON))
    assert await label_after(BEGINNER, resume=True) == "no-guess"
    assert await label_after(replace(BEGINNER, no_guess=False)) == "ordinary"
