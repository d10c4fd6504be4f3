import random
from dataclasses import replace

import pytest

from sapper import Board, Game, Position, deal_no_guess, hint, parse_cell, solve, why
from sapper.solver.budget import Budget
from sapper.solver.explaining.subsets import Clues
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
            assert found.risk == (risk if proved or position.mine_total is not None else None)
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
            "The 1 at D1 has its mine in group a (C2 and D2). The 2 at C1 needs 2 mines, with at "
            "most 1 in group a, so at least 1 is in group b (B1 and B2). The 1 at A2 needs 1 mine "
            "and has it in group b, so A1 is safe. It takes a chain of numbers.",
        ),
        (
            "1-- --- -4- -2-",
            None,
            "The 2 at D2 needs 2 mines, in group a (C1, C3, D1 and D3). The 4 at C2 needs 4 mines."
            " With at most 2 in group a, even if B3 is a mine, at least 1 is in group b (B1 and "
            "B2). The 1 at A1 needs 1 mine and has it in group b, so A2 is safe. It takes a chain "
            "of numbers.",
        ),
        (
            "1-1 -2- 1--",
            None,
            "The 1 at A3 has its mine in group a (A2 and B3). The 1 at C1 has its mine in group b "
            "(B1 and C2). The 2 at B2 needs 2 mines and has them in groups a and b, so C3 is safe."
            " It takes a chain of numbers.",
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
            "The board has 2 mines in all. The 1 at A3 has its mine in group a (A2 and A4). The 1 "
            "at A6 has its mine in group b (A5 and A7). Groups a and b hold the 2 mines left, so "
            "A1 is safe. It takes counting the mines.",
        ),
        (
            "2-21 ---- -22-",
            4,
            "The 1 at A4 has its mine in group a (B3 and B4). The 2 at A3 needs 2 mines, with at "
            "least 1 in group a, so at most 1 is in group b (A2 and B2). The 2 at A1 needs 2 "
            "mines, with at most 1 in group b, so B1 is a mine. The board has 4 mines and 1 is "
            "known, so 3 are left. "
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
        "6x5 wrap\n------\n----23\n-2-22-\n1---2-\n-43--4",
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
        ("4x4/7 wrap\n----\n----\n4-3-\n-42-", "C2", "But that would make 8 mines in all: too"),
        (
            "4x4/5 wrap\n-2--\n4---\n-1--\n3---",
            "A1",
            "5 mines left, and groups b, c and e would hold at least 6: too many.",
        ),
        (
            "5x3/7 wrap\n-6--3\n----3\n---3-",
            "B2",
            "group a would hold at most 3, with room for 3 elsewhere: too few.",
        ),
        ("4x3 wrap\n-4-2\n---2\n---2", "B2", "needs 2 mines, among its 6 undecided neighbours."),
        ("4x3 wrap\n--3-\n2-3-\n----", "C1", "so at least 2 are among 6 of its neighbours."),
        ("3x4/6 wrap\n---\n-5-\n3--\n-5-", "A1", "3 mines, in group a (6 of its neighbours)."),
        ("3x4 wrap\n-22\n--1\n-3-\n--3", "D2", "with at most 1 in that group, so D1 and D2 are"),
        (
            "3x4/7 wrap\n6--\n---\n-oo\noo-",
            "A2",
            "has just 6 covered neighbours, so all 6 are mines, A2 among them.",
        ),
        ("2x4/0\n--\n--\n--\n--", "A1", "so all 8 undecided cells are safe, A1 among them."),
        (
            "10x1/1\n-1--------",
            "A4",
            "Group a holds the last mine, so the other 7 cells are safe, A4 among them.",
        ),
        ("3x3 cross wrap\n--1\n-11\n-1-", "C3", "But the 1 at B3 would have 2 mines: too many."),
        ("3x3 cross wrap\n--1\n-11\n-1-", "B1", "need 1 mine and would have no cell left: too few"),
        (
            "3x4 wrap\n-3-\n--3\n33-\n3-3",
            "D2",
            "would have its 3 mines at B1, B2 and C3, and would get at least 1 more in group a",
        ),
        ("3x4 wrap\n-44\n---\n-44\n-3-", "C1", "and would get at least 2 in group a: too many."),
        ("3x1/2\n*-*", "A2", "The board has 2 mines, and they are all known."),
        ("2x1/2\n--", "A2", "There are just 2 cells for the 2 mines left, so A1 and A2 are mines."),
        ("4x1/2\n-1--", "A4", "Group a holds at most 1 of the 2 mines left, so A4 is a mine."),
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
    ("text", "cell", "cases"),
    [
        ("5x3/6 wrap\n-5---\n-5-33\n----3", "C2", "3 numbers"),
        ("3x5/6 wrap\n4--\n---\n--4\n-4-\n---", "A3", "3 numbers, with the mine total,"),
    ],
)
def test_a_proof_that_is_too_long_is_called_so(text, cell, cases):
    last = checked(Position.parse(text), parse_cell(cell)).steps[-1]
    assert f"is too long to follow. Trying every case around {cases} shows that " in last.text


def test_counting_takes_a_step_for_each_region():
    found = checked(drawn("-" + "-1-" * 12, 12))
    assert [len(step.numbers) for step in found.steps] == [0, *[1] * 12, 12]
    assert found.steps[-1].text == "Those 12 groups hold the 12 mines left, so A1 is safe."


def test_counting_over_very_many_regions_is_not_spelled_out():
    found = hint(drawn("-" + "-1-" * 101, 101))
    assert (found.cell, "too long to follow" in found.text) == ((0, 0), True)


@pytest.mark.parametrize(("seconds", "proved"), [(None, True), (-1, False)])
def test_numbers_are_not_said_to_clash_once_time_has_run_out(seconds, proved):
    clues = Clues(drawn("1-0"), Budget(seconds=seconds))
    assert clues.clash(clues.numbers, total=False) == proved
