import pytest
from hypothesis import given

from sapper.core.errors import LimitError, PositionError
from sapper.core.grid import Grid
from sapper.core.position import Position
from tests.formats.boards import positions, replays

ROWS = ["001-", "002F", "001-"]


@pytest.mark.parametrize(
    "text",
    [
        "001-\n002F\n001-",
        *(f"001{sign}\n002F\n001{sign}" for sign in "?#xXHh_.\u2013"),
        "001-\n002f\n001-",
        "001-\n002!\n001-",
        "001.\n002F\n001-",
        "..1-\n..2F\n..1-",
        "  1-\n  2F\n  1-",
        "  1.\n  2F\n  1.",
        "\n\n  1- \n  2F \n  1- \n\n",
        "    001-\n    002F\n    001-\n    ",
        "0 0 1 -\n0 0 2 F\n0 0 1 -",
        "  0  0  1  -\n  0  0  2  F\n  0  0  1  -",
        "0 0  1 -\n0 0 2 F\n 0 0 1 -",
        "    1 -\n    2 F\n    1 -",
        *(sign.join("001-") + f"\n{sign.join('002F')}\n" + sign.join("001-") for sign in ",;|\t"),
        ",,1,-\n,,2,F\n,,1,-",
        "0, 0, 1, -,\n0, 0, 2, F,\n0, 0, 1, -,\n,,,,",
        "001-\n\n002F\n\n001-",
        "Stuck here:\n\n4x3\n001-\n002F\n001-\nAny ideas?",
        "4x3\n  1-\n  2F\n  1-\n    ",
        "   1 2 3 4\nA      1 -\nB      2 F\nC      1 -",
        "  1 2 3 4\n1 0 0 1 -\n2 0 0 2 F\n3 0 0 1 -",
        "1 2 3 4\na 0 0 1 -\nb 0 0 2 F\nc 0 0 1 -",
        ",1,2,3,4\nA,,,1,-\nB,,,2,F\nC,,,1,-",
        ";1;2;3;4\n1;0;0;1;-\n2;0;0;2;F\n3;0;0;1;-",
    ],
)
def test_every_spelling_reads_the_same(text):
    assert Position.parse(text) == Position(Grid(4, 3), "".join(ROWS))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1.\n..", ["1-", "--"]),
        ("01*\n011", ["01*", "011"]),
        ("1 1", ["11"]),
        ("3x1\n1 1", ["1-1"]),
        ("-1 \n-1 ", ["-10", "-10"]),
        ("-1 \n11 \n   ", ["-10", "110", "000"]),
        ("   \n11 \n-1 ", ["000", "110", "-10"]),
        ("-1 1-\n11 11\n\n11\n-1", ["-101-", "11011", "00000", "11000", "-1000"]),
        ("- 1   1 -\n1 1   1 1", ["-101-", "11011"]),
        ("1x1", ["1-1"]),
        ("1x2\n12x", ["1-2", "12-"]),
        ("1 2 3\n1 - -\n2 - -", ["123", "1--", "2--"]),
        ("  1 2\n1 2 -\n2 - -", ["2-", "--"]),
        ("1\n1", ["1", "1"]),
    ],
)
def test_spaces_dots_and_numbers_are_read_by_what_stands_around_them(text, rows):
    assert Position.parse(text).rows == rows


@pytest.mark.parametrize(
    "text",
    [
        "ooo\no1o\nF--",
        "OOO\nO1O\nF--",
        "  ooo \n  o1o \n  F-- ",
        "o o o\no 1 o\nF - -",
        "Stuck,,\n,,\no,o,o\no,1,o\nF,-,-",
        "Too good to lose\nooo\no1o\nF--\nOoof!",
        "Hooo\n3x3\nooo\no1o\nF--",
        "   1 2 3\nA  o O o\nB  o 1 o\nC  F - -",
    ],
)
def test_an_open_cell_without_a_number_is_told_from_words(text):
    assert Position.parse(text).rows == ["ooo", "o1o", "F--"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Foo\n-1-", ["Foo", "-1-"]),
        ("Foo\n-1--", ["-1--"]),
        ("Foo\n2x1\n-1", ["-1"]),
        ("Foo", ["Foo"]),
        ("  oo\n  1-", ["oo", "1-"]),
    ],
)
def test_a_word_of_signs_is_a_row_only_if_it_is_as_long_as_one(text, rows):
    assert Position.parse(text).rows == rows


