import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import (
    Board,
    CellError,
    Grid,
    Layout,
    LayoutError,
    Position,
    PositionError,
    deal,
    deal_no_guess,
    label,
)
from tests import oracle
from tests.support import samples


def test_a_layout_knows_its_mines_and_numbers():
    layout = Layout.parse("..*.\n....\n*...")
    assert (layout.mines, layout.start, layout.mine_total) == ({(0, 2), (2, 0)}, None, 2)
    assert [layout.number((1, col)) for col in range(4)] == [1, 2, 1, 1]
    assert layout.labels == b"01*11211*100"
    assert layout.is_mine((0, 2))
    assert layout.board == Board.parse("4x3/2")


def test_a_layout_is_a_value():
    layout = Layout(Grid(4, 3, "cross", wrap=True), [(0, 2)], start=(2, 0))
    assert str(layout) == "4x3/1 cross wrap start C1\n..*.\n....\n...."
    assert {layout, eval(repr(layout)), pickle.loads(pickle.dumps(layout))} == {layout}
    with pytest.raises(AttributeError):
        layout.start = (0, 2)


def test_a_wrong_layout_cannot_be_constructed():
    grid = Grid(2, 1)
    with pytest.raises(CellError):
        Layout(grid, [(1, 0)])
    with pytest.raises(LayoutError, match="start cell, A1, is a mine"):
        Layout(grid, [(0, 0)], start=(0, 0))
    with pytest.raises(LayoutError, match="every cell is a mine"):
        Layout(grid, grid)
    for mask in (b"\0", b"\0\2"):
        with pytest.raises(LayoutError, match="2 0s and 1s"):
            Layout.from_mask(grid, mask)


@given(oracle.grids(), st.integers(0, 1000))
def test_3bv_is_the_fewest_opens(grid, seed):
    layout = deal(Board(grid, grid.size // 5), (0, 0), seed)
    left, opens = sorted(set(grid) - layout.mines, key=layout.number), 0
    while left:
        opens, edge = opens + 1, [left.pop(0)]
        while edge:
            if not (around := oracle.neighbours(grid, edge.pop())) & layout.mines:
                edge += [cell for cell in left if cell in around]
                left = [cell for cell in left if cell not in around]
    assert layout.bbbv == opens


@pytest.mark.parametrize(("path", "case"), samples("boards"))
def test_3bv_of_outside_boards(path, case):
    assert Layout.parse("\n".join(case["layout"])).bbbv == case["bbbv"]


def test_a_position_tells_its_parts():
    position = Position(Grid(3, 2), "1F--*2", 2)
    assert (position.flags, position.mines) == ({(0, 1)}, {(1, 1)})
    assert position.covered == {(0, 1), (0, 2), (1, 0)}
    assert (position.number((1, 2)), position.number((0, 1)), position[0, 1]) == (2, None, "F")
    assert str(position) == "3x2/2\n1F-\n-*2"
    assert eval(repr(position)) == position


@pytest.mark.parametrize(
    ("signs", "total", "message"),
    [("1-", 0, "3 cells, not 2"), ("1-9", 0, "'9' at A3"), ("1--", -1, "not -1")],
)
def test_a_malformed_position_is_refused(signs, total, message):
    with pytest.raises(PositionError, match=message):
        Position(Grid(3, 1), signs, total)


def test_numpys_integers_arrays_and_lists_of_rows_serve():
    board = Board(Grid(np.int64(4), np.uint8(3)), np.int64(1))
    layout = deal_no_guess(board, np.array([0, 0]), "a")
    assert json.dumps([board.grid.width, board.mine_total, layout.start]) == "[4, 1, [0, 0]]"
    mask = np.array([[sign == "*" for sign in row] for row in layout.rows])
    assert Layout.from_mask(board.grid, mask) == Layout.parse(layout.rows)
    assert str(Position.parse(["1-", "--"], mask.sum())) == "2x2/1\n1-\n--"
    assert label(layout) == label(str(layout))
    with pytest.raises(TypeError, match="an integer, not True"):
        Board(board.grid, True)
