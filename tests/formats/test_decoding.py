import random

import pytest

from sapper.core.errors import FormatError
from sapper.formats.document import decode

TEXT = "Zo\u00eb \u20ac5\n..*\n"
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [*((mark, codec) for mark in ("", "\ufeff") for codec in UNICODE), ("", "cp1252")],
)
def test_any_encoding_and_line_end_gives_the_same_text(mark, codec, ending):
    data = (mark + TEXT.replace("\n", ending)).encode(codec)
    assert decode(data, "f") == TEXT


def test_the_end_of_file_mark_of_dos_is_dropped():
    assert decode(b"..*\r\n\x1a", "f") == "..*\n"


def test_a_stray_control_code_or_a_cut_character_leaves_text_as_text():
    assert decode(b"a\0b" + b"c" * 100, "f") == "a\0b" + "c" * 100
    assert decode("ab".encode("utf-16")[:-1], "f") == "a\ufffd"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (b"PK\3\4\x14\0", "application/zip"),
        (bytes(64), "application/octet-stream"),
        (random.Random(1).randbytes(500), "application/octet-stream"),
    ],
)
def test_what_is_not_text_is_named(data, kind):
    with pytest.raises(FormatError, match=rf"^board.txt is a binary file \({kind}\)"):
        decode(data, "board.txt")
