"""The mouse buttons of desktop Minesweeper, for live play and for recorded games alike."""

from enum import IntEnum, StrEnum, auto

from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell


class Button(IntEnum):
    """A button, numbered as terminals number it."""

    LEFT = 1
    MIDDLE = 2
    RIGHT = 3


class Gesture(StrEnum):
    """What the buttons ask for."""

    OPEN = auto()
    CHORD = auto()
    FLAG = auto()

    def move(self, game: Game, cell: Cell, *, left_chords: bool = True) -> Move:
        """Return the move that it means. With `left_chords`, a click on a number is a chord."""
        if self is Gesture.OPEN:
            return game.choosing(cell) if left_chords else Move(Action.OPEN, cell)
        return Move(Action.CHORD, cell) if self is Gesture.CHORD else game.toggling(cell)


class Buttons:
    """Right flags as it goes down. Left, middle and two together act as they come up."""

    def __init__(self) -> None:
        self.down: set[int] = set()
        self.pending: Gesture | None = None  #: What the next release will do.

    def press(self, button: int, *, chord: bool = False) -> Gesture | None:
        """Note that a button went down. `chord` makes a left press a chord, as Shift does."""
        if button in self.down:  # Its release was never reported.
            self.down.clear()
        self.down.add(button)
        if self.down == {Button.RIGHT}:
            self.pending = None
            return Gesture.FLAG
        self.pending = Gesture.OPEN if self.down == {Button.LEFT} and not chord else Gesture.CHORD
        return None

    def release(self, button: int) -> Gesture | None:
        """Note that a button came up. Of two that were down, only the first does anything."""
        # Some terminals do not say which button it was.
        self.down = self.down - {button} if button in self.down else set()
        gesture, self.pending = self.pending, None
        return gesture
