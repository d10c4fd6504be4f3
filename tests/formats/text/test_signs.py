"""The second stage: what signs are taken to mean, and what is said about it."""

import random
import shlex

import pytest

from sapper import (
    InputError,
    Layout,
    LayoutError,
    Position,
    PositionError,
    label,
    read_any,
    read_layout,
    read_position,
)
from sapper.formats.document import Given
from sapper.formats.reading import read_content
from tests.formats.styles import (
    LAYOUT_SIGNS,
    POSITION_SIGNS,
    played,
    read_layout_back,
    read_position_back,
)
from tests.support import needs_data, samples

# With these, the manual takes every cell without a number for covered, which fits and so stands.
MANUAL_STANDS = {"- _ F", "# - F", "? - *"}


def read(text, wanted="position", **given):
    return read_content(text.encode(), wanted, Given(**given))


@pytest.mark.parametrize("signs", POSITION_SIGNS)
def test_a_real_position_is_read_in_every_convention(signs):
    dice = random.Random(signs)
    result = read_position_back(played(dice), signs, "csv", dice)[0]
    assert result == "right" or (result == "noted" and signs in MANUAL_STANDS)


@pytest.mark.parametrize("signs", LAYOUT_SIGNS)
def test_a_real_layout_is_read_in_every_convention(signs):
    dice = random.Random(signs)
    assert read_layout_back(played(dice).layout, signs, "csv", dice)[0] == "right"


@pytest.mark.parametrize(
    ("text", "manual", "option", "other"),
    [
        ("..1?\n..11", ["001-", "0011"], "covered=. flag=?", ["--1F", "--11"]),
        ("_1-\n_1-", ["-1-", "-1-"], "zero=_", ["01-", "01-"]),
        ("X1O\n11O", ["-1o", "11o"], "zero=O", ["-10", "110"]),
        ("???\n?2X\n??X", ["---", "-2-", "---"], "mine=X", ["---", "-2*", "--*"]),
    ],
)
def test_the_manual_stands_and_a_reading_as_likely_is_named(text, manual, option, other):
    content = read(text)
    assert content.position.rows == manual
    assert content.notes[0].endswith(f'give --signs "{option}"')
    told = read(text, signs=option)
    assert (told.position.rows, told.notes) == (other, ())


@pytest.mark.parametrize(
    "text", ["001-\n002F\n001-", "..1#\n..1#", "  1?\n  1?", "1*1\n111", "1-F"]
)
def test_an_ordinary_position_gets_no_note(text):
    assert not read(text).notes


@pytest.mark.parametrize(
    ("text", "rows", "said"),
    [
        ("--1.\n112.\n....", ["001-", "112-", "----"], "'-' as zero"),
        ("001**\n112**\n*****", ["001--", "112--", "-----"], "'*' as covered"),
        ("  001  \n  112  \n       ", ["001--", "112--", "-----"], "a blank as covered"),
        ("01F*\n011*\n001*\n001*", ["01F-", "011-", "001-", "001-"], "'*' as covered"),
        ("0,1,\n0,1,\n0,1,\n0,1,\n0,1,", ["01-"] * 5, "a blank as covered"),
        ("0 1 10\n0 1 11\n0 1 10\n0 1 10\n0 1 10", ["01-", "01F", *["01-"] * 3], "'10' as covered"),
        ("1$$\n$$$", ["1--", "---"], "'$' as covered"),
    ],
)
def test_where_the_manual_does_not_fit_another_reading_is_taken_and_named(text, rows, said):
    content = read(text, mine_total=2)
    assert content.position.rows == rows
    assert said in content.notes[0]


def test_the_mine_total_helps_to_choose():
    assert read("?1.\n11.\n...", mine_total=1).position.rows == ["-10", "110", "000"]
    assert read("?1..\n11..\n....", mine_total=2).position.rows == ["F1--", "11--", "----"]


def test_a_cut_is_heeded_in_what_fits():
    assert read("..2#\n..3#", cut=frozenset({"top", "bottom"})).position.rows == ["002-", "003-"]


