"""Reading a board that was copied off a screen, with its row and column labels."""

import re
from collections.abc import Callable

from sapper.core.cell import row_name
from sapper.core.limits import GAME_LIMIT
from sapper.core.sheet import DELIMITERS, Sheet, is_blank, is_prose

_COLUMN_NUMBERS = re.compile(r'[\s,;|"]*1(?:[\s,;|"]+[0-9]+)*+[\s,;|"]*')
_TOKEN = re.compile(r"\S+")
_FIELD_WIDTH = 9


def find_table(sheet: Sheet, signs: str, expected: str) -> Sheet | None:
    """The rows of the last labelled table in a text, with a space for each blank cell."""
    for top in reversed(range(len(sheet.lines) - 1)):
        if _COLUMN_NUMBERS.fullmatch(sheet.lines[top]) and (found := _table_at(sheet, top)):
            table, places = found
            GAME_LIMIT.check(len(places), len(table.lines))
            table.check_signs(signs, expected)
            return table.holding([_cells(table, row, places) for row in range(len(table.lines))])
    return None


def _table_at(sheet: Sheet, top: int) -> tuple[Sheet, list[int]] | None:
    """The lines under these column numbers, less their labels, and the places of their cells."""
    delimiter = next((sign for sign in DELIMITERS if sign in sheet.lines[top]), None)
    columns = list(_TOKEN.finditer(_aligned(sheet.lines[top], delimiter)))
    if any(column[0] != str(number) for number, column in enumerate(columns, 1)):
        return None
    lettered = sheet.lines[top + 1].lstrip(f' "{DELIMITERS}')[:1] in ("A", "a")
    if not lettered and top and _is_bare_row(sheet.lines[top - 1]):
        return None
    lines = _labelled_lines(sheet, top + 1, row_name if lettered else _row_number, delimiter)
    below = top + 1 + len(lines)
    if not lines or (not lettered and any(map(_is_bare_row, sheet.lines[below : below + 1]))):
        return None
    places = _cell_places(columns, lines, lettered)
    if places is None:
        return None
    return sheet[top + 1 : below].holding(list(map(_unlabelled, lines))), places


def _row_number(row: int) -> str:
    return str(row + 1)


def _is_bare_row(line: str) -> bool:
    """Whether a line next to a table shows that its "labels" are cells of a larger position."""
    return not is_blank(line) and not is_prose(line) and not re.search(r"[>:$/]", line)


def _aligned(line: str, delimiter: str | None) -> str:
    """A line of a spreadsheet as the screen would show it."""
    if delimiter is None:
        return line
    return "".join(field.strip(' "').rjust(_FIELD_WIDTH) for field in line.split(delimiter))


def _labelled_lines(
    sheet: Sheet, first: int, label: Callable[[int], str], delimiter: str | None
) -> list[str]:
    lines = []
    for row, place in enumerate(range(first, len(sheet.lines))):
        line = _aligned(sheet.lines[place], delimiter)
        if line.upper().split(maxsplit=1)[:1] != [label(row)] or is_prose(_unlabelled(line)):
            break
        lines.append(line)
    return lines


def _unlabelled(line: str) -> str:
    return _TOKEN.sub(lambda label: " " * len(label[0]), line, count=1)


def _cell_places(
    columns: list[re.Match[str]], lines: list[str], lettered: bool
) -> list[int] | None:
    """Where on a line each column's cell stands. None if these lines are a plain position."""
    places = [column.end() - 1 for column in columns]
    label_end = len(lines[0]) - len(lines[0].lstrip()) + 1
    if columns[0].start() > label_end:
        # The smallest tables need more room than a cell has, to be told from spaced-out cells.
        small = len(columns) < 3 and places[0] - label_end < 2
        return None if small and not lettered else places
    used = {sign.start() for line in lines for sign in re.finditer(r"\S", line)}
    if not lettered and used <= set(places):
        return None
    # Copying began at the first column number, so its line has lost its indent.
    shift = label_end + 1 + len(str(len(columns))) - places[0]
    return [place + shift for place in places]


def _cells(table: Sheet, row: int, places: list[int]) -> str:
    line = table.lines[row]
    signs = line.split()
    if len(signs) == len(places) == len("".join(signs)):
        return "".join(signs)
    line = line.ljust(places[-1] + 1)
    cells = "".join([line[place] for place in places])
    if cells.replace(" ", "") != "".join(signs):
        columns = set(places)
        col = next(sign.start() for sign in re.finditer(r"\S", line) if sign.start() not in columns)
        raise table.fault(row, "this cell stands under no column number", col)
    return cells
