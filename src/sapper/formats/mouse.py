"""A recorded mouse, turned into the moves that the classic game makes of it."""

from collections.abc import Iterable
from typing import NamedTuple

from sapper.core.cell import Cell
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.move import Action, Move
from sapper.core.position import COVERED, FLAG
from sapper.core.replay import Event, Replay


class Click(NamedTuple):
    """A button going down or up, named as in RAWVF, over a cell that may be off the board."""

    seconds: float
    button: str
    cell: Cell


class _Buttons:
    """Which buttons are down, and so what the next press or release means."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._left_release: Action | None = Action.OPEN

    def action(self, button: str) -> Action | None:
        """What a press or release does. FLAG stands for any right click."""
        down = self._down
        if button in ("l", "r", "m"):
            button += "r" if button in down else "c"
        match button:
            case "lc" | "sc":
                down.add("l")
                self._left_release = Action.CHORD if button == "sc" else Action.OPEN
            case "rc" | "mc" | "cc":
                down.update("lr" if button == "cc" else button[0])
                return Action.FLAG if button == "rc" and "l" not in down else None
            case "lr":
                action = Action.CHORD if "r" in down else self._left_release
                down.discard("l")
                self._left_release = Action.OPEN
                return action
            case "rr":
                both = down >= {"l", "r"}
                down.discard("r")
                if both:
                    self._left_release = None  # The left button has done its part in this chord.
                    return Action.CHORD
            case "mr":
                down.discard("m")
                return Action.CHORD
        return Action.FLAG if button == "pf" else None


def replay_clicks(layout: Layout, clicks: Iterable[Click], *, marks: bool = False) -> Replay:
    """The moves that had an effect, on a clock that starts at the first open.

    With `marks`, a right click turns a flag into a question mark, and only the next one clears it.
    """
    game, buttons = Game(layout, ()), _Buttons()
    marked: set[Cell] = set()
    made: list[tuple[float, Move]] = []
    for seconds, button, cell in clicks:
        action = buttons.action(button)
        if action is None or cell not in layout.grid:
            continue
        if action is Action.FLAG and game[cell] == FLAG:
            action = Action.UNFLAG
            marked.update([cell] if marks else [])
        elif action is Action.FLAG and game[cell] == COVERED and cell in marked:
            marked.remove(cell)
            continue
        if game.play(Move(action, cell)):
            made.append((seconds, Move(action, cell)))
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
