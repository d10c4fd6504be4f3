"""Rows of cells as people save them: under a title, spaced out, or through a spreadsheet.

Every text form finds its rows here, so all of them forgive the same things.
"""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from sapper.core.board import Header
from sapper.core.errors import FormatError, InputError
from sapper.core.words import plural, quoted

DELIMITERS = ",;|\t"
FILLER = f' "{DELIMITERS}'  #: What can stand on a line without being a cell.
FIELD = re.compile(f"[^{FILLER}]+")
NO_FILLER = str.maketrans("", "", FILLER)  #: For `translate`.

# What word processors make of a hyphen, a quote and a line end, and marks that take no room.
_PLAIN = str.maketrans(
    "\u2010\u2013\u2212\u201c\u201d\x85\u2028\u2029", '---""\n\n\n', "\ufeff\u200b\u200e\u200f"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_WORD = re.compile(r"(?<![^\s,;|\"'(\[#=])[^\W\d_]{2,}")
_RULE = re.compile(r"\s*(```|(===|~~~)(?![=~]*[0-9F*][^ ]*$))")
# Rows in letters that other programs use: `EEME` and `oooo`, but not `BOOM`.
_LETTER_CELLS = re.compile(r"(?=.*(.)\1\1|(.)\2*(.)(\2|\3)*$)([BCEFHMOPUX]+|[befhmox]+)")
_PRINTED_CELLS = ("None", "NaN", "nan", "null", "True", "False", "true", "false")
_TITLE = re.compile(r"^[A-Z][a-z]+[0-9]*:?$|[ `=~]")
_ANY_SIGN = "012345678*.-?#_!FfHhMmXx"
_WITHOUT_SIGNS = str.maketrans("", "", _ANY_SIGN)

_SIGN_OFF = re.compile("[A-Z][a-z]{2,}")  # A name or "Thanks" on a line of its own.


def split_lines(text: str) -> list[str]:
    """The lines of a text, whatever ends them, with typographic look-alikes made plain."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text).translate(_PLAIN)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def is_blank(line: str) -> bool:
    """Whether a line holds no cell."""
    return not line.strip(FILLER)


def is_prose(line: str) -> bool:
    """Whether a line is a title or a remark: it has a word that the signs of cells do not spell."""
    return any(map(_is_word, _WORD.finditer(line, 0, 200))) or bool(_RULE.match(line))


def _is_word(word: re.Match[str]) -> bool:
    """Whether a run of letters is a real word, and not cells such as `HHF` or `None`."""
    if len(word[0].translate(_WITHOUT_SIGNS)) < 2 or _LETTER_CELLS.fullmatch(word[0]):
        return False
    cut_short = word.end() == word.endpos < len(word.string)
    printed_cell = word[0] in _PRINTED_CELLS and word[0] != word.string.strip(FILLER)
    return not cut_short and not printed_cell


@dataclass(frozen=True)
class Sheet:
    """Lines of a text with their line numbers, and the class of error to raise about them."""

    lines: list[str]
    numbers: Sequence[int]
    error: type[InputError]
    unit: str = "line"  #: What errors call a line: `row`, where there was no text.

    @classmethod
    def of(cls, text: str, error: type[InputError], first: int = 1) -> Self:
        """All the lines of a text, numbered from `first`."""
        lines = split_lines(text)
        return cls(lines, range(first, first + len(lines)), error)

    def __getitem__(self, part: slice) -> Self:
        return replace(self, lines=self.lines[part], numbers=self.numbers[part])

    def only(self, rows: Iterable[int]) -> Self:
        """Return the sheet with only some of its lines."""
        kept = list(rows)
        lines, numbers = [self.lines[row] for row in kept], [self.numbers[row] for row in kept]
        return replace(self, lines=lines, numbers=numbers)

    def with_lines(self, lines: list[str]) -> Self:
        """Return a sheet with new text for each line, and the same line numbers."""
        return replace(self, lines=lines)

    def holds(self, sign: str) -> bool:
        """Whether any line has this sign."""
        return any(sign in line for line in self.lines)

    def fault(self, row: int, problem: str, col: int | None = None) -> InputError:
        """Return an error that names the line, and the column if one is given."""
        column = "" if col is None else f", column {col + 1}"
        return self.error(f"{self.unit} {self.numbers[row]}{column}: {problem}")

    def header(self, row: int) -> Header | None:
        """The header on a line, if there is one."""
        try:
            return Header.parse(self.lines[row].strip(FILLER))
        except InputError as error:
            raise type(error)(f"line {self.numbers[row]}: {error}") from None

    def from_first_row(self) -> Self:
        """Drop the blank lines and titles at the top."""
        rows = range(len(self.lines))
        return self[next((row for row in rows if self._is_row(row)), len(rows)) :]

    def without_prose(self, known: Container[str] = ()) -> Self:
        """Drop titles above the rows and remarks below, and the empty lines that set them apart.

        `known` holds any lines that are known to be rows, though they look like words.
        """
        lines = self.lines
        rows = range(len(lines))
        first = next((row for row in rows if self._is_row(row, known)), None)
        if first is None:
            return self
        last = next(row for row in reversed(rows) if self._is_row(row, known))
        first_row = lines[first].strip(FILLER)

        def is_remark(row: int) -> bool:
            line = lines[row]
            return is_prose(line) and not _is_mistyped_row(line.strip(FILLER), first_row)

        start = max(filter(is_remark, rows[:first]), default=-1) + 1
        stop = min(filter(is_remark, rows[last + 1 :]), default=len(lines))
        while 0 < start < first and not lines[start]:
            start += 1
        while last + 1 < stop < len(lines) and not lines[stop - 1]:
            stop -= 1
        return self[start:stop]

    def check_signs(self, signs: str, expected: str) -> None:
        """Refuse any character that is no sign and no filler."""
        other = _other_than(signs)
        for row, line in enumerate(self.lines):
            if found := other.search(line):
                raise self.fault(row, f"{quoted(found[0])} is not {expected}", found.start())

    def trimmed(self) -> Self:
        """Drop the blank lines at the top and the bottom."""
        rows = range(len(self.lines))
        first = next((row for row in rows if not is_blank(self.lines[row])), len(rows))
        last = next((row for row in reversed(rows) if not is_blank(self.lines[row])), 0)
        return self[first : last + 1]

    def without_gaps(self, height: int | None) -> Self:
        """Drop the empty lines, if the height or double spacing shows that they mean nothing."""
        if all(self.lines):
            return self
        rows = [row for row, line in enumerate(self.lines) if line]
        if len(rows) != height and rows != list(range(0, len(self.lines), 2)):
            return self
        return self.only(rows)

    def solid_rows(self, height: int | None) -> Self:
        """Return the bare rows, a character to a cell, of a format in which no cell is a space."""
        sheet = self.trimmed()
        sheet = sheet.with_lines([line.translate(NO_FILLER) for line in sheet.lines])
        return sheet.without_gaps(height)

    def check_shape(self, width: int | None = None, height: int | None = None) -> None:
        """Refuse rows that are ragged, or not of the size that a header gives."""
        lines = self.lines
        wanted = len("".join(lines[:1])) if width is None else width
        for row, line in enumerate(lines):
            if not line and (wanted or any(lines)):
                raise self.fault(
                    row, "an empty line parts the rows: remove it if they are one board"
                )
            if len(line) != wanted:
                rule = f"{self.unit} {self.numbers[0]} has" if width is None else "the header says"
                problem = f"this row has {plural(len(line), 'cell')}, but {rule} {wanted:,}"
                raise self.fault(row, problem, min(len(line), wanted))
        if height is not None and height != (found := len(lines)):
            problem = f"the header says {plural(height, 'row')}, but the board has {found:,}"
            raise self.fault(min(height, found - 1), problem) if found else self.error(problem)

    def _is_row(self, row: int, known: Container[str] = ()) -> bool:
        line = self.lines[row]
        return line in known or not (is_blank(line) or is_prose(line))


def _other_than(signs: str) -> re.Pattern[str]:
    return re.compile(f"[^{re.escape(signs + FILLER)}]")


def _is_mistyped_row(line: str, good_row: str) -> bool:
    """Whether a line with a word in it is too like a good row to be dropped as a title."""
    width = len(good_row)
    if 4 * len(line) < width:
        return False
    if len(line) == width and not _TITLE.search(line):
        return True
    row, remark = line[:width], line[width:]
    if len(row) > 1 and remark.startswith(tuple(FILLER)) and not _other_than(_ANY_SIGN).search(row):
        return True
    columns = len(FIELD.findall(good_row))
    lone_signs = sum(len(cell) == 1 and cell in _ANY_SIGN for cell in FIELD.findall(line))
    return columns > 2 and lone_signs >= columns - 1


def find_matches(sheet: Sheet, pattern: re.Pattern[str]) -> list[str]:
    """Return the distinct codes, IDs or links that match. One that was line-wrapped is rejoined."""
    lines = [stripped for line in sheet.lines if (stripped := line.strip(FILLER))]
    if (
        len(lines) > 1
        and pattern.match(lines[0])
        and not any(pattern.match(line) or _SIGN_OFF.fullmatch(line) for line in lines[1:])
        and pattern.fullmatch(whole := "".join(lines))
    ):
        return [whole]
    # Every code, ID and link has one of these. Skipping other lines speeds up a large board.
    lines = [line for line in lines if any(sign in line for sign in ":#=%pP")]
    return list(dict.fromkeys(match[0] for line in lines for match in pattern.finditer(line)))


def only_match(sheet: Sheet, pattern: re.Pattern[str], what: str) -> str:
    """Return the one match of a pattern, or raise FormatError. `what` names it in the message."""
    words = find_matches(sheet, pattern)
    if len(words) != 1:
        found = f"{len(words):,} different ones" if words else "none"
        raise FormatError(f"one {what} is wanted, and this holds {found}")
    return words[0]
