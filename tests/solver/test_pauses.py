import random
from collections import Counter

import pytest

from sapper import Board, Event, Game, Layout, Move, Replay, deal, hint, review, solve, why
from sapper.core.errors import GaveUp
from sapper.solver import pauses
from sapper.solver.pauses import costs_by_name, longest_pauses
from tests.support import picture


def timed(rows, *moves):
    """A replay of moves that are given as `2.5 open A1`."""
    parts = (move.partition(" ") for move in moves)
    events = (Event(float(at), None if it == "undo" else Move.parse(it)) for at, _, it in parts)
    return Replay(Layout.parse(picture(rows)), tuple(events))


SLOW = timed(
    """
    .....
    .....
    .*.*.
    """,
    *("0 open A1", "2 flag C1", "11 open C3", "11.1 open C5"),
)


def thought_by_pattern(replay):
    return {name: cost.thought for name, cost in costs_by_name(replay).items()}


def test_a_pause_is_named_for_its_move_and_split_into_travel_and_thought():
    first, second = longest_pauses(SLOW, 5)
    assert (first.move, first.seconds, first.name, first.level) == (3, 9, "1-1", "medium")
    assert first.text == "It took 1-1 to see that C3 was safe."
    assert 0 < first.travel < 0.2
    assert (first.thought, first.deducing) == (pytest.approx(9 - first.travel), None)
    assert (second.move, longest_pauses(SLOW, 1)) == (2, [first])
    assert thought_by_pattern(SLOW) == {"1-1": first.thought, "1-2-1": second.thought}


def with_path(*points):
    replay = timed("*" + ".*" * 10, "0 open A2", "5 open A20")
    for seconds, col in points:
        replay.path.add(seconds, (0.5, col), replay.layout.grid)
    return longest_pauses(replay, 1)[0]


def test_the_path_tells_finding_deducing_and_travel_apart():
    astray = [(0, 1.5), (0.05, 4), (0.1, 6), (1, 3), (1.05, 1.5)]
    there = [(3 + step / 20, 1.5 + 3 * step) for step in range(1, 7)]
    pause = with_path(*astray, *there, (4, 19.6))
    assert (pause.finding, pause.travel, pause.deducing) == pytest.approx((3, 0.3, 1.7), abs=0.03)


@pytest.mark.parametrize("points", [[(0, 1.5), (1, 3), (2, 4)], [(0, 1.5), (5, 19.5)]])
def test_a_move_by_key_or_by_finger_is_not_split(points):
    assert with_path(*points) == with_path()


def test_a_long_way_is_no_pause_where_the_same_wait_for_a_neighbour_is():
    row, near = "*" + ".*" * 100, ["0 open A2", "0.3 flag A3", "0.6 open A4", "0.9 flag A5"]
    assert longest_pauses(timed(row, *near, "2.2 open A200"), 5) == []
    assert [pause.move for pause in longest_pauses(timed(row, *near, "2.2 open A6"), 5)] == [5]


def test_a_guess_is_no_pattern_and_a_break_is_not_summed_whole():
    replay = timed("*..", "0 open A2", "500 open A1", "509 undo", "509.1 open A3")
    [pause] = longest_pauses(replay, 5)
    assert (pause.pattern, pause.text) == (None, "Nothing proved the move.")
    assert thought_by_pattern(replay) == {"guess": 30}
    assert not any("Well played" in lesson for lesson in review(replay).lessons)


@pytest.mark.parametrize("step", ["solve", "explain"])
def test_a_position_that_is_too_hard_has_no_name(monkeypatch, step):
    def give_up(*_, **__):
        raise GaveUp

    monkeypatch.setattr(pauses, step, give_up)
    assert longest_pauses(SLOW, 1)[0].text == "The position is too hard to count."
    assert thought_by_pattern(SLOW) == {}


@pytest.mark.parametrize(
    ("move", "name"), [("open A4", "all-safe"), ("flag A2", "all-mines"), ("open A7", "guess")]
)
def test_while_an_easy_cell_is_left_a_pause_goes_by_the_move_that_ended_it(move, name):
    replay = timed(".*..*..*", "0 open A1", "0.1 open A3", f"9 {move}")
    assert longest_pauses(replay, 1)[0].name == name
    assert list(thought_by_pattern(replay)) == [name]


@pytest.mark.usefixtures("untraced")
def test_the_patterns_agree_with_asking_why_of_every_move():
    differences = 0
    for seed in range(4):
        game, dice = Game(deal(Board.parse("9x9/16"), (4, 4), seed)), random.Random(seed)
        events, easiest, needed = [Event(0, game.last_move)], {}, {}
        while not game.over:
            found = hint(game)
            cell = dice.choice(sorted(solve(game).safe or [found.cell]))
            easiest[len(events) + 1] = name_of(found)
            needed[len(events) + 1] = name_of(why(game, cell))
            game.open(cell)
            events.append(Event(events[-1].seconds + dice.choice([0.1, 0.1, 4]), game.last_move))
        replay, sums = Replay(game.layout, tuple(events)), Counter()
        for pause in longest_pauses(replay, 99):
            assert pause.name == needed[pause.move]
            sums[needed[pause.move]] += pause.thought
        assert thought_by_pattern(replay) == pytest.approx(dict(sums))
        differences += needed != easiest
    assert differences


def name_of(found):
    return f"{found.pattern} reduced" if found.reduced else found.pattern or "guess"
