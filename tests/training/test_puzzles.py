"""Fresh puzzles and those from mistakes, against the referee."""

from collections import Counter

import pytest

from sapper import (
    Board,
    Game,
    InputError,
    Layout,
    Level,
    Move,
    Puzzle,
    cell_name,
    deal,
    hint,
    puzzle,
    solve,
    why,
)
from sapper.core.dealing import Dice
from sapper.core.grid import Grid
from sapper.core.replay import Event, Replay
from sapper.core.turns import SYMMETRIES
from sapper.solver.puzzles import fresh
from sapper.solver.puzzles.mistakes import mistakes_in
from sapper.solver.puzzles.puzzle import KINDS, PATTERNS, Kind
from tests.play.hosts import FIELD
from tests.solver.referee import level_of
from tests.support import THOROUGH
from tests.training.pupils import position_of, provable


def replay_of(layout, *moves):
    return Replay(layout, tuple(Event(0.0, move and Move.parse(move)) for move in moves))


@pytest.mark.parametrize("kind", KINDS, ids=" ".join)
def test_a_puzzle_is_of_its_kind_and_its_answer_is_whole(kind, untraced):
    for seed in range(40 if THOROUGH else 1):
        made = puzzle(kind.level, seed, pattern=kind.pattern)
        position = made.position
        assert (made.level, made.pattern, level_of(position)) == (*kind, kind.level)
        assert (made.safe, made.mines) == provable(position)
        assert made.mine_total == position.mine_total > 0
        assert set(position.signs) <= set("012345678-")
        if kind.pattern == "all-mines":
            assert "all-mines" in {why(position, mine).pattern for mine in made.mines}
        else:
            assert hint(position).pattern == kind.pattern


def test_every_stored_sample_is_of_its_kind(untraced):
    assert set(fresh._samples()) == set(KINDS)
    for kind, samples in fresh._samples().items():
        for number, words in enumerate(samples[:: 1 if THOROUGH else 3]):
            sample = fresh.Sample.parse(*words)
            assert str(sample).split() == words
            position = SYMMETRIES[number % 8].position(fresh.played(sample.layout, sample.covered))
            assert fresh.checked(position, kind)


def test_a_sample_serves_as_it_is_where_no_new_deal_will_do(monkeypatch):
    monkeypatch.setattr(fresh, "_DEALS", 0)
    kind = Kind(Level.MEDIUM, "1-2")
    sample = fresh.Sample.parse(*fresh._samples()[kind][0])
    made = fresh.puzzle_from(sample, kind, Dice(1))
    original = fresh.played(sample.layout, sample.covered)
    assert made.position in {turn.position(original) for turn in SYMMETRIES}
    assert (made.safe, made.mines) == provable(made.position)
    assert len(str(sample)) == len("A1 ") + 81


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        ("1- --", Kind(Level.HARD, "chain")),
        ("11o ---", Kind(Level.MEDIUM, "1-2")),
        ("0- --", Kind(Level.EASY, "all-safe")),
    ],
)
def test_a_position_of_another_kind_is_no_puzzle(rows, kind):
    assert fresh.checked(position_of(rows), kind) is None


def test_seeds_repeat_and_differ(untraced):
    assert puzzle(seed="a") == puzzle(seed="a")
    made = [puzzle("HARD", seed, pattern="2-2-2") for seed in range(30)]
    assert len({it.position for it in made}) == 30
    assert len(Counter(puzzle(seed=seed).level for seed in range(24))) == 4


def test_with_no_pattern_asked_for_a_puzzle_has_its_hints_pattern(untraced):
    for seed in range(8):
        made = puzzle("easy", seed)
        assert hint(made.position).pattern == made.pattern


def test_any_pattern_of_a_level():
    made = puzzle(level="medium", seed="a")
    assert isinstance(made, Puzzle)
    assert (made.level, made.stencil, made.wrap) == ("medium", "king", False)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"level": "easy", "pattern": "1-2-1"}, "1-2-1 is always medium, so no puzzle of it is"),
        ({"level": "medium", "pattern": "counting"}, "always easy or evil"),
        ({"pattern": "1-9"}, f"'1-9' is not a pattern: choose {PATTERNS[0]}, "),
        ({"level": "mild"}, "'mild' is not a level"),
    ],
)
def test_what_cannot_be_asked_for(asked, message):
    with pytest.raises(InputError, match=message):
        puzzle(**asked)


def test_turns_keep_every_number_true():
    layout = Layout.parse("5x3/3 knight start A1\n..*..\n....*\n*....")
    for turn in SYMMETRIES:
        turned = turn.layout(layout)
        assert Game(turned).position == turn.position(Game(layout).position)
        assert all(
            turned.number(turn.cell(layout.grid, it)) == layout.number(it) for it in layout.grid
        )
    assert len({turn.layout(layout) for turn in SYMMETRIES}) == 8


def test_each_blunder_and_needless_guess_is_a_puzzle():
    moves = "open A1", "flag B5", "flag A7", "open D1", None, "open D6", "open A5"
    blunder, guess = mistakes_in(replay_of(FIELD, *moves))
    assert (blunder.event, guess.event) == (3, 5)
    assert blunder.puzzle.position == Game(FIELD, [Move.parse("open A1")]).position
    assert (blunder.puzzle.safe, blunder.puzzle.mines) == provable(blunder.puzzle.position)
    assert blunder.puzzle.level == level_of(blunder.puzzle.position)
    assert blunder.place in blunder.puzzle.safe  # No safe cell is near D1.
    assert guess.place == (3, 5)


def test_a_drill_keeps_the_right_flags_and_is_named_for_what_is_left_to_find():
    layout = Layout.parse(".....\n.....\n.*.*.\n....*")
    replay = replay_of(layout, "open A1", "flag C2", "flag D1", "open C4")
    [bare], [seen] = mistakes_in(replay), mistakes_in(replay, for_drill=True)
    assert seen.puzzle.position == position_of("00000 11211 -*--- -----", 3)
    assert (bare.puzzle.level, seen.puzzle.level) == ("medium", "easy")
    assert (bare.puzzle.mines, seen.puzzle.mines) == ({(2, 1), (2, 3)}, {(2, 3)})


def test_a_blunder_with_no_safe_cell_asks_for_the_mine():
    layout = Layout.parse("*....*\n......")
    [mistake] = mistakes_in(replay_of(Layout.parse("*...*\n*...."), "open A3", "open A1"))
    assert (mistake.puzzle.safe, mistake.puzzle.pattern) == (set(), "all-mines")
    assert mistake.puzzle.mines == {(0, 0), (1, 0)}
    assert list(mistakes_in(replay_of(layout, "open A3", "open B1"))) == []


def test_on_a_large_board_a_card_has_the_part_around_the_mistake():
    layout = deal(Board.parse("60x50/600"), (25, 30), "a", "opening")
    game = Game(layout)
    mine = min(solve(game).mines)
    replay = replay_of(layout, "open Z31", f"open {cell_name(mine)}")
    [part], [whole] = mistakes_in(replay, for_drill=True), mistakes_in(replay)
    assert (part.puzzle.position.grid, whole.puzzle.position.grid) == (Grid(30, 16), game.grid)
    down, right = whole.place[0] - part.place[0], whole.place[1] - part.place[1]
    safe = {(row + down, col + right) for row, col in part.puzzle.safe}
    assert set() < safe <= solve(game).safe
