"""The second stage: what signs are taken to mean, and what is said about it."""

import json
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
from tests.formats.boards import read_content
from tests.formats.styles import (
    LAYOUT_SIGNS,
    POSITION_SIGNS,
    offered,
    played,
    read_layout_back,
    read_position_back,
)
from tests.support import needs_data, samples


def read(text, wanted="position", **given):
    return read_content(text.encode(), wanted, Given(**given))


@pytest.mark.parametrize("signs", POSITION_SIGNS)
def test_a_real_position_is_read_in_every_convention(signs):
    dice = random.Random(signs)
    assert read_position_back(played(dice), signs, "csv", dice)[0] == "right"


@pytest.mark.parametrize("signs", LAYOUT_SIGNS)
def test_a_real_layout_is_read_in_every_convention(signs):
    dice = random.Random(signs)
    assert read_layout_back(played(dice).layout, signs, "csv", dice)[0] == "right"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("?1..\n11..", [["F1--", "11--"], ["-100", "1100"]]),
        ("_1-\n_1-", [["01-", "01-"], ["-10", "-10"]]),
        ("X1O\n11O", [["-10", "110"], ["F1-", "11-"]]),
        ("⬜1🟦\n⬜1🟦", [["-10", "-10"], ["01-", "01-"]]),
        (" 1..", [["01--"], ["-100"]]),
    ],
)
def test_two_flawless_readings_stop_and_each_can_be_pasted(text, readings):
    with pytest.raises(PositionError, match="can be read in several ways") as refusal:
        read(text)
    assert [read(text, signs=signs).position.rows for signs in offered(refusal.value)] == readings


def test_the_command_line_offers_flags_that_a_shell_takes_as_they_are(sapper):
    text = "!1$$\n11$$\n"
    code, out, err = sapper("solve", "--json", stdin="?1$$\n11$$\n")
    assert (code, "--signs 'covered=$ flag=?' or --signs 'covered=? zero=$'" in out + err) == (2, 1)
    assert (
        '"F1--"' in sapper("solve", "--json", *shlex.split("--signs 'covered=$'"), stdin=text).out
    )


def test_two_signs_that_are_as_likely_a_mine_stop():
    with pytest.raises(LayoutError, match='give signs="mine=x" or signs="mine=#"'):
        read("x#\n#x", "layout")


@pytest.mark.parametrize("text", ["001-\n002F\n001-", "001#\n001#", "001?", "1*1\n111", "1-F"])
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
def test_the_one_flawless_reading_is_taken_and_named(text, rows, said):
    content = read(text, mine_total=2)
    assert content.position.rows == rows
    assert said in content.notes[0]


@pytest.mark.parametrize("flag", [*"*#xXM☠+@💣", "-2", "mine"])
@pytest.mark.parametrize("covered", ".?H")
def test_another_programs_flag_is_never_a_known_mine(flag, covered):
    rows = [["0", "1", flag, covered], *[["0", "1", covered, covered]] * 4]
    position = read("\n".join(map(" ".join, rows))).position
    assert position.rows == ["01F-", *["01--"] * 4]


def test_sappers_own_star_is_a_known_mine_even_where_it_is_wrong():
    assert read("01*-\n01--\n01--").position.mines == read("--*\n--0").position.mines == {(0, 2)}


def test_the_mine_total_and_the_cut_say_what_is_flawless():
    assert read("?1..\n11..\n....", mine_total=2).position.rows == ["F1--", "11--", "----"]
    with pytest.raises(PositionError, match="no reading of this fits its numbers: give signs="):
        read("--5#\n--5#")
    assert read("--5#\n--5#", cut="all").position.rows == ["--5F", "--5F"]


def test_a_wrong_flag_is_no_reason_to_stop_where_the_zeros_show_the_reading():
    assert read("..1F#\n..1F#\n..1##").position.rows == ["001F-", "001F-", "001--"]


@pytest.mark.parametrize("text", ["-3-\n111", "*0\n--", "3x3\n***\n*2*\n111", "004#\n001#"])
def test_a_contradiction_is_left_for_the_solver_to_explain(text):
    assert read(text).position.rows == text.removeprefix("3x3\n").replace("#", "-").split()


