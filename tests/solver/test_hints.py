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
    deal_no_guess,
    hint,
    parse_cell,
    solve,
)
from sapper.solver import budget
from sapper.solver.explaining import supposing, telling
from tests import oracle
from tests.games import hard_position


def told(rows, total=None):
    return hint(Position.parse(rows.replace(" ", "\n"), total)).text


def test_a_hint_gives_its_cells_as_data():
    found = hint(Position.parse("-1-1"))
    assert (found.cell, found.risk, found.safe) == ((0, 0), 0, {(0, 0)})
    assert (found.numbers, found.mines) == ({(0, 1), (0, 3)}, {(0, 2)})
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("rows", "total", "text"),
    [
        (
            "-1-1",
            1,
            "The 1 at A4 has only one covered neighbour, A3, so it is a mine. The 1 at A2 already"
            " has its mine at A3, so A1 is safe.",
        ),
        ("-1F1", 1, "The 1 at A2 already has its mine at A3, so A1 is safe."),
        (
            "F1-1",
            1,
            "The 1 at A4 has only one covered neighbour, A3, so it is a mine. The 1 at A2 already "
            "has its mine at A3, so A1 is safe. That means the flag at A1 is wrong.",
        ),
        (
            "1-1 -1-",
            None,
            "The 1 at A1 has its mine in A2 or B1. The 1 at B2 touches both, so its other "
            "neighbour, B3, is safe.",
        ),
        (
            "12- --1",
            None,
            "The 2 at A2 needs 2 mines among A3, B1 and B2. The 1 at B3 needs 1 mine, so only 1 "
            "can be in A3 or B2, and B1 is a mine. The 1 at A1 already has its mine at B1, so B2 "
            "is safe.",
        ),
        (
            "1-- --2",
            2,
            "The 2 at B3 needs 2 mines among A2, A3 and B2. A3 can hold only 1, so at least 1 "
            "must be in A2 or B2. The 1 at A1 touches both, so B1 is safe, and A3 is a mine.",
        ),
        (
            "-1 -- 2- 1-",
            2,
            "Suppose A1 were a mine. The 1 at A2 is then full, so B1 and B2 are safe. The 2 at C1"
            " then has no cell to spare, so C2 and D2 are mines. But then the 1 at D1 has too many "
            "mines. So A1 is safe.",
        ),
        (
            "1-- --- -4- -2-",
            None,
            "Suppose A2 were a mine. The 1 at A1 is then full, so B1 and B2 are safe. But then "
            "the 4 at C2 needs more mines among C1, C3, D1 and D3 than the 2 at D2 allows. So A2 "
            "is safe.",
        ),
        (
            "1-1 -2- 1--",
            None,
            "Suppose C3 were a mine. First say A2 is a mine. The 2 at B2 is then full, so B1 and "
            "C2 are safe. But then the 1 at C1 has too few mines. Now say A2 is safe. The 1 at A3"
            " then has no cell to spare, so B3 is a mine. The 2 at B2 is then full, so B1 and C2 "
            "are safe. But then the 1 at C1 has too few mines. So C3 is safe.",
        ),
        (
            "----1-- ------1 ---2--- 12-2-21 -------",
            None,
            "No way to place mines around the 1 at D1, the 2 at D2, the 2 at D4, the 2 at D6 and "
            "the 1 at D7 puts one on E4, so E4 is safe.",
        ),
        ("--", 0, "The board has 0 mines and none is left to find, so A1 is safe."),
        (
            "--1--1-",
            2,
            "The board has 2 mines. The 1 at A3 and the 1 at A6 between them still need 2, which "
            "leaves none for A1. So A1 is safe.",
        ),
        (
            "-- 2- -1 2- --",
            3,
            "The board has 3 mines. If B2 were one of them, then by the 2 at B1, the 1 at C2 and "
            "the 2 at D1 the mines left would be at least 4. So B2 is safe.",
        ),
        (
            "1- -- -1",
            2,
            "The board has 2 mines. If B1 were one of them, then by the 1 at A1 and the 1 at C2 "
            "the mines left would be at most 1. So B1 is safe.",
        ),
        (
            "2-21 ---- -22-",
            4,
            "The board has 4 mines. If B4 were one of them, then by the 2 at A3, the 2 at C2 and "
            "the 2 at C3 the mines left could never be just 4. So B4 is safe.",
        ),
    ],
)
def test_each_kind_of_reason_in_words(rows, total, text):
    assert told(rows, total) == text


