"""The move: plain data, so a layout and its moves are a saved game, undo stack and replay."""

from enum import StrEnum
from typing import NamedTuple, Self

from sapper.core.cell import Cell, cell_name, parse_cell
from sapper.core.errors import MoveError
from sapper.core.words import quoted


class Action(StrEnum):
    """What a move does."""

    OPEN = "open"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        raise MoveError(f"{quoted(str(value))} is not an action: choose {', '.join(cls)}")


class Move(NamedTuple):
    """An action at a cell."""

    action: Action
    cell: Cell

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `open C7`."""
        action, _, cell = text.strip().partition(" ")
        return cls(Action(action.lower()), parse_cell(cell))

    def __str__(self) -> str:
        return f"{self.action} {cell_name(self.cell)}"
