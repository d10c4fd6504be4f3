import numpy as np
import pytest
from hypothesis import given, settings

from sapper import Game, InputError, Layout, Position, solve
from tests.formats.boards import layouts, positions


def test_a_layout_is_booleans():
    layout = Layout.parse("..*\n*..")
    rows = [[False, False, True], [True, False, False]]
    assert (np.asarray(layout).dtype, np.asarray(layout).tolist()) == (bool, rows)
    assert repr(layout.tolist()) == repr(rows)


def test_a_position_is_small_integers():
    position = Position.parse("08-\nF*o")
    rows = [[0, 8, -1], [-2, -3, -4]]
    assert (np.asarray(position).dtype, np.asarray(position).tolist()) == (np.int8, rows)
    assert position.tolist() == rows


def test_a_game_is_its_position_and_prints_as_it():
    game = Game("3x2/1 start A1\n..*\n...")
    assert np.asarray(game).tolist() == [[0, 1, -1], [0, 1, -1]]
    assert str(game) == "3x2/1\n01-\n01-"


def test_an_analysis_is_risks_with_nan_for_an_open_cell():
    risks = np.asarray(solve(Position.parse("01-*\n01--", 2)))
    assert risks.dtype == np.float64
    np.testing.assert_equal(risks, [[np.nan, np.nan, 0.5, 1], [np.nan, np.nan, 0.5, 0]])


@pytest.mark.parametrize("thing", [Layout.parse("*.."), Position.parse("1--"), Game("*..")])
def test_an_array_is_the_callers_own(thing):
    before = np.asarray(thing).tolist()
    np.asarray(thing)[:] = 1
    assert np.asarray(thing).tolist() == before
    assert thing.__array__(np.float32).dtype == np.float32
    assert np.stack([thing, thing]).shape == (2, 1, 3)
    with pytest.raises(InputError, match="without a copy"):
        thing.__array__(copy=False)


@settings(max_examples=25)
@given(layouts())
def test_a_layout_comes_back_from_its_array_and_its_lists(layout):
    plain = Layout(layout.grid, layout.mines)
    assert Layout.parse(np.asarray(layout)) == Layout.parse(layout.tolist()) == plain


@settings(max_examples=25)
@given(positions())
def test_a_position_comes_back_from_its_array_and_its_lists(position):
    for rows in (np.asarray(position), position.tolist()):
        assert Position.parse(rows, position.mine_total) == position
