import pickle
import random
from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from sapper import (
    Board,
    ContradictionError,
    Game,
    GaveUp,
    Grid,
    LimitError,
    Position,
    deal,
    solve,
)
from sapper.solver import budget
from sapper.solver.analysis import fits
from sapper.solver.budget import Budget
from sapper.solver.explaining.subsets import minimal_subset
from tests import oracle
from tests.games import hard_position, peer_risks, stuck_positions
from tests.support import THOROUGH, picture, samples


def test_the_example_from_the_manual():
    analysis = solve(Position.parse("-1-\n-1-", mine_total=1))
    assert (analysis.layouts, analysis.safe, analysis.mines) == (4, set(), set())
    assert analysis.probability((0, 0)) == Fraction(1, 4)
    assert analysis.risk((0, 0)) == 0.25
    assert analysis.probability((0, 1)) == 0
    assert repr(analysis) == "<Analysis: 4 layouts, 0 safe, 0 mines>"
    assert pickle.loads(pickle.dumps(analysis)).probability((1, 2)) == Fraction(1, 4)


def test_it_agrees_with_brute_force():
    for position in oracle.positions(400):
        fitting = oracle.layouts(position)
        analysis = solve(position)
        assert analysis.layouts == len(fitting)
        if fitting:
            hidden = position.covered | position.mines
            odds = {c: Fraction(sum(c in mines for mines in fitting), len(fitting)) for c in hidden}
            if position.mine_total is None:
                odds = {cell: odd if odd in (0, 1) else None for cell, odd in odds.items()}
            assert {cell: analysis.probability(cell) for cell in hidden} == odds
            assert {cell: analysis.risk(cell) for cell in hidden} == pytest.approx(odds)
            assert analysis.safe == {cell for cell in hidden if odds[cell] == 0}
            assert analysis.mines == {cell for cell in hidden if odds[cell] == 1}
            assert analysis.wrong_flags == position.flags & analysis.safe


def test_a_conflict_is_a_contradiction_with_no_number_to_spare():
    for position in oracle.positions(300):
        if conflict := solve(position).conflict:
            numbers = conflict.numbers
            assert not oracle.layouts(position, numbers, conflict.with_total)
            assert all(
                oracle.layouts(position, numbers - {n}, conflict.with_total) for n in numbers
            )
        else:
            assert oracle.layouts(position)


@pytest.mark.parametrize(
    ("rows", "total", "reason"),
    [
        ("1-0", None, "the 1 at A1 and the 0 at A3 contradict each other"),
        ("3-\n-1", None, "the 3 at A1 has room for 2 mines"),
        ("*1*", None, "the 1 at A2 touches 2 known mines"),
        ("-2-", 1, "the mine total is 1, but given the 2 at A2, the board holds at least 2 mines"),
        ("-1--", 3, "the mine total is 3, but given the 1 at A2, the board holds at most 2 mines"),
        (
            "1--2\n1--2\n1-21\n-00-",
            4,
            "the mine total is 4, but given the 1 at B1, the 2 at B4, the 1 at C1 and the 2 at C3, "
            "no arrangement has that many mines",
        ),
        ("---", 4, "the mine total is 4, but the board holds at most 3 mines"),
    ],
)
def test_a_conflict_is_put_into_words(rows, total, reason):
    analysis = solve(Position.parse(rows, total))
    assert analysis.conflict.text == f"no layout fits: {reason}"
    with pytest.raises(ContradictionError, match="no layout fits"):
        analysis.probability((0, 0))


def test_a_long_conflict_is_cut_short():
    position = Position(Grid(60, 1), "-1-" * 20, 18)
    conflict = solve(position).conflict
    assert len(conflict.numbers) == 19
    assert "and 3 other numbers, the board holds at least 19 mines" in conflict.text


def test_flags_count_only_when_trusted():
    position = Position.parse(picture("""
        F1-
        -1-
    """))  # fmt: skip
    assert solve(position).layouts == 4
    trusted = solve(position, trust_flags=True)
    assert (trusted.layouts, trusted.mines, len(trusted.safe)) == (1, {(0, 0)}, 3)


