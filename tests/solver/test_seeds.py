"""A seed deals the layout that it dealt when it was released."""

from collections import defaultdict
from pathlib import Path

import pytest

from sapper import Board, FirstClick, GaveUp, Level, make_dealer, parse_cell, write_code

PINS = defaultdict(list)
for line in Path(__file__).with_name("seeds.txt").read_text(encoding="utf-8").splitlines():
    if not line.startswith("#"):
        PINS[line.split(";")[0]].append(line.split(";")[1:])


def dealt(board, rule, start, seed):
    first_click = rule if rule in list(FirstClick) else None
    level = rule if rule in list(Level) else None
    dealer = make_dealer(seed, first_click, no_guess=rule == "no-guess", level=level)
    try:
        return write_code(dealer(Board.parse(board), parse_cell(start)))
    except GaveUp:
        return "gave up"


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("board", PINS)
def test_seeds_are_pinned_to_layouts(board):
    assert [dealt(board, *choices) for *choices, _ in PINS[board]] == [
        code for *_, code in PINS[board]
    ]
