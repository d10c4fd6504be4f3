import re
from binascii import crc_hqx
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import pytest
from hypothesis import given

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.errors import FormatError, LimitError
from sapper.core.layout import Layout
from sapper.formats.share_code import read_code, write_code
from tests.formats.boards import layouts

BASE64 = ascii_uppercase + ascii_lowercase + digits + "-_"
EXPERT = deal(Board.parse("expert"), (8, 15), seed="code")


def spelled(bits):
    """Six bits to a sign of URL-safe Base64, with zeros to fill the last."""
    sixes = (bits[start : start + 6].ljust(6, "0") for start in range(0, len(bits), 6))
    return "".join(BASE64[int(six, 2)] for six in sixes)


def forged(bits):
    """A code with a true checksum over any bits."""
    body = spelled(bits.replace(" ", ""))
    return f"sap1{body}{spelled(f'{crc_hqx(body.encode(), 0xFFFF):016b}')}"


@given(layouts(variants=True))
def test_a_code_is_one_url_safe_word_that_holds_everything(layout):
    code = write_code(layout)
    assert re.fullmatch(r"sap1[A-Za-z0-9_-]+", code)
    assert read_code(code) == layout


def test_the_bits_are_those_of_the_manual():
    layout = Layout.parse("4x3/2 cross start A2\n....\n.*..\n...*")
    code = forged("010 0 00100 011 011 0010 001 1 001 1")
    assert write_code(layout) == code == "sap1QjZGYWZ4"


def test_an_expert_code_fits_a_line():
    assert len(write_code(EXPERT)) < 80


def test_every_wrong_missing_or_swapped_sign_is_caught():
    code = write_code(deal(Board.parse("beginner"), (4, 4), seed="code"))
    mistakes = set()
    for place in range(4, len(code)):
        before, sign, after = code[:place], code[place], code[place + 1 :]
        mistakes |= {before + other + after for other in ascii_letters + digits + "-_\u00e9"}
        mistakes |= {before + after, before + after[:1] + sign + after[1:]}
    for mistake in mistakes - {code}:
        with pytest.raises(FormatError, match="mistyped"):
            read_code(mistake)


def test_spaces_line_breaks_and_a_capital_in_front_do_no_harm():
    code = write_code(EXPERT)
    assert read_code(f" S{code[1:40]}\n{code[40:]} ") == EXPERT


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("hello", "'hello' is not a share code"),
        ("sap2AAAAAAAA", "of version 2"),
        (forged("111 0 010 010 1 000"), "damaged"),
        (forged("000 0 010 010 010 000 00001"), "damaged"),
        (forged("000 0 010 010 010 000"), "damaged"),
        (forged("000 0 010 010 1 000 1"), "damaged"),
        (forged("000 0" + "0" * 99 + "1" * 200), "damaged"),
    ],
)
def test_what_holds_no_layout_is_refused(code, message):
    with pytest.raises(FormatError, match=message):
        read_code(code)


def test_a_short_code_cannot_claim_a_huge_board():
    side = "0" * 30 + "1" * 31
    with pytest.raises(LimitError):
        read_code(forged(f"000 0 {side} {side} 1"))
