import pickle
import random
from collections import Counter
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from sapper import (
    Board,
    ContradictionError,
    Game,
    GaveUp,
    Layout,
    LayoutError,
    Position,
    fair_game,
    parse_cell,
    sample,
)
from sapper.core.dealing import Dice
from sapper.core.replay import Event, Verdict
from sapper.solver import fair
from sapper.solver.budget import Budget
from sapper.solver.counting.count import prove_all
from sapper.solver.counting.knowledge import Knowledge
from sapper.solver.fair import FairGame
from sapper.solver.sealed import is_sealed
from tests import oracle
from tests.games import hard_position
from tests.support import THOROUGH, picture


def chances(draw, monkeypatch):
    """The exact chance of each result of `draw`, from following every way that the dice can go."""
    found, waiting = Counter(), [[]]

    def weighted(_, weights):
        nonlocal chance
        if len(taken) == len(script):
            first, *others = (place for place, weight in enumerate(weights) if weight)
            waiting.extend([*taken, place] for place in others)
            script.append(first)
        taken.append(script[len(taken)])
        chance *= Fraction(weights[taken[-1]], sum(weights))
        return taken[-1]

    monkeypatch.setattr(Dice, "weighted", weighted)
    monkeypatch.setattr(Dice, "exactly_below", lambda dice, limit: weighted(dice, [1] * limit))
    while waiting:
        script, taken, chance = waiting.pop(), [], Fraction(1)
        result = draw()
        found[result] += chance
    return found


def evenly(layouts):
    return {mines: Fraction(1, len(layouts)) for mines in layouts}


def drawn(text, total):
    return replace(Position.parse(picture(text)), mine_total=total)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("-1-1---", 3),
        ("-1-1---", None),
        ("-1-1-o-1-1-o-1-1--", 5),
        ("-2--\n----", 4),
        ("o1F-\n*2--\nF---", 3),
        ("o2F-\n-2--", None),
        ("--\n--", 2),
        ("1*\n11", 1),
    ],
)
def test_every_fitting_layout_is_exactly_as_likely(text, total, monkeypatch):
    position = drawn(text, total)
    assert chances(lambda: sample(position).mines, monkeypatch) == evenly(oracle.layouts(position))


@pytest.mark.usefixtures("untraced")
def test_random_positions_are_sampled_exactly(monkeypatch):
    for position in oracle.positions(60):
        if not (layouts := oracle.layouts(position)):
            with pytest.raises(ContradictionError):
                sample(position)
        elif len(layouts) < 16 and all(len(mines) < position.grid.size for mines in layouts):
            assert chances(lambda p=position: sample(p).mines, monkeypatch) == evenly(layouts)


def test_a_contradiction_has_no_sample():
    with pytest.raises(ContradictionError, match="no layout fits"):
        sample(drawn("1-0", None))


def test_a_sample_is_never_all_mines():
    assert {sample(drawn("--", None), seed).rows[0] for seed in range(40)} == {"..", "*.", ".*"}
    with pytest.raises(LayoutError, match="every cell is a mine"):
        sample(drawn("**", None))


def test_a_seed_gives_one_sample_of_a_game():
    game = fair_game("expert", "a")
    game.open((8, 15))
    layout = sample(game, "b")
    assert layout == sample(game.position, "b") != sample(game, "c")
    assert Game(layout, game.moves).position == game.position


def test_sampling_gives_up_in_time():
    with pytest.raises(GaveUp):
        sample(hard_position()[0], timeout=0.01)


def sealed_cells(position, layouts):
    """The cells of every set that holds a fixed number of mines, which no other cell can split."""
    grid, mines = position.grid, frozenset.intersection(*layouts)
    undecided = frozenset.union(*layouts) - mines

    def fixed(cells):
        return len({len(cells & layout) for layout in layouts}) < 2

    found = set()
    for size in range(len(undecided), 1, -1):
        for region in map(frozenset, combinations(undecided, size)):
            if not region <= found and fixed(region):
                outside = set(grid) - region - mines
                if all(fixed(region & oracle.neighbours(grid, cell)) for cell in outside):
                    found |= region
    return found


