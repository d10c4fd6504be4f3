"""Part of a board: what is proved holds whatever lies beyond, and nothing that holds is missed."""

import pickle
import random
import re
from dataclasses import replace
from itertools import combinations

import pytest

from sapper import (
    Board,
    Game,
    GaveUp,
    Grid,
    LimitError,
    Position,
    SapperError,
    best_move,
    deal,
    hint,
    judge,
    safest_move,
    sample,
    solve,
    why,
)
from sapper.core.cut import EDGES, cut_text, name_edges, parse_cut
from sapper.core.errors import ContradictionError, MoveError
from sapper.core.game import Action, Move
from sapper.core.symmetry import SYMMETRIES
from sapper.solver import budget
from tests import oracle
from tests.games import hard_position
from tests.support import THOROUGH, picture

CUTS = [cut for size in range(1, 5) for cut in combinations(EDGES, size)]


def crops(wanted):
    """Parts of real games, each with its cut edges and the mines that really lie in it."""
    for seed in range(wanted * (30 if THOROUGH else 1)):
        dice = random.Random(seed)
        grid = Grid(9, 8, dice.choice(sorted(oracle.TOUCH)), dice.random() < 0.3)
        layout = deal(Board(grid, dice.randint(8, 16)), grid.middle, f"crop/{seed}")
        game = Game(layout)
        for cell in dice.sample(sorted(set(grid) - layout.mines), dice.randint(5, 30)):
            game.open(cell)
        for cell in dice.sample(sorted(layout.mines), 0 if game.over else 3):
            game.flag(cell)
        least = (5 if grid.stencil == "knight" else 3) if grid.wrap else 2
        width, height = (dice.choice([least, 5, 5, side]) for side in (grid.width, grid.height))
        top, left = dice.randint(0, grid.height - height), dice.randint(0, grid.width - width)
        beyond = top, grid.width - left - width, grid.height - top - height, left
        if cut := [edge for edge, cells in zip(EDGES, beyond, strict=True) if cells]:
            rows = [row[left : left + width] for row in game.position.rows[top : top + height]]
            part = Position(Grid(width, height, grid.stencil, grid.wrap), "".join(rows), 99)
            print(repr(part), cut)  # Pytest shows it if the test fails.
            yield part, cut, {(row - top, col - left) for row, col in layout.mines}


def certain(part, cut):
    """The safe cells and the mines, by the oracle, on a board that goes on for two more cells."""
    grid = part.grid
    top, right, bottom, left = (2 * (edge in cut) for edge in EDGES)
    if grid.wrap:  # What is missing lies between the two edges of a pair.
        top, right, bottom, left = 0, 4 * bool(right + left), 4 * bool(top + bottom), 0
    whole = Grid(left + grid.width + right, top + grid.height + bottom, grid.stencil, grid.wrap)
    inner = {(row + top, col + left): (row, col) for row, col in grid}
    signs = {cell: part[inner[cell]] if cell in inner else "-" for cell in whole}
    position = Position(whole, "".join(signs.values()))
    numbers = [cell for cell in inner if signs[cell].isdigit()]
    safe, mines = set(), set()
    for cell in position.covered & inner.keys():
        near_first = sorted(numbers, key=lambda it: abs(it[0] - cell[0]) + abs(it[1] - cell[1]))
        opened = Position(whole, "".join((signs | {cell: "o"}).values()))
        if not oracle.can_fit(position, near_first, {cell}, total=False):
            safe.add(inner[cell])
        elif not oracle.can_fit(opened, near_first, set(), total=False):
            mines.add(inner[cell])
    return safe, mines


@pytest.mark.usefixtures("untraced")
def test_crops_of_real_games_against_the_oracle():
    compared = 0
    for part, cut, real_mines in crops(60):
        analysis = solve(part, cut=cut)
        assert analysis.mines <= real_mines
        assert not analysis.safe & real_mines
        # The oracle would take minutes over the long reach of a knight along a long edge.
        if part.grid.size <= (10 if part.grid.stencil == "knight" else 25):
            assert (analysis.safe, analysis.mines) == certain(part, cut)
            compared += bool(analysis.safe or analysis.mines)
    assert compared >= 10


