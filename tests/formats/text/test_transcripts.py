"""Boards that are copied from a Python session."""

import json

import pytest

from sapper import Layout, PositionError, read_position


@pytest.mark.parametrize(
    "text",
    [
        ">>> board\n[[0, 0, 1, -1], [0, 0, 1, -1]]\n>>> ",
        ">>> print(b)\n[[ 0  0  1 -1]\n [ 0  0  1 -1]]\n>>> b.shape\n(2, 4)",
        ">>> for row in b:\n...     print(*row)\n...\n0 0 1 -\n0 0 1 -\n>>>",
        ">>> b = [[0, 0, 1, None],\n...      [0, 0, 1, None]]",
        ">>> b = [[0, 0, 1, None],\n         [0, 0, 1, None]]",
        "Python 3.12.1\nType help for more information.\n>>> show(b)\n001-\n001-",
        "In [3]: b\nOut[3]:\narray([[ 0,  0,  1, -1],\n       [ 0,  0,  1, -1]])\n\nIn [4]:",
        "Out[3]: array([[0, 0, 1, -1], [0, 0, 1, -1]], dtype=int8)",
        "$ python game.py\n001-\n001-\n$ ",
        ">>> 001-\n001-",
    ],
)
def test_prompts_and_statements_are_no_cells(text):
    assert read_position(text.encode()).rows == ["001-", "001-"]


def test_dots_after_a_whole_statement_are_a_row():
    assert read_position(b">>> print(b)\n...\n.1.").rows == ["---", "-1-"]
    assert Layout.parse(">>> print(field)\n...\n.*.").mines == {(1, 1)}


def test_a_session_that_shows_two_boards_or_none_is_refused():
    with pytest.raises(PositionError, match=r"line 4: .* give one board at a time"):
        read_position(b">>> show()\n1---\n----\n>>> show()\n11--\n----")
    with pytest.raises(PositionError, match="no board in it"):
        read_position(b">>> import sapper\n>>> ")


@pytest.mark.parametrize("covered", ["None", "'E'", "9"])
def test_lists_on_one_line_are_answered_as_json_with_their_note(sapper, covered):
    outcome = sapper("solve", "--json", stdin=f"[[0, 1, {covered}], [0, 1, {covered}]]\n")
    assert json.loads(outcome.out)["position"] == ["01-", "01-"]
    assert "as covered" in outcome.err
