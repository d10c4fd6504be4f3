import pickle
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from sapper import Board, BoardError, GaveUp, Layout, Level, deal, deal_no_guess, grade, make_dealer
from sapper.core.position import Position
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import Knowledge
from sapper.solver.generating import frozen
from sapper.solver.generating.levels import grade_in_full
from tests import oracle
from tests.support import THOROUGH


@pytest.fixture
def first_found(monkeypatch):
    """Take the first layout of the level, however few its hard steps."""
    monkeypatch.setattr(frozen, "CHOOSING", 0)
    monkeypatch.setattr(frozen, "IMPROVING", 0)


def shown(layout, opened, mines):
    signs = (
        str(layout.number(cell)) if cell in opened else "*" if cell in mines else "-"
        for cell in layout.grid
    )
    return Position(layout.grid, "".join(signs), layout.mine_total)


def deduction(position, level):
    """The safe cells and the mines that some one deduction of a level proves; None if none does."""
    covered, grid = position.covered, position.grid
    edge = {
        cell: oracle.neighbours(grid, cell) & covered for cell in grid if position[cell].isdigit()
    }
    numbers = [cell for cell in edge if edge[cell]]
    if len(position.mines) == position.mine_total:
        return covered, set()
    if level is Level.EVIL:
        layouts = oracle.layouts(position)
        safe, mines = covered.difference(*layouts), covered.intersection(*layouts)
        return (safe, mines) if safe or mines else None
    for size in {Level.EASY: [1], Level.MEDIUM: [2], Level.HARD: [3, 4]}[level]:
        for some in combinations(numbers, size):
            near = frozenset().union(*map(edge.get, some))
            far = (
                sign if cell in near or sign != "-" else "o"
                for cell, sign in zip(grid, position.signs, strict=True)
            )
            layouts = oracle.layouts(replace(position, signs="".join(far)), some, total=False)
            safe, mines = near.difference(*layouts), near.intersection(*layouts)
            if safe or mines:
                return safe, mines
    return None


def by_definition(layout):
    """The lowest level whose deductions clear a layout, from trying every set of numbers."""
    opened, mines, allowed = {layout.start}, set(), []
    for level in Level:
        allowed.append(level)
        while len(opened) + layout.mine_total < layout.grid.size:
            position = shown(layout, opened, mines)
            if not (found := next(filter(None, (deduction(position, it) for it in allowed)), None)):
                break
            opened, mines = opened | found[0], mines | found[1]
        else:
            return level
    return None


@pytest.mark.usefixtures("untraced")
def test_grades_are_as_defined():
    met = Counter()
    for board in ("5x3/4", "4x4/4", "4x4/4 cross", "5x3/3 knight", "4x4/4 cross wrap"):
        for seed in range(600 if THOROUGH else 20):
            layout = deal(board, (0, seed % 3), seed)
            met[level := grade(layout)] += 1
            assert level == by_definition(layout), layout
    assert met.keys() >= {Level.EASY, Level.MEDIUM, Level.EVIL, None}


@pytest.mark.parametrize("level", Level)
@pytest.mark.usefixtures("first_found", "untraced")
def test_what_is_dealt_is_of_its_level_by_definition(level):
    assert by_definition(deal_no_guess("5x4/5", (0, 0), "a", level=level)) is level


@pytest.mark.parametrize(
    ("text", "grading"),
    [
        ("3x1/1 start A1\n..*", ("easy", 0)),
        # Nothing but the total says that the last cell is safe.
        ("4x1/1 start A1\n..*.", ("easy", 0)),
        ("3x3/2 start A2\n...\n...\n*.*", ("medium", 0)),
        ("4x2/1 start A4\n*...\n....", None),
    ],
)
def test_small_layouts(text, grading):
    assert grade_in_full(Layout.parse(text)) == grading


def test_a_small_evil_layout_is_improved_by_moving_its_mines(monkeypatch):
    def hard_steps(improving):
        monkeypatch.setattr(frozen, "IMPROVING", improving)
        return grade_in_full(deal_no_guess("7x7/10", (0, 0), "b", level="evil")).hard_steps

    monkeypatch.setattr(frozen, "CHOOSING", 0)
    monkeypatch.setattr(frozen, "TRIES_PER_STEP", 2)
    assert hard_steps(0) < hard_steps(100_000)


