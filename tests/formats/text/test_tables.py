"""The first stage: wherever the table is, the same cells are found."""

import random

import numpy as np
import pytest

from sapper import Layout, LayoutError, Position, PositionError, read_position
from sapper.formats.document import Given
from tests.formats.boards import read_content
from tests.formats.styles import FORMS, offered, played, read_layout_back, read_position_back

ROWS = ["001-", "001-"]
CODES = np.array([[0, 0, 1, -1]] * 2)


def read(text, wanted="position", **given):
    return read_content(text.encode(), wanted, Given(**given))


@pytest.mark.parametrize("form", FORMS)
def test_a_real_board_is_found_in_every_form(form):
    dice = random.Random(form)
    game = played(dice)
    assert read_position_back(game, "? 0 F", form, dice)[0] == "right"
    assert read_layout_back(game.layout, "x .", form, dice)[0] == "right"


@pytest.mark.parametrize(
    "text",
    [
        *(spell(CODES.astype(kind)) for spell in (str, repr) for kind in (np.int8, float)),
        repr(np.where(CODES < 0, np.nan, CODES)),
        repr(np.array([list(row) for row in ROWS])),
        repr([list(row) for row in CODES]),
        "[[0 0\n  1 -1]\n [0 0\n  1 -1]]",
        "int[][] board = {{0,0,1,-1},\n{0,0,1,-1}};",
        "(stuck here)\n((0, 0, 1, None), (0, 0, 1, None))",
        "[[0, 0,  # the left half\n  1, -1],\n [0, 0, 1, -1]]",
        "  1234\nA 001-\nB 001-",
        "[001-]\n[001-]",
        "'001-',\n'001-'",
        "[help] stuck\n001-\n001-",
        "`001-`\n`001-`",
        "Row 1: 0 0 1 -\nRow 2: 0 0 1 -",
        "0.000000e+00 0.000000e+00 1.000000e+00 -1.000000e+00\n" * 2,
        "     0    1  2    3\n0  0.0  0.0  1  NaN\n1  0.0  0.0  1  NaN\n\n[2 rows x 4 columns]",
        "Unnamed: 0,0,1,2,3\n0,0.0,0.0,1.0,\n1,0.0,0.0,1.0,",
        "0 1 2 3\n0  0 0 1 -\n1  0 0 1 -",
        "| A | B | C | D |\n|---|---|---|---|\n| 0 | 0 | 1 | - |\n| 0 | 0 | 1 | - |",
        "| **0** | `0` | 1 | \\- |\n|:--|:-:|--:|---|\n| 0 | 0 | 1 | - |",
        "| 0 | 0 | 1 | - |\n|-|-|-|-|\n| 0 | 0 | 1 | - |",
        "0|0|1|?\n-|-|-|-\n0|0|1|?",
        "c1,c2,c3,c4\n0,0,1,-\n0,0,1,-",
        "A 001-\nB 001-",
        "1: 001-\n2: 001-",
        ",0,1,2,3\n0.0,0,0,1,-\n1.0,0E+00,0,1,-",
        "Report,,,\n,,,\n0,0,1,\n0,0,1,\n,,,",
        "Report||\n||\n| 0 | 0 | 1 | ? |\n|---|---|---|---|\n| 0 | 0 | 1 | ? |",
        "  1 2 3 4\nA 001-\nB 0 0 1 -",
        "2 0 0 1 -\n1 0 0 1 -\n  a b c d",
        "  a b c d\n1 0 0 1 - 1\n2 0 0 1 - 2\n  a b c d",
        "y/x 0 1 2 3\n0   0 0 1 -\n1   0 0 1 -",
        " 1234\n1001-\n2001-",
        "  1 2 3 4\n\nA 0 0 1 -\n\nB 0 0 1 -",
        "  1 2 3 4\nA 0 0 1 -   Open every cell\nB 0 0 1 -",
        "-------\n0 0 1 -\n0 0 1 -\n-------",
        "------\n|001-|\n|001-|\n------",
        "--------\n001-\n001-",
        "***********\n* 0 0 1 - *\n* 0 0 1 - *\n***********",
        "Hard\n----\n001-\n001-",
        "A hard one\n----\n001?\n001?",
        "Board\n-----\n001-\n001-",
        "2 4\n001-\n001-",
        "n = 3\n001-\n001-",
        "0,1,2,3,4\n1,0,0,1,-\n2,0,0,1,-",
        "Mines left to mark: 3\n001-\n001-",
        "| 0 0 1 -1 |\n| 0 0 1 -1 |",
        ":zero::zero:<:one:123>:black_square:\n⓪0\ufe0f\u20e3❶:hidden:",
    ],
)
def test_the_same_cells_are_found(text):
    assert read(text).position.rows == Position.parse(text).rows == ROWS


