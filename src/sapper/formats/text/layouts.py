"""The second stage for a layout: which of a table's signs are mines.

Either there are two signs, or the safe cells show their numbers, which then prove the reading.
"""

from collections.abc import Iterable, Iterator, Mapping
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
from sapper.formats.text.finding import Found
from sapper.formats.text.positions import read_position_tables
from sapper.formats.text.signs import (
    IN_LAYOUTS,
    SAFE,
    UNKNOWN_IN_LAYOUTS,
    ZERO,
    as_option,
    in_words,
    parse_signs,
    said_of,
    taking,
)
from sapper.formats.text.table import BLANK, Blanks, Table

_MOSTLY_MINES = 2.5  # A cost, on the scale of `signs`.
_OTHER_TOTAL = 4
_TOO_CLOSE = 0.25
_MOST_SIGNS = 4


def read_layout_tables(found: Iterable[Found], given: Given, limit: Limit) -> LayoutRows:
    """Return the layout in the first of the ways to take a text that has one, with notes on it."""
    values, errors = parse_signs(given.signs), list[InputError]()
    for way in found:
        try:
            if isinstance(way, InputError):
                raise way
            layout = _layout(way, said_of(values, way.signs), given)
            limit.check(len(layout.rows[0]), len(layout.rows))
            return layout
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _layout(table: Table, said: Mapping[str, str], given: Given) -> LayoutRows:
    hides = bool({COVERED, FLAG} & set(said.values()))
    total = table.header.mine_total if table.header else table.mine_total
    may_show_all = total == 0 or table.signs <= {ZERO, OPEN} or table.signs > {MINE}
    if hides or (may_show_all and not said and table.signs != {MINE, SAFE}):
        with suppress(InputError):
            content = read_position_tables([table], Given(signs=given.signs), insist=True)
            assert content.position is not None
            if layout := shown_layout(content.position, content.position.mask(MINE)):
                notes = tuple(note for note in content.notes if note not in table.notes)
                return LayoutRows(Header(layout.grid), layout.rows, notes, content.unsure)
    said = {sign: MINE if it == MINE else SAFE for sign, it in said.items()}
    numbered = table.signs - said.keys() & set(DIGITS[1:]) and table.signs != {"0", "1"}
    if hides or not table.signs:
        meanings = []
    elif MINE in said.values():
        unsaid = table.signs - said.keys() - set(DIGITS)
        meanings = [dict.fromkeys(table.signs, SAFE) | said] if len(unsaid) < 2 else []
    else:
        meanings = _numbered(table, said, given) if numbered else _two_signs(table, said, total)
    if not meanings:
        raise _not_a_layout(table, given)
    sheet = _rows(table, meanings[0], numbered=bool(numbered))
    if (table.header and total is not None) or "the mine total" in table.taken.values():
        check_total(total or 0, sum(row.count(MINE) for row in sheet.lines))
    return LayoutRows(table.header, sheet.lines, *_notes(table, meanings, said))


def _options(sign: str, said: Mapping[str, str]) -> Mapping[str, float]:
    return {SAFE: 0} if sign in said else IN_LAYOUTS.get(sign, UNKNOWN_IN_LAYOUTS)


def _two_signs(table: Table, said: Mapping[str, str], total: int | None) -> list[dict[str, str]]:
    """Return the ways for one sign to be a mine and the other safe, the likelier first."""
    signs = sorted(table.signs)
    unknown = [sign for sign in signs if sign not in IN_LAYOUTS and sign not in said]
    if len(signs) - len(said.keys() & signs) + bool(said) > 2 or any(
        it.isdigit() for it in unknown
    ):
        return []
    if unknown and not said and (len(table.rows) < 2 or len(signs) < 2):
        return []
    if len(signs) == 1 and signs[0] in "-_" and not said:
        return []  # A position on which nothing is open.
    if len(signs) == 1 and _has_blank_cells(table):
        signs.append(BLANK)
    counts = {sign: table.count(sign) for sign in signs}
    costs = []
    for mine in [*signs, None] if len(set(signs) - said.keys()) < 2 else signs:
        meaning = {sign: MINE if sign == mine else SAFE for sign in signs}
        if all(it in _options(sign, said) for sign, it in meaning.items()):
            mines = counts[mine] if mine else 0
            cost = sum(_options(sign, said)[it] for sign, it in meaning.items())
            cost += _MOSTLY_MINES * mines / sum(counts.values())
            cost += _OTHER_TOTAL * (total not in (None, mines) or (not mines and bool(said)))
            costs.append((cost, meaning))
    costs.sort(key=lambda pair: pair[0])
    if len(signs) == 1 and not said:
        return [meaning for cost, meaning in costs if cost in (0, _MOSTLY_MINES)][:1]
    if len(costs) > 1 and costs[1][0] - costs[0][0] < _TOO_CLOSE:
        one, two = (as_option(_mines_of(meaning)) for _, meaning in costs[:2])
        raise LayoutError(f"either sign may be the mines: give {one} or {two}")
    return [meaning for _, meaning in costs]


