import pickle
import re

import pytest

from sapper import (
    Board,
    ContradictionError,
    Game,
    GaveUp,
    MoveError,
    Position,
    SapperError,
    best_move,
    deal_no_guess,
    hint,
    solve,
    why,
)
from sapper.solver import budget
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import advise
from tests.games import hard_position
from tests.solver.referee import drawn


def told(rows, total=None):
    return hint(drawn(rows, total)).text


def test_a_hint_prints_as_its_text():
    assert str(hint("0-")) == "The 0 at A1 touches no mine, so A2 is safe."


def test_a_hint_gives_its_cells_as_data():
    found = hint(Position.parse("-1-1"))
    assert (found.cell, found.risk, found.safe) == ((0, 0), 0, {(0, 0)})
    assert (found.numbers, found.mines) == ({(0, 1), (0, 3)}, {(0, 2)})
    assert pickle.loads(pickle.dumps(found)) == found


def test_cells_are_named_as_asked():
    found = hint(Position.parse("0-"), name=lambda cell: f"column {cell[1] + 1}")
    assert found.text == "The 0 at column 1 touches no mine, so column 2 is safe."


def test_a_guess_is_called_one():
    found = hint(Position.parse("1--\n---\n---", 2))
    assert (
        found.risk == float(solve(Position.parse("1--\n---\n---", 2)).probability(found.cell)) > 0
    )
    assert re.fullmatch(
        r"No cell is provably safe\. The best guess is \w+: its risk is 20%\.", found.text
    )


def test_a_guess_that_is_not_the_safest_says_why():
    text = told("-------- -----2-- 1333112- 01-1001- 0112122- 0002-5-- 0002----", 13)
    assert text.endswith("E8 is safer (7%), but would tell less, or only put this guess off.")


def test_an_unproved_flag_is_not_believed():
    assert told("F1-", 1).endswith("A1: its risk is 50%. Nothing proves the flag at A1.")


def test_many_wrong_flags_are_counted():
    assert told("FF 00").endswith(" That means the flags at A1 and A2 are wrong.")
    assert "Also, 9 flags are wrong, among them A1, A2, " in told("FFFFFFFFF 000000000")


def test_a_wrong_flag_elsewhere_is_kept_apart_from_the_reason():
    assert told("F0-0F").endswith("A1 and A3 are safe. Also, the flags at A1 and A5 are wrong.")


def test_no_hint_where_there_is_no_question():
    with pytest.raises(ContradictionError, match="contradict each other"):
        told("1-0")
    with pytest.raises(MoveError, match="no cell is left"):
        told("1-")


def test_a_position_too_hard_to_count_still_gets_a_plain_hint(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 1_000_000)
    position, mines = hard_position()
    found = hint(position, timeout=None)
    assert (found.risk, found.cell in mines) == (0, False)
    with pytest.raises(GaveUp):
        hint(position, timeout=1e-9)


def test_lines_are_the_summary_and_the_numbered_steps():
    assert hint("11o\n---").lines == [
        "B3 is safe. This is a 1-1.",
        "1. The 1 at A1 has its mine in B1 or B2.",
        "2. The 1 at A2 needs 1 mine and has it in B1 or B2, so B3 is safe.",
    ]
    for found in (hint("0-"), hint("-1-")):
        assert found.lines == [found.text]


def test_a_guess_has_no_proof():
    found = hint("-1-")
    assert (found.level, found.pattern, found.steps) == (None, None, ())


def test_a_right_flag_shortens_the_proof_but_keeps_the_level():
    plain, flagged = hint(drawn("12- --1")), hint(drawn("12- F-1"))
    assert (plain.level, flagged.level) == ("medium", "medium")
    assert flagged.text == "The 1 at A1 already has its mine at B1, so B2 is safe."


def test_a_wrong_flag_is_the_first_cell_to_be_proved():
    found = hint("-0o0F")
    assert (found.cell, found.wrong_flags) == ((0, 4), {(0, 4)})
    assert found.summary == "A5 is safe. That means the flag at A5 is wrong."


def test_a_game_has_its_own_words():
    words = Words(mine="trap", cell="square", flag="mark")
    for rows, total in (("F1-1", 1), ("1- -- -1", 2), ("F1-", 1), ("*** o4o --- 1oo", None)):
        for cell in drawn(rows).covered:
            found = advise(drawn(rows, total), cell, words)
            assert not re.search("mine|cell|flag", found.text + found.summary)


def test_the_first_move_of_a_hard_beginner_board_is_told_in_one_step():
    found = hint(Game(deal_no_guess(Board.parse("beginner"), (4, 4), "s110")))
    assert (found.level, found.pattern) == ("evil", "chain")
    assert [len(step.plus | step.minus) for step in found.steps] == [8]


@pytest.mark.parametrize(
    ("rows", "cell", "risk", "summary"),
    [
        ("-1-1", (0, 0), 0, "A1 is safe."),
        ("-1-1", (0, 2), 1, "A3 is a mine."),
        ("o12o ----", (1, 3), 1, "B4 is a mine. This is a 1-2."),
        ("1*", (0, 1), 1, "A2 is known to be a mine."),
        ("-1-", (0, 0), None, "Nothing proves A1 either way: its risk depends on the mine total."),
        (
            "-1-o0-",
            (0, 0),
            None,
            "Nothing proves A1 either way: its risk depends on the mine total. "
            "Some other cell is provably safe.",
        ),
        (
            "F1-",
            (0, 0),
            None,
            "Nothing proves A1 either way: its risk depends on the mine total. "
            "Nothing proves the flag at A1.",
        ),
        ("F1-1", (0, 0), 0, "A1 is safe. That means the flag at A1 is wrong."),
        ("F1-1", (0, 2), 1, "A3 is a mine."),
    ],
)
def test_why_answers_for_any_covered_cell(rows, cell, risk, summary):
    found = why(drawn(rows), cell)
    advice = " Give mine_total= for the risks." if risk is None else ""
    assert (found.cell, found.risk, found.summary) == (cell, risk, summary + advice)


def test_a_guess_has_a_risk_only_with_a_mine_total():
    guess = hint("1--\n---")
    assert (guess.cell, guess.risk, "%" in guess.text) == (best_move("1--\n---"), None, False)
    assert guess.text.endswith("at an unknown risk. Give mine_total= for the risks.")
    assert why("3x1/1\n-1-", (0, 0)).text == "Nothing proves A1 either way: its risk is 50%."


def test_a_flag_does_not_prove_itself():
    assert why("1F", (0, 1)).text == "The 1 at A1 has just 1 covered neighbour, so A2 is a mine."


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((0, 0), "A1 is open: ask about a covered cell"),
        ((0, 1), "A2 is open"),
        ((1, 0), "off the board"),
        ((0, -1), "off the board"),
        ("3A", "is not a cell"),
    ],
)
def test_why_refuses_what_is_no_covered_cell(cell, message):
    with pytest.raises(SapperError, match=message):
        why("o1-", cell)


def test_why_gives_up_on_a_cell_that_it_could_not_count(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 100_000)
    position, _ = hard_position()
    with pytest.raises(GaveUp):
        why(position, (30, 30), timeout=None)
