import random
from dataclasses import replace

import pytest

from sapper import Board, Game, Position, deal_no_guess, hint, parse_cell, solve, why
from sapper.solver.explaining import arguments, proofs, subsets
from tests import oracle
from tests.solver.referee import check_proof, drawn, level_of
from tests.support import THOROUGH

LEVELS = ["easy", "medium", "hard", "evil"]


def asked(position, cell):
    return why(position, cell) if cell else hint(position)


def checked(position, cell=None):
    found = asked(position, cell)
    check_proof(position, found)
    assert found.level == level_of(position, cell)
    return found


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("board", ["9x9/14", "7x7/10 wrap", "7x7/9 knight", "8x8/11 cross wrap"])
@pytest.mark.usefixtures("untraced")
def test_whole_games_are_won_on_steps_that_each_hold(board, level):
    for seed in range(20 if THOROUGH else 1):
        game, met = Game(deal_no_guess(Board.parse(board), (3, 3), seed, level=level)), set()
        dice = random.Random(seed)
        while not game.over:
            found = checked(game.position)
            met.add(found.level)
            for cell in sorted(found.mines - game.position.flags):
                if dice.random() < 0.5:
                    game.flag(cell)
            for cell in sorted(found.safe):
                game.open(cell)
        assert (game.won, max(met, key=LEVELS.index)) == (True, level)


@pytest.mark.usefixtures("untraced")
def test_every_cell_of_small_positions_is_answered_as_brute_force_has_it():
    dice = random.Random(0)
    for whole in oracle.positions(80, honest=True):
        signs = ("o" if it.isdigit() and dice.random() < 0.3 else it for it in whole.signs)
        position = replace(whole, signs="".join(signs))
        fitting = oracle.layouts(position)
        safe, mines = position.covered.difference(*fitting), position.covered.intersection(*fitting)
        for cell in [*sorted(position.covered), *[None] * (mines != position.covered)]:
            proved = cell in safe | mines if cell else bool(safe)
            found = (checked if proved else asked)(position, cell)
            risk = sum(found.cell in it for it in fitting) / len(fitting)
            assert found.risk == (risk if risk in (0, 1) or position.has_risks else None)
            assert (bool(found.steps), found.wrong_flags) == (proved, position.flags & safe)
            assert found.mines <= mines | position.mines


