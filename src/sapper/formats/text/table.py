"""The table: rows of signs whose meaning is not known yet."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Self, TypeAlias

from sapper.core.board import Header
from sapper.core.errors import InputError, PositionError
from sapper.core.grid import Grid
from sapper.core.words import quoted
from sapper.formats.sheet import FILLER, Sheet

BLANK = " "
FIELD = re.compile(f"[^{FILLER}]+")
EMPTY_POSITION = "the position is empty: it needs rows such as 01-"
EMPTY_LAYOUT = "the layout is empty: it needs rows of * and ."

#: The words that programs print for a cell, and the one spelling that is kept for each.
_WORDS = {
    **{word.lower(): word for word in ("True", "False", "None", "NaN")},
    **{"null": "None", "nil": "None", "na": "NaN", "<na>": "NaN"},
    **{word: word for word in ("mine", "bomb", "flag", "covered", "hidden", "empty", "safe")},
}
_NUMBER = re.compile(r"-[0-9]|1[0-2]")
_FLOAT = re.compile(r"-?[0-9]{1,2}(?:\.0+|(?:\.[0-9]+)?[eE]\+0[01])")
# Markdown's bold, code and escapes, and Python's quotes.
_MARKED_UP = re.compile(r"\*\*([^*]{1,9})\*\*|`([^`]{1,9})`|'([^']{0,9})'|\\(\W)")


class IsLayoutError(PositionError):
    """Rows that show where the mines are, where what a player sees is wanted."""


class Blanks(Enum):
    """What the spaces in a table's rows can be."""

    CELLS = auto()  #: Labels or brackets show the size, so each one is a cell.
    FIELDS = auto()  #: Empty fields: cells, or a margin around the board.
    SPACES = auto()  #: Cells, a margin, or the spacing between cells.


@dataclass(frozen=True)
class Table:
    """One way to take a text as rows. Until its cells are found, it has lines and no rows."""

    sheet: Sheet  #: Once there are rows, a line for each, which errors point to.
    #: A sign for each cell. Most are one character, so most rows are strings.
    rows: Sequence[Sequence[str]] = ()
    named: Collection[str] = ()  #: The signs that the user has named, which may be words.
    blanks: Blanks = Blanks.CELLS
    header: Header | None = None
    mine_total: int | None = None  #: From a line of its own, not from the header.
    mines_left: int | None = None  #: The total less the flags, as a game's counter shows it.
    sides: tuple[int, ...] = ()  #: The width, the height or both, in no known order.
    cut: frozenset[str] = frozenset()
    strict: bool = False  #: Whether a sign that the manual does not know is an error.
    has_heading: bool = False  #: Whether a rule sets the first line apart from the others.
    #: What each ambiguous part was taken for, such as `{"line 2": "a rule"}`.
    guesses: Mapping[str, str] = field(default_factory=dict)
    cost: float = 0  #: Of those guesses.
    notes: tuple[str, ...] = ()

    def guessing(self, part: str, role: str, cost: float = 0, **changes: Any) -> Self:
        """Return the table with a guess about a part of the text, and the changes that follow."""
        guesses = {**self.guesses, part: role}
        return replace(self, guesses=guesses, cost=self.cost + cost, **changes)

    @cached_property
    def signs(self) -> frozenset[str]:
        """The different signs, blanks aside."""
        return frozenset().union(*set(self.rows)) - {BLANK}

    @property
    def width(self) -> int | None:
        """The width that a header gives."""
        return self.header.grid.width if self.header else None

    @property
    def height(self) -> int | None:
        """The height that a header gives."""
        return self.header.grid.height if self.header else None

    @property
    def numeric(self) -> bool:
        """Whether every cell is a whole number, as in an array."""
        return all(sign.removeprefix("-").isdigit() for sign in self.signs)

    def count(self, sign: str) -> int:
        """Return how many cells have a sign."""
        return sum(row.count(sign) for row in self.rows)

    def total(self, flags: int) -> int | None:
        """Return the mine total that the text gives, on a board with so many flags."""
        if self.header and self.header.mine_total is not None:
            return self.header.mine_total
        if self.mine_total is None and self.mines_left is not None:
            return self.mines_left + flags
        return self.mine_total

    def translated(self, meaning: Mapping[str, str]) -> Sheet:
        """Return the rows as lines, with each sign replaced by the character that it means."""
        characters = str.maketrans({sign: new for sign, new in meaning.items() if len(sign) == 1})

        def translate(row: Sequence[str]) -> str:
            if isinstance(row, str):
                return row.translate(characters)
            return "".join([meaning.get(sign, sign) for sign in row])

        return self.sheet.with_lines(list(map(translate, self.rows)))

    def grid_for(self, sheet: Sheet) -> Grid:
        """Return the header's grid, or else the plain one that some finished rows make."""
        return self.header.grid if self.header else Grid(len(sheet.lines[0]), len(sheet.lines))

    def bad_sign(self, signs: Collection[str], expected: str) -> InputError:
        """Return an error that points to the first cell with one of these signs."""
        row, sign = next(
            (row, sign) for row, cells in enumerate(self.rows) for sign in cells if sign in signs
        )
        line = self.sheet.lines[row]  # It is empty where the rows were lists, and not text.
        col = line.find(sign) if line else self.rows[row].index(sign)
        return self.sheet.fault(row, f"{quoted(sign)} is not {expected}", col if col >= 0 else None)

    def check_shape(self, sheet: Sheet) -> None:
        """Refuse rows that are ragged, or not of the size that the text gives."""
        sheet.check_shape(self.width, self.height)
        found = [len(sheet.lines[0]), len(sheet.lines)]
        if any(self.sides.count(side) > found.count(side) for side in self.sides):
            raise sheet.fault(0, f"the rows make a {found[0]}x{found[1]} board, not the size given")


#: One way to take a text, or the reason why that way fails.
Candidate: TypeAlias = Table | InputError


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


def as_row(words: Iterable[str], named: Collection[str] = ()) -> Sequence[str] | None:
    """Return the signs that words stand for, or None if one of them is not a cell."""
    signs = []
    for word in words:
        if (sign := as_sign(word, named)) is None:
            return None
        signs.append(sign)
    return packed(signs)


def packed(signs: Sequence[str]) -> Sequence[str]:
    """Return a row as a string if every sign is one character, and otherwise as a tuple."""
    text = "".join(signs)
    return text if len(text) == len(signs) else tuple(signs)
