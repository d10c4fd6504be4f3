"""Watching a proof: in play, after a loss and in a replay."""

import re

from sapper import Layout, cell_name
from sapper.store.settings import Settings
from tests.play.hosts import FIELD
from tests.tui.players import in_loop, playing


async def shows(player, keys, words):
    await player.press(*keys)
    await player.until(words)


@in_loop
async def test_a_proof_is_watched_in_ascii_and_the_cursor_hides_nothing():
    async with playing(settings=Settings(ascii=True)) as player:
        await player.click("A1")
        await shows(player, "iii", "Press i for each step.")
        assert "1 o<." in player.text
        await shows(player, "i", "Step 1/2.")
        assert player.board.splitlines()[:2] == ["___1...", "___1!.."]
        assert ", step back . step on" in player.text
        await shows(player, ".", "Step 2/2.")
        assert player.board.splitlines()[:2] == ["___1o..", "___1!.."]
        await shows(player, ",,", "Hint 3/3.")
        await shows(player, "jy", "so B5 is a mine.")
        assert "1 !<." in player.text


@in_loop
async def test_every_column_of_expert_is_named_over_its_cells():
    async with playing("expert") as player:
        names = {
            int(name[0]): name.start()
            for line in player.lines[1:3]
            for name in re.finditer(r"\d+", line)
        }
        assert names == {col + 1: player.point((0, col))[0] for col in range(30)}
    async with playing("1200x3/9", size=(40, 12)) as player:
        await player.press("L")
        assert player.lines[player.screen.places.board.y + 1].split()[-2:] == ["1190", "1195"]


@in_loop
async def test_a_loss_shows_its_proof_and_plays_on_from_just_before():
    async with playing() as player:
        await player.click("A1", "C6")
        await player.until("Press v for the review.")
        await player.until("so A5 is safe")
        assert ("✱" in player.board, "sap1" in player.text) == (True, False)
        await shows(player, "i", "Step 1/2.")
        assert ("✱" in player.board, "●" in player.board) == (False, False)
        await shows(player, "y", "its risk is 50%")
        assert "This is just before the loss" in player.note
        await shows(player, ["escape", "o"], "Risk 50.0%")
        await shows(player, "oc", "drag over this with Shift held: sap1")
        await player.press("u")
        assert not player.game.lost


@in_loop
async def test_a_hint_scrolls_to_its_cells():
    async with playing(Layout.parse("\n".join(row + "*" * 60 for row in FIELD.rows))) as player:
        await player.press(*"HK", "space", "L")
        await shows(player, "iii", "Hint 3/3.")
        assert "✓" in player.board


@in_loop
async def test_large_cells_show_a_shared_risk_once_and_a_win_is_not_red():
    layout = Layout.parse("5x3/3\n.*...\n....*\n...*.")
    async with playing(layout) as player:
        await player.press("H", "K", "space", "o")
        await player.until("18%, away from numbers")
        assert (player.text.count("18%"), player.text.count("33%")) == (1, 3)
        assert "to 25%" not in player.text
        await player.click(*(cell_name(cell) for cell in layout.grid if not layout.is_mine(cell)))
        await player.until("You won!")
        flags = {
            part.style.bgcolor.name for line in player.strips for part in line if "⚑" in part.text
        }
        assert flags == {player.app.appearance.palette.heat[1]}
