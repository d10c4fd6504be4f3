import signal

import pytest

from sapper.cli.full_screen import game_setup, loading_textual
from sapper.cli.parser import parse_arguments
from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level
from sapper.store.history import kind_of
from sapper.store.settings import Settings

CAREFREE = Settings(board=Board.parse("expert"), first_click=FirstClick.UNSAFE)


@pytest.mark.parametrize(
    ("arguments", "settings", "columns"),
    [
        ("", Settings(), ("9x9/10", True, "opening")),
        ("expert --guess", Settings(), ("30x16/99", False, "opening")),
        ("--first-click safe --wrap", Settings(), ("9x9/10 wrap", False, "safe")),
        ("200x200/99", Settings(), ("200x200/99", False, "opening")),
        ("200x200/99 --no-guess", Settings(), ("200x200/99", True, "opening")),
        ("", Settings(no_guess=False), ("9x9/10", False, "opening")),
        ("--stencil cross", CAREFREE, ("30x16/99 cross", False, "unsafe")),
        ("beginner --no-guess", CAREFREE, ("9x9/10", True, "opening")),
    ],
)
def test_options_come_before_settings_and_those_before_the_usual(arguments, settings, columns):
    assert kind_of(game_setup(parse_arguments(arguments.split()), settings))[:3] == columns


@pytest.mark.parametrize(
    ("arguments", "settings", "label"),
    [
        ("--level HARD", CAREFREE, "no-guess, hard"),
        ("--fair", CAREFREE, "fair"),
        ("expert", Settings(level=Level.EVIL), "no-guess, evil"),
        ("--level easy", Settings(fair=True), "no-guess, easy"),
        ("--fair", Settings(level=Level.EVIL), "fair"),
        ("--guess", Settings(level=Level.EVIL), "ordinary"),
        ("", Settings(fair=True), "fair"),
        ("--no-guess", Settings(fair=True), "no-guess"),
        ("--seed a", Settings(level=Level.EVIL), "no-guess"),
        ("--seed a", Settings(fair=True), "no-guess"),
    ],
)
def test_a_level_or_the_fair_rule_comes_from_an_option_or_the_settings(arguments, settings, label):
    assert game_setup(parse_arguments(arguments.split()), settings).label == label


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "the game needs a full-screen terminal: 'sapper classic' works without"),
        ("3x3/9", "3x3/9 is impossible"),
        ("--start K1", "K1 is off the board"),
        ("--theme pink", "'pink' is not a theme"),
        ("--no-guess --first-click safe", "begins with an opening"),
        ("--level brutal", "brutal"),
        ("--level hard --guess", "--guess cannot go with it"),
        ("--fair --level hard", "--level cannot go with it"),
        ("--fair --no-guess", "--no-guess cannot go with it"),
        ("--fair --first-click safe", "a fair game begins with an opening"),
        ("--fair --layout a.txt", "--fair cannot go with it"),
        ("2000x2000/5 --no-guess", "the limit for the solver"),
        ("--layout nowhere.txt", "there is no such file"),
    ],
)
def test_what_cannot_be_played_is_one_line(sapper, home, arguments, words):
    code, out, err = sapper("play", *arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert not home.exists()


def test_ctrl_c_where_python_would_drop_it_still_ends_the_loading():
    class Careless:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt), loading_textual():
        Careless()
