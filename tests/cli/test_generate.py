import json
import sys

import pytest

from sapper import Board, Layout, deal, deal_no_guess, grade


def test_text_has_headers_and_an_empty_line_between(sapper):
    code, out, _ = sapper("generate", "7x4/5", "--count", 3, "--seed", "s", "--wrap")
    board = Board.parse("7x4/5 wrap")
    expected = [deal(board, (2, 3), seed) for seed in ("s", "s/2", "s/3")]
    assert (code, [Layout.parse(part) for part in out.split("\n\n")]) == (0, expected)
    assert out.startswith("7x4/5 wrap start C4\n")


def test_json_lines(sapper):
    out = sapper("generate", "beginner", "--json", "--no-guess", "--seed", "s", "--start", "b1").out
    layout = deal_no_guess(Board.parse("beginner"), (1, 0), "s")
    known = {"layout": layout.rows, "start": [1, 0], "bbbv": layout.bbbv}
    assert json.loads(out) == known | {"level": grade(layout)}
    assert "level" not in json.loads(sapper("generate", "beginner", "--json").out)


def test_a_level_is_dealt_or_else_exits_with_3(sapper):
    entry = json.loads(sapper("generate", "beginner", "--json", "--level", "medium").out)
    layout = Layout.parse("\n".join(entry["layout"]))
    assert (entry["level"], grade(layout, tuple(entry["start"]))) == ("medium", "medium")
    code, out, err = sapper("generate", "3x3/0", "--level", "hard")
    assert (code, out, "no hard layout" in err) == (3, "", True)


def test_json_keeps_the_variant(sapper):
    entry = json.loads(sapper("generate", "beginner", "--json", "--stencil", "Knight").out)
    assert (entry["stencil"], entry["wrap"]) == ("knight", False)


def test_a_board_too_dense_exits_with_3(sapper):
    code, out, err = sapper("generate", "9x9/79", "--no-guess")
    assert (code, out) == (3, "")
    assert "too dense" in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.trace_children
def test_a_bar_shows_on_a_terminal_and_stays_out_of_the_file(tmp_path, monkeypatch):
    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    command = f"{sys.executable} -m sapper generate beginner --count 50 --json > out"
    screen, code = pexpect.run(f"sh -c '{command}'", cwd=tmp_path, withexitstatus=True, timeout=120)
    assert (code, b"Dealing" in screen) == (0, True)
    assert len([json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]) == 50
