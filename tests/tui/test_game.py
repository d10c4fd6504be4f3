"""Whole games, by keys and by mouse."""

import pytest
from textual import events

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.game import Game
from sapper.core.setup import Setup
from sapper.formats.share_code import read_code, write_code
from sapper.play.record import Result
from sapper.solver.generating.no_guess import deal_no_guess
from sapper.store.folders import history_path
from sapper.store.settings import Settings
from tests.play import hosts
from tests.play.hosts import COIN
from tests.store.records import record, store, stored
from tests.support import picture
from tests.tui.players import in_loop, playing

SMALL = Settings(large_cells=False)
OPENED = picture("""
    ___1···
    ___1···
    11_12··
    ·1__1··
""")


async def clear(player):
    """Open every safe cell, as one who can see the mines."""
    for cell in player.game.grid:
        if player.game[cell] == "-" and not player.game.layout.is_mine(cell):
            await player.click(player.point(cell))


@in_loop
async def test_a_game_by_keys_alone(clock):
    async with playing() as player:
        assert player.lines[0].split()[-1] == "C4"
        await player.press("space")
        assert "Time 0:00" in player.text
        await player.press("left", "enter")
        assert player.board == OPENED
        clock.now = 2.5
        await player.press("k", "l", "d", "f")
        assert "Mines 2 Time 0:02 B5" in player.text
        await player.press("a", "space", "L", "K", "space", "J", "space", "h", "space")
        await player.press("shift+tab", "shift+tab", "space")
        await player.press("L", "w", "space")
        assert player.board == picture("""
            ___111_
            ___1⚑21
            11_12⚑1
            ⚑1__111
        """)
        assert "You won! With a chosen layout, it is practice." in player.note


@in_loop
async def test_left_opens_on_release_and_pressed_cells_show_it():
    async with playing(settings=SMALL) as player:
        await player.mouse(events.MouseDown, "D1")
        assert player.board.splitlines()[3] == "◦······"
        await player.mouse(events.MouseMove, (0, 5))
        assert "◦" not in player.board
        await player.mouse(events.MouseUp, (0, 5))
        await player.mouse(events.MouseDown, "D1")
        await player.mouse(events.MouseMove, "A1")
        assert not player.game.moves
        await player.mouse(events.MouseUp, "A1")
        assert player.board == OPENED
        await player.mouse(events.MouseDown, "B4")
        assert [row[4] for row in player.board.splitlines()] == ["◦", "◦", "2", "1"]


@pytest.mark.parametrize("buttons", [[1], [2], [1, 3], [3, 1], [1, 1]])
@in_loop
async def test_each_way_to_chord(buttons):
    async with playing(settings=SMALL) as player:
        await player.click("A1")
        await player.click("B5", button=3)
        for button in buttons:
            await player.mouse(events.MouseDown, "B4", button)
        for button in buttons:
            await player.mouse(events.MouseUp, "B4", button)
        assert [*map(str, player.game.moves)] == ["open A1", "flag B5", "chord B4"]
        assert player.session.attempt.record.clicks == 3 + (buttons == [3, 1])


@in_loop
async def test_a_chord_on_a_covered_cell_opens_nothing_and_ctrl_click_flags():
    async with playing() as player:
        await player.click("A1", button=2)
        await player.click("A2", "A3", "A2", ctrl=True)
        await player.click("A3")
        assert player.board.splitlines()[0] == "··⚑····"


@in_loop
async def test_a_loss_shows_the_mines_and_wrong_flags_and_can_be_undone():
    async with playing() as player:
        await player.click("A1")
        await player.click("A7", "D1", button=3)
        await player.click("B5")
        await player.until("blunder")
        assert player.board == picture("""
            ___1··✗
            ___1✱··
            11_12●·
            ⚑1__1··
        """)
        await player.press("u", "u", "u")
        assert player.board == OPENED
        await clear(player)
        assert "You won! The loss that you undid stays on record." in player.note


@in_loop
async def test_pausing_hides_the_board_and_stops_the_clock(clock):
    async with playing() as player:
        await player.click("A1")
        for resume in ("escape", None):
            await player.press("p", "f", "right", "i")
            clock.now += 100
            assert (set(player.board), player.note[:7]) == ({"_", "\n"}, "Paused.")
            await (player.press(resume) if resume else player.click("B5"))
            assert (player.board, player.session.attempt.seconds) == (OPENED, 0)
        assert player.session.cursor == (0, 0)


@in_loop
async def test_a_board_too_dense_is_offered_as_an_ordinary_one():
    async with playing("5x4/14", no_guess=True) as player:
        await player.press("space")
        await player.until("5x4/14 is too")
        await player.press("right", "enter")
        await player.until(lambda: not player.screen.view.dialog)
        assert not player.game.moves
        await player.press("space")
        await player.until("Play an ordinary layout instead?")
        await player.press("y")
        await player.until("ordinary, safe")
        assert [*map(str, player.game.moves)] == ["open C3"]


@in_loop
async def test_keys_and_clicks_in_a_burst_wait_for_a_deal_in_another_process(clock):
    board = Board.parse("9x6/9")
    expected = Game(deal_no_guess(board, (3, 4), "a"))
    first, *_, last = (cell for cell in board.grid if expected[cell] == "-")
    async with playing(Setup(board, no_guess=True, seed="a")) as player:
        player.send("space", "J", "L", "tab", "f")
        player.send_mouse(events.MouseDown, player.point(last), 3)
        player.send("q", "f")
        await player.until(lambda: player.app.return_code == 0)
    played = [("open", (3, 4)), ("flag", first), ("flag", last)]
    assert [move for _, move in stored().events] == played


