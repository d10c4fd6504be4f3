"""The table: rows of signs whose meaning is not known yet."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from sapper.core.board import Header
from sapper.core.cut import Cut
from sapper.core.errors import InputError
from sapper.core.grid import Grid, Limit
from sapper.core.position import COVERED
from sapper.core.words import quoted
from sapper.formats.sheet import FILLER, Sheet

BLANK = " "
ZERO = "0"
SAFE = "."
NO_BOARD = "this text has no board in it: a board has rows such as 01-F or .*."
SIDE_BY_SIDE = "there seem to be boards side by side here: give one at a time"
SECOND_BOARD = "a second board begins here, and one is wanted"
_STROKE = "-_+=~:\u2014\u2015\u203e\u00af\u2500-\u257f"
#: A line that may be a horizontal rule.
STROKES = re.compile(f"[{FILLER}]*+[{_STROKE}][{_STROKE}{FILLER}]*+")

#: The words that programs print for a cell, and the one spelling that is kept for each.
_WORDS = {
    **{word.lower(): word for word in ("True", "False", "None", "NaN")},
    **{"null": "None", "nil": "None", "na": "NaN", "<na>": "NaN"},
    **{word: word for word in ("mine", "bomb", "flag", "covered", "hidden", "empty", "safe")},
}
_NUMBER = re.compile(r"-[0-9]|1[0-2]")
_FLOAT = re.compile(r"-?[0-9]{1,2}(?:\.0+|(?:\.[0-9]+)?[eE]\+0[01])")
# Markdown's bold, code and escapes, and the quotes of Python and TeX.
_MARKED_UP = re.compile(r"\*\*([^*]{1,9})\*\*|[`']([^`']{0,9})[`']|\\(\W)")


class Blanks(Enum):
    """What the spaces in a table's rows can be."""

    CELLS = auto()  #: Labels, bars or brackets show where the board ends, so each is a cell.
    FIELDS = auto()  #: Empty fields of a spreadsheet: cells, or a margin around the board.
    SPACES = auto()  #: Spaces in plain lines: cells, or a margin.


@dataclass(frozen=True)
class Table:
    """One way to take a text as rows. Until its cells are found, it has lines and no rows."""

    sheet: Sheet  #: Once there are rows, a line for each, which errors point to.
    limit: Limit
    named: Collection[str] = ()  #: The signs that the user has named, which may be words.
    #: A sign for each cell. Most are one character, so most rows are strings.
    rows: Sequence[Sequence[str]] | None = None
    blanks: Blanks = Blanks.CELLS
    header: Header | None = None
    width: int | None = None  #: The size that the rows must have, where that is stated.
    height: int | None = None
    mine_total: int | None = None
    mines_left: int | None = None  #: The total less the flags, as a game's counter shows it.
    cut: Cut = ()
    notes: tuple[str, ...] = ()

    @property
    def cells(self) -> Sequence[Sequence[str]]:
        """The rows, which are none until they are found."""
        return self.rows or ()

    @cached_property
    def signs(self) -> frozenset[str]:
        """The different signs, blanks aside."""
        return frozenset().union(*set(self.cells)) - {BLANK}

    def count(self, sign: str) -> int:
        """Return how many cells have a sign."""
        return sum(row.count(sign) for row in self.cells)

    def sized(self, width: int, height: int | None = None) -> list["Table"]:
        """Require a size of the table's rows. Return no table if another is required already."""
        height = height or self.height
        if self.width not in (None, width) or self.height not in (None, height):
            return []
        return [replace(self, width=width, height=height)]

    def grid(self, rows: list[str]) -> Grid:
        """Return the header's grid, or else the plain one that some finished rows make."""
        return self.header.grid if self.header else Grid(len(rows[0]), len(rows))

    def bad_sign(self, signs: Collection[str], expected: str) -> InputError:
        """Return an error that points to the first cell with one of these signs."""
        row, sign = next(
            (row, sign) for row, cells in enumerate(self.cells) for sign in cells if sign in signs
        )
        line = self.sheet.lines[row]  # It is empty where the rows were lists, and not text.
        col = line.find(sign) if line else self.cells[row].index(sign)
        return self.sheet.fault(row, f"{quoted(sign)} is not {expected}", col if col >= 0 else None)

    def spelled(self, meaning: Mapping[str, str]) -> Sheet:
        """Return the rows with each sign replaced by the character that it means, and no margin.

        Blanks stay. If they have no meaning, one among the cells is an error, as are ragged rows.
        """
        blank = meaning.get(BLANK)
        words = {**meaning, BLANK: BLANK}
        characters = str.maketrans({sign: it for sign, it in words.items() if len(sign) == 1})
        sheet = self.sheet.with_lines(
            [
                row.translate(characters)
                if isinstance(row, str)
                else "".join(map(words.get, row, row))
                for row in self.cells
            ]
        )
        if self.blanks is not Blanks.CELLS:
            in_layout = blank not in (None, ZERO, COVERED)
            sheet = self._padded(sheet) if in_layout else self._without_margins(sheet, blank)
        if blank is None:
            _check_no_blank(sheet)
        sheet.check_shape(self.width, self.height)
        return sheet

    def _padded(self, sheet: Sheet) -> Sheet:
        """Take every line for a row of a layout, and give back the spaces that editors strip."""
        rows = [line.rstrip() if self.width else line for line in sheet.lines]
        while self.height and len(rows) > self.height and not rows[-1]:
            rows.pop()
        width = self.width or max(map(len, rows), default=0)
        self.limit.check(width, len(rows))
        return sheet[: len(rows)].with_lines([row.ljust(width) for row in rows])

    def _without_margins(self, sheet: Sheet, blank: str | None) -> Sheet:
        """Take off the blanks along each side, unless they can be cells that mean `blank`."""

        def are_cells(beside: str, room: bool) -> bool:
            # A zero has no covered neighbour.
            clash = re.search("[^0-8 ]" if blank == ZERO else ZERO, beside)
            return blank is not None and room and not clash

        lines = sheet.lines
        filled = [row for row, line in enumerate(lines) if line.strip()]
        rows = [lines[row] for row in filled]
        top, bottom = filled[0], filled[-1] + 1
        left = min(len(row) - len(row.lstrip()) for row in rows)
        right = max(len(row.rstrip()) for row in rows)
        taller, wider = bottom - top != self.height, right - left != self.width
        while top > 0 and len(lines[top - 1]) >= right and are_cells(rows[0], taller):
            top -= 1
        while bottom < len(lines) and len(lines[bottom]) >= right and are_cells(rows[-1], taller):
            bottom += 1
        if are_cells("".join(row[left : left + 1] for row in rows), wider):
            left = 0
        if are_cells("".join(row[right - 1 : right] for row in rows), wider):
            right = max(right, (min if blank == ZERO else max)(map(len, rows)))
        lines = [line[left:right] if blank or line.strip() else "" for line in lines[top:bottom]]
        sheet = sheet[top:bottom].with_lines(lines).without_gaps(self.height)
        self.limit.check(right - left, len(sheet.lines))
        return _with_zeros_restored(sheet) if blank == ZERO and sheet.holds(BLANK) else sheet