@pytest.mark.parametrize(
    "text", [".x.\n...", "ox\noo", "-#-\n---", "x  \n  x", "[[True, False]]", "010\n000\n001"]
)
def test_rows_of_two_signs_with_no_number_are_a_layout(text):
    with pytest.raises(PositionError, match="this is a layout, and a position is wanted"):
        read(text)
    assert read_any(text.encode()) == Layout.parse(text)


@pytest.mark.parametrize("text", ["F--", "0--", "*--"])
def test_two_of_sappers_signs_are_still_a_position(text):
    assert read(text).position.rows == [text]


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
        ("hidden=.", "'hidden' is not a key: choose covered, flag, mine, zero, safe, open or size"),
        ("size=big", "the size is WIDTHxHEIGHT"),
        ("covered", "'covered' is not of the form"),
        ("covered=- flag=-", "'-' cannot be both covered and a flag"),
    ],
)
def test_faulty_signs_get_their_reason(signs, message):
    with pytest.raises(InputError, match=f"signs=: {message}"):
        Position.parse("1-", signs=signs)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-Q\n---", "line 1, column 3: 'Q' is not .* give signs="),
        ("01*-\n01#-\n01--", "line 2, column 3: '#' is not"),
        ("01--\n01//", "line 2, column 3: '/' is not"),
        ("1._\n1~.\n._~", "it is not clear what these signs mean: give signs="),
        ("1..\n.~.\n0..", "line 2, column 2: '~' is not"),
    ],
)
def test_a_stray_sign_is_a_fault(text, message):
    with pytest.raises(PositionError, match=message):
        Position.parse(text)


@pytest.mark.parametrize("text", ["---\n---", "?.\n..", "1x\n22", "qq"])
def test_what_does_not_show_its_mines_is_no_layout(text):
    with pytest.raises(LayoutError, match=r"is not a mine \(\*\)"):
        Layout.parse(text)


def test_a_layout_may_have_one_sign():
    assert Layout.parse("··\n··").rows == ["..", ".."]
    assert Layout.parse("1,,\n,,1").rows == ["*..", "..*"]


def test_numbers_are_checked_in_the_variant_that_is_given():
    assert read_layout(b"x1\n10", stencil="cross").rows == ["*.", ".."]


def test_a_board_too_large_to_count_is_weighed_by_its_numbers_alone():
    text = "\n".join(["--1" + "." * 99] * 100 + ["112" + "." * 99, "." * 102])
    assert read(text).position.rows[0].startswith("001--")


def test_every_command_takes_signs_and_prints_notes(sapper, tmp_path):
    (path := tmp_path / "board.txt").write_text("oox\nooo\n")
    told = ("--signs", "mine=x")
    assert sapper("label", path, *told) == (0, "01*\n011\n", "")
    assert sapper("label", path).err == "sapper: note: read 'o' as safe and 'x' as a mine\n"
    assert sapper("convert", path, "--to", "text", *told) == (0, "3x2/1\n..*\n...\n", "")
    assert "'x' as a mine" in sapper("classic", "--layout", path).err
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


@needs_data
@pytest.mark.parametrize(("path", "case"), samples("notations"))
def test_notations_that_are_found_in_public(sapper, path, case):
    is_position = case["command"] == "solve"
    code, out, err = sapper(case["command"], path, *["--json"] * is_position)
    if code or case["rows"] is None:
        assert (code, case.get("names", "") in out + err) == (2, True)
        assert case["rows"] is None or case.get("may_stop")
    elif is_position:
        found, true = ("/".join(it) for it in (json.loads(out)["position"], case["rows"]))
        assert found.replace("F", "-") == true.replace("F", "-")
    else:
        assert out.split() == label(case["rows"])


def test_a_lone_cross_among_noughts_is_no_zero():
    assert read(".1XOO\n.1OOO\n11OOO\nOOOOO").position.rows == ["01F--", "01---", "11---", "-----"]


def test_among_empty_fields_a_hyphen_may_be_a_zero():
    content = read("| | | | | |\n| | | |F| |\n| | |2|1|1|\n| |F|1|-|-|")
    assert content.position.rows == ["-----", "---F-", "--211", "-F100"]
    assert "'-' as zero" in content.notes[0]
