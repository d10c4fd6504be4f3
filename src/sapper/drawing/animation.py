"""A replay as an animated GIF."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import TypeAlias

from sapper.core.replay import Replay
from sapper.drawing.picture import Picture, check_size
from sapper.drawing.raster import as_gif
from sapper.drawing.scene import Mark, Marks, Scene

# In seconds.
_FIRST_FRAME, _LAST_FRAME = 0.5, 3.0
_LONGEST_WAIT = 2.0
_UNTIMED_MOVE = 0.2

_MOST_FRAMES = 600
# A frame costs time for each cell, so a large board gets fewer: 30 on the largest that is drawn.
_MOST_CELLS_IN_ALL_FRAMES = 2_000_000

#: Is told how many steps are done, and how many there are.
Progress: TypeAlias = Callable[[int, int], object]


def animate(replay: Replay, progress: Progress | None = None) -> bytes:
    """Return a GIF of a game at its own speed, with its clock. Long pauses are cut short.

    A long game shows only every so many moves. Raises LimitError if the board is too large to draw.
    """
    check_size(replay.layout.grid)
    return as_gif(_frames(replay, progress))


def _frames(replay: Replay, progress: Progress | None) -> Iterator[tuple[Picture, float]]:
    """Yield each picture, and the seconds for which it shows."""
    game, events = replay.game(0), replay.events
    # The first frame sets the size, so it has the widest caption.
    widest = len(f"{replay.seconds:.1f}")
    yield Picture(Scene.of_game(game), f"{0:0{widest}.1f} s"), _FIRST_FRAME
    stride = ceil(len(events) / min(_MOST_FRAMES, _MOST_CELLS_IN_ALL_FRAMES // game.grid.size))
    for place, event in enumerate(events, 1):
        if progress:
            progress(place, len(events))
        event.apply(game)
        if place == len(events):
            yield Picture(Scene.of_game(game), f"{event.seconds:.1f} s"), _LAST_FRAME
        elif not place % stride:
            following = events[min(place + stride, len(events)) - 1]
            wait = following.seconds - event.seconds if replay.seconds else _UNTIMED_MOVE
            marks: Marks = {event.move.cell: Mark.CHOSEN} if event.move else {}
            picture = Picture(Scene.of_game(game, marks), f"{event.seconds:.1f} s")
            yield picture, min(wait, _LONGEST_WAIT)
