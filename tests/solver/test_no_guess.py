import pickle
from collections import Counter
from itertools import combinations

import pytest

from sapper import (
    Board,
    BoardError,
    Game,
    GaveUp,
    Layout,
    LimitError,
    deal,
    deal_no_guess,
    is_no_guess,
    make_dealer,
    solve,
)
from sapper.solver.generating import frozen
from tests import oracle
from tests.support import samples


def cleared(layout, safe_cells):
    game = Game(layout)
    while not game.over and (safe := safe_cells(game.position)):
        for cell in safe:
            game.open(cell)
    return game.won


def by_solver(position):
    return solve(position).safe


def by_brute_force(position):
    return position.covered.difference(*oracle.layouts(position))


@pytest.fixture
def repair_only(monkeypatch):
    monkeypatch.setattr(frozen, "REDRAWING", 0)


@pytest.mark.parametrize("variant", ["", "knight", "cross", "wrap", "knight wrap", "cross wrap"])
@pytest.mark.parametrize("way", ["redraw", "repair"])
def test_logic_clears_what_is_dealt(variant, way, request):
    if way == "repair":
        request.getfixturevalue("repair_only")
    board = Board.parse(f"13x9/28 {variant}")
    for start in [(0, 0), (4, 6), (8, 3)]:
        layout = deal_no_guess(board, start, seed=start[1])
        assert (layout.board, layout.start, layout.number(start)) == (board, start, 0)
        assert cleared(layout, by_solver)


@pytest.mark.parametrize("board", ["30x16/130", "30x16/170", "100x100/2000", "30x1/5", "9x9/36"])
@pytest.mark.usefixtures("repair_only")
@pytest.mark.usefixtures("untraced")
def test_dense_and_large_boards_are_repaired(board):
    board = Board.parse(board)
    layout = deal_no_guess(board, board.grid.middle, "dense")
    assert layout.board == board
    assert cleared(layout, by_solver)


@pytest.mark.usefixtures("repair_only")
def test_small_repaired_boards_are_cleared_by_brute_force():
    for seed in range(40):
        assert cleared(deal_no_guess(Board.parse("5x3/5"), (0, 0), seed), by_brute_force)


@pytest.mark.usefixtures("untraced")
def test_redrawing_reaches_just_the_clearable_layouts_and_favours_none():
    board = Board.parse("4x3/3")
    allowed = sorted(set(board.grid) - {(0, 0), (0, 1), (1, 0), (1, 1)})
    every = [Layout(board.grid, mines, (0, 0)) for mines in combinations(allowed, 3)]
    fair = {layout for layout in every if cleared(layout, by_brute_force)}
    assert {layout for layout in every if is_no_guess(layout)} == fair != set(every)
    counts = Counter(deal_no_guess(board, (0, 0), seed) for seed in range(100 * len(fair)))
    assert counts.keys() == fair
    assert all(60 < count < 140 for count in counts.values())


@pytest.mark.parametrize(
    ("board", "rows"),
    [
        ("9x6/12", ".*.*..*.. ......... ......*.. ....*..*. ..***..*. ..*..*..."),
        (
            "12x6/30",
            "**...****... ....***.*.*. *...*.*...*. *....***..** ***.....*.** .....*..*..*",
        ),
        ("9x6/12 knight wrap", "....*.... .....*..* .*....... ......*.. ..*.*.*.. *.*.*..*."),
    ],
)
def test_seeds_are_pinned_to_layouts(board, rows):
    assert " ".join(deal_no_guess(Board.parse(board), (2, 2), "pin").rows) == rows


def test_a_board_too_dense_gives_up(monkeypatch):
    monkeypatch.setattr(frozen, "REPAIRING", 100_000)
    with pytest.raises(GaveUp, match="2x5/3 is too dense"):
        deal_no_guess(Board.parse("2x5/3"), (0, 0), "a")
    with pytest.raises(GaveUp, match="30x16/217 is too dense"):
        deal_no_guess(Board.parse("30x16/217"), (0, 0), "a")
    with pytest.raises(GaveUp, match="no room for an opening"):
        deal_no_guess(Board.parse("9x9/75"), (4, 4))


def test_a_count_too_hard_is_taken_for_a_guess(monkeypatch):
    layout = Layout.parse("4x3/1 start A1\n....\n..*.\n....")
    assert is_no_guess(layout)
    monkeypatch.setattr(frozen, "ONE_COUNT", 0)
    assert not is_no_guess(Layout.parse("2x3/1 start A1\n..\n..\n*."))


def test_what_cannot_be_dealt_is_refused():
    with pytest.raises(BoardError, match="begins with an opening, not with 'safe'"):
        deal_no_guess(Board.parse("beginner"), (0, 0), first_click="safe")
    with pytest.raises(LimitError):
        deal_no_guess(Board.parse("1001x1000/1"), (0, 0))


def test_a_layout_with_no_safe_start_takes_a_guess():
    layout = Layout.parse("..*")
    assert [is_no_guess(layout, start) for start in (None, (0, 2), (0, 0))] == [False, False, True]


@pytest.mark.parametrize(("path", "case"), samples("boards"))
def test_tathams_boards_need_no_guess(path, case):
    start = case["first_click"] and (case["first_click"]["row"], case["first_click"]["col"])
    layout = Layout.parse("\n".join(case["layout"]))
    assert is_no_guess(layout, start) == bool(case.get("no_guess"))


def test_a_dealer_can_be_sent_to_another_process():
    board = Board.parse("beginner")
    fair, plain = (pickle.loads(pickle.dumps(make_dealer("a", no_guess=n))) for n in (True, False))
    assert fair(board, (0, 0)) == deal_no_guess(board, (0, 0), "a")
    assert plain(board, (0, 0)) == deal(board, (0, 0), "a")
