import io
import json
import re
import sys
from decimal import Decimal
from math import comb
from types import SimpleNamespace

import pytest
from PIL import Image

from sapper import Position
from sapper.cli.main import main
from sapper.formats.screenshot.geometry import Geometry, Screenshot
from sapper.solver import budget
from sapper.solver.explaining.conflict import fitting_cut
from tests.games import hard_position
from tests.support import picture, samples


def test_people_get_the_position_the_risks_and_a_hint(sapper):
    code, out, _ = sapper("solve", "--mines", 2, stdin="1-1--\n-1---\n")
    assert code == 0
    assert out.startswith(picture("""
        Position, as read:
        5x2/2
           1  2  3  4  5
        A  1  -  1  -  -
        B  -  1  -  -  -

        Risk of a mine (in percent; ok safe, * mine, . open)
           1  2  3  4  5
        A  . 50  . 25 25
        B 50  . ok 25 25

        Layouts that fit: 4
        Safe: B3
        Mines: none proved
        Hint: B3 is safe. It takes two numbers that overlap.
        1. The 1 at A1 has its mine in A2 or B1.
        2. The 1 at B2 needs 1 mine and has it in A2 or B1, so B3 is safe.
        Level: medium
    """))  # fmt: skip


def test_the_position_that_is_drawn_can_be_pasted_back(sapper):
    out = sapper("solve", "--stencil", "cross", "--mines", 2, stdin="1-1--\n-1F-o\n").out
    assert sapper("solve", stdin=out.partition("Risk of")[0]).out == out


def test_json(sapper):
    code, out, _ = sapper("solve", "--json", stdin="4x1/1\nF1-1")
    answer = json.loads(out)
    assert answer.pop("hint").pop("text").endswith("the flag at A1 is wrong.")
    assert (code, answer) == (
        0,
        {
            "complete": True,
            "layouts": "1",
            "safe": [[0, 0]],
            "mines": [[0, 2]],
            "probabilities": [[0, None, 1, None]],
            "wrong_flags": [[0, 0]],
            "conflict": None,
            "position": ["F1-1"],
            "mine_total": 1,
        },
    )


def test_json_has_the_hints_level_pattern_and_steps(sapper):
    answer = json.loads(sapper("solve", "--json", stdin="1 1 o\n? ? ?").out)
    hint = answer["hint"]
    assert (answer["position"], hint["level"], hint["pattern"]) == (["11o", "---"], "medium", "1-1")
    assert answer["probabilities"] == [[None] * 3, [None, None, 0]]
    assert hint["steps"][0] == {
        "text": "The 1 at A1 has its mine in B1 or B2.",
        "numbers": [[0, 0]],
        "cells": [[1, 0], [1, 1]],
        "mines": [],
        "safe": [],
        "supposed": False,
        "plus": [],
        "minus": [],
        "total": 0,
    }
    assert hint["steps"][1]["safe"] == [[1, 2]]


@pytest.mark.parametrize(
    ("cell", "risk", "told"),
    [
        ("B1", 0, "Why B1: B1 is safe. This is a 1-2.\n1. "),
        ("b4", 1, "Why B4: B4 is a mine. This is a 1-2.\n1. "),
        ("B2", None, "Why B2: Nothing proves B2 either way: its risk depends on the mine total."),
        ("A6", 1, "Why A6: A6 is known to be a mine.\n"),
    ],
)
def test_why_takes_the_place_of_the_hint(sapper, cell, risk, told):
    position = "o12oo*\n----oo"
    code, out, _ = sapper("solve", "--why", cell, stdin=position)
    assert (code, told in out, "Hint:" in out) == (0, True, False)
    assert (
        json.loads(sapper("solve", "--why", cell, "--json", stdin=position).out)["hint"]["risk"]
        == risk
    )


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("A1", "--why: A1 is open"),
        ("A2", "--why: A2 is open"),
        ("Z9", "Z9 is off the board"),
        ("2,2", "'2,2' is not a cell"),
    ],
)
def test_why_of_no_covered_cell_is_one_line(sapper, cell, message):
    code, out, err = sapper("solve", "--why", cell, stdin="o1-")
    assert (code, out, message in err, err.count("\n")) == (2, "", True, 1)


