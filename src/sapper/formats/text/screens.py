"""Boards copied from Sapper's own screens: the full-screen game and the line games."""

import re
from dataclasses import replace
from itertools import count

from sapper.core.board import PRESETS, Header
from sapper.core.cut import EDGES, name_edges, parse_cut
from sapper.core.grid import Cell, Grid, cell_name, parse_cell, row_name
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN
from sapper.formats.sheet import Sheet
from sapper.formats.text.labels import labelled_tables
from sapper.formats.text.table import Table

_GAME_BEGINS = ("Sapper classic:", "Score:")
_MINES_LEFT = re.compile(r"Mines left to mark: (-?[0-9]{1,9})\b")
_TRAPS = re.compile(r"Score:.* ([0-9][0-9,]{0,10}) traps?\b")
_IN_LINE_GAMES = {**{it: it for it in DIGITS + COVERED + MINE}, " ": "0", "?": COVERED, "!": FLAG}
_STENCILS = {"knight": r"\bknight\b", "cross": r"\bcross\b|share a side"}
_WRAP = r"\bwrap\b|edges are joined"

# The top line of a game and of the editor, and the board that it names.
_STATUS = re.compile(
    r"\bMines -?[0-9]+ +Time [0-9]"
    r"|[·.] (?:Mines (?:(?P<total>[0-9]{1,9})|\?)|Cut (?P<cut>[a-z,]+))"
    r" +0 1 2"
)
_TITLE = re.compile(
    rf"(?<!\S)({'|'.join(PRESETS)}|[0-9]{{1,4}}x[0-9]{{1,4}}(?:/[0-9]{{1,9}})?)"
    r"((?: knight| cross)?(?: wrap)?) ",
    re.IGNORECASE,
)
_COLUMN_NUMBERS = re.compile(r" *((?:[0-9]{1,9}(?: +|$))+)")
_ROW_NAME = re.compile(r" *([A-Z]{1,4})(?: |$)")
#: The top edge of a large tile, and the width of such tiles. Small ones have no edge.
_TILE_WIDTHS = {"▄▄▄": 4, "▆▆▆▆▆": 6}
_SMALL, _WIDE = 2, 3
_WIDE_NUMBERS = re.compile(r" *1  2  3 ")  # Such a board is always whole.
_FACES = {"": "0", "_": OPEN, **dict.fromkeys("⚑F✗X", FLAG), **dict.fromkeys("✱●@*", MINE)}


def line_game(table: Table) -> list[Table]:
    """Recognise the screens of a line game, and take its last board, variant and mine total."""
    lines = table.sheet.lines
    begins = [row for row, line in enumerate(lines) if line.lstrip().startswith(_GAME_BEGINS)]
    if not begins and not table.sheet.holds("Mines left to mark"):
        return [table]
    *_, found = None, *labelled_tables(table.sheet, ())
    if found is None or not set().union(*found.rows) <= _IN_LINE_GAMES.keys():
        return [table]
    top = max((row for row in begins if row < found.lines[0]), default=found.lines[0])
    # A seed is the player's own text, and may hold any word.
    text = "\n".join(line.partition("  seed ")[0] for line in lines[top : found.lines[0]])
    stencil = next((name for name, words in _STENCILS.items() if re.search(words, text)), "king")
    grid = Grid(len(found.rows[0]), len(found.rows), stencil, bool(re.search(_WRAP, text)))
    total = None
    if traps := _TRAPS.match(text.lstrip()):
        total = int(traps[1].replace(",", ""))
    elif left := _MINES_LEFT.search("\n".join(lines[found.lines[-1] :])):
        total = int(left[1]) + sum(row.count("?") for row in found.rows)
    rows = ["".join(map(_IN_LINE_GAMES.__getitem__, row)) for row in found.rows]
    sheet = table.sheet.only(found.lines)
    return [replace(table, sheet=sheet, rows=rows, header=Header(grid), mine_total=total)]


def full_screen(table: Table) -> list[Table]:
    """Recognise text that was copied from the full screen.

    Hints and risks hide what they are drawn on, which is always a covered cell.
    """
    status = None
    for top, line in enumerate(table.sheet.lines):
        if " Mines " in line or " Cut " in line:
            status = _STATUS.search(line) or status
        if (name := _ROW_NAME.match(line)) and (found := _board_from(table, top, name, status)):
            return [found]
    return [table]


