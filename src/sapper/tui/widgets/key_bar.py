"""The footer."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from sapper.tui.widgets.lines import Lines


class KeyBar(Lines):
    """The main keys, each of which can be clicked."""

    def __init__(self) -> None:
        super().__init__()
        self._spans: list[tuple[range, str]] = []

    def show(self, keys: Sequence[tuple[str, str, str]], width: int, console: Console) -> None:
        """Each is an action, its key and its name. The last two stay, whatever else is cut."""
        keys = list(keys)
        while len(keys) > 2 and sum(len(key + name) + 3 for _, key, name in keys) > width:
            del keys[-3]
        items = [Text.assemble((key, "key"), " ", name) for _, key, name in keys]
        line = Text("  ").join(items)
        x = max((width - len(line)) // 2, 0)
        line.pad_left(x)
        self._spans = []
        for (action, _, _), item in zip(keys, items, strict=True):
            self._spans.append((range(x, x + len(item)), action))
            x += len(item) + 2
        self.put([line], console)

    def action_at(self, x: int) -> str | None:
        """The action that is named at a column."""
        return next((action for span, action in self._spans if x in span), None)
