"""Whatever is passed to a public function, it does what is plainly meant or raises our error."""

import copy
import inspect
import random

import numpy as np
import pytest

import sapper
from sapper import Board, Game, Grid, Layout, Move, Replay, SapperError, deal, deal_no_guess

LAYOUT = Layout.parse("4x3/1 start A1\n....\n...*\n....")
BOARD, POSITION = LAYOUT.board, Game(LAYOUT).position
SOUND = {
    "board": BOARD, "cell": (0, 3), "code": sapper.write_code(LAYOUT), "events": (), "games": 1,
    "grid": LAYOUT.grid, "height": 3, "held": LAYOUT, "layout": LAYOUT, "mask": [[True]],
    "mine_total": 1, "mines": [], "move": Move.parse("open A4"), "path": "a.txt",
    "position": POSITION, "replay": Replay(LAYOUT, ()), "signs": POSITION.signs, "source": b"1-",
    "start": (0, 0), "target_format": "text", "text": "A1", "thing": LAYOUT, "trial": BOARD,
    "width": 4, "row": 0, "changed": Game(LAYOUT).undo(),
}  # fmt: skip
WRONG = [None, 7, 1.5, "what", b"what", [1, 2, 3], {"a": 1}, object(), BOARD, LAYOUT, POSITION]
CALLS = [
    *(it for name in sapper.__all__ if inspect.isfunction(it := getattr(sapper, name))),
    *(Board, Game, Grid, Layout, sapper.Position, Replay, sapper.Trial, sapper.Attempt),
    *(Board.parse, Game.new, Layout.parse, Layout.from_mask, Move.parse, sapper.Position.parse),
    *(Game(LAYOUT).open, Game(LAYOUT).play, LAYOUT.number, POSITION.number, LAYOUT.grid.neighbours),
    *(Game(LAYOUT).row, Game(LAYOUT).numbers, Game(LAYOUT).targets, Game(LAYOUT).toggle_flag),
    *(sapper.Attempt(LAYOUT).play, sapper.Attempt(LAYOUT).hint, sapper.Attempt(BOARD).hint),
]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__qualname__)
def test_a_wrong_argument_raises_a_sapper_error_or_nothing(call, tmp_path, monkeypatch, sapper):
    sapper("--version")  # It leaves standard input empty.
    monkeypatch.chdir(tmp_path)
    parameters = inspect.signature(call).parameters
    sound = {name: SOUND[name] for name, it in parameters.items() if it.default is it.empty}
    escaped = []
    for name in parameters:
        for wrong in WRONG:
            try:
                call(**sound | {name: wrong})
            except SapperError:
                pass
            except Exception as error:
                escaped.append((name, type(wrong).__name__, repr(error)))
    assert escaped == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: deal(9, (0, 0)),
        lambda: deal(BOARD, None),
        lambda: deal(BOARD, (0, 0), object()),
        lambda: deal(BOARD, (0, 0), [lambda: 0]),
        lambda: Grid("9", 9),
        lambda: Board(LAYOUT.grid, "1"),
        lambda: sapper.solve(LAYOUT),
        lambda: sapper.Level(3),
        lambda: 7 in LAYOUT.grid,
        lambda: Layout.from_mask(Grid(2, 2), 4),
    ],
)
def test_a_wrong_type_is_a_type_error_too(call):
    with pytest.raises(TypeError) as raised:
        call()
    assert isinstance(raised.value, SapperError)


def test_what_is_plainly_meant_is_done():
    game = Game(LAYOUT)
    assert deal("expert", (0, 0), 1) == deal(Board.parse("expert"), (0, 0), 1)
    assert sapper.solve(game) == sapper.solve(str(POSITION)) == sapper.solve(POSITION)
    assert (sapper.Level("HARD"), sapper.FirstClick("Safe")) == ("hard", "safe")
    assert Grid(3, 3, wrap=np.True_).wrap is True
    assert sapper.Position.parse(game) == POSITION
    assert Move.parse(" Open\tc7\n") == Move.parse("open C7")
    assert sapper.run_bot("beginner", 3).results.games == 3
    assert sapper.read_any(sapper.to_bytes(game, "text")) == POSITION
    assert sapper.read_any(sapper.to_bytes(game, "rawvf")).game().moves == game.moves
    assert sapper.count_neighbours(np.eye(3)).tolist() == [[1, 2, 1], [2, 2, 2], [1, 2, 1]]


def with_a_dealer(cell):
    game = Game.new(BOARD, lambda board, first: Layout(board.grid, [(first[0] + 1, first[1])]))
    return game.deal(cell)


