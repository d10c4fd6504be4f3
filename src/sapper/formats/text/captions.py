"""The lines above and below the rows: a header, titles, the size, the mine total and the cut."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sapper.core.cut import EDGES, parse_cut
from sapper.core.errors import InputError
from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.signs import MANUAL_CHARACTERS
from sapper.formats.text.table import FIELD, Candidate, Table, as_row

#: What a line with only a number is guessed to be.
MINE_TOTAL = "the mine total"

_MINES = r"(?:mines?|bombs?)"
_COUNT = rf"(?:(?:total|number of|num|n)[ _]?)?{_MINES}(?:[ _]?(?:total|count|in all))?"
_NAME = rf"{_COUNT}|total|💣(?= *[:=])"
_LEFT = r"(?P<left> (?:left|remaining))?"
_TOTAL = r"(?P<total>[0-9]{1,9})"
# `Mines: 10`, `10 mines left`, `9x9 with 10 mines`, and `cut: top, left`.
_NAME_THEN_TOTAL = re.compile(
    rf"(?:# *)?(?:{_NAME}){_LEFT}[ \t\"]*[:=,;]?[ \t\"]*{_TOTAL}\.?", re.I
)
_TOTAL_THEN_NAME = re.compile(
    rf"(?:# *)?\(?{_TOTAL} +{_MINES}(?: in all| total)?{_LEFT}[.)]?", re.I
)
_SIZE_AND_TOTAL = re.compile(rf"([0-9]+ ?x ?[0-9]+),? +(?:with |\()?([0-9]+) {_MINES}[.):]?", re.I)
_CUT = re.compile(rf"cut\b:?[ \t]*((?:(?:{'|'.join(EDGES)}|all|none)\b[\s,;]*)+)", re.I)
_LONGEST_STATEMENT = 40

_ROW_WORD = re.compile(r"^ *[Rr]ow (?= ?[0-9]+:)")
_UP_TO_THREE_NUMBERS = re.compile(rf"[1-9][0-9]{{0,8}}(?:[x{FILLER}]+[1-9][0-9]{{0,8}}){{0,2}}")
_ROW_LIKE_HEADER = re.compile(rf"[{FILLER}]*[0-8]+ *[xX][0-8xXF!*.{FILLER}]+")
_STARTS_AS_SIZE = re.compile(r"\s*[0-9]+ ?x")
_OTHER_COVERED = re.compile(r"[-?#hH_]")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2,}[.!?]?")
_LAST_RESORT = 5  # A cost.


class OuterLine(NamedTuple):
    """The first or the last line that is not blank."""

    row: int
    rest: Sheet  #: The lines below the first, or above the last.
    at_top: bool


def outer_lines(sheet: Sheet) -> list[OuterLine]:
    """Return the first and the last line that are not blank, if those are two lines."""
    inner = sheet.trimmed()
    if len(inner.lines) < 2:
        return []
    top, bottom = sheet.numbers.index(inner.numbers[0]), sheet.numbers.index(inner.numbers[-1])
    return [OuterLine(top, sheet[top + 1 :], True), OuterLine(bottom, sheet[:bottom], False)]


def with_statements(table: Table) -> list[Table]:
    """Note the mine total and the cut, where a line gives them in words.

    Such a line is left as a header or a plain remark, for a later step to take off. A label such
    as `Row 1:` loses its word, which would make the whole row a remark.
    """
    lines = [_ROW_WORD.sub("", line) for line in table.sheet.lines]
    for row, line in enumerate(lines):
        words = line.strip(FILLER)
        if len(words) > _LONGEST_STATEMENT or not (is_prose(words) or "💣" in words):
            continue
        if size := _SIZE_AND_TOTAL.fullmatch(words):
            lines[row] = f"{size[1]}/{size[2]}"
        elif cut := _CUT.fullmatch(words):
            table = replace(table, cut=frozenset(parse_cut(cut[1])))
        elif total := _NAME_THEN_TOTAL.fullmatch(words) or _TOTAL_THEN_NAME.fullmatch(words):
            lines[row] = f"Mines: {total['total']}"
            if total["left"]:
                table = replace(table, mines_left=int(total["total"]))
            elif table.mine_total is None:
                table = replace(table, mine_total=int(total["total"]))
    return [replace(table, sheet=table.sheet.with_lines(lines))]


def with_total_beside(table: Table, above: Sheet, below: Sheet) -> Table:
    """Take a lone number just above or below a labelled table for the mine total."""
    for beside in (above.trimmed()[-1:], below.trimmed()[:1]):
        text = "".join(beside.lines).strip(FILLER)
        if table.mine_total is None and text.isdigit() and _UP_TO_THREE_NUMBERS.fullmatch(text):
            return table.guessing(f"line {beside.numbers[0]}", MINE_TOTAL, mine_total=int(text))
    return table


def without_titles(table: Table) -> list[Candidate]:
    """Take off the header, titles and remarks."""
    rows = _rows_like_words(table.sheet, table.named)
    try:
        header, sheet = table.sheet.split_header(rows)
    except InputError as error:
        return [error, *_with_header_as_row(table, rows)]
    sheet = sheet.without_prose(rows)
    # A word that is too like a row to be dropped is a mistake, and its letters are no new signs.
    lines = sheet.trimmed().lines
    strict = any(is_prose(line) and line not in rows for line in lines[:1] + lines[-1:])
    without = replace(table, sheet=sheet, header=header, strict=strict)
    return [without, *_with_header_as_row(table, rows)] if header else [without]


def _with_header_as_row(table: Table, rows_like_words: set[str]) -> list[Table]:
    """Keep a first line such as `1x2` as a row, if `x` may be the sign for a covered cell."""
    sheet = table.sheet.without_prose(rows_like_words)
    first, *others = sheet.trimmed().lines or [""]
    rest = "".join(others)
    if not _ROW_LIKE_HEADER.fullmatch(first) or _OTHER_COVERED.search(rest):
        return []
    x_is_used = "x" in rest.lower()
    if "." in rest and not x_is_used:
        return []
    line = f"line {sheet.trimmed().numbers[0]}"
    return [table.guessing(line, "a row", 0 if x_is_used else _LAST_RESORT, sheet=sheet)]


def _rows_like_words(sheet: Sheet, named: Collection[str]) -> set[str]:
    """Return the rows that would pass for titles, such as `oooo`, `EEEE` and `None 1 None`."""
    stripped = {line: line.strip(FILLER) for line in sheet.lines if not is_blank(line)}
    prose = {line for line in stripped if is_prose(line)}
    if not prose:
        return set()
    # A line is a row if each of its words is a cell...
    of_words = {line for line in prose if _is_row_of_words(line, named)}
    # ...or if it has only characters that the plain rows have, or that the manual knows.
    plain = [line for line in stripped if line not in prose and not _STARTS_AS_SIZE.match(line)]
    if not plain and not of_words:
        plain = _longest_block([line for line in stripped if " " not in stripped[line]], sheet)
    signs = set(MANUAL_CHARACTERS + FILLER).union(*plain, (it for it in named if len(it) == 1))
    of_signs = {line for line in prose if signs.issuperset(line)}
    # A word such as `Foo` must also be as long as a row.
    titles = {line for line in of_signs if _CAPITALISED.fullmatch(stripped[line])}
    sure = {*plain, *of_signs} - titles
    if widths := {len(text) for line in sure for text in (line, stripped[line])}:
        of_signs -= {line for line in titles if len(stripped[line]) not in widths}
    return of_words | of_signs


def _is_row_of_words(line: str, named: Collection[str]) -> bool:
    words = FIELD.findall(line)
    return len(words) > 1 and as_row(words, named) is not None


def _longest_block(candidates: Collection[str], sheet: Sheet) -> list[str]:
    """Return the longest run of equally long lines, if they have few enough letters for rows."""
    runs = groupby(sheet.lines, lambda line: len(line) if line in candidates else 0)
    block = max((list(run) for length, run in runs if length), key=len, default=[])
    return block if len(block) > 1 and len(set("".join(block))) <= 3 else []


def without_numbers_line(table: Table) -> list[Table]:
    """Return the table, and then the same without a first or last line of bare numbers.

    One number may be the mine total, two the size, and three both.
    """
    guesses = (_without_numbers(table, line) for line in outer_lines(table.sheet))
    return [table, *filter(None, guesses)]


def _without_numbers(table: Table, outer: OuterLine) -> Table | None:
    line = table.sheet.lines[outer.row]
    text = line.strip(FILLER)
    if not _UP_TO_THREE_NUMBERS.fullmatch(text) or line.lstrip(" ")[0] in DELIMITERS:
        return None
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    rest = outer.rest.without_prose(_rows_like_words(outer.rest, table.named))
    rows = [row.strip(FILLER) for row in rest.lines if not is_blank(row)]
    width = max(map(len, rows), default=0)
    part = f"line {table.sheet.numbers[outer.row]}"
    if len(numbers) == 1:
        # A last line that is one cell short is more likely a slip than a total.
        shorter = len(text) < (width if outer.at_top else width - 1)
        if not shorter or numbers[0] >= width * len(rows):
            return None
        return table.guessing(part, MINE_TOTAL, 1, sheet=rest, sides=(), mine_total=numbers[0])
    if sorted(numbers) == sorted([width, len(rows)]):
        _check_not_a_row(table.sheet, outer.row, rows)
    sides = tuple(numbers[:2])
    like_a_row = len(FIELD.findall(text)) == len(FIELD.findall("".join(rows[:1]))) > 1
    if table.header or like_a_row or len(rows) not in sides:
        return None
    if len(numbers) == 2:
        return table.guessing(part, "the size", 1, sheet=rest, sides=sides)
    role = "the size and mine total"
    return table.guessing(part, role, 1, sheet=rest, sides=sides, mine_total=numbers[2])


def _check_not_a_row(sheet: Sheet, row: int, rows: list[str]) -> None:
    """Refuse `2 3` above two rows of three: it may be the size, or a row with a blank zero."""
    line = sheet.lines[row]
    like_a_row = len(rows[0]) == len(line.strip()) and " " not in "".join(rows)
    is_first = line == sheet.trimmed().lines[0]
    if like_a_row and is_first and re.fullmatch(r"\s*[1-8] +[1-8]\s*", line):
        size = f"{len(rows[0])}x{len(rows)}"
        raise sheet.fault(row, f"if this is the size, write {size}; if a row, use 0s")
