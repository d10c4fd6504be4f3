import io

import pytest

from sapper.core.errors import FileError, FormatError, InputError, LayoutError, LimitError
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.formats.reading import read_any, read_layout, read_position, read_replay
from sapper.formats.share_code import write_code

LAYOUT = Layout.parse("....*\n.**..\n.....\n.....")
CODE = write_code(LAYOUT)
RAWVF = "Width: 5\nHeight: 4\nMines: 3\nBoard:\n0000*\n0**00\n00000\n00000\n"
SPELLINGS = [
    str(LAYOUT),
    CODE,
    "5x4:m30fb9",
    "5x4n3a:u0b000",
    "5x4:0b000",
    "?b=54&m=1c00",
    "https://example.org/#/game/board-editor?x=1&m=1c&b=54",
    "05 04 00 03 04 00 01 01 02 01",
    "05 04 00 03 04 00\n01 01 02 01",
    "4 5\n....*\n.**..\n.....\n.....\n0 0",
    "5x4x3\nHHHH?\nHF?HH\nHHHHH\nHHHHH",
    "1222*\n1**21\n12210\n00000",
    RAWVF,
]
SAVED = {
    "as it is": str.encode,
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "by notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "under a title": lambda text: f"Zo\u00eb's board, 12:30\n\n{text}\n\n".encode("cp1252"),
    "with stray spaces": lambda text: "".join(f" {x}  \n" for x in text.splitlines()).encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "by a spreadsheet": lambda text: "".join(f'"{x}";;\r\n' for x in text.splitlines()).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("text", SPELLINGS)
def test_a_layout_is_known_by_its_content_however_it_was_saved(text, saved):
    assert read_layout(SAVED[saved](text)) == LAYOUT


@pytest.mark.parametrize("text", [text for text in SPELLINGS if text != CODE])
def test_capitals_mean_nothing_outside_a_code(text):
    assert read_layout(text.upper().encode()) == LAYOUT


@pytest.mark.parametrize(
    "source",
    [
        bytes.fromhex("05040003040001010201"),
        bytearray(CODE.encode()),
        CODE,
        f"{CODE[:9]}\n{CODE[9:]}",
        f"{CODE}\nEnjoy",
        f"Try this: {CODE}.\n",
        "5x4:m30fb9",
        "Game ID: 5x4:m30fb9\n",
        "?b=54&m=1c00",
        "b=0504&m=1c",
        "See (https://example.org/?b=54&m=1c00).\n",
        f"https://example.org/boards\n{LAYOUT}",
        f"{CODE}\n{LAYOUT}",
        str(LAYOUT),
    ],
)
def test_content_can_stand_in_for_a_file(source):
    assert read_layout(source) == LAYOUT


def test_paths_and_open_files_are_read(tmp_path):
    path = tmp_path / "board.mine"  # The content decides, not the name.
    path.write_text(CODE)
    for source in (path, str(path), io.StringIO(CODE), io.BytesIO(CODE.encode())):
        assert read_layout(source) == LAYOUT


def test_a_file_comes_before_a_code_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / CODE).write_text(".*")
    assert read_layout(CODE).rows == [".*"]
    with pytest.raises(FileError, match="no such file"):
        read_layout("sap1board.txt")


def test_arguments_overrule_the_source():
    assert read_layout(CODE, stencil="cross", wrap=True).grid == Grid(5, 4, "cross", wrap=True)
    assert read_position("2x1x1\n1H", mine_total=0, stencil="knight") == Position(
        Grid(2, 1, "knight"), "1-", 0
    )


@pytest.mark.parametrize(
    ("text", "kind"), [(CODE, Layout), (" *\n", Layout), ("1-\n", Position), (RAWVF, Replay)]
)
def test_read_any_gives_what_the_source_is(text, kind):
    assert type(read_any(text)) is kind


