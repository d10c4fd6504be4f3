"""An activity's help, with the keys as the player has them."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from sapper.play.help import Help
from sapper.tui.appearance import Appearance
from sapper.tui.screens.dialogs import Box, TextDialog


class HelpScreen(TextDialog):
    """Shows any topics, and beside them `keys`: each key with its meaning."""

    def __init__(self, page: Help, keys: Iterable[tuple[str, str]], appearance: Appearance) -> None:
        super().__init__(appearance, "help")
        self._page, self._keys = page, keys

    def compose(self) -> ComposeResult:
        """Yield the topics and the table of keys."""
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold" if self._page.topics else "key", no_wrap=True)
        with Box(self._page.title, "Esc close"):
            if topics := self._page.topics.items():
                texts = (Text.assemble((title, "key"), "\n", text) for title, text in topics)
                yield Static(Text("\n\n").join(texts), id="rules")
                table.add_row(Text("Keys", "key"))
            for key, meaning in self._keys:
                table.add_row(Text(key), meaning)
            yield Static(table, id="keys" if topics else None)

    def on_resize(self) -> None:
        self.set_class(self.size.width < 78, "narrow")
