"""Nested lists and arrays, given as themselves."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings

from sapper import Layout, LayoutError, Position, PositionError, WrongTypeError, label
from tests.formats.boards import layouts, positions


@settings(max_examples=30)
@given(positions(), layouts(starts=False))
def test_arrays_and_lists_round_trip(position, layout):
    for held in (np.asarray(position), position.tolist(), list(np.asarray(position))):
        assert Position.parse(held, position.mine_total) == position
    for held in (np.asarray(layout), np.asarray(layout, int).tolist(), np.asarray(layout, float)):
        assert Layout.parse(held) == layout


class Frame:
    """What matters of a pandas data frame: its items are the names of its columns."""

    def __iter__(self):
        return iter("ab")

    def to_numpy(self):
        return np.array([[1, np.nan], [1, np.nan]])


@pytest.mark.parametrize(
    "held",
    [
        [[1, None], (1, None)],
        [["1", "?"], "1?"],
        [[np.int8(1), "-"], [1.0, "-"]],
        np.array([[1, 10], [1, 10]]),
        np.array(["1-", "1-"]),
        (row for row in ([1, -1], [1, -1])),
        Frame(),
    ],
)
def test_other_codes_are_worked_out_as_in_text(held):
    assert Position.parse(held).rows == ["1-", "1-"]


@pytest.mark.parametrize(
    "held",
    [[[0, 1], [0, 0]], np.array([[1, -1], [1, 1]]), [[" ", "*"], ["", " "]], [[1, 9], [1, 1]]],
)
def test_a_layout_is_labelled_from_lists(held):
    assert (Layout.parse(held).rows, label(held)) == ([".*", ".."], ["1*", "11"])


def test_a_position_or_a_layout_is_parsed_with_its_header():
    position, layout = Position.parse("3x1/1 cross\n1--"), Layout.parse("2x1 start A1\n.*")
    assert (Position.parse(position), Layout.parse(layout)) == (position, layout)


def test_signs_overrule_the_codes():
    assert Position.parse([[1, -1]], signs="mine=-1").rows == ["1*"]
    assert Layout.parse([[0, 1, 1]], signs="mine=0").rows == ["*.."]
    assert Layout.parse([[0, 0.5]], signs="mine=0.5").rows == [".*"]


@pytest.mark.parametrize(
    "held",
    [
        [1, 2],
        np.zeros(3),
        np.zeros((2, 2, 2)),
        [[1, object()]],
        [[np.zeros(2)]],
        np.array(1),
        b"1-",
        {"1": 1},
    ],
)
def test_what_is_not_rows_of_cells_is_a_wrong_type(held):
    with pytest.raises(WrongTypeError):
        Position.parse(held)


@pytest.mark.parametrize(
    ("held", "message"),
    [
        ([[1, -1], [1]], "row 2: it has 1 cell, but row 1 has 2"),
        ([[1, -1], []], "row 2: it has 0 cells, but row 1 has 2"),
        ([[1.5, -1], [-1, -1]], "row 1, column 1: '1.5' is not a number"),
        ("[[0.2, 0.2], [0.2, 1]]", "line 1, column 3: '0.2' is not a number"),
        ([[1, 77]], "row 1, column 2: '77' is not a number"),
        ([[]], "the position is empty"),
        (np.eye(2, dtype=bool), "this is a layout"),
    ],
)
def test_faulty_lists_get_their_reason(held, message):
    with pytest.raises(PositionError, match=message):
        Position.parse(held)


@pytest.mark.parametrize(
    ("held", "message"),
    [
        (np.array([[0, 1], [2, 0]]), "row 2, column 1: '2' is not 0 or 1"),
        ([[1, -1], [1]], "row 2: it has 1 cell, but row 1 has 2"),
        ([[0, 255], [0, 0]], "row 1, column 2: '255' is not 0 or 1"),
        ([[np.inf, 1]], "row 1, column 1: 'inf' is not a mine"),
        ([[]], "the layout is empty"),
        ([[np.nan, np.nan]], "this reads as a position"),
    ],
)
def test_lists_that_are_no_layout_get_their_reason(held, message):
    with pytest.raises(LayoutError, match=message):
        Layout.parse(held)


def test_lists_and_text_load_no_numpy():
    script = (
        "import sys; from sapper import Layout, Position; Layout.parse([[0, 1]]); "
        "Position.parse([[1, None]]); Position.parse('001?'); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
