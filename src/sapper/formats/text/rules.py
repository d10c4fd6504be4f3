"""Taking the lines that are only drawing out of a table: frames, rules and underlines."""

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


def without_underlines(table: Table, _named: Collection[str]) -> list[Table]:
    """Return the table without the underlines of titles that an empty line sets apart from it."""
    sheet = table.sheet
    lines = list(sheet.lines)
    for row in range(1, len(lines) - 2):
        if is_blank(lines[row + 1]) and _UNDERLINE.fullmatch(lines[row].strip(FILLER)):
            follows = lines[row + 2].strip() and not _is_spaced_row(lines, row)
            lines[row] = "" if follows and _is_title(lines[row - 1]) else lines[row]
    return [replace(table, sheet=_unquoted(sheet.with_lines(lines)))]


def _is_spaced_row(lines: list[str], row: int) -> bool:
    """Whether a line is the first of equally long rows that each have an empty line below."""
    below = lines[row + 2 : row + 4]
    return len(below[0]) == len(lines[row]) and is_blank("".join(below[1:]))


def _is_title(line: str) -> bool:
    return is_prose(line) and bool(re.search(r"[^\W\d_]{2}", line)) and "```" not in line


def without_rules(table: Table, named: Collection[str]) -> list[Table]:
    """Return the table without its rules.

    A line of hyphens may be a row of covered cells too. Then there are two, the likelier first.
    """
    sheet = table.sheet
    sheet = sheet.with_lines([it if it.isascii() else it.translate(_BARS) for it in sheet.lines])
    table = replace(table, sheet=sheet)
    rules = [row for row, line in enumerate(sheet.lines) if _RULE.fullmatch(line)]
    if not rules:
        return [table]
    lines = _Lines(sheet, rules, named)
    drawn = [row for row in rules if lines.is_drawn(row)]
    if not lines.content or not lines.is_one_table(drawn):
        return [table]
    kept = _without(table, drawn, lines)
    odds = {row: it for row in rules if row not in drawn and (it := lines.odds(row)) is not None}
    if not odds or not lines.is_one_table([*drawn, *odds]):
        return [kept]
    numbers = [str(sheet.numbers[row]) for row in odds]
    part = f"line {numbers[0]}" if len(odds) == 1 else f"line {numbers[0]} and those like it"
    cost = max(odds.values())
    ruled = _without(table, [*drawn, *odds], lines).taking(part, "a rule", max(cost, 0))
    return [ruled, replace(kept, cost=kept.cost - cost)] if cost < 0 else [kept, ruled]