@pytest.mark.parametrize("text", ["-3-\n111", "*1*", "*0\n--", "3x3\n***\n*2*\n111", "..4#\n..1#"])
def test_a_contradiction_is_left_for_the_solver_to_explain(text):
    rows = text.removeprefix("3x3\n").replace(".", "0").replace("#", "-").split()
    assert read(text).position.rows == rows


def test_an_unlikely_reading_that_alone_fits_is_named():
    content = read("**1*\n111*\n001*")
    assert content.position.rows == ["**1*", "111*", "001*"]
    assert "fits only with '*' as covered" in content.notes[0]


def test_between_two_readings_as_likely_the_user_is_asked():
    with pytest.raises(PositionError, match=r'give --signs "covered=\S zero=\S" or --signs "zero='):
        read("⬜1🟦\n⬜1🟦")
    with pytest.raises(LayoutError, match='give --signs "mine=#" or --signs "mine=x"'):
        read("x#\n#x", "layout")


@pytest.mark.parametrize(
    "text", [".x.\n...", "ox\noo", "-#-\n---", "x  \n  x", "[[True, False]]", "010\n000\n001"]
)
def test_rows_of_two_signs_with_no_number_are_a_layout(text):
    with pytest.raises(PositionError, match="this is a layout, and a position is wanted"):
        read(text)
    assert read_any(text.encode()) == Layout.parse(text)


@pytest.mark.parametrize(
    ("text", "noted"), [("F--", False), ("0--", False), ("*--", True), ("0x0", True)]
)
def test_two_signs_may_still_be_a_position(text, noted):
    assert ("may be a layout" in " ".join(read(text).notes)) == noted


@pytest.mark.parametrize(
    ("text", "signs", "rows"),
    [
        ("a1bb\n11bb", "covered=b,flag=a", ["F1--", "11--"]),
        ("a1bc\n11bc", "Covered=bc; flag=a", ["F1--", "11--"]),
        ("0 1 ??\n0 1 ??", "covered=??", ["01-", "01-"]),
        ("01 \n01 ", "covered=' '", ["01-", "01-"]),
        ("1,-1\n1,9", "covered=-1,9", ["1-", "1-"]),
        ("1,-1\n1,9", {"covered": [-1], "mine": 9}, ["1-", "1*"]),
        ("010\n010", "covered=0", ["-1-", "-1-"]),
        ("s1n\n---", "safe=s open=n", ["o1o", "---"]),
        ("..\n.x", "covered=. mine=x", ["--", "-*"]),
        ("3x1x1\nH1?", "covered=H flag=?", ["-1F"]),
    ],
)
def test_the_user_says_what_signs_mean(text, signs, rows):
    assert (
        Position.parse(text, signs=signs).rows
        == read_position(f"{text}\n", signs=signs).rows
        == rows
    )


@pytest.mark.parametrize(
    ("text", "signs", "rows"),
    [
        ("xo\noo", "mine=o", [".*", "**"]),
        ("xo\noo", "safe=x", [".*", "**"]),
        ("01\n11", "mine=0", ["*.", ".."]),
        ("x3\n33", "mine=x", ["*.", ".."]),
        (".. \n ..", "mine=blank", ["..*", "*.."]),
        ("3x1/1\nx1?", "mine=x covered=?", ["*.."]),
    ],
)
def test_the_user_says_which_signs_are_mines(text, signs, rows):
    assert (
        Layout.parse(text, signs=signs).rows == read_layout(f"{text}\n", signs=signs).rows == rows
    )
    assert label(text, signs=signs) == label("\n".join(rows))


@pytest.mark.parametrize(
    ("signs", "message"),
    [
        ("hidden=.", "'hidden' is not a key: choose covered, flag, mine, zero, safe or open"),
        ("covered", "'covered' is not of the form"),
        ("covered=- flag=-", "'-' cannot be both covered and a flag"),
    ],
)
def test_faulty_signs_get_their_reason(signs, message):
    with pytest.raises(InputError, match=f"--signs: {message}"):
        Position.parse("1-", signs=signs)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-Q\n---", "line 1, column 3: 'Q' is not .* give --signs"),
        ("1..\n.~.\n0..", "line 2, column 2: '~' is not"),
    ],
)
def test_a_stray_sign_is_a_fault(text, message):
    with pytest.raises(PositionError, match=message):
        Position.parse(text)


