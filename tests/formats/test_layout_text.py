import tracemalloc

import pytest
from hypothesis import given

from sapper.core.errors import BoardError, InputError, LayoutError, LimitError
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from tests.formats.boards import layouts

ROWS = ["..*.", "*...", "...*"]


@pytest.mark.parametrize(
    "text",
    [
        "..*.\n*...\n...*",
        "\n\n..*.  \n*...\t\n...*\n \n\n",
        "..*.\r\n*...\r\n...*\r\n",
        "..*.\r*...\r...*",
        "\ufeff..*.\u2028*...\u00a0\n...*",
        "..*.\n*\u2026\n\u2026*",
        "    ..*.\n    *...\n    ...*",
        "..*.\n\n*...\n\n...*\n",
        "4x3/3\n..*.\n*...\n\n...*",
        "4 X 3\n..*.\n*...\n...*",
        "My board\n\n4x3/3\n\n..*.\n*...\n...*\n\nGood luck!",
        "Maze\n====\n..*.\n*...\n...*",
        "# saved 2024-01-15\n..*.\n*...\n...*",
        "```\n..*.\n*...\n...*\n```",
        ". . * .\n* . . .\n. . . *",
        ".,.,*,.\n*,.,.,.\n.,.,.,*",
        ".; .; *; .;\n*; .; .; .;\n.; .; .; *;\n;;;;",
        'sep=;\n"4x3/3";;;\n".";".";"*";"."\n"*";".";".";"."\n".";".";".";"*"',
        ".\t.\t*\t.\n*\t.\t.\t.\n.\t.\t.\t*",
        "| . | . | * | . |\n| * | . | . | . |\n| . | . | . | * |",
        "|..*.|\n|*...|\n|...*|",
        '"..*.",,\n"*...",,\n"...*",,',
        "  * \n*   \n   *",
        "  *\n*\n   *\n",
        "\t\t*\t\n*\t\t\t\n\t\t\t*",
        ",,*,\n*,,,\n,,,*",
        "4x3/3\n  *     \n*\n   *\n\n\n",
        "A title\n\n  *\n*\n   *\n\nThe end",
    ],
)
def test_every_way_of_saving_a_layout_reads_the_same(text):
    assert Layout.parse(text).rows == ROWS


def test_with_no_dots_every_line_is_a_row():
    assert Layout.parse("\n *\n\n").rows == ["..", ".*", ".."]
    assert Layout.parse("* *").rows == ["*.*"]
    assert Layout.parse("3x2/0\n\n\n").rows == ["...", "..."]


def test_the_header_holds_the_variant_and_the_start():
    layout = Layout.parse("3x3/1 cross wrap start C1\n..*\n...\n...")
    assert (layout.grid, layout.start) == (Grid(3, 3, "cross", wrap=True), (2, 0))


def test_arguments_overrule_the_header():
    layout = Layout.parse("3x3 knight\n..*\n...\n...", stencil="cross", wrap=True)
    assert layout.grid == Grid(3, 3, "cross", wrap=True)


@given(layouts(variants=True))
def test_a_layout_survives_its_text(layout):
    assert Layout.parse(str(layout)) == layout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("..*\n..\n...", "line 2, column 3: this row has 2 cells, but line 1 has 3"),
        ("\n..*\n....", "line 3, column 4: this row has 4 cells, but line 2 has 3"),
        ("..*\n.x.", r"line 2, column 2: 'x' is not a mine \(\*\) or a safe cell"),
        ("..*\n.\x1b.", r"line 2, column 2: '\\x1b'"),
        ("oo*\n*o.\n***", "line 1, column 1: 'o'"),
        ("oops\n..*.", "line 1, column 3: 'p'"),
        ("..* start here\n...", "line 1, column 5: 's'"),
        (".,NaN,*\n.,.,.", "line 1, column 3: 'NaN'"),
        ("..*\nsome words\n...", "line 2: this is not a row"),
        ("only words", "this text has no board in it"),
        ("..*\n. .", "line 2, column 2: a cell is missing"),
        (".,.,*\n.,..", "line 1, column 2: ',' stands between some cells, but not all"),
        ("..*\n...\n\n*..", "line 3: an empty line parts the rows"),
        ("2x1/1\n.*\n\n2x1/1\n*.", "one board is wanted, and this holds 2"),
        ("4x2/1\n..*\n...", "line 2, column 4: this row has 3 cells, but the header says 4"),
        ("3x3/1\n..*\n...", "line 3: the header says 3 rows, but the board has 2"),
        ("3x1/1\n..*\n...", "line 3: the header says 1 row, but the board has 2"),
        ("3x2/1", "the header says 2 rows, but the board has 0"),
        ("2x1/1\n  *", "line 2, column 3: this row has 3 cells, but the header says 2"),
        ("3x2/2\n..*\n...", "the header says 2 mines, but the board has 1"),
        ("2x1 start A2\n.*", "the start cell, A2, is a mine"),
        ("**", "every cell is a mine"),
        ("", "this is empty"),
        ("\n\n", "this is empty"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(LayoutError, match=message):
        Layout.parse(text)


def test_a_faulty_header_names_its_line():
    with pytest.raises(BoardError, match="line 2: 'bishop' cannot follow a size"):
        Layout.parse("\n3x1 bishop\n..*")


@pytest.mark.parametrize(
    "text", ["5000x5000/1\n*", "999999999x999999999\n.", " " * 5000 + "\n" * 5000]
)
def test_a_huge_size_is_refused_before_it_is_built(text):
    tracemalloc.start()
    try:
        with pytest.raises(InputError) as refusal:
            Layout.parse(text)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
    assert refusal.type is LimitError
