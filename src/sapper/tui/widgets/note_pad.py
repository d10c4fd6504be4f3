"""The place for notes, and fitting a note into it."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from sapper.tui.arrangement import Arrangement
from sapper.tui.playing.notes import Note, Paragraph
from sapper.tui.widgets.lines import Lines


class NotePad(Lines):
    """What the game has to say. A note that is too long for its place comes in pages."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[object, ...] = ()
        self._note: Note = []
        self._page = 0

    def show(self, note: Note, places: Arrangement, more_key: str, console: Console) -> None:
        """Show a note: from its first page, unless it is the one that was shown last."""
        if note != self._note:
            self._note, self._page = note, 0
        if (note, places, self._page, console) == self._shown:
            return
        self._shown = note, places, self._page, console
        width, height = places.note.size
        lines: list[Text] = []
        for paragraph in note:
            lines += [Text()] if places.beside and lines else []
            lines += _wrapped(paragraph, width, console, stacked=places.beside)
        if len(lines) > height:
            lines = self._one_page(lines, width, height, more_key)
        elif not places.beside:
            indent = Text(" " * ((width - max(map(len, lines), default=0)) // 2))
            lines = [Text()] * (len(lines) < height) + [indent + line for line in lines]
        self.put(lines, console)

    def turn_page(self) -> None:
        """Go on to the next page, or back to the first, at the next `show`."""
        self._page += 1

    def _one_page(self, lines: list[Text], width: int, height: int, more_key: str) -> list[Text]:
        size = max(height - 1, 1)
        pages = [lines[start : start + size] for start in range(0, len(lines), size)]
        page = self._page % len(pages)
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
