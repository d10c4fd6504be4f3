import pytest

from sapper import FormatError, Layout, LimitError, Position, read_any, read_position

JSMINESWEEPER = "https://davidnhill.github.io/JSMinesweeper/index.html?board=4x3x2&analysis="


@pytest.mark.parametrize(
    "link",
    [
        "https://puzz.link/p?mines/4/3/01h0.l",
        "https://puzz.link/p?mines_edit/4/3/01h0.",
        "Try pzv.jp/p.html?mines/4/3/01h0.l.\n",
        "HTTPS://PUZZ.LINK/P?MINES/4/3/01H0.L",
    ],
)
def test_a_puzz_link(link):
    assert read_position(link) == Position.parse(link) == Position.parse("01--\n0o--\n----")


def test_the_longest_run_is_twenty_cells():
    assert read_position("https://puzz.link/p?mines/11/2/zg8").signs == "-" * 21 + "8"


# `ae`, `ad` and `aaac` are 4, 3 and 2 in base 62. Then each digit names a cell and a length: from
# `a` they count zeros, from `k` ones, from `N` known mines, from `R` covered cells, from `1` flags.
@pytest.mark.parametrize(
    ("runs", "rows"),
    [
        ("ST", ["----", "----", "----"]),  # 12 covered cells, as the digits 1 and 2 of ten.
        ("b2bSdSlU", ["1F1-", "111-", "1---"]),  # The flag is added back to the numbers around it.
        ("bObSdSlU", ["1-1-", "111-", "1---"]),  # So is a mine that is known and not flagged.
        ("b9bSdSlU", ["0F0-", "000-", "1---"]),  # A flag that a number rules out is not.
    ],
)
def test_a_jsminesweeper_analysis(runs, rows):
    assert read_position(f"{JSMINESWEEPER}aeadaaac{runs}") == Position.parse(["4x3/2", *rows])


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://puzz.link/p?mines/2/2/09", "'9' in the link is not 0 to 8"),
        ("https://puzz.link/p?mines/2/2/z", "more cells than 2x2"),
        ("https://puzz.link/p?nurikabe/2/2/1i", "a link holds a board only in"),
        (f"{JSMINESWEEPER}aead", "is cut short"),
        (f"{JSMINESWEEPER}aeadaaac+", "'\\+' in the link's analysis="),
        (f"{JSMINESWEEPER}aeadaaacS", "does not hold the 12 cells of 4x3"),
        (f"{JSMINESWEEPER}aeadaaac{'S' * 5000}", "does not hold the 12 cells of 4x3"),
        (f"{JSMINESWEEPER}aeadaaac2MSR", "a number above 8"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_damaged_link_gets_its_reason(link, message):
    with pytest.raises(FormatError, match=message):
        read_any(link)


def test_a_short_link_cannot_claim_a_huge_board():
    with pytest.raises(LimitError):
        read_any("https://puzz.link/p?mines/99999/99999/")


def test_tathams_links_may_be_escaped():
    site = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#"
    assert Layout.parse(f"{site}5x4%3A3%2C3%2Cm30fb9") == read_any("5x4:3,3,m30fb9")
    with pytest.raises(FormatError, match="holds a random seed"):
        read_any(f"{site}9x9n10%23777")