@pytest.mark.parametrize(
    ("rows", "total", "text"),
    [
        (
            "-1-1",
            1,
            "The 1 at A4 has just 1 covered neighbour, so A3 is a mine. The 1 at A2 already has "
            "its mine at A3, so A1 is safe.",
        ),
        (
            "F1-1",
            1,
            "The 1 at A4 has just 1 covered neighbour, so A3 is a mine. The 1 at A2 already has "
            "its mine at A3, so A1 is safe. That means the flag at A1 is wrong.",
        ),
        (
            "--- -0- ---",
            None,
            "The 0 at B2 touches no mine, so all its neighbours are safe, A1 among them.",
        ),
        (
            "12- --1",
            None,
            "The 1 at B3 has its mine in A3 or B2. The 2 at A2 needs 2 mines, with at most 1 in "
            "A3 or B2, so B1 is a mine. The 1 at A1 already has its mine at B1, so B2 is safe. It"
            " takes two numbers that overlap.",
        ),
        (
            "1-- --2",
            2,
            "The 2 at B3 needs 2 mines. Even if A3 is a mine, at least 1 is in A2 or B2. The 1 at"
            " A1 needs 1 mine and has it in A2 or B2, so B1 is safe. It takes two numbers that "
            "overlap.",
        ),
        (
            "-1 -- 2- 1-",
            2,
            "The 1 at D1 has its mine in C2 or D2. The 2 at C1 needs 2 mines, with at most 1 in "
            "C2 or D2, so at least 1 is in B1 or B2. The 1 at A2 needs 1 mine and has it in B1 or"
            " B2, so A1 is safe. It takes a chain of numbers.",
        ),
        (
            "1-- --- -4- -2-",
            None,
            "The 2 at D2 needs 2 mines, among C1, C3, D1 and D3. The 4 at C2 needs 4 mines. With "
            "at most 2 in that group, even if B3 is a mine, at least 1 is in B1 or B2. The 1 at "
            "A1 needs 1 mine and has it in B1 or B2, so A2 is safe. It takes a chain of numbers.",
        ),
        (
            "1-1 -2- 1--",
            None,
            "The 1 at A3 has its mine in A2 or B3. The 1 at C1 has its mine in B1 or C2. The 2 at"
            " B2 needs 2 mines and has them in those 2 groups, so C3 is safe. It takes a chain of"
            " numbers.",
        ),
        (
            "--",
            0,
            "The board has no mines. No mine is left, so A1 and A2 are safe. It takes counting "
            "the mines.",
        ),
        (
            "--1--1-",
            2,
            "The board has 2 mines in all. The 1 at A3 has its mine in A2 or A4. The 1 at A6 has "
            "its mine in A5 or A7. Those 2 groups hold the 2 mines left, so A1 is safe. It takes "
            "counting the mines.",
        ),
        (
            "-- 2- -1 2- --",
            3,
            "The board has 3 mines in all. The 1 at C2 needs 1 mine, so at most 1 is in B2 or C1."
            " The 2 at B1 needs 2 mines, with at most 1 in B2 or C1, so at least 1 is in A1 or "
            "A2. The 2 at D1 needs 2 mines, among C1, D2, E1 and E2. Those 2 groups hold the 3 "
            "mines left, so B2 is safe. It takes counting the mines.",
        ),
        (
            "1- -- -1",
            2,
            "The board has 2 mines in all. Suppose that B1 were a mine. The 1 at A1 would have "
            "its mine at B1, so A2 and B2 would be safe. The 1 at C2 would have its mine at B1, "
            "so C1 would be safe. But there would be 1 mine left, and no cell for it: too few. "
            "That cannot be, so B1 is safe. It takes counting the mines.",
        ),
        (
            "2-21 ---- -22-",
            4,
            "The 1 at A4 has its mine in B3 or B4. The 2 at A3 needs 2 mines, with at least 1 in "
            "B3 or B4, so at most 1 is in A2 or B2. The 2 at A1 needs 2 mines, with at most 1 in "
            "A2 or B2, so B1 is a mine. The board has 4 mines and 1 is known, so 3 are left. "
            "Suppose that B2 were a mine. The 2 at C2 would have its 2 mines at B1 and B2, so B3 "
            "and C1 would be safe. The 1 at A4 would need 1 mine and would have just 1 cell left,"
            " so B4 would be a mine. The 2 at A3 would have its 2 mines at B2 and B4, so A2 would"
            " be safe. The 2 at C3 would have its 2 mines at B2 and B4, so C4 would be safe. But "
            "there would be 1 mine left, and no cell for it: too few. That cannot be, so B2 is "
            "safe. It takes counting the mines.",
        ),
    ],
)
def test_each_kind_of_step_in_words(rows, total, text):
    assert checked(drawn(rows, total)).text == text


@pytest.mark.parametrize(
    "text",
    [
        "4x4 wrap\n--32\n4F--\n31--\n-23-",
        "7x3/6 wrap\n3-3--12\n--3F31-\n-3-F-1-",
        "5x4 wrap\n*--2-\n3-22-\n2--31\n2--2-",
        "4x4/5 cross wrap\n2-2F\n2-2-\n-3--\n--F-",
    ],
)
def test_tangled_proofs_hold_and_never_go_back_on_a_proved_cell(text):
    position = Position.parse(text)
    analysis = solve(position)
    for cell in analysis.safe | analysis.mines - position.mines:
        checked(position, cell)