def test_no_step_is_told_that_others_make_needless():
    found = hint(Position.parse("--3222\n---4--\n233--3", 8))
    assert found.numbers == {(0, 2), (2, 0), (2, 2), (2, 5)}


def test_a_long_story_names_its_numbers_and_mines_at_once():
    assert told("-*2-1" + "1-1" * 5, 7).startswith(
        "When a number equals its count of covered neighbours, they are all mines. That goes for "
        "the 2 at A3, the 1 at A6, the 1 at A9, the 1 at A12, the 1 at A15 and the 1 at A18: "
        "A4, A7, A10, A13, A16 and A19. "
    )


def test_a_very_long_story_is_summed_up():
    singles = told("-*2-1" + "1-1" * 19, 21)
    assert "That goes for 20 numbers, and 20 mines that are worth flagging." in singles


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


def test_an_unproved_flag_is_not_believed():
    assert told("F1-", 1).endswith("A1: its risk is 50%. Nothing proves the flag at A1.")


def test_many_wrong_flags_are_counted():
    assert told("FF 00").endswith(" That means the flags at A1 and A2 are wrong.")
    assert "Also, 9 flags are wrong, among them A1, A2, " in told("FFFFFFFFF 000000000")


def test_no_hint_where_there_is_no_question():
    with pytest.raises(ContradictionError, match="contradict each other"):
        told("1-0")
    with pytest.raises(MoveError, match="no cell is left"):
        told("1-")


def test_a_position_too_hard_to_count_still_gets_a_plain_hint(monkeypatch):
    monkeypatch.setattr(budget, "_MEMORY", 1_000_000)
    position, mines = hard_position()
    found = hint(position, timeout=None)
    assert (found.risk, found.cell in mines) == (0, False)
    with pytest.raises(GaveUp):
        hint(position, timeout=1e-9)


def test_a_reason_that_cannot_be_found_in_time_is_not_made_up(monkeypatch):
    monkeypatch.setattr(supposing, "_STEPS_PER_QUESTION", 0)
    with pytest.raises(GaveUp, match="no short reason"):
        told("--1--1-", 2)


def test_the_cited_numbers_prove_the_claim_on_every_stencil():
    for position in oracle.positions(400, honest=True):
        fitting = oracle.layouts(position)
        if not (any(position.covered - mines for mines in fitting)):
            continue
        found = hint(position)
        assert found.risk == sum(found.cell in mines for mines in fitting) / len(fitting)
        assert (found.risk == 0) == bool(position.covered.difference(*fitting))
        assert found.wrong_flags == position.flags.difference(*fitting)
        proved_flags = position.flags.intersection(*fitting) & found.mines
        for mines in oracle.layouts(position, found.numbers, found.with_total):
            if proved_flags <= mines:
                assert found.mines <= mines
                assert not found.safe & mines


@pytest.mark.parametrize("flagging", [False, True])
@pytest.mark.parametrize("board", ["9x9/10", "11x8/20", "9x7/12 knight", "8x9/14 cross wrap"])
def test_whole_games_are_won_on_hints_that_prove_themselves(board, flagging):
    for seed in range(4):
        game = Game(deal_no_guess(Board.parse(board), (3, 3), seed))
        while not game.over:
            position = game.position
            found = hint(position)
            given_mines = position.flags & found.mines
            for cell in found.safe:
                mines = given_mines | {cell}
                assert not oracle.can_fit(position, sorted(found.numbers), mines, found.with_total)
            for number, name in re.findall(r"he (\d) at ([A-Z]\d+)", found.text):
                assert (position[parse_cell(name)], parse_cell(name) in found.numbers) == (
                    number,
                    True,
                )
            for cell in found.mines if flagging else ():
                game.flag(cell)
            game.open(found.cell)
        assert game.won


def test_many_pairs_are_summed_up(monkeypatch):
    monkeypatch.setattr(telling, "_MOST_STEPS", 1)
    assert told("12- --1").startswith("Pairs of overlapping numbers show 1 mine. The 1 at A1 ")


def test_a_guess_that_is_not_the_safest_says_why():
    text = told("-------- -----2-- 1333112- 01-1001- 0112122- 0002-5-- 0002----", 13)
    assert text.endswith("E8 is safer (7%), but would tell less, or only put this guess off.")


def test_a_wrong_flag_elsewhere_is_kept_apart_from_the_reason():
    assert told("F0-0F").endswith("A1 and A3 are safe. Also, the flags at A1 and A5 are wrong.")
