"""The second stage for a layout: which of a table's signs are mines.

Either there are two signs, or the safe cells show their numbers, which then prove the reading.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from sapper.core.errors import InputError, LayoutError
from sapper.core.position import DIGITS, MINE, Position
from sapper.formats.content import Content, LayoutRows, check_total, shown_layout
from sapper.formats.document import Given
from sapper.formats.text.signs import (
    DOTS,
    FLAGS,
    MARKS,
    MINES,
    OFTEN,
    SQUARES,
    by_sign,
    choices,
    in_words,
)
from sapper.formats.text.table import BLANK, SAFE, ZERO, Table

# What a sign is in a layout. Of two signs, the one that comes later here is the mine.
_ROLES = _SAFE, _EITHER, _OFTEN_MINE, _MINE = "safe", "either", "often a mine", "mine"
_HIDDEN = "hidden"  # It belongs to a position, which does not show where its mines are.
_ROLE_OF = by_sign(
    {
        f"{DOTS} 0 / E e False empty safe": _SAFE,
        f"{SQUARES} o O None NaN": _EITHER,
        f"x X # B b ⬛ ■ █ {MARKS}": _OFTEN_MINE,
        f"* M m 1 9 -1 True {MINES}": _MINE,
        f"? H h -3 -4 10 12 covered hidden {FLAGS}": _HIDDEN,
    }
) | {BLANK: _SAFE}
_EXPECTED = "a mine (*) or a safe cell (.)"
_TO_SAFE = str.maketrans(dict.fromkeys(DIGITS, SAFE))


class MineSigns(NamedTuple):
    """A table's rows as `*` and `.`, and the meaning of its signs that made them so."""

    table: Table
    rows: list[str]
    guessed: dict[str, str]


def layout_readings(table: Table, told: Mapping[str, str], given: Given) -> list[MineSigns]:
    """Return every layout that a table could be. `told` is what the user says of its signs."""
    signs = table.signs - told.keys()
    if not signs.isdisjoint(DIGITS[1:]) and not table.signs <= {ZERO, "1"}:
        found = _with_numbers(table, told, given)
    else:
        found = _with_two_signs(table, told)
    fitting = [it for it in found if table.mine_total in (None, _mines_in(it.rows))]
    if not fitting:
        check_total(table.mine_total, _mines_in(found[0].rows))
    return fitting


def chosen(readings: list[MineSigns]) -> Content:
    """Return the one layout that the readings agree on, or raise and say how to choose."""
    table, rows, guessed = readings[0]
    if any(it.rows != rows for it in readings):
        options = choices([(_only_mines(it.guessed), it.rows) for it in readings])
        raise LayoutError(f"this can be read in several ways: give {options}")
    unusual = {sign: own for sign, own in guessed.items() if sign not in (own, BLANK)}
    notes = (f"read {in_words(unusual)}",) if unusual else ()
    return Content(rows=LayoutRows(table.header, rows), notes=notes)


def _mines_in(rows: list[str]) -> int:
    return sum(row.count(MINE) for row in rows)


def _only_mines(meaning: Mapping[str, str]) -> dict[str, str]:
    return {sign: own for sign, own in meaning.items() if own == MINE}


def _role(sign: str) -> str:
    return _ROLE_OF.get(sign, _EITHER if len(sign) == 1 and not sign.isdigit() else _HIDDEN)


def _with_two_signs(table: Table, told: Mapping[str, str]) -> list[MineSigns]:
    known = {sign: MINE if own == MINE else SAFE for sign, own in told.items()}
    signs = sorted(table.signs - known.keys())
    if len(signs) > 2 - bool(known) or (not known and _HIDDEN in map(_role, signs)):
        raise _not_a_layout(table)
    if known:  # The sign that is not named is whatever the named ones are not.
        guesses = [dict.fromkeys(signs, SAFE if MINE in known.values() else MINE)]
    else:
        mines = _mine_signs(table, signs)
        guesses = [{sign: MINE if sign == mine else SAFE for sign in signs} for mine in mines]
    readings = []
    for guessed in guesses:
        meaning = {**guessed, **known}
        if SAFE not in meaning.values():  # Otherwise a blank is only a margin.
            meaning.setdefault(BLANK, SAFE)
        rows = [row.replace(BLANK, meaning.get(BLANK, "")) for row in table.spelled(meaning).lines]
        readings.append(MineSigns(table, rows, {} if known else guessed))
    return readings


def _mine_signs(table: Table, signs: list[str]) -> list[str | None]:
    """Given a table with at most two signs, return each sign that may stand for a mine."""
    if len(signs) < 2:
        sign = "".join(signs)
        if sign in ("", MINE) or (_role(sign) == _SAFE and sign not in "-_"):
            return [MINE]
        if _role(sign) == _SAFE or (_role(sign) != _MINE and not table.count(BLANK)):
            raise _not_a_layout(table)
        signs = [sign, BLANK]
    safe, mine = sorted(signs, key=lambda sign: _ROLES.index(_role(sign)))
    rare = [it for it in signs if it.isascii() and _role(it) == _EITHER and table.count(it) < OFTEN]
    is_slip = rare and (mine in rare or not set(rare) <= _ROLE_OF.keys())
    if is_slip or _role(mine) == _SAFE:
        raise _not_a_layout(table)
    outnumber = (
        _role(safe) != _SAFE and _role(mine) != _MINE and table.count(mine) > table.count(safe)
    )
    return [mine, safe] if _role(mine) == _role(safe) or outnumber else [mine]


def _with_numbers(table: Table, told: Mapping[str, str], given: Given) -> list[MineSigns]:
    """Return the readings of a layout whose safe cells show their numbers.

    Every number must count the mines around it, unless the user has said which sign is a mine.
    """
    signs = table.signs - set(DIGITS) - told.keys()
    if named := _only_mines(told):
        guesses = [named] if len(signs) < 2 else []
    else:
        possible = len(signs) < 3 and _HIDDEN not in map(_role, signs)
        guesses = [{sign: MINE} for sign in sorted(signs) if possible and _role(sign) != _SAFE]
    readings = []
    for mines in guesses:
        zeros = dict.fromkeys(table.signs - set(DIGITS) - mines.keys(), ZERO)
        blank = {} if zeros or ZERO in table.signs else {BLANK: ZERO}
        with suppress(InputError):
            rows = [
                it.replace(BLANK, ZERO) for it in table.spelled({**zeros, **blank, **mines}).lines
            ]
            position = Position(table.grid(rows), "".join(rows))
            if named or any(
                shown_layout(it, it.mask(MINE)) for it in (position, given.overrule(position))
            ):
                rows = [row.translate(_TO_SAFE) for row in rows]
                readings.append(MineSigns(table, rows, {} if named else mines))
    if not readings:
        raise _not_a_layout(table)
    return readings


def _not_a_layout(table: Table) -> InputError:
    """Return an error that points to the rarest sign that a layout does not have."""
    others = sorted(table.signs - {MINE, SAFE})
    if all(sign.removeprefix("-").isdigit() for sign in table.signs):
        others = [sign for sign in others if sign not in (ZERO, "1")] or others
        return table.bad_sign(
            others, '0 or 1, and the numbers count no mines; give signs="mine=VALUE"'
        )
    counts = {sign: table.count(sign) for sign in others[:9]}
    rarest = [sign for sign, count in counts.items() if count == min(counts.values())]
    return table.bad_sign(rarest, f"{_EXPECTED}; if it is one, give signs=")