@pytest.mark.usefixtures("untraced")
def test_proofs_in_crops_are_true_short_and_stay_on_the_board():
    beyond = 0
    for part, cut, real_mines in crops(40):
        analysis = solve(part, cut=cut)
        asked = [why(part, cell, cut=cut) for cell in sorted(analysis.safe | analysis.mines)[:4]]
        for found in asked + ([hint(part, cut=cut)] if analysis.safe else []):
            assert found.risk == (found.cell in real_mines)
            assert found.cell in found.steps[-1].safe | found.steps[-1].mines
            assert (found.safe <= analysis.safe, found.mines <= analysis.mines) == (True, True)
            for step in found.steps:
                assert all(part[cell].isdigit() for cell in step.numbers)
                assert step.cells | step.mines | step.safe | step.known <= part.covered
                assert len(step.text.split()) <= 30
                assert len(re.findall(r"\b[A-Z]\d+", step.text)) <= 6
            beyond += bool(re.search("unseen|above|below|left of|right of", found.text))
    assert beyond >= 5


def test_the_cut_is_a_part_of_the_position():
    part = Position.parse("11o\n---", cut="left, top")
    assert part == Position(Grid(3, 2), "11o---", cut=["top", "left"]) != Position.parse("11o\n---")
    assert (part.cut, str(part)) == (("top", "left"), "3x2\n11o\n---\ncut: top,left")
    assert pickle.loads(pickle.dumps(part)) == part
    assert Position.parse(str(part), cut="none").cut == ()
    huge = Position(Grid(200, 200), "-" * 40_000, cut="all")
    assert repr(huge) == "<Position 200x200, cut all>"


@pytest.mark.parametrize("turn", SYMMETRIES)
def test_the_cut_turns_with_the_position(turn):
    turned = turn.position(Position.parse("-1-\n2--\n---", cut="top,left"))
    middles = zip(EDGES, [(0, 1), (1, 2), (2, 1), (1, 0)], strict=True)
    assert turned.cut == tuple(edge for edge, cell in middles if turned[cell] != "-")


def test_whatever_reasons_from_a_position_heeds_its_cut():
    whole = Position.parse("11o\n---")
    part = replace(whole, cut="left")
    assert (solve(part).safe, hint(part).risk, why(part, (1, 2)).risk) == (set(), None, None)
    assert solve(part, cut="none").safe == {hint(part, cut=()).cell} == {(1, 2)}
    assert solve(whole, cut="left") == solve(part)
    assert judge(whole, "open B3").verdict == "safe"
    assert judge(part, "open B3").text.startswith("B3 was a forced guess (risk unknown).")
    with pytest.raises(SapperError, match="this position is cut at the left edge"):
        sample(part)


@pytest.mark.usefixtures("untraced")
def test_in_a_crop_the_bot_and_the_judge_go_by_what_is_certain():
    for part, cut, real_mines in crops(40):
        position, analysis = replace(part, cut=cut), solve(part, cut=cut)
        if choices := analysis.safe or position.covered - analysis.mines:
            assert {best_move(position), safest_move(position)} <= choices
        for cell in sorted(position.covered)[:3]:
            found = judge(position, Move(Action.OPEN, cell))
            assert found.risk == analysis.risk(cell) in (None, cell in real_mines)


@pytest.mark.parametrize(
    ("rows", "move", "told"),
    [
        ("11o/---", "open B1", "B1 was a needless guess (risk unknown). B3 was safe."),
        ("1-/--", "open B2", "B2 was a forced guess (risk unknown). The bot would have tried A2."),
        ("1-/oo", "open A2", "A2 was a blunder."),
        (
            "11o/--F",
            "chord A2",
            "The chord at A2 was a blunder (a provable mine). It trusted a wrong",
        ),
    ],
)
def test_a_verdict_on_a_part_quotes_no_risk(rows, move, told):
    cut = "right" if rows.startswith("11") else "bottom"
    assert judge(Position.parse(rows.split("/"), 40, cut=cut), move).text.startswith(told)


@pytest.mark.parametrize(
    ("rows", "error"), [("1o", MoveError), ("ooo/o1o/ooo", ContradictionError)]
)
def test_the_bot_has_no_move_in_a_part_that_is_finished_or_impossible(rows, error):
    with pytest.raises(error):
        best_move(Position.parse(rows.split("/"), cut="all"))


def test_a_part_that_is_too_hard_to_count_gets_what_was_proved(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 0)
    part = Position.parse("-1---o0-\n--2--ooo\n-----o1-\n-----ooo", cut="left")
    assert best_move(part) == (0, 7)
    verdicts = [judge(part, f"open {cell}").verdict for cell in ("A8", "A1", "C8")]
    assert verdicts == ["safe", "unknown", "blunder"]


