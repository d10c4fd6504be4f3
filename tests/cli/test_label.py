import subprocess
import sys

import pytest

from tests.support import picture

UVA = "4 4\n*...\n....\n.*..\n....\n3 5\n**...\n.....\n.*...\n0 0\n"
UVA_OUTPUT = picture("""
    Field #1:
    *100
    2210
    1*10
    1110

    Field #2:
    **100
    33200
    1*100
""")


@pytest.mark.parametrize(
    ("args", "typed", "shown"),
    [
        ([], "..*\n...", "01*\n011\n"),
        (["-"], "..*\r\n...\r\n", "01*\n011\n"),
        ([], "My board\n.;.;*\n.;.;.".encode("utf-16"), "01*\n011\n"),
        (["--from", "text"], "  *\n\n", "01*\n011\n"),
        (["--zero", " ", "--counts"], "..*\n...", " 1 \n 11\n"),
        (["--stencil", "Knight"], "..*\n...", "00*\n100\n"),
        (["--wrap"], "*...\n....\n....", "*101\n1101\n1101\n"),
        (["?b=32&m=40"], "", "01*\n011\n"),
        ([], b"\3\2\0\1\2\0", "01*\n011\n"),
        ([], "3x2x1\nHH?\nHHH", "01*\n011\n"),
        ([], "2x1/1\n.*\n\n3x1/1 cross\n*..\n", "1*\n\n*10\n"),
        ([], "\n", "\n"),
        ([], "0 0\n", ""),
        ([], "1 1\n*\n0 0\nignored", "Field #1:\n*\n"),
    ],
)
def test_it_labels(sapper, args, typed, shown):
    assert sapper("label", *args, stdin=typed) == (0, shown, "")


@pytest.mark.parametrize(
    "typed",
    [UVA, UVA.replace("\n", " \r\n\r\n"), UVA.removesuffix("0 0\n"), UVA.replace(" ", "\t")],
)
def test_uva_fields(sapper, typed):
    assert sapper("label", stdin=typed) == (0, UVA_OUTPUT + "\n", "")


def test_a_share_code_keeps_its_variant(sapper):
    code = sapper("convert", "--to", "code", stdin="3x2 knight\n..*\n...").out.strip()
    assert sapper("label", code).out == "00*\n100\n"


def test_a_stencil_from_a_file(sapper, tmp_path):
    stencil = tmp_path / "right.txt"
    stencil.write_text("To the right\n0 0 0\n0 X 1\n0 0 0\n", encoding="utf-16")
    assert sapper("label", "--stencil", stencil, stdin=".*.").out == "1*0\n"
    stencil.write_text("01\n")
    assert "right.txt: a stencil needs odd sides" in sapper("label", "--stencil", stencil).err


@pytest.mark.parametrize(
    ("args", "typed", "message"),
    [
        ([], "..*\n..", "standard input: line 2, column 3: this row has 2 cells"),
        ([], "..*\n.x.", "line 2, column 2: 'x' is not a mine"),
        ([], UVA.replace(".*...", ".*.."), "line 9, column 5: this row has 4 cells"),
        ([], b"\x89PNG\r\n\x1a\n", "the picture is damaged"),
        (["gone.txt"], "", "cannot read gone.txt: there is no such file"),
        (["--wrap"], UVA.replace("0 0", "1 1\n*"), "1x1 is too small to wrap"),
        (["--stencil", "bishop"], "*", "'bishop' is not a stencil"),
        (["--zero", "ab"], "*", "one character"),
    ],
)
def test_a_fault_gets_one_line_and_no_labels(sapper, args, typed, message):
    code, out, err = sapper("label", *args, stdin=typed)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_clean_file_loads_no_reader(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"..*\r\n...\r\n")
    script = (
        "import sys; from sapper.cli.main import main; main(['label', sys.argv[1]]);"
        "print({'sapper.formats.sheet', 'sapper.formats.catalogue', 'rich'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.txt"], text=True)
    assert out == "01*\n011\nset()\n"


def test_an_empty_file_is_an_empty_board_with_a_note(sapper):
    assert sapper("label") == (
        0,
        "",
        "sapper: note: standard input is empty, and so is the board\n",
    )
