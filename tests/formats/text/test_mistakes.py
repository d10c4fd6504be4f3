"""A typing mistake is refused, or costs only its own cell. What is not one table is refused."""

import random
import string

import pytest

from sapper import (
    InputError,
    Layout,
    LayoutError,
    LimitError,
    Position,
    PositionError,
    label,
    read_position,
)
from tests.formats.styles import played
from tests.support import THOROUGH

BOARDS = 200 if THOROUGH else 15
KEYS = string.ascii_letters + string.punctuation + " 9"
#: How people write a clean position: the signs for covered, zero and a flag, and what parts cells.
WAYS = [("-0F", ""), ("-0F", " "), ("-0F", ","), ("?0F", ""), (".0F", ""), ("#.F", " ")]


def mistyped(rows, between, keys, dice):
    """Some rows as text with one wrong sign, and the cell that has it. Half are at an end."""
    ends = dice.random() < 0.5
    row, col = (
        dice.choice([0, size - 1] if ends else range(size)) for size in (len(rows), len(rows[0]))
    )
    cells = [list(it) for it in rows]
    cells[row][col] = dice.choice(keys)
    return "\n".join(map(between.join, cells)) + "\n", (row, col)


@pytest.mark.parametrize(("signs", "between"), WAYS)
def test_a_wrong_sign_in_a_position_is_refused_or_costs_only_its_cell(signs, between):
    dice = random.Random(signs + between)
    # A sign that the text's own way has a meaning for is a wrong fact, which no reader can see.
    keys = [key for key in KEYS if key not in signs[1] + ("*oO" if signs[0] == "-" else "")]
    for _ in range(BOARDS):
        true = played(dice).position
        rows = [row.translate(str.maketrans("-0F", signs)) for row in true.rows]
        for _ in range(10):
            text, cell = mistyped(rows, between, keys, dice)
            try:
                found = read_position(text.encode())
            except InputError:
                continue
            assert (found.grid, found.mines, found.mine_total) == (true.grid, set(), None), text
            assert {it for it in true.grid if found.number(it) != true.number(it)} <= {cell}, text
            assert found.number(cell) in (None, true.number(cell)), text
            assert true.covered - {cell} <= found.covered | found.flags, text


@pytest.mark.parametrize("between", ["", " ", ","])
def test_a_wrong_sign_in_a_layout_is_refused(between):
    dice = random.Random(between)
    for _ in range(BOARDS):
        rows = played(dice).layout.rows
        for _ in range(10):
            with pytest.raises(InputError):
                label(mistyped(rows, between, [it for it in KEYS if it not in "*."], dice)[0])


@pytest.mark.parametrize("between", ["", " "])
def test_a_cell_too_few_or_too_many_is_refused(between):
    dice = random.Random(between)
    for _ in range(300):
        rows = [list(row) for row in played(dice).position.rows]
        row = rows[dice.choice([0, -1, dice.randrange(len(rows))])]
        col = dice.randrange(len(row))
        row[col : col + 1] = dice.choice([[], [row[col]] * 2])
        with pytest.raises(InputError):
            read_position("\n".join(map(between.join, rows)).encode())


@pytest.mark.parametrize(
    ("parse", "text", "place"),
    [
        (Position.parse, "01---\n012--\n01---\n~----", "line 4, column 1: '~'"),
        (Position.parse, "2-1--\n-2-=-", "line 2, column 4: '='"),
        (Layout.parse, "....\n..&.", "line 2, column 3: '&'"),
    ],
)
def test_a_wrong_sign_is_named_with_its_line_and_column(parse, text, place):
    with pytest.raises((PositionError, LayoutError), match=place):
        parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01-    02-\n01-    02-", "boards side by side"),
        ("0 1 -     0 2 -\n0 1 -     0 2 -", "boards side by side"),
        ("01-|02-\n01-|02-", "boards side by side"),
        ("0\n1\n-\n0\n1\n-", "a cell to a line"),
        ("(0, 0): 1\n(0, 1): ?\n(1, 0): 1\n(1, 1): ?", "a cell to a line"),
        ("A1 = 1\nA2 = ?\nB1 = 1\nB2 = ?", "a cell to a line"),
        ("0,0,1\n0,1,?\n1,0,1\n1,1,?", "a cell to a line"),
        ("3 4\n0 7\n5 2\n6 6", "a list of coordinates"),
        ("01-,01-,01-", "several rows"),
        ("01-\n01-\nand then\n01-\n01-", "line 3: this is not a row"),
        ("[[0, 1, -1], [0, 1, -1]]\n\n[[0, 2, -1], [0, 2, -1]]", "line 3: a second board"),
        (
            "  1 2 3\nA 0 1 -\nB 0 1 -\n\n  1 2 3\nA 0 2 -\nB 0 2 -",
            "line 6: .* one board is wanted",
        ),
    ],
)
def test_what_is_not_one_table_is_refused_as_what_it_is(text, message):
    with pytest.raises(PositionError, match=message):
        Position.parse(text)


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("12:00 INFO request took 3 ms\n" * 5_000, PositionError, "no board in it"),
        ("12:00 INFO request took 3 ms\n" * 60_000, LimitError, "50,000 lines"),
        ("0,1," * 2_100_000, LimitError, "8,000,000 characters"),
    ],
    ids=["log", "long log", "long row"],
)
def test_a_long_text_that_is_no_board_is_refused_unsearched(text, error, message):
    with pytest.raises(error, match=message):
        Position.parse(text)
