"""The second stage for a layout: which of a table's signs are mines.

Either there are two signs, or the safe cells show their numbers, which then prove the reading.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product

from sapper.core.board import Header
from sapper.core.errors import InputError, LayoutError
from sapper.core.grid import Grid, Limit
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position
from sapper.formats.content import shown_layout
from sapper.formats.document import Given
from sapper.formats.layout_text import EXPECTED, LayoutRows, check_total
from sapper.formats.sheet import Sheet
from sapper.formats.text.blanks import padded, with_blank_zeros
from sapper.formats.text.captions import MINE_TOTAL
from sapper.formats.text.positions import read_position_tables
from sapper.formats.text.signs import (
    IF_WRONG,
    IN_LAYOUTS,
    SAFE,
    UNKNOWN_IN_LAYOUTS,
    ZERO,
    as_option,
    explicit_meaning,
    in_words,
    parse_signs,
)
from sapper.formats.text.table import BLANK, EMPTY_LAYOUT, Blanks, Candidate, Table

# Costs.
_MOSTLY_MINES = 2.5  # For a board of nothing but mines, and less in proportion.
_OTHER_TOTAL = 4  # The text gives another mine total.
_TOO_CLOSE = 0.25  # Between meanings that differ by less, the user must choose.

_MOST_SIGNS = 4


def read_layout_tables(tables: Iterable[Candidate], given: Given, limit: Limit) -> LayoutRows:
    """Return the layout in the first of the ways to take a text that has one, with notes on it."""
    values, errors = parse_signs(given.signs), list[InputError]()
    for table in tables:
        if isinstance(table, InputError):
            errors.append(table)
            continue
        try:
            explicit = explicit_meaning(values, table.signs)
            layout = _from_position(table, explicit, given) or _from_signs(table, explicit, given)
            limit.check(len(layout.rows[0]), len(layout.rows))
            return layout
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _stated_total(table: Table) -> int | None:
    return table.header.mine_total if table.header else table.mine_total


def _hides_cells(explicit: Mapping[str, str]) -> bool:
    return COVERED in explicit.values() or FLAG in explicit.values()


def _from_position(table: Table, explicit: Mapping[str, str], given: Given) -> LayoutRows | None:
    """Return the layout, if the table is a position that shows every mine."""
    signs = table.signs
    may_show_all = _stated_total(table) == 0 or signs <= {ZERO, OPEN} or signs > {MINE}
    if not _hides_cells(explicit) and (explicit or not may_show_all or signs == {MINE, SAFE}):
        return None
    with suppress(InputError):
        content = read_position_tables([table], Given(signs=given.signs), insist=True)
        position = content.require_position()
        if layout := shown_layout(position, position.mask(MINE)):
            notes = tuple(note for note in content.notes if note not in table.notes)
            return LayoutRows(Header(layout.grid), layout.rows, notes, content.unsure)
    return None


def _from_signs(table: Table, explicit: Mapping[str, str], given: Given) -> LayoutRows:
    """Return the layout in a table whose every sign is either a mine or safe."""
    if _hides_cells(explicit) or not table.signs:
        raise _not_a_layout(table, given)
    explicit = {sign: MINE if it == MINE else SAFE for sign, it in explicit.items()}
    others = table.signs - explicit.keys()
    numbered = not others.isdisjoint(DIGITS[1:]) and table.signs != {"0", "1"}
    if MINE in explicit.values():
        one_safe_sign = len(others - set(DIGITS)) <= 1
        meanings = [dict.fromkeys(table.signs, SAFE) | explicit] if one_safe_sign else []
    elif numbered:
        meanings = _proved_by_numbers(table, explicit, given)
    else:
        meanings = _two_signs(table, explicit)
    if not meanings:
        raise _not_a_layout(table, given)
    sheet = _numbered_rows(table, meanings[0]) if numbered else _plain_rows(table, meanings[0])
    table.check_shape(sheet)
    total = _stated_total(table)
    if (table.header and total is not None) or MINE_TOTAL in table.guesses.values():
        check_total(total or 0, sum(row.count(MINE) for row in sheet.lines))
    return LayoutRows(table.header, sheet.lines, *_notes(table, meanings, explicit))


def _options(sign: str, explicit: Mapping[str, str]) -> Mapping[str, float]:
    """Return what a sign may mean, and at what cost, where the user has named only safe ones."""
    return {SAFE: 0} if sign in explicit else IN_LAYOUTS.get(sign, UNKNOWN_IN_LAYOUTS)


def _two_signs(table: Table, explicit: Mapping[str, str]) -> list[dict[str, str]]:
    """Return the ways for one sign to be a mine and the other safe, the likelier first."""
    if not _may_be_two_signs(table, explicit):
        return []
    signs = sorted(table.signs)
    if len(signs) == 1 and _has_blank_cells(table):
        signs.append(BLANK)
    counts = {sign: table.count(sign) for sign in signs}
    # With only one sign to guess, there may be no mines at all.
    mine_signs = [*signs, None] if len(set(signs) - explicit.keys()) < 2 else signs
    costs = []
    for mine in mine_signs:
        meaning = {sign: MINE if sign == mine else SAFE for sign in signs}
        if all(it in _options(sign, explicit) for sign, it in meaning.items()):
            mines = counts[mine] if mine else 0
            cost = sum(_options(sign, explicit)[it] for sign, it in meaning.items())
            cost += _MOSTLY_MINES * mines / sum(counts.values())
            if _stated_total(table) not in (None, mines) or (explicit and not mines):
                cost += _OTHER_TOTAL
            costs.append((cost, meaning))
    costs.sort(key=lambda pair: pair[0])
    if len(signs) == 1 and not explicit:  # A lone sign can have only its usual meaning.
        return [meaning for cost, meaning in costs if cost in (0, _MOSTLY_MINES)][:1]
    if len(costs) > 1 and costs[1][0] - costs[0][0] < _TOO_CLOSE:
        one, two = (as_option(_mines_of(meaning)) for _, meaning in costs[:2])
        raise LayoutError(f"either sign may be the mines: give {one} or {two}")
    return [meaning for _, meaning in costs]


def _may_be_two_signs(table: Table, explicit: Mapping[str, str]) -> bool:
    others = table.signs - explicit.keys()
    unknown = others - IN_LAYOUTS.keys()
    if any(sign.isdigit() for sign in unknown):
        return False
    if explicit:
        return len(others) <= 1
    if others in ({"-"}, {"_"}, {"None"}, {"NaN"}):
        return False  # A position on which nothing is open.
    if unknown:
        return len(others) == 2 and len(table.rows) > 1
    return len(others) <= 2


def _has_blank_cells(table: Table) -> bool:
    """Whether the blanks among a single sign are cells, and not only spacing."""
    rows = {row if isinstance(row, str) else "".join(row) for row in table.rows} - {""}
    uniform = table.blanks is Blanks.SPACES and len(rows) == 1 and len(table.rows) > 1
    return (any(BLANK in row for row in rows) and not uniform) or len(set(map(len, rows))) > 1


def _proved_by_numbers(
    table: Table, explicit: Mapping[str, str], given: Given
) -> list[dict[str, str]]:
    """Return the meaning, if there is one, under which every number counts the mines around it."""
    signs = sorted(table.signs - set(DIGITS))
    if len(signs) > _MOST_SIGNS:
        return []
    for chosen in product(*(_options(sign, explicit) for sign in signs)):
        meaning = dict(zip(signs, chosen, strict=True))
        with suppress(InputError):
            sheet = _with_numbers(table, meaning)
            table.check_shape(sheet)
            if MINE in chosen and _numbers_are_right(table.grid_for(sheet), sheet, given):
                return [meaning]
    return []


def _numbers_are_right(grid: Grid, sheet: Sheet, given: Given) -> bool:
    """Return whether the numbers count the mines, in the text's variant or else in the user's."""
    position = Position(grid, "".join(sheet.lines).replace(BLANK, ZERO))
    mines = position.mask(MINE)
    if shown_layout(position, mines):
        return True
    variant = replace(position, grid=grid.with_variant(given.stencil, given.wrap))
    return shown_layout(variant, mines) is not None


def _with_numbers(table: Table, meaning: Mapping[str, str]) -> Sheet:
    """Return the rows as mines and numbers, where a safe sign that is no number is a zero."""
    spelling = dict.fromkeys(meaning.keys() - set(DIGITS), ZERO)
    return with_blank_zeros(table, table.translated(spelling | _mines_of(meaning)))


def _numbered_rows(table: Table, meaning: Mapping[str, str]) -> Sheet:
    """Return rows that have numbers as `*` and `.`."""
    sheet = _with_numbers(table, meaning)
    to_safe = str.maketrans(dict.fromkeys(DIGITS + BLANK, SAFE))
    return sheet.with_lines([line.translate(to_safe) for line in sheet.lines])


def _plain_rows(table: Table, meaning: Mapping[str, str]) -> Sheet:
    """Return rows of two signs as `*` and `.`."""
    sheet = table.translated({sign: it for sign, it in meaning.items() if sign != BLANK})
    blank = meaning.get(BLANK, SAFE)
    if sheet.holds(SAFE) and blank == SAFE:  # Safe cells have a sign, so blanks are only spacing.
        return sheet.solid_rows(table.height)
    if table.blanks is not Blanks.CELLS:
        sheet = padded(sheet, table.width)
    return sheet.with_lines([line.replace(BLANK, blank) for line in sheet.lines])


def _mines_of(meaning: Mapping[str, str]) -> dict[str, str]:
    return {sign: it for sign, it in meaning.items() if it == MINE}


def _notes(
    table: Table, meanings: list[dict[str, str]], explicit: Mapping[str, str]
) -> tuple[tuple[str, ...], bool]:
    """Return a note on what was guessed, and whether the guess could well be wrong."""
    best, *others = meanings
    mines_first = [] if explicit else sorted(best.items(), key=lambda pair: pair[1] != MINE)
    signs = {sign: it for sign, it in mines_first if sign not in (it, BLANK)}
    if not signs and not table.guesses:
        return (), False
    remedy = IF_WRONG if signs else ""
    rival = _mines_of(others[0]) if others and signs else {}
    if rival:
        remedy = f"; for {in_words(rival)}, give {as_option(rival)}"
    return (f"read {in_words(signs, table.guesses)}{remedy}",), bool(rival or table.guesses)


def _not_a_layout(table: Table, given: Given) -> InputError:
    """Return an error that points to the first sign that a layout does not have."""
    if not table.signs - {MINE, SAFE}:
        return LayoutError(EMPTY_LAYOUT)
    if table.numeric and (others := table.signs - {"0", "1"}):
        error = table.bad_sign(others, "0 or 1, and the numbers do not count any mines")
        return LayoutError(f"{error}; if one value marks the mines, give --signs mine=VALUE")
    error = table.bad_sign(table.signs - {MINE, SAFE}, EXPECTED)
    with suppress(InputError):
        read_position_tables([table], given, insist=False)
        return LayoutError(f"{error}; a layout is wanted, and this reads as a position")
    return LayoutError(f"{error}; if it is, give --signs")
