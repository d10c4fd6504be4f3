"""The help: the rules and the keys."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from sapper.play.commentary import RULES
from sapper.tui.appearance import Appearance
from sapper.tui.keys import Keymap
from sapper.tui.screens.dialogs import Box, TextDialog

_WAYS = ("left", "down", "up", "right")
_EDGES = ("far_left", "bottom", "top", "far_right")
_KEYS = (
    (("next", "previous"), "next covered cell"),
    (("flag", "undo", "pause"), "flag, undo, pause"),
    (("hint",), "hint, then its proof"),
    (("why",), "why: prove this cell"),
    (("step_back", "more"), "proof: step back, on"),
    (("overlay",), "shade cells by risk"),
    (("bot_move", "bot_play"), "bot: move, play on"),
    (("new", "retry"), "new game, retry"),
    (("menu", "next_level"), "menu, next level"),
    (("replay", "next_pause"), "replay, its pauses"),
    (("copy",), "copy the share code"),
    (("learn", "drill"), "lessons, drills"),
    (("stats",), "statistics, progress"),
    (("theme", "zoom"), "theme, size of cells"),
    (("quit",), "save and quit"),
)


class Help(TextDialog):
    """Names the keys as the player has them."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "help")

    def compose(self) -> ComposeResult:
        """The rules, and the keys beside them."""
        rules = Text("\n\n").join(
            Text.assemble((title, "key"), "\n", text) for title, text in RULES.items()
        )
        with Box("Help", "Esc close"):
            yield Static(rules, id="rules")
            yield Static(_key_table(self.appearance.keys), id="keys")

    def on_resize(self) -> None:
        self.set_class(self.size.width < 78, "narrow")


def _key_table(keys: Keymap) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_row(Text("Keys", "key"))
    sets = ["".join(group) for group in zip(*map(keys.keys, _WAYS), strict=False)]
    table.add_row(Text(" ".join(sets).replace("aswd", "wasd")), "move")
    table.add_row(Text(" ".join(keys[edge] for edge in _EDGES)), "jump to an edge")
    table.add_row(Text(" ".join(keys.keys("open"))), "open or chord")
    for actions, meaning in _KEYS:
        table.add_row(Text(" ".join(keys[action] for action in actions)), meaning)
    return table
