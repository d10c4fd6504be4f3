"""Hints, the overlay and the bot."""

import re

import pytest
from textual import events

from sapper.core.board import Board
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.solver.hints import Hint
from sapper.store.settings import Settings
from tests.play.hosts import COIN
from tests.store.records import stored
from tests.support import picture
from tests.tui.players import in_loop, playing


def underlined(player):
    def style(x, y):
        return next(iter(player.strips[y].crop(x, x + 1))).style

    return {cell for cell in player.game.grid if style(*player.point(cell)).underline}


async def hint_step(player, step):
    await player.press("i")
    await player.until(f"Hint {step}/3.")


@in_loop
async def test_a_hint_comes_in_three_steps_and_stays_while_it_is_followed():
    async with playing() as player:
        await player.click("A1")
        await hint_step(player, 1)
        assert ("There is a safe cell" in player.note, underlined(player)) == (True, set())
        await hint_step(player, 2)
        assert "Look at the lit numbers at A4 and C4." in player.note
        assert (underlined(player), "✓" in player.board) == ({(0, 3), (2, 3)}, False)
        await hint_step(player, 3)
        assert ("so A5 is safe" in player.note, player.session.cursor) == (True, (0, 4))
        assert player.board.splitlines()[:2] == ["___1✓··", "___1!··"]
        await player.click("A5", "B5", button=3)
        assert player.board.splitlines()[:2] == ["___1✗··", "___1⚑··"]
        await player.click("A7")
        assert (player.note, underlined(player)) == ("", set())
    assert "hint" in stored().practice


@in_loop
async def test_where_nothing_is_safe_the_hint_is_the_best_guess():
    async with playing(COIN) as player:
        await player.click("A1")
        await hint_step(player, 1)
        assert "you must guess" in player.note
        await hint_step(player, 2)
        assert underlined(player) == {(0, 3), (1, 3)}
        await hint_step(player, 3)
        assert (player.board.count("?"), "50%" in player.note) == (1, True)
        await player.press("escape")
        assert "?" not in player.board


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ([], "Count the mines that are left, and look at the lit cells."),
        ([(0, 3)], "Look at the lit number at A4, and count the mines that are left."),
        ([(0, 3), (1, 3), (2, 0), (2, 1), (2, 3)], "Look at the lit numbers from A4 to C4, and"),
    ],
)
@in_loop
async def test_where_to_look_when_the_total_matters(numbers, words):
    async with playing() as player:
        await player.click("A1")
        coach = player.session.coach
        coach.stage, coach.hint = 1, Hint((0, 6), 0.0, "", frozenset(numbers), with_total=True)
        await player.press("i")
        assert words in player.note


@in_loop
async def test_a_long_hint_is_read_in_full_beside_the_whole_expert_board():
    words = [f"word{number:03}" for number in range(100)]
    async with playing("expert") as player:
        await player.press("space")
        corners = frozenset({(0, 0), (15, 29)})
        player.session.coach.stage = 2
        player.session.coach.hint = Hint((0, 0), 0.0, " ".join(words), safe=corners)
        read = []
        for turn in ("i", "i", None, "."):
            await (player.press(turn) if turn else player.click(player.find("more (2/4)")))
            read += re.findall(r"word\d+", player.note)
            assert player.board[0] == player.board[-1] == "✓"
        await player.press(".")
        assert (read, "i more (1/4)" in player.note) == (words, True)


@in_loop
async def test_the_overlay_shades_by_risk_and_gives_the_cursors_figure():
    async with playing(settings=Settings(large_cells=False)) as player:
        await player.click("A1")
        await player.click("A7", button=3)
        await player.press("o")
        await player.until("Risk 0% A7")
        assert player.board == picture("""
            ___1✓✓✗
            ___1!✓✓
            11_12+✓
            !1__1+✓
        """)
        await player.mouse(events.MouseMove, "C6", 0)
        assert "Risk 50.0% C6" in player.text
        await player.press("z")
        assert player.text.count("50%") == 2
        await player.click("A6")
        await player.until(lambda: player.session.coach.analysis)
        await player.click("B6")
        await player.until(lambda: player.board.count("!") == 3)
        await player.press("o")
        assert "!" not in player.board
    assert "overlay" in stored().practice


@in_loop
async def test_each_press_of_a_burst_makes_the_bot_move():
    async with playing(Setup(Board.parse("expert"), no_guess=True, seed="a")) as player:
        await player.press(*"b" * 10, "tab", "f")
        await player.until("Mines 98")
        assert [move.action for move in player.game.moves] == ["open"] * 10 + ["flag"]


@in_loop
async def test_a_board_beyond_the_solver_says_so():
    async with playing(Layout.parse("*" + "." * 1000 + ("\n" + "." * 1001) * 999)) as player:
        await player.press("i")
        await player.until("No answer. 1001x1000 is 1,001,000 cells; the limit for the solver")
        await player.press("B")
        await player.until("The bot has stopped.")


@in_loop
async def test_the_bot_makes_one_move_or_plays_on_until_a_key_stops_it():
    async with playing("6x5/4", no_guess=True) as player:
        await player.press("K", "H", "f", "b")
        await player.until(lambda: player.game.layout)
        assert [*map(str, player.game.moves)] == ["flag A1", "unflag A1", "open A1"]
        assert stored().practice == {"bot"}
    async with playing() as player:
        await player.press("B")
        assert "The bot is playing." in player.note
        await player.press("f")
        assert (player.session.bot_playing, player.game.mines_left) == (False, 3)
        await player.press("B", "Z")
        assert not player.session.bot_playing
        await player.press("B")
        await player.until("You won! With the bot and a chosen layout, it is practice.")
        assert not player.session.bot_playing
