"""Where the keys take the cursor."""

from sapper.core.cell import Cell
from sapper.core.game import Game
from sapper.core.position import COVERED

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

#: The actions that move the cursor without regard to what is open.
BLIND_MOVES = {*_STEPS, "top", "bottom", "far_left", "far_right"}


def moved(game: Game, cursor: Cell, action: str) -> Cell | None:
    """The cursor after an action; None for an action that is not about the cursor."""
    grid, (row, col) = game.grid, cursor
    if action in _STEPS:
        down, right = _STEPS[action]
        step = row + down, col + right
        if grid.wrap:
            return step[0] % grid.height, step[1] % grid.width
        return step if step in grid else cursor
    if action in ("next", "previous"):
        return _covered_beyond(game, cursor, forwards=action == "next")
    return {
        "top": (0, col),
        "bottom": (grid.height - 1, col),
        "far_left": (row, 0),
        "far_right": (row, grid.width - 1),
    }.get(action)


def _covered_beyond(game: Game, cursor: Cell, *, forwards: bool) -> Cell:
    """The nearest covered cell in reading order, going round at the end."""
    start, col = cursor
    for turn in range(game.grid.height + 1):
        row = (start + turn if forwards else start - turn) % game.grid.height
        if forwards:
            found = game.row(row).find(COVERED, 0 if turn else col + 1)
        else:
            found = game.row(row).rfind(COVERED, 0, None if turn else col)
        if found >= 0:
            return row, found
    return cursor
