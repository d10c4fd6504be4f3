"""The second stage for a position: which reading to believe, and what to tell the user.

The manual's reading stands if it fits the numbers, and one that is as likely is named in a note.
Otherwise the likeliest is taken and named; or, where two are as likely, the user is asked.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter

from sapper.core.errors import InputError, PositionError
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.text.blanks import with_blank_zeros
from sapper.formats.text.readings import Reading, readings_of
from sapper.formats.text.signs import (
    IF_WRONG,
    IN_POSITIONS,
    ZERO,
    as_option,
    explicit_meaning,
    in_words,
    manual_meaning,
    parse_signs,
)
from sapper.formats.text.table import BLANK, Candidate, IsLayoutError, Table

# Costs.
_FAR_FETCHED = 5  # From here on, a reading is no better than the manual's that does not fit.
_TOO_CLOSE = 0.5  # Between readings that differ by less, the user must choose.
_WORTH_NAMING = 1.5  # A rival that costs no more than this above the best is named in a note.

#: Two signs that make a position even with no number beside them.
_PAIRS_IN_POSITIONS = [
    set(pair.split()) for pair in ("- *", "- o", "* o", "? o", "H o", "-1 -3", "-1 -4", "-3 -4")
]

_IS_LAYOUT = (
    "this is a layout, and a position is wanted (if it has covered cells, name their sign, as in "
    "--signs covered=.)"
)


def read_position_tables(tables: Iterable[Candidate], given: Given, *, insist: bool) -> Content:
    """Return the likeliest position in the ways that a text can be taken, with notes on it.

    With `insist`, the user has said that this is a position, even if it has mines and no number.
    """
    values, errors = parse_signs(given.signs), list[InputError]()
    readings = dict[Position, Reading]()
    for number, table in enumerate(tables):
        if isinstance(table, InputError):
            errors.append(table)
            continue
        explicit = explicit_meaning(values, table.signs)
        if not readings and _is_layout(table, explicit, insist=insist):
            raise IsLayoutError(_IS_LAYOUT)
        try:
            for reading in readings_of(table, explicit, given):
                manual = reading.manual and number == 0  # The manual knows only the usual table.
                readings.setdefault(reading.position, replace(reading, manual=manual))
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    reading, rival = _choose(list(readings.values()))
    if not (insist or values) and _is_layout_of_ones(reading):
        raise IsLayoutError(_IS_LAYOUT)
    return _with_notes(reading, rival, given)


def _is_layout_of_ones(reading: Reading) -> bool:
    """Return whether all cells are 0 or 1, and there are too many for a mistyped position."""
    signs = reading.position.signs
    return len(signs) > 8 and not reading.table.header and set(signs) == {"0", "1"}


def _is_layout(table: Table, explicit: Mapping[str, str], *, insist: bool) -> bool:
    """Whether the rows have two signs and no number, which makes them a layout."""
    signs = set(table.signs)
    if len(signs) == 1 and signs.isdisjoint(DIGITS):
        sheet = with_blank_zeros(table, table.translated(dict.fromkeys(signs, COVERED)))
        if sheet.holds(BLANK):
            signs.add(BLANK)
    if len(signs) != 2 or table.strict or {COVERED, FLAG} & set(explicit.values()):
        return False
    has_number = any(sign in DIGITS or sign == "9" for sign in signs - explicit.keys())
    has_flag = any(list(IN_POSITIONS.get(sign, ())) == [FLAG] for sign in signs)
    if has_number or has_flag or (signs in _PAIRS_IN_POSITIONS and not explicit):
        return False
    return not (MINE in signs and (insist or table.header))


def _choose(readings: list[Reading]) -> tuple[Reading, Reading | None]:
    """Return the reading to take, and another that the user should hear of."""
    first, *others = readings
    if not others:
        return first, None
    if first.manual and first.fits:
        # The signs alone rule out most rivals, and their cost is known without the solver.
        cheap = (other for other in others if other.cost_of_signs <= first.cost)
        rivals = [other for other in cheap if other.cost <= first.cost and other.fits]
        return first, min(rivals, key=attrgetter("cost"), default=None)
    limit = min(readings, key=attrgetter("cost_of_signs")).cost + _WORTH_NAMING
    likely = sorted((it for it in readings if it.cost_of_signs <= limit), key=attrgetter("cost"))
    best = likely[0]
    if first.manual and (best is first or best.cost >= _FAR_FETCHED):
        rivals = [it for it in likely if it.fits and it.cost < _FAR_FETCHED + _WORTH_NAMING]
        return first, rivals[0] if rivals else None
    rivals = [it for it in likely[1:] if it.fits and it.cost <= best.cost + _WORTH_NAMING]
    for rival in rivals:
        _check_not_tied(best, rival)
    return best, rivals[0] if rivals else None


def _check_not_tied(best: Reading, rival: Reading) -> None:
    """Ask the user to choose, if two readings are as likely and differ on which cells are open."""
    close = rival.cost - best.cost < _TOO_CLOSE and rival.table is best.table
    if close and rival.position.mask(DIGITS + OPEN) != best.position.mask(DIGITS + OPEN):
        one, two = _differing_signs(best, rival), _differing_signs(rival, best)
        raise PositionError(
            f"this fits with {in_words(one)}, and with {in_words(two)}: "
            f"give {as_option(one)} or {as_option(two)}"
        )


def _differing_guesses(one: Reading, other: Reading) -> dict[str, str]:
    """Return what one reading takes parts of the text for, where the other takes them otherwise."""
    theirs = other.table.guesses
    unguessed = {part: "the size" if role == "a row" else "cells" for part, role in theirs.items()}
    roles = {**unguessed, **one.table.guesses}
    return {part: role for part, role in roles.items() if theirs.get(part) != role}


def _differing_signs(one: Reading, other: Reading) -> dict[str, str]:
    """Return one reading's meaning for the signs to which the other gives another."""
    # Another table may not have a sign at all, and then there is no difference to speak of.
    shared = one.meaning if one.table is other.table else other.meaning
    return {
        sign: it
        for sign, it in one.meaning.items()
        if sign in shared and other.meaning.get(sign) != it
    }


