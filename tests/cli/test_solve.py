import json
import re
from decimal import Decimal
from math import comb

import pytest

from sapper.solver import budget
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
    assert answer["probabilities"] == [[None] * 3, [0.5, 0.5, 0]]
    assert hint["steps"][0] == {
        "text": "The 1 at A1 has its mine in B1 or B2.",
        "numbers": [[0, 0]],
        "cells": [[1, 0], [1, 1]],
        "mines": [],
        "safe": [],
        "supposed": False,
    }
    assert hint["steps"][1]["safe"] == [[1, 2]]


@pytest.mark.parametrize(
    ("cell", "risk", "told"),
    [
        ("B1", 0, "Why B1: B1 is safe. This is a 1-2.\n1. "),
        ("b4", 1, "Why B4: B4 is a mine. This is a 1-2.\n1. "),
        ("B2", 0.5, "Why B2: Nothing proves B2 either way: its risk is 50%."),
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


def test_the_usual_total_is_suggested(sapper):
    assert "usually has 10: try --mines 10." in sapper("solve", stdin="---------\n" * 9).out
    assert "without the mine total. Give it with --mines N." in sapper("solve", stdin="-1-").out


def test_counts_of_any_length_print_in_full(sapper):
    board = ("-" * 160 + "\n") * 150
    exact = str(Decimal(comb(24_000, 6000)))
    assert len(exact) > 4300
    assert (
        json.loads(sapper("solve", "--mines", 6000, "--json", stdin=board).out)["layouts"] == exact
    )
    assert f"Layouts that fit: {exact} (about " in sapper("solve", "--mines", 6000, stdin=board).out


def test_giving_up_reports_what_was_proved_and_exits_with_3(sapper, monkeypatch):
    monkeypatch.setattr(budget, "_MEMORY", 1_000_000)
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


def test_on_a_terminal_it_has_colour_and_fits(sapper, monkeypatch):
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
