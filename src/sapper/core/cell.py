"""Cells: `(row, col)` from zero for programs, `C7` for people."""

import re
from typing import TypeAlias

from sapper.core.errors import CellError
from sapper.core.words import quoted

Cell: TypeAlias = tuple[int, int]


def row_name(row: int) -> str:
    """A row's letters: `A` to `Z`, then `AA`."""
    before, letter = divmod(row, 26)
    return (row_name(before - 1) if before > 0 else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    """`C7` for `(2, 6)`."""
    row, col = cell
    return f"{row_name(row)}{col + 1}"


def parse_cell(text: str) -> Cell:
    """`(2, 6)` for `C7`, `c 7` or `c,7`."""
    match = re.fullmatch(r"([A-Za-z]{1,7})[\s,]*0*([1-9][0-9]{0,8})", text.strip())
    if not match:
        raise CellError(f"{quoted(text)} is not a cell: give row letters and a column, such as C7")
    row = 0
    for letter in match[1].upper():
        row = row * 26 + ord(letter) - ord("A") + 1
    return row - 1, int(match[2]) - 1
