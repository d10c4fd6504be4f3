import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.core.board import Board
from sapper.core.dealing import FirstClick
from sapper.store.folders import settings_path
from sapper.store.settings import Settings, load_settings

CLEAN = """\
theme = "high-contrast"
ascii = true
large_cells = false
board = "expert knight"
no_guess = false
first_click = "safe"

[keys]
far_left = ["é", "0"]
"""
MEANT = Settings(
    "high-contrast",
    True,
    False,
    Board.parse("30x16/99 knight"),
    False,
    FirstClick.SAFE,
    keys={"far_left": ["é", "0"]},
)


def loaded(content):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


def test_no_file_and_an_empty_one_set_nothing():
    assert load_settings() == loaded("") == Settings()
    assert not Settings().chooses_kind
    assert Settings(no_guess=False).chooses_kind


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "# My settings\n\n" + CLEAN.replace("\n", "  \n\n\t").strip(),
        CLEAN.replace("_", "-")
        .replace("high-", "High ")
        .replace("keys", "Keys")
        .title()
        .replace("É", "é"),
        CLEAN.replace("true", '"yes"').replace("false", "0").replace('"0"', "0"),
        CLEAN.replace('"safe"', "\u201csafe\u201d").replace(" = ", "\u00a0=\u00a0"),
        CLEAN.replace('"high-contrast"', "high-contrast # easier").replace("true", "TRUE"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert loaded(content) == MEANT


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ('theme = "pink"', "theme: 'pink' is not a theme: choose dark, light, high-contrast or"),
        ('them = "dark"', "'them' is not a setting: did you mean theme?"),
        ("no_guess = 7", "no_guess: '7' is not true or false"),
        ('board = "3x3/9"', "board: 3x3/9 is impossible"),
        ('first_click = "lucky"', "first_click: 'lucky' is not a first-click rule"),
        ('first_click = "safe"\nno_guess = true', "no_guess: it cannot go with first_click safe"),
        ('level = "brutal"', "level: 'brutal' is not a level"),
        ('level = "Hard"\nno_guess = false', "level: it cannot go with no_guess false"),
        ('level = "hard"\nfair = true', "level: it cannot go with fair"),
        ("fair = yes\nno_guess = true", "no_guess: it cannot go with fair"),
        ('fair = true\nfirst_click = "safe"', "fair: it cannot go with first_click safe"),
        ('keys = "f"', "keys: write [keys] on a line of its own"),
        ("[keys]\nflag = true", "keys: 'flag' takes a key in quotes"),
        ('theme = "dark', "line 2, 'theme = \"dark': "),
        ("theme: dark", "line 2, 'theme: dark': expected '='"),
        ("ascii = false", "line 2, 'ascii = false': cannot overwrite a value"),
        ("[keys]\nflag = [", "line 3, 'flag = [': "),
        ("[keys]\nflag = ?", "line 3, 'flag = ?': invalid value (text goes in quotes)"),
        ('"\\u001b[2J" = 1', r"'\x1b[2J' is not a setting"),
    ],
)
def test_a_mistake_is_named_and_the_rest_holds(line, mistake):
    settings = loaded(f"ascii = true\n{line}")
    assert len(settings.mistakes) == 1
    assert settings.mistakes[0].startswith(mistake)
    assert settings.ascii


def test_what_is_no_settings_file_is_one_mistake():
    assert loaded(b"\x89PNG\r\n\x1a\n\0\0").mistakes[0].startswith("it is a binary file")
    [mistake] = loaded("Dear diary\n" * 500).mistakes
    assert mistake.startswith("it is not TOML: line 1, 'Dear diary'")
    settings_path().unlink()
    settings_path().mkdir()
    assert load_settings().mistakes[0].endswith("it is a folder")


def test_no_edit_of_a_file_raises():
    @given(
        st.integers(0, len(CLEAN)),
        st.integers(0, 9),
        st.text("\"'[]{}=.\n#\\\u201c a1", max_size=6),
    )
    def check(start, length, inserted):
        mistakes = loaded(CLEAN[:start] + inserted + CLEAN[start + length :]).mistakes
        assert all(mistake.isprintable() for mistake in mistakes)

    check()
