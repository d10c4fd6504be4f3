"""The second stage for a position: which reading to believe, and what to tell the user.

The manual's reading stands if it fits the numbers, and one that is as likely is named in a note.
Otherwise the likeliest is taken and named; or, where two are as likely, the user is asked.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from sapper.core.errors import InputError, PositionError
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.text.blanks import with_blank_zeros
from sapper.formats.text.finding import Found
from sapper.formats.text.readings import Reading, readings_of
from sapper.formats.text.signs import (
    IN_POSITIONS,
    ZERO,
    as_option,
    in_words,
    manual_meaning,
    parse_signs,
    said_of,
    taking,
)
from sapper.formats.text.table import BLANK, IsLayoutError, Table

# Costs, on the scale of `signs`.
_FAR_FETCHED = 5  # From here on, a reading is no better than the manual's that does not fit.
_TOO_CLOSE = 0.5  # Between readings that differ by less, the user must choose.
_WORTH_NAMING = 1.5

_IS_LAYOUT = (
    "this is a layout, and a position is wanted (if it has covered cells, name their sign, as in "
    "--signs covered=.)"
)


def read_position_tables(found: Iterable[Found], given: Given, *, insist: bool) -> Content:
    """Return the likeliest position in the ways that a text can be taken, with notes on it.

    With `insist`, the user has said that this is a position, even if it has mines and no number.
    """
    values, errors = parse_signs(given.signs), list[InputError]()
    readings = dict[Position, Reading]()
    for number, way in enumerate(found):
        if isinstance(way, InputError):
            errors.append(way)
            continue
        said = said_of(values, way.signs)
        if not readings and _is_layout(way, said, insist=insist):
            raise IsLayoutError(_IS_LAYOUT)
        try:
            for reading in readings_of(way, said, given):
                readings.setdefault(
                    reading.position, replace(reading, manual=False) if number else reading
                )
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    reading, rival = _choose(list(readings.values()))
    if not (insist or values) and _is_layout_of_ones(reading):
        raise IsLayoutError(_IS_LAYOUT)
    return _with_notes(reading, rival, given)


def _is_layout_of_ones(reading: Reading) -> bool:
    """Whether all cells are 0 or 1, which no layout fits, and too many for a mistyped position."""
    signs = reading.position.signs
    return len(signs) > 8 and not reading.table.header and set(signs) == {"0", "1"}


def _is_layout(table: Table, said: Mapping[str, str], *, insist: bool) -> bool:
    """Whether the rows have two signs and no number, which makes them a layout."""
    signs = set(table.signs)
    if len(signs) == 1 and not signs & set(DIGITS):
        sheet = with_blank_zeros(table, table.spelled(dict.fromkeys(signs, COVERED)))
        signs |= {BLANK} if sheet.holds(BLANK) else set()
    if len(signs) != 2 or table.own or {COVERED, FLAG} & set(said.values()):
        return False
    if any(sign in DIGITS or sign == "9" for sign in signs - said.keys()):
        return False
    flagged = any(list(IN_POSITIONS.get(sign, ())) == [FLAG] for sign in signs)
    own = (
        signs <= {COVERED, MINE, OPEN}
        or signs in ({OPEN, "?"}, {OPEN, "H"})
        or signs <= {"-1", "-3", "-4"}
    )
    return not (flagged or (own and not said) or (MINE in signs and (insist or bool(table.header))))


def _choose(readings: list[Reading]) -> tuple[Reading, Reading | None]:
    """Return the reading to take, and another that the user should hear of."""
    first, *others = readings
    if not others:
        return first, None
    if first.manual and first.fits:
        rivals = (it for it in others if it.cost_of_signs <= first.cost and it.cost <= first.cost)
        return first, min((it for it in rivals if it.fits), key=lambda it: it.cost, default=None)
    # What is odd about a position only adds to the cost, so most readings need no look at it.
    limit = min(readings, key=lambda it: it.cost_of_signs).cost + _WORTH_NAMING
    likely = (it for it in readings if it.cost_of_signs <= limit)
    best, *rest = sorted(likely, key=lambda it: it.cost)
    if first.manual and (best is first or best.cost >= _FAR_FETCHED):
        rivals = (it for it in (best, *rest) if it.cost < _FAR_FETCHED + _WORTH_NAMING)
        return first, next((it for it in rivals if it.fits), None)
    rest = [it for it in rest if it.fits and it.cost <= best.cost + _WORTH_NAMING]
    for other in rest:
        close = other.cost - best.cost < _TOO_CLOSE and other.table is best.table
        if close and other.position.mask(DIGITS + OPEN) != best.position.mask(DIGITS + OPEN):
            one, two = _differences(best, other)[1], _differences(other, best)[1]
            raise PositionError(
                f"this fits with {taking(in_words(one))}, and with {taking(in_words(two))}: "
                f"give {as_option(one)} or {as_option(two)}"
            )
    return best, rest[0] if rest else None


def _differences(one: Reading, other: Reading) -> tuple[dict[str, str], dict[str, str]]:
    """Return how one reading takes the lines, and the signs, that the other takes otherwise."""
    taken = {
        part: "the size" if it == "a row" else "cells" for part, it in other.table.taken.items()
    }
    taken |= one.table.taken
    lines = {part: it for part, it in taken.items() if other.table.taken.get(part) != it}
    same_table = one.table is other.table
    signs = {
        sign: it
        for sign, it in one.meaning.items()
        if other.meaning.get(sign, None if same_table else it) != it
    }
    return lines, signs


def _with_notes(reading: Reading, rival: Reading | None, given: Given) -> Content:
    table = reading.table
    known = [sign for sign in table.signs if len(sign) == 1 and manual_meaning([sign], {})]
    usual = manual_meaning(known, {}) or {}
    signs = {
        sign: it
        for sign, it in reading.meaning.items()
        if not (reading.manual and len(sign) == 1) and usual.get(sign) != it
    }
    unsure = bool(rival or table.taken or signs.keys() & usual.keys())
    lines, remedy = dict(table.taken), "; if that is wrong, give --signs" * bool(signs)
    if rival:
        own_lines, own_signs = _differences(reading, rival)
        lines, signs, remedy = lines | own_lines, signs | own_signs, _about_rival(rival, reading)
    parts = lines | in_words(signs)
    doubts = list(_doubts(reading, given))
    notes = (*table.notes, *([f"read {taking(parts)}{remedy}"] if parts else []), *doubts)
    return Content(
        position=reading.position, notes=notes, unsure=unsure or bool(doubts), cut=table.cut
    )


def _about_rival(rival: Reading, reading: Reading) -> str:
    lines, signs = _differences(rival, reading)
    size = f"{rival.position.grid.width}x{rival.position.grid.height}"
    remedy = f"give {as_option(signs)}"
    if lines or not signs:
        remedy = f"put a line {size} above the rows (--signs settles only signs)"
    other = taking(lines | in_words(signs)) if lines or signs else "other cells"
    return f"; it {'also fits' if reading.fits else 'fits only'} with {other}: for that, {remedy}"


def _doubts(reading: Reading, given: Given) -> Iterator[str]:
    """Yield what else may be wrong, where the alternative is not another position."""
    table, total = reading.table, reading.position.mine_total
    if given.mine_total is None and total is not None and table.total(0) != table.total(1):
        yield f"took the mines left and the flags for a total of {total:,}: if not, give --mines"
    others = table.signs - {ZERO}
    plain = others & {*"Ff!", *DIGITS} or others == {COVERED} or table.header or table.own
    if len(table.signs) == 2 and not plain and not given.signs:
        yield "read this as a position, though rows of two signs may be a layout; see --signs"
