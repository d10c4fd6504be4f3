import json
from dataclasses import asdict
from random import Random

import pytest

from sapper import Action, Board, Game, Move, Position, deal, hint, solve, why
from sapper.drawing.scene import (
    Look,
    Mark,
    Risks,
    Scene,
    grade_of,
    hint_marks,
    place_marks,
    rounded,
    step_marks,
)
from tests import oracle
from tests.play.hosts import FIELD
from tests.support import picture

SIGNS = {
    Mark.CITED: "#",
    Mark.SAFE: "+",
    Mark.MINE: "!",
    Mark.SUPPOSED_SAFE: "s",
    Mark.SUPPOSED_MINE: "m",
    Mark.CLASH: "X",
    Mark.KNOWN_MINE: "k",
    Mark.BLUE: "B",
    Mark.ORANGE: "R",
    Mark.CANCELLED: "=",
    Mark.WRONG_FLAG: "x",
    Mark.EXPLODED: "@",
    Mark.REVEALED: "O",
    Mark.WON: "W",
    Mark.HIDDEN: "_",
    **dict(enumerate("abcdefgh")),
}
#: No sum shows a safe cell here, so the proof supposes.
TANGLE = "3x3 cross wrap\n--1\n-11\n-1-"


def drawn(scene, *window):
    rows = scene.looks(*window)
    return "\n".join("".join(SIGNS.get(look.mark, look.sign) for look in row) for row in rows)


def frames(text, cell=None):
    position = Position.parse(text)
    found = why(position, cell) if cell else hint(position)
    return [drawn(Scene.of(position, step_marks(found, n + 1))) for n in range(len(found.steps))]


def game_after(*moves):
    return Game(FIELD, map(Move.parse, moves))


def test_a_step_lights_its_numbers_and_tints_its_groups():
    assert frames("11o\n---") == ["#1o\naa-", "##o\naa+"]


def test_what_is_supposed_is_drawn_apart_and_goes_when_it_fails():
    first, *_, clash, last = steps = frames(TANGLE, (2, 2))
    assert [first.count(sign) for sign in "ms!+"] == [1, 0, 0, 0]
    assert all("m" in step and "!" not in step and "+" not in step for step in steps[:-1])
    assert (clash.count("X"), "s" in clash) == (1, True)
    assert (last.index("+"), set("msX") & set(last)) == (first.index("m"), set())


def test_a_sum_shows_its_colours_what_cancels_and_what_is_left():
    text, marked = "oo--\n*32-\n----\no24-\noo--", "oo=+\n*BR+\n====\noRB!\noo=!"
    found = hint(text)
    assert frames(text) == [marked] == [drawn(Scene.of(found.position, hint_marks(found)))]


def test_a_count_lights_one_region_at_a_time_and_not_the_numbers_that_found_the_mines():
    text = "19x1/6\n--1--1-o1-o1-o1-o1-"
    found = hint(text)
    assert frames(text) == [
        "--1--1-o1!o1!o1!o1!",
        "--1--1-o1ko1ko1ko1k",
        "-a#a-1-o1ko1ko1ko1k",
        "--1-b#bo1ko1ko1ko1k",
        "+a#ab#bo1ko1ko1ko1k",
    ]
    assert drawn(Scene.of(found.position, hint_marks(found))) == "+-#--#-o1ko1ko1ko1k"
    assert list(place_marks(found, found.position.grid)) == [(0, 2), (0, 5)]


def test_only_a_game_that_is_over_shows_its_mines():
    game = game_after("open A1", "flag A7", "flag D1")
    live = Scene.of_game(game, {(0, 6): Mark.SAFE})
    assert "*" not in json.dumps(asdict(live))
    assert drawn(live, range(1), range(3, 7)) == "1--x"
    game.open((1, 4))
    assert drawn(Scene.of_game(game, {(1, 4): Mark.MINE})) == picture("""
        0001--x
        0001@--
        11012O-
        F1001--
    """)
    assert drawn(Scene.of_game(Game("..*", [Move.parse("open A1")]))) == "01W"
    assert drawn(Scene.hidden(game.grid), range(2), range(2)) == "__\n__"


@pytest.mark.parametrize("board", ["9x7/9", "7x9/8 knight wrap"])
def test_the_changes_between_scenes_are_the_cells_that_the_moves_changed(board):
    dice, board = Random(1), Board.parse(board)
    game, window = Game(deal(board, (0, 0), "a")), (range(1, 6), range(2, 7))
    for _ in range(200):
        before, signs = Scene.of_game(game), game.position
        for _ in range(dice.randrange(3)):
            move = Move(dice.choice(list(Action)), dice.choice(list(board.grid)))
            game.undo() if dice.random() < 0.3 else game.play(move)
            if game.over:
                game.undo()
        assert list(game.copy().rows) == game.position.rows
        assert Scene.of_game(game).changes(before, *window) == [
            ((row, col), Look(game[row, col]))
            for row in window[0]
            for col in window[1]
            if game[row, col] != signs[row, col]
        ]


def test_a_move_leaves_the_other_rows_shared():
    game = game_after("open A1")
    before = Scene.of_game(game)
    game.flag((1, 4))
    shared = [old is new for old, new in zip(before.rows, Scene.of_game(game).rows, strict=True)]
    assert shared == [True, False, True, True]


def test_each_covered_cell_has_its_risk_and_those_away_from_numbers_share_one():
    position = Position.parse("1F--\n----", 2)
    scene = Scene.of(position, risks=Risks.of(position, solve(position).risk))
    layouts = list(oracle.layouts(position))
    for cell in position.covered:
        assert scene.risk(cell) == pytest.approx(sum(cell in it for it in layouts) / len(layouts))
    assert scene.looks()[0][:3] == [Look("1"), Look("F", None, 0.33), Look("-", None, 0.25, True)]
    assert (scene.risk((0, 0)), Scene.of(position).risk((0, 1))) == (None, None)


def test_without_a_total_no_undecided_cell_has_a_risk():
    position = Position.parse("1--\n---")
    risks = Risks.of(position, solve(position).risk)
    assert (risks.at((0, 1)), risks.at((0, 2))) == (None, None)


@pytest.mark.parametrize(
    ("risk", "shown", "grade"),
    [(0, 0, 0), (1e-9, 0.001, 1), (0.104, 0.1, 1), (0.106, 0.11, 2), (0.9999, 0.999, 4), (1, 1, 5)],
)
def test_only_a_proof_looks_certain(risk, shown, grade):
    assert (rounded(risk), grade_of(risk)) == (shown, grade)
