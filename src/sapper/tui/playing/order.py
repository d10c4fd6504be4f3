"""The order: all that is settled about a game before it begins."""

from typing import NamedTuple, Self

from sapper.core.cell import Cell
from sapper.core.dealing import series_seed
from sapper.core.layout import Layout
from sapper.store.kind import Kind
from sapper.store.record import Practice, Record


class Order(NamedTuple):
    """A kind of game, with a seed and a start cell, or with the very layout."""

    kind: Kind
    seed: str | None = None
    start: Cell | None = None
    layout: Layout | None = None
    number: int = 1  #: Its place in the seed's series.

    @classmethod
    def of_layout(cls, layout: Layout) -> Self:
        """Play a layout as it is."""
        return cls(Kind(layout.board), layout=layout)

    def record(self) -> Record:
        """The record of this game before any move."""
        record = Record(self.kind, self.layout)
        if self.layout:
            record.practice.add(Practice.LAYOUT)
        if self.seed is not None:
            record.practice.add(Practice.SEED)
            record.seed = str(series_seed(self.seed, self.number))
        return record

    def following(self, played: Record) -> "Order":
        """A new game of the same kind as the one played."""
        if Practice.LAYOUT in played.practice:
            return Order(Kind.usual(played.kind.board))
        return Order(played.kind, self.seed, self.start, number=self.number + 1)
