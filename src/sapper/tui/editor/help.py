"""The editor's help."""

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from sapper.tui.appearance import Appearance
from sapper.tui.screens.dialogs import Box, TextDialog

_KEYS = (
    (("enter",), "agree with a doubtful cell, or else begin the next row"),
    (("agree_to_all",), "agree with every doubtful cell"),
    (("next",), "go to the next doubtful, clashing or safe cell"),
    (("backspace", "cover"), "cover the cell before, or this one"),
    (("total", "board"), "set the mine total, or the size and variant"),
    (("cut", "grow", "shrink"), "then an arrow: cut that edge, add to it, take from it"),
    (("undo", "redo", "clear"), "undo, redo, cover every cell"),
    (("hint", "step_back", "more"), "show the proof in steps, go back, go on"),
    (("why",), "prove this cell"),
    (("overlay", "theme", "zoom"), "switch the risks, the theme, the size of cells"),
    (("paste",), "paste a screenshot or text; a dropped file is read too"),
    (("save", "quit"), "save, quit"),
)


class EditorHelp(TextDialog):
    """The editor's help, which shows any keys that the player has remapped."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "help")

    def compose(self) -> ComposeResult:
        """The mouse and the keys."""
        keys, table = self.appearance.keys, Table.grid(padding=(0, 2))
        table.add_column(style="key", no_wrap=True)
        table.add_row("0-8 - f", "a number, a covered cell, a flag; then on to the next")
        table.add_row("* o", "a known mine; an open cell whose number is unknown")
        for actions, meaning in _KEYS:
            table.add_row(Text(" ".join(keys[action] for action in actions)), meaning)
        table.add_row("Left click", "choose a cell, then a sign above; again to count up")
        table.add_row("Right click", "flag, or cover")
        with Box("Help", "Esc close"):
            yield Static(table)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self.choose()
