"""Cutting lines into cells, once the titles are gone: rules, frames, delimiters and spacing."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest
from math import gcd

from sapper.core.errors import InputError
from sapper.core.words import quoted
from sapper.formats.sheet import DELIMITERS, FIELD, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.table import (
    SECOND_BOARD,
    SIDE_BY_SIDE,
    STROKES,
    Blanks,
    Table,
    as_row,
    as_sign,
    packed,
)

A_CELL_TO_A_LINE = "this has a cell to a line, and a table is wanted: put each row on a line"

# `(2, 3): ?`, `B3 = ?`, and `2,3,?`.
_NAMED_CELL = re.compile(
    r"[^0-9]{0,12}"
    r"(?:[(\[] ?[0-9]+, ?[0-9]+ ?[)\]] *(?:[:=]|->|is)?|[A-Za-z][0-9]+ *[:=])"
    r" *[^\s,(\[]{1,9}"
)
_TWO_NUMBERS_AND_A_CELL = re.compile(
    rf"\W?([0-9]{{1,4}})[{FILLER}]+([0-9]{{1,4}})[{FILLER}:]+\S{{1,9}}"
)


def not_a_cell_to_a_line(table: Table) -> list[Table]:
    """Refuse a text in which most lines give a cell's place, and then what it shows."""
    lines = [text for line in table.sheet.lines if (text := line.strip().rstrip(","))]
    named = sum(bool(_NAMED_CELL.fullmatch(line)) for line in lines)
    places = [it.groups() for it in map(_TWO_NUMBERS_AND_A_CELL.fullmatch, lines) if it]
    height, width = (len({place[axis] for place in places}) for axis in (0, 1))
    is_grid = min(height, width) > 1 and len(places) == len(set(places)) == height * width
    if 2 * max(named, len(places) * is_grid) > max(len(lines), 3):
        raise table.sheet.error(A_CELL_TO_A_LINE)
    return [table]


def without_rules(table: Table) -> list[Table]:
    """Take off horizontal rules, such as `+---+`. Keep `- - -` if the other rows are spaced so."""
    lines = table.sheet.lines
    suspects = {row for row, line in enumerate(lines) if STROKES.fullmatch(line)}
    content = [line for row, line in enumerate(lines) if row not in suspects and not is_blank(line)]
    if not suspects or not content:
        return [table]
    sure = _sure_rules({row: lines[row] for row in suspects}, content, table.named)
    # A row of hyphens is in doubt where a rule is usual, if only other signs seem to be covered.
    filled = [row for row, line in enumerate(lines) if line.strip()]
    usual = {filled[0], filled[-1], *(row for row in filled[1:2] if "|" in lines[row])}
    text = "".join(content)
    foreign = not re.search("[-_]", text) and re.search(f"[^0-9F*o{FILLER}]", text)
    doubtful = foreign and sure != suspects and suspects - sure <= usual
    return [it for rules in [sure, suspects][: 1 + bool(doubtful)] for it in _without(table, rules)]


def _sure_rules(suspects: dict[int, str], rows: list[str], named: Collection[str]) -> set[int]:
    """Return the lines that are written as none of the rows is."""
    signs = set(f"-_{FILLER}").union(*rows)
    barred = all("|" in row for row in rows)
    padded = all(" | " in row for row in rows)
    longest = max(len(row.strip(FILLER)) for row in rows)
    words = [FIELD.findall(row) for row in rows]
    parted = max(map(len, words)) > 1 and all(as_row(it, named) is not None for it in words)

    def is_rule(line: str) -> bool:
        # One odd stroke among hyphens is a typing mistake.
        if sum(sign not in signs for sign in line) > 1 or (barred and "|" not in line):
            return True
        if parted:
            return min(map(len, FIELD.findall(line))) > 1 or (padded and " " not in line.strip())
        return len(line.strip(FILLER)) > longest + 1

    return {row for row, line in suspects.items() if is_rule(line)}


def _without(table: Table, rules: Collection[int]) -> list[Table]:
    """Take off some rules, and the empty lines that make cells tall or head a Markdown table."""
    sheet, lines = table.sheet, table.sheet.lines
    runs = groupby(range(len(lines)), rules.__contains__)
    bands = [[row for row in run if lines[row].strip()] for is_rule, run in runs if not is_rule]
    bands = list(filter(None, bands))
    filled = [[row for row in band if not is_blank(lines[row])] for band in bands]
    if len(several := [band for band in filled if len(band) > 1]) > 1:
        raise sheet.fault(several[1][0], SECOND_BOARD)
    if len(bands) > 1 and not several and len(set(map(len, bands))) == 1:
        kept = [(own or band)[0] for own, band in zip(filled, bands, strict=True)]
    else:
        kept = [row for row in range(len(lines)) if row not in rules]
    whole = replace(table, sheet=sheet.only(kept))
    if len(bands) == 2 and len(bands[0]) == 1 and not filled[0] and bands[0][0] < min(rules):
        headless = replace(table, sheet=sheet.only(bands[1]))
        has_blanks = any(re.search(r"\| *\|", lines[row]) for row in bands[1])
        return [headless, whole] if has_blanks else [headless]
    return [whole]


def without_border(table: Table) -> list[Table]:
    """Take off a border that is drawn with one sign, such as `#`, which no cell inside has."""
    sheet = table.sheet.trimmed()
    if len(sheet.lines) < 3:
        return [table]
    top, *middle, bottom = (line.strip(FILLER) for line in sheet.lines)
    sign, inner = top[0], [line[1:-1] for line in middle]
    if top != bottom or top.strip(sign + FILLER) or sign in ".-012345678":
        return [table]
    if not all(line.count(sign) == 2 and line[0] == line[-1] == sign for line in middle):
        return [table]
    has_board = len(set().union(*inner) - set(FILLER)) > 1
    return [table, replace(table, sheet=sheet[1:-1].with_lines(inner))] if has_board else [table]


