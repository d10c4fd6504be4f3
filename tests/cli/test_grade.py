import json
import sys

import pytest

from sapper import (
    Event,
    Game,
    Layout,
    Move,
    Position,
    Replay,
    deal,
    deal_no_guess,
    grade,
    to_bytes,
    write_code,
)
from sapper.play.record import Result
from sapper.solver.generating import frozen, levels
from tests import oracle
from tests.store.records import LAYOUT, record, store


def graded(sapper, *words, stdin=""):
    code, out, err = sapper("grade", "--json", *words, stdin=stdin)
    assert code == 0, err
    return json.loads(out)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "evil"])
def test_a_no_guess_layout_has_its_level(sapper, untraced, level):
    layout = deal_no_guess("7x7/10", (0, 0), "b", level=level)
    expected = {"no_guess": True, "level": level, "bbbv": layout.bbbv, "start": [0, 0]}
    assert graded(sapper, write_code(layout)) == expected | {"stuck": None}
    assert f"needs no guess.\nLevel: {level}. It takes" in sapper("grade", stdin=str(layout)).out


@pytest.mark.parametrize("board", ["5x4/4", "4x4/3 cross wrap", "5x4/3 knight"])
def test_logic_stops_where_trying_every_layout_does(sapper, board):
    layouts = [deal(board, (0, 0), seed) for seed in range(12)]
    answers = sapper("grade", "--json", stdin="\n\n".join(map(str, layouts))).out.splitlines()
    for layout, answer in zip(layouts, map(json.loads, answers), strict=True):
        game = Game(layout)
        while safe := game.position.covered.difference(*oracle.layouts(game.position)):
            game.open(min(safe))
        assert answer["stuck"] == (None if game.won else game.position.rows)
        assert (answer["no_guess"], answer["level"]) == (game.won, grade(layout))


def test_the_stuck_position_is_shown_so_that_solve_reads_it(sapper):
    code, out, _ = sapper("grade", stdin="4x2/2 start A1\n..*.\n...*")
    assert (code, out.splitlines()[:2]) == (
        0,
        [
            "From A1, this 4x2/2 layout (3BV 3) takes a guess.",
            "Logic stops here, with 2 safe cells left:",
        ],
    )
    assert Position.parse(out) == Position.parse("01--\n01--", 2)
    assert out.endswith("Least risky: A3 50%, A4 50%, B3 50%\n")


def test_each_layout_of_a_series_gets_a_paragraph(sapper):
    out = sapper("grade", stdin="3x1/1 start A1\n..*\n\n3x3/2 start A2\n...\n...\n*.*").out
    assert out.split("\n\n") == [
        "From A1, this 3x1/1 layout (3BV 1) needs no guess.\n"
        "Level: easy. It takes one number at a time.",
        "From A2, this 3x3/2 layout (3BV 2) needs no guess.\n"
        "Level: medium. It takes two numbers together.\n",
    ]


def test_a_terminal_gets_a_wide_board_in_parts(sapper, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = sapper("grade", write_code(deal("expert", (8, 15), "b"))).out
    assert (out.count("\nP "), " F " in out, "proved mines flagged" in out) == (2, True, True)


def test_a_hard_count_is_not_taken_for_a_guess(sapper, monkeypatch):
    layout = deal_no_guess("7x7/10", (0, 0), "b", level="evil")
    monkeypatch.setattr(frozen, "ONE_COUNT", 1)
    assert (grade(layout), graded(sapper, write_code(layout))["level"]) == (None, "evil")
    monkeypatch.setattr(levels, "DEFAULT_TIMEOUT", -1)
    assert sapper("grade", write_code(layout))[:2] == (3, "")


def test_the_start_is_the_given_cell_or_a_replays_first_click(sapper):
    moves = [Move.parse("flag A1"), Move.parse("open A2"), None, Move.parse("open B1")]
    replay = Replay(Layout.parse("..*\n..."), tuple(Event(1.0, move) for move in moves))
    assert graded(sapper, stdin=to_bytes(replay, "json"))["start"] == [1, 0]
    assert graded(sapper, "--start", "b3", stdin=to_bytes(replay, "rawvf"))["start"] == [1, 2]


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        ("*...", [], "the answer depends on it: add one, as --start A3"),
        ("*...", ["--start", "A1"], "the start cell, A1, is a mine"),
        ("*...", ["--start", "B1"], "B1 is off the board"),
        ("1-\n--", [], "a layout is wanted"),
        ("", ["7"], "there is no game 7"),
    ],
)
def test_what_cannot_be_graded_gets_one_line(sapper, text, words, message):
    code, out, err = sapper("grade", *words, stdin=text)
    assert (code, out, err.count("\n"), message in err) == (2, "", 1, True)


@pytest.mark.parametrize(
    "words", [["1"], ["--start", "B1"], ["--start", "B1", "--stencil", "cross"]], ids=" ".join
)
def test_a_live_game_is_not_graded(sapper, words):
    store(game := record("open B1"))
    code, out, err = sapper("grade", *words, stdin=str(LAYOUT))
    assert (code, out, "still being played" in err) == (2, "", True)
    game.end(Result.ABANDONED)
    store(game)
    assert graded(sapper, *words, stdin=str(LAYOUT))["start"] == [1, 0]
