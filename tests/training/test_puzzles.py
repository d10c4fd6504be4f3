"""Fresh puzzles and those from mistakes, against the referee."""

from collections import Counter
from itertools import product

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
from sapper.core.grid import Grid
from sapper.core.replay import Event, Replay
from sapper.core.symmetry import SYMMETRIES
from sapper.play.training.exercise import nearest
from sapper.solver import budget
from sapper.solver.puzzles import fresh
from sapper.solver.puzzles.games import BOARDS, moments
from sapper.solver.puzzles.mistakes import missed_deduction, mistakes_in
from sapper.solver.puzzles.puzzle import KINDS, PATTERNS, PuzzleKind
from sapper.solver.puzzles.rating import rating_of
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


def test_the_listed_games_have_their_rare_kinds(untraced):
    rare = fresh.rare_moments()
    assert set(rare) == set(product({kind for kind, _ in rare}, BOARDS))
    for (kind, board), places in rare.items():
        for place in places if THOROUGH else (places[0], places[-1]):
            assert fresh.checked(fresh.position_at(board, place), [kind])


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_game_passes_through_true_positions_of_each_tier(board, untraced):
    levels = {
        "easy": "easy",
        "medium": "medium easy",
        "hard": "hard evil easy",
        "evil": "evil easy",
    }
    firsts = {it.tier: it for game in range(12) for it in moments(board, game)}
    assert set(firsts) == set(Level)
    for tier, moment in firsts.items():
        position, layout = moment.position, moment.layout
        assert all(position.number(it) in (None, layout.number(it)) for it in layout.grid)
        assert layout.mines <= position.covered
        assert hint(position).level in levels[tier].split()


def test_a_series_has_no_core_twice_while_there_are_others(untraced):
    cores = set()
    for _ in range(8):
        cores.add(fresh.unseen_puzzle("medium", None, "the same seed", cores).core)
    assert len(cores) == 8

    class Everything:
        __contains__ = bool

    assert fresh.unseen_puzzle("easy", None, 1, Everything()).core


def test_a_drill_looks_further_for_a_new_core_than_for_a_rating(monkeypatch):
    monkeypatch.setattr(fresh, "TRIES_FOR_A_RATING", 1)
    asked = 500, PuzzleKind(Level.EASY, "all-safe"), BOARDS[0], 1
    first = fresh.puzzle_near(*asked, ()).core
    assert fresh.puzzle_near(*asked, {first}).core != first


def test_the_nearest_of_a_few_puzzles_to_a_rating_is_taken():
    kind = PuzzleKind(Level.EVIL, "counting")
    low, high = (fresh.puzzle_near(it, kind, BOARDS[0], 1, ()).puzzle for it in (1200, 1700))
    assert low.rating + 200 < high.rating


def test_a_core_is_the_same_in_every_turn_and_place():
    kinds = [PuzzleKind(Level.MEDIUM, "1-1")]
    near, far = position_of("11o ---"), position_of("11oo- ---o- ooooo")
    cores = {
        fresh.checked(turn.position(it), kinds).core for turn in SYMMETRIES for it in (near, far)
    }
    assert len(cores) == 1


def test_a_position_that_is_too_hard_to_prove_is_passed_over(monkeypatch):
    made = puzzle("hard", 1)
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 0)
    assert fresh.checked(made.position, KINDS) is None


def test_a_rating_rises_with_the_level_the_border_and_the_scarcity_of_safe_cells():
    def rating(rows):
        position = position_of(rows)
        return rating_of(position, solve(position).safe, hint(position))

    assert rating("1*- ---") < rating("1*o -oo") < rating("11o ---") < rating("11oo1- ---o--")


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        ("1- --", PuzzleKind(Level.HARD, "chain")),
        ("11o ---", PuzzleKind(Level.MEDIUM, "1-2")),
        ("0- --", PuzzleKind(Level.EASY, "all-safe")),
    ],
)
def test_a_position_of_another_kind_is_no_puzzle(rows, kind):
    assert fresh.checked(position_of(rows), [kind]) is None


def test_seeds_repeat_and_differ(untraced):
    assert puzzle(seed="a") == puzzle(seed="a")
    made = [puzzle("HARD", seed, pattern="chain") for seed in range(9)]
    assert len({it.position for it in made}) == 9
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
    assert (blunder.place, guess.place) == ((3, 0), (3, 5))


def test_a_drill_keeps_the_right_flags_and_is_named_for_what_is_left_to_find():
    layout = Layout.parse(".....\n.....\n.*.*.\n....*")
    replay = replay_of(layout, "open A1", "flag C2", "flag D1", "open C4")
    [bare], [seen] = mistakes_in(replay), mistakes_in(replay, for_drill=True)
    assert seen.puzzle.position == position_of("00000 11211 -*--- -----", 3)
    assert (bare.puzzle.level, seen.puzzle.level) == ("medium", "easy")
    assert (bare.puzzle.mines, seen.puzzle.mines) == ({(2, 1), (2, 3)}, {(2, 3)})


def test_a_chord_is_drilled_at_its_wrong_flag_or_else_at_the_mine_that_it_opened():
    [mistake] = mistakes_in(replay_of(FIELD, "open A1", "flag A5", "chord A4"), for_drill=True)
    assert mistake.place == (0, 4)
    assert missed_deduction(mistake.puzzle.position, (0, 3)).cells == {(1, 4)}


def test_a_guess_far_from_any_safe_cell_is_drilled_at_the_nearest():
    layout = Layout.parse("..*.......*.\n..*.........\n......*...*.")
    [mistake] = mistakes_in(replay_of(layout, "open C1", "open A12"), for_drill=True)
    assert mistake.place == nearest(mistake.puzzle.safe, (0, 11))


def test_a_blunder_with_no_safe_cell_asks_for_the_mine():
    layout = Layout.parse("*....*\n......")
    [mistake] = mistakes_in(replay_of(Layout.parse("*...*\n*...."), "open A3", "open A1"))
    assert (mistake.puzzle.safe, mistake.puzzle.pattern) == (set(), "all-mines")
    assert mistake.puzzle.mines == {(0, 0), (1, 0)}
    assert list(mistakes_in(replay_of(layout, "open A3", "open B1"))) == []


def test_a_mistake_that_needs_more_than_the_part_around_it_is_left_out():
    # Only the mine total proves A1. The flag keeps one safe cell covered.
    layout = Layout(Grid(900, 3), list(product(range(3), range(3))))
    replay = replay_of(layout, "flag A900", "open A9", "open A1")
    assert [len(list(mistakes_in(replay, for_drill=it))) for it in (False, True)] == [1, 0]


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
