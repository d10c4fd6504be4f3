import re

import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.errors import GaveUp
from sapper.core.position import Position
from sapper.solver.analysis import solve
from sapper.solver.generating.no_guess import deal_no_guess
from tests.prompt.players import lines, modules_loaded, tables

ROWS = ".....\n.....\n*..**\n"
COVERED = ["-----"] * 3
FLOODED = ["     ", "11122", "-----"]


@pytest.fixture
def play(sapper, tmp_path):
    def run(*answers, rows=ROWS, options=()):
        (tmp_path / "layout.txt").write_text(rows)
        code, out, err = sapper(
            "classic", "--layout", tmp_path / "layout.txt", *options, stdin=lines(*answers)
        )
        assert (code, err) == (0, "")
        assert re.fullmatch(r"[\n -~]*", out)
        return out

    return run


def mines_shown(out):
    rows = tables(out)[-1]
    return {(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "*"}


def test_the_usual_board_is_8x8_with_10_mines(sapper):
    code, out, _ = sapper("classic")
    assert code == 0
    assert tables(out) == [["-" * 8] * 8]
    assert "\n   1 2 3 4 5 6 7 8\n1  - " in out
    assert out.endswith("Mines left to mark: 10\nRow and column:\n")


@pytest.mark.parametrize(
    "typed", ["1 4", "1,4", " 1 ,  4 ", "1\t4", "1\n4", "(1, 4)", "01 04\r", "\ufeff1 4", "3\n1 4"]
)
def test_ways_to_choose_a_cell(play, typed):
    assert tables(play(typed)) == [COVERED, FLOODED]


@pytest.mark.parametrize("typed", ["M 3 1", "m\n3\n1", "m\n3,1", "M 3\n1", "m3 1", "Mark 3 1"])
def test_marking_and_unmarking(play, typed):
    out = play(typed, "u", "3", "1")
    assert tables(out) == [COVERED, ["-----", "-----", "?----"], COVERED]
    assert re.findall(r"Mines left to mark: (\d)", out) == ["3", "2", "3"]


def test_choosing_a_number_chords_and_a_win_shows_the_solved_board(play):
    out = play("1 1", "M 3 1", "2 2")
    assert tables(out)[-1] == ["     ", "11122", "*11**"]
    assert out.endswith("You won! Every safe cell is open.\n")
    assert "lost" not in out


def test_a_loss_shows_the_mines_and_keeps_a_wrong_mark(play):
    out = play("1 1", "M 3 2", "2 1", "1 1")
    assert tables(out)[-1] == ["     ", "11122", "*?-**"]
    assert out.endswith("You lost: there was a mine at row 3 column 1.\n")
    assert "won" not in out


@pytest.mark.parametrize("before", [[], ["M"], ["2"], ["U", "2"]])
def test_q_quits_at_any_prompt_and_shows_the_mines(play, before):
    out = play(*before, "q", "1 1")
    assert tables(out) == [COVERED, ["-----", "-----", "*--**"]]
    assert "You quit" in out


def test_q_shows_mines_at_once_though_none_were_dealt(sapper):
    code, out, _ = sapper("classic", "8x8/50", "--no-guess", stdin="Q\n")
    assert (code, len(mines_shown(out))) == (0, 50)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "Nothing was typed: give a row and a column, such as 3 4"),
        ("abc", "'abc' is not a row: give a number from 1 to 3."),
        ("4 1", "'4' is not a row: give a number from 1 to 3."),
        ("1 6", "'6' is not a column: give a number from 1 to 5."),
        ("0 0", "'0' is not a row"),
        ("-1 2", "'-1' is not a row"),
        ("1.5 2", "'1.5' is not a row"),
        ("1 2 3", "'1 2 3' is not a move"),
        ("q5", "'q5' is not a move: type Q alone."),
        ("r 1", "'r' is not a row"),
        ("M 9 9", "'9' is not a row"),
        ("\x1b[2J", r"'\x1b[2J' is not a row"),
        pytest.param("9" * 5000, "99...' is not a row", id="5000 digits"),
        pytest.param("9" * 100_000, "That is far too long.", id="endless"),
        (b"\xff\xfe", "That is not UTF-8 text."),
    ],
)
def test_wrong_input_is_explained_and_costs_nothing(play, typed, said):
    out = play(typed, "1 1")
    assert said in out
    assert out.count("Row and column:") == 3
    assert tables(out) == [COVERED, FLOODED]


