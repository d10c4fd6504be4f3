"""Taking out the lines that are only drawing: horizontal rules, frames and underlines.

The hard case is a line of hyphens, which may just as well be a row of covered cells.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.table import FIELD, Table, as_row

_BARS = str.maketrans(dict.fromkeys("│┃║╎╏┆┇┊┋¦", "|"))
_STROKES = "+=~:\u2014\u2015\u203e\u00af\u2500-\u257f"
_STROKE = re.compile(f"[{_STROKES}]")
_RULE = re.compile(f"[{FILLER}]*+[-_{_STROKES}][-_{_STROKES}{FILLER}]*+")
_PLAIN_BOX = re.compile(r"\s*[+┌╭╔┏][-=─━═]+[+┐╮╗┓]\s*")
_UNDERLINE = re.compile(r"([-_=~\u2014\u2500])\1{2,}")
_SIZE_OR_TOTAL = re.compile(r"[1-9][0-9]?|[0-9]+x[0-9]+(/[0-9]+)?")
_QUOTE_MARK = re.compile(r"^\s*> ?")
_EXPERT = 30, 16
# The cost of taking a line of hyphens for a rule, less that of taking it for a row.
_LIKELY_RULE, _PERHAPS_RULE, _EITHER, _LIKELY_ROW = -1, -0.5, 0, 1


def without_underlines(table: Table) -> list[Table]:
    """Take off the underlines of titles that an empty line sets apart, and a quotation's `>`."""
    lines = list(table.sheet.lines)
    for row in range(1, len(lines) - 2):
        set_apart = is_blank(lines[row + 1]) and lines[row + 2].strip()
        if not (set_apart and _UNDERLINE.fullmatch(lines[row].strip(FILLER))):
            continue
        if _is_title(lines[row - 1]) and not _is_spaced_row(lines, row):
            lines[row] = ""
    return [replace(table, sheet=_unquoted(table.sheet.with_lines(lines)))]


def _is_spaced_row(lines: list[str], row: int) -> bool:
    """Whether a line is the first of equally long rows that each have an empty line below."""
    below = lines[row + 2 : row + 4]
    return len(below[0]) == len(lines[row]) and is_blank("".join(below[1:]))


def _is_title(line: str) -> bool:
    return is_prose(line) and bool(re.search(r"[^\W\d_]{2}", line)) and "```" not in line


def without_rules(table: Table) -> list[Table]:
    """Take off the rules. If some may be rows, return a table for each case, the likelier first."""
    lines = [line if line.isascii() else line.translate(_BARS) for line in table.sheet.lines]
    table = replace(table, sheet=table.sheet.with_lines(lines))
    suspects = [row for row, line in enumerate(lines) if _RULE.fullmatch(line)]
    if not suspects:
        return [table]
    ruling = _Ruling(lines, suspects, table.named)
    sure = [row for row in suspects if ruling.is_surely_rule(row)]
    if not ruling.content or not ruling.is_one_table(sure):
        return [table]
    as_rows = _without(table, sure, ruling)
    costs = {
        row: cost
        for row in suspects
        if row not in sure and (cost := ruling.cost_as_rule(row)) is not None
    }
    if not costs or not ruling.is_one_table([*sure, *costs]):
        return [as_rows]
    part = f"line {table.sheet.numbers[min(costs)]}"
    if len(costs) > 1:
        part += " and those like it"
    cost = max(costs.values())
    as_rules = _without(table, [*sure, *costs], ruling).guessing(part, "a rule", max(cost, 0))
    if cost < 0:
        return [as_rules, replace(as_rows, cost=as_rows.cost - cost)]
    return [as_rows, as_rules]


