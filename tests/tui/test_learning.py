"""Hints, the overlay and the bot."""

import re
from functools import partial

from textual import events

from sapper.play.session import Session
from sapper.solver.hints import Hint
from sapper.store.settings import Settings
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
async def test_a_long_hint_is_read_in_full_beside_the_whole_expert_board(monkeypatch):
    words = [f"word{number:03}" for number in range(100)]
    corners = frozenset({(0, 0), (15, 29)})
    long = partial(Hint, (0, 0), 0.0, " ".join(words), safe=corners)
    monkeypatch.setattr(Session, "hint_work", lambda *_: long)
    async with playing("expert") as player:
        await player.press("space", "i", "i")
        await player.until("Hint 2/3.")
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
        await player.until(lambda: player.screen.view.scene.risks)
        await player.click("B6")
        await player.until(lambda: player.board.count("!") == 3)
        await player.press("o")
        assert "!" not in player.board
    assert "overlay" in stored().practice


@in_loop
async def test_any_key_or_click_stops_the_bot():
    async with playing("expert", no_guess=True) as player:
        for stop in (partial(player.press, "Z"), partial(player.click, "A1", button=3)):
            await player.press("B")
            assert "The bot is playing." in player.note
            await stop()
            assert ("bot is" in player.note, player.game.mines_left) == (False, 99)
