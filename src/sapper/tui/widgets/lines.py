"""Text in the theme's colours, drawn with no layout pass: the status, the note and the footer."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget


class Lines(Widget):
    """Shows the lines that it is given, and repaints only when they change."""

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._strips: list[Strip] = []

    def put(self, lines: Sequence[Text], console: Console) -> None:
        """Show these lines, whose styles the console knows."""
        # On its own, `render` drops the style of a line that has no other.
        strips = [Strip(Text.assemble(line).render(console)) for line in lines]
        if strips != self._strips:
            self._strips = strips
            self.refresh()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)