@pytest.mark.parametrize("text", ["---\n---", "?.\n..", "1x\n22", "qq", "1,,\n,,1"])
def test_what_does_not_show_its_mines_is_no_layout(text):
    with pytest.raises(LayoutError, match=r"is not a mine \(\*\)"):
        Layout.parse(text)


def test_a_layout_may_have_one_sign_but_not_none():
    assert Layout.parse("··\n··").rows == ["..", ".."]
    with pytest.raises(LayoutError, match="the layout is empty"):
        Layout.parse([[" "], [" "]])


def test_a_reading_that_is_too_hard_to_count_is_taken_to_fit(monkeypatch):
    text = "..1-\n..1-"
    assert read(text, mine_total=2).position.rows[0] == "--10"
    monkeypatch.setattr("sapper.formats.text.readings._COUNT_STEPS", -1)
    assert read(text, mine_total=2).position.rows[0] == "001-"


def test_numbers_are_checked_in_the_variant_that_is_given():
    assert read_layout(b"x1\n10", stencil="cross").rows == ["*.", ".."]


def test_a_board_too_large_to_count_is_weighed_by_its_numbers_alone():
    text = "\n".join(["--1" + "." * 99] * 100 + ["112" + "." * 99, "." * 102])
    assert read(text).position.rows[0].startswith("001--")


def test_the_library_logs_a_doubt_and_nothing_else(caplog):
    Position.parse("[[0, 1, -1]]")
    Layout.parse("010")
    assert not caplog.messages
    Position.parse("..1?\n..11")
    label("aq\naa")
    assert ["--signs" in message for message in caplog.messages] == [True, True]


def test_every_command_takes_signs_and_prints_notes(sapper, tmp_path):
    (path := tmp_path / "board.txt").write_text("oox\nooo\n")
    told = ("--signs", "mine=x")
    assert sapper("label", path, *told) == (0, "01*\n011\n", "")
    assert sapper("label", path).err.startswith("sapper: note: read 'x' as a mine and 'o' as safe")
    assert sapper("convert", path, "--to", "text", *told) == (0, "3x2/1\n..*\n...\n", "")
    assert "note: read 'x' as a mine" in sapper("classic", "--layout", path).err
    assert "note" not in sapper("classic", "--layout", path, *told).err
    assert '"F1--"' in sapper("solve", "--json", "--signs", "flag=?", stdin="?1..\n11..").out
    assert "--signs was not used" in sapper("label", "5x4:m30fb9", *told).err


@needs_data
@pytest.mark.parametrize(("path", "case"), samples("pasted"))
def test_boards_as_people_paste_them(sapper, path, case, monkeypatch):
    monkeypatch.chdir(path.parent)
    code, out, err = sapper(*shlex.split(case["command"])[1:])
    if "refused" in case:
        assert (code, case["refused"] in err.removeprefix(f"sapper: {path.name}")) == (2, True)
    elif "output" in case:
        assert out == case["output"]
    else:
        rows = ", ".join(f'"{row}"' for row in case["rows"])
        assert f'"position": [{rows}]' in out or (case.get("may_ask") and "--signs" in err)


def test_a_lone_cross_among_noughts_is_no_zero():
    assert read(".1XOO\n.1OOO\n11OOO\nOOOOO").position.rows == ["01*--", "01---", "11---", "-----"]


def test_among_empty_fields_a_hyphen_may_be_a_zero():
    content = read("| | | | | |\n| | | |F| |\n| | |2|1|1|\n| |F|1|-|-|")
    assert content.position.rows == ["-----", "---F-", "--211", "-F100"]
    assert "'-' as zero" in content.notes[0]