def test_arguments_overrule_the_header():
    text = "3x3/2 knight\n-1-\n---\n---"
    assert Position.parse(text) == Position(Grid(3, 3, "knight"), "-1-------", 2)
    assert Position.parse(text, 1, stencil="cross", wrap=True) == Position(
        Grid(3, 3, "cross", wrap=True), "-1-------", 1
    )


@given(positions(variants=True))
def test_a_position_survives_its_text(position):
    assert Position.parse(str(position)) == position


@given(replays())
def test_a_real_position_survives_with_empty_cells_for_zeros(replay):
    position = Position(replay.layout.grid, replay.game(1).position.signs)
    if position.grid.width > 1 and position.signs.strip("0"):
        rows = [",".join(row).replace("0", "") for row in position.rows]
        assert Position.parse("\n".join(rows), signs="zero=blank") == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-1-\n-9-", "line 2, column 2: '9' is not a number"),
        ("-1-\n-1", "line 2, column 3: this row has 2 cells, but line 1 has 3"),
        (" 1-\n 1", "line 2, column 3: this row has 2 cells, but line 1 has 3"),
        ("0 1 -\n0 1", "line 2, column 3: this row has 2 cells"),
        ("1 -,-\n1,-,-", "line 1, column 4: ',' stands between some cells"),
        ("-1-\n---\n\n---", "line 3: an empty line parts the rows"),
        ("Nah,1,-\n0,1,-", "line 1, column 1: 'Nah'"),
        ("3x3\n-1-\n---", "line 3: the header says 3 rows, but the board has 2"),
        ("2x2\n111\n11", "line 2, column 3: this row has 3 cells, but the header says 2"),
        ("   1 2 3\nA  - 9 1", "line 2, column 6: '9' is not a number"),
        ("  1 2 3\n1 2 - -\n- - - -", "line 1, column 1: a cell is missing"),
        ("   1 2 3\nA  -  1", "line 2, column 7: this cell stands under no column's label"),
        ("4x1/1\n   1 2 3\nA  - 1 -", "line 3, column 4: this row has 3 cells, but the header"),
        ("   1 2\nA  - 1\nB  - 1\n\n   3 4\nA  - -", "line 6: this part .* does not have 2 rows"),
        ("ooo\n-1--", "line 2, column 4: this row has 4 cells, but line 1 has 3"),
        ("", "this is empty"),
        ("3x3/1\n", "the position is empty"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(PositionError, match=message):
        Position.parse(text)


@pytest.mark.parametrize("text", ["5000x5000/1\n-", "1 " + "1" * 5000 + "\n1" * 5000])
def test_a_huge_size_is_refused(text):
    with pytest.raises(LimitError):
        Position.parse(text)


def test_a_line_that_gives_the_mine_total_is_heeded():
    assert Position.parse("Mines: 1\n-1-\n-1-") == Position.parse("3x2/1\n-1-\n-1-")


def test_a_size_line_is_not_taken_for_a_row():
    assert Position.parse("2 3\n-1-\n-1-").rows == ["-1-", "-1-"]


def test_colour_codes_are_dropped():
    assert Position.parse("\x1b[1;32m-\x1b[0m1-").rows == ["-1-"]


def test_an_open_cell_without_a_number_is_neither_covered_nor_a_number():
    position = Position.parse("o1-")
    assert (position.covered, position.number((0, 0)), position.number((0, 1))) == (
        {(0, 2)},
        None,
        1,
    )


def test_ordinary_writing_is_not_blamed_letter_by_letter():
    with pytest.raises(PositionError, match="this text has no board in it"):
        Position.parse("See you at 8 tomorrow")
