"""The positions that a table's signs could mean, and how likely each is.

A reading's cost is the sum of how unusual its meanings are, which `signs` lists, and of what is
odd about the position that results.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from sapper.core.cut import parse_cut
from sapper.core.errors import GaveUp, InputError, PositionError
from sapper.core.grid import GAME_LIMIT
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.formats.document import Given
from sapper.formats.sheet import is_blank, is_prose
from sapper.formats.text.blanks import with_blank_zeros, with_blanks_covered
from sapper.formats.text.signs import IN_POSITIONS, SAFE, UNKNOWN_IN_POSITIONS, ZERO, manual_meaning
from sapper.formats.text.table import BLANK, EMPTY_POSITION, Blanks, Table

# The costs of what is odd about a position...
_MISFIT = 4  # No layout fits it.
_UNOPENED = 4  # A zero has a covered neighbour, which any game would have opened.
_WRONG_FLAGS = 4  # What might be flags cannot all be mines.
_FLAG_BY_A_ZERO = 2
_NOTHING_HIDDEN = 3
_ALL_TOUCH_NUMBERS = 3  # `*` or `o` would be covered, yet each of them touches a number.
# ...and about its signs.
_NOUGHTS_AND_CROSSES = 3  # Beside `x`, an `o` is seldom an open cell.
_MINES_AND_FLAGS = 3  # `*` would be a mine, yet there are flags and no usual sign for covered.
_SAME_MEANING = 5  # Two signs mean the same.
_QUESTION_MARKS = 2  # Two signs mean covered, but one is a few marks on cells that are in doubt.

_MOST_SIGNS = 6
_MOST_MEANINGS = 16
_LARGEST_COUNTED = 10_000  # In cells. On a larger board, only each number by itself is checked.
_COUNT_STEPS = 100_000

_MARKS_OF_DOUBT = ("?", "x", "X", "❓", "❔")
_EXPECTED = "a number (0 to 8), a covered cell (-), a flag (F) or a mine (*); else give --signs"
_CODES = "0 to 8, -1 (covered), -2 (flag), -3 (mine) or -4 (open); else give --signs"
_GUESSED_FLAG = "f"  # Stands for a flag whose sign could also mean something else.


@dataclass(frozen=True)
class Reading:
    """A table with a meaning for its signs."""

    table: Table
    meaning: Mapping[str, str]  #: Sapper's own sign for each one that had to be guessed.
    position: Position
    believed: Position  #: The same, with a mine wherever a sign was guessed to be a flag.
    cut: frozenset[str]
    cost_of_signs: float
    manual: bool = False  #: Whether it is what the manual says that the text means.

    @cached_property
    def fits(self) -> bool:
        """Whether some layout fits."""
        return _fits(self.position, self.cut)

    @cached_property
    def cost(self) -> float:
        """How unlikely it is, all things considered."""
        position, signs = self.position, self.position.signs
        cost, covered = self.cost_of_signs, signs.count(COVERED)
        if _touching(position, ZERO, COVERED + MINE):
            cost += _UNOPENED
        if _touching(position, ZERO, FLAG):
            cost += _FLAG_BY_A_ZERO
        if not covered and MINE not in signs:
            cost += _NOTHING_HIDDEN
        odd_cover = COVERED in (self.meaning.get(MINE), self.meaning.get(OPEN))
        if odd_cover and FLAG not in signs and _touching(position, COVERED, DIGITS) == covered:
            cost += _ALL_TOUCH_NUMBERS
        if not self.fits:
            cost += _MISFIT
        elif self.believed != position and not _fits(self.believed, self.cut):
            cost += _WRONG_FLAGS
        return cost


def readings_of(table: Table, explicit: Mapping[str, str], given: Given) -> list[Reading]:
    """Return a table's readings that are worth comparing. If the manual has one, it is first."""
    if not table.signs:
        raise PositionError(EMPTY_POSITION)
    explicit = {sign: OPEN if it == SAFE else it for sign, it in explicit.items()}
    signs = _signs_to_guess(table, explicit)
    in_manual = manual_meaning(table.signs, explicit)
    manual = {sign: in_manual[sign] for sign in signs} if in_manual else None
    readings, errors = list[Reading](), list[InputError]()
    for meaning in _meanings(table, signs, explicit, manual):
        try:
            reading = _reading(table, meaning, explicit, given)
        except InputError as error:
            errors.append(error)
            continue
        if manual is None and reading.cost_of_signs - table.cost >= _SAME_MEANING:
            errors.append(table.bad_sign(_not_in_manual(signs), _EXPECTED))
        # Where the likeliest has ragged rows, an odd reading would only hide a typing mistake.
        elif readings or not errors or reading.cost < _MISFIT:
            readings.append(replace(reading, manual=meaning is manual))
    if not readings:
        raise errors[0]
    return readings


