"""What terminals say of themselves: the kitty keyboard protocol, and NO_COLOR."""

import re
import sys

import pytest

from tests.tui.players import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the driver is for Unix")


def keys(reports):
    from sapper.tui.driver import InputDecoder

    data = "".join(f"\x1b[{report}u" for report in reports.split()).encode()
    return [(event.key, event.character) for event in InputDecoder().feed(data)]


def test_a_bare_modifier_or_lock_is_no_key():
    assert keys("57441;2 57448;5 57443;3 57444;9 57453 57358;65 57360 102") == [("f", "f")]


@pytest.mark.parametrize(
    ("report", "key", "character"),
    [
        ("1089;5", "ctrl+c", None),
        ("1081;69", "ctrl+q", None),  # With Caps Lock.
        ("968::99;5", "ctrl+c", None),  # Greek.
        ("1103:1071:122;6", "ctrl+shift+z", None),
        ("99::105;5", "ctrl+c", None),  # Dvorak: the letter counts, and not its place.
        ("1078::59;1;1078", "ж", "ж"),
        ("97:65;2;65", "A", "A"),
        ("9;2", "shift+tab", None),
        ("13", "enter", "\r"),
    ],
)
def test_ctrl_works_on_every_layout_and_other_keys_stay_what_they_are(report, key, character):
    assert keys(report) == [(key, character)]


def test_the_game_asks_for_base_keys_and_quits_at_a_russian_ctrl_c():
    with Terminal("beginner") as terminal:
        terminal.until("q quit")
        assert re.findall(rb"\x1b\[>(\d+)u", terminal.output) == [b"5"]
        terminal.send("\x1b[1089;5u")
        assert terminal.exit_code() == 130


@pytest.mark.parametrize("command", ["play", "classic"])
def test_an_empty_no_color_is_not_set(command):
    with Terminal(command, NO_COLOR="") as terminal:
        terminal.until(lambda: re.search(rb"\x1b\[([\d;]+;)?[349][0-8][;m]", terminal.output))
        terminal.child.sendintr()
        assert terminal.exit_code() == 130
