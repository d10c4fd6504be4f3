"""Both games on a real pseudo-terminal."""

import re

import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from tests.prompt.players import Seat, tables, winning_fields

CELL, MENU, FIELD = "Row and column:", "Choose:", "Field:"
RESIZE, BACK = "check again.", "(q quits)."
LAYOUT = deal(Board.parse("6x6/4"), (1, 1), "a")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "layout.txt").write_text(".....\n.....\n*..**\n")


def begin(seat, size, prompt=FIELD):
    seat.wait(MENU)
    seat.type("1", "this terminal):")
    seat.type(str(size), "Difficulty:")
    return seat.type("easy", prompt)


@pytest.mark.trace_children
def test_classic_in_colour():
    with Seat("classic", "--layout", "layout.txt", lines=50) as seat:
        seat.wait(CELL)
        assert "is not a row" in seat.type("9" * 1000, CELL)
        seat.type("1 1", CELL)
        assert tables(seat.type("h", CELL))[-1] == ["     ", "11122", "-----"]
        assert sum(cell.reverse for cell in seat.cells("-")) == 1
        assert seat.leave("3 4\n") == 0
        mines = [(cell.fg, cell.reverse) for cell in seat.cells("*")]
        assert mines == [("red", False), ("red", True), ("red", False)]
        assert "You lost" in seat.text


@pytest.mark.parametrize(
    ("options", "env"), [([], {"NO_COLOR": "1"}), ([], {"TERM": "dumb"}), (["--screen-reader"], {})]
)
def test_classic_without_control_codes(options, env):
    with Seat("classic", *options, **env) as seat:
        seat.wait(CELL)
        assert seat.leave("q\n") == 0
        assert "You quit" in seat.text
        assert b"\x1b" not in seat.raw


@pytest.mark.trace_children
def test_classic_draws_a_board_wider_than_the_terminal_in_parts():
    with Seat("classic", "30x2/5") as seat:
        screen = seat.wait(CELL)
        numbers = [line.split() for line in screen.splitlines() if re.fullmatch(r"[ \d]+", line)]
        assert numbers == [list(map(str, range(1, 16))), list(map(str, range(16, 31)))]
        assert "A terminal 92 wide" in screen
        assert seat.leave("\x04") == 0


@pytest.mark.trace_children
def test_ctrl_c_leaves_a_fresh_line():
    with Seat("classic") as seat:
        seat.wait(CELL)
        assert seat.leave("\x03") == 130
        assert seat.screen.cursor.x == 0
        assert "Traceback" not in seat.text


@pytest.mark.trace_children
def test_arcade_clears_each_turn_and_cheating_turns_traps_red():
    with Seat("arcade", "--seed", "a") as seat:
        assert begin(seat, 6).startswith("Score: 0 ")
        assert [cell.fg for cell in seat.cells("?")] == ["green"] * 36
        assert len(tables(seat.type("B2", FIELD))) == 1
        rows = tables(seat.type("uuddlrlrba", FIELD))[0]
        covered = [cell for cell in LAYOUT.grid if rows[cell[0]][cell[1]] == "?"]
        colours = ["red" if cell in LAYOUT.mines else "green" for cell in covered]
        assert [cell.fg for cell in seat.cells("?")] == colours
        assert "GAME OVER" in seat.type("B4", BACK)
        assert seat.press("\x1b[A", MENU).startswith("SAPPER ARCADE")
        assert "No scores found." in seat.type("2", MENU)  # Nothing of the arrow key is left.
        assert seat.leave("3\n") == 0


def test_arcade_victory_in_an_ascii_locale(tmp_path):
    *fields, last = winning_fields(LAYOUT, (1, 1))
    with Seat("arcade", "--seed", "a", "--leaderboard", "s.csv", PYTHONIOENCODING="ascii") as seat:
        begin(seat, 6)
        for field in fields:
            seat.type(field, FIELD)
        assert seat.type(last, "Your name:").startswith("VICTORY!")
        assert "Play Game" in seat.type("Zoë", MENU)
        assert seat.leave("3\n") == 0
    assert "\nZoë," in (tmp_path / "s.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("env", "codes"), [({"NO_COLOR": "1"}, {b"[H", b"[2J"}), ({"TERM": "dumb"}, set())]
)
def test_arcade_without_colour(env, codes):
    with Seat("arcade", **env) as seat:
        begin(seat, 6)
        assert "".join(tables(seat.type("uuddlrlrba", FIELD))[-1]).count("!") == 4
        assert set(re.findall(rb"\x1b(.[\d;]*.)", seat.raw)) == codes
        assert seat.leave("q\n") == 0


def test_the_prompt_says_truly_what_fits():
    with Seat("arcade") as seat:
        screen = begin(seat, 17)
        assert b"up to 17 fits" in seat.raw
        assert screen.startswith("Score: 0 ")
        assert tables(screen) == [["?" * 17] * 17]
        seat.resize(80, 23)
        assert "needs 53x24" in seat.type("A1", RESIZE)
        assert seat.leave("q") == 0


@pytest.mark.trace_children
def test_a_board_that_does_not_fit_waits_for_the_size_it_names():
    with Seat("arcade") as seat:
        assert "needs 93x37 (columns x lines), and has 80x24" in begin(seat, 30, RESIZE)
        seat.resize(92, 37)
        assert "has 92x37" in seat.press("é", RESIZE)
        seat.resize(93, 37)
        screen = seat.press(" ", FIELD)
        assert screen.startswith("Score: 0 ")
        assert tables(screen) == [["?" * 30] * 30]
        assert seat.leave("q\n") == 0


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 0)])
@pytest.mark.trace_children
def test_leaving_while_a_key_is_awaited_restores_the_terminal(key, code):
    with Seat("arcade", columns=30, lines=10) as seat:
        begin(seat, 6, RESIZE)
        assert b"none fits" in seat.raw
        seat.press("m", MENU)
        seat.type("1", "this terminal):")
        seat.type("6\n1", RESIZE)
        assert not seat.child.getecho()
        assert seat.leave(key) == code
        assert seat.child.getecho()


def test_a_terminal_that_tells_no_size_is_not_checked():
    with Seat("arcade", "--layout", "layout.txt", columns=0, lines=0) as seat:
        seat.wait(MENU)
        assert tables(seat.type("1", FIELD)) == [["?????"] * 3]
        assert seat.leave("q\n") == 0


@pytest.mark.trace_children
def test_a_long_hint_is_read_in_parts_under_the_whole_board():
    with Seat("arcade", "--layout", "layout.txt", "--start", "A1", columns=40, lines=10) as seat:
        seat.wait(MENU)
        seat.type("1", "read on):")
        first = seat.type("hint", "read on):")
        second = seat.type("", "read on):")
        assert "Hint: " in first
        assert "Hint: " not in second
        for screen in (first, second):
            assert screen.startswith("Score: 107 ")
            assert tables(screen) == [["00000", "11122", "?????"]]
        assert seat.type("C2", FIELD).startswith("Score: 118 ")
        assert seat.leave("q\n") == 0


def test_a_long_leaderboard_is_read_in_parts_from_the_top(tmp_path):
    rows = "".join(f"P{score},{score}\n" for score in range(20))
    (tmp_path / "leaderboard.csv").write_text(f"name,score\n{rows}")
    with Seat("arcade", columns=200) as seat:
        seat.wait(MENU)
        screens = seat.type("2", "read on):") + seat.type("", MENU)
        assert re.findall(r" P(\d+)", screens) == [str(score) for score in range(19, -1, -1)]
        assert seat.leave("3\n") == 0
