"""The second stage for a position: every meaning that the signs could have, and which is true."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from sapper.core.errors import InputError, PositionError
from sapper.core.position import CODES, COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.core.words import quoted
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.text.cells import A_CELL_TO_A_LINE
from sapper.formats.text.signs import (
    DOTS,
    FLAGS,
    MARKS,
    MINES,
    OFTEN,
    SQUARES,
    as_argument,
    by_sign,
    choices,
    in_words,
)
from sapper.formats.text.table import BLANK, SAFE, ZERO, Blanks, Table
from sapper.solver.analysis import fits

#: The signs that Sapper writes in text and in arrays.
_OWN = {
    **{sign: sign for sign in CODES},
    **{str(code): sign for sign, code in CODES.items()},
    "f": FLAG,
}
#: What each sign may mean in other text. None of them is ever a known mine.
_MEANINGS = by_sign(
    {
        f"{DOTS} {SQUARES} E e None NaN empty": COVERED + ZERO,
        "? # x X -1 9 ❓ ❔": COVERED + FLAG,
        f"* M m {MARKS}": FLAG + COVERED,
        "H h U u C c 10 12 covered hidden": COVERED,
        f"{FLAGS} {MINES} -3": FLAG,
        "B b": ZERO + FLAG,
        "/": ZERO,
        "o O": ZERO + OPEN + COVERED,
        "-4 safe": OPEN,
    }
)
_ANY_MEANING = COVERED + ZERO + FLAG
#: These need no note where they are covered, and no second look where there is only one of them.
_USUALLY_COVERED = frozenset("-?#xXHh_.")
_MOST_SIGNS = 6
_LONGEST_COLUMN = 3  # A longer board that is one cell wide is more likely a cell to a line.
_EXPECTED = "a number (0 to 8), a covered cell (-) or a flag (F); if it is one, give signs="


class Reading(NamedTuple):
    """A table with a meaning for its signs."""

    table: Table
    position: Position
    guessed: dict[str, str]  #: The meaning of the signs that are not Sapper's or the user's.

    @property
    def shape(self) -> tuple[int, bytes]:
        """Which cells are open. Readings that agree on this give the same proofs."""
        return self.position.grid.width, self.position.mask(DIGITS + OPEN)

    @property
    def needs_proof(self) -> bool:
        """Whether it guesses that a sign means zero, or that a mere gap is a cell."""
        may_be_gap = BLANK in self.guessed and self.table.blanks is not Blanks.CELLS
        return may_be_gap or ZERO in self.guessed.values()

    def is_flawless(self, flags_as: str = MINE) -> bool:
        """Whether a layout fits with the flags as mines, and no zero has a covered neighbour."""
        position = self.position
        beside = position.grid.count_around(position.mask(COVERED + FLAG + MINE))
        # A long integer has a byte for each cell, so that one `&` compares them all.
        if int.from_bytes(beside) & int.from_bytes(position.mask(ZERO)) * 0xFF:
            return False
        return fits(replace(position, signs=position.signs.replace(FLAG, flags_as)))


def position_readings(table: Table, told: Mapping[str, str], given: Given) -> list[Reading]:
    """Return every position that a table could be. `told` is what the user says of its signs."""
    if not table.signs:
        raise PositionError("the position is empty: it needs rows such as 01-")
    told = {sign: OPEN if own == SAFE else own for sign, own in told.items()}
    own = _own_readings(table, told, given)
    return own or _readings(table, told, given, _signs_to_work_out(table, told))


def chosen(readings: list[Reading]) -> Content:
    """Return the one reading that can be true, or raise and say how to choose among them."""
    if len({it.shape for it in readings}) > 1 or readings[0].needs_proof:
        flawless = [it for it in readings if it.is_flawless()]
        # A wrong flag is no reason to stop, where the zeros show which cells are open.
        zeros = (it for it in readings if ZERO in it.position.signs and it.is_flawless(FLAG))
        flawless = flawless or list(zeros)
        if len({it.shape for it in flawless}) != 1:
            different = {it.shape: it for it in reversed(flawless or readings)}.values()
            options = choices([(it.guessed, it.position.rows) for it in reversed(different)])
            if flawless:
                raise PositionError(f"this can be read in several ways: give {options}")
            raise PositionError(f"no reading of this fits its numbers: give {options}")
        readings = flawless
    reading = readings[0]
    return Content(position=reading.position, notes=(*reading.table.notes, *_notes(reading)))


def _own_readings(table: Table, told: Mapping[str, str], given: Given) -> list[Reading]:
    """Return the manual's reading if the text is in Sapper's own signs, and else nothing."""
    signs = table.signs - told.keys()
    other_case = {
        it for it in signs if it.lower() in _OWN and (table.header or it.lower() in signs)
    }
    if not signs - other_case <= _OWN.keys():
        return []
    meaning = {**{sign: _OWN.get(sign, sign.lower()) for sign in signs}, **told}
    used = {meaning[sign] for sign in table.signs}
    spaces = table.blanks is Blanks.SPACES
    has_blanks = any(
        BLANK in (row.strip() if spaces and isinstance(row, str) else row) for row in table.cells
    )
    is_column = _is_column(table)
    if table.header or (COVERED in used and (ZERO in used or not has_blanks) and not is_column):
        return _readings(table, meaning, given, [])
    # With nothing covered, `*` among zeros or flags may be another program's covered cell.
    if has_blanks or {MINE, FLAG} <= used or not (is_column or used & {MINE, OPEN}):
        return []
    readings = [it for it in _readings(table, meaning, given, []) if not it.guessed]
    in_doubt = is_column or {MINE, ZERO} <= used
    return [it for it in readings if not in_doubt or fits(it.position)]


def _is_column(table: Table) -> bool:
    is_long = len(table.cells) > _LONGEST_COLUMN
    return is_long and not table.width and max(map(len, table.cells)) == 1


def _signs_to_work_out(table: Table, told: Mapping[str, str]) -> list[str]:
    """Return the signs that have no meaning yet, the likeliest to be covered first.

    Refuse a typing mistake, and what is no board at all.
    """
    signs = table.signs - told.keys() - set(DIGITS)
    if _is_column(table):
        raise PositionError(A_CELL_TO_A_LINE)
    is_numbers = all(map(str.isdigit, table.signs)) and len(table.signs - {"9", "10", "11"}) > 2
    in_pairs = set(map(len, table.cells)) == {2} and len(table.sheet.lines[0].strip()) != 2
    if is_numbers and in_pairs and not table.width:
        raise PositionError("this seems to be a list of coordinates, and a table is wanted")
    counts = {sign: table.count(sign) for sign in signs} if len(signs) <= 2 * _MOST_SIGNS else {}
    unknown = signs - _MEANINGS.keys()
    if len(unknown) > 2 or len(signs) > _MOST_SIGNS:
        raise table.bad_sign(unknown or signs - _OWN.keys(), _EXPECTED)
    if slips := [sign for sign in signs if _is_slip(sign, counts)]:
        raise table.bad_sign(slips, _EXPECTED)
    return sorted(signs, key=lambda it: (_MEANINGS.get(it, COVERED)[0] != COVERED, -counts[it], it))


def _is_slip(sign: str, counts: Mapping[str, int]) -> bool:
    """Whether a sign is too strange and too rare to be anything but a typing mistake."""
    if sign not in _MEANINGS:
        return counts[sign] < OFTEN or not re.fullmatch(r"[^\d\[\](){}':]", sign)
    others = counts.keys() - {sign}
    if counts[sign] > 1 or sign in _OWN or others.isdisjoint(_USUALLY_COVERED):
        return False
    # Among Sapper's own signs, another would take their meaning from `*` and `o`.
    if COVERED in others and others <= _OWN.keys() and not others.isdisjoint(MINE + OPEN):
        return True
    return sign not in _USUALLY_COVERED and (sign in "9BbO" or FLAG not in _MEANINGS[sign])


def _readings(
    table: Table, known: Mapping[str, str], given: Given, signs: list[str]
) -> list[Reading]:
    """Return the readings in which `signs` and the blank have each meaning that they can have."""
    readings, errors = list[Reading](), list[InputError]()
    for guessed in _meanings(table, known, signs):
        try:
            readings.append(_reading(table, known, guessed, given))
        except InputError as error:
            errors.append(error)
    # Nobody asks about a board with no covered cell, so such a reading is no rival to another.
    covered = [it for it in readings if COVERED in it.position.signs]
    # A blank is never made a cell just to mend rows that are ragged, or have a hole.
    if errors and all(it.needs_proof and not it.is_flawless(FLAG) for it in covered):
        raise errors[0]
    if not readings:
        example = as_argument({signs[0]: COVERED})
        raise PositionError(f"it is not clear what these signs mean: give {example} or the like")
    return covered or readings


def _meanings(table: Table, known: Mapping[str, str], signs: list[str]) -> Iterator[dict[str, str]]:
    """Yield each way to give these signs a meaning, with at most one zero and one covered."""
    has_zero = ZERO in known.values() or (ZERO in table.signs and ZERO not in known)
    options = {sign: _MEANINGS.get(sign, _ANY_MEANING) for sign in signs}
    for sign in signs:
        # Beside `-`, a sign that occurs once is too little to show that it is the zero.
        is_lone = sign != COVERED and COVERED in signs and table.count(sign) == 1
        if has_zero or is_lone:
            options[sign] = options[sign].replace(ZERO, "")
        if not options[sign]:
            raise table.bad_sign([sign], _EXPECTED)
    fixed = [*known.values(), *(it for it in options.values() if len(it) == 1)]
    for values in product(*options.values()):
        free = [it for it, choice in zip(values, options.values(), strict=True) if len(choice) > 1]
        covers = free.count(COVERED) + (COVERED in fixed)
        if values.count(ZERO) < 2 and covers < 2:
            meaning = dict(zip(signs, values, strict=True))
            for blank in _blank_meanings(table, known, has_zero or ZERO in values, bool(covers)):
                yield {**meaning, BLANK: blank} if blank else meaning


def _blank_meanings(
    table: Table, known: Mapping[str, str], has_zero: bool, has_covered: bool
) -> list[str]:
    """Return what a blank may mean beside the other signs. An empty meaning makes it no cell."""
    blanks = table.count(BLANK)
    if BLANK in known or not blanks:
        return [""]
    spaces = table.blanks is Blanks.SPACES
    # Sapper's own `-` with spaces is the manual's, and one space among its signs is a slip.
    manual = spaces and COVERED in table.signs
    slip = manual and blanks == 1 and not table.header
    zero = "" if has_zero or slip else ZERO
    return [zero] if has_covered or manual else [zero, COVERED]


def _reading(
    table: Table, known: Mapping[str, str], guessed: dict[str, str], given: Given
) -> Reading:
    """Apply a meaning to a table. Raises InputError if the rows then make no board."""
    meaning = {**known, **guessed}
    sheet = table.spelled(meaning)
    if not sheet.holds(BLANK):
        guessed = {sign: own for sign, own in guessed.items() if sign != BLANK}
    signs = "".join(sheet.lines).replace(BLANK, meaning.get(BLANK, BLANK))
    total = table.mine_total
    sure_flags = all(_MEANINGS.get(sign) == FLAG for sign, own in guessed.items() if own == FLAG)
    if total is None and table.mines_left is not None and sure_flags:
        total = table.mines_left + signs.count(FLAG)
    position = Position(table.grid(sheet.lines), signs, total, table.cut)
    return Reading(table, given.overrule(position), guessed)


def _notes(reading: Reading) -> Iterator[str]:
    """Say what the signs were taken for, unless they all have their usual meanings."""
    usual = {**dict.fromkeys(_USUALLY_COVERED, COVERED), **_OWN, "!": FLAG, BLANK: ZERO}
    unusual = {sign: own for sign, own in reading.guessed.items() if usual.get(sign) != own}
    mines = [it for it, own in unusual.items() if own == FLAG and it not in f"? {FLAGS}".split()]
    if mines:
        advice = (
            f"if {quoted(mines[0])} is a mine for certain, give {as_argument({mines[0]: MINE})}"
        )
        yield f"read {in_words(unusual)}; {advice}"
    elif unusual:
        yield f"read {in_words(unusual)}"