def test_the_margin_does_not_count_towards_the_solvers_limit():
    signs = "8".ljust(1_000_000, "-")
    assert len(solve(Position(Grid(1000, 1000), signs, cut="all")).mines) == 3
    with pytest.raises(LimitError, match="1001x1000 is"):
        solve(Position(Grid(1001, 1000), signs + "-" * 1000, cut="all"))


def test_a_number_at_a_cut_edge_proves_less():
    assert solve("11o\n---").safe == {(1, 2)}
    assert solve("11o\n---", cut="right").safe == {(1, 2)}
    assert solve("11o\n---", cut="top").safe == {(1, 2)}
    assert solve("11o\n---", cut="left").safe == set()


def test_only_what_is_certain_is_known_and_the_total_is_not_used():
    analysis = solve(Position.parse("11o\n---", 40), cut="bottom")
    assert (analysis.layouts, analysis.cut) == (None, ("bottom",))
    assert analysis.risks == analysis.tolist() == [[None] * 3, [None, None, 0.0]]
    cells = [(0, 0), (1, 0), (1, 2)]
    assert list(map(analysis.risk, cells)) == list(map(analysis.probability, cells)) == [0, None, 0]
    assert repr(analysis) == "<Analysis: cut bottom, 1 safe, 0 mines>"


def test_where_edges_wrap_a_cut_parts_one_pair_and_leaves_the_other_joined():
    position = Position.parse("3x3 cross wrap\n0o-\nooo\n-oo")
    assert solve(position).safe == {(0, 2), (2, 0)}
    assert solve(position, cut="bottom").safe == solve(position, cut="top").safe == {(0, 2)}
    assert solve(position, cut="right").safe == {(2, 0)}


@pytest.mark.parametrize(
    ("rows", "cut", "told"),
    [
        ("11o/oo-", "top", "The 1 at A1 has its mine in the cells above A1 and A2."),
        ("o4o/o-o", "top", "just 4 cells left, so B2 and the cells above A1 to A3 are mines."),
        ("8-", "all", "so A2 and 7 unseen cells are mines."),
        ("2-", "left", "so A2 and the cell left of A1 are mines."),
    ],
)
def test_cells_beyond_an_edge_are_told_by_where_they_lie(rows, cut, told):
    position = Position.parse(rows.split("/"))
    assert told in why(position, min(position.covered), cut=cut).text


def test_with_nothing_to_prove_the_risk_is_unknown():
    guess, asked = hint("1-\n--", cut="all"), why("1-\n--", (1, 1), cut="all")
    assert (guess.risk, guess.steps, asked.risk) == (None, (), None)
    assert guess.text.startswith("No cell in view is provably safe")
    assert asked.text.endswith("its risk depends on the rest of the board.")
    with pytest.raises(MoveError, match="no cell is left"):
        hint("1o", cut="all")


def test_a_conflict_names_cells_as_they_are_seen():
    position = picture("""
        ooo
        o2o
        oo-
    """)
    conflict = solve(position, cut="all").conflict
    assert conflict.numbers == {(1, 1)}
    assert conflict.text == "no layout fits: the 2 at B2 has room for 1 mine"
    with pytest.raises(ContradictionError):
        hint(position, cut="all")


@pytest.mark.usefixtures("untraced")
def test_giving_up_keeps_what_was_proved_in_view(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 1_000_000)
    position, mines = hard_position()
    with pytest.raises(GaveUp) as raised:
        solve(position, cut="all", timeout=600)
    assert raised.value.safe
    assert raised.value.safe <= position.covered - mines
    assert hint(position, cut="all", timeout=600).cell in raised.value.safe


def test_a_cut_is_read_however_it_is_spelled():
    assert parse_cut("Left, TOP") == parse_cut({"top", "left"}) == ("top", "left")
    assert (parse_cut("all"), parse_cut("none"), parse_cut("")) == (EDGES, (), ())
    assert all(parse_cut(cut_text(cut)) == cut for cut in [*CUTS, ()])
    assert [name_edges(cut) for cut in (("top",), ("top", "left"), EDGES)] == [
        "the top edge",
        "the top and left edges",
        "every edge",
    ]


@pytest.mark.parametrize(("cut", "kind"), [("up", ValueError), (True, TypeError), ([1], TypeError)])
def test_what_is_no_cut_is_refused(cut, kind):
    with pytest.raises(kind) as raised:
        solve("1-", cut=cut)
    assert isinstance(raised.value, SapperError)