class _Ruling:
    """Judges the `suspects`, which look like rules, by the `content`: lines of cells or labels."""

    def __init__(self, lines: list[str], suspects: list[int], named: Collection[str]) -> None:
        self.suspects, self._lines = set(suspects), lines
        self.content = [
            row
            for row, line in enumerate(lines)
            if row not in self.suspects and line.strip() and _holds_cells(line, named)
        ]
        self._rows = [lines[row] for row in self.content]
        self._text = "\n".join(self._rows)
        self._width = max((len(line.strip(FILLER)) for line in self._rows), default=0)
        self._all_have_bars = all("|" in line for line in self._rows)
        fields = [FIELD.findall(line) for line in self._rows]
        self._words_are_cells = all(as_row(words, named) is not None for words in fields)
        self._all_are_spaced = len(fields) > 1 and all(len(words) > 1 for words in fields)

    def is_surely_rule(self, row: int) -> bool:
        """Return whether a line is written as no row of this table is."""
        line = self._lines[row]
        strokes = set(_STROKE.findall(line))
        if len(line.strip()) > 1 and (
            ":" in strokes or any(it not in self._text for it in strokes)
        ):
            return True
        if len(FIELD.findall(line)) < 2 or "--" not in line:
            return False
        # `--` as one of several fields is no cell, where each field is meant to be one.
        has_fields = any(sign in line for sign in DELIMITERS) or "-1 " in self._text
        return "|" in line or (self._words_are_cells and has_fields)

    def cost_as_rule(self, row: int) -> float | None:
        """Return the cost of a line as a rule, less that as a row; None if it must be a row."""
        line = self._lines[row].strip(FILLER)
        if "|" in line:
            return self._cost_in_markdown(row)
        if len(line) < 3 or len(FIELD.findall(line)) > 1:
            return None
        lacks_bars = self._all_have_bars and "|" not in self._lines[row]
        if lacks_bars or (self._words_are_cells and self._all_are_spaced):
            return _LIKELY_RULE
        above = self._lines[row - 1].strip(FILLER) if row else ""
        if row - 1 not in self.content and _is_title(above):
            return self._cost_under_title(line, above)
        return _LIKELY_ROW if len(line) > self._width + 1 else None

    def is_one_table(self, rules: Collection[int]) -> bool:
        """Return whether these rules do not part two blocks of rows, which would be two boards."""
        filled = (row for row in self.content if not is_blank(self._lines[row]))
        runs = groupby(sorted({*filled, *self.suspects}), set(rules).__contains__)
        return sum(len(list(run)) > 1 for are_rules, run in runs if not are_rules) <= 1

    def _cost_in_markdown(self, row: int) -> float | None:
        """Markdown's rule, which is the second line, may have one hyphen for each column."""
        line = self._lines[row]
        barred = sorted(it for it in {*self.content, *self.suspects} if "|" in self._lines[it])
        if len(barred) < 3 or barred[1] != row or "_" in line:
            return None
        if " " not in line.strip() and " " in self._rows[0].strip():
            return _LIKELY_RULE
        others = "".join(self._lines[other] for other in barred if other != row)
        uses_hyphen = re.search(r"-(?![0-9])", others)
        has_other_covered_sign = re.search(r"[^0-8F*|\s]", others)
        return _LIKELY_RULE if has_other_covered_sign and not uses_hyphen else _EITHER

    def _cost_under_title(self, line: str, title: str) -> float | None:
        underlines = len(line) == len(title)
        if len(line) != self._width:
            has_blanks = any(" " in row.rstrip() for row in self._rows)
            return _LIKELY_RULE if underlines and not has_blanks else _LIKELY_ROW
        if underlines and not re.search(r"[:?=0-9]", title):
            height = len(self.content) + len(self.suspects)
            usual_size = self._width == height or (self._width, height) == _EXPERT
            return _EITHER if usual_size else _PERHAPS_RULE
        sign_is_unused = line[0] not in self._text and len(self.suspects) == 1
        return _LIKELY_RULE if sign_is_unused and re.search("[?#xXH]", self._text) else None


def _holds_cells(line: str, named: Collection[str]) -> bool:
    if _SIZE_OR_TOTAL.fullmatch(line.strip(FILLER)) and "|" not in line:
        return False
    return not is_prose(line) or bool(as_row(FIELD.findall(line), named))


def _without(table: Table, rules: Collection[int], ruling: _Ruling) -> Table:
    """Return the table without some rules, and without the sides of a frame or an empty heading."""
    if not rules:
        return table
    lines, numbers, gone = table.sheet.lines, table.sheet.numbers, set(rules)
    rows = {*ruling.content, *ruling.suspects} - gone
    first = min([row for row in rows if "|" in lines[row]] or rows)
    # A rule under the second row too would show that every row has one.
    has_heading = first + 1 in gone and first + 3 not in gone
    if has_heading and is_blank(lines[first]) and first - 1 not in gone:
        gone.add(first)  # A Markdown table must have a heading, so one that needs none is empty.
        has_heading = False
        if any(re.search(r"\| *\|", lines[row]) for row in rows - gone):
            table = table.guessing(f"line {numbers[first]}", "an empty heading")
    has_sides = all(re.fullmatch(r"\s*\|[^|]*\|\s*", lines[row]) for row in ruling.content)
    if has_sides and any(_PLAIN_BOX.fullmatch(lines[row]) for row in rules):
        lines = [line.strip()[1:-1] if line.count("|") == 2 else line for line in lines]
    kept = [row for row in range(len(lines)) if row not in gone]
    sheet = Sheet([lines[row] for row in kept], [numbers[row] for row in kept], table.sheet.error)
    return replace(table, sheet=sheet, has_heading=has_heading)


def _unquoted(sheet: Sheet) -> Sheet:
    """Return the lines without the `>` of a quotation, if every row has one."""
    rows = (line for line in sheet.lines if not is_blank(line) and not is_prose(line))
    if sheet.holds(">") and all(_QUOTE_MARK.match(it) or _UNDERLINE.fullmatch(it) for it in rows):
        return sheet.with_lines([_QUOTE_MARK.sub("", line) for line in sheet.lines])
    return sheet
