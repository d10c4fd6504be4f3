import json

import numpy as np
import pytest
from hypothesis import given

from sapper.core.errors import InputError, LayoutError, LimitError
from sapper.core.position import Position
from sapper.labelling import counting
from sapper.labelling.field import Minefield
from sapper.labelling.labels import label
from tests.formats.boards import layouts
from tests.support import DATA, needs_data

EXAMPLE = [
    ".......",
    "1110000",
    "1110000",
    ".*.....",
    "1*11110",
    "1011110",
    "....*..",
    "1122*10",
    "1122110",
    "...*...",
    "001*221",
    "0011221",
    "......*",
    "233211*",
    "2332110",
    "***....",
    "***2011",
    "2422011",
    "*.*....",
    "*8*3000",
    "4843000",
    "***....",
    "***2000",
    "2422000",
]
LAYOUT, LABELS, COUNTS = ("\n".join(EXAMPLE[column::3]) for column in range(3))


@pytest.fixture(params=[3, 20, 1000])
def _any_tiling(request, monkeypatch):
    monkeypatch.setattr(counting, "TILE_CELLS", request.param)


@pytest.mark.usefixtures("_any_tiling")
@pytest.mark.parametrize("text", [LAYOUT, LAYOUT.replace(".", " "), f"A title\n{LAYOUT}\n\n"])
def test_labels_and_counts(text):
    assert label(text) == LABELS
    assert label(text, counts=True) == COUNTS
    for zero in " .\u00b7":
        assert label(text, zero=zero) == LABELS.replace("0", zero)


@given(layouts(variants=True))
def test_labels_are_those_of_the_game_and_make_a_position(layout):
    labelled = label(str(layout))
    assert labelled.replace("\n", "") == layout.labels.decode()
    variant = {"stencil": layout.grid.stencil, "wrap": layout.grid.wrap}
    if labelled.strip("*0\n"):  # With no number above 0, the rows are a layout.
        assert Position.parse(labelled, **variant).mines == layout.mines


def test_arguments_overrule_the_header():
    assert label("3x3 knight\n*..\n...\n...", stencil="CROSS", wrap=True) == "*11\n100\n100"


@pytest.mark.parametrize(
    ("text", "labelled"),
    [("", ""), ("\n", ""), ("\n\n", "\n"), ("**\n**", "**\n**"), ("*\n\n", "*\n1"), (" ", "0")],
)
def test_boards_that_are_no_layout(text, labelled):
    assert label(text) == labelled


@pytest.mark.parametrize(
    ("rows", "labelled"), [([], []), ([""], [""]), ([" *  ", "    "], ["1*1 ", "111 "])]
)
def test_rows_give_rows(rows, labelled):
    assert label(rows, zero=" ") == labelled


@pytest.mark.usefixtures("_any_tiling")
def test_a_count_above_nine_spaces_out_the_whole_board():
    square = "11111\n11111\n11x11\n11111\n11111"
    text = "****...\n**.*...\n****..."
    assert label(text, stencil=square, zero="\u00b7").splitlines() == [
        " *  *  *  *  5  3  \u00b7",
        " *  * 11  *  5  3  \u00b7",
        " *  *  *  *  5  3  \u00b7",
    ]
    assert label(text, stencil=square, counts=True).splitlines()[1] == " 7 10 11  7  5  3  0"
    assert label("****.\n****.\n****.", stencil=square) == "****6\n****6\n****6"


def test_a_board_too_large_for_a_game():
    text = ("." * 4100 + "\n") * 4099 + "*" + "." * 4099
    assert label(text)[-4100:].startswith("*10")


@pytest.mark.parametrize(
    "data",
    [
        b".*.\n..*",
        b".*.\n..*\n\n\n",
        b".*.\r\n..*\r\n",
        b"\xef\xbb\xbf3x2/2\r\n.*.\r\n..*",
        b" * \n  *\n",
    ],
)
def test_a_clean_file_is_labelled_from_its_own_bytes(data):
    cells = Minefield.in_place(data).cells
    assert np.shares_memory(cells, np.frombuffer(data, np.uint8))
    assert np.argwhere(cells == ord("*")).tolist() == [[0, 1], [1, 2]]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("..*\n..\n....", LayoutError, "line 2, column 3: this row has 2 cells"),
        ("..*\n.?.", LayoutError, "line 2, column 2: '\\?' is not a mine"),
        ("..*\n. .", LayoutError, "line 2, column 2: a cell is missing"),
        ("3x1/2\n..*", LayoutError, "says 2 mines"),
        ("3x2/1\n..*", LayoutError, "says 2 rows"),
        ("30000x30000\n*", LimitError, "the limit for labelling"),
    ],
)
def test_a_fault_is_named(text, error, message):
    with pytest.raises(error, match=message):
        label(text)


@pytest.mark.parametrize("zero", ["", "00", "\n"])
def test_a_zero_is_one_character(zero):
    with pytest.raises(InputError, match="one character"):
        label("*.", zero=zero)


@needs_data
@pytest.mark.parametrize("suite", ["minesweeper", "flower-field"])
def test_the_exercism_suites(sapper, suite):
    cases = json.loads((DATA / "label" / f"{suite}.json").read_text(encoding="utf-8"))["cases"]
    assert len(cases) >= 12
    for case in cases:
        (rows,), expected = case["input"].values(), case["expected"]
        assert label(rows, zero=" ") == expected
        assert label("\n".join(rows), zero=" ") == "\n".join(expected)
        outcome = sapper("label", "--zero", " ", stdin="".join(f"{row}\n" for row in rows))
        assert (outcome.code, outcome.out.splitlines()) == (0, expected)
