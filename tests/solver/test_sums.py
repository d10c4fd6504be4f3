import pytest

from sapper import Board, Game, Position, deal_no_guess, hint, parse_cell, puzzle, solve, why
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import advise
from tests.solver.referee import check_proof, drawn, fewest_in_a_sum
from tests.support import THOROUGH

CORNER = "oo-- *32- ---- o24- oo--"
RING = "------ -1111- -1001- -1001- -1111- ------"


def cells(names):
    return set(map(parse_cell, names.split()))


def sums_of(found):
    return [step for step in found.steps if step.plus or step.minus]


def test_a_sum_is_one_step_with_its_colours_as_data():
    found = hint(drawn(CORNER))
    [step] = found.steps
    assert (step.plus, step.minus, step.total) == (cells("B2 D3"), cells("B3 D2"), 0)
    assert (step.mines, step.safe) == (cells("D4 E4"), cells("A4 B4"))
    assert step.cells == cells("A3 C1 C2 C3 C4 E3")
    assert (found.level, found.pattern, found.with_total) == ("hard", "cases", False)
    assert found.summary == "A4 is safe. It takes a sum of numbers."


@pytest.mark.parametrize(
    ("rows", "total", "text"),
    [
        (
            CORNER,
            None,
            "Blue (+) is B2 and D3, which still need 6 mines; orange (-) is B3 and D2, which still"
            " need 4. Shared cells cancel (=), which leaves blue just 2 cells for its 2 extra "
            "mines. So D4 and E4 are mines, and orange's own A4 and B4 are safe.",
        ),
        (
            RING,
            None,
            "Blue (+) is B3, C2, C5 and E3, which need 4 mines; orange (-) is B2, B5, E2 and E5, "
            "which need 4. Shared cells cancel (=), and blue has no others, so orange has no mine "
            "to spare. Its own 8 cells, A1 among them, are safe.",
        ),
        (
            "-- 2- -1 2- --",
            3,
            "The board has 3 mines in all. Blue (+) is B1 and D1, which need 4 mines; orange (-) "
            "is the whole board, which needs 3. Shared cells cancel (=), which leaves blue just 1 "
            "cell for its 1 extra mine. So C1 is a mine. The 1 at C2 already has its mine at C1, "
            "so B2 and D2 are safe. It takes counting the mines.",
        ),
    ],
)
def test_sums_in_words(rows, total, text):
    found = hint(drawn(rows, total))
    check_proof(found.position, found)
    assert found.text == text


def test_the_mine_total_may_be_blue():
    found = why("3x4/3 wrap\n--2\n---\n---\n--1", (0, 0))
    check_proof(found.position, found)
    assert [(step.total, step.with_total, step.plus) for step in sums_of(found)] == [
        (1, True, set())
    ]


def test_a_sum_speaks_in_a_games_own_words():
    text = advise(drawn(CORNER), None, Words(mine="trap", cell="square")).text
    assert ("2 squares for its 2 extra traps" in text, "mine" in text) == (True, False)


def test_a_sum_may_take_cells_beyond_a_cut_edge():
    found = why("-1111-\n-1001-\n-1001-\n-1111-", (0, 0), cut="top,bottom")
    [step] = found.steps
    assert (len(step.numbers), (0, 0) in step.safe) == (8, True)
    assert step.safe | step.cells <= found.position.covered


def test_a_long_chain_of_groups_is_told_as_a_sum_under_the_same_name():
    found = hint(drawn("--- --2 12- 12- ---"))
    assert (found.level, found.pattern, len(found.steps)) == ("hard", "chain", 1)


def hard_positions(board, level, seeds):
    for seed in seeds:
        game = Game(deal_no_guess(Board.parse(board), (4, 4), seed, level=level))
        while not game.over:
            if (found := hint(game)).level in ("hard", "evil"):
                yield found
            for cell in sorted(found.safe if found.level != "easy" else solve(game).safe):
                if game[cell] == "-":
                    game.open(cell)


@pytest.mark.usefixtures("untraced")
def test_sums_add_up_are_the_smallest_and_leave_supposing_for_where_there_is_none():
    seeds = range(200 if THOROUGH else 7)
    hints = [
        *hard_positions("9x9/22", "evil", seeds),
        *hard_positions("9x9/12", "evil", seeds),
        *hard_positions("7x7/9 knight", "evil", seeds[:5]),
        *(hint(puzzle(seed=seed, pattern="cases").position) for seed in seeds),
    ]
    supposing = [it for it in hints if any(step.supposed for step in it.steps)]
    summing = list(filter(sums_of, hints))
    assert min(len(supposing), len(summing)) >= 5
    for found in supposing:
        assert (fewest_in_a_sum(found.position) or 9) > 8, found.position
    for found in summing:
        check_proof(found.position, found)
        size = max(len(step.numbers) + abs(step.total) for step in sums_of(found))
        assert size <= (fewest_in_a_sum(found.position) or size), found.position


@pytest.mark.parametrize(("rows", "fewest"), [(CORNER, 4), (RING, 8), ("-1- ---", None)])
def test_the_integer_program_knows_the_smallest_sum(rows, fewest):
    assert fewest_in_a_sum(Position.parse(rows.split())) == fewest
