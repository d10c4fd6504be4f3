import pytest

from sapper.drawing.charts import bar_chart
from sapper.drawing.tables import BoardTable, align_columns
from sapper.prompt.colours import RED, painted


def draw(rows, **options):
    return BoardTable(len(rows[0]), len(rows)).draw(rows, **options)


def test_cells_stand_under_their_numbers_and_blanks_are_kept():
    assert draw(["-1 ", "?2 "]) == ["   1 2 3", "A  - 1  ", "B  ? 2  "]


def test_wide_numbers_and_labels_keep_the_columns_straight():
    lines = draw(["0123456789*"] * 27)
    assert lines[0] == "     1  2  3  4  5  6  7  8  9 10 11"
    assert lines[1] == " A   0  1  2  3  4  5  6  7  8  9  *"
    assert lines[27] == "AA   0  1  2  3  4  5  6  7  8  9  *"


def test_colour_codes_take_no_room():
    mine = painted("*", RED)
    assert draw([["1", mine]], paint_label="<{}>".format) == [
        "  < 1 2>",
        f"<A>  1 {mine}",
    ]


@pytest.mark.parametrize(("width", "height"), [(1, 1), (9, 26), (10, 27), (100, 3)])
def test_the_size_is_known_without_drawing(width, height):
    lines = draw(["-" * width] * height)
    assert {(len(line), len(lines)) for line in lines} == {BoardTable(width, height).size}


@pytest.mark.parametrize("room", [5, 20, 46, 47, 91, 92, 200])
def test_parts_fit_and_hold_every_column_once(room):
    parts = BoardTable(30, 2).parts(room)
    assert [col for part in parts for col in part] == list(range(30))
    assert (len(parts) == 1) == (room >= 92)
    for part in parts:
        lines = draw(["-" * 30] * 2, columns=part)
        assert lines[0].split() == [str(col + 1) for col in part]
        assert max(map(len, lines)) <= room


@pytest.mark.parametrize(
    ("width", "shown"),
    [(22, "Intermediate easy    7"), (16, "Intermediat…   7"), (7, "Inte… …")],
)
def test_columns_stretch_or_are_cut_to_fit(width, shown):
    row = [[("Intermediate", ""), (" easy", "faint")], [("7", "")]]
    lines = align_columns(("*Kind", ">No"), [row], width)
    assert "".join(text for text, _ in lines[1]) == shown


@pytest.mark.parametrize(("width", "shown"), [(12, "扫雷高手   7"), (10, "扫雷…    7")])
def test_a_wide_character_takes_two_columns(width, shown):
    lines = align_columns(("*Kind", ">No"), [[[("扫雷高手", "")], [("7", "")]]], width)
    assert "".join(text for text, _ in lines[1]) == shown


def test_a_sparkline_is_scaled_from_zero():
    assert [bar_chart(values) for values in ([2, 14, 8], [0, 0], [])] == ["▂█▅", "▁▁", ""]
