"""What a reader returns, and the checks on a size that a file claims."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from sapper.core.board import Header
from sapper.core.errors import FormatError, LayoutError, PositionError
from sapper.core.game import Game
from sapper.core.grid import GAME_LIMIT, Cell, Grid
from sapper.core.layout import Layout, with_variant
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, Position, marked
from sapper.core.replay import Replay
from sapper.core.words import plural, quoted, whole_number
from sapper.formats.document import NOTHING_GIVEN, Given

#: What a caller needs of a file; None for whatever it holds. `rows` are a layout's, to label.
Wanted: TypeAlias = Literal["layout", "position", "replay", "rows"] | None

_TO_MASK = bytes.maketrans(b".*", b"\0\1")


class LayoutRows(NamedTuple):
    """Rows of `*` and `.`. Unlike a layout, they may be empty, huge or all mines."""

    header: Header | None
    rows: list[str]
    title: str = ""  #: What the file's format writes above them once they are labelled.

    def layout(self) -> Layout:
        """Return them as a layout, or raise if no game could have it."""
        if not any(self.rows):
            raise LayoutError("the layout is empty: it needs rows of * and .")
        grid, _, start = self.header or Header(Grid(len(self.rows[0]), len(self.rows)))
        GAME_LIMIT.check(grid.width, grid.height)
        return Layout.from_mask(grid, "".join(self.rows).encode().translate(_TO_MASK), start)


@dataclass(frozen=True)
class Content:
    """All that a file holds. A replay holds a layout and a position too."""

    layout: Layout | None = None
    position: Position | None = None
    replay: Replay | None = None
    notes: tuple[str, ...] = ()  #: What the user should know about how it was read, a line each.
    doubtful: frozenset[Cell] = frozenset()  #: The cells that may have been misread.
    rows: LayoutRows | None = None  #: A layout as text gives it, before it is checked.
    screenshot: Any = field(default=None, compare=False)  #: Of a picture, its `Screenshot`.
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

    @property
    def warnings(self) -> tuple[str, ...]:
        """The notes, without a screenshot's on its cut and total, for a screen that shows those."""
        return tuple(self.screenshot.warnings if self.screenshot else self.notes)

    def as_wanted(self, wanted: Wanted, given: Given = NOTHING_GIVEN) -> "Content":
        """Return the content as the user overrules it. Raise if it lacks what is wanted."""
        if wanted == "rows":
            layout = None if self.rows else self.require_layout()
            return (
                replace(self, rows=LayoutRows(Header(layout.grid), layout.rows)) if layout else self
            )
        if wanted == "position":
            return replace(self, position=given.overrule(self.require_position()))
        content = replace(self, layout=self.rows.layout(), rows=None) if self.rows else self
        if wanted == "replay":
            content.require_replay()
        elif content.position and not content.layout:
            position = given.overrule(content.position)
            content = replace(content, layout=Content.of(position).layout, position=position)
        if wanted == "layout" or content.layout:
            layout = with_variant(content.require_layout(), given.stencil, given.wrap)
            if layout != content.layout:  # Any numbers and moves belong to the old variant.
                return Content(layout, notes=self.notes)
        return content

    def without_doubts(self) -> Self:
        """Return the content with its doubtful cells covered, as a covered cell claims nothing."""
        if not self.doubtful:
            return self
        position = self.require_position()
        if len(self.doubtful) == position.grid.size:
            raise FormatError(f"no cell of this can be read for certain: {self.notes[0]}")
        covered = replace(
            self, position=marked(position, self.doubtful, COVERED), doubtful=frozenset()
        )
        return covered.with_notes("the doubtful cells are taken as covered")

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


def shown_layout(position: Position, mask: bytes) -> Layout | None:
    """Return the layout with this mask if it fits the position's total and numbers, else None."""
    total = position.mine_total
    if total is None and COVERED not in position.signs and FLAG not in position.signs:
        total = mask.count(1)
    if total != mask.count(1) or 0 not in mask or position.cut:
        return None
    layout = Layout.from_mask(position.grid, mask)
    # Compare all cells at once, as long integers, keeping the bytes where a number shows.
    numbers = int.from_bytes(position.mask(DIGITS)) * 0xFF
    wrong = (int.from_bytes(position.signs.encode()) ^ int.from_bytes(layout.labels)) & numbers
    return None if wrong else layout


def check_total(stated: int | None, found: int) -> None:
    """Refuse a mine total that is stated, and is not that of the layout."""
    if stated not in (None, found):
        raise LayoutError(
            f"the header says {plural(stated or 0, 'mine')}, but the board has {found:,}"
        )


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
