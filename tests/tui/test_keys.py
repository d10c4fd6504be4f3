from pathlib import Path

import pytest

from sapper.store.keymap import USUAL_KEYS, Keymap
from sapper.tui.keys import KeyReader


def test_the_manual_names_every_action():
    manual = (Path(__file__).parents[2] / "docs/players/playing.md").read_text(encoding="utf-8")
    assert [action for action in USUAL_KEYS if f"`{action}`" not in manual] == []


def test_no_usual_key_has_two_jobs():
    keys = " ".join(USUAL_KEYS.values()).split()
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("key", "character", "action"),
    [
        ("question_mark", "?", "help"),
        ("space", " ", "open"),
        ("enter", "\r", "open"),
        ("shift+b", "B", "bot_play"),
        ("ctrl+z", "\x1a", "undo"),
        ("alt+q", "q", None),
    ],
)
def test_a_key_is_known_by_what_it_types(key, character, action):
    assert Keymap({}).action(key, character) == action


def test_a_remapped_action_has_only_its_new_keys_and_takes_them_from_others():
    keys = Keymap({"flag": ["d", "Ctrl-F", "Shift+x", " "], "back": ["ESC"], "bot_play": []})
    assert keys.keys("flag") == ["d", "Ctrl+F", "X", "Space"]
    assert (keys.keys("right"), keys["open"], keys["bot_play"]) == (["→", "l"], "Enter", "(no key)")
    assert (keys.action("f", "f"), keys.mistakes) == (None, [])


def test_a_chosen_key_wins_even_over_an_actions_only_key():
    keys = Keymap({"undo": ["p"]})
    assert (keys.action("p", "p"), keys.keys("pause"), keys.mistakes) == ("undo", [], [])


@pytest.mark.parametrize(
    ("remapped", "mistake"),
    [
        ({"falg": ["x"]}, "keys: 'falg' is not an action: did you mean flag?"),
        ({"flag": ["spaec"]}, "keys.flag: 'spaec' is not a key, such as x, space or ctrl+x"),
        ({"flag": [""]}, "keys.flag: '' is not a key, such as x, space or ctrl+x"),
        ({"flag": ["ctrl+c"]}, "keys.flag: 'ctrl+c' always quits"),
        ({"undo": ["x"], "flag": ["x"]}, "keys.flag: 'x' is already the key for undo"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_usual_key(remapped, mistake):
    keys = Keymap(remapped)
    assert (keys.mistakes, keys["flag"]) == ([mistake], "f")


@pytest.mark.parametrize(
    ("typed", "remapped", "actions"),
    [
        ("3j", {}, "down down down"),
        ("10l0$", {}, "right " * 10 + "far_left far_right"),
        ("ggG", {}, "top bottom"),
        ("3gg2G", {}, "top down down top down"),
        ("99G", {}, "top down down down"),
        ("2fgj", {}, "flag down"),
        ("3j", {"flag": ["3"]}, "flag down"),
        ("g20", {"flag": ["g"], "open": ["0"]}, "flag open"),
    ],
)
def test_vims_counts_and_jumps_use_only_free_keys(typed, remapped, actions):
    keys, reader = Keymap(remapped), KeyReader()
    done = [it for key in typed for it in reader.actions(keys.action(key, key), key, 4)]
    assert done == actions.split()
