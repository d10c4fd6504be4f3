"""The text around the board: the status line, the note and the footer."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from sapper.tui.arrangement import Arrangement
from sapper.tui.notes import Note, Paragraph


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


class StatusBar(Lines):
    """What game this is on the left, its counters in the middle, the cursor on the right."""

    def show(self, parts: tuple[list[Text], Text, Text], width: int, console: Console) -> None:
        """Show the three parts. If they do not fit, labels are dropped from the left."""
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


class NotePad(Lines):
    """The notices. A note that is too long for its place comes in pages."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[object, ...] = ()
        self._note: Note = []
        self._page = 0
        self._pages = 1

    def show(self, note: Note, places: Arrangement, more_key: str, console: Console) -> None:
        """Show a note: from its first page, unless it is the one that was shown last."""
        if note != self._note:
            self._note, self._page = note, 0
        if (note, places, self._page, console) == self._shown:
            return
        self._shown = note, places, self._page, console
        width, height = places.note.size
        lines: list[Text] = []
        self._pages = 1
        for paragraph in note:
            if places.beside and lines:
                lines.append(Text())
            lines += _wrapped(paragraph, width, console, stacked=places.beside)
        if len(lines) > height:
            lines = self._one_page(lines, width, height, more_key)
        elif not places.beside:
            indent = Text(" " * ((width - max(map(len, lines), default=0)) // 2))
            lines = [indent + line for line in lines]
            if len(lines) < height:
                lines.insert(0, Text())
        self.put(lines, console)

    @property
    def at_last_page(self) -> bool:
        """Whether all of the note has been shown."""
        return (self._page + 1) % self._pages == 0

    def turn_page(self) -> None:
        """Go on to the next page, or back to the first, at the next `show`."""
        self._page += 1

    def _one_page(self, lines: list[Text], width: int, height: int, more_key: str) -> list[Text]:
        size = max(height - 1, 1)
        pages = [lines[start : start + size] for start in range(0, len(lines), size)]
        page, self._pages = self._page % len(pages), len(pages)
        turn = Text.assemble((more_key, "key"), (f" more ({page + 1}/{len(pages)})", "faint"))
        turn.align("right", width)
        return [*pages[page], turn]


def _wrapped(paragraph: Paragraph, width: int, console: Console, *, stacked: bool) -> list[Text]:
    if isinstance(paragraph, Text):
        pieces = [paragraph]
    else:
        pieces = paragraph if stacked else _packed(paragraph, width)
    # A tab lines values up where they are stacked, and is a space elsewhere.
    tab = max(piece.plain.find("\t") for piece in pieces) + 2 if stacked else 1
    lines = [
        line
        for piece in pieces
        for line in piece.wrap(console, width, overflow="fold", tab_size=tab)
    ]
    for line in lines:
        line.rstrip()
    return lines


def _packed(pieces: Iterable[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for piece in pieces:
        if lines and len(lines[-1]) + 3 + len(piece) <= width:
            lines[-1] = Text.assemble(lines[-1], "   ", piece)
        else:
            lines.append(piece)
    return lines


class KeyBar(Lines):
    """The main keys, each of which can be clicked.

    Textual's Footer lists bindings, which the board does not use, and would cut off `quit` first.
    """

    def __init__(self) -> None:
        super().__init__()
        self._spans: list[tuple[range, str]] = []

    def show(self, keys: Sequence[tuple[str, str, str]], width: int, console: Console) -> None:
        """Show each action's key and name. If they do not all fit, the last two are kept."""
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
