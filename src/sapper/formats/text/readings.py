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
from sapper.core.grid import GAME_LIMIT, Grid
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.formats.document import Given
from sapper.formats.text.blanks import with_blank_zeros, with_blanks_covered
from sapper.formats.text.signs import IN_POSITIONS, SAFE, UNKNOWN_IN_POSITIONS, ZERO, manual_meaning
from sapper.formats.text.table import BLANK, Blanks, Table

_MISFIT = 4  # No layout fits it.
_UNOPENED = 4  # A zero has a covered neighbour, which any game would have opened.
_WRONG_FLAGS = 4  # What might be flags cannot all be mines.
_FLAG_BY_A_ZERO = 2
_NOTHING_HIDDEN = 3
_NOUGHTS_AND_CROSSES = 3  # Beside `x`, an `o` is seldom an open cell.
_MINES_AND_FLAGS = 3  # `*` would be a mine, yet there are flags and no usual sign for covered.
_SAME_MEANING = 5  # Two signs mean the same.
_QUESTION_MARKS = 2  # The same, but one of them is a few marks on cells that are in doubt.
_ALL_ON_THE_EDGE = 3  # `*` or `o` would be covered, yet each of them touches a number.

_MOST_SIGNS = 6
_MOST_MEANINGS = 16
_LARGEST_COUNTED = 10_000
_COUNT_STEPS = 100_000

_EXPECTED = "a number (0 to 8), a covered cell (-), a flag (F) or a mine (*); else give --signs"
_CODES = "0 to 8, -1 (covered), -2 (flag), -3 (mine) or -4 (open); else give --signs"
_GUESSED_FLAG = "f"


@dataclass(frozen=True)
class Reading:
    """A table with a meaning for its signs."""

    table: Table
    meaning: Mapping[str, str]  #: Sapper's own sign for each one that was open to doubt.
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
        position = self.position
        cost = self.cost_of_signs + _UNOPENED * bool(_touching(position, ZERO, COVERED + MINE))
        cost += _FLAG_BY_A_ZERO * bool(_touching(position, ZERO, FLAG))
        cost += _NOTHING_HIDDEN * (COVERED not in position.signs and MINE not in position.signs)
        if (
            COVERED in (self.meaning.get(MINE), self.meaning.get(OPEN))
            and FLAG not in position.signs
        ):
            on_edge = _touching(position, COVERED, DIGITS)
            cost += _ALL_ON_THE_EDGE * (on_edge == position.signs.count(COVERED))
        if not self.fits:
            return cost + _MISFIT
        return cost + _WRONG_FLAGS * (
            self.believed != position and not _fits(self.believed, self.cut)
        )


def readings_of(table: Table, said: Mapping[str, str], given: Given) -> list[Reading]:
    """Return the readings of a table that are worth weighing. If the manual has one, it is first.

    `said` is what the user has said of some signs.
    """
    if not table.signs:
        raise PositionError("the position is empty: it needs rows such as 01-")
    said = {sign: OPEN if it == SAFE else it for sign, it in said.items()}
    doubtful = _doubtful_signs(table, said)
    usual = manual_meaning(table.signs, said)
    manual = usual and {sign: usual[sign] for sign in doubtful}
    meanings = [] if manual is None else [manual]
    if manual is None or not _is_own_text(table):
        others = _likeliest(table, doubtful, said)
        # Against the manual's reading, one in which nothing is covered has no case.
        meanings += [it for it in others if manual is None or (it != manual and _covers(it, said))]
    readings, errors = list[Reading](), list[InputError]()
    for meaning in meanings:
        try:
            reading = _reading(table, meaning, said, given)
        except InputError as error:
            errors.append(error)
            continue
        if manual is None and reading.cost_of_signs - table.cost >= _SAME_MEANING:
            errors.append(table.stranger(_foreign(doubtful), _EXPECTED))
        # Where the likeliest has ragged rows, an odd reading would only hide a typing mistake.
        elif readings or not errors or reading.cost < _MISFIT:
            readings.append(replace(reading, manual=meaning is manual))
    if not readings:
        raise errors[0]
    return readings


def _covers(meaning: Mapping[str, str], said: Mapping[str, str]) -> bool:
    return COVERED in (*meaning.values(), *said.values())


def _options(sign: str) -> Mapping[str, float]:
    return IN_POSITIONS.get(sign, UNKNOWN_IN_POSITIONS)


def _foreign(signs: Iterable[str]) -> list[str]:
    """Return the signs that the manual does not know."""
    return [sign for sign in signs if sign != BLANK and manual_meaning([sign], {}) is None]


def _doubtful_signs(table: Table, said: Mapping[str, str]) -> list[str]:
    """Return the signs to find a meaning for. One that is neither known nor frequent is a fault."""
    signs = sorted(table.signs - said.keys() - set(DIGITS))
    unknown = [sign for sign in signs if sign not in IN_POSITIONS]
    if "9" in signs and any(len(it) == 1 and it not in "9F*" for it in signs):
        unknown.append("9")  # Among signs that are not numbers, it is a slip of the finger.
    rare = [it for it in unknown if table.count(it) < 3 or it.isdigit() or it in "[](){}':"]
    foreign = _foreign(signs)
    if rare or len(unknown) > 2 or (foreign and (len(signs) > _MOST_SIGNS or table.own)):
        raise table.stranger(unknown or foreign, _CODES if table.numeric else _EXPECTED)
    return signs + [BLANK] * (BLANK not in said)


