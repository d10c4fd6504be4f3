"""`sapper solve` in a terminal."""

import re
import sys
from unicodedata import normalize

import pytest

from sapper import Position, solve
from sapper.cli import solve_screen
from sapper.core.errors import FormatError
from sapper.core.position import with_cut
from sapper.formats import answer_text
from sapper.formats.document import Document
from sapper.play.question import Question, answer
from tests.games import stuck_positions

SUM = "oo--\no22-\n----\no24-\noo--"


@pytest.fixture
def shown(sapper, monkeypatch):
    """Return the lines that `solve` shows in a terminal of 80 columns, less their colours."""

    def run(position, *options, **environment):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        usual = {"TERM": "xterm-256color", "COLUMNS": "80", "LC_ALL": "C.UTF-8"}
        for name, value in (usual | environment).items():
            monkeypatch.setenv(name, value)
        out = sapper("solve", *options, stdin=str(position)).out
        assert ("\x1b" in out) == ("NO_COLOR" not in environment)
        assert out.isascii() or not environment
        return [line.rstrip() for line in re.sub(r"\x1b\[[\d;]*m", "", out).splitlines()]

    return run


def test_one_board_has_numbers_safe_cells_mines_and_risks(shown):
    assert shown("o12oo0\nF--F--\n-F-*--", "--mines", 4) == [
        "   1   2   3   4   5   6    6x3/4",
        "A  o   1   2   o   o   0    ok   2 safe",
        "B  X  50% 50%  F  OK  ok     *   1 mine",
        "C  -  F?   -   *   -   -     F   1 flag",
        "                             X   1 wrong",
        "                            F?   1 unproved",
        "                             o   3 open",
        "                            50%  risk",
        "                             -   20% each",
        "                            level easy",
        "                            10 layouts",
        "",
        "Hint: The 0 at A6 touches no mine, so B5 and B6 are safe. Also, the flag at B1",
        "is wrong.",
    ]


def test_a_sum_shows_its_colours_and_what_cancels_without_colour(shown):
    assert shown(SUM, NO_COLOR="1")[1:7] == [
        "A  o   o   =  OK    ok   2 safe",
        "B  o  +2  -2  ok     *   2 mines",
        "C  =   =   =   =     o   6 open",
        "D  o  -2  +4   *     +   2 blue",
        "E  o   o   =   *     -   2 orange",
        "                     =   6 shared",
    ]


def test_without_a_total_the_key_gives_no_risk(shown):
    lines = shown("1--\n---")
    assert (lines[1].split(), "%" in "".join(lines)) == (
        ["A", "1", "-", "-", "-", "covered"],
        False,
    )
    assert "The risks need the mine total: give it with --mines." in lines


@pytest.mark.parametrize(
    "environment",
    [{}, {"NO_COLOR": "1"}, {"TERM": "xterm", "COLORTERM": ""}, {"TERM": "linux-256color"}],
    ids=str,
)
@pytest.mark.usefixtures("untraced")
def test_expert_fits_a_screen_and_ends_with_the_hint(shown, environment):
    for number, position in enumerate(stuck_positions(6)):
        position = Position(position.grid, position.signs, 99 if number else None)
        lines, analysis = shown(position, **environment), solve(position)
        assert (len(lines) <= 23, max(map(len, lines)) <= 80) == (True, True)
        assert re.search(r"^Hint: .*\.\Z", "\n".join(lines[17:]), re.M | re.S)
        for row, col in position.grid:
            text, risk = lines[row + 1].ljust(62)[2 * col + 2 :][:2], analysis.risk((row, col))
            if (row, col) not in position.covered:
                assert text == position[row, col].rjust(2) or (text, position[row, col]) == (
                    "  ",
                    "0",
                )
            elif risk in (0, 1):
                assert text.lower() == (" *" if risk else "ok")
            elif text != " -":
                assert not re.search("[0-9]", text)  # It would run into a number beside it.
                digits = normalize("NFKC", text)
                low = 10 * "abcdefghij".index(text[1]) if environment else int(digits)
                assert low - 1 <= 100 * risk <= low + (10 if environment else 1)


def test_a_long_proof_gives_way_unless_it_is_asked_for(shown):
    rows = ["ooo-", "oo2-", "o22-", *["----"] * 15]
    brief = shown("\n".join(rows))
    assert len(brief) <= 23
    cell, steps = re.search(r"--why (\w+) gives the proof in (\d+)", " ".join(brief)).groups()
    assert any(line.startswith(f"{steps}. ") for line in shown("\n".join(rows), "--why", cell))


def test_a_board_too_wide_comes_in_parts_under_its_key(shown):
    lines = shown("\n".join(["1" + "-" * 19] * 2), "--mines", 5, COLUMNS="24", NO_COLOR="1")
    assert max(map(len, lines)) <= 24
    assert [line[:2] for line in lines if line[:2] in ("A ", "B ")] == ["A ", "B "] * 2
    assert lines[1].startswith(" b 10-19%")
    assert "Cut at the top edge" in " ".join(shown("1-", "--cut", "top", NO_COLOR="1"))


def test_a_board_of_middling_width_has_risks_in_two_digits(shown):
    assert shown("1" + "-" * 17 + "\n" + "-" * 18, "--mines", 1)[1].startswith("A  1 33 OK ")


def test_a_tall_board_still_gets_its_proof(shown):
    assert shown("11o\n" + "---\n" * 30)[-1].startswith("2. ")


def test_clashing_and_doubtful_cells_stand_out_without_colour(shown, capsys):
    lines = shown("1-0", NO_COLOR="1")
    assert lines[1].split()[:4] == ["A", "!1", "-", "!0"]
    assert "try --cut top" in " ".join(lines)
    solve_screen.show(answer(Question(Position.parse("1-0"), doubtful=frozenset([(0, 2)]))))
    assert capsys.readouterr().out.splitlines()[1].split()[:4] == ["A", "1", "*", "~0"]


@pytest.mark.parametrize(
    ("position", "cut"),
    [
        (Position.parse("o12oo0\nF--F--\n-F----", 4), "none"),
        (Position.parse("20x3 cross wrap\n" + ("1-F0" + "-" * 16 + "\n") * 3), "top,left"),
        (Position.parse("1\n-"), "all"),
        (Position.parse(SUM), "none"),
        (Position.parse(["1-" * 15, "-" * 30], 9), "none"),
    ],
)
def test_the_board_that_is_shown_can_be_pasted_back(shown, position, cut):
    lines = shown(position, "--cut", cut)
    copied = Document("\r\n".join(["$ sapper solve", *lines]).encode())
    assert answer_text.claims(copied)
    assert Question.of(answer_text.read(copied)) == Question(with_cut(position, cut))
    for damaged in (lines[:2], lines[1:]):
        with pytest.raises(FormatError):
            answer_text.read(Document("\n".join(damaged).encode()))
