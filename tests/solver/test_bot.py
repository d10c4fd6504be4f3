from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest

from sapper import (
    Board,
    ContradictionError,
    Game,
    Grid,
    Layout,
    MoveError,
    Position,
    Trial,
    best_move,
    deal,
    parse_cell,
    run_bot,
    safest_move,
    solve,
)
from sapper.solver import bot
from sapper.solver.guessing import choice
from sapper.solver.trials.strategies import load_player
from tests import oracle
from tests.games import hard_position
from tests.support import THOROUGH, picture


def played(layout, strategy):
    game = Game(layout, ())
    load_player(strategy)(game, game.open(layout.start))
    return game


@pytest.fixture(autouse=True)
def fresh_memory(monkeypatch):
    monkeypatch.setattr(bot, "early_guesses", {})


@pytest.fixture
def no_endgame(monkeypatch):
    monkeypatch.setattr(choice, "ENDGAME_STEPS", 0)


@pytest.mark.parametrize(
    ("board", "optimum"), [("3x3/2", (24, 28)), ("4x4/2", (102, 105)), ("4x4/3", (400, 455))]
)
@pytest.mark.usefixtures("untraced")
def test_small_boards_are_played_perfectly(board, optimum):
    board = Board.parse(board)
    results = []
    for start in [(0, 0), (0, 1), (1, 1)]:
        every = list(combinations(sorted(set(board.grid) - {start}), board.mine_total))
        wins = sum(played(Layout(board.grid, mines, start), "sapper").won for mines in every)
        results.append((wins, len(every)))
    assert max(results) == optimum


def parts_after(layouts, cell, grid):
    """The layouts that survive opening a cell, split by the number that it shows."""
    parts = defaultdict(set)
    for mines in layouts:
        if cell not in mines:
            parts[len(mines & oracle.neighbours(grid, cell))].add(mines)
    return [frozenset(part) for part in parts.values()]


@cache
def most_wins(layouts, covered, grid):
    choices = (parts_after(layouts, cell, grid) for cell in covered)
    wins = (sum(most_wins(part, covered, grid) for part in it) for it in choices if it != [layouts])
    return max([1, *wins])


def test_the_endgame_move_wins_as_often_as_any_on_every_stencil():
    for position in oracle.positions(700, honest=True):
        fitting, board = frozenset(oracle.layouts(position)), (position.covered, position.grid)
        if position.mine_total is not None and 1 < len(fitting) <= 30:
            parts = parts_after(fitting, best_move(position), position.grid)
            assert sum(most_wins(part, *board) for part in parts) == most_wins(fitting, *board)


def test_a_safe_cell_comes_first_and_a_certain_mine_never():
    for position in oracle.positions(200, honest=True):
        fitting = oracle.layouts(position)
        risks = {cell: sum(cell in mines for mines in fitting) for cell in position.covered}
        if not (risks and min(risks.values()) < len(fitting)):
            continue
        assert risks[safest_move(position)] == min(risks.values())
        chosen = risks[best_move(position)]
        assert chosen < len(fitting)
        assert chosen == 0 or min(risks.values()) > 0


@pytest.mark.parametrize("strategy", [best_move, safest_move])
@pytest.mark.parametrize(
    "board", ["16x12/45", "11x9/20 knight", "11x9/20 cross", "11x9/28 wrap", "30x1/8"]
)
def test_the_fast_player_plays_just_as_the_strategy_does_from_positions(board, strategy):
    for seed in range(12):
        layout = deal(Board.parse(board), (0, 0), seed, "safe")
        slow = played(layout, lambda position: strategy(position))
        bot.early_guesses.clear()
        assert played(layout, strategy).position == slow.position


@pytest.mark.usefixtures("untraced")
def test_it_wins_more_expert_games_than_the_safest_cell_does():
    trial = Trial(Board.parse("expert"), against="safest", seed="test")
    report = run_bot(trial, 300 if THOROUGH else 100)
    assert report.results.wins > report.against.wins


@pytest.mark.parametrize(
    ("rows", "total", "cell"),
    [
        ("1------20 -------20 ------332 ------2-- -------3- ---------", 13, "E9"),
        (
            "12211---100 2--334--210 -------3-10 ------4-310 --------200 -------4210 -------2-10",
            19,
            "B8",
        ),
        (
            "12-100112-- --21001-2-- --42101122- ----10012-- 24-31123--- -21102--4-- -10002-----",
            19,
            "G9",
        ),
    ],
    ids=["a pair that nothing can place", "a mine only in a 50/50", "not a cramped cell"],
)
def test_the_safest_cell_is_passed_over_for_a_better_guess(rows, total, cell):
    analysis = solve(position := Position.parse(rows.replace(" ", "\n"), total))
    assert best_move(position) == parse_cell(cell)
    assert analysis.risk(parse_cell(cell)) > analysis.risk(safest_move(position))


def test_it_begins_in_a_corner_and_ignores_flags():
    assert best_move(Game.new(Board.parse("expert")).position) == (0, 0)
    assert best_move(Position.parse("F1-1")) == (0, 0)


@pytest.mark.usefixtures("no_endgame")
def test_an_unavoidable_fifty_fifty_is_taken_at_once():
    position = Position.parse(picture("""
        --*-------
        3**-------
        *4--------
    """), 9)  # fmt: skip
    assert solve(position).risk((0, 0)) == 0.5
    assert best_move(position) in {(0, 0), (0, 1)}


def test_when_look_ahead_has_no_budget_it_takes_the_safest_cell(monkeypatch):
    monkeypatch.setattr(choice, "LOOK_AHEAD_STEPS", 0)
    position = Position(Grid(9, 9), "-" * 40 + "1" + "-" * 40, 30)
    assert best_move(position) in position.grid.neighbours((4, 4))


def test_when_counting_is_too_hard_it_still_moves(monkeypatch):
    monkeypatch.setattr(bot, "COUNT_STEPS", 1000)
    position = hard_position()[0]
    crowded = Position(position.grid, position.signs.translate({ord(n): "-" for n in "0178"}), 1400)
    assert best_move(crowded) in crowded.covered


def test_there_is_no_move_without_a_layout_or_a_cell():
    with pytest.raises(ContradictionError):
        best_move(Position.parse("-1-", 2))
    with pytest.raises(ContradictionError):
        best_move(Position.parse("0----", 40))
    with pytest.raises(MoveError):
        best_move(Position.parse("1-"))


@pytest.mark.usefixtures("no_endgame")
@pytest.mark.parametrize(
    ("rows", "top_score", "chosen"),
    [
        ("01-101-2 12-323-- --3--3-3 -------- -------- 2------2", (3, 7), (3, 4)),
        ("1101-2-1 -10235-3 1112---- 001-5--- 1112---- -101----", (0, 6), (5, 4)),
    ],
)
def test_a_guess_gives_way_to_a_safer_cell_that_it_would_only_lead_to(rows, top_score, chosen):
    position = Position.parse(rows.replace(" ", "\n"), 13)
    assert best_move(position) == chosen
    assert solve(position).risk(chosen) < solve(position).risk(top_score)
