import random
from collections import Counter
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import Board, BoardError, deal
from sapper.core.dealing import series_seed
from tests import oracle


@pytest.mark.parametrize(
    ("board", "rule", "allowed"),
    [("4x3/2", "opening", 8), ("3x2/2", "safe", 5), ("3x2/4", "safe", 5), ("3x2/2", "unsafe", 6)],
)
def test_every_allowed_layout_is_equally_likely(board, rule, allowed):
    board = Board.parse(board)
    kinds = comb(allowed, board.mine_total)
    counts = Counter(deal(board, (0, 0), seed, rule).mines for seed in range(200 * kinds))
    chi_square = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert len(counts) == kinds
    assert chi_square < kinds + 4 * (2 * kinds) ** 0.5


@given(oracle.grids(), st.data())
def test_the_default_rule_is_an_opening_where_there_is_room(grid, data):
    start = data.draw(st.sampled_from(list(grid)))
    board = Board(grid, data.draw(st.integers(0, grid.size - 1)))
    layout = deal(board, start, "seed")
    around = oracle.neighbours(grid, start)
    assert (len(layout.mines), layout.start) == (board.mine_total, start)
    assert (not layout.mines & around) == (board.mine_total < grid.size - len(around))


def test_a_mined_first_cell_is_no_start_cell():
    layouts = [deal(Board.parse("2x1/1"), (0, 0), seed, "unsafe") for seed in range(20)]
    assert {(layout.rows[0], layout.start) for layout in layouts} == {("*.", None), (".*", (0, 0))}


def test_a_rule_that_cannot_be_kept_is_refused():
    with pytest.raises(BoardError, match="too full for an opening at B2, which leaves room for 3"):
        deal(Board.parse("4x3/4"), (1, 1), first_click="opening")
    with pytest.raises(BoardError, match="'kind' is not a first-click rule"):
        deal(Board.parse("4x3/4"), (1, 1), first_click="kind")


@pytest.mark.parametrize(
    ("board", "seed", "rule", "rows"),
    [
        ("7x4/6", "a", None, "....*.. ....*.. ....*.. ...*.**"),
        ("7x4/6", "2026-12-25", "safe", "....... ....*.. .**.... ..**.*."),
        ("7x4/22", "a", "unsafe", "*.**.** .****** *..*.** *******"),
        ("7x5/6 knight wrap", "a", None, "*.*.... ..*.... .....*. .*..... .....*."),
    ],
)
def test_seeds_are_pinned_to_layouts(board, seed, rule, rows):
    assert " ".join(deal(Board.parse(board), (1, 1), seed, rule).rows) == rows


def test_a_seed_is_pythons_own_stream():
    stream = random.Random("é").random
    assert deal(Board.parse("1000x1/1"), (0, 0), "é", "unsafe").mines == {(0, int(stream() * 1000))}


def test_seeds_are_text():
    board = Board.parse("expert")
    assert deal(board, (0, 0), 7) == deal(board, (0, 0), "7") != deal(board, (0, 0), "\udcff")
    assert deal(board, (0, 0)) != deal(board, (0, 0))
    assert [series_seed("a", number) for number in (1, 2, 3)] == ["a", "a/2", "a/3"]
    assert series_seed(None, 2) is None
