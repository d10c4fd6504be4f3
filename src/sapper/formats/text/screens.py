"""Boards copied from Sapper's own screens: the full-screen game and the line games."""

import re
from contextlib import suppress
from itertools import count

from sapper.core.board import PRESETS, Board, Header
from sapper.core.cut import name_edges, parse_cut
from sapper.core.errors import InputError
from sapper.core.grid import Grid, cell_name, parse_cell, row_name
from sapper.core.position import COVERED, FLAG, MINE, OPEN
from sapper.formats.sheet import Sheet
from sapper.formats.text.labels import Labelled
from sapper.formats.text.table import Table

_GAME_BEGINS = ("Sapper classic:", "Score:")
_MINES_LEFT = re.compile(r"Mines left to mark: (-?[0-9]{1,9})\b")
_TRAPS = re.compile(r"Score:.* ([0-9][0-9,]{0,10}) traps?\b")
_STENCILS = {"knight": r"\bknight\b", "cross": r"\bcross\b|share a side"}
_WRAP = r"\bwrap\b|edges are joined"

_STATUS = re.compile(r"\bMines (-?[0-9]{1,9}) +Time [0-9]")
_TITLE = re.compile(
    rf"(?:{'|'.join(PRESETS)}|[0-9]+x[0-9]+/[0-9]+)(?: knight| cross)?(?: wrap)?", re.IGNORECASE
)
_COLUMN_NUMBERS = re.compile(r" *((?:[0-9]{1,9}(?: +|$))+)")
_ROW_NAME = re.compile(r" *([A-Z]{1,4})(?: |$)")
#: The top edge of a large tile, and the width of such tiles. Small ones have no edge.
_TILE_WIDTHS = {"▄▄▄": 4, "▆▆▆▆▆": 6}
_SMALL = 2
_FACES = {"": "0", **dict.fromkeys("⚑F✗X", FLAG), **dict.fromkeys("✱●@*", MINE)}


def line_game_header(found: Labelled) -> Header | None:
    """Return the variant and the mine total that a line game shows; None if it is no line game."""
    above = found.above.lines
    begins = [row for row, line in enumerate(above) if line.lstrip().startswith(_GAME_BEGINS)]
    left = _MINES_LEFT.search("\n".join(found.below.lines))
    if not begins and not left:
        return None
    # A seed is the player's own text, and may hold any word.
    told = [line.partition("  seed ")[0] for line in above[begins[-1] :]] if begins else []
    text = "\n".join(told)
    stencil = next((name for name, words in _STENCILS.items() if re.search(words, text)), "king")
    grid = Grid(len(found.rows[0]), len(found.rows), stencil, bool(re.search(_WRAP, text)))
    if traps := _TRAPS.match(text.lstrip()):
        return Header(grid, int(traps[1].replace(",", "")))
    return Header(grid, int(left[1]) + sum(row.count("?") for row in found.rows) if left else None)


def full_screen_table(sheet: Sheet) -> Table | None:
    """Return the board in text copied from the full screen, or None if this is other text.

    Hints and risks hide what they are drawn on, which is always a covered cell.
    """
    for top, line in enumerate(sheet.lines):
        if (name := _ROW_NAME.match(line)) and (table := _board_from(sheet, top, name)):
            return table
    return None


def _board_from(sheet: Sheet, top: int, name: re.Match[str]) -> Table | None:
    """Return the board whose first row is on this line, if the lines above belong to a board."""
    above = sheet.lines[max(top - 2, 0) : top]
    width = next((it for edge, it in _TILE_WIDTHS.items() if edge in "".join(above[-1:])), _SMALL)
    headings = [_numbers(line) for line in above]
    staggered = width == _SMALL and len(headings) == 2 and all(len(it) > 2 for it in headings)
    numbers = {
        number for heading in headings[-1 - (staggered or width > _SMALL) :] for number in heading
    }
    status = next((it for it in reversed(sheet.lines[:top]) if _STATUS.search(it)), "")
    staggered = staggered and headings[0][1] - headings[0][0] == 2
    if not numbers or min(numbers) < 1 or not (status or staggered or width > _SMALL):
        return None
    first = parse_cell(f"{name[1]}{min(numbers)}")
    columns = next(size for size in count(1) if first[1] + size + 1 not in numbers)
    rows = _named_rows(sheet, top, first[0], name.end(1), width // 2)
    starts = range(name.end(1) + 1, name.end(1) + 1 + columns * width, width)
    tiles = [[sheet.lines[row][start : start + width] for start in starts] for row in rows]
    plain = "\n".join(sheet.lines).isascii()
    cells = ["".join(_sign(tile, plain=plain) for tile in row) for row in tiles]
    if not "".join(cells).strip("0"):
        raise sheet.error("no cell shows on this screen: copy it when the game is not paused")
    found = Sheet(cells, [sheet.numbers[row] for row in rows], sheet.error)
    # A scroll bar ends in an arrow while there is more of the board that way.
    after = sheet.lines[rows[-1]][starts.stop :], "".join(sheet.lines[rows[-1] + 1 :][:1])
    more = after[0][:2] in (" ▼", " v"), bool(re.search("[─━#-][▶>]", after[1]))
    return _placed(Table(found, cells, own=True), first, _board_in(status), more)


def _numbers(line: str) -> list[int]:
    found = _COLUMN_NUMBERS.match(line)
    return list(map(int, found[1].split())) if found else []


def _named_rows(sheet: Sheet, top: int, first: int, name_end: int, step: int) -> list[int]:
    """Return the lines that begin with the names of the rows, from the row `first` on."""
    rows = []
    for row, line in enumerate(range(top, len(sheet.lines), step), first):
        if sheet.lines[line][: name_end + 1].strip() != row_name(row):
            break
        rows.append(line)
    return rows


def _sign(tile: str, *, plain: bool) -> str:
    face = tile.strip(" []◀<")
    if number := re.fullmatch("([1-8])[✗X]?", face):
        return number[1]
    # In ASCII, `o` stands for the tick on a covered cell.
    return OPEN if face == OPEN and not plain else _FACES.get(face, COVERED)


def _board_in(status: str) -> Board | None:
    with suppress(InputError):
        if title := _TITLE.search(status):
            return Board.parse(title[0])
    return None


def _placed(
    table: Table, first: tuple[int, int], board: Board | None, more: tuple[bool, bool]
) -> Table:
    """Return the table with its header and, if the window hid some of the board, its cut edges."""
    grid = Grid(len(table.rows[0]), len(table.rows))
    if board:
        more = first[0] + grid.height < board.grid.height, first[1] + grid.width < board.grid.width
        grid = grid.with_variant(board.grid.stencil, board.grid.wrap)
    hidden = zip(("top", "left", "bottom", "right"), (*first, *more), strict=True)
    cut = parse_cut([edge for edge, is_hidden in hidden if is_hidden])
    header = Header(grid, board.mine_total if board and not cut else None)
    note = (
        f"the screen shows a part of the board, which goes on beyond {name_edges(cut)}"
        if cut
        else ""
    )
    note += f"; its {cell_name(first)} is A1 here" * any(first)
    return Table(
        table.sheet,
        table.rows,
        header=header,
        cut=frozenset(cut),
        own=True,
        notes=(note,) * bool(cut),
    )