@pytest.mark.usefixtures("untraced")
def test_sealed_regions_are_as_defined():
    outcomes = Counter()
    for position in oracle.positions(400, honest=True):
        if position.mine_total is not None:
            layouts = oracle.layouts(position)
            undecided = frozenset.union(*layouts) - frozenset.intersection(*layouts)
            count = prove_all(Knowledge.of(position, Budget()), Budget(), {})
            sealed = {cell for cell in undecided if is_sealed(count, position.grid.index(cell))}
            assert sealed == sealed_cells(position, layouts)
            outcomes[bool(sealed), sealed == undecided] += 1
    assert len(outcomes) == 4


def by_the_rule(position, cell):
    layouts = oracle.layouts(position)
    risk = {cell in mines for mines in layouts}
    if len(risk) == 1:
        return Verdict.BLUNDER if True in risk else Verdict.SAFE
    forced = position.covered <= frozenset.union(*layouts) or cell in sealed_cells(
        position, layouts
    )
    return Verdict.FORCED_GUESS if forced else Verdict.NEEDLESS_GUESS


def begun(text, *cells, seed="a"):
    """A fair game that starts out on a drawn layout, with some cells open."""
    layout = Layout.parse(picture(text))
    game = FairGame.dealt_by(layout.board, lambda *_: layout, seed)
    for cell in cells:
        game.open(parse_cell(cell))
    return game


def verdicts(game):
    return list(game.verdicts.values())


@pytest.mark.parametrize("board", ["4x4/4", "5x3/4", "7x2/4", "4x4/5 cross wrap", "4x3/3 knight"])
@pytest.mark.usefixtures("untraced")
def test_whole_games_follow_the_rule(board):
    met = set()
    for seed in range(600 if THOROUGH else 25):
        game, dice, events, judged = fair_game(board, seed), random.Random(seed), [], []
        game.open(first := dice.choice(list(game.grid)))
        assert (game[first], game.verdicts) == ("0", {})
        while not game.over:
            seen, before = game.seen, game.layout
            covered = sorted(game.position.covered)
            safe = [cell for cell in covered if not before.is_mine(cell)]
            cell = dice.choice(safe if dice.random() < 0.7 else covered)
            verdict = by_the_rule(seen, cell) if cell in seen.covered else Verdict.SAFE
            game.open(cell)
            assert verdicts(game) == [verdict], (seed, seen, cell)
            assert game.lost == (verdict in (Verdict.BLUNDER, Verdict.NEEDLESS_GUESS))
            assert (game.layout is before) == (before.is_mine(cell) == game.lost)
            assert game.layout.mines in oracle.layouts(seen)
            events.append(Event(0, game.last_move))
            judged.append(verdicts(game))
            if not game.over and dice.random() < 0.15:
                game.undo()
                events.append(Event(0, None))
                judged.append([])
        again = FairGame.dealt_by(board, lambda *_, last=game.layout: last, "another")
        again.open(first)
        for event, expected in zip(events, judged, strict=True):
            event.apply(again)
            assert (verdicts(again), again.layout) == (expected, game.layout)
        assert again.position == game.position
        met.update(*judged)
    assert met >= {Verdict.SAFE, Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS}


@pytest.mark.parametrize("cell", ["A1", "B1"])
def test_a_forced_guess_is_safe(cell):
    game = begun("*...\n....", "A4", cell)
    assert (verdicts(game), game.won) == ([Verdict.FORCED_GUESS], True)


@pytest.mark.parametrize("cell", ["A1", "B1"])
def test_a_sealed_fifty_is_forced_though_a_safe_cell_is_elsewhere(cell):
    game = begun("*.......\n........")
    game.flag(parse_cell("A8"))
    game.open(parse_cell("A4"))
    assert by_the_rule(game.position, parse_cell("A8")) is Verdict.SAFE
    game.open(parse_cell(cell))
    assert (verdicts(game), game.lost) == ([Verdict.FORCED_GUESS], False)


#: From A1, a 1-2-1 proves A3 and C3 mines and B3 safe. The two columns beyond are a guess.
ROOMY = """
    ..*.*
    .....
    ..*.*
    """


@pytest.mark.parametrize("cell", ["A4", "A5", "B5"])
def test_a_needless_guess_is_a_mine(cell):
    game = begun(ROOMY, "A1", cell)
    assert (verdicts(game), game.lost) == ([Verdict.NEEDLESS_GUESS], True)