def test_a_layout_is_graded_from_the_cell_given():
    assert [grade("..*", start) for start in (None, (0, 2), (0, 0))] == [None, None, Level.EASY]


@pytest.mark.parametrize(
    ("variant", "start"),
    [
        ("", (0, 0)),
        ("", (6, 3)),
        ("knight", (6, 8)),
        ("cross", (3, 4)),
        ("wrap", (0, 8)),
        ("knight wrap", (0, 0)),
        ("cross wrap", (6, 0)),
    ],
)
@pytest.mark.parametrize("level", Level)
@pytest.mark.usefixtures("first_found", "untraced")
def test_any_first_cell_and_variant_gives_exactly_the_level(variant, start, level):
    board = Board.parse(f"9x7/16 {variant}")
    layout = deal_no_guess(board, start, "a", level=level)
    assert (layout.board, layout.start, layout.number(start)) == (board, start, 0)
    assert grade(layout) is level


@pytest.mark.parametrize(
    ("board", "level"),
    [("30x16/170", "easy"), ("30x16/130", "hard"), ("60x60/12", "medium"), ("3x4/6", "easy")],
)
@pytest.mark.usefixtures("first_found", "untraced")
def test_dense_and_sparse_boards_have_levels(board, level):
    assert grade(deal_no_guess(board, (0, 0), "a", level=level)) == level


@pytest.mark.usefixtures("untraced")
def test_an_evil_layout_has_several_hard_steps():
    layout = deal_no_guess("expert", (8, 15), "a", level="evil")
    assert grade_in_full(layout).hard_steps >= 3


@pytest.mark.parametrize(
    ("board", "level"),
    [("5x5/4", "hard"), ("9x9/1", "medium"), ("9x9/0", "evil"), ("3x3/0", "hard")],
)
def test_a_level_that_a_board_lacks_is_refused(board, level, request):
    if board == "5x5/4":
        request.getfixturevalue("untraced")
    with pytest.raises(GaveUp, match=f"{board} has no {level} layout"):
        deal_no_guess(board, Board.parse(board).grid.middle, level=level)


@pytest.mark.parametrize("board", ["30x1/8", "30x16/300"])
def test_the_search_for_a_level_ends(board, monkeypatch):
    for budget in ("REDRAWING", "REPAIRING", "LAST_RESORT"):
        monkeypatch.setattr(frozen, budget, 60_000)
    with pytest.raises(GaveUp, match=f"{board} seems to have no hard layout"):
        deal_no_guess(board, (0, 0), "a", level="hard")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_level_is_built_where_redrawing_fails(level, monkeypatch):
    monkeypatch.setattr(frozen, "REDRAWING_A_LEVEL", 0)
    monkeypatch.setattr(frozen, "LAST_RESORT", 0)
    assert grade(deal_no_guess("15x14/50", (7, 7), "a", level=level)) == level


def test_a_walk_finds_what_building_does_not(monkeypatch):
    monkeypatch.setattr(frozen, "REPAIRING", 1)
    assert grade(deal_no_guess("7x7/10", (0, 0), "a", level="hard")) is Level.HARD


def test_an_unknown_level_is_refused():
    with pytest.raises(BoardError, match="'cruel' is not a level"):
        make_dealer(level="cruel")


def test_a_levels_dealer_can_be_sent_to_another_process():
    dealer = pickle.loads(pickle.dumps(make_dealer("a", level="medium")))
    board = Board.parse("beginner")
    assert dealer(board, (0, 0)) == deal_no_guess(board, (0, 0), "a", level="medium")


@pytest.mark.usefixtures("untraced")
def test_the_order_of_a_set_has_no_say(monkeypatch):
    def backwards(knowledge):
        while knowledge.unpaired and not knowledge.safe:
            knowledge.unpaired.remove(clue := max(knowledge.unpaired))
            knowledge._compare(clue)
        knowledge.safe.reverse()

    def dealt():
        """The layout, and the steps that were paid for it."""
        paid.clear()
        layout = deal_no_guess("13x12/30", (4, 4), "a", level="hard")
        return layout, sum(paid)

    def spend(budget, steps=0, spend=Budget.spend):
        paid.append(steps)
        spend(budget, steps)

    paid = []
    monkeypatch.setattr(Budget, "spend", spend)
    expected = dealt()
    monkeypatch.setattr(Knowledge, "compare_until_safe", backwards)
    assert dealt() == expected
