"""A recorded mouse, turned into the moves that the classic game makes of it."""

from collections.abc import Iterable
from typing import NamedTuple

from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.mouse import Button, Buttons, Gesture
from sapper.core.replay import Event, Replay

_BUTTONS = {"l": Button.LEFT, "s": Button.LEFT, "m": Button.MIDDLE, "r": Button.RIGHT}


class Click(NamedTuple):
    """A button going down or up, named as in RAWVF, over a cell that may be off the board."""

    seconds: float
    button: str
    cell: Cell


def _gesture(buttons: Buttons, name: str) -> Gesture | None:
    """Press or release the button that an event names, and return what that does."""
    if name == "pf":  # A flag that was placed before the recording began.
        return Gesture.FLAG
    if name == "cc":  # The second of left and right goes down.
        buttons.down = {Button.RIGHT}
        return buttons.press(Button.LEFT)
    button = _BUTTONS.get(name[:1])
    if button is None:
        return None
    if name[1:] == "c" or (not name[1:] and button not in buttons.down):
        return buttons.press(button, chord=name == "sc")
    if button not in buttons.down:
        if button is Button.RIGHT:
            return None
        buttons.press(button)  # A recording may begin with the button already down.
    return buttons.release(button)


def replay_clicks(layout: Layout, clicks: Iterable[Click], *, marks: bool = False) -> Replay:
    """Return the moves that had an effect, on a clock that starts at the first open.

    With `marks`, a right click turns a flag into a question mark, and only the next one clears it.
    """
    game, buttons = Game(layout, ()), Buttons()
    marked: set[Cell] = set()
    made: list[tuple[float, Move]] = []
    for seconds, name, cell in clicks:
        gesture = _gesture(buttons, name)
        if gesture is None or cell not in layout.grid:
            continue
        move = gesture.move(game, cell, left_chords=False)
        if move.action is Action.FLAG and cell in marked:
            marked.remove(cell)
        elif game.play(move):
            made.append((seconds, move))
            if marks and move.action is Action.UNFLAG:
                marked.add(cell)
    return _from_first_open(layout, made)


def _from_first_open(layout: Layout, made: list[tuple[float, Move]]) -> Replay:
    opens = ((seconds, move.cell) for seconds, move in made if move.action is Action.OPEN)
    began, start = next(opens, (0.0, None))
    if start is not None and not layout.is_mine(start):
        layout = Layout.from_mask(layout.grid, layout.mask, start)
    events, clock = [], 0.0
    for seconds, move in made:
        clock = max(clock, round(seconds - began, 3))
        events.append(Event(clock, move))
    return Replay(layout, tuple(events))