def test_a_wrong_column_keeps_the_row(play):
    out = play("M", "3", "", "9", "1")
    assert "Column to mark:\nNothing was typed: give the number of a column." in out
    assert tables(out)[-1][2] == "?----"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3 5", "Row 3 column 5 is marked: U takes the mark off."),
        ("M 3 5", "Row 3 column 5 is already marked."),
        ("M 2 1", "Row 2 column 1 is already open.\n"),
        ("U 3 1", "Row 3 column 1 has no mark."),
        ("1 1", "Row 1 column 1 is already open.\n"),
        ("2 4", "it needs 2 marks around it, not 1."),
    ],
)
def test_a_move_that_changes_nothing_says_why(play, typed, said):
    out = play("1 1", "M 3 5", typed)
    assert said in out
    assert len(tables(out)) == 3


def test_help_repeats_the_instructions(play):
    assert play("help").count("to mark a mine") == 2


def test_the_seed_gives_the_same_layout_as_the_library(sapper):
    out = sapper("classic", "12x10/20", "--seed", "a", stdin="M 1 1\n3 11\nq\n").out
    assert mines_shown(out) == deal(Board.parse("12x10/20"), (2, 10), "a").mines


def test_start_first_click_and_variant(sapper):
    options = ["--start", "B3", "--first-click", "safe", "--stencil", "knight", "--wrap"]
    out = sapper("classic", "7x6/9", "--seed", "b", *options, stdin="q\n").out
    layout = deal(Board.parse("7x6/9 knight wrap"), (1, 2), "b", "safe")
    assert tables(out)[0][1][2] == (str(layout.number((1, 2))).replace("0", " "))
    assert mines_shown(out) == layout.mines
    assert "a knight's move apart.\nOpposite edges are joined." in out


def test_a_start_cell_can_win_at_once(sapper):
    out = sapper("classic", "3x1/0", "--start", "A1").out
    assert "You won" in out
    assert "Row and column:" not in out


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["8x8/64"], "impossible"),
        (["5000x5000/1"], "limit"),
        (["--start", "J1"], "off the board"),
        (["2x2/1", "--wrap"], "too small to wrap"),
        (["8x8/62", "--first-click", "opening"], "too full"),
        (["--no-guess", "--first-click", "unsafe"], "begins with an opening"),
        (["2000x2000/9", "--no-guess"], "limit for the solver"),
        (["--layout", "-"], "moves come from standard input"),
        (["--layout", "absent.txt"], "absent.txt"),
    ],
)
def test_impossible_choices_are_refused_before_the_first_prompt(sapper, args, said):
    code, out, err = sapper("classic", *args)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_a_board_with_room_for_an_opening_only_in_a_corner(sapper):
    code, out, _ = sapper("classic", "4x4/12", "--first-click", "opening", stdin="2 2\n1 1\n")
    assert code == 0
    assert "too full for an opening at row 2 column 2: try a corner." in out
    assert "You won" in out


def test_no_guess_deals_as_the_library_does(sapper):
    out = sapper("classic", "--no-guess", "--seed", "a", stdin="2 7\nq\n").out
    assert mines_shown(out) == deal_no_guess(Board.parse("8x8/10"), (1, 6), "a").mines


@pytest.mark.parametrize(("board", "cell"), [("7x2/3", "1 1"), ("4x4/12", "2 2"), ("4x4/13", "")])
def test_a_board_too_dense_for_no_guess_ends_with_code_3(sapper, monkeypatch, board, cell):
    def give_up(*_):
        raise GaveUp("too dense")

    monkeypatch.setattr("sapper.solver.generating.no_guess.deal_no_guess", give_up)
    code, _, err = sapper("classic", board, "--no-guess", stdin=lines(cell))
    assert code == 3
    assert "too dense" in err