def test_wrong_flags_are_listed(sapper):
    assert "Wrong flags: A1\n" in sapper("solve", stdin="F1-1").out


def test_trusted_flags_are_mines_in_the_hint_too(sapper):
    hint = json.loads(sapper("solve", "--json", "--trust-flags", stdin="F1-").out)["hint"]
    assert (hint["cell"], hint["risk"]) == ([0, 2], 0)


def test_a_trusted_flag_away_from_the_numbers_does_not_lend_them_its_risk(sapper):
    out = sapper("solve", "--trust-flags", stdin="7x1/3\nF--1---").out
    assert "\nA  * 33 50  . 50 33 33\n" in out


def test_when_nothing_fits_it_says_why_and_exits_with_1(sapper):
    code, out, _ = sapper("solve", "--trust-flags", stdin="F1-1")
    assert code == 1
    assert "No layout fits: the 1 at A2 and the 1 at A4 contradict each other." in out
    assert "try without --trust-flags" in out
    code, out, _ = sapper("solve", "--json", stdin="1-0")
    answer = json.loads(out)
    assert (code, answer["layouts"], answer["probabilities"], answer["hint"]) == (
        1,
        "0",
        None,
        None,
    )
    assert answer["conflict"]["numbers"] == [[0, 0], [0, 2]]


def test_without_a_total_there_are_no_risks_and_the_option_is_named(sapper):
    assert "need the mine total: try --mines 10." in sapper("solve", stdin="---------\n" * 9).out
    out = sapper("solve", stdin="-1--").out
    assert "\nA  ?  .  ?  ?\n" in out
    assert ("give it with --mines." in out, "Layouts that fit: 4" in out, "%" in out) == (1, 1, 0)
    answer = json.loads(sapper("solve", "--json", stdin="-1--").out)
    assert (answer["probabilities"], answer["hint"]["risk"]) == ([[None] * 4], None)
    assert answer["hint"]["text"].endswith("give it with --mines.")


def test_counts_of_any_length_print_in_full(sapper):
    board = ("-" * 160 + "\n") * 150
    exact = str(Decimal(comb(24_000, 6000)))
    assert len(exact) > 4300
    assert (
        json.loads(sapper("solve", "--mines", 6000, "--json", stdin=board).out)["layouts"] == exact
    )
    assert f"Layouts that fit: {exact} (about " in sapper("solve", "--mines", 6000, stdin=board).out


def test_giving_up_reports_what_was_proved_and_exits_with_3(sapper, monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 1_000_000)
    position, mines = hard_position()
    code, out, err = sapper("solve", "--json", "--timeout", 600, stdin=str(position))
    answer = json.loads(out)
    assert (code, answer["complete"], answer["layouts"], answer["probabilities"]) == (
        3,
        False,
        None,
        None,
    )
    assert answer["safe"]
    assert not {tuple(cell) for cell in answer["safe"]} & mines
    assert "gave up" in err
    code, out, _ = sapper("solve", "--timeout", 600, stdin=str(position))
    assert (code, "? not proved" in out, "Layouts" in out) == (3, True, False)


@pytest.mark.parametrize("timeout", ["0", "-1", "nan", "inf", "soon"])
def test_a_timeout_is_some_seconds(sapper, timeout):
    code, _, err = sapper("solve", f"--timeout={timeout}", stdin="-")
    assert (code, "is not a number of seconds" in err) == (2, True)


