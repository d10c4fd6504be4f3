"""A replay as an animated GIF."""

from collections.abc import Iterator
from math import ceil

from sapper.core.replay import Replay
from sapper.drawing.picture import Picture, draw_game
from sapper.drawing.raster import as_gif

# In seconds.
_FIRST_FRAME, _LAST_FRAME = 0.5, 3.0
_LONGEST_WAIT = 2.0
_UNTIMED_MOVE = 0.2

_MOST_FRAMES = 600


def animate(replay: Replay) -> bytes:
    """Return a GIF of a game at its own speed, with its clock. Long pauses are cut short."""
    return as_gif(_frames(replay))


def _frames(replay: Replay) -> Iterator[tuple[Picture, float]]:
    """Yield each picture, and the seconds for which it shows."""
    game, events = replay.game(0), replay.events
    # The first frame sets the size, so it has the widest caption.
    widest = len(f"{replay.seconds:.1f}")
    yield draw_game(game, caption=f"{0:0{widest}.1f} s"), _FIRST_FRAME
    stride = ceil(len(events) / _MOST_FRAMES)  # A long game shows only every so many events.
    for place, event in enumerate(events, 1):
        event.apply(game)
        if place == len(events):
            yield draw_game(game, caption=f"{event.seconds:.1f} s"), _LAST_FRAME
        elif not place % stride:
            following = events[min(place + stride, len(events)) - 1]
            wait = following.seconds - event.seconds if replay.seconds else _UNTIMED_MOVE
            chosen = event.move.cell if event.move else None
            picture = draw_game(game, caption=f"{event.seconds:.1f} s", chosen=chosen)
            yield picture, min(wait, _LONGEST_WAIT)
