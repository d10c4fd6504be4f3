"""Layouts, positions and replays for property tests and the fuzzer."""

from hypothesis import strategies as st

from sapper.core.game import Action, Game, Move
from sapper.core.grid import STENCILS, Grid
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Event, Replay
from sapper.formats.document import Document
from sapper.formats.reading import read


@st.composite
def grids(draw, *, variants=False):
    width, height = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    if not variants:
        return Grid(width, height)
    wrap = min(width, height) >= 5 and draw(st.booleans())
    return Grid(width, height, draw(st.sampled_from(list(STENCILS))), wrap)


@st.composite
def layouts(draw, *, variants=False, starts=True):
    grid = draw(grids(variants=variants))
    dice, share = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0, 0.15, 0.5, 1]))
    safe = dice.choice(list(grid))
    mines = [cell for cell in grid if cell != safe and dice.random() < share]
    return Layout(grid, mines, safe if starts and draw(st.booleans()) else None)


@st.composite
def positions(draw, *, variants=False, signs="012345678-F*o"):
    grid = draw(grids(variants=variants))
    dice = draw(st.randoms(use_true_random=True))
    used = dice.sample(signs, dice.randint(1, 4))
    total = draw(st.none() | st.integers(0, grid.size))
    return Position(grid, "".join(dice.choices(used, k=grid.size)), total)


@st.composite
def replays(draw):
    layout = draw(layouts().filter(lambda layout: layout.start is not None))
    dice, game = draw(st.randoms(use_true_random=True)), Game(layout)
    for _ in range(40):
        cell = dice.choice(list(layout.grid))
        careful = layout.is_mine(cell) and dice.random() < 0.9
        game.play(Move(Action.FLAG if careful else dice.choice(list(Action)), cell))
    return Replay(layout, tuple(Event(turn / 8, move) for turn, move in enumerate(game.moves)))


def read_content(data, wanted, given):
    """All that the reader finds in some bytes, its notes included."""
    return read(Document.load(data, given), wanted)
