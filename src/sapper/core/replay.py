"""The replay: a layout, and what was done on it when."""

from dataclasses import dataclass
from typing import NamedTuple

from sapper.core.game import Changed, Game
from sapper.core.layout import Layout
from sapper.core.move import Move
from sapper.core.score import bbbv_solved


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

    def game(self, events: int | None = None) -> Game:
        """The game after so many events; after all of them by default."""
        game = Game(self.layout, ())
        for event in self.events[:events]:
            event.apply(game)
        return game

    @property
    def seconds(self) -> float:
        """The clock at the last event."""
        return self.events[-1].seconds if self.events else 0.0

    @property
    def bbbv_solved(self) -> int:
        """How much of the layout's 3BV was done by the end."""
        signs = self.game().position.signs.encode()
        return bbbv_solved(self.layout.grid, self.layout.labels, signs)
