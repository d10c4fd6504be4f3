"""A first-time player's levels, and a level that cannot be dealt."""

from dataclasses import replace

from sapper import Board, Level
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.record import Result
from sapper.store.settings import Settings
from sapper.tui.launch import game_app
from tests.store.records import record, store
from tests.tui.players import in_loop, playing, watching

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


@in_loop
async def test_the_next_level_is_offered_after_three_wins_until_one_is_won_there():
    easy = Setup(Board.parse("4x4/0"), no_guess=True, level=Level.EASY)
    store(record(result=Result.WON, layout=None, setup=easy, practice={Practice.BOT}))
    async with playing(easy) as player:
        offers = []
        for wins in range(4):
            if wins == 3:
                medium = replace(easy, level=Level.MEDIUM)
                store(record(result=Result.WON, layout=None, setup=medium))
            await player.press("n", "space")
            await player.until("You won!")
            offers.append("Ready for medium? Press N." in player.note)
    assert offers == [False, False, True, False]


@in_loop
async def test_a_level_that_the_board_cannot_have_gives_way_to_any_level():
    async with playing("4x4/0", no_guess=True, level=Level.HARD) as player:
        await player.press("space")
        await player.until("Play a no-guess layout of any level instead?")
        await player.press("enter")
        await player.until("You won!")
        assert player.session.attempt.record.setup.label == "no-guess"