def test_with_colour_forced_on_a_pipe_it_keeps_its_form_and_fits(sapper, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    out = sapper("solve", "--mines", 9, stdin="01" + "-" * 28).out
    plain = re.sub(r"\x1b\[[\d;]*m", "", out)
    assert plain != out
    assert max(map(len, plain.splitlines())) <= 80


@pytest.mark.parametrize(("path", "case"), samples("positions"))
@pytest.mark.usefixtures("untraced")
def test_outside_files(sapper, path, case):
    total = [] if case["mines"] is None else ["--mines", case["mines"]]
    out = sapper("solve", path, "--json", "--trust-flags", "--timeout", 600, *total).out
    assert json.loads(out)["layouts"] == case["layouts"]


def test_with_a_cut_only_what_is_certain_is_given(sapper):
    code, out, _ = sapper("solve", "--cut", "bottom", "--mines", 99, "--json", stdin="11o\n---")
    answer = json.loads(out)
    assert (code, answer["complete"], answer["layouts"]) == (0, True, None)
    assert (answer["safe"], answer["cut"]) == ([[1, 2]], ["bottom"])
    assert answer["probabilities"] == [[None] * 3, [None, None, 0]]
    assert json.loads(sapper("solve", "--json", stdin=out).out) == answer
    out = sapper("solve", "--cut", "bottom", stdin="11o\n---").out
    assert "\nB  ?  ? ok\n" in out
    assert ("Layouts" in out, "--mines" in out, "Cut at the bottom edge" in out) == (0, 0, 1)


@pytest.mark.parametrize(
    ("rows", "options", "cut"),
    [
        ("ooo/oo3/ooo", [], "right"),
        ("o3o/3oo/ooo", [], "top,left"),
        ("o3o/3oo/ooo", ["--cut", "left"], "top,left"),
        ("o1o/1o1/o1o", [], "all"),
        ("1-/--", ["--mines", 99], "all"),
        ("1-/--", ["--mines", 0], None),
        ("ooo/o1o/ooo", [], None),
    ],
)
def test_no_layout_fits_goes_on_to_name_a_cut_that_would(sapper, rows, options, cut):
    rows = rows.replace("/", "\n")
    code, out, _ = sapper("solve", *options, stdin=rows)
    named = re.findall(r"^No layout fits: .* try --cut ([a-z,]*[a-z])", out, re.M)
    assert (code, named) == (1, [cut] if cut else [])
    conflict = json.loads(sapper("solve", "--json", *options, stdin=rows).out)["conflict"]
    assert (bool(conflict["cut"]), "--cut" in conflict["text"]) == (bool(cut), bool(cut))
    if cut:
        assert sapper("solve", *options, "--cut", cut, stdin=rows).code == 0


def test_a_line_that_is_given_up_on_is_answered_too(sapper, monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 0)
    code, out, _ = sapper("solve", "--json", stdin='["-1--", "--2-"]\n["1-"]')
    assert (code, [json.loads(line)["complete"] for line in out.splitlines()]) == (3, [False, True])


def test_no_cut_is_named_when_time_runs_out():
    assert fitting_cut(Position.parse("1-0"), budget.Budget(steps=-1)) == ()


def test_each_line_of_json_gets_one_line(sapper):
    lines = [
        b"not json",
        b'{"id": "a", "position": ["1-", "--"], "mine_total": 1, "why": "B2"}',
        b"",
        b'["F1-"]',
        b'{"position": ["F1-"], "trust_flags": true, "why": [0, 2]}',
        b'"11o\\n---"',
        b'{"position": ["1-0"]}',
        b'{"id": 7, "position": ["1-"], "why": "A1"}',
        b'{"position": ["1-"], "why": 3}',
        b'{"position": ["1-"], "trust_flags": "no"}',
        b'{"position": ["1-',
        b'{"position": NaN}',
        b"\xff",
        b"[" * 200_000,
        b"12",
        b"{}",
    ]
    code, out, err = sapper("solve", "--json", stdin=b"\r\n".join(lines))
    bad, asked, flagged, trusted, text, unfit, *rest = map(json.loads, out.splitlines())
    assert bad == {"error": "this is not JSON: expecting value at column 1", "line": 1}
    assert (asked["id"], asked["layouts"], asked["hint"]["cell"]) == ("a", "3", [1, 1])
    assert (flagged["safe"], trusted["safe"], text["safe"]) == ([], [[0, 2]], [[1, 2]])
    assert (unfit["layouts"], rest[0]["id"]) == ("0", 7)
    assert [(bool(it["error"]), it["line"]) for it in rest] == [(True, n) for n in range(8, 17)]
    assert (code, err) == (2, f"sapper: line 1: {bad['error']} (and 9 more bad lines)\n")


def test_lists_that_python_printed_are_one_board_and_not_json_lines(sapper):
    code, out, _ = sapper("solve", "--json", stdin=b"[['1', '-'], ['-', '-']]\n")
    assert (code, json.loads(out)["position"]) == (0, ["1-", "--"])


@pytest.mark.parametrize(("sent", "back"), [("1.5", 1.5), ("1e999", None), ("-Infinity", None)])
def test_an_id_comes_back_as_valid_json(sapper, sent, back):
    out = sapper("solve", "--json", stdin=f'{{"id": {sent}, "position": ["1-"]}}'.encode()).out
    assert json.loads(out)["id"] == back


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_as_files_are_saved(sapper, tmp_path, encoding):
    data = '{"position": ["1-"]}\r\n{"position": ["1-0"]}\r\n'.encode(encoding)
    (path := tmp_path / "questions.jsonl").write_bytes(data)
    code, out, err = sapper("solve", "--json", path)
    assert (code, [json.loads(it)["layouts"] for it in out.splitlines()], err) == (
        1,
        ["1", "0"],
        "",
    )
    assert sapper("solve", "--json", stdin=data).out == out


@pytest.mark.parametrize(
    "text", ['{\n  "position": [\n    "1-",\n    "--"\n  ]\n}\n', "1-\n--" + "\n" * 200]
)
def test_a_position_of_several_lines_is_one_question(sapper, text):
    assert json.loads(sapper("solve", "--json", stdin=text).out)["position"] == ["1-", "--"]


def test_a_question_is_answered_before_the_next_is_read(monkeypatch):
    written = io.BytesIO()

    def questions():
        for asked in range(3):
            assert written.getvalue().count(b"\n") == asked
            yield b'{"position": ["1-"]}\n'
        yield b""

    lines = questions()
    keyboard = SimpleNamespace(readline=lambda _limit: next(lines))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=keyboard, isatty=lambda: False))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written))
    assert (main(["solve", "--json"]), written.getvalue().count(b"\n")) == (0, 3)