def _with_notes(reading: Reading, rival: Reading | None, given: Given) -> Content:
    """Return a reading as content, with notes on all that was guessed."""
    table = reading.table
    known = [sign for sign in table.signs if len(sign) == 1 and manual_meaning([sign], {})]
    usual = manual_meaning(known, {}) or {}
    unusual = {
        sign: it
        for sign, it in reading.meaning.items()
        if not (reading.manual and len(sign) == 1) and usual.get(sign) != it
    }
    guesses, signs = dict(table.guesses), unusual
    remedy = IF_WRONG if unusual else ""
    if rival:
        guesses |= _differing_guesses(reading, rival)
        signs = unusual | _differing_signs(reading, rival)
        remedy = _about_rival(rival, reading)
    notes = list(table.notes)
    if guesses or signs:
        notes.append(f"read {in_words(signs, guesses)}{remedy}")
    doubts = list(_doubts(reading, given))
    against_manual = unusual.keys() & usual.keys()
    unsure = bool(rival or table.guesses or against_manual or doubts)
    return Content(position=reading.position, notes=(*notes, *doubts), unsure=unsure, cut=table.cut)


def _about_rival(rival: Reading, reading: Reading) -> str:
    """Return the end of a note: what another reading is, and how to get it."""
    guesses, signs = _differing_guesses(rival, reading), _differing_signs(rival, reading)
    if signs and not guesses:
        remedy = f"give {as_option(signs)}"
    else:
        size = f"{rival.position.grid.width}x{rival.position.grid.height}"
        remedy = f"put a line {size} above the rows (--signs settles only signs)"
    other = in_words(signs, guesses) if guesses or signs else "other cells"
    return f"; it {'also fits' if reading.fits else 'fits only'} with {other}: for that, {remedy}"


def _doubts(reading: Reading, given: Given) -> Iterator[str]:
    """Yield what else may be wrong, where the alternative is not another position."""
    table, total = reading.table, reading.position.mine_total
    counts_flags = table.total(flags=0) != table.total(flags=1)
    if given.mine_total is None and total is not None and counts_flags:
        yield f"took the mines left and the flags for a total of {total:,}: if not, give --mines"
    others = table.signs - {ZERO}
    surely_position = (
        others & {*"Ff!", *DIGITS} or others == {COVERED} or table.header or table.strict
    )
    if len(table.signs) == 2 and not surely_position and not given.signs:
        yield "read this as a position, though rows of two signs may be a layout; see --signs"
