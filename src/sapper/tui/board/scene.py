"""The scene: a game, and all that is drawn over it."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from sapper.core.game import Game
from sapper.core.grid import Cell, Grid
from sapper.core.position import Position
from sapper.drawing import scene


class Shown(Protocol):
    """What a scene is of: a game, or a position in the editor."""

    @property
    def grid(self) -> Grid:
        """Its grid."""

    @abstractmethod
    def row(self, row: int, start: int = 0, stop: int | None = None) -> str:
        """Return the signs of some columns of a row."""


@dataclass
class Scene:
    """What the board shows."""

    game: Shown
    cursor: Cell
    hidden: bool = False
    pressed: Collection[Cell] = ()
    marks: Mapping[Cell, scene.Mark | int] = field(default_factory=dict)
    risk: Callable[[Cell], float | None] | None = None

    def drawn(self) -> scene.Scene:
        """Return the scene to paint."""
        game, grid = self.game, self.game.grid
        if self.hidden:
            return scene.Scene.hidden(grid)
        marks = {**self.marks, **dict.fromkeys(self.pressed, scene.Mark.PRESSED)}
        if isinstance(game, Game):
            risks = self.risk and scene.Risks.of(game.position, self.risk)
            return scene.Scene.of_game(game, marks, risks)
        position = Position(grid, "".join(map(game.row, range(grid.height))), 0)
        return scene.Scene.of(position, marks, self.risk and scene.Risks.of(position, self.risk))