@pytest.mark.parametrize(
    ("text", "cell", "words"),
    [
        (
            "3x4 wrap\n-F-\n33-\n-1-\n-2-",
            "D1",
            "The 3 at B1 needs 3 mines, with room for only 1 elsewhere, so at least 2 are",
        ),
        ("3x3/4 cross wrap\n--3\n-3-\nF--", "A2", "But that would make 5 mines in all: too many."),
        ("4x2/3\n2---\n-*3-", "A2", "1 mine left, and that group would hold at least 2: too many."),
        (
            "3x5/7 wrap\n*--\n-F-\n---\n222\n-2-",
            "E1",
            "would hold at most 1, with room for 2 elsewhere: too few.",
        ),
        (
            "3x4/2 wrap\n--F\n---\n-2-\n-1-",
            "A1",
            "The 2 at C2 needs 2 mines, among its 7 undecided neighbours.",
        ),
        (
            "3x4/7 wrap\n6--\n---\n-oo\noo-",
            "A2",
            "has just 6 covered neighbours, so all 6 are mines, A2 among them.",
        ),
        ("2x4/0\n--\n--\n--\n--", "A1", "so all 8 undecided cells are safe, A1 among them."),
        (
            "10x1/1\n-1--------",
            "A4",
            "That group holds the last mine, so the other 7 cells are safe, A4 among them.",
        ),
        (
            "3x4 cross wrap\n--2\n2--\n011\n2-F",
            "A2",
            "could get none in those 2 groups and just 1 elsewhere: too few.",
        ),
        ("3x3/2 cross wrap\nF21\n--1\n-F-", "A1", "But the 1 at B3 would have 2 mines: too many."),
        (
            "5x3/2 wrap\n11-1o\n1----\n-o1oo",
            "B2",
            "would have its mine at B2, and would get at least 1 more in A3, B3 or B4",
        ),
        (
            "4x3/4 wrap\noo3-\n32--\n--3-",
            "C1",
            "and would get at least 2 among A4, B4 and C4: too many.",
        ),
        ("3x1/2\n*-*", "A2", "The board has 2 mines, and they are all known."),
        ("2x1/2\n--", "A2", "There are just 2 cells for the 2 mines left, so A1 and A2 are mines."),
        ("4x1/2\n-1--", "A4", "That group holds at most 1 of the 2 mines left, so A4 is a mine."),
    ],
)
def test_rarer_steps_in_words(text, cell, words):
    assert words in checked(Position.parse(text), parse_cell(cell)).text


def test_no_number_is_cited_that_others_make_needless():
    assert len(checked(drawn("--3222 ---4-- 233--3", 8)).numbers) <= 4


def test_many_full_numbers_are_one_step():
    assert checked(drawn("-*2-1" + "1-1" * 19, 21)).steps[0].text == (
        "Each of 20 numbers has only as many covered neighbours as mines, so those 20 cells are "
        "mines."
    )


@pytest.mark.parametrize(
    ("rows", "total", "cases"),
    [("1-1 -2- 1--", None, "3 numbers"), ("1- -- -1", 2, "2 numbers, with the mine total,")],
)
def test_a_proof_that_is_too_long_is_called_so(monkeypatch, rows, total, cases):
    monkeypatch.setattr(proofs, "_ARGUMENT_STEPS", 0)
    assert (
        checked(drawn(rows, total))
        .steps[-1]
        .text.startswith(
            f"This proof is too long to follow. Trying every case around {cases} shows that "
        )
    )


def test_groups_are_not_searched_among_very_many_cells(monkeypatch):
    monkeypatch.setattr(arguments, "_MOST_CELLS", 1)
    assert "too long" in checked(drawn("--1--1-", 2)).text


def test_a_proof_is_found_where_the_search_for_the_fewest_numbers_gives_up(monkeypatch):
    monkeypatch.setattr(proofs, "_SEARCH_STEPS", 0)
    monkeypatch.setattr(subsets, "_STEPS_PER_QUESTION", 0)
    position = drawn("------ -1111- -1001- -1001- -1111- ------")
    check_proof(position, hint(position))