@pytest.mark.parametrize(("path", "case"), samples("positions"))
@pytest.mark.usefixtures("untraced")
def test_outside_positions_are_counted_right(path, case):
    position = Position.parse("\n".join(case["position"]), case["mines"])
    assert str(solve(position, trust_flags=True, timeout=None).layouts) == case["layouts"]
    if case["layouts_flags_ignored"] is not None:
        assert str(solve(position).layouts) == case["layouts_flags_ignored"]
    for total, layouts in case.get("layouts_by_total", {}).items():
        assert str(solve(replace(position, mine_total=int(total))).layouts) == layouts


@pytest.mark.usefixtures("untraced")
def test_it_agrees_with_ms_toollib_on_expert_positions():
    for position in stuck_positions(1000 if THOROUGH else 200):
        analysis, theirs = solve(position), peer_risks(position)
        assert np.nanmax(abs(np.array(analysis.risks, float) - theirs)) < 1e-9, position


def test_a_large_board_is_counted_exactly():
    position = Position(Grid(150, 150), "1" + "-" * 22_499, 4000)
    analysis = solve(position)
    assert analysis.layouts == 3 * comb(22_496, 3999)
    assert analysis.probability((99, 99)) == Fraction(3999, 22_496)
    assert repr(analysis) == "<Analysis: over 10**20 layouts, 0 safe, 0 mines>"


def test_the_chances_of_many_components_add_up_to_the_total():
    layout = deal(Board.parse("110x90/2000"), (0, 0), seed="many")
    game = Game(layout)
    for cell in random.Random(1).sample(sorted(set(layout.grid) - layout.mines), 1500):
        game.open(cell)
    analysis = solve(game.position, timeout=None)
    assert analysis.mines <= layout.mines
    assert not analysis.safe & layout.mines
    assert sum(map(analysis.risk, layout.grid)) == pytest.approx(2000, abs=1e-6)


def test_a_quick_check_gives_a_hard_position_the_benefit_of_the_doubt():
    assert (fits(Position.parse("-1-", 1)), fits(Position.parse("-1-", 2))) == (True, False)
    assert fits(replace(hard_position()[0], mine_total=0))


def test_running_out_of_time_gives_up():
    with pytest.raises(GaveUp, match="gave up after 1e-09 s") as stop:
        solve(hard_position()[0], timeout=1e-9)
    assert not isinstance(stop.value, ValueError)


def test_running_out_of_memory_reports_only_what_was_proved(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 1_000_000)
    position, mines = hard_position()
    with pytest.raises(GaveUp, match="too much memory") as stop:
        solve(position, timeout=None)
    assert stop.value.safe
    assert not stop.value.safe & mines
    assert stop.value.mines <= mines
    assert pickle.loads(pickle.dumps(stop.value)).safe == stop.value.safe


def test_too_many_cells_are_refused():
    with pytest.raises(LimitError, match="limit for the solver is 1,000,000"):
        solve(Position(Grid(1001, 1000), "-" * 1_001_000))


def test_what_a_small_component_proves_survives_giving_up(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 1_000_000)
    small = [row.ljust(61, "*") for row in ("1-3", "-2-", "3--", "")]
    with pytest.raises(GaveUp) as stop:
        solve(Position.parse("\n".join([*small, *hard_position()[0].rows])), timeout=None)
    assert (2, 2) in stop.value.safe


def test_a_set_is_still_enough_when_there_is_no_time_to_shorten_it():
    def enough(items):
        return {3, 9} <= set(items)

    assert minimal_subset(range(100), enough, Budget()) == [3, 9]
    assert {3, 9} < set(minimal_subset(range(100), enough, Budget(steps=-1)))


def test_no_set_is_enough_when_the_whole_is_not():
    assert minimal_subset(range(9), lambda _: False, Budget()) is None