def _meanings(
    table: Table, signs: list[str], explicit: Mapping[str, str], manual: dict[str, str] | None
) -> list[dict[str, str]]:
    if manual is None:
        return _likeliest(table, signs, explicit)
    if _is_in_manual_signs(table):
        return [manual]
    # A meaning in which nothing is covered is no rival to the manual's.
    rivals = [meaning for meaning in _likeliest(table, signs, explicit) if meaning != manual]
    return [manual, *(rival for rival in rivals if COVERED in {**rival, **explicit}.values())]


def _options(sign: str) -> Mapping[str, float]:
    """Return what a sign may mean, and at what cost."""
    return IN_POSITIONS.get(sign, UNKNOWN_IN_POSITIONS)


def _not_in_manual(signs: Iterable[str]) -> list[str]:
    return [sign for sign in signs if sign != BLANK and manual_meaning([sign], {}) is None]


def _signs_to_guess(table: Table, explicit: Mapping[str, str]) -> list[str]:
    """Return the signs to find a meaning for. Refuse one that is both unknown and rare."""
    signs = sorted(table.signs - explicit.keys() - set(DIGITS))
    unknown = [sign for sign in signs if sign not in IN_POSITIONS]
    if "9" in signs and any(len(it) == 1 and it not in "9F*" for it in signs):
        unknown.append("9")  # Among signs that are not numbers, it is a slip of the finger.
    rare = [it for it in unknown if table.count(it) < 3 or it.isdigit() or it in "[](){}':"]
    foreign = _not_in_manual(signs)
    too_many = len(unknown) > 2 or (foreign and len(signs) > _MOST_SIGNS)
    if rare or too_many or (foreign and table.strict):
        if table.strict and _is_only_words(table):
            raise PositionError("this text has no board in it: a position has rows such as 01-F")
        raise table.bad_sign(unknown or foreign, _CODES if table.numeric else _EXPECTED)
    return signs if BLANK in explicit else [*signs, BLANK]


def _is_only_words(table: Table) -> bool:
    """Return whether the rows are ordinary writing: each has a word, with many kinds of letter."""
    lines = (line for line in table.sheet.lines if not is_blank(line))
    return sum(map(str.isalpha, table.signs)) > _MOST_SIGNS and all(map(is_prose, lines))


def _is_in_manual_signs(table: Table) -> bool:
    """Whether to take the signs as the manual does, even if no layout fits them."""
    if table.strict or len(table.signs - set(DIGITS)) > _MOST_SIGNS:
        return True
    if not table.signs <= {*DIGITS, COVERED, FLAG, MINE, OPEN}:
        return False
    if table.count(BLANK):
        if COVERED not in table.signs and (ZERO in table.signs or not table.header):
            return False  # The blanks may be the covered cells.
        if table.blanks is not Blanks.SPACES and not table.header:
            return False  # Among empty fields, which may be covered, `-` may be a zero.
    # Only on a board of some size can `*` or `o` be seen to stand for covered cells.
    many = max(table.count(MINE), table.count(OPEN)) > 3 and sum(map(table.count, DIGITS)) > 2
    return bool(table.header) or not many


def _likeliest(table: Table, signs: list[str], explicit: Mapping[str, str]) -> list[dict[str, str]]:
    """Return the meanings with the lowest cost, before a look at the numbers."""
    # Spaces around a board are far more often an indent than a side of covered cells.
    may_be_indent = (
        table.blanks is Blanks.SPACES
        and ZERO not in table.signs
        and not any(BLANK in str(row).strip() for row in table.rows)
    )

    def is_possible(meaning: Mapping[str, str]) -> bool:
        if meaning.get(BLANK) != COVERED:
            return True
        only_blanks_are_covered = [*meaning.values(), *explicit.values()].count(COVERED) == 1
        return only_blanks_are_covered and (ZERO in meaning.values() or not may_be_indent)

    def cost(meaning: Mapping[str, str]) -> float:
        shown = {sign: it for sign, it in meaning.items() if (sign, it) != (BLANK, ZERO)}
        return _cost_of_signs(table, shown, explicit)

    meanings = (dict(zip(signs, it, strict=True)) for it in product(*map(_options, signs)))
    return sorted(filter(is_possible, meanings), key=cost)[:_MOST_MEANINGS]


