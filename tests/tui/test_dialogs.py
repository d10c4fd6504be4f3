"""The new-game dialog, the help and the statistics."""

from textual import events

from sapper.core.board import Board
from sapper.core.layout import Layout
from sapper.formats.share_code import write_code
from sapper.play.record import Result
from sapper.store.history import kind_of
from sapper.store.settings import Settings
from tests.store.records import record, store
from tests.tui.players import FIELD, in_loop, playing


async def closed(player):
    await player.until(lambda: player.app.screen is player.screen)


@in_loop
async def test_a_new_game_is_chosen_by_keys_and_remembered():
    async with playing("beginner", no_guess=True) as player:
        await player.press("m", "left", "left")
        assert "[Expert] Custom" in player.text
        assert "30 wide 16 high 99 mines" in player.text
        await player.press("down", "1", "2", "down", "down", "2", "0", *["down"] * 3, "right")
        await player.until("[Ordinary]")
        await player.press("down", "right", "down", "right", "enter")
        await closed(player)
        assert kind_of(player.session.attempt.record.setup)[:5] == (
            "12x16/20 knight wrap",
            False,
            "safe",
            "",
            False,
        )
    async with playing() as player:
        await player.press("m")
        await player.until("[Custom]")
        assert all(f"[{word}]" in player.text for word in ("Safe", "Knight", "Wrap"))
    async with playing("beginner", resume=True) as player:
        assert str(player.game.board) == "12x16/20 knight wrap"
    settings = Settings(board=Board.parse("expert"))
    async with playing("expert", settings=settings, resume=True) as player:
        assert player.game.board == settings.board


@in_loop
async def test_each_key_of_a_burst_goes_to_the_screen_that_the_keys_before_it_left():
    async with playing("beginner") as player:
        await player.press(*"??mll", "enter", *"HKf")
        assert (player.game.board.preset, player.game[0, 0]) == ("expert", "F")


@in_loop
async def test_a_new_game_is_chosen_by_mouse():
    async with playing() as player:
        await player.click(player.find("m menu"))
        for word in ("Intermediate", "Unsafe", "Hard", "Start"):
            await player.click(player.find(word))
        await closed(player)
        assert "Intermediate · no-guess, hard" in player.text
        await player.press("m")
        for word in ("Fair", "Start"):
            await player.click(player.find(word))
        await closed(player)
        assert kind_of(player.session.attempt.record.setup)[1:5] == (False, "opening", "", True)


@in_loop
async def test_a_dialog_pauses_the_game_and_cancelling_keeps_it(clock):
    async with playing() as player:
        await player.click("A1")
        board = player.board
        for key, way_out in (("m", "Cancel"), ("m", (0, 0)), ("t", (0, 0)), ("?", None)):
            await player.press(key)
            clock.now += 50
            assert not player.screen.view.scene.rows
            place = player.find(way_out) if isinstance(way_out, str) else way_out
            await (player.click(place) if place else player.press("enter"))
            await closed(player)
            assert (player.board, player.session.attempt.seconds) == (board, 0)


@in_loop
async def test_a_mistake_is_told_in_the_dialog():
    async with playing() as player:
        await player.press("m", "down", "x", "enter")
        await player.until("Width: 'x' is not a whole number.")


STARTED = Layout.from_mask(FIELD.grid, FIELD.mask, (0, 0))


@in_loop
async def test_a_pasted_code_is_played_from_its_start_cell():
    text = f" {write_code(STARTED)}\n"
    async with playing("beginner") as player:
        await player.press("m")
        player.app.post_message(events.Paste(text))
        await player.until(text.strip())
        await player.press("enter")
        await closed(player)
        assert (player.game.layout, player.game[0, 3]) == (STARTED, "1")


@in_loop
async def test_the_help_has_the_rules_and_the_players_own_keys_and_scrolls():
    async with playing(settings=Settings(keys={"undo": ["backspace"]})) as player:
        await player.press("?")
        for words in (
            "Open every cell",
            "hjkl wasd",
            "f Backspace p flag, undo, pause",
            "q save and quit",
        ):
            assert words in player.text
        await player.pilot.resize_terminal(50, 12)
        await player.until(lambda: "save and quit" not in player.text)
        await player.press(*["pagedown"] * 7)
        await player.until("save and quit")
        await player.press("?")
        await closed(player)


@in_loop
async def test_the_statistics_list_games_to_watch():
    async with playing() as player:
        await player.press("t")
        await player.until("No game has been played yet.")
        await player.press("down", "enter", "q")
        await closed(player)
        store(*(record("open B1", result=Result.WON, seconds=9) for _ in range(24)))
        store(record("open B1", "open A4", result=Result.LOST), record("flag A1", layout=None))
        await player.press("t")
        await player.until("5x2/2 ordinary 25 96% 0 9.00 s")
        store(record("open B1", result=Result.LOST, imported=True, started=1e9))
        await player.press("q", "t")
        await player.until("5x2/2 imported")
        await player.press("right", "right", "down")
        await player.until("won 0 of 1")
        await player.press("enter", "down")
        await player.until("Average of 12 9.00 9.00")
        await player.press("enter")
        await player.until("Move 1/1")
        await player.press("q", "left", "left")
        await player.press("up", "enter")
        await player.until("game 26 has nothing to show")
        await player.press("pagedown", "pagedown")
        await player.until("> 27 ")
        await player.press("pageup", "pageup", "down")
        await player.until("> 25 ")
        await player.click(player.find("lost"))
        await player.until("Move 2/2")
        await player.press("q")
        await player.until("> 25 ")