@in_loop
async def test_the_footer_copies_the_share_code():
    async with playing(COIN, size=(120, 24)) as player:
        await player.click("A1", "B4")
        assert f"Share code {write_code(COIN)}" in player.note
        await player.click(player.find("c copy"))
        assert read_code(player.app.clipboard) == COIN


@in_loop
async def test_a_note_beside_the_board_keeps_its_style():
    async with playing(deal(Board.parse("beginner"), (0, 0), "a")) as player:
        await player.press("o")
        await player.until("away from numbers")
        [title] = [part for strip in player.strips[1:] for part in strip if part.text == "Risk"]
        assert title.style.bold


@in_loop
async def test_a_huge_share_code_is_only_copied():
    layout = deal(Board.parse("90x70/1500"), (0, 0), "a")
    async with playing(layout) as player:
        hosts.clear(player.session)
        await player.press("c")
        await player.until("writes the game to a file")
        assert read_code(player.app.clipboard) == layout


@in_loop
async def test_a_large_board_scrolls_follows_the_cursor_and_shows_that_there_is_more():
    async with playing("300x200/9000") as player:
        viewport = player.viewport
        assert all(arrow in player.text for arrow in "▲▼◀▶")
        await player.press("K", "H", "up", "left", "f")
        assert (player.board[0], "▲" in player.text, "◀" in player.text) == ("⚑", False, False)
        await player.mouse(events.MouseScrollDown, (30, 9), 0)
        await player.mouse(events.MouseScrollDown, (30, 9), 0, shift=True)
        await player.click((4, 3), button=3)
        assert str(player.game.last_move) == "flag D4"
        await player.click(player.find("▼"))
        assert viewport.rows.range.stop == 200
        await player.press("f")
        assert (str(player.game.last_move), viewport.rows.first) == ("unflag D4", 0)
        await player.press("end", "pagedown", "space")
        await player.until(lambda: player.game.layout)
        assert (player.board[-1], "GR300" in player.lines[0]) == ("_", True)


@in_loop
async def test_any_resize_keeps_the_game():
    async with playing("expert") as player:
        await player.press("space")
        board = player.board
        assert [*map(len, board.splitlines())] == [30] * 16
        for size in ((1, 1), (3, 40), (200, 2), (30, 10), (140, 50), (80, 24)):
            await player.pilot.resize_terminal(*size)
            await player.press("left", "right")
        assert player.board == board


@in_loop
async def test_what_is_repainted_is_what_a_fresh_drawing_would_be():
    async with playing("60x30/300") as player:
        view = player.screen.board
        for key in ["space", *"lllf", "tab", "f", *"jjjjjjjjju", "u", "u", "p", "p"]:
            await player.press(key)
            drawn = [strip.text for strip in view.render_lines(view.size.region)]
            assert drawn == [view.render_line(y).text for y in range(view.size.height)]


@in_loop
async def test_plain_sapper_resumes_the_game_that_was_left(clock):
    async with playing() as player:
        await player.click("A1")
        await player.press("tab", "f")
        clock.now = 61
        await player.until(lambda: stored().seconds == 61)
        board = player.board
        await player.press("q")
    clock.now = 5000
    async with playing("expert", resume=True) as player:
        assert (player.board, "Time 1:01 A5" in player.text) == (board, True)
        await player.press("n")
    assert stored().result == "abandoned"


@in_loop
async def test_a_damaged_history_is_told_and_the_game_goes_on(home, capsys):
    home.mkdir()
    history_path().write_text("not a database\n" * 20)
    async with playing(COIN, size=(200, 30)) as player:
        assert player.note.startswith("Games are not being saved:")
        await player.click("A1", "B4")
        assert ("not saved" in player.lines[0], player.note[:8]) == (True, "You won!")
        await player.press("t")
        await player.until("file is not a database")
    assert capsys.readouterr().out.startswith("nothing more could be saved: ")


@in_loop
async def test_settings_remap_keys_and_their_mistakes_are_told():
    keys = {"flag": ["x"], "undo": ["oops"]}
    async with playing(settings=Settings(keys=keys, mistakes=["theme: [red]no"])) as player:
        assert "Setting: theme: [red]no Setting: keys.undo: 'oops' is not a key" in player.note
        await player.press("f", "left", "x")
        assert ([*map(str, player.game.moves)], "x flag" in player.text) == (["flag C3"], True)


@in_loop
async def test_the_theme_and_the_size_of_cells_are_remembered_unless_they_are_set():
    def paper(player):
        return next(iter(player.strips[10])).style.bgcolor.triplet.hex

    async with playing() as player:
        assert paper(player) == "#17191e"
        await player.press("T", "z")
        assert paper(player) == "#fafafa"
    async with playing() as player:
        assert (paper(player), player.screen.places.size) == ("#fafafa", (2, 1))
    async with playing(settings=Settings("high-contrast", large_cells=True)) as player:
        assert (paper(player), player.screen.places.size) == ("#000000", (6, 3))


@in_loop
async def test_every_screen_can_be_drawn_in_ascii():
    store(*(record("open B1", result=Result.WON, seconds=seconds) for seconds in range(40)))
    async with playing("90x40/500", settings=Settings(ascii=True)) as player:
        for key, words in (("f", "F"), ("?", "Rules"), ("m", "Share code"), ("t", "Best 3BV/s")):
            await player.press("escape", key)
            await player.until(words)
            assert player.text.isascii()
            assert "?" not in player.text.replace("? help", "")


@in_loop
async def test_a_board_that_was_quit_before_a_move_comes_back():
    async with playing("expert", no_guess=True):
        pass
    async with playing("beginner", resume=True) as player:
        assert "Expert · no-guess" in player.text
