"""The replay: a layout, and what was done on it when."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, SupportsIndex

from sapper.core.game import Changed, Game, Move
from sapper.core.layout import Layout
from sapper.core.score import bbbv_solved
from sapper.core.words import expect


class Verdict(StrEnum):
    """What a move was, given what could be seen."""

    SAFE = "safe"
    FORCED_GUESS = "forced guess"
    NEEDLESS_GUESS = "needless guess"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"


class Event(NamedTuple):
    """A move, or an undo where `move` is None, and the clock's reading when it was made."""

    seconds: float
    move: Move | None

    def apply(self, game: Game) -> Changed:
        """Do this to a game."""
        return game.undo() if self.move is None else game.play(self.move)


@dataclass(frozen=True)
class Replay:
    """A game as it was played, from all cells covered."""

    layout: Layout
    events: tuple[Event, ...]
    fair: bool = False  #: Whether it was played under the fair rule, which a review then applies.

    def __post_init__(self) -> None:
        expect(self.layout, Layout, "a Layout")
        expect(self.events, Sequence, "a tuple of events")
        for event in self.events:
            expect(event, Event, "an Event")

    def game(self, events: int | None = None) -> Game:
        """The game after so many events; after all of them by default."""
        expect(events, SupportsIndex | None, "a number of events")
        game = Game(self.layout, ())
        for event in self.events[:events]:
            event.apply(game)
        return game

    @property
    def undone(self) -> set[int]:
        """The places of the events that leave no trace: undos, undone moves, and idle ones."""
        game, standing = Game(self.layout, ()), list[int]()
        for place, event in enumerate(self.events):
            if not event.apply(game):
                continue
            if event.move is None:
                standing.pop()
            else:
                standing.append(place)
        return set(range(len(self.events))).difference(standing)

    @property
    def seconds(self) -> float:
        """The clock at the last event."""
        return self.events[-1].seconds if self.events else 0.0

    @property
    def bbbv_solved(self) -> int:
        """How much of the layout's 3BV was done by the end."""
        signs = self.game().position.signs.encode()
        return bbbv_solved(self.layout.grid, self.layout.labels, signs)