def _has_blank_cells(table: Table) -> bool:
    """Whether the blanks among a single sign are cells, and not only spacing."""
    rows = {row if isinstance(row, str) else "".join(row) for row in table.rows} - {""}
    uniform = table.blanks is Blanks.SPACES and len(rows) == 1 < len(table.rows)
    return (any(BLANK in row for row in rows) and not uniform) or len(set(map(len, rows))) > 1


def _numbered(table: Table, said: Mapping[str, str], given: Given) -> list[dict[str, str]]:
    """Return the meaning, if there is one, under which every number counts the mines around it."""
    signs = sorted(table.signs - set(DIGITS))
    options = [_options(sign, said) for sign in signs] if len(signs) <= _MOST_SIGNS else [{}]
    for chosen in product(*options):
        meaning = dict(zip(signs, chosen, strict=True))
        spelling = {sign: MINE if it == MINE else ZERO for sign, it in meaning.items()}
        with suppress(InputError):
            sheet = with_blank_zeros(table, table.spelled(spelling))
            table.check_shape(sheet)
            if MINE in chosen and any(map(_counts_its_mines, _positions(table, sheet, given))):
                return [meaning]
    return []


def _positions(table: Table, sheet: Sheet, given: Given) -> Iterator[Position]:
    """Yield the rows as a position of their own variant, and of the one that the user gives."""
    grid = table.header.grid if table.header else Grid(len(sheet.lines[0]), len(sheet.lines))
    position = Position(grid, "".join(sheet.lines).replace(BLANK, ZERO))
    yield position
    yield replace(position, grid=grid.with_variant(given.stencil, given.wrap))


def _counts_its_mines(position: Position) -> bool:
    return shown_layout(position, position.mask(MINE)) is not None


def _rows(table: Table, meaning: Mapping[str, str], *, numbered: bool) -> Sheet:
    """Return the rows as `*` and `.`."""
    if numbered:
        spelling = {it: MINE if meaning[it] == MINE else ZERO for it in meaning if it not in DIGITS}
        spelling |= {sign: MINE for sign, it in meaning.items() if it == MINE and sign != BLANK}
        sheet = with_blank_zeros(table, table.spelled(spelling))
        safe = str.maketrans(dict.fromkeys(DIGITS + BLANK, SAFE))
        sheet = sheet.with_lines([line.translate(safe) for line in sheet.lines])
    else:
        sheet = table.spelled({sign: it for sign, it in meaning.items() if sign != BLANK})
        if sheet.holds(SAFE) and meaning.get(BLANK) != MINE:
            sheet = sheet.solid_rows(table.height)
        else:
            sheet = sheet if table.blanks is Blanks.CELLS else padded(sheet, table.width)
            sheet = sheet.with_lines(
                [it.replace(BLANK, meaning.get(BLANK, SAFE)) for it in sheet.lines]
            )
    table.check_shape(sheet)
    return sheet


def _mines_of(meaning: Mapping[str, str]) -> dict[str, str]:
    return {sign: it for sign, it in meaning.items() if it == MINE}


def _notes(
    table: Table, meanings: list[dict[str, str]], said: Mapping[str, str]
) -> tuple[tuple[str, ...], bool]:
    """Return a note on what was guessed, and whether the guess could well be wrong."""
    signs = {sign: it for sign, it in meanings[0].items() if sign not in (it, BLANK, *said)}
    signs = {} if said else dict(sorted(signs.items(), key=lambda pair: pair[1]))
    parts = {**table.taken, **in_words(signs)}
    if not parts:
        return (), False
    other = _mines_of(meanings[1]) if meanings[1:] and signs else {}
    remedy = f"; for {taking(in_words(other))}, give {as_option(other)}" if other else ""
    remedy = remedy or "; if that is wrong, give --signs" * bool(signs)
    return (f"read {taking(parts)}{remedy}",), bool(other or table.taken)


def _not_a_layout(table: Table, given: Given) -> InputError:
    """Return an error that points to the first sign that a layout does not have."""
    if not table.signs - {MINE, SAFE}:
        return LayoutError("the layout is empty: it needs rows of * and .")
    if table.numeric and (others := table.signs - {"0", "1"}):
        expected = "0 or 1, and the numbers count no mines: name their sign, as in --signs mine=-1"
        return table.stranger(others, expected)
    error = table.stranger(table.signs - {MINE, SAFE}, EXPECTED)
    with suppress(InputError):
        read_position_tables([table], given, insist=False)
        return LayoutError(f"{error}; a layout is wanted, and this reads as a position")
    return LayoutError(f"{error}; if it is, give --signs")
