"""Which key does what, with the player's own keys laid over the usual ones."""

import re
from collections.abc import Mapping, Sequence

from sapper.core.position import FLAG, SIGNS
from sapper.core.words import quoted
from sapper.store.settings import unknown_name

#: The first key of an action is the one that the screen names.
USUAL_KEYS = {
    "up": "up k w",
    "down": "down j s",
    "left": "left h a",
    "right": "right l d",
    "top": "K W pageup shift+up",
    "bottom": "J S pagedown shift+down G",
    "far_left": "H A home shift+left 0",
    "far_right": "L D end shift+right $",
    "next": "tab",
    "previous": "shift+tab",
    "open": "space enter",
    "flag": "f",
    "flag_around": "F",
    "pencil": "M",
    "pencil_check": "I",
    "pencil_clear": "C",
    "undo": "u ctrl+z",
    "pause": "p",
    "new": "n f2",
    "next_level": "N",
    "retry": "r",
    "menu": "m",
    "hint": "i",
    "why": "y Y",
    "overlay": "o",
    "bot_move": "b",
    "bot_play": "B",
    "replay": "v",
    "copy": "c",
    "stats": "t",
    "learn": "e E",
    "drill": "x X",
    "theme": "T",
    "zoom": "z",
    "preferences": "O",
    "more": ".",
    "step_back": ",",
    "faster": "+ =",
    "slower": "-",
    "next_pause": "P",
    "play_on": "R",
    "help": "? f1",
    "back": "escape",
    "quit": "q",
}

_NAMED = "up|down|left|right|home|end|pageup|pagedown|space|enter|tab|escape|backspace|delete"
_KEY = re.compile(rf"(alt\+)?(ctrl\+)?(shift\+)?({_NAMED}|insert|f[1-9]|f1[0-2]|[a-z0-9])")
_SPELLINGS = {" ": "space", "esc": "escape", "return": "enter", "del": "delete"}
_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc"}
ALWAYS_QUIT = ("ctrl+c", "ctrl+q")


_EDITOR_KEYS = {
    # The action `type 3` is the command `type` with the value `3`.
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


class Keymap:
    """The keys of every action.

    An action that the player remaps has just the keys given, and takes them from any other.
    """

    def __init__(self, remapped: Mapping[str, Sequence[str]]) -> None:
        self.mistakes: list[str] = []
        self.actions: dict[str, str] = {}  #: By key.
        own = {action for action, keys in remapped.items() if self._remap(action, keys)}
        for action, keys in USUAL_KEYS.items():
            if action not in own:
                for key in keys.split():
                    self.actions.setdefault(key, action)

    def action(self, key: str, character: str | None) -> str | None:
        """What a key press does, if anything."""
        typed = character and character.isprintable() and not re.search("ctrl|alt", key)
        return self.actions.get(character if typed and character and character != " " else key)

    def keys(self, action: str) -> list[str]:
        """An action's keys, as they are shown."""
        keys = (key for key, its_action in self.actions.items() if its_action == action)
        return [_LABELS.get(key, key if len(key) == 1 else key.title()) for key in keys]

    def __getitem__(self, action: str) -> str:
        """An action's main key, as it is shown."""
        return next(iter(self.keys(action)), "(no key)")

    def shown(self, actions: Sequence[str]) -> str:
        """The keys for a line of help: all for the four moves or `open`, else one each."""
        if actions == ["left", "down", "up", "right"]:
            sets = map("".join, zip(*map(self.keys, actions), strict=False))
            return " ".join(sets).replace("aswd", "wasd")
        return " ".join(self.keys("open") if actions == ["open"] else (self[it] for it in actions))

    def _remap(self, action: str, keys: Sequence[str]) -> bool:
        """Bind the keys that can be bound. False where that leaves the usual ones in place."""
        if action not in USUAL_KEYS:
            self.mistakes.append(f"keys: {unknown_name(action, 'an action', USUAL_KEYS)}")
            return False
        for written in keys:
            key = _spelled(written)
            if key is None:
                problem = "is not a key, such as x, space or ctrl+x"
            elif key in ALWAYS_QUIT and action != "quit":
                problem = "always quits"
            elif self.actions.setdefault(key, action) != action:
                problem = f"is already the key for {self.actions[key]}"
            else:
                continue
            self.mistakes.append(f"keys.{action}: {quoted(written)} {problem}")
        return not keys or bool(self.keys(action))


class EditorKeys(Keymap):
    """The player's keymap, with the editor's own keys laid over it."""

    def __init__(self, remapped: Mapping[str, Sequence[str]]) -> None:
        super().__init__(remapped)
        actions = {key: action for action, keys in _EDITOR_KEYS.items() for key in keys.split()}
        # The editor's keys go first, since an action's first key is the one that is shown.
        for key, action in self.actions.items():
            actions.setdefault(key, action)
        self.actions = actions


def _spelled(written: str) -> str | None:
    """Return the usual spelling of a key, such as `ctrl+x`; None if it is no key."""
    key = written.strip() or written
    if len(key) > 1:
        key = re.sub(r"[\s_]", "", key.lower()).replace("-", "+")
    key = _SPELLINGS.get(key, key)
    if re.fullmatch(r"shift\+[a-z]", key):
        return key[-1].upper()
    return key if _KEY.fullmatch(key) or (len(key) == 1 and key.isprintable()) else None
