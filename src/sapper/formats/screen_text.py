"""Reading a board that was copied off a screen, with its labels and the lines around it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sapper.core.board import Header
from sapper.core.grid import GAME_LIMIT, Grid, row_name
from sapper.core.words import plural
from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_blank, is_prose

_NUMBERS = re.compile(f"[{FILLER}]*+[0-9][0-9{FILLER}]*+")
_TOKEN = re.compile(r"\S+")
_FIELD_WIDTH = 9

_GAME_BEGINS = ("Sapper classic:", "Score:")
_MINES_LEFT = re.compile(r"Mines left to mark: (-?[0-9]{1,9})\b")
_TRAPS = re.compile(r"Score:.* ([0-9][0-9,]{0,10}) traps?\b")
_STENCILS = {"knight": r"\bknight\b", "cross": r"\bcross\b|share a side"}
_WRAP = r"\bwrap\b|edges are joined"


class Table(NamedTuple):
    """Rows with a space for each blank cell, and the lines before and after them."""

    above: Sheet
    rows: Sheet
    below: Sheet


class _Part(NamedTuple):
    """Lines with their labels blanked, and the place on them of each column's cell."""

    sheet: Sheet
    places: list[int]


def find_table(sheet: Sheet, check_signs: Callable[[Sheet], None]) -> Table | None:
    """The last labelled table in a text. A wide one may be drawn in parts, one below another."""
    for top in reversed(range(len(sheet.lines))):
        if parts := _parts_from(sheet, top):
            first, last = parts[0].sheet, parts[-1].sheet
            GAME_LIMIT.check(sum(len(part.places) for part in parts), len(first.lines))
            for part in parts:
                check_signs(part.sheet)
                if len(part.sheet.lines) != len(first.lines):
                    rows = plural(len(first.lines), "row")
                    raise part.sheet.fault(0, f"this part of the board does not have {rows}")
            joined = ["".join(cells) for cells in zip(*map(_cells, parts), strict=True)]
            end = sheet.numbers.index(last.numbers[-1]) + 1
            return Table(sheet[:top], first.holding(joined), sheet[end:])
    return None


def _parts_from(sheet: Sheet, top: int) -> list[_Part]:
    parts, column = list[_Part](), 1
    while top < len(sheet.lines) - 1 and (part := _part_at(sheet, top, column)):
        parts.append(part)
        column += len(part.places)
        top += 1 + len(part.sheet.lines)
        while top < len(sheet.lines) and is_blank(sheet.lines[top]):
            top += 1
    return parts


def _part_at(sheet: Sheet, top: int, first_column: int) -> _Part | None:
    heading = sheet.lines[top]
    if not heading.lstrip(FILLER).startswith(str(first_column)) or not _NUMBERS.fullmatch(heading):
        return None
    delimiter = next((sign for sign in DELIMITERS if sign in heading), None)
    columns = list(_TOKEN.finditer(_aligned(heading, delimiter)))
    if any(column[0] != str(number) for number, column in enumerate(columns, first_column)):
        return None
    # Row letters leave no doubt, but row numbers may be the cells of a plain position.
    lettered = sheet.lines[top + 1].lstrip(FILLER)[:1] in ("A", "a")
    if not lettered and top and _is_bare_row(sheet.lines[top - 1]):
        return None
    lines = _labelled_lines(sheet, top + 1, row_name if lettered else _row_number, delimiter)
    end = top + 1 + len(lines)
    if not lines or (not lettered and any(map(_is_bare_row, sheet.lines[end : end + 1]))):
        return None
    places = _cell_places(columns, lines, doubtful=not lettered and first_column == 1)
    rows = sheet[top + 1 : end].holding(list(map(_unlabelled, lines)))
    return _Part(rows, places) if places else None


def _row_number(row: int) -> str:
    return str(row + 1)


def _is_bare_row(line: str) -> bool:
    return not is_blank(line) and not is_prose(line) and not re.search(r"[>:$/]", line)


def _aligned(line: str, delimiter: str | None) -> str:
    """A line of a spreadsheet as the screen would show it."""
    if delimiter is None:
        return line
    return "".join(field.strip(' "').rjust(_FIELD_WIDTH) for field in line.split(delimiter))


def _labelled_lines(
    sheet: Sheet, first: int, label: Callable[[int], str], delimiter: str | None
) -> list[str]:
    lines: list[str] = []
    for place in range(first, len(sheet.lines)):
        line = _aligned(sheet.lines[place], delimiter)
        if line.upper().split(maxsplit=1)[:1] != [label(len(lines))]:
            break
        lines.append(line)
    return [] if lines and is_prose(lines[0]) else lines


def _unlabelled(line: str) -> str:
    return _TOKEN.sub(lambda label: " " * len(label[0]), line, count=1)


def _cell_places(columns: list[re.Match[str]], lines: list[str], *, doubtful: bool) -> list[int]:
    """Where on a line each column's cell stands; nowhere if these lines are a plain position."""
    places = [column.end() - 1 for column in columns]
    label_end = len(lines[0]) - len(lines[0].lstrip()) + 1
    if columns[0].start() > label_end:
        # The narrowest tables need a wider margin to be told from cells that are spaced out.
        return [] if doubtful and len(columns) < 3 and places[0] - label_end != 2 else places
    used = {sign.start() for line in lines for sign in re.finditer(r"\S", line)}
    if doubtful and (used <= set(places) or len(columns) < 3):
        return []
    # Copying began at the first column number, so its line has lost its indent.
    pitch = places[1] - places[0] if len(places) > 1 else 2
    return [place - places[0] + label_end + pitch for place in places]


def _cells(part: _Part) -> list[str]:
    rows = []
    for row, line in enumerate(part.sheet.lines):
        signs = "".join(line.split())
        cells = "".join([line[place : place + 1].strip() or " " for place in part.places])
        if len(signs) == len(part.places):  # With no blank cell, the spacing does not matter.
            cells = signs
        elif cells.replace(" ", "") != signs:
            stray = {sign.start() for sign in re.finditer(r"\S", line)} - set(part.places)
            raise part.sheet.fault(row, "this cell stands under no column number", min(stray))
        rows.append(cells)
    return rows


def screen_header(above: list[str], rows: list[str], below: list[str]) -> Header:
    """The variant and the mine total, as far as the screen gives them."""
    begins = [row for row, line in enumerate(above) if line.lstrip().startswith(_GAME_BEGINS)]
    # A seed is the player's own text, and may hold any word.
    told = [line.partition("  seed ")[0] for line in above[begins[-1] :]] if begins else []
    text = "\n".join(told)
    stencil = next((name for name, words in _STENCILS.items() if re.search(words, text)), "king")
    grid = Grid(len(rows[0]), len(rows), stencil, bool(re.search(_WRAP, text)))
    if traps := _TRAPS.match(text.lstrip()):
        return Header(grid, int(traps[1].replace(",", "")))
    if left := _MINES_LEFT.search("\n".join(below)):
        return Header(grid, int(left[1]) + sum(row.count("?") for row in rows))
    return Header(grid)
