import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import Action, Board, Event, Game, Layout, LayoutError, Move, MoveError, Replay, deal
from sapper.core.score import pace
from sapper.play.arcade import DIFFICULTIES
from tests import oracle
from tests.support import picture

LAYOUT = Layout.parse(picture("""
    ....*.
    ......
    *...*.
"""))  # fmt: skip


def seen(game):
    return " ".join(game.position.rows)


def test_a_zero_floods():
    game = Game(LAYOUT)
    opened = game.open((0, 0))
    assert seen(game) == "0001-- 1102-- -101--"
    assert (len(opened), (2, 3) in opened, (2, 0) in opened) == (11, True, False)
    assert repr(opened) == "<11 changed>"
    assert game.numbers(opened) == [LAYOUT.number(cell) for cell in opened]
    assert (game.row(1), game.row(1, 2, 4), game[1, 3]) == ("1102--", "02", "2")


def test_a_flag_stops_an_open_and_a_flood():
    game = Game(LAYOUT)
    game.flag((0, 1))
    assert not game.open((0, 1))
    game.open((0, 0))
    assert seen(game) == "0F---- 11---- ------"
    assert (game.mines_left, len(game.moves)) == (2, 2)


def test_a_chord_needs_just_as_many_flags():
    game = Game(LAYOUT)
    game.open((1, 5))
    game.toggle_flag((0, 4))
    assert not game.open_or_chord((1, 5))
    game.toggle_flag((2, 4))
    assert game.targets(Move(Action.CHORD, (1, 5))) == [(0, 5), (1, 4), (2, 5)]
    game.open_or_chord((1, 5))
    assert seen(game) == "----F1 ----22 ----F1"
    assert game.last_move == Move(Action.CHORD, (1, 5))
    game.open_or_chord((0, 0))
    assert (game.won, game.lost, game.safe_left) == (True, False, 0)
    assert repr(game) == "<Game 6x3/3, won after 5 moves>"


def test_a_chord_behind_wrong_flags_loses_and_can_be_undone():
    game = Game(LAYOUT)
    for move in ("open B6", "flag A6", "flag C6", "chord B6"):
        game.play(Move.parse(move))
    assert (game.lost, game.won, game.exploded) == (True, False, {(0, 4), (2, 4)})
    assert seen(game) == "----*F ----22 ----*F"
    assert not game.open((0, 0))
    game.undo()
    assert (game.over, seen(game)) == (False, "-----F -----2 -----F")


def test_a_game_begins_with_its_start_cell_open():
    game = Game(Layout(LAYOUT.grid, LAYOUT.mines, start=(1, 5)))
    assert [str(move) for move in game.moves] == ["open B6"]


def test_a_new_game_takes_flags_and_is_dealt_at_its_first_open():
    asked = []

    def dealer(board, cell):
        asked.append((board, cell))
        return LAYOUT

    game = Game.new(LAYOUT.board, dealer)
    game.flag((0, 4))
    assert (game.layout, asked, game.over) == (None, [], False)
    game.open((1, 5))
    game.open((0, 5))
    assert (game.layout, asked) == (LAYOUT, [(LAYOUT.board, (1, 5))])
    assert seen(game) == "----F1 -----2 ------"


def test_undoing_the_first_open_keeps_the_first_click_safe():
    game = Game.new(Board.parse("5x4/19"))
    for cell in game.grid:
        game.open(cell)
        assert game.won
        game.undo()
    assert (game.layout, game.last_move, len(game.undo())) == (None, None, 0)


def test_a_dealer_must_deal_the_board():
    with pytest.raises(LayoutError, match="gave a 6x3/3 layout for 9x9/10"):
        Game.new(Board.parse("beginner"), lambda *_: LAYOUT).open((0, 0))


@pytest.mark.parametrize("board", ["1x1/0", "3000x1/0", "1x3000/0", "200x150/0"])
def test_a_board_without_mines_is_won_at_once(board):
    game = Game.new(Board.parse(board))
    assert len(game.open((0, 0))) == game.grid.size
    assert game.won


@given(oracle.grids(), st.integers(0, 10**6))
def test_any_moves_show_true_numbers_replay_and_undo(grid, seed):
    dice = random.Random(seed)
    layout = deal(Board(grid, grid.size // 6), (0, 0), seed)
    game, history, cells = Game(layout, ()), [], list(grid)
    for _ in range(30):
        before = game.position
        changed = game.play(Move(dice.choice(list(Action)), dice.choice(cells)))
        signs = zip(cells, before.signs, game.position.signs, strict=True)
        assert set(changed) == {cell for cell, was, now in signs if was != now}
        history += [before] if changed else []
    for cell in grid:
        if game[cell].isdigit():
            assert int(game[cell]) == len(oracle.neighbours(grid, cell) & layout.mines)
    assert game.mines_left == layout.mine_total - len(game.position.flags)
    assert Game(layout, game.moves).position == game.position
    while history:
        game.undo()
        assert (game.position, game.over) == (history.pop(), False)


def test_what_is_no_move_is_refused():
    with pytest.raises(MoveError, match="'dig' is not an action"):
        Move.parse("dig A1")


@pytest.mark.parametrize("seed", range(5))
def test_a_flood_that_is_undone_and_made_again_is_as_in_a_new_game(seed):
    layout, dice = deal(Board.parse("12x12/6"), (0, 0), seed), random.Random(seed)
    game, cells = Game(layout, ()), dice.sample(sorted(layout.grid), 6)
    for _ in range(200):
        if game.moves and dice.random() < 0.5:
            game.undo()
        else:
            move = Move(dice.choice([Action.OPEN] * 3 + [Action.FLAG]), dice.choice(cells))
            expected = Game(layout, game.moves).play(move)
            assert set(game.play(move)) == set(expected)
        fresh = Game(layout, game.moves)
        assert (game.rows, game.safe_left, game.lost) == (fresh.rows, fresh.safe_left, fresh.lost)


def test_a_replay_holds_undos():
    moves = [Move.parse("open A1"), Move.parse("open A5"), None, Move.parse("open A6")]
    replay = Replay(LAYOUT, tuple(Event(seconds, move) for seconds, move in enumerate(moves)))
    assert replay.game(2).lost
    assert seen(replay.game()) == "0001-1 1102-- -101--"
    assert (replay.seconds, replay.bbbv_solved, LAYOUT.bbbv) == (3, 2, 5)
    assert Replay(LAYOUT, ()).seconds == 0


def test_scores():
    assert [level.board(Board.parse("7x7/0").grid).mine_total for level in DIFFICULTIES] == [
        6,
        8,
        10,
    ]
    assert DIFFICULTIES[2].points([0, 3]) == 63
    assert (pace(30, 20), pace(1, 0)) == (1.5, None)