GAME_METHODS = [
    "open",
    "flag",
    "unflag",
    "chord",
    "open_or_chord",
    "toggle_flag",
    "choosing",
    "toggling",
]
TAKE_A_CELL = [
    *(sapper.cell_name, LAYOUT.grid.index, LAYOUT.grid.neighbours, LAYOUT.grid.__contains__),
    *(LAYOUT.is_mine, LAYOUT.number, POSITION.number, POSITION.__getitem__, with_a_dealer),
    *(sapper.solve(POSITION).risk, sapper.solve(POSITION).probability, Game(LAYOUT).__getitem__),
    *(lambda cell, name=name: list(getattr(Game(LAYOUT), name)(cell)) for name in GAME_METHODS),
    lambda cell: cell in Game(LAYOUT).open((0, 3)),
    lambda cell: Move("open", cell),
    lambda cell: Layout(LAYOUT.grid, [cell]),
    lambda cell: Layout(LAYOUT.grid, [], cell),
    lambda cell: Layout.from_mask(LAYOUT.grid, LAYOUT.mask, cell),
    lambda cell: deal(BOARD, cell, "a"),
    lambda cell: deal_no_guess("beginner", cell, "a"),
    lambda cell: sapper.make_dealer("a", level="easy")(Board.parse("beginner"), cell),
    lambda cell: (sapper.grade(LAYOUT, cell), sapper.is_no_guess(LAYOUT, cell)),
    lambda cell: sapper.why(POSITION, cell),
    lambda cell: sapper.solve(POSITION).leaving_out([cell]),
    lambda cell: sapper.Attempt(LAYOUT).hint(cell),
    lambda cell: sapper.Attempt(BOARD).hint(cell),
    lambda cell: sapper.Trial(BOARD, start=cell),
    lambda cell: sapper.run_bot(sapper.Trial("4x1/2", lambda _: cell, seed=3), 1).results.wins,
]


@pytest.mark.parametrize("call", TAKE_A_CELL)
def test_a_cells_name_serves_for_the_cell(call):
    assert call("A4") == call(" a4") == call((0, 3))


def test_parse_keeps_all_of_what_is_already_parsed():
    layout = Layout(Grid(4, 3, "cross", wrap=True), [(1, 3)], (0, 0))
    position = Game(layout).position
    assert (Layout.parse(layout), sapper.Position.parse(position)) == (layout, position)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sapper.solve(np.asarray(POSITION)), r"use Position.parse\(array, mine_total\)"),
        (lambda: Game("expert"), r"use Game.new\(board\)"),
        (lambda: Game(BOARD), r"use Game.new\(board\)"),
        (lambda: Game(LAYOUT).open("2C"), "give row letters and a column, such as C7"),
        (lambda: sapper.cell_name((-1, 0)), "rows and columns count from 0"),
        (lambda: sapper.read_any(sapper.to_bytes(LAYOUT, "svg")), "this is an SVG image"),
        (lambda: Move.parse("C7"), "'C7' is not a move: give one such as 'open C7'"),
        (lambda: sapper.to_bytes(sapper.solve(POSITION), "jpg"), "'jpg' is not a format"),
        (lambda: sapper.to_bytes(sapper.solve(POSITION), "json"), "Game for json, not Analysis"),
    ],
)
def test_a_likely_slip_is_named(call, message):
    with pytest.raises(SapperError, match=message):
        call()


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng, np.random.RandomState])
@pytest.mark.parametrize("dealer", [deal, deal_no_guess])
def test_a_generator_is_drawn_from(dealer, generator):
    first, again = ([dealer("beginner", (0, 0), generator(i)) for i in range(3)] for _ in "12")
    shared = generator(0)
    assert (first, len(set(first))) == (again, 3)
    assert dealer("beginner", (0, 0), shared) != dealer("beginner", (0, 0), shared)
    assert sapper.Trial(BOARD, seed=generator(1)) != sapper.Trial(BOARD, seed=generator(2))


@pytest.mark.parametrize("copied", [copy.copy, Game.copy])
def test_a_copy_of_a_game_is_independent(copied):
    game = Game(LAYOUT)
    twin = copied(game)
    twin.flag((0, 3))
    twin.unflag((0, 3))
    twin.open((1, 3))
    assert (game.position, game.over, game.mines_left, len(game.moves)) == (POSITION, False, 1, 1)
    game.undo()
    assert (twin.lost, twin[0, 0], len(twin.moves)) == (True, "0", 4)
