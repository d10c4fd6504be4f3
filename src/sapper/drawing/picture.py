"""The picture of a scene: a tile for each cell, labels along two sides, and a caption below.

`draw` makes the picture of anything that Sapper can show. `svg.py` and `raster.py` paint it.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import ceil
from textwrap import wrap
from typing import TypeAlias

from sapper.core.cut import name_edges
from sapper.core.errors import InputError, LimitError
from sapper.core.game import Game
from sapper.core.grid import Grid, cell_name, row_name
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.core.words import expect, plural, sentence
from sapper.drawing.scene import Look, Mark, Marks, Risks, Scene, hint_marks
from sapper.drawing.tiles import GREY, GRID_LINE, INK, PAPER, SIDE, Shape, Text, rectangle
from sapper.solver.analysis import Analysis
from sapper.solver.hints import Hint
from sapper.solver.puzzles.puzzle import Puzzle

Drawable: TypeAlias = Layout | Position | Game | Replay | Analysis | Hint | Puzzle

_MOST_CELLS = 65_536
_LONGEST_SIDE = 999

_MARGIN = 8
_LABEL_SIZE = 12
_CAPTION_SIZE = 13
_LINE_HEIGHT = 18
_LETTER_WIDTH = 7.2  # Of a caption, on average, in the widest of the usual fonts.
_CAPTION_LETTERS = 48  # A caption is not wrapped sooner than this, however narrow the board.


@dataclass(frozen=True)
class Picture:
    """A scene and its caption, laid out in SVG pixels. Raises LimitError if it is too large."""

    scene: Scene
    caption: str = ""

    def __post_init__(self) -> None:
        check_size(self.grid)

    @property
    def grid(self) -> Grid:
        """The scene's grid."""
        return self.scene.grid

    @cached_property
    def looks(self) -> list[Look]:
        """Each cell's look, in row order."""
        return list(chain.from_iterable(self.scene.looks()))

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The top left corner of cell A1."""
        return 16 + _MARGIN * len(row_name(self.grid.height - 1)), 24

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the whole picture."""
        left, _ = self.origin
        text = ceil(_LETTER_WIDTH * max(map(len, self._lines), default=0))
        width = left + max(SIDE * self.grid.width, text) + _MARGIN
        return width, self.bottom + _LINE_HEIGHT * len(self._lines) + _MARGIN

    @property
    def bottom(self) -> int:
        """Where the board ends and the caption begins."""
        return self.origin[1] + SIDE * self.grid.height

    def corner(self, index: int) -> tuple[int, int]:
        """Return the top left corner of the cell at an index."""
        left, top = self.origin
        row, col = self.grid.cell(index)
        return left + SIDE * col, top + SIDE * row

    def backdrop(self) -> list[Shape]:
        """Return what lies under and around the tiles: the paper, the grid lines and the labels."""
        (left, top), grid = self.origin, self.grid
        columns = [((left + SIDE * col + 15.5, top - 7), str(col + 1)) for col in range(grid.width)]
        rows = [((left / 2, top + SIDE * row + 20), row_name(row)) for row in range(grid.height)]
        return [
            rectangle(0, 0, *self.size, PAPER),
            rectangle(left - 1, top - 1, left + SIDE * grid.width, self.bottom, GRID_LINE),
            *(Text(at, label, _LABEL_SIZE, GREY) for at, label in columns + rows),
        ]

    def caption_lines(self) -> list[Text]:
        """Return the caption, wrapped and placed."""
        left, bottom = self.origin[0], self.bottom
        return [
            Text((left, bottom + _LINE_HEIGHT * number), line, _CAPTION_SIZE, INK, centred=False)
            for number, line in enumerate(self._lines, 1)
        ]

    @cached_property
    def _lines(self) -> list[str]:
        letters = max(_CAPTION_LETTERS, int(SIDE * self.grid.width / _LETTER_WIDTH))
        paragraphs = self.caption.splitlines()
        return [line for text in paragraphs for line in wrap(text, letters, break_on_hyphens=False)]


def draw(thing: Drawable) -> Picture:
    """Return a picture with its caption, or raise LimitError if the board is too large to draw.

    A replay shows how it ended. A puzzle does not show its answer.
    """
    check_size(grid_of(thing))
    if isinstance(thing, Layout):
        return _draw_layout(thing)
    if isinstance(thing, Game | Replay):
        game = thing if isinstance(thing, Game) else thing.game()
        return Picture(Scene.of_game(game), _facts(game.position, game.result if game.over else ""))
    if isinstance(thing, Analysis):
        return _draw_analysis(thing)
    if isinstance(thing, Hint):
        risks = Risks(((thing.cell, thing.risk),))
        scene = Scene.of(_position_of(thing), hint_marks(thing), risks)
        return Picture(scene, "\n".join(thing.lines))
    position = thing.position if isinstance(thing, Puzzle) else thing
    return Picture(Scene.of(position), _facts(position))


def grid_of(thing: Drawable) -> Grid:
    """Return the grid of anything that can be drawn."""
    expect(thing, Drawable, "a Layout, Position, Game, Replay, Analysis, Hint or Puzzle")
    if isinstance(thing, Replay):
        return thing.layout.grid
    return (thing if isinstance(thing, Layout | Position | Game) else _position_of(thing)).grid


def check_size(grid: Grid) -> None:
    """Raise LimitError if a board is too large to draw."""
    if grid.size > _MOST_CELLS or max(grid.width, grid.height) > _LONGEST_SIDE:
        raise LimitError(
            f"{grid.width}x{grid.height} is too large to draw: "
            f"the limit is {_MOST_CELLS:,} cells, and {_LONGEST_SIDE} to a side"
        )


def _draw_analysis(analysis: Analysis) -> Picture:
    """Return the risk map; or, where no layout fits, the numbers that contradict each other."""
    position = analysis.position
    if conflict := analysis.conflict:
        marks: Marks = dict.fromkeys(conflict.numbers, Mark.CLASH)
        return Picture(Scene.of(position, marks), sentence(conflict.text))
    rows = analysis.risks
    risks = Risks(tuple(((row, col), rows[row][col]) for row, col in position.covered))
    return Picture(Scene.of(position, None, risks), _facts(position))


def _draw_layout(layout: Layout) -> Picture:
    shown, start = Position(layout.grid, layout.labels.decode(), layout.mine_total), layout.start
    scene = Scene.of(shown, {start: Mark.CHOSEN} if start else None)
    return Picture(scene, _facts(shown, f"start {cell_name(start)}" if start else ""))


def _position_of(thing: Analysis | Hint | Puzzle) -> Position:
    if thing.position is None:
        raise InputError("this hint was made without its position, so it cannot be drawn")
    return thing.position


def _facts(position: Position, more: str = "") -> str:
    """What the tiles cannot show, such as `10 mines, knight wrap, won`."""
    total = "" if position.mine_total is None else plural(position.mine_total, "mine")
    cut = f"cut at {name_edges(position.cut)}" if position.cut else ""
    return ", ".join(filter(None, (total, position.grid.variant, cut, more)))
