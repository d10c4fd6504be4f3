"""What a reader is given, and what it gives back."""

import re
from functools import cached_property
from typing import NamedTuple, Self

from sapper.core.errors import FormatError
from sapper.core.layout import Layout
from sapper.core.position import COVERED, FLAG, MINE, Position
from sapper.core.replay import Replay
from sapper.core.sheet import FILLER, Sheet
from sapper.formats.decoding import decode


class Document:
    """A file's bytes, with the views of them that readers ask for."""

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data = data
        self.name = name

    @cached_property
    def text(self) -> str:
        """Its text. A binary file raises FormatError."""
        return decode(self.data, "this")

    @cached_property
    def is_text(self) -> bool:
        """Whether it has text."""
        try:
            return self.text is not None
        except FormatError:
            return False

    @cached_property
    def sheet(self) -> Sheet:
        """Its numbered lines."""
        return Sheet.of(self.text, FormatError)

    @cached_property
    def body(self) -> Sheet:
        """Its lines from the first that is neither blank nor a title."""
        return self.sheet.from_first_row()

    def words(self, pattern: re.Pattern[str]) -> list[str]:
        """The different matches of a pattern, which may be one word broken over several lines."""
        lines = [line.strip(FILLER) for line in self.sheet.lines]
        if pattern.match("".join(lines[:1])) and pattern.fullmatch(whole := "".join(lines)):
            return [whole]
        return list(dict.fromkeys(match[0] for line in lines for match in pattern.finditer(line)))

    def word(self, pattern: re.Pattern[str], what: str) -> str:
        """The one match of a pattern."""
        words = self.words(pattern)
        if len(words) != 1:
            found = f"{len(words):,} different ones" if words else "none"
            raise FormatError(f"one {what} is wanted, and this holds {found}")
        return words[0]


class Content(NamedTuple):
    """All that a file holds. A replay holds a layout and a position too."""

    layout: Layout | None = None
    position: Position | None = None
    replay: Replay | None = None

    @classmethod
    def of(cls, held: Layout | Position | Replay) -> Self:
        """A layout, position or replay, with whatever else follows from it."""
        if isinstance(held, Layout):
            return cls(held)
        if isinstance(held, Replay):
            return cls(held.layout, held.game().position, held)
        return cls(shown_layout(held, held.mask(MINE)), held)

    @property
    def main(self) -> Layout | Position | Replay:
        """What the file is first of all."""
        return next(held for held in reversed(self) if held is not None)


def shown_layout(position: Position, mask: bytes) -> Layout | None:
    """The layout with these mines, if they are all of a position's and fit its numbers."""
    total = position.mine_total
    if total is None and COVERED not in position.signs and FLAG not in position.signs:
        total = mask.count(1)
    if total != mask.count(1) or 0 not in mask:
        return None
    layout = Layout.from_mask(position.grid, mask)
    numbers = int.from_bytes(position.mask("012345678")) * 0xFF
    wrong = (int.from_bytes(position.signs.encode()) ^ int.from_bytes(layout.labels)) & numbers
    return None if wrong else layout