def _cost_of_signs(table: Table, meaning: Mapping[str, str], explicit: Mapping[str, str]) -> float:
    cost = table.cost + sum(_options(sign)[it] for sign, it in meaning.items())
    # The meaning of every sign but 1 to 8, with `x` and `X` as one sign.
    whole = {sign.lower(): it for sign, it in {**meaning, **explicit}.items()}
    if ZERO in table.signs:
        whole.setdefault(ZERO, ZERO)
    has_usual_cover = not table.signs.isdisjoint("-?#xXH_")
    if FLAG in table.signs and meaning.get(MINE) in (MINE, FLAG) and not has_usual_cover:
        cost += _MINES_AND_FLAGS
    if whole.get(OPEN) == OPEN and whole.get("x") in (COVERED, ZERO):
        cost += _NOUGHTS_AND_CROSSES
    uses = Counter(whole.values())
    if uses[COVERED] > 1:
        covered = {it: table.count(it) for it in table.signs if whole.get(it.lower()) == COVERED}
        marks = sum(covered.get(sign, 0) for sign in _MARKS_OF_DOUBT)
        if 0 < 5 * marks <= sum(covered.values()):
            uses[COVERED] -= 1
            cost += _QUESTION_MARKS
    return cost + _SAME_MEANING * sum(uses[it] - 1 for it in (COVERED, ZERO) if uses[it])


def _reading(
    table: Table, meaning: Mapping[str, str], explicit: Mapping[str, str], given: Given
) -> Reading:
    """Apply a meaning to a table. Raises InputError if the rows then make no board."""
    guessed = (sign for sign, it in meaning.items() if it == FLAG and len(_options(sign)) > 1)
    spelling = {**meaning, **explicit, **dict.fromkeys(guessed, _GUESSED_FLAG)}
    blank = spelling.pop(BLANK)
    if table.header:
        GAME_LIMIT.check(table.header.grid.width, table.header.grid.height)
    settle_blanks = with_blank_zeros if blank == ZERO else with_blanks_covered
    sheet = settle_blanks(table, table.translated(spelling))
    table.check_shape(sheet)
    GAME_LIMIT.check(len(sheet.lines[0]), len(sheet.lines))
    if not sheet.holds(BLANK):
        meaning, explicit = _without_blank(meaning), _without_blank(explicit)
    signs = "".join(sheet.lines).replace(BLANK, blank)
    grid = table.grid_for(sheet).with_variant(given.stencil, given.wrap)
    total = given.mine_total
    if total is None:
        total = table.total(flags=signs.count(FLAG) + signs.count(_GUESSED_FLAG))
    position = Position(grid, signs.replace(_GUESSED_FLAG, FLAG), total)
    believed = Position(grid, signs.replace(_GUESSED_FLAG, MINE), total)
    cost = _cost_of_signs(table, meaning, explicit)
    return Reading(table, meaning, position, believed, given.cut or table.cut, cost)


def _without_blank(meaning: Mapping[str, str]) -> dict[str, str]:
    return {sign: it for sign, it in meaning.items() if sign != BLANK}


def _touching(position: Position, signs: str, others: str) -> int:
    """Return how many cells with one of some signs have a neighbour with one of the others."""
    grid = position.grid
    # A long integer has a byte for each cell, so that one `&` masks them all.
    counts = int.from_bytes(grid.count_around(position.mask(others)))
    masked = counts & (int.from_bytes(position.mask(signs)) * 0xFF)
    return grid.size - masked.to_bytes(grid.size).count(0)


def _fits(position: Position, cut: Iterable[str]) -> bool:
    """Whether some layout fits. Where that is too much work to find out, it is taken to."""
    from sapper.solver.budget import Budget
    from sapper.solver.counting.count import Count
    from sapper.solver.counting.knowledge import ClashError, Knowledge
    from sapper.solver.counting.margin import Margin

    position = Margin(position.grid, parse_cut(cut)).around(position)
    if not _each_number_fits(position):
        return False
    if position.grid.size > _LARGEST_COUNTED:
        return True
    budget = Budget(steps=_COUNT_STEPS)
    try:
        return Count(Knowledge.of(position, budget), budget).distribution.fits
    except ClashError:
        return False
    except GaveUp:
        return True


def _each_number_fits(position: Position) -> bool:
    """Whether each number is at least its known mines, and at most its unopened neighbours.

    All cells are compared at once, a byte each in a long integer. A byte's top bit is set before
    a subtraction, and survives it unless the result is negative.
    """
    grid = position.grid
    ones = int.from_bytes(position.mask(DIGITS))
    numbers = int.from_bytes(position.signs.encode()) & ones * 0x0F
    least, most = (
        int.from_bytes(grid.count_around(position.mask(signs))) & ones * 0x0F
        for signs in (MINE, COVERED + FLAG + MINE)
    )
    tops = ones * 0x80
    return (tops + numbers - least) & (tops + most - numbers) & tops == tops
