"""The mouse buttons, as desktop Minesweeper reads them."""

from enum import Enum, auto

from sapper.core.cell import Cell
from sapper.core.game import Game
from sapper.core.move import Action, Move

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Gesture(Enum):
    """What the buttons ask for."""

    OPEN = auto()
    CHORD = auto()
    FLAG = auto()

    def move(self, game: Game, cell: Cell) -> Move:
        """The move that it means at a cell."""
        if self is Gesture.CHORD:
            return Move(Action.CHORD, cell)
        return game.choosing(cell) if self is Gesture.OPEN else game.toggling(cell)


class Pointer:
    """Right flags as it goes down. Left, middle and both together act as they come up."""

    def __init__(self) -> None:
        self.pending: Gesture | None = None
        self._down: set[int] = set()

    def press(self, button: int) -> Gesture | None:
        """A button goes down."""
        if button in self._down:  # Its release was never reported.
            self.reset()
        self._down.add(button)
        if self._down == {RIGHT}:
            return Gesture.FLAG
        self.pending = Gesture.OPEN if self._down == {LEFT} else Gesture.CHORD
        return None

    def release(self, button: int) -> Gesture | None:
        """A button comes up. Of two, only the first does anything."""
        if button in self._down:
            self._down.remove(button)
        else:  # Some terminals do not say which it was.
            self._down.clear()
        gesture, self.pending = self.pending, None
        return gesture

    def reset(self) -> None:
        """Forget any buttons that are down."""
        self.pending = None
        self._down.clear()