def test_a_provable_mine_stays_one():
    game = begun(ROOMY, "A1", "C3")
    assert (verdicts(game), game.lost) == ([Verdict.BLUNDER], True)
    assert game.layout.rows == picture(ROOMY).split()


def test_a_redraw_is_exactly_uniform(monkeypatch):
    game, cell = begun(ROOMY, "A1"), parse_cell("B4")

    def after_a_guess():
        (twin := game.copy()).open(cell)
        return twin.layout.mines

    fitting = [mines for mines in oracle.layouts(game.position) if cell in mines]
    assert chances(after_a_guess, monkeypatch) == evenly(fitting)


def test_a_chords_cells_are_judged_in_row_order():
    game = begun("..*.\n....\n....\n.*..", "A1")
    for flagged in ("A3", "C3"):
        twin = game.copy()
        twin.flag(parse_cell(flagged))
        one_by_one, expected = twin.copy(), {}
        targets = sorted(twin.targets("chord B2"))
        twin.chord(parse_cell("B2"))
        for cell in targets:
            if one_by_one.open(cell):
                expected |= one_by_one.verdicts
        assert list(twin.verdicts.items()) == list(expected.items()) != []
        assert twin.layout == one_by_one.layout


def test_what_an_undo_hides_is_still_known():
    game = begun("*...\n....", "A4", "A1")
    layout = game.layout
    game.undo()
    assert (game.position.rows, game.seen.rows) == (["-100", "-100"], ["1100", "-100"])
    assert game.verdicts == {}
    game.open(parse_cell("B1"))
    assert (verdicts(game), game.layout) == ([Verdict.BLUNDER], layout)


def test_undoing_the_first_move_keeps_the_layout():
    game = fair_game("beginner", "a")
    assert game.seen == game.position
    game.open((4, 4))
    layout, position = game.layout, game.position
    game.undo()
    assert (game.layout, game.seen, game.moves) == (layout, position, ())


def test_a_loss_fixes_the_layout():
    game = begun(ROOMY, "A1", "B4")
    layout = game.layout
    for cell in sorted(game.position.covered):
        game.undo()
        game.open(cell)
        assert (game.layout, game.lost, game.verdicts) == (layout, layout.is_mine(cell), {})


@pytest.mark.parametrize(("cell", "lost"), [("A1", True), ("B1", False)])
def test_where_the_count_gives_up_the_layout_stays(cell, lost, monkeypatch):
    monkeypatch.setattr(fair, "COUNT_STEPS", 0)
    game = begun("*...\n....", "A4", cell)
    assert (verdicts(game), game.lost) == ([Verdict.UNKNOWN], lost)
    assert game.layout.rows == ["*...", "...."]


def test_whenever_the_count_gives_up_the_last_layout_replays_the_move(monkeypatch):
    met = set()
    for steps in range(0, 200, 5):
        monkeypatch.setattr(fair, "COUNT_STEPS", steps)
        game = begun("*...\n....", "A4", "A1")
        again = begun("\n".join(game.layout.rows), "A4", "A1")
        assert (again.verdicts, again.layout) == (game.verdicts, game.layout)
        met.add((*verdicts(game), game.lost))
    assert met == {(Verdict.UNKNOWN, True), (Verdict.FORCED_GUESS, False)}


def blindly(game):
    """Open cells in row order to the end, and return all that came of it."""
    return [(verdicts(game), game.layout) for cell in game.grid if game.open(cell)]


@pytest.mark.parametrize("clone", [copy, FairGame.copy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_the_same_game_by_itself(clone):
    for seed in range(5):
        game = fair_game("6x6/8", seed)
        game.open((3, 3))
        seen = game.seen
        played = blindly(clone(game))
        assert game.seen == seen
        assert blindly(game) == played


def test_a_seed_gives_one_game():
    games = [blindly(fair_game(Board.parse("beginner"), seed)) for seed in ("a", "a", "b")]
    assert games[0] == games[1] != games[2]


def test_a_fair_game_can_begin_from_a_layout():
    game = FairGame("4x2/1 start A4\n*...\n....")
    game.open(parse_cell("A1"))
    assert game.won