@pytest.mark.parametrize(
    "text",
    [
        *(f"{line}\n001-\n001-" for line in ("1", "4 2 1", "4x2x1", "4x2, 1 mine", "Mines,1,,")),
        *(f"001-\n001-\n\n{line}" for line in ("1", "1 mine", "# total = 1", "mine_count: 1")),
        "💣: 1\n001⬜\n001⬜",
        "Mines left: 1\n001-\n001-",
        "1\n  1 2 3 4\n1 0 0 1 -\n2 0 0 1 -",
        "4x2/1\n[[0, 0, 1, -1], [0, 0, 1, -1]]",
        '{"mines": 1, "board": [[0, 0, 1, null], [0, 0, 1, null]]}',
    ],
)
def test_a_mine_total_is_found(text):
    assert read(text).position == Position.parse(ROWS, 1)


def test_the_mines_left_make_a_total_with_the_flags():
    assert read("Mines left: 1\n1F--\n11--").position.mine_total == 2


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Help me\n----\n001-", ["----", "001-"]),
        ("Mines: 1\n--------\n111-----", ["--------", "111-----"]),
        ("Map\n\n---\n\n-1-\n\n---", ["---", "-1-", "---"]),
        ("1 x 1 x 1\nx x x x x", ["1-1-1", "-----"]),
        ("| # | 1 | 0 |\n| 1 | 1 | 0 |", ["-10", "110"]),
        ("- 1 2 3\n1 2 - -\n2 - - -", ["-123", "12--", "2---"]),
        ("1,-\n2,-", ["1-", "2-"]),
        ("1|-\n2|-\n-|-", ["1-", "2-", "--"]),
        ("EEEE\nEE1E", ["----", "--1-"]),
        ("||1||\n|1|1|1|", ["-1-", "111"]),
    ],
)
def test_a_row_that_looks_like_something_else_is_kept(text, rows):
    assert read(text).position.rows == rows


@pytest.mark.parametrize(
    ("text", "sizes"),
    [("Map\n---\n-1-\n---", ["3x2", "3x3"]), ("3 x 3" + "\nx x x" * 3, ["3x3", "3x4"])],
)
def test_where_a_line_may_be_a_row_or_not_the_user_gives_the_size(text, sizes):
    with pytest.raises(PositionError, match="several ways") as refusal:
        read(text)
    grids = [read(text, signs=signs).position.grid for signs in offered(refusal.value)]
    assert [f"{grid.width}x{grid.height}" for grid in grids] == sizes


def test_labels_that_are_not_sappers_names_get_a_note():
    assert "not by these labels" in read("  a b c\n1 0 1 -\n2 0 1 -").notes[0]
    assert not read("  1 2 3\nA 0 1 -\nB 0 1 -").notes


def test_an_empty_heading_may_be_a_row_where_blanks_are_cells():
    text = "| | |\n|---|---|\n|*| |\n| | |"
    with pytest.raises(LayoutError, match="several ways") as refusal:
        Layout.parse(text)
    found = [Layout.parse(text, signs=signs).rows for signs in offered(refusal.value)]
    assert found == [["*.", ".."], ["..", "*.", ".."]]


