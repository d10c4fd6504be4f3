"""Links that hold a position: those of puzz.link, and JSMinesweeper's `?analysis=`."""

import re
from itertools import groupby
from string import ascii_letters, digits

from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.position import COVERED, DIGITS, FLAG, OPEN, Position
from sapper.core.words import plural, quoted
from sapper.formats.content import claimed_grid

#: The query of puzz.link and the other sites that run pzprjs: `?mines/WIDTH/HEIGHT/CELLS`.
PUZZ_LINK = re.compile(r"\?mines(?:_edit|_play)?/(?:[a-z:]+/)*([0-9]+)/([0-9]+)(?:/([^/&#]*))?")

_BASE_62 = ascii_letters + digits
# JSMinesweeper writes the length of each run of equal cells in digits that also name the cell.
# These are its cells, and how many of the 62 digits each has, in order. `H` is covered and `F` a
# flag. `I` is a covered cell that it knows for a mine, and `O` a flag that some number rules out.
_CELLS = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
_CELLS_AND_VALUES = [(cell, value) for cell, base in _CELLS.items() for value in range(base)]
_RUN_DIGITS = dict(zip(_BASE_62, _CELLS_AND_VALUES, strict=True))
_TO_SIGNS = str.maketrans("IHO", COVERED + COVERED + FLAG)
_SUBTRACTED = bytes(code in b"IF" for code in range(256))
_HEAD = 8  # Two digits for the width, two for the height, and four for the mine total.


def read_puzz_link(query: re.Match[str]) -> Position:
    """Return the position: a digit is a number, `.` is `o`, and `g` to `z` are covered runs.

    As on the site, cells that the link does not reach are covered.
    """
    grid, data = claimed_grid(query[1], query[2]), (query[3] or "").rstrip(")>")
    if wrong := re.search("[^0-8g-z.]", data):
        raise FormatError(f"{quoted(wrong[0])} in the link is not 0 to 8, g to z or a dot")
    runs = {chr(ord("f") + length): COVERED * length for length in range(1, 21)}
    signs = data[: grid.size + 1].translate(str.maketrans({".": OPEN, **runs}))
    if signs[grid.size :] not in ("", OPEN):  # One dot too many ends a sentence.
        raise FormatError(f"the link has more cells than {grid.width}x{grid.height}")
    return Position(grid, signs[: grid.size].ljust(grid.size, COVERED))


def read_analysis(data: str) -> Position:
    """Return the position in JSMinesweeper's `analysis=`: the size, the total, then the runs."""
    if wrong := re.search("[^a-zA-Z0-9]", data):
        raise FormatError(f"{quoted(wrong[0])} in the link's analysis= is not a letter or a digit")
    if len(data) <= _HEAD:
        raise FormatError("the link's analysis= is cut short")
    width, height, total = (_base_62(part) for part in (data[:2], data[2:4], data[4:_HEAD]))
    grid = claimed_grid(str(width), str(height))
    cells = _unpacked(data[_HEAD:], grid)
    # The link holds each number less the flags and known mines around it, which makes longer runs.
    added = grid.count_around(cells.encode().translate(_SUBTRACTED))
    pairs = zip(cells.translate(_TO_SIGNS), added, strict=True)
    signs = [str(int(sign) + more) if sign in DIGITS else sign for sign, more in pairs]
    if any(sign not in DIGITS + COVERED + FLAG or len(sign) > 1 for sign in signs):
        raise FormatError("the link's analysis= is damaged: it has a number above 8")
    return Position(grid, "".join(signs), total)


def _base_62(text: str) -> int:
    return sum(_BASE_62.index(digit) * 62**place for place, digit in enumerate(reversed(text)))


def _unpacked(runs: str, grid: Grid) -> str:
    """Return the cells that runs stand for, in JSMinesweeper's letters."""
    cells, left = [], grid.size
    for cell, run in groupby(map(_RUN_DIGITS.__getitem__, runs), key=lambda digit: digit[0]):
        base, length = _CELLS[cell], 0
        for _, value in run:  # Where the base is 1, each digit counts one cell.
            length = min(length * base + (value if base > 1 else 1), grid.size + 1)
        if (left := left - length) < 0:
            break
        cells.append(cell * length)
    if left:
        raise FormatError(
            f"the link's analysis= is damaged or cut short: it does not hold the "
            f"{plural(grid.size, 'cell')} of {grid.width}x{grid.height}"
        )
    return "".join(cells)
