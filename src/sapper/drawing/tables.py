"""Tables of text: a board under its column numbers, and columns of figures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import TypeAlias

from sapper.core.grid import row_name
from sapper.core.words import display_width

#: Pieces of text, each with the name of its style.
Line: TypeAlias = list[tuple[str, str]]


@dataclass(frozen=True)
class BoardTable:
    """How a board is laid out as text, in a form that the text reader reads back."""

    width: int
    height: int
    row_label: Callable[[int], str] = row_name
    cell_width: int = 1  #: The characters that each cell takes, whatever colour codes it has.
    indent: int = 1  #: Extra spaces after the labels.

    @property
    def size(self) -> tuple[int, int]:
        """The columns and lines that the whole table takes."""
        return self._margin + self.width * self._pitch, self.height + 1

    def parts(self, room: int) -> list[range]:
        """Split the columns into as few even parts as it takes for each to fit in `room`."""
        most_columns = max(1, (room - self._margin) // self._pitch)
        parts = ceil(self.width / most_columns)
        each = ceil(self.width / parts)
        return [range(start, min(start + each, self.width)) for start in range(0, self.width, each)]

    def draw(
        self,
        rows: Sequence[Sequence[str]],
        paint_label: Callable[[str], str] = str,
        columns: range | None = None,
    ) -> list[str]:
        """Return a line of column numbers, then each row after its label; or only some `columns`.

        A cell ends under the last digit of its column's number. Every line is as wide as the
        others, so a blank cell is never lost. `paint_label` may colour the labels and numbers.
        """
        columns = columns or range(self.width)
        gap = " " * (self._pitch - self.cell_width)
        numbers = "".join(str(col + 1).rjust(self._pitch) for col in columns)
        lines = [" " * self._margin + paint_label(numbers)]
        for row, cells in enumerate(rows):
            label = paint_label(self.row_label(row).rjust(self._margin - self.indent))
            shown = gap.join(cells[columns.start : columns.stop])
            lines.append(f"{label}{' ' * self.indent}{gap}{shown}")
        return lines

    @property
    def _margin(self) -> int:
        return len(self.row_label(self.height - 1)) + self.indent

    @property
    def _pitch(self) -> int:
        return max(len(str(self.width)), self.cell_width) + 1


def align_columns(titles: Sequence[str], rows: list[list[Line]], width: int) -> list[Line]:
    """Return the titles and the rows as lines of at most `width`, with their cells in columns.

    A title that begins with `>` is aligned right. One with `*` stretches or shrinks to fit.
    """
    rows = [[[(title.lstrip(">*"), "key")] for title in titles], *rows]
    widths = [max(map(_length, column)) for column in zip(*rows, strict=True)]
    spare = width - sum(widths) - 2 * (len(widths) - 1)
    lines = []
    for row in rows:
        line: Line = []
        for title, cell, room in zip(titles, row, widths, strict=True):
            if title.startswith("*"):
                room = max(room + spare, len(title))
                cell = _cut(cell, room)
            padding = " " * (room - _length(cell)), ""
            line += [padding, *cell] if title.startswith(">") else [*cell, padding]
            line.append(("  ", ""))
        lines.append(_cut(line[:-1], width))
    return lines


def plain_text(line: Line) -> str:
    """Return a line without its styles."""
    return "".join(text for text, _ in line)


def pack(entries: Iterable[str], width: int) -> list[str]:
    """Put entries side by side, in as few lines as fit the width, without breaking any."""
    lines: list[str] = []
    for entry in entries:
        if lines and len(lines[-1]) + 2 + len(entry) <= width:
            lines[-1] += f"  {entry}"
        else:
            lines.append(entry)
    return lines


def _cut(line: Line, width: int) -> Line:
    if _length(line) <= width:
        return line
    kept: Line = []
    room = width - 1  # The ellipsis takes one.
    for text, style in line:
        ends = accumulate(map(display_width, text))
        kept.append((text[: sum(end <= room for end in ends)], style))
        room -= display_width(text)
    return [*kept, ("…", "")]


def _length(line: Line) -> int:
    return sum(display_width(text) for text, _ in line)
