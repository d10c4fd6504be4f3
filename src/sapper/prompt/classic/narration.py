"""A board in short sentences, for a screen reader. No signs: they are read badly or not at all."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from sapper.core.game import Game
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import COVERED, FLAG, MINE
from sapper.core.words import listed, plural

_WORDS = {COVERED: "covered", FLAG: "marked", MINE: "a mine", "0": "clear"}
_MOST_NUMBERS_TOLD = 30


def place(cell: Cell) -> str:
    """Return `row 3 column 4` for `(2, 3)`. No comma, so that a list of them stays clear."""
    return f"row {cell[0] + 1} column {cell[1] + 1}"


def tell_cell(game: Game, cell: Cell) -> str:
    """Describe one cell."""
    return f"{place(cell).capitalize()} is {_word(game[cell])}."


def tell_row(game: Game, row: int) -> str:
    """Describe a row, from left to right."""
    return f"Row {row + 1}: {_runs('column', enumerate(game.row(row)))}"


def tell_column(game: Game, col: int) -> str:
    """Describe a column, from top to bottom."""
    signs = ((row, game[row, col]) for row in range(game.grid.height))
    return f"Column {col + 1}: {_runs('row', signs)}"


def tell_neighbours(game: Game, cell: Cell) -> list[str]:
    """Describe a cell, then its neighbours."""
    around = game.grid.neighbours(cell)
    signs = [game[other] for other in around]
    counts = f"{signs.count(COVERED)} covered, {signs.count(FLAG)} marked"
    summary = f"It has {plural(len(around), 'neighbour')}: {counts}."
    return [tell_cell(game, cell), summary, *_by_row(game, around)]


def tell_change(game: Game, changed: Collection[Cell]) -> list[str]:
    """Describe a move. A flood is summed up, with its numbers unless they are too many to hear."""
    if len(changed) == 1:
        return [tell_cell(game, cell) for cell in changed]
    rows, cols = {row for row, _ in changed}, {col for _, col in changed}
    where = f"{_span('row', min(rows), max(rows))}, {_span('column', min(cols), max(cols))}"
    opened = f"Opened {plural(len(changed), 'cell')} in {where}."
    numbers = [cell for cell in changed if game[cell] != "0"]
    if len(numbers) > _MOST_NUMBERS_TOLD:
        return [opened, f"{len(numbers):,} show numbers. Type R and a row to hear them."]
    rest = ["The rest are clear." if numbers else "All are clear."]
    return [opened, *_by_row(game, numbers), *(rest if len(numbers) < len(changed) else [])]


def tell_mines(layout: Layout) -> Iterator[str]:
    """Yield where the mines are, row by row."""
    for row, signs in enumerate(layout.rows, 1):
        if cols := [str(col) for col, sign in enumerate(signs, 1) if sign == MINE]:
            mines = "a mine in column" if len(cols) == 1 else "mines in columns"
            yield f"Row {row} has {mines} {listed(cols)}."


def _by_row(game: Game, cells: Iterable[Cell]) -> Iterator[str]:
    for row, group in groupby(sorted(cells), key=lambda cell: cell[0]):
        yield f"Row {row + 1}: {_runs('column', ((cell[1], game[cell]) for cell in group))}"


def _runs(axis: str, signs: Iterable[tuple[int, str]]) -> str:
    """Describe signs by their places along an axis: `columns 1 to 3 are covered, column 4 is 2.`"""
    parts = []
    # Places that follow one another keep the same distance from their count.
    runs = groupby(enumerate(signs), key=lambda item: (item[1][0] - item[0], item[1][1]))
    for (_, sign), run in runs:
        places = [spot for _, (spot, _) in run]
        verb = "is" if len(places) == 1 else "are each" if sign in "12345678*" else "are"
        parts.append(f"{_span(axis, places[0], places[-1])} {verb} {_word(sign)}")
    return ", ".join(parts) + "."


def _span(axis: str, first: int, last: int) -> str:
    if first == last:
        return f"{axis} {first + 1}"
    return f"{axis}s {first + 1} {'and' if last == first + 1 else 'to'} {last + 1}"


def _word(sign: str) -> str:
    return _WORDS.get(sign, sign)
