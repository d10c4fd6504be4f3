"""A dialog that is only read: the movement keys scroll it, and the usual keys close it."""

from textual import events

from sapper.tui.appearance import Appearance
from sapper.tui.screens.dialog import Box, Dialog


class Reading(Dialog[None]):
    """`opener` is the action that opened it, which closes it too."""

    def __init__(self, appearance: Appearance, opener: str) -> None:
        super().__init__()
        self.appearance = appearance
        self._opener = opener
        self.app.console.push_theme(appearance.palette.styles)

    def on_unmount(self) -> None:
        self.app.console.pop_theme()

    def on_key(self, event: events.Key) -> None:
        box, action = self.query_one(Box), self.appearance.keys.action(event.key, event.character)
        page = max(box.size.height - 1, 1)
        lines = {"up": -1, "down": 1, "top": -page, "bottom": page}
        if action in lines:
            self.scroll_by(lines[action])
        elif action == "open":
            self.choose()
        elif action in (self._opener, "quit", "back"):
            self.action_answer()

    def scroll_by(self, lines: int) -> None:
        """Move so many lines down, or up."""
        self.query_one(Box).scroll_relative(y=lines, animate=False, immediate=True)

    def choose(self) -> None:
        """What Enter does."""
        self.action_answer()
