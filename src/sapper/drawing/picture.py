"""The picture of a board: a tile for each cell, labels along two sides, and a caption below.

`draw` makes the picture of anything that Sapper can show. `svg.py` and `raster.py` paint it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from textwrap import wrap
from typing import TypeAlias

from sapper.core.cut import name_edges
from sapper.core.errors import InputError, LimitError
from sapper.core.game import Game
from sapper.core.grid import Cell, Grid, cell_name, row_name
from sapper.core.layout import Layout
from sapper.core.position import FLAG, MINE, Position
from sapper.core.replay import Replay
from sapper.core.words import expect, plural, sentence
from sapper.drawing.shapes import Shape, Text, rectangle
from sapper.drawing.tiles import GREY, GRID_LINE, INK, PAPER, SIDE, Mark, Tile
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
    """What is drawn, and where. Lengths are in SVG pixels."""

    grid: Grid
    tiles: list[Tile]  #: One for each cell, in row order.
    caption: str = ""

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
    if isinstance(thing, Game):
        return draw_game(thing)
    if isinstance(thing, Replay):
        return draw_game(thing.game())
    if isinstance(thing, Analysis):
        return draw_analysis(thing)
    if isinstance(thing, Hint):
        return _draw_hint(thing)
    position = thing.position if isinstance(thing, Puzzle) else thing
    return draw_position(position, caption=_facts(position))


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


def draw_position(
    position: Position,
    *,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    numbers: Iterable[Cell] = (),
    caption: str = "",
) -> Picture:
    """Return the picture of a position, with cells lit as safe, mines or a proof's numbers."""
    tiles = _plain_tiles(position.grid, position.signs)
    for cells, mark in ((numbers, Mark.NUMBER), (mines, Mark.MINE), (safe, Mark.SAFE)):
        _mark(tiles, position.grid, cells, mark)
    return Picture(position.grid, tiles, caption)


def draw_game(game: Game, caption: str | None = None, chosen: Cell | None = None) -> Picture:
    """Return the picture of a game, with a frame around the `chosen` cell if there is one.

    A win puts a green flag on every mine. A loss shows every mine, and crosses out the wrong flags.
    """
    position = game.position
    tiles = _plain_tiles(game.grid, position.signs)
    _mark(tiles, game.grid, [chosen] if chosen else [], Mark.CHOSEN)
    if game.layout and game.won:
        for index in map(game.grid.index, game.layout.mines):
            tiles[index] = Tile(FLAG, Mark.WON)
    elif game.layout and game.lost:
        for index in map(game.grid.index, game.layout.mines - position.flags):
            tiles[index] = Tile(MINE)
        _mark(tiles, game.grid, position.flags - game.layout.mines, Mark.WRONG)
        _mark(tiles, game.grid, game.exploded, Mark.EXPLODED)
    if caption is None:
        caption = _facts(position, game.result if game.over else "")
    return Picture(game.grid, tiles, caption)


def draw_analysis(
    analysis: Analysis, caption: str | None = None, hint: Hint | None = None
) -> Picture:
    """Return the risk map, with a hint's cell and numbers pointed out if there is one.

    Where no layout fits, the picture shows the numbers that contradict each other.
    """
    position, conflict = analysis.position, analysis.conflict
    if caption is None:
        caption = sentence(conflict.text) if conflict else _facts(position)
    if conflict:
        return draw_position(position, numbers=conflict.numbers, caption=caption)
    proved = analysis.mines - position.mines
    picture = draw_position(position, safe=analysis.safe, mines=proved, caption=caption)
    undecided, risks = position.covered - analysis.safe - proved, analysis.risks
    _write_risks(picture, {(row, col): risks[row][col] for row, col in undecided})
    if hint:
        _mark(picture.tiles, position.grid, hint.numbers, Mark.NUMBER)
        _mark(picture.tiles, position.grid, undecided & {hint.cell}, Mark.CHOSEN)
    return picture


def _draw_hint(hint: Hint) -> Picture:
    """Return a hint's position with its cells lit, and its words as the caption."""
    position = _position_of(hint)
    picture = draw_position(
        position,
        safe=hint.safe | hint.wrong_flags,
        mines=hint.mines,
        numbers=hint.numbers,
        caption="\n".join(hint.lines),
    )
    if hint.cell not in hint.safe | hint.mines:
        _mark(picture.tiles, position.grid, [hint.cell], Mark.CHOSEN)
        _write_risks(picture, {hint.cell: hint.risk})
    return picture


def _draw_layout(layout: Layout) -> Picture:
    shown = Position(layout.grid, layout.labels.decode(), layout.mine_total)
    start = f"start {cell_name(layout.start)}" if layout.start else ""
    picture = draw_position(shown, caption=_facts(shown, start))
    _mark(picture.tiles, layout.grid, [layout.start] if layout.start else [], Mark.CHOSEN)
    return picture


def _position_of(thing: Analysis | Hint | Puzzle) -> Position:
    if thing.position is None:
        raise InputError("this hint was made without its position, so it cannot be drawn")
    return thing.position


def _facts(position: Position, more: str = "") -> str:
    """What the tiles cannot show, such as `10 mines, knight wrap, won`."""
    total = "" if position.mine_total is None else plural(position.mine_total, "mine")
    cut = f"cut at {name_edges(position.cut)}" if position.cut else ""
    return ", ".join(filter(None, (total, position.grid.variant, cut, more)))


def _plain_tiles(grid: Grid, signs: str) -> list[Tile]:
    check_size(grid)
    tiles = {sign: Tile(sign) for sign in set(signs)}
    return list(map(tiles.__getitem__, signs))


def _mark(tiles: list[Tile], grid: Grid, cells: Iterable[Cell], mark: Mark) -> None:
    for index in map(grid.index, cells):
        tiles[index] = tiles[index]._replace(mark=mark)


def _write_risks(picture: Picture, risks: Mapping[Cell, float | None]) -> None:
    for cell, risk in risks.items():
        if risk is not None:  # With a cut or no total, risks are not known.
            index = picture.grid.index(cell)
            picture.tiles[index] = picture.tiles[index]._replace(percent=round(100 * risk))
