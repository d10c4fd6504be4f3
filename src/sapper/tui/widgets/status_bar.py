"""The status line."""

from rich.console import Console
from rich.text import Text

from sapper.tui.widgets.lines import Lines


class StatusBar(Lines):
    """What game this is on the left, its counters in the middle, the cursor on the right."""

    def show(self, parts: tuple[list[Text], Text, Text], width: int, console: Console) -> None:
        """Where they do not all fit, the first labels go first."""
        labels, middle, right = parts
        room = width - len(middle) - len(right) - 6
        for first in range(len(labels) + 1):
            left = Text.assemble((" · ", "faint")).join(labels[first:])
            if len(left) <= room:
                break
        centred = (width - len(middle)) // 2 - len(left) - 1
        spare = max(room + 4 - len(left), 2)
        before = max(min(centred, spare - 2), 2 if left else 0)
        line = Text.assemble(" ", left, " " * before, middle, " " * (spare - before), right)
        self.put([line], console)
