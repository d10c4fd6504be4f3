"""`sapper puzzles`, and what `learn`, `drill` and `daily` do without a terminal."""

import json
import re
from datetime import date
from xml.etree import ElementTree

import pytest

from sapper import Layout, Position, cell_name, puzzle, solve
from sapper.core.setup import Setup
from sapper.play.record import Result
from tests.play.hosts import FIELD
from tests.store.records import record, store


def test_json_lines_are_the_librarys_puzzles(sapper):
    out = sapper("puzzles", "--count", 2, "--level", "medium", "--seed", "a", "--json").out
    first, second = map(json.loads, out.splitlines())
    made = puzzle(level="medium", seed="a")
    assert first == {
        **{"position": made.position.rows, "mine_total": made.mine_total, "level": "medium"},
        **{"safe": [*map(list, sorted(made.safe))], "mines": [*map(list, sorted(made.mines))]},
        **{"pattern": made.pattern, "rating": made.rating},
    }
    assert second["position"] == puzzle(level="medium", seed="a/2").position.rows


def test_text_has_the_answer_under_the_position(sapper, tmp_path):
    out = sapper("puzzles", "--pattern", "1-2-1", "--seed", "a").out
    board, answer = out.removeprefix("Puzzle 1\n").split("\n\n")
    analysis = solve(Position.parse(board))
    safe, mines = (" ".join(map(cell_name, sorted(it))) for it in (analysis.safe, analysis.mines))
    assert answer == f"Answer (medium, 1-2-1)\nSafe: {safe}\nMines: {mines}\n"
    sapper("puzzles", "--pattern", "1-2-1", "--seed", "a", "-o", tmp_path / "p.txt")
    assert (tmp_path / "p.txt").read_text() == out


def test_a_worksheet_has_a_picture_of_each_puzzle_and_of_each_answer(sapper, tmp_path):
    assert sapper("puzzles", "--level", "easy", "-o", tmp_path / "s.HTML") == (0, "", "")
    questions, answers = (tmp_path / "s.HTML").read_text("utf-8").split('id="answers"')
    for part in (questions, answers):
        pictures = re.findall(r"<svg.*?</svg>", part, re.S)
        assert len({ElementTree.tostring(ElementTree.fromstring(it)) for it in pictures}) == 6
    assert ("Safe:" in questions, answers.count("Safe:")) == (False, 6)
    assert "#answers { break-before: page" in questions


def test_a_games_mistakes(sapper, tmp_path):
    knight = Layout.parse("5x1/1 knight\n*....")
    cross = Layout.parse("5x2/3 cross\n...**\n...*.")
    for layout, moves in ((FIELD, "A1 D6 B5"), (cross, "A1 A4"), (knight, "A2")):
        opens = (f"open {cell}" for cell in moves.split())
        store(record(*opens, result=Result.LOST, layout=layout, setup=Setup(layout.board)))
    assert len(sapper("puzzles", "--game", 1, "--json").out.splitlines()) == 2
    assert len(sapper("puzzles", "--game", 1, "--json", "--count", 1).out.splitlines()) == 1
    variant = json.loads(sapper("puzzles", "--game", 2, "--json").out)
    assert (variant["stencil"], variant["wrap"], variant["mines"]) == (
        "cross",
        False,
        [[0, 3], [1, 3]],
    )
    assert "Safe: none" in sapper("puzzles", "--game", 2).out
    sheet = tmp_path / "sheet.html"
    assert "no blunder or needless guess, so" in sapper("puzzles", "--game", 3, "-o", sheet).err
    assert not sheet.exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("puzzles --level evil --pattern hole", "hole is always medium"),
        ("puzzles --json -o s.html", "--json cannot go with an .html file"),
        ("puzzles -o s.pdf", "print an .html file from a browser"),
        ("puzzles --game 1 --seed a", "--seed cannot go with it"),
        ("puzzles --game 7", "there is no game 7"),
        ("puzzles -o nowhere/s.html --count 1", "its folder does not exist"),
        ("drill --pattern 121", "'121' is not a pattern"),
        ("drill", "a drill needs a full-screen terminal"),
        ("drill --run sprint --level hard", "so it takes no --level"),
        ("daily --date 2020-02-30", "'2020-02-30' is not a date: write it as 2"),
        ("daily --date 9999-01-01", "is still to come"),
        ("daily --archive", "the calendar needs a full-screen terminal"),
        ("learn ruls", "did you mean 'rules'?"),
        ("learn", "a lesson needs a full-screen terminal"),
        ("daily", "'sapper daily --result' works without"),
    ],
)
def test_a_mistake_gets_one_line(sapper, words, message):
    code, out, err = sapper(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_todays_result_and_progress_as_json(sapper):
    assert sapper("daily", "--result").out.startswith(f"Sapper daily {date.today()} (")
    stats = json.loads(sapper("stats", "--json").out)
    assert (stats["daily"]["streak"], stats["daily"]["line"], stats["training"]["due"]) == (
        0,
        None,
        0,
    )
    assert stats["training"]["next"]["command"] == "sapper learn rules"
