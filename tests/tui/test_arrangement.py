from itertools import product

import pytest
from textual.geometry import Region, Size

from sapper.core.board import Board
from sapper.tui.arrangement import arrange
from sapper.tui.board.tiles import LARGE, MEDIUM, SMALL, WIDE
from sapper.tui.board.viewport import Axis, Viewport


@pytest.mark.parametrize(
    ("board", "window", "size", "beside"),
    [
        ("expert", (80, 24), SMALL, False),
        ("intermediate", (80, 24), SMALL, True),
        ("beginner", (80, 24), MEDIUM, True),
        ("expert", (120, 30), WIDE, False),
        ("expert", (130, 45), MEDIUM, False),
        ("beginner", (130, 45), LARGE, False),
    ],
)
def test_a_preset_is_whole_with_the_largest_cells_that_fit(board, window, size, beside):
    grid = Board.parse(board).grid
    places = arrange(Size(*window), grid, large=True)
    viewport = Viewport(grid, places.size, *places.board.size)
    assert (places.size, places.beside) == (size, beside)
    assert (viewport.rows.shown, viewport.cols.shown) == (grid.height, grid.width)
    assert places.note.height >= 4


@pytest.mark.parametrize("board", ["1x1/0", "beginner", "expert", "200x3/9", "3x200/9"])
def test_in_any_window_the_board_and_the_note_keep_apart(board):
    grid = Board.parse(board).grid
    for width, height in product((1, 2, 9, 40, 61, 62, 80, 150), range(1, 50)):
        places = arrange(Size(width, height), grid, large=True)
        room = Region(0, 1, width, max(height - 2, 0))
        assert room.contains_region(places.board)
        assert room.contains_region(places.note)
        assert not places.board.intersection(places.note).area


def test_following_keeps_a_place_and_its_neighbours_in_sight():
    axis = Axis(100, 12)
    for place in [*range(100), 3, 50, 49, 97]:
        axis.follow(place)
        assert {max(place - 1, 0), min(place + 1, 99)} <= set(axis.range) <= set(range(100))


@pytest.mark.parametrize(
    ("first", "drawn"), [(0, " ##------>"), (15, "<---##--->"), (30, "<------## ")]
)
def test_a_scroll_bar_shows_which_way_there_is_more(first, drawn):
    assert Axis(40, 10, first).scroll_bar(10, "<-#>") == drawn