def split(table: Table) -> list[Table]:
    """Return each way to cut the lines into cells."""
    sheet = table.sheet.with_lines([line.replace('"', "") for line in table.sheet.lines])
    filled = [line.strip() for line in sheet.lines if line.strip()]
    if framed := bool(filled) and all(len(it) > 1 and it[0] == it[-1] == "|" for it in filled):
        inner = [line.strip()[1:-1] for line in sheet.lines]
        sheet = sheet.with_lines(inner).only(row for row, line in enumerate(inner) if line)
    delimiter = next(filter(sheet.holds, DELIMITERS), None)
    if delimiter and (rows := _fields(sheet, delimiter, table.named)):
        blanks = Blanks.CELLS if framed else Blanks.FIELDS
        return [replace(table, sheet=sheet, rows=rows, blanks=blanks)]
    plain = sheet.with_lines([line.strip(DELIMITERS) for line in sheet.lines])
    found = _plain_rows(plain, table)
    return [replace(table, sheet=sheet, rows=rows, blanks=Blanks.SPACES) for rows in found]


def _fields(sheet: Sheet, delimiter: str, named: Collection[str]) -> list[Sequence[str]] | None:
    """Return rows with a cell in each field; or None if the delimiters only stand around rows."""
    inner = [row for row, line in enumerate(sheet.lines) if delimiter in line.strip(FILLER)]
    indents = {len(line) - len(line.lstrip()) for line in sheet.lines if line.strip()}
    if delimiter == "\t" and not inner and len(indents) < 2:
        return None
    rows = []
    for line in sheet.lines:
        fields = [field.strip(FILLER) for field in line.split(delimiter)] if line.strip(" ") else []
        # Between delimiters, even a word that means nothing yet can only be one cell.
        words = list(filter(_is_unknown_word, set(fields))) if inner else []
        if (cells := as_row(fields, [*named, *words])) is None:
            if inner:
                raise _not_fields(sheet, delimiter, inner[0])
            return None
        rows.append(cells)
    return rows


def _is_unknown_word(field: str) -> bool:
    is_word = is_prose(field) or re.fullmatch("(?i)#?n/a", field)
    return bool(is_word) and " " not in field and not as_sign(field)


def _not_fields(sheet: Sheet, delimiter: str, row: int) -> InputError:
    """Return the error for a line in which a delimiter stands between runs of several cells."""
    lines = [line.strip(FILLER) for line in sheet.trimmed().lines]
    if len(lines) == 1:
        return sheet.fault(row, "this line seems to hold several rows: give each its own")
    if all(len(re.split(f"[{delimiter}]+", line)) == 2 for line in lines):
        return sheet.fault(row, SIDE_BY_SIDE)
    line = sheet.lines[row]
    col = line.index(delimiter, len(line) - len(line.lstrip(FILLER)))
    return sheet.fault(row, f"{quoted(delimiter)} stands between some cells, but not all", col)


def _plain_rows(sheet: Sheet, table: Table) -> list[Sequence[Sequence[str]]]:
    """Take each character for a cell, or each word if spaces stand between all cells."""
    lines = sheet.lines
    if not any(" " in line.strip() for line in lines):
        return [lines]
    words = [line.split() for line in lines]
    rows = [row for it in words if (row := as_row(it, table.named)) is not None]
    signs = set[str]().union(*rows)
    filled = {line.strip() for line in lines} - {""}
    # With one sign alone, the spaces are the other sign, unless all rows are the same.
    one_sign = len(signs) == 1 and (len(filled) > 1 or signs == {"*"} or len(lines) != len(rows))
    if len(rows) < len(lines) or one_sign or max(map(len, filled)) <= (table.width or 0):
        return [lines]
    spaced = _spaced_rows(sheet, rows, "0" in signs)
    if spaced is None:
        return [lines]
    # `-1 11` may also be five cells, with a blank in the middle.
    return [spaced, lines] if all(len(word) == 2 for it in words for word in it) else [spaced]


def _spaced_rows(
    sheet: Sheet, rows: list[Sequence[str]], has_zeros: bool
) -> Sequence[Sequence[str]] | None:
    """Return rows of words with a blank wherever a column is empty; None if they are not spaced."""
    used = "".join(
        "x" if "".join(it).strip() else " " for it in zip_longest(*sheet.lines, fillvalue=" ")
    )
    spans = [run.span() for run in re.finditer("x+", used)]
    counts = set(map(len, rows)) - {0}
    gutters, starts, ends = (
        {after[0] - before[1] for before, after in pairwise(spans)},
        {after[0] - before[0] for before, after in pairwise(spans)},
        {after[1] - before[1] for before, after in pairwise(spans)},
    )
    pitch, widest = gcd(*ends), max(end - start for start, end in spans)
    if widest == 1 and pitch > 1:
        return [line[spans[0][0] % pitch :: pitch] for line in sheet.lines]
    even = min(len(gutters), len(starts), len(ends)) < 2
    if len(counts) == 1 and (even or counts != {len(spans)}):
        return rows
    if pitch > widest:
        stops = range(spans[0][1], spans[-1][1] + 1, pitch)
        return [
            packed(as_sign(line[max(end - pitch, 0) : end].strip()) or "?" for end in stops if line)
            for line in sheet.lines
        ]
    if counts == {len(spans)}:
        raise sheet.fault(0, SIDE_BY_SIDE)
    return rows if has_zeros else None