def _is_own_text(table: Table) -> bool:
    """Whether to take the signs as the manual does, even if no layout fits them."""
    if table.own or len(table.signs - set(DIGITS)) > _MOST_SIGNS:
        return True
    if not table.signs <= {*DIGITS, COVERED, FLAG, MINE, OPEN}:
        return False
    if (
        COVERED not in table.signs
        and table.count(BLANK)
        and (ZERO in table.signs or not table.header)
    ):
        return False
    if table.blanks is not Blanks.SPACES and table.count(BLANK) and not table.header:
        return False  # Among empty fields, which may be covered, `-` may be a zero.
    # Only on a board of some size can `*` or `o` be seen to stand for covered cells.
    many = max(table.count(MINE), table.count(OPEN)) > 3 and sum(map(table.count, DIGITS)) > 2
    return bool(table.header) or not many


def _likeliest(table: Table, signs: list[str], said: Mapping[str, str]) -> list[dict[str, str]]:
    """Return the meanings with the lowest cost, before a look at the numbers."""
    # Spaces around a board are far more often an indent than a side of covered cells.
    around = table.blanks is Blanks.SPACES and ZERO not in table.signs
    around = around and not any(BLANK in str(row).strip() for row in table.rows)

    def is_possible(meaning: Mapping[str, str]) -> bool:
        alone = [*meaning.values(), *said.values()].count(COVERED) == 1
        return meaning.get(BLANK) != COVERED or (alone and (not around or ZERO in meaning.values()))

    def cost(meaning: Mapping[str, str]) -> float:
        shown = {sign: it for sign, it in meaning.items() if (sign, it) != (BLANK, ZERO)}
        return _cost_of_signs(table, shown, said)

    meanings = (dict(zip(signs, it, strict=True)) for it in product(*map(_options, signs)))
    return sorted(filter(is_possible, meanings), key=cost)[:_MOST_MEANINGS]


def _cost_of_signs(table: Table, meaning: Mapping[str, str], said: Mapping[str, str]) -> float:
    cost = table.cost + sum(_options(sign)[it] for sign, it in meaning.items())
    every = {ZERO: ZERO} if ZERO in table.signs else {}
    every |= {sign.lower(): it for sign, it in {**meaning, **said}.items()}
    uses = Counter(every.values())
    if FLAG in table.signs and MINE in meaning and table.signs.isdisjoint("-?#xXH_"):
        cost += _MINES_AND_FLAGS * (meaning[MINE] != COVERED)
    if every.get(OPEN) == OPEN and every.get("x") in (COVERED, ZERO):
        cost += _NOUGHTS_AND_CROSSES
    if uses[COVERED] > 1:
        covered = {it: table.count(it) for it in table.signs if every.get(it.lower()) == COVERED}
        marks = sum(count for sign, count in covered.items() if sign in ("?", "x", "X", "❓", "❔"))
        if 0 < 5 * marks <= sum(covered.values()):
            uses[COVERED] -= 1
            cost += _QUESTION_MARKS
    return cost + _SAME_MEANING * sum(uses[it] - 1 for it in (COVERED, ZERO) if uses[it])


def _reading(
    table: Table, meaning: Mapping[str, str], said: Mapping[str, str], given: Given
) -> Reading:
    guessed = (sign for sign, it in meaning.items() if it == FLAG and len(_options(sign)) > 1)
    spelling = {**meaning, **said, **dict.fromkeys(guessed, _GUESSED_FLAG)}
    blank = spelling.pop(BLANK)
    if table.header:
        GAME_LIMIT.check(table.header.grid.width, table.header.grid.height)
    shaped = with_blank_zeros if blank == ZERO else with_blanks_covered
    sheet = shaped(table, table.spelled(spelling))
    table.check_shape(sheet)
    GAME_LIMIT.check(len(sheet.lines[0]), len(sheet.lines))
    if not sheet.holds(BLANK):
        meaning, said = ({s: it for s, it in its.items() if s != BLANK} for its in (meaning, said))
    signs = "".join(sheet.lines).replace(BLANK, blank)
    grid = table.header.grid if table.header else Grid(len(sheet.lines[0]), len(sheet.lines))
    total = given.mine_total
    if total is None:
        total = table.total(flags=signs.count(FLAG) + signs.count(_GUESSED_FLAG))
    position, believed = (
        Position(
            grid.with_variant(given.stencil, given.wrap), signs.replace(_GUESSED_FLAG, it), total
        )
        for it in (FLAG, MINE)
    )
    cost = _cost_of_signs(table, meaning, said)
    return Reading(table, meaning, position, believed, given.cut or table.cut, cost)


def _touching(position: Position, signs: str, others: str) -> int:
    """Return how many cells with one of some signs have a neighbour with one of the others."""
    grid = position.grid
    counts = int.from_bytes(grid.count_around(position.mask(others)))
    return grid.size - (counts & int.from_bytes(position.mask(signs)) * 0xFF).to_bytes(
        grid.size
    ).count(0)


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
    """Whether each number is at least its known mines, and at most its neighbours that are shut.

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