@pytest.fixture
def shot(monkeypatch, tmp_path):
    """Return a blank picture's path, and have it read as these rows with these doubts."""

    def read_as(rows, cut=None, **doubts):
        reading = Screenshot(Position.parse(rows, cut=cut), Geometry(0, 0, 40, 40), **doubts)
        monkeypatch.setattr("sapper.formats.screenshot.read_screenshot", lambda _data: reading)
        Image.new("RGB", (200, 80), "white").save(path := tmp_path / "shot.png")
        return path

    return read_as


def test_no_advice_rests_on_a_doubtful_cell(sapper, shot):
    # Read surely, the 0 would prove B4 and B5 safe.
    doubts = {"doubtful": frozenset([(0, 4)]), "warnings": ("A5 is doubtful",)}
    path = shot("11oo0\n-----", **doubts)
    code, out, err = sapper("solve", path, "--json")
    answer = json.loads(out)
    assert (code, "A5 is doubtful" in err, answer["position"]) == (0, True, ["11oo0", "-----"])
    assert (answer["safe"], answer["doubtful"]) == ([[1, 2]], [[0, 4]])
    assert answer["probabilities"][0] == [None] * 5
    out = sapper("solve", path).out
    assert "\nA  .  .  .  .  ~\n" in out
    assert out.endswith(f"Left out: 1 doubtful cell. To correct: sapper edit {path}\n")
    assert answer["notes"][-1] == out.splitlines()[-1]


def test_a_doubtful_cell_is_neither_proved_nor_guessed(sapper, shot):
    path = shot("3x2/1\n11o\n---", doubtful=frozenset([(1, 0), (1, 2)]))
    answer = json.loads(sapper("solve", path, "--json").out)
    assert (answer["safe"], answer["probabilities"][1]) == ([], [None, 0.5, None])
    assert answer["hint"]["text"].endswith("check those first. If you must guess, try B2.")
    path = shot("1-", doubtful=frozenset([(0, 1)]))
    assert json.loads(sapper("solve", path, "--json").out)["hint"] is None


