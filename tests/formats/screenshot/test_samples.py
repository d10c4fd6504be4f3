"""Real screenshots, whose positions are known."""

import json

import pytest

from sapper import Position, solve
from tests.support import samples


def proofs(sapper, path):
    answer = json.loads(sapper("solve", path, "--json").out)
    return answer, *({tuple(cell) for cell in answer[key]} for key in ("safe", "mines"))


@pytest.mark.parametrize(("path", "case"), samples("misread", "screenshots"))
def test_a_misleading_picture_proves_only_what_is_true(sapper, path, case):
    truth = solve(Position.parse(case["rows"], case.get("mine_total"), cut=case.get("cut")))
    _, safe, mines = proofs(sapper, path)
    assert safe <= truth.safe
    assert mines <= truth.mines


@pytest.mark.parametrize(("path", "case"), samples("screenshots"))
def test_an_ordinary_picture_is_read_and_answered(sapper, path, case):
    if case["hard"] or not case["rows"]:
        pytest.skip("it is unlabelled, or marked as hard")
    answer, safe, mines = proofs(sapper, path)
    plain = str.maketrans("F*", "--")
    assert "/".join(answer["position"]).translate(plain) == "/".join(case["rows"]).translate(plain)
    assert safe | mines
