"""The editor's keys. The game's keys still move and explain, unless one of these takes them."""

from collections.abc import Mapping, Sequence

from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN
from sapper.tui.keys import Keymap

#: The signs that can be typed. The action `type 3` is the command `type` with the value `3`.
SIGNS = DIGITS + COVERED + FLAG + MINE + OPEN

_OWN_KEYS = {
    **{f"type {sign}": sign for sign in SIGNS},
    "type 0": "0 space",
    f"type {FLAG}": "f F",
    "cover": "delete",
    "backspace": "backspace",
    "enter": "enter",
    "agree_to_all": "ctrl+a",
    "total": "m",
    "board": "b",
    "cut": "c",
    "grow": "+ =",
    "shrink": "x",
    "clear": "n",
    "redo": "U ctrl+y",
    "overlay": "r",
    "paste": "p ctrl+v",
    "save": "ctrl+s",
}


class EditorKeys(Keymap):
    """The player's keymap, with the editor's own keys laid over it."""

    def __init__(self, remapped: Mapping[str, Sequence[str]]) -> None:
        super().__init__(remapped)
        actions = {key: action for action, keys in _OWN_KEYS.items() for key in keys.split()}
        # The editor's keys go first, since an action's first key is the one that is shown.
        for key, action in self._actions.items():
            actions.setdefault(key, action)
        self._actions = actions
