"""The two ways to follow a game: as a table, or told in sentences."""

from collections.abc import Collection, Mapping

from sapper.core.game import Game
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import COVERED, FLAG, MINE
from sapper.drawing.tables import BoardTable
from sapper.prompt import colours
from sapper.prompt.classic import commands, narration
from sapper.prompt.colours import Glyph, paint_cells, sign_rows
from sapper.prompt.terminal import Terminal

_GLYPHS = {
    COVERED: Glyph("-"),
    FLAG: Glyph("?", f"{colours.BOLD};{colours.YELLOW}"),
    MINE: Glyph("*", colours.BAD),
    "0": Glyph(" "),
    "1": Glyph("1", colours.BLUE),
    "2": Glyph("2", colours.GREEN),
    "3": Glyph("3", colours.RED),
    "4": Glyph("4", colours.MAGENTA),
    "5": Glyph("5", colours.YELLOW),
    **{digit: Glyph(digit, colours.CYAN) for digit in "678"},
}


class TableDisplay:
    """Draws the whole board after every move."""

    verbs: tuple[commands.Verb, ...] = commands.PLAYING

    def __init__(self, terminal: Terminal, game: Game) -> None:
        self._terminal = terminal
        self._game = game

    def instructions(self) -> None:
        """Say what can be typed."""
        cell = commands.example(self._game.grid)
        for typed, effect in (
            (cell, "to open that row and column, or a number's unmarked neighbours"),
            (f"M {cell}", f"to mark a mine, and U {cell} to take the mark off"),
            (f"W {cell}", "to ask why that cell is safe or a mine, or what its risk is"),
            ("H", "for a hint, Q to quit, or HELP to see this again"),
        ):
            self._terminal.show(
                f"  Type {self._terminal.paint(typed.ljust(5), colours.BOLD)} {effect}"
            )

    def turn(self, _changed: Collection[Cell]) -> None:
        """Show the game after a move."""
        self._draw(None, {})

    def light(self, lit: Mapping[Cell, str]) -> None:
        """Point out the cells of a hint."""
        if self._terminal.colour:
            self._draw(None, lit)

    def ending(self, _changed: Collection[Cell], layout: Layout) -> None:
        """Show where the mines were."""
        self._draw(layout, dict.fromkeys(self._game.exploded, colours.REVERSED))

    def _draw(self, shown: Layout | None, lit: Mapping[Cell, str]) -> None:
        terminal, grid = self._terminal, self._game.grid
        cells = paint_cells(sign_rows(self._game, shown), _GLYPHS, lit, colour=terminal.colour)
        table, size = BoardTable(grid.width, grid.height, _row_label), terminal.size()
        needed, _ = table.size
        # Lines that the terminal folded could not be read, so a wide board is drawn in parts.
        parts = table.parts(size.columns if size else needed)
        for columns in parts:
            terminal.show("", *table.draw(cells, terminal.dim, columns))
        terminal.show("")
        if len(parts) > 1:
            terminal.say(
                f"A terminal {needed} wide would show the board in one piece.", colours.DIM
            )


class SpokenDisplay:
    """Draws nothing: it tells what changed, and reads out what is asked for."""

    verbs: tuple[commands.Verb, ...] = commands.PLAYING + commands.READING

    def __init__(self, terminal: Terminal, game: Game) -> None:
        self._terminal = terminal
        self._game = game

    def instructions(self) -> None:
        """Say what can be typed."""
        self._terminal.show(
            f"Type a row and a column to open a cell, such as {commands.example(self._game.grid)}.",
            "Choose an open number to open its unmarked neighbours.",
            "M, a row and a column marks a mine. U takes the mark off.",
            "R and a number reads a row. C and a number reads a column.",
            "N, a row and a column reads a cell with its neighbours. B reads the board.",
            "W, a row and a column says why a cell is safe or a mine, or what its risk is.",
            "H gives a hint. Q quits. HELP says this again.",
        )

    def turn(self, changed: Collection[Cell]) -> None:
        """Tell what a move did."""
        if changed:
            self._terminal.show(*narration.tell_change(self._game, changed))

    def light(self, _lit: Mapping[Cell, str]) -> None:
        """Do nothing, since a hint's text names its cells."""

    def ending(self, changed: Collection[Cell], layout: Layout) -> None:
        """Tell what the last move did, and where the mines were."""
        self.turn(changed)
        for line in narration.tell_mines(layout):
            self._terminal.show(line)


def _row_label(row: int) -> str:
    return str(row + 1)