class _Lines:
    """The lines that might be rules, beside those that surely hold cells or labels."""

    def __init__(self, sheet: Sheet, rules: list[int], named: Collection[str]) -> None:
        self.lines, self.rules, self._named = sheet.lines, set(rules), named
        self.content = [
            row
            for row, line in enumerate(self.lines)
            if row not in self.rules and line.strip() and self._holds_cells(line)
        ]
        self._rows = [self.lines[row] for row in self.content]
        self._text = "\n".join(self._rows)
        self._width = max((len(line.strip(FILLER)) for line in self._rows), default=0)
        self._barred = all("|" in line for line in self._rows)
        self._spaced = all(as_row(FIELD.findall(line), named) is not None for line in self._rows)

    def is_drawn(self, row: int) -> bool:
        """Whether a line cannot be a row, since no row is written so."""
        line = self.lines[row]
        strokes = set(_STROKE.findall(line))
        if len(line.strip()) > 1 and any(it == ":" or it not in self._text for it in strokes):
            return True
        parted = len(FIELD.findall(line)) > 1 and "--" in line
        worded = any(it in line for it in DELIMITERS) or "-1 " in self._text
        return parted and ("|" in line or (self._spaced and worded))

    def odds(self, row: int) -> float | None:
        """Return the cost of a line of hyphens as a rule, less that as a row; None for a row."""
        line = self.lines[row].strip(FILLER)
        if "|" in line:
            return self._odds_in_markdown(row)
        if len(line) < 3 or len(FIELD.findall(line)) > 1:
            return None
        if self._barred and "|" not in self.lines[row]:
            return -1
        wide = sum(len(FIELD.findall(it)) > 1 for it in self._rows)
        if self._spaced and wide == len(self._rows) > 1:
            return -1
        above = self.lines[row - 1].strip(FILLER) if row else ""
        if row - 1 not in self.content and _is_title(above):
            return self._odds_under_title(line, above)
        return 1 if len(line) > self._width + 1 else None

    def is_one_table(self, rules: Collection[int]) -> bool:
        """Whether rules leave the rows in one block or part them all, and so part no two boards."""
        rows = sorted({*(it for it in self.content if not is_blank(self.lines[it])), *self.rules})
        blocks = [list(it) for ruled, it in groupby(rows, set(rules).__contains__) if not ruled]
        return sum(len(block) > 1 for block in blocks) <= 1

    def _holds_cells(self, line: str) -> bool:
        if _SIZE_OR_TOTAL.fullmatch(line.strip(FILLER)) and "|" not in line:
            return False
        return not is_prose(line) or bool(as_row(FIELD.findall(line), self._named))

    def _odds_in_markdown(self, row: int) -> float | None:
        """Markdown's rule, which is the second line, may have one hyphen for each column."""
        rows = sorted(it for it in {*self.content, *self.rules} if "|" in self.lines[it])
        if rows[1:2] != [row] or len(rows) < 3 or "_" in self.lines[row]:
            return None
        others = "".join(self.lines[other] for other in rows if other != row)
        if " " not in self.lines[row].strip() and " " in self._rows[0].strip():
            return -1
        unused = not re.search(r"-(?![0-9])", others) and re.search(r"[^0-8F*|\s]", others)
        return -1 if unused else 0

    def _odds_under_title(self, line: str, title: str) -> float | None:
        if len(line) != self._width:
            return -1 if len(line) == len(title) and not self._has_blanks() else 1
        height = len(self.content) + len(self.rules)
        usual_size = self._width == height or (self._width, height) == _EXPERT
        if len(line) == len(title) and not re.search(r"[:?=0-9]", title):
            return 0 if usual_size else -0.5
        unused = line[0] not in self._text and len(self.rules) == 1
        return -1 if unused and re.search("[?#xXH]", self._text) else None

    def _has_blanks(self) -> bool:
        return any(" " in line.rstrip() for line in self._rows)


def _without(table: Table, rules: Collection[int], lines: _Lines) -> Table:
    """Return the table without some rules, and without the sides of a frame or an empty heading."""
    if not rules:
        return table
    sheet, gone = table.sheet, set(rules)
    rows = {*lines.content, *lines.rules} - gone
    first = min(rows, key=lambda row: ("|" not in sheet.lines[row], row))
    headed = first + 1 in gone and first + 3 not in gone
    if headed and is_blank(sheet.lines[first]) and first - 1 not in gone:
        gone.add(first)  # A Markdown table must have a heading, so one that needs none is empty.
        headed = False
        if any(re.search(r"\| *\|", sheet.lines[row]) for row in rows - gone):
            table = table.taking(f"line {sheet.numbers[first]}", "an empty heading")
    kept = [row for row in range(len(sheet.lines)) if row not in gone]
    texts = [sheet.lines[row] for row in kept]
    boxed = all(re.fullmatch(r"\s*\|[^|]*\|\s*", sheet.lines[it]) for it in lines.content)
    if boxed and any(_PLAIN_BOX.fullmatch(sheet.lines[row]) for row in rules):
        texts = [it.strip()[1:-1] if it.count("|") == 2 else it for it in texts]
    sheet = replace(sheet, lines=texts, numbers=[sheet.numbers[row] for row in kept])
    return replace(table, sheet=sheet, headed=headed)


def _unquoted(sheet: Sheet) -> Sheet:
    """Return the lines without the `>` of a quotation, if every row has one."""
    rows = (line for line in sheet.lines if not is_blank(line) and not is_prose(line))
    if sheet.holds(">") and all(_QUOTE_MARK.match(it) or _UNDERLINE.fullmatch(it) for it in rows):
        return sheet.with_lines([_QUOTE_MARK.sub("", line) for line in sheet.lines])
    return sheet