@pytest.mark.parametrize(
    ("text", "rows", "total"),
    [
        ("3x2x2\n1Mm\n12h\nSeed = 279\n12", ["1F-", "12-"], 2),
        ("3 X 2 X 2\r\n1,f,?\r\n1,2,H", ["1F-", "12-"], 2),
        ("5x2x1\n1F100\n11100", ["1F100", "11100"], 1),
        ("1x1x1\nx111x", ["1-1-1", "-111-"], None),
        ("2\n3\n1.. \n.2.", ["1--", "-2-"], None),
        ("# A puzzle\n2\n\n3\n1 . .\n. 2 .\n", ["1--", "-2-"], None),
        ("1 1\n. .", ["11", "--"], None),
        ("11\n11\n..", ["11", "11", "--"], None),
        ("...\n...", ["---", "---"], None),
        ("3x1/2\n.*.", ["-F-"], 2),
        ("01*\n011", ["01*", "011"], None),
        (RAWVF + "0.0 lr 1 4", ["-----", "---21", "12210", "00000"], 3),
    ],
)
def test_positions_from_elsewhere(text, rows, total):
    position = read_position(text)
    assert (position.rows, position.mine_total) == (rows, total)


def test_a_row_that_looks_like_a_faulty_header_is_a_row():
    assert read_any("1x1\n111\n").rows == ["1-1", "111"]


def test_a_mine_file_is_a_layout_only_if_its_marks_fit_its_numbers():
    assert read_layout("3x1x1\nF1H").rows == ["*.."]
    for text in ("4x1x1\nH1HF", "3x1x2\nF1H"):
        with pytest.raises(LayoutError, match="does not show every mine"):
            read_layout(text)


def test_an_mbf_that_looks_like_text_is_still_read():
    cells = [(col, row) for row in range(32, 127) for col in range(32, 127)][:0x2020]
    data = bytes([127, 127, 0x20, 0x20, *(side for cell in cells for side in cell)])
    assert read_layout(data).mines == {(row, col) for col, row in cells}


def test_two_formats_that_differ_are_settled_by_the_user():
    with pytest.raises(FormatError, match='give source_format="hakank" or source_format="text"'):
        read_any(b"1\n1\n.")
    assert read_any(b"1\n1\n.", "text").rows == ["1", "1", "-"]
    assert read_any(b"1\n1\n.", "HAKANK").rows == ["-"]