def _board_from(
    table: Table, top: int, name: re.Match[str], status: re.Match[str] | None
) -> Table | None:
    """Return the board whose first row is on this line, if the lines above belong to a board."""
    sheet = table.sheet
    width, numbers, distinctive = _columns(sheet.lines[max(top - 2, 0) : top])
    if not numbers or min(numbers) < 1 or not (status or distinctive):
        return None
    first = parse_cell(f"{name[1]}{min(numbers)}")
    columns = next(size for size in count(1) if first[1] + size + 1 not in numbers)
    rows = _named_rows(sheet, top, first[0], name.end(1), width // 2)
    starts = range(name.end(1) + 1, name.end(1) + 1 + columns * width, width)
    only_ascii = all(map(str.isascii, sheet.lines))
    cells = [
        "".join(
            _sign(sheet.lines[row][start : start + width], only_ascii=only_ascii)
            for start in starts
        )
        for row in rows
    ]
    if not "".join(cells).strip("0"):
        raise sheet.error("no cell shows on this screen: copy it when the game is not paused")
    scrolls = _scroll_arrows(sheet.lines[rows[-1] :], starts.stop)
    return _with_header(replace(table, sheet=sheet.only(rows), rows=cells), first, status, *scrolls)


def _scroll_arrows(from_last_row: list[str], board_end: int) -> tuple[bool, bool]:
    """Return whether scroll bars end in arrows, which show more of the board below and right."""
    below = from_last_row[0][board_end:].startswith((" ▼", " v"))
    return below, bool(re.search("[─━#-][▶>]", "".join(from_last_row[1:2])))


def _columns(above: list[str]) -> tuple[int, set[int], bool]:
    """Return a tile's width and the columns' numbers, from the two lines above the first row.

    The third result says whether only the full screen draws them so: over the edges of large
    tiles, or on two lines by turns.
    """
    upper, lower = (["", "", *above])[-2:]
    if width := next((it for edge, it in _TILE_WIDTHS.items() if edge in lower), None):
        return width, set(_numbers(upper)), True
    odd, even = _numbers(upper), _numbers(lower)
    if len(odd) > 2 and len(even) > 2 and odd[1] - odd[0] == 2:
        return _SMALL, {*odd, *even}, True
    return _WIDE if _WIDE_NUMBERS.match(f"{lower} ") else _SMALL, set(even), False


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


def _sign(tile: str, *, only_ascii: bool) -> str:
    face = tile.strip(" []◀<'x")
    if number := re.fullmatch("([1-8])[✗X+-]?", face):
        return number[1]
    # In ASCII, `o` stands for the tick on a covered cell.
    return OPEN if face == OPEN and not only_ascii else _FACES.get(face, COVERED)


def _whole_board(status: re.Match[str] | None) -> Header | None:
    """Return the whole board, as the top line names it."""
    if not status or not (title := _TITLE.search(status.string)):
        return None
    header = Header.parse(PRESETS.get(title[1].lower(), title[1]) + title[2])
    if header and status["total"]:
        return header._replace(mine_total=int(status["total"]))
    return header


def _with_header(
    table: Table, first: Cell, status: re.Match[str] | None, more_below: bool, more_right: bool
) -> Table:
    """Return the table with its header and, if the window hid some of the board, its cut edges."""
    (top, left), total = first, None
    grid = Grid(len(table.cells[0]), len(table.cells))
    if board := _whole_board(status):
        more_below = top + grid.height < board.grid.height
        more_right = left + grid.width < board.grid.width
        grid, total = grid.with_variant(board.grid.stencil, board.grid.wrap), board.mine_total
    hidden = {"top": top > 0, "left": left > 0, "bottom": more_below, "right": more_right}
    cut_in_editor = parse_cut(status["cut"] if status else None)
    cut = tuple(edge for edge in EDGES if hidden[edge] or edge in cut_in_editor)
    if not cut:
        return replace(table, header=Header(grid), mine_total=total)
    note = f"the screen shows a part of the board, which goes on beyond {name_edges(cut)}"
    if top or left:
        note += f"; its {cell_name(first)} is A1 here"
    return replace(table, header=Header(grid), cut=cut, notes=(note,))
