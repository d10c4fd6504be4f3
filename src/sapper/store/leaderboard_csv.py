"""What the rows of `leaderboard.csv` mean."""

import re
from typing import NamedTuple
from unicodedata import normalize

from sapper.core.words import quoted, whole_number
from sapper.store.spreadsheet import SEPARATORS, Row, Spreadsheet, guard, split, unguard

_LINES_SAMPLED = 50
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean):?", re.I)


class Entry(NamedTuple):
    """One saved score. Its fields are the file's columns."""

    name: str
    score: int
    difficulty: str = ""
    board: str = ""
    seed: str = ""


class BadRow(NamedTuple):
    """A row that is skipped, and stays in the file."""

    line: int
    reason: str


class LeaderboardCsv:
    """A leaderboard file's content: its entries in the file's order, and its bad rows."""

    def __init__(self, data: bytes) -> None:
        self._sheet = Spreadsheet(data)
        self._separator, self._header = _find_header(self._sheet.lines)
        self._columns = _titles(self._header.cells) if self._header else list(Entry._fields)
        self.entries: list[Entry] = []
        self.bad_rows: list[BadRow] = []
        self._has_scores = False
        self._rows = list(self._sheet.rows(self._separator, self._holds_entry))
        for row in self._rows:
            self._sort_row(row)

    @property
    def is_foreign(self) -> bool:
        """Whether it holds something, but neither the header nor one score."""
        return bool(self._rows) and not (self._header or self._has_scores)

    @property
    def is_recognised(self) -> bool:
        """Whether it is surely no other program's: it is empty, or starts as a leaderboard does."""
        if self._header or not self._rows:
            return True
        # A bad first row may be the header of some other table.
        first = next((row for row in self._rows if not _is_title(row)), None)
        return first is not None and self._holds_entry(first.cells)

    def with_entry(self, entry: Entry) -> bytes:
        """Add a row at the end, and any column that it needs. Return the file's new content."""
        sheet, separator = self._sheet, self._separator
        values = {field: guard(str(value)) for field, value in entry._asdict().items()}
        if not self._rows:
            sheet.lines.clear()
            sheet.put(1, self._columns, separator)
        missing = [field for field in values if values[field] and field not in self._columns]
        if self._header and missing:
            # Past the widest row, so that no untitled note of the user's gets a meaning.
            gap = [""] * (max(len(row.cells) for row in self._rows) - len(self._columns))
            sheet.put(self._header.line, [*self._header.cells, *gap, *missing], separator)
            self._columns += [*gap, *missing]
        cells = [values.pop(column, "") for column in self._columns]
        sheet.put(len(sheet.lines) + 1, cells, separator)
        return bytes(sheet)

    def _sort_row(self, row: Row) -> None:
        found = self._read(row.cells)
        if isinstance(found, Entry):
            self._has_scores = True
            found = self._why_doubtful(row, found) or found
        if self._header and row.line < self._header.line:
            if isinstance(found, Entry):
                self.bad_rows.append(BadRow(row.line, "it stands above the header"))
        elif isinstance(found, Entry):
            self.entries.append(found)
        elif not _is_header(row.cells) and (self._header or self._has_scores or not _is_title(row)):
            self.bad_rows.append(BadRow(row.line, found))

    def _why_doubtful(self, row: Row, entry: Entry) -> str:
        """Return why a row that reads as an entry is probably not that entry; empty if it is."""
        line, after = self._sheet.lines[row.line - 1], self._columns.index("score") + 1
        if not any(entry[2:]) and _TOTAL.fullmatch(entry.name.strip()):
            return "it is a spreadsheet's total, not a player"
        if '"' not in line and re.search(rf"[{SEPARATORS}] *[0-9]+$", entry.name):
            return f"it is not divided by {quoted(self._separator)}, as the other rows are"
        # The cell after the score may well hold a number if the user gave it a title.
        untitled = self._columns[after:][:1] in ([], [""], ["difficulty"]) and row.cells[after:]
        joined = self._separator.join(row.cells[after - 1 : after + 1]).strip()
        if untitled and re.fullmatch(r"[0-9]{1,3},[0-9]{3}(\.00?)?", joined):
            return f"{quoted(joined)} is two cells: if it is the score, take out its comma"
        return ""

    def _holds_entry(self, cells: list[str]) -> bool:
        return isinstance(self._read(cells), Entry)

    def _read(self, cells: list[str]) -> Entry | str:
        """Return a row's entry, or why it has none."""
        if not cells:
            return "it is too long"
        # Of two columns with one title, the first counts.
        values = dict(reversed(list(zip(self._columns, cells, strict=False))))
        name, score, *rest = (unguard(values.get(field, "")) for field in Entry._fields)
        if not score.strip():
            return "it has no score"
        points = _read_score(score, self._separator)
        if points is None:
            return f"{quoted(score)} is not a score"
        return Entry(name, points, *rest) if name.strip() else "it has no name"


def _find_header(lines: list[str]) -> tuple[str, Row | None]:
    """Return the separator, and the header if there is one."""
    for number, line in enumerate(lines, 1):
        for separator in SEPARATORS if "score" in line.lower() else "":
            if _is_header(cells := split(line, separator)):
                return separator, Row(number, cells)

    def scores_found(separator: str) -> int:
        rows = (split(line, separator) for line in lines[:_LINES_SAMPLED])
        return sum(_read_score(cell, separator) is not None for row in rows for cell in row[1:2])

    # `Ann;120,00` has a number after either sign, so in a tie the comma comes last.
    best = max(reversed(SEPARATORS), key=scores_found)
    return best if scores_found(best) else ",", None


def _titles(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _is_header(cells: list[str]) -> bool:
    return {"name", "score"} <= set(_titles(cells))


def _is_title(row: Row) -> bool:
    return sum(bool(cell.strip()) for cell in row.cells) == 1


def _read_score(text: str, separator: str) -> int | None:
    """Read a whole number as spreadsheets format it: `1,200`, `1.200`, `1200.00`, `1.2E+03`."""
    text = normalize("NFKC", text).strip()
    if re.fullmatch(rf"[0-9]{{1,3}}[{',' if separator == ';' else '.'}]000", text):
        return None  # With this file's decimal mark, it could be ones or thousands.
    if power := re.fullmatch(r"([0-9])(?:[.,]([0-9]*?)0*)?[eE]\+?([0-9]{1,2})", text):
        digits, length = power[1] + (power[2] or ""), int(power[3]) + 1
        return whole_number(digits.ljust(length, "0")) if len(digits) <= length else None
    match = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[.,'\s][0-9]{3})+)(?:[.,]00?)?", text)
    return whole_number(re.sub(r"\D", "", match[1])) if match else None
