import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.core.errors import BoardError, LayoutError, LimitError
from sapper.labelling import counting, threads
from sapper.labelling.counting import count_neighbours
from tests.formats.boards import layouts


def by_hand(mask, picture, wrap):
    height, width = mask.shape
    counts = np.zeros(mask.shape, int)
    for row, col in np.ndindex(mask.shape):
        for down, right in np.argwhere(picture) - np.array(picture.shape) // 2:
            if wrap or (0 <= row + down < height and 0 <= col + right < width):
                counts[row, col] += mask[(row + down) % height, (col + right) % width]
    return counts


@given(layouts(variants=True), st.sampled_from([1, 5, 40, 1000]))
def test_counts_are_those_of_the_game_however_the_board_is_tiled(layout, tile):
    grid = layout.grid
    mask = [[sign == "*" for sign in row] for row in layout.rows]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "TILE_CELLS", tile)
        counts = count_neighbours(mask, stencil=grid.stencil, wrap=grid.wrap)
    assert counts.dtype == np.uint8
    assert counts.ravel().tolist() == [layout.number(cell) for cell in grid]


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_any_picture_is_laid_over_the_cell_as_drawn(monkeypatch, seed, wrap):
    dice = np.random.default_rng(seed)
    monkeypatch.setattr(counting, "TILE_CELLS", int(dice.choice([3, 30, 1000])))
    picture = dice.random(2 * dice.integers(0, 4, 2) + 1) < 0.5
    mask = dice.random(dice.integers(7 if wrap else 1, 11, 2)) < 0.4
    drawn = "\n".join("".join(map(str, row)) for row in picture.astype(int))
    assert (count_neighbours(mask, stencil=drawn, wrap=wrap) == by_hand(mask, picture, wrap)).all()


def shifted_sum(mask, picture, wrap):
    """`by_hand` for larger boards: add up a shifted copy of the board for each step."""
    margins = [(side // 2, side // 2) for side in picture.shape]
    padded = np.pad(mask != 0, margins, "wrap" if wrap else "constant")
    height, width = mask.shape
    shifts = (padded[row : row + height, col : col + width] for row, col in np.argwhere(picture))
    return sum(shifts, np.zeros(mask.shape, int))


@pytest.fixture
def small_strips(monkeypatch):
    """Treat a board of a few thousand cells as a large one, on a machine with four cores."""
    monkeypatch.setattr(counting, "STRIP_CELLS", 500)
    monkeypatch.setattr(counting, "BORDER_SHARE", 1 / 16)
    monkeypatch.setattr(threads, "CELLS_PER_THREAD", 2000)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(4), raising=False)


@pytest.fixture
def started(monkeypatch):
    """The threads that are started."""
    seen, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda it: (seen.append(it), start(it)))
    return seen


KING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(16))
def test_a_large_board_is_counted_in_strips_and_threads(small_strips, started, seed, wrap):
    dice = np.random.default_rng(seed)
    picture = dice.random(2 * dice.integers(0, 4, 2) + 1) < 0.6 if seed % 4 else KING
    mask = dice.random(dice.integers(100, 140, 2)) < 0.4
    drawn = "\n".join("".join(map(str, row)) for row in picture.astype(int))
    counts = count_neighbours(mask, stencil=drawn, wrap=wrap)
    assert (counts == shifted_sum(mask, picture, wrap)).all()
    assert started


def test_a_small_board_starts_no_thread(started):
    assert count_neighbours(np.ones((1000, 1000), bool)).sum() == 8 * 10**6 - 12 * 1000 + 4
    assert not started


def test_work_is_done_in_turn_where_no_thread_can_start(small_strips, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    mask = np.random.default_rng(0).random((120, 110)) < 0.4
    assert (count_neighbours(mask) == shifted_sum(mask, KING, wrap=False)).all()
    assert list(threads.prefetch([b"a", b"", b"c"], 10**6)) == [b"a", b"", b"c"]


def test_pieces_that_are_made_ahead_keep_their_order(small_strips, started):
    pieces = [b"%d" % number for number in range(50)] + [b"", b"end"]
    assert list(threads.prefetch(pieces, 10**6)) == pieces
    assert len(started) == 1


@pytest.mark.parametrize(("side", "rows"), [(4, [2]), (40, range(40))])
def test_a_true_that_is_stored_as_255_counts_once(small_strips, side, rows):
    for row in rows:  # Pillow stores a one-bit image so.
        stored = np.zeros((side, side), np.uint8)
        stored[row, side // 2] = 255
        assert (count_neighbours(stored.view(bool)) == shifted_sum(stored, KING, False)).all()


def test_ones_and_zeros_serve_as_booleans():
    assert count_neighbours([[0, 1, 0], [1, 0, 0]]).tolist() == [[2, 1, 1], [1, 2, 1]]


def test_a_picture_is_never_flipped():
    assert count_neighbours([[False, True, False]], stencil="000\n0x1\n000").tolist() == [[1, 0, 0]]


def test_the_largest_count_fits():
    stencil = "\n".join(["1" * 17] * 15)
    assert count_neighbours(np.ones((15, 17), bool), stencil=stencil).max() == 255


def test_the_layout_of_the_array_in_memory_does_not_matter():
    mask = np.random.default_rng(0).random((9, 14)) < 0.4
    for view in (mask.T, mask[::-1, ::3], np.broadcast_to(mask[0], (4, 14))):
        assert (count_neighbours(view) == by_hand(view, KING, wrap=False)).all()


@pytest.mark.parametrize(
    ("mask", "shape"), [([], (0, 0)), ([[], []], (2, 0)), (np.zeros((0, 5), bool), (0, 5))]
)
def test_an_empty_mask_has_empty_counts(mask, shape):
    counts = count_neighbours(mask, wrap=True)
    assert (counts.shape, counts.dtype) == (shape, np.uint8)


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        ([True, False], "this is 1-D"),
        (np.zeros((2, 2, 2), bool), "this is 3-D"),
        ("..*", "this is 0-D"),
        (None, "this is 0-D"),
        ([[True], [True, False]], "ragged"),
        ([[0, 2]], "this int.* array has other values"),
        ([[0.5]], "this float64.* array has other values"),
        ([["*"]], "must hold booleans"),
    ],
)
def test_what_is_no_mask_is_refused(mask, message):
    with pytest.raises(LayoutError, match=message):
        count_neighbours(mask)


def test_the_limit_is_checked_before_allocating():
    with pytest.raises(LimitError, match="the limit for labelling"):
        count_neighbours(np.broadcast_to(False, (10**6, 10**6)))


@pytest.mark.parametrize(
    ("stencil", "message"),
    [
        ("bishop", "'bishop' is not a stencil: choose king, knight, cross or a picture"),
        ("", "picture is empty"),
        ("11\n11", "needs odd sides to have a middle, and this is 2x2"),
        ("111\n1x\n111", "line 2, column 3: this row has 2 cells"),
        ("111\n121\n111", "line 2, column 2: '2' is not 1"),
        ("x11\n101\n111", "line 1, column 1: x belongs in the middle"),
        ("1" * 257, "at most 255 cells, and this counts 257"),
        ("knight", "6x4 is too small to wrap: the stencil needs 5x5"),
        ("100x000", "6x4 is too small to wrap: the stencil needs 7x1"),
    ],
)
def test_a_faulty_stencil_is_refused(stencil, message):
    with pytest.raises(BoardError, match=message):
        count_neighbours(np.zeros((4, 6), bool), stencil=stencil, wrap=True)
