import re
from os import terminal_size
from pathlib import Path

import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.errors import GaveUp
from sapper.core.grid import cell_name
from sapper.core.position import Position
from sapper.solver.generating.no_guess import deal_no_guess
from tests.prompt.players import lines, modules_loaded, tables, winning_fields

CHEAT = "uuddlrlrba"
MENU = "  1. Play Game\n  2. Leaderboard\n  3. Quit game\n"
LAYOUT = deal(Board.parse("6x6/4"), (1, 1), "a")
BEGIN = ["1", "6", "easy"]
WIN = [*BEGIN, *winning_fields(LAYOUT, (1, 1))]


def full_score(layout, multiplier=1):
    safe = [cell for cell in layout.grid if cell not in layout.mines]
    touching = sum(max(abs(r - y), abs(c - x)) == 1 for r, c in safe for y, x in layout.mines)
    return 10 * multiplier * len(safe) + touching


def scores(out):
    return [int(score) for score in re.findall(r"^Score: (\d+)", out, re.MULTILINE)]


def showing(rows, sign):
    return {(r, c) for r, row in enumerate(rows) for c, shown in enumerate(row) if shown == sign}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(sapper):
    def run(*answers, options=("--seed", "a")):
        code, out, err = sapper("arcade", *options, stdin=lines(*answers))
        assert (code, err) == (0, "")
        assert not re.search("[\0-\t\v-\x1f\x7f-\x9f]", out)
        return out

    return run


@pytest.fixture
def given(tmp_path):
    (tmp_path / "layout.txt").write_text(".....\n.....\n*..**\n")
    return "--layout", "layout.txt"


@pytest.mark.parametrize("typed", ["3", " 3 ", "Q"])
def test_quitting_from_the_menu(play, home, typed):
    assert play(typed, "2").endswith(MENU + "\nChoose:\n")
    assert not home.exists()


@pytest.mark.parametrize("before", [["1"], ["1", "6"], BEGIN, [*BEGIN, "B2", "B4"]])
def test_q_quits_the_program_at_any_question(play, before):
    assert play(*before, "q", "2") == play(*before)


@pytest.mark.parametrize(
    ("size", "typed", "traps", "multiplier"),
    [(6, "1", 4, 1), (6, "Medium", 6, 2), (7, "3", 10, 3), (9, "EASY", 10, 1), (10, "2", 16, 2)],
)
def test_difficulty_sets_the_traps_and_the_points(play, size, typed, traps, multiplier):
    layout = deal(Board.parse(f"{size}x{size}/{traps}"), (0, 0), "a")
    out = play("1", str(size), typed, *winning_fields(layout, (0, 0)))
    assert tables(out)[0] == ["?" * size] * size
    assert showing(tables(out)[-1], "*") == layout.mines
    assert scores(out)[-1] == full_score(layout, multiplier)


@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize(
    "typed",
    [
        "",
        "abc",
        "0",
        "4001",
        "-7",
        "G1",
        "A7",
        "\x1b[2J",
        b"\xff",
        pytest.param("9" * 5000, id="9"),
    ],
)
def test_wrong_input_is_explained_and_costs_nothing(play, step, typed):
    out = play(*WIN[:step], typed, *WIN[step:])
    assert re.search("is not|Nothing was typed|off the board", out)
    assert scores(out)[-1] == full_score(LAYOUT)


def test_the_size_is_above_five(play):
    assert "'5' is not a size: give a whole number from 6 to 4000." in play("1", "5")


@pytest.mark.parametrize(
    ("typed", "cell"), [("B7", (1, 6)), ("b 7", (1, 6)), ("AA12", (26, 11)), ("q5", (16, 4))]
)
def test_ways_to_name_a_field(play, typed, cell):
    out = play("1", "27", "hard", typed, options=["--first-click", "safe", "--seed", "a"])
    layout = deal(Board.parse("27x27/146"), cell, "a", "safe")
    assert tables(out)[1][cell[0]][cell[1]] == str(layout.number(cell))


