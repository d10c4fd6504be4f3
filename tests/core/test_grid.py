import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import (
    Board,
    BoardError,
    CellError,
    Grid,
    LimitError,
    WrongTypeError,
    cell_name,
    parse_cell,
)
from sapper.core.board import usual_board
from tests import oracle


@given(oracle.grids())
def test_neighbours_follow_the_stencil(grid):
    for cell in grid:
        assert sorted(grid.neighbours(cell)) == sorted(oracle.neighbours(grid, cell))


@given(oracle.grids(), st.randoms(use_true_random=True))
def test_whole_board_counts_match_cell_by_cell(grid, dice: random.Random):
    mines = {cell for cell in grid if dice.random() < 0.5}
    counts = grid.count_around(bytes(cell in mines for cell in grid))
    assert list(counts) == [len(oracle.neighbours(grid, cell) & mines) for cell in grid]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 5), "cannot be 0x5"),
        ((2.5, 5), "cannot be 2.5x5"),
        ((5, 5, "queen"), "'queen' is not a stencil: choose king, knight or cross"),
        ((9, 2, "king", True), "the stencil needs 3x3"),
        ((4, 9, "knight", True), "the stencil needs 5x5"),
    ],
)
def test_an_impossible_grid_is_refused(arguments, message):
    with pytest.raises(WrongTypeError if 2.5 in arguments else BoardError, match=message):
        Grid(*arguments)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((2, 0), "C1 is off the board, which runs from A1 to B5"),
        ((0, -1), r"\(0, -1\) is off the board"),
        (b"A", "is not a cell"),
        (None, "is not a cell"),
    ],
)
def test_a_cell_off_the_grid_is_refused(cell, message):
    with pytest.raises(CellError if isinstance(cell, tuple) else WrongTypeError, match=message):
        Grid(5, 2).index(cell)


def test_membership():
    assert [cell in Grid(5, 2) for cell in [(1, 4), (2, 4), (-1, 0)]] == [True, False, False]


@pytest.mark.parametrize(
    ("name", "cell"), [("A1", (0, 0)), ("C7", (2, 6)), ("Z9", (25, 8)), ("AA12", (26, 11))]
)
def test_cell_names(name, cell):
    assert (cell_name(cell), parse_cell(name), parse_cell(name.lower())) == (name, cell, cell)


@given(st.tuples(st.integers(0, 10**7), st.integers(0, 10**7)))
def test_cell_names_round_trip(cell):
    assert parse_cell(cell_name(cell)) == cell


@pytest.mark.parametrize("text", ["", "7", "C", "C0", "7C", "C" + "9" * 5000, "\x1b[2J"])
def test_what_is_no_cell_gets_a_short_printable_message(text):
    with pytest.raises(CellError) as error:
        parse_cell(text)
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 120


@pytest.mark.parametrize(
    ("text", "written", "preset"),
    [
        ("beginner", "9x9/10", "beginner"),
        (" Expert ", "30x16/99", "expert"),
        ("intermediate knight", "16x16/40 knight", "intermediate"),
        ("12X7/0 wrap cross", "12x7/0 cross wrap", None),
        ("1x1/0", "1x1/0", None),
    ],
)
def test_boards_are_read_and_written(text, written, preset):
    board = Board.parse(text)
    assert (str(board), board.preset, Board.parse(written)) == (written, preset, board)


def test_width_comes_first():
    assert Board.parse("expert", stencil="cross", wrap=True) == Board(
        Grid(30, 16, "cross", True), 99
    )


@pytest.mark.parametrize(
    "text", ["", "hard", "9x9", "9x9/-1", "9x9/81", "0x9/0", "9x9/1 start A1", "9x9/" + "9" * 5000]
)
def test_an_impossible_board_is_refused(text):
    with pytest.raises(BoardError):
        Board.parse(text)


def test_a_huge_board_is_refused():
    with pytest.raises(LimitError, match="16,004,000 cells; the limit for a game is 16,000,000"):
        Board.parse("4001x4000/1")


def test_the_usual_board_of_a_size():
    assert (usual_board(Grid(30, 16)).mine_total, usual_board(Grid(16, 30))) == (99, None)