@pytest.mark.parametrize("text", ["cut: top,left\n01-\n01-", "01-\n01-\nCUT left top"])
def test_a_line_names_the_cut_edges(text):
    assert set(read(text).position.cut) == {"top", "left"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[0, 1, -1],\n [0, 1]]", "line 2, column 3: this row has 2 cells, but line 1 has 3"),
        ("[[0, 1, -1],\n [0, 1, -1]", "line 2: this list is cut short"),
        ("[[0, 1, 'what']]", "line 1, column 10: 'what' is not a number"),
        (str(np.zeros((40, 40), int)), "printed with ... for a part of it"),
        ("   0  ...  29\n0  1  ...  -1\n\n[1 rows x 30 columns]", "printed with ... for a part"),
        ("0 0 1 -1\n0 1 -1", "line 2, column 4: this row has 3 cells"),
        ("  1 2 3\nA 0 1 -\nC 0 1 -", "line 3: this row's label does not follow"),
        ("a b c\n- - 1 0\n- - 1 0", "line 2, column 4: this row has 4 cells"),
        ("01-\n01-\n===\n01-\n01-", "line 4: a second board begins here"),
        ("001-\n001-\n---", "line 3, column 4: this row has 3 cells"),
        ("0,1,-\n0,n/a,-", "line 2, column 3: 'n/a' is not a number"),
        ("2x2\n...\n...", "line 2, column 3: this row has 3 cells, but the header says 2"),
        ("1 2,3\n- - 1\n- - 1", "line 1, column 4: ',' stands between some cells"),
        ("  1 2 3\nA good one\n- 1 -", "line 2"),
        ("0 1 2\n0  1\n1 - - -", "line 2"),
        ("  a b\n1 1 -\n2 1 -\nthen\n  1 2\nA 1 -\nB 1 -", "line 5: a second board"),
        (",1,2,3,4\nA,0,0,1,-,-\nB,0,0,1,-", "line 2: this row has more cells than the 4 labels"),
        ("[[0, 1, ..., -1]]", "printed with ... for a part"),
        ("  \\\n01-\n01-", "line 1, column 3"),
        ("BOOM\n1-1.", "line 1, column 1: 'B'"),
        ("-1-\n-1-\n3x2/1\n-1-", "line 3: this is not a row"),
    ],
)
def test_what_is_no_table_gets_its_reason(text, message):
    with pytest.raises(PositionError, match=message):
        read_position(text.encode())


def test_a_frame_keeps_the_blank_cells_of_a_layout():
    assert Layout.parse("+---+\n| * |\n|   |\n+---+").rows == [".*.", "..."]
    assert Layout.parse("| * |\n|*  |").rows == [".*.", "*.."]
    assert Layout.parse("#####\n#.*.#\n#####").rows == [".*."]


def test_a_lone_number_must_be_a_layouts_total():
    assert Layout.parse("2\n.*.\n*..").mine_total == 2
    with pytest.raises(LayoutError):
        Layout.parse("3\n.*.\n*..")


def test_row_labels_need_not_be_padded_to_one_width():
    text = "".join(f"{row} 0 1 -\n" for row in range(1, 12))
    assert read(text).position.rows == ["01-"] * 11


def test_a_rule_in_pieces_is_no_row_among_negative_numbers():
    assert read("--  --  --\n-1   1   0\n-1   1   0\n--  --  --").position.rows == ["-10"] * 2


def test_a_python_dictionary_gives_its_board_and_total(sapper):
    outcome = sapper("solve", "--json", stdin="{'mines': 1, 'board': [[0, 1, -1], [0, 1, -1]]}\n")
    assert '"position": ["01-", "01-"], "mine_total": 1' in outcome.out