def test_a_layout_is_a_position_only_on_the_users_word():
    assert read_position("..*\n", "text").rows == ["--F"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_position, "..*\n...", "this is a layout, and a position is wanted"),
        (read_position, CODE, "this is a layout, and a position is wanted"),
        (read_layout, "-1-\n", "line 1, column 2: '1' .* reads as a position"),
        (read_layout, "..*\n.o.", r"line 2, column 2: 'o' is not a mine \(\*\) or a safe cell"),
        (read_layout, "*2\n", "line 1, column 2: '2'"),
        (read_replay, CODE, "this is a layout, and a replay is wanted"),
        (read_replay, "-1-\n", "this is a position, and a replay is wanted"),
        (read_replay, "hello\n", "this is not a replay"),
        (read_any, "", "this is empty"),
        (read_any, "\ufeff\r\n", "this is empty"),
        (read_any, "3x1/2\n..*", "the header says 2 mines"),
        (read_any, f"{CODE}\nsap1other", "one share code is wanted, and this holds 2 different"),
        (read_any, CODE[:-1], "mistyped or cut short"),
        (read_any, "9x9n10#12345", "holds a random seed"),
        (read_any, "9x9:r10,u,abcdef", "holds a random seed"),
        (read_any, "5x4:m30fb", "a 5x4 game ID has 5 hex digits, and this has 4"),
        (read_any, "5x4:m30fbz", "'z' in the game ID is not a hex digit"),
        (read_any, "5x4n4:m30fb9", "says 4 mines, but the board has 3"),
        (read_any, "5x4:9,0,m30fb9", "A10 is off the board"),
        (read_any, "5x4:4,0,m30fb9", "the start cell, A5, is a mine"),
        (read_any, "3x1:u1", "a mine lies beyond the last cell of 3x1"),
        (read_any, "https://example.org/", "is never fetched"),
        (read_any, "?b=4&m=0", "'4' in the link's b= is not"),
        (read_any, "?b=54&m=1z", "'z' in the link's m= is not"),
        (
            read_any,
            "?b=1009&m=" + "0" * 180,
            "a 10x9 link has 18 digits in its m=, and this has 180",
        ),
        (read_any, "09 09 00 0a 02 00", "MBF with 10 mines has 24 bytes, and this has 6"),
        (read_any, "1X1X1\n12121", 'if this is not mine, give source_format="text"'),
        (read_any, "09 09 00 0a 02 0", "an odd number of digits"),
        (read_any, "\2\2\0\2\1\1\1\1", "the mine at B2 is listed twice"),
        (read_any, "\2\2\0\1\2\1", "B3 is off the board"),
        (read_any, "3x2x1\n1HH\n1Q1", "line 3, column 2: 'Q' is not a number"),
        (read_any, "3x2x1\n1HH", "line 2: the header says 2 rows, but the board has 1"),
        (read_any, "3x1x1\n1HH\n1HH", "line 3: the header says 1 row, but the board has 2"),
        (read_any, "3\n3\n1..\n.2.", "line 4: the header says 3 rows, but the board has 2"),
        (read_any, "1 2\n*.\n1 2\n.*\n0 0", "one board is wanted, and this holds 2"),
        (read_any, "2 2\n*.\n2x1/1\n.*", "line 3, column 1: '2'"),
        (read_layout, "0 0", "one board is wanted, and this holds 0"),
        (read_any, "1 2\n*.\n1 2\n0 0", "line 3: this field has no rows"),
        (read_any, "2 4\n*...\n..\n0 0", "line 3, column 3: this row has 2 cells"),
        (read_any, "9" * 5000 + "x1x1\nH", r"'9{40}\.\.\.' is not a number that a board can have"),
    ],
    ids=lambda value: getattr(value, "__name__", None) or ascii(value[:30]),
)
def test_what_cannot_be_read_gets_its_reason(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text.encode())


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("pdf", "'pdf' is not a format that can be read: choose text, screenshot, json"),
        ("code", "one share code is wanted, and this holds none"),
        ("mbf", "MBF begins with 4 bytes, and this has 3"),
        ("uva", "a UVa file begins with"),
        ("mine", "a .mine file begins with"),
        ("hakank", "a hakank file begins with"),
        ("rawvf", "RAWVF needs a 'Board:' line"),
    ],
)
def test_a_wrong_word_on_the_format_gets_its_reason(name, message):
    with pytest.raises(FormatError, match=message):
        read_any(b"..*", name)


def test_errors_name_the_file_and_its_suffix_explains_a_damaged_one(tmp_path):
    for name, message in (("cut.mbf", "MBF with 10 mines"), ("cut.bin", "this is a binary file")):
        (tmp_path / name).write_bytes(b"\t\t\0\n\2\0")
        with pytest.raises(FormatError, match=f"{name}: {message}"):
            read_layout(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "99999x99999:m0",
        "?b=9999999999&m=0",
        "99999x99999x1\nH",
        "99999 99999\n*",
        "1\n99999999\n.",
        "Width: 99999\nHeight: 99999\nMines: 1\nBoard:\n*",
    ],
)
def test_a_tiny_file_cannot_claim_a_huge_board(text):
    with pytest.raises(LimitError, match="the limit for"):
        read_any(text.encode())


def test_a_lone_uva_field_is_not_taken_for_a_position():
    assert read_any(b"1 3\n*..").rows == ["*.."]


def test_mvf_is_named_as_a_format_that_is_not_read(tmp_path):
    (tmp_path / "old.mvf").write_bytes(bytes(range(40)))
    for source, name in ((b"\x11M\0\0\1\2", None), (tmp_path / "old.mvf", None), (b"1", "mvf")):
        with pytest.raises(FormatError, match="does not read MVF replays"):
            read_replay(source, name)
