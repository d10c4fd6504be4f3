"""What a reader returns, and the checks on a size that a file claims."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from sapper.core.errors import FormatError, LayoutError, PositionError
from sapper.core.game import Game
from sapper.core.grid import GAME_LIMIT, Cell, Grid
from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, Position
from sapper.core.replay import Replay
from sapper.core.words import quoted, whole_number


@dataclass(frozen=True)
class Content:
    """All that a file holds. A replay holds a layout and a position too."""

    layout: Layout | None = None
    position: Position | None = None
    replay: Replay | None = None
    notes: tuple[str, ...] = ()  #: What the user should know about how it was read, a line each.
    doubtful: frozenset[Cell] = frozenset()  #: The cells that may have been misread.
    unsure: bool = False  #: Whether the notes tell of a choice that could well be wrong.
    cut: frozenset[str] = frozenset()  #: The edges, such as `top`, beyond which the board goes on.
    picture: Any = field(default=None, compare=False)  #: Of a screenshot, its reader's result.
    game: Game | None = field(default=None, compare=False)  #: Of a replay, as it ended.

    @classmethod
    def of(cls, held: Layout | Position | Replay) -> Self:
        """A layout, position or replay, with whatever else follows from it."""
        if isinstance(held, Layout):
            return cls(held)
        if isinstance(held, Replay):
            game = held.game()
            return cls(held.layout, game.position, held, game=game)
        return cls(shown_layout(held, held.mask(MINE)), held)

    @property
    def main(self) -> Layout | Position | Replay:
        """The replay if there is one, else the position, else the layout."""
        if self.layout and self.position and not self.position.signs.strip(COVERED):
            return self.replay or self.layout  # An untouched position says less than its layout.
        return next(held for held in (self.replay, self.position, self.layout) if held is not None)

    def require_layout(self) -> Layout:
        """Return the layout, or raise LayoutError if there is only a position."""
        if self.layout is None:
            raise LayoutError("a layout is wanted, and this position does not show every mine")
        return self.layout

    def require_position(self) -> Position:
        """Return the position, or raise PositionError if there is only a layout."""
        if self.position is None:
            raise PositionError("this is a layout, and a position is wanted")
        return self.position

    def require_replay(self) -> Replay:
        """Return the replay, or raise FormatError if there is none."""
        if self.replay is None:
            kind = "position" if self.position else "layout"
            raise FormatError(f"this is a {kind}, and a replay is wanted")
        return self.replay

    def with_notes(self, *notes: str) -> Self:
        """Return the same content with these notes added."""
        return replace(self, notes=(*self.notes, *notes))


def log_doubts(content: Content) -> Content:
    """Log the notes as warnings if the content may have been misread, and return the content.

    This is for the public readers, which have no other way to pass notes on.
    """
    if content.notes and (content.unsure or content.doubtful or content.cut):
        import logging

        for note in content.notes:
            logging.getLogger("sapper").warning("%s", note)
    return content


def shown_layout(position: Position, mask: bytes) -> Layout | None:
    """Return the layout with this mask if it fits the position's total and numbers, else None."""
    total = position.mine_total
    if total is None and COVERED not in position.signs and FLAG not in position.signs:
        total = mask.count(1)
    if total != mask.count(1) or 0 not in mask:
        return None
    layout = Layout.from_mask(position.grid, mask)
    # Compare all cells at once, as long integers, keeping the bytes where a number shows.
    numbers = int.from_bytes(position.mask(DIGITS)) * 0xFF
    wrong = (int.from_bytes(position.signs.encode()) ^ int.from_bytes(layout.labels)) & numbers
    return None if wrong else layout


def claimed_number(digits: str) -> int:
    """Parse a size, count or coordinate from a file, or raise FormatError."""
    number = whole_number(digits)
    if number is None:
        raise FormatError(f"{quoted(digits)} is not a number that a board can have")
    return number


def claimed_grid(width: str, height: str) -> Grid:
    """Return the grid of a size that a file states, or raise if a game cannot have it."""
    sides = claimed_number(width), claimed_number(height)
    GAME_LIMIT.check(*sides)
    return Grid(*sides)