def test_a_hint_names_a_safe_cell_by_row_and_column(play):
    out = play("1 1", "h")
    hint = re.search(r"Hint: .*", out)[0]
    named = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"[Rr]ow (\d) column (\d)", hint)}
    assert named & solve(Position.parse("00000\n11122\n-----", 3)).safe
    assert not re.search(r"\b[A-C][1-5]\b", hint)
    assert len(tables(out)) == 2


def test_a_hint_before_the_deal_knows_the_first_click_rule(sapper):
    assert "always safe. Try row 5 column 5." in sapper("classic", stdin="H\n").out
    out = sapper("classic", "--first-click", "unsafe", stdin="H\n").out
    assert "16%" in out
    assert "always safe" not in out


def test_a_hint_that_gives_up_does_not_end_the_game(play, monkeypatch):
    def give_up(*_, **__):
        raise GaveUp("time ran out")

    monkeypatch.setattr("sapper.solver.hints.advise", give_up)
    out = play("H", "1 1")
    assert "There is no hint: time ran out." in out
    assert tables(out)[-1] == FLOODED


@pytest.mark.parametrize("options", [[], ["--screen-reader"]])
def test_why_proves_a_cell_a_step_to_a_line(play, options):
    out = play("1 1", "why 3 3", "W", "1 1", options=options)
    assert re.search(r"Row 3 column 3 is safe\..*\n1\. The .*\n2\. ", out)
    assert "Row 1 column 1 is open: ask about a covered cell." in out


def test_a_loss_comes_with_its_proof(play):
    out = play("1 1", "3 4")
    assert re.search(r"Row 3 column 4 was a blunder.*so row 3 column 4 and .* are mines", out)


def test_a_fair_game_says_when_a_guess_was_forced(sapper):
    answers = lines("1 1", "1 4")
    outs = [
        sapper("classic", "4x2/1", "--fair", "--seed", seed, stdin=answers).out for seed in "abcdef"
    ]
    coins = [out for out in outs if tables(out)[1] == ["  1-"] * 2]
    assert coins
    assert all("That guess was forced, so it was safe.\nYou won!" in out for out in coins)


def test_the_screen_reader_hears_a_whole_game_and_no_table(play):
    answers = ["1 1", "M 3 2", "U 3 2", "r 2", "C", "5", "n 1 1", "b", "h", "3 2", "3 4"]
    out = play(*answers, options=["--screen-reader"])
    assert not tables(out)
    for said in (
        "Opened 10 cells in rows 1 and 2, columns 1 to 5.",
        "Row 3 column 2 is marked.\nMines left to mark: 2",
        "Row 3 column 2 is covered.\nMines left to mark: 3",
        ":\nRow 2: columns 1 to 3 are each 1, columns 4 and 5 are each 2.\nRow and",
        "Column to read:\nColumn 5: row 1 is clear, row 2 is 2, row 3 is covered.",
        "Row 1 column 1 is clear.\nIt has 3 neighbours",
        "Row 3: columns 1 to 5 are covered.",
        "Hint: ",
        "Row 3 column 2 is 1.",
        "Row 3 column 4 is a mine.\nRow 3 has mines in columns 1, 4 and 5.\nRow 3 column 4 was",
    ):
        assert said in out


def test_the_screen_reader_is_told_what_the_start_cell_opened(play):
    assert "Opened 10 cells" in play(options=["--screen-reader", "--start", "A1"])


def test_a_board_can_be_pasted_into_a_position(sapper):
    out = sapper("classic", "12x11/20", "--seed", "a", "--start", "F6").out
    table = out.split("\n\n")[1]
    assert Position.parse(table).rows == [row.replace(" ", "0") for row in tables(out)[0]]


def test_a_game_loads_nothing_heavy():
    loaded = modules_loaded("classic", stdin=lines("4 4", "M 1 1", "q"))
    assert "sapper.prompt.classic.dialogue" in loaded
    assert not loaded & {"textual", "rich", "numpy", "sapper.formats", "sapper.solver.hints"}
