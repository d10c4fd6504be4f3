"""CSV as spreadsheets save it: any encoding and line end, with text that must stay text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sapper.core.words import printable
from sapper.formats.document import detect

SEPARATORS = ",;\t|"

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_MOST_LINES_IN_A_ROW = 100
# Apostrophes in front count too, so that `guard` can always be undone.
_FORMULA = re.compile(r"'*(?:[\t\r]|[\s\0-\x1f]*[-=+@\uff0d\uff1d\uff0b\uff20])")


class Row(NamedTuple):
    """The cells of a row, and the line that it starts on, from 1."""

    line: int
    cells: list[str]


class Spreadsheet:
    """The lines of a CSV file. What is not changed is written back as it was read."""

    def __init__(self, data: bytes) -> None:
        self._codec = _codec_of(data)
        if self._codec == "cp1252":
            # One line that another program added must not garble the UTF-8 around it.
            lines = data.splitlines(keepends=True)
            text = "".join(line.decode(_codec_of(line), "replace") for line in lines)
        else:
            text = data.decode(self._codec, "surrogateescape" if "8" in self._codec else "replace")
        self.lines: list[str] = _LINE.findall(text.lstrip("\ufeff").removesuffix("\x1a"))

    def rows(self, separator: str, makes_sense: Callable[[list[str]], bool]) -> Iterator[Row]:
        """Yield the rows that are not empty.

        A row takes several lines only if it then makes sense, so that a stray quote does not
        swallow the rows below it.
        """
        start = 0
        while start < len(self.lines):
            cells, taken = split(self.lines[start], separator), 1
            if '"' in self.lines[start]:
                longer, lines = _row_from(self.lines, start, separator)
                if lines > 1 and makes_sense(longer):
                    cells, taken = longer, lines
            if not cells or any(map(str.strip, cells)):
                yield Row(start + 1, cells)
            start += taken

    def put(self, line: int, cells: Sequence[str], separator: str) -> None:
        """Write a row in place of a line, or below the last."""
        ends = (text[len(text.rstrip("\r\n")) :] for text in self.lines)
        end = next(filter(None, ends), "\n")
        if self.lines and not self.lines[-1].endswith(("\r", "\n")):
            self.lines[-1] += end
        # A spreadsheet may split on another separator than the file's, and trims bare spaces.
        risky = any(re.search(f"[{SEPARATORS}\r\n]|^ | $", cell) for cell in cells)
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=separator,
            lineterminator=end,
            quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL,
        ).writerow(cells)
        self.lines[line - 1 : line] = [text.getvalue()]

    def __bytes__(self) -> bytes:
        text = "".join(self.lines)
        # The encoding may lack a letter, or be told no longer. A byte order mark settles both.
        for codec in (self._codec.replace("ascii", "utf-8"), "utf-8-sig"):
            with suppress(UnicodeEncodeError):
                data = text.encode(codec, "surrogateescape")
                if "".join(Spreadsheet(data).lines) == text:
                    return data
        return text.encode("utf-8-sig", "backslashreplace")


def _codec_of(data: bytes) -> str:
    # A few damaged bytes make a file look binary, and must not cost the other rows.
    return detect(data)["encoding"] or "utf-8"


def to_csv(titles: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Return a new file. Text is quoted, and can be no formula and no code for a terminal."""
    text = io.StringIO()
    csv.writer(text).writerow(titles)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_plain, row) for row in rows)
    # Excel reads UTF-8 only after a mark, which some other programs would take for a letter.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _plain(value: object) -> object:
    if isinstance(value, str):
        return guard(value if value.isprintable() else printable(value))
    return round(value, 4) if isinstance(value, float) else value


def split(line: str, separator: str) -> list[str]:
    """Return the cells of one line; none only if it is too long to read."""
    reader = csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True)
    try:
        return next(reader) or [""]
    except csv.Error:
        return []


def guard(text: str) -> str:
    """Return `text`, after an apostrophe if a spreadsheet would take it for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    """Return the text that `guard` was given."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _row_from(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    rest = lines[start : start + _MOST_LINES_IN_A_ROW]
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [], 0
