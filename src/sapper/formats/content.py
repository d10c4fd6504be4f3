"""What a reader gives back."""

from typing import NamedTuple, Self

from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, Position
from sapper.core.replay import Replay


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
        if self.layout and self.position and not self.position.signs.strip(COVERED):
            return self.replay or self.layout  # Nothing has been done on it.
        return next(held for held in reversed(self) if held is not None)


def shown_layout(position: Position, mask: bytes) -> Layout | None:
    """The layout with these mines, if they are all of a position's and fit its numbers."""
    total = position.mine_total
    if total is None and COVERED not in position.signs and FLAG not in position.signs:
        total = mask.count(1)
    if total != mask.count(1) or 0 not in mask:
        return None
    layout = Layout.from_mask(position.grid, mask)
    numbers = int.from_bytes(position.mask(DIGITS)) * 0xFF
    wrong = (int.from_bytes(position.signs.encode()) ^ int.from_bytes(layout.labels)) & numbers
    return None if wrong else layout