def _with_zeros_restored(sheet: Sheet) -> Sheet:
    """Give back the blank zeros that an editor stripped from the ends of lines."""
    lines, rows = sheet.lines, []
    width = max(map(len, lines))
    for row, line in enumerate(lines):
        beside = "".join(near[max(len(line) - 1, 0) :] for near in lines[max(row - 1, 0) : row + 2])
        rows.append(line if re.search("[^0-8 ]", beside) else line.ljust(width))
    return sheet.with_lines(rows)


def _check_no_blank(sheet: Sheet) -> None:
    row = next((row for row, line in enumerate(sheet.lines) if BLANK in line), None)
    if row is not None:
        col = sheet.lines[row].index(BLANK)
        if len(sheet.lines) > 1 and all(line[col : col + 1] == BLANK for line in sheet.lines):
            raise sheet.fault(row, SIDE_BY_SIDE)
        raise sheet.fault(row, "a cell is missing here", col)


def as_sign(word: str, named: Collection[str] = ()) -> str | None:
    """Return the sign that a word stands for, or None if it is not one cell.

    `-1`, `2.0`, `None` and `**3**` are one cell each, as is any word that the user has `named`.
    """
    if len(word) < 2 or word in named or _NUMBER.fullmatch(word):
        return word or BLANK
    if _FLOAT.fullmatch(word):
        return as_sign(f"{float(word) + 0:g}", named)
    if marked_up := _MARKED_UP.fullmatch(word):
        return as_sign(marked_up[marked_up.lastindex or 0], named)
    return _WORDS.get(word.lower())


def as_row(words: Sequence[str], named: Collection[str] = ()) -> Sequence[str] | None:
    """Return the signs that words stand for, or None if one of them is not a cell."""
    signs = {word: sign for word in set(words) if (sign := as_sign(word, named))}
    return packed(map(signs.__getitem__, words)) if signs.keys() >= set(words) else None


def packed(signs: Iterable[str]) -> Sequence[str]:
    """Return a row as a string if every sign is one character, and otherwise as a tuple."""
    row = tuple(signs)
    text = "".join(row)
    return text if len(text) == len(row) else row
