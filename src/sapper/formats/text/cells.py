"""The last step in finding a table: cutting lines that hold only rows into cells."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_prose
from sapper.formats.text.table import BLANK, EMPTY_POSITION, Blanks, Table, as_row, as_sign

_HEADER = re.compile(r"\s*[0-9]+x[0-9]+/[0-9]+(?:\s|$)")
_NOT_AVAILABLE = re.compile("#?n/a", re.IGNORECASE)  # What a spreadsheet has for no value.
_LONG_WORD = re.compile(f"[^{FILLER}]{{2}}")
_BORDER_COST = 2


def with_cells(table: Table) -> list[Table]:
    """Return each way to cut a table's lines into cells, the likeliest first."""
    sheet = table.sheet
    if not any(sheet.lines):
        raise sheet.error(EMPTY_POSITION)
    for row, line in enumerate(sheet.lines[1:], 1):
        if _HEADER.match(line):
            raise sheet.fault(row, "a second board begins here, and one is wanted")
    tables = []
    for whole in _by_characters_or_words(table):
        tables.append(whole)
        if inside := _without_border(whole):
            tables.append(inside)
    return tables


def _by_characters_or_words(table: Table) -> list[Table]:
    """Take each character for a cell, or each word if there are words such as `-1`."""
    sheet = table.sheet
    delimiter = next(filter(sheet.holds, DELIMITERS), None)
    if delimiter == "|" and not any("|" in line.strip(FILLER) for line in sheet.lines):
        delimiter = None  # The sides of a frame.
    words = _word_rows(sheet, delimiter, table.named)
    by_words = replace(table, rows=words, blanks=Blanks.FIELDS) if words else None
    if by_words and (delimiter or _must_be_words(by_words)):
        return [by_words]
    cells, delimited = sheet.without_delimiters()
    blanks = Blanks.FIELDS if delimited else Blanks.SPACES
    by_characters = replace(table, rows=cells.lines, blanks=blanks)
    return [by_characters, by_words] if by_words else [by_characters]


def _must_be_words(table: Table) -> bool:
    """`10 11` may be five cells with a blank zero between, but `-1 -1 10` is three cells."""
    long_signs = [sign for sign in table.signs if len(sign) > 1]
    numbers = any(sign.isdigit() and sign not in table.named for sign in long_signs)
    negative = any(sign.startswith("-") for sign in long_signs)
    return not numbers or (negative and max(map(len, table.rows)) > 2)


def _word_rows(
    sheet: Sheet, delimiter: str | None, named: Collection[str]
) -> list[Sequence[str]] | None:
    """Return rows in which every word is one cell, if some word is longer than a character."""
    if not any(map(_LONG_WORD.search, sheet.lines)):
        return None
    rows = []
    for line in sheet.lines:
        if delimiter in ("|", None):
            line = line.strip().removeprefix("|").removesuffix("|")
        fields = [field.strip(FILLER) for field in line.split(delimiter)] if line else []
        # Between delimiters, even a word that means nothing yet can only be one cell.
        unknown = filter(_is_unknown_word, fields) if delimiter else ()
        if (row := as_row(fields, [*named, *unknown])) is None:
            return None
        rows.append(row)
    sizes = {len(row) - row.count(BLANK) for row in rows} - {0}
    ragged = delimiter is None and len(sizes) > 1 and not any("0" in row for row in rows)
    return None if max(sizes, default=0) < 2 or ragged else rows


def _is_unknown_word(field: str) -> bool:
    return bool(is_prose(field) or _NOT_AVAILABLE.match(field)) and not as_sign(field)


def _without_border(table: Table) -> Table | None:
    """Take off a border that is drawn with one sign, such as `#`, which no cell inside has."""
    if len(table.rows) < 3 or not all(table.rows):
        return None
    top, *middle, bottom = table.rows
    if not isinstance(top, str) or top != bottom or len(set(top) - {BLANK}) != 1:
        return None
    sign = top.strip()[:1]
    if sign.isdigit() or sign in ".-":
        return None
    if not all(row[0] == row[-1] == sign and row.count(sign) == 2 for row in middle):
        return None
    inner = [row[1:-1] for row in middle]
    if len(set().union(*inner) - {BLANK}) < 2:
        return None
    part = f"the {sign!r} all around"
    return table.guessing(part, "a frame", _BORDER_COST, rows=inner, sheet=table.sheet[1:-1])