def test_each_flooded_field_scores_once(play, given):
    out = play("1", "A1", "A1", "B2", "C2", options=given)
    assert tables(out)[1] == ["00000", "11122", "?????"]
    assert scores(out) == [0, 107, 107, 107, 118]
    assert "B2 is already open, and scores nothing." in out


def test_the_start_cell_scores(play, given):
    assert scores(play("1", options=[*given, "--start", "A1"])) == [107]


@pytest.mark.parametrize("key", ["", "x", b"\xff"])
def test_a_trap_ends_the_game_and_a_key_leads_to_the_menu(play, given, key):
    out = play("1", "A1", "C4", key, "2", options=given)
    ending = out[out.index("GAME OVER: C4 was a trap.") :]
    assert tables(ending) == [["00000", "11122", "*??**"]]
    assert scores(ending) == [107]
    assert "C4 was a blunder (a provable trap)." in ending
    assert "so C4 and C5 are traps." in ending
    assert re.search(r"any key.*Play Game.*No scores found\.", ending, re.DOTALL)


def test_a_loss_is_explained_only_where_that_is_quick_and_fits(play, given, monkeypatch):
    monkeypatch.setattr("sapper.prompt.terminal.Terminal.size", lambda _: terminal_size((40, 10)))
    assert "'sapper review' explains the loss." in play("1", "A1", "C4", options=given)
    monkeypatch.setattr("sapper.prompt.terminal.Terminal.size", lambda _: None)
    for width, explained in ((100, True), (101, False)):
        rows = ["*" * width, *["." * width] * 98, "*" * width]
        Path("layout.txt").write_text("\n".join(rows).replace("**", ".*", 1))
        assert ("was a blunder" in play("1", "E5", "A5", options=given)) == explained


def test_a_win_is_saved_with_its_seed(play, home):
    out = play(*WIN, "", " ", b"\xff", "Ann", "2")
    score = full_score(LAYOUT)
    assert re.search(rf"VICTORY.*Your name:.*{score} points you are number 1", out, re.DOTALL)
    assert f"Saved in {home / 'leaderboard.csv'}\n" in out
    assert f"1.  Ann     {score}  easy        6x6/4  a\n" in out
    assert (home / "leaderboard.csv").read_text().splitlines() == [
        "name,score,difficulty,board,seed",
        f"Ann,{score},easy,6x6/4,a",
    ]


@pytest.mark.parametrize(
    "name", ["q", "=1+1", "'=1", 'a,"b";c', " Zoë", "山田\u3000太郎", "👩\u200d💻", "007"]
)
def test_a_name_comes_back_as_typed(play, name):
    play(*WIN, name)
    assert f"1.  {name} " in play("2")


def test_a_name_cannot_steer_the_terminal(play):
    out = play(*WIN, "\x1b[2J\0\r\x9b\u202eEve", "2")
    assert out.count(r"\x1b[2J\x00\r\x9b\u202eEve") == 2


def test_a_failed_save_says_why_and_shows_the_score(play):
    out = play(*WIN, "Ann", options=["--seed", "a", "--leaderboard", "absent/scores.csv"])
    assert re.search(rf"score of {full_score(LAYOUT)} could not be saved.*does not exist", out)
    assert out.endswith(MENU + "\nChoose:\n")


def test_cheating_shows_the_traps_and_only_the_next_game_is_saved(play, home):
    second = deal(Board.parse("6x6/4"), (0, 0), "a/2")
    again = [*BEGIN, *winning_fields(second, (0, 0)), "Ann"]
    out = play(*WIN[:4], CHEAT.upper(), *WIN[4:], *again)
    first_game, second_game = out.split("New game")[1:]
    assert showing(tables(first_game)[2], "!") == LAYOUT.mines
    assert "cannot be saved" in first_game
    assert "not saved to the leaderboard: cheat mode was on." in first_game
    assert "name" not in first_game
    assert not any(showing(table, "!") for table in tables(second_game))
    rows = (home / "leaderboard.csv").read_text().splitlines()
    assert rows[1:] == [f"Ann,{full_score(second)},easy,6x6/4,a/2"]