@pytest.mark.parametrize("options", [[], ["--mines", 0], ["--mines", 99], ["--why", "B3"]])
def test_a_picture_that_cannot_be_trusted_gets_no_advice(sapper, shot, monkeypatch, options):
    path = shot("11o\n---", doubtful=frozenset(Position.parse("11o\n---").grid))
    svg, remedy = path.with_suffix(".svg"), f"correct what was read: sapper edit {path}"
    answer = json.loads(sapper("solve", path, "--json", "-o", svg, *options).out)
    assert (answer["safe"], answer["mines"], answer["position"]) == ([], [], ["11o", "---"])
    assert (answer["hint"], answer["layouts"], answer["conflict"]) == (None, None, None)
    assert answer["probabilities"] == [[None] * 3] * 2
    assert answer["notes"][-1].endswith(remedy)
    assert ("nothing is proved" in svg.read_text(), "%" in svg.read_text()) == (True, False)
    piped = sapper("solve", path, *options).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "300")
    for out in (piped, sapper("solve", path, *options).out):
        assert (remedy in out, "nothing is proved" in out) == (True, True)
        assert not re.search("Hint|Why|[Rr]isk|Safe|ayout", out.replace(str(path), ""))


def test_a_clash_is_named_on_the_largest_board(sapper):
    rows = "ooo".ljust(1000, "-"), "o1o".ljust(1000, "-"), "ooo".ljust(1000, "-")
    board = "\n".join([*rows, *["-" * 1000] * 997])
    code, out, _ = sapper("solve", "--json", stdin=board)
    assert (code, json.loads(out)["conflict"]["numbers"]) == (1, [[1, 1]])


def test_a_picture_is_answered_as_cut_unless_the_user_says_otherwise(sapper, shot):
    path = shot("11o\n---", cut="left")
    answer = json.loads(sapper("solve", path, "--json").out)
    assert (answer["cut"], answer["safe"], answer["layouts"]) == (["left"], [], None)
    assert json.loads(sapper("solve", path, "--json", "--cut", "none").out)["safe"] == [[1, 2]]


def test_the_answer_is_drawn_onto_the_picture_from_the_clipboard(sapper, shot, monkeypatch):
    path = shot("11ooo\n---oo")
    monkeypatch.setattr("sapper.formats.clipboard.read_clipboard", path.read_bytes)
    drawn = path.with_name("answer.png")
    assert sapper("solve", "--clipboard", "--mines", 1, "-o", drawn).code == 0
    with Image.open(drawn) as image:
        side = image.width // 5
        cells = [
            image.crop((x * side + 5, side + 5, x * side + side - 5, 2 * side - 5))
            for x in range(5)
        ]
    assert [len(cell.getcolors(9999)) > 1 for cell in cells] == [True, True, True, False, False]
    before = path.read_bytes()
    code, _, err = sapper("solve", path, "-o", path)
    assert (code, "would replace the file" in err, path.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(("options", "marked"), [([], False), (["--mines", 2], True)])
def test_risks_are_drawn_onto_a_picture_only_with_a_total(sapper, shot, options, marked):
    path = shot("1----\n-----")
    drawn = path.with_name("answer.png")
    assert sapper("solve", path, "-o", drawn, *options).code == 0
    with Image.open(drawn) as image:
        near, far = (image.crop((x + 5, 45, x + 35, 75)).getcolors(9999) for x in (40, 160))
    assert (len(near) > 1, len(far) > 1) == (marked, marked)
    assert ".jpeg, .webp or .svg" in sapper("solve", path, "-o", path.with_name("answer")).err


def test_a_typed_position_is_drawn_as_a_picture_of_its_own(sapper, tmp_path, monkeypatch):
    svg = tmp_path / "answer.svg"
    sapper("solve", "-o", svg, stdin="11o\n---")
    assert "Hint: B3 is safe" in svg.read_text("utf-8")
    sapper("solve", "-o", svg, stdin="1-0")
    assert "No layout fits" in svg.read_text("utf-8")
    code, _, err = sapper("solve", "-o", tmp_path / "answer.txt", stdin="1-")
    assert (code, "end it in .svg or .png" in err) == (2, True)
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 0)
    png = tmp_path / "answer.png"
    assert sapper("solve", "-o", png, stdin="-1--\n--2-").code == 3
    assert png.read_bytes().startswith(b"\x89PNG")