def test_cheating_before_the_first_move_deals_there_and_then(play):
    traps = deal(Board.parse("6x6/4"), (3, 3), "a").mines
    out = play(*BEGIN, CHEAT, cell_name(min(traps)))
    assert showing(tables(out)[1], "!") == showing(tables(out)[2], "*") == traps


def test_a_hint_bars_the_score(play, home):
    out = play(*WIN[:4], "Hint", *WIN[4:])
    hint = re.search(r"Hint: .*(\n\d+\. .*)*", out)[0]
    assert re.search(r"\b[A-F][1-6]\b", hint)
    assert "mine" not in hint
    assert hint.endswith("cannot be saved to the leaderboard.")
    assert "you took a hint" in out
    assert not home.exists()


def test_a_given_layout_is_not_saved(play, given, home):
    out = play("1", "A1", "C2", "C3", "1", options=given)
    assert re.search("cannot be saved.*VICTORY.*the layout was given.*Play Game", out, re.DOTALL)
    assert tables(out)[-1] == ["?????"] * 3
    assert not home.exists()


def test_no_guess_with_a_variant(play):
    options = ["--no-guess", "--seed", "a", "--stencil", "cross", "--wrap"]
    out = play("1", "1001", "8", "easy", CHEAT, options=options)
    layout = deal_no_guess(Board.parse("8x8/8 cross wrap"), (4, 4), "a")
    assert showing(tables(out)[-1], "!") == layout.mines
    assert "'1001' is not a size" in out
    assert "It needs no guess from E5." in out


def test_a_board_too_dense_for_no_guess_ends_with_code_3(sapper, monkeypatch):
    def give_up(*_):
        raise GaveUp("too dense")

    monkeypatch.setattr("sapper.solver.generating.no_guess.deal_no_guess", give_up)
    code, _, err = sapper("arcade", "--no-guess", stdin=lines(*BEGIN, "A1"))
    assert (code, err) == (3, "sapper: too dense\n")


def test_the_size_must_hold_the_start_cell(play):
    out = play("1", "8", "9", "easy", options=["--start", "B9"])
    assert "'8' is not a size: give a whole number from 9 to 4000." in out
    assert tables(out)[0][1][8] == "0"


@pytest.mark.parametrize(
    "args", [["--start", "A4001"], ["--no-guess", "--first-click", "safe"], ["--layout", "absent"]]
)
def test_impossible_choices_are_refused_before_the_menu(sapper, args):
    code, out, err = sapper("arcade", *args)
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_the_leaderboard_is_sorted_and_aligned_and_reports_bad_rows(play, tmp_path):
    long = "x" * 30
    content = f"name,score\nAnn,95\nBob,lots\n山田太郎,1200\nZoe\u0308,100\n{long},7\n"
    (tmp_path / "leaderboard.csv").write_text(content, encoding="utf-8")
    assert (
        f"{tmp_path / 'leaderboard.csv'}\n\n"
        "    Name      Score\n"
        "1.  山田太郎   1200\n"
        "2.  Zoe\u0308         100\n"
        "3.  Ann          95\n"
        f"4.  {long}      7\n\n"
        "Skipped line 3: 'lots' is not a score.\n"
    ) in play("2")


def test_a_leaderboard_that_cannot_be_read_says_why(play):
    assert "is a folder" in play("2", options=["--leaderboard", "."])


def test_a_board_can_be_pasted_into_a_position(play):
    out = play("1", "12", "easy", "F6")
    table = out.split("\n\n")[-2]
    assert Position.parse(table).rows == [row.replace("?", "-") for row in tables(out)[-1]]


def test_a_game_loads_nothing_heavy():
    loaded = modules_loaded("arcade", "--seed", "a", stdin=lines(*WIN, "Ann", "2", "3"))
    assert "filelock" in loaded
    assert not loaded & {
        "textual",
        "rich",
        "numpy",
        "sapper.formats.reading",
        "sapper.solver.hints",
    }
