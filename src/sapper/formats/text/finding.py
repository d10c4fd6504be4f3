"""The first stage: finding the table in a text, whatever its signs may mean.

A few kinds of text show by their form where the cells are: lists, Sapper's screens, and tables
with labels on two sides. Any other is peeled, a step at a time. Each step takes off one kind of
thing that is not cells, and returns two tables, the likelier first, where it cannot be sure.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias

from sapper.core.cut import EDGES, parse_cut
from sapper.core.errors import InputError
from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.emoji import with_plain_cells
from sapper.formats.text.labels import Labelled, find_labelled, heading_of, without_row_labels
from sapper.formats.text.lists import listed_table
from sapper.formats.text.rules import without_rules, without_underlines
from sapper.formats.text.screens import full_screen_table, line_game_header
from sapper.formats.text.signs import MANUAL_CHARACTERS
from sapper.formats.text.table import FIELD, Blanks, Table, as_row, as_sign
from sapper.formats.text.transcripts import without_prompts

#: A way to take a text, or the reason why that way fails.
Found: TypeAlias = Table | InputError
_Step: TypeAlias = Callable[[Table, Collection[str]], list[Table]]

_MINES = r"(?:mines?|bombs?)"
_COUNT = rf"(?:(?:total|number of|num|n)[ _]?)?{_MINES}(?:[ _]?(?:total|count|in all))?"
_NAME = rf"{_COUNT}|total|💣(?= *[:=])"
_LEFT = r"(?P<left> (?:left|remaining))?"
_TOTALS = [
    re.compile(
        rf"(?:# *)?(?:{_NAME}){_LEFT}[ \t\"]*[:=,;]?[ \t\"]*(?P<total>[0-9]{{1,9}})\.?", re.I
    ),
    re.compile(
        rf"(?:# *)?\(?(?P<total>[0-9]{{1,9}}) +{_MINES}(?: in all| total)?{_LEFT}[.)]?", re.I
    ),
]
_SIZE_AND_TOTAL = re.compile(
    rf"([0-9]+ ?x ?[0-9]+),? +(?:with |\()?([0-9]+) {_MINES}[.):]?", re.IGNORECASE
)
_ROW_WORD = re.compile(r"^ *[Rr]ow (?= ?[0-9]+:)")
_EDGE = "|".join((*EDGES, "all", "none"))
_CUT = re.compile(rf"cut\b:?[ \t]*((?:(?:{_EDGE})\b[\s,;]*)+)", re.IGNORECASE)
_NUMBERS = re.compile(rf"[1-9][0-9]{{0,8}}(?:[x{FILLER}]+[1-9][0-9]{{0,8}}){{0,2}}")
_ROW_LIKE_HEADER = re.compile(rf"[{FILLER}]*[0-8]+ *[xX][0-8xXF!*.{FILLER}]+")
_HEADER = re.compile(r"\s*[0-9]+x[0-9]+/[0-9]+(?:\s|$)")
_OTHER_COVERED = re.compile(r"[-?#hH_]")
_SHORTENED = re.compile(r"\[[0-9]+ rows x [0-9]+ columns\]")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2,}[.!?]?")
_SPREADSHEET_FAULT = re.compile("#?n/a", re.IGNORECASE)
_LONG_WORD = re.compile(f"[^{FILLER}]{{2}}")
_ONLY_IF_NOTHING_ELSE_READS = 5


def find_tables(sheet: Sheet, named: Collection[str] = ()) -> Iterator[Found]:
    """Yield each way to take a text as a table, the usual one first.

    `named` holds the signs that the user has named, which may be words.
    """
    steps = (
        without_prompts,
        _with_statements,
        without_underlines,
        _known_form,
        without_rules,
        _labelled,
        _below_header,
        _without_numbers_line,
        _without_column_labels,
        _without_row_labels,
        _with_cells,
        _without_border,
    )
    return _peeled(Table(with_plain_cells(sheet)), steps, named)


def _peeled(table: Table, steps: Sequence[_Step], named: Collection[str]) -> Iterator[Found]:
    if not steps or (table.rows and steps[0] is not _without_border):
        yield table
        return
    try:
        ways = steps[0](table, named)
    except InputError as error:
        yield error
        ways = _despite_header(table, named) if steps[0] is _below_header else []
    for way in ways:
        yield from _peeled(way, steps[1:], named)


def _with_statements(table: Table, _named: Collection[str]) -> list[Table]:
    """Take in the lines that say something in words: the mine total, and the cut edges.

    A label such as `Row 1:` loses its word, which would make the line a remark.
    """
    lines = [_ROW_WORD.sub("", line) for line in table.sheet.lines]
    for row, line in enumerate(lines):
        if len(words := line.strip(FILLER)) > 40 or not (is_prose(words) or "💣" in words):
            continue
        if size := _SIZE_AND_TOTAL.fullmatch(words):
            lines[row] = f"{size[1]}/{size[2]}"
        elif cut := _CUT.fullmatch(words):
            table = replace(table, cut=frozenset(parse_cut(cut[1])))
        elif total := next(filter(None, (it.fullmatch(words) for it in _TOTALS)), None):
            lines[row] = f"Mines: {total['total']}"
            if total["left"]:
                table = replace(table, mines_left=int(total["total"]))
            elif table.mine_total is None:
                table = replace(table, mine_total=int(total["total"]))
    return [replace(table, sheet=table.sheet.with_lines(lines))]


def _known_form(table: Table, named: Collection[str]) -> list[Table]:
    """Take the full screen, or lists in brackets."""
    if screen := full_screen_table(table.sheet):
        return [screen]
    if not (found := listed_table(table.sheet, named)):
        return [table]
    above = table.sheet[: table.sheet.numbers.index(found.sheet.numbers[0])]
    total = table.mine_total if found.mine_total is None else found.mine_total
    header = above.split_header()[0]
    return [replace(table, sheet=found.sheet, rows=found.rows, header=header, mine_total=total)]


def _labelled(table: Table, named: Collection[str]) -> list[Table]:
    """Take a table with labels for its columns and its rows."""
    lines = table.sheet.lines
    if any(map(_SHORTENED.match, lines[-3:])) and any(" ... " in f"{line} " for line in lines):
        raise table.sheet.error("this frame was printed with ... for a part: print its to_csv()")
    found = find_labelled(table.sheet, named)
    if found is None:
        return [table]
    header = found.above.split_header()[0]
    shown = None if header else line_game_header(found)
    table = replace(table, sheet=found.sheet, rows=found.rows, header=header or shown)
    if not found.named_as_sapper:
        note = "the answer names a cell by a row letter and a column from 1, not by these labels"
        table = replace(table, notes=(note,))
    return [replace(table, own=True) if shown else _with_total_beside(table, found)]


def _with_total_beside(table: Table, found: Labelled) -> Table:
    for sheet in (found.above.trimmed()[-1:], found.below.trimmed()[:1]):
        words = "".join(sheet.lines).strip(FILLER)
        if table.mine_total is None and words.isdigit() and _NUMBERS.fullmatch(words):
            return table.taking(f"line {sheet.numbers[0]}", "the mine total", mine_total=int(words))
    return table


def _below_header(table: Table, named: Collection[str]) -> list[Table]:
    """Take off the header, titles and remarks."""
    rows = _rows_like_words(table.sheet, named)
    header, sheet = table.sheet.split_header(rows)
    sheet = sheet.without_prose(rows)
    # A word that is too like a row to be dropped is a fault, and its letters are no new signs.
    ends = sheet.trimmed().lines[:1] + sheet.trimmed().lines[-1:]
    wordy = any(is_prose(line) and line not in rows for line in ends)
    below = replace(table, sheet=sheet, header=header, own=wordy)
    return [below, *(_despite_header(table, named) if header else [])]


def _despite_header(table: Table, named: Collection[str]) -> list[Table]:
    """`1x2` is a header. But where `x` is the sign for a covered cell, it may be a row."""
    sheet = table.sheet.without_prose(_rows_like_words(table.sheet, named))
    first, *others = sheet.trimmed().lines or [""]
    rest = "".join(others)
    if not _ROW_LIKE_HEADER.fullmatch(first) or _OTHER_COVERED.search(rest):
        return []
    cost = 0 if "x" in rest.lower() else _ONLY_IF_NOTHING_ELSE_READS
    if cost and "." in rest:
        return []
    part = f"line {sheet.trimmed().numbers[0]}"
    return [replace(table, sheet=sheet).taking(part, "a row", cost)]


def _rows_like_words(sheet: Sheet, named: Collection[str]) -> set[str]:
    """Return the rows that would pass for titles, such as `oooo`, `EEEE` and `None 1 None`."""
    lines = {line: line.strip(FILLER) for line in sheet.lines if not is_blank(line)}
    words = {line for line in lines if is_prose(line)}
    if not words:
        return words
    rows = {it for it in words if len(fields := FIELD.findall(it)) > 1 and as_row(fields, named)}
    sound = [line for line in lines if line not in words and not re.match(r"\s*[0-9]+ ?x", line)]
    if not sound and not rows:
        sound = _longest_block([line for line in lines if " " not in lines[line]], sheet)
    signs = set(MANUAL_CHARACTERS + FILLER).union(*sound, *(it for it in named if len(it) == 1))
    spelled = {line for line in words if signs.issuperset(line)}
    # A word such as `Foo` must also be as long as a row.
    titles = {line for line in spelled if _CAPITALISED.fullmatch(lines[line])}
    widths = {len(it) for line in {*sound, *spelled} - titles for it in (line, lines[line])}
    return rows | spelled - {it for it in titles if widths and len(lines[it]) not in widths}


def _longest_block(candidates: Collection[str], sheet: Sheet) -> list[str]:
    """Return the longest run of equally long lines, if they have few enough letters for rows."""
    runs = groupby(sheet.lines, lambda line: line in candidates and len(line))
    block = max((list(run) for size, run in runs if size), key=len, default=[])
    return block if len(block) > 1 and len(set("".join(block))) <= 3 else []


def _ends(sheet: Sheet) -> list[tuple[int, Sheet]]:
    """Return the first and the last line that are not blank, each with the lines beyond it."""
    inner = sheet.trimmed()
    if len(inner.lines) < 2:
        return []
    top, bottom = (sheet.numbers.index(inner.numbers[end]) for end in (0, -1))
    return [(top, sheet[top + 1 :]), (bottom, sheet[:bottom])]


def _without_numbers_line(table: Table, named: Collection[str]) -> list[Table]:
    """Take off a line with the mine total, with the size, or with both."""
    ways = [table]
    for end, (row, rest) in enumerate(_ends(table.sheet)):
        words = table.sheet.lines[row].strip(FILLER)
        if not _NUMBERS.fullmatch(words) or table.sheet.lines[row].lstrip(" ")[0] in DELIMITERS:
            continue
        numbers = [int(number) for number in re.findall("[0-9]+", words)]
        rest = rest.without_prose(_rows_like_words(rest, named))
        lines = [line.strip(FILLER) for line in rest.lines if not is_blank(line)]
        width = max(map(len, lines), default=0)
        if len(numbers) == 2 and sorted(numbers) == sorted([width, len(lines)]):
            _check_not_a_row(table.sheet, row, lines)
        total = numbers.pop() if len(numbers) != 2 else None
        as_a_row = len(FIELD.findall(words)) == len(FIELD.findall("".join(lines[:1]))) > 1
        if numbers and (table.header or as_a_row or len(lines) not in numbers):
            continue
        # A last line that is one cell short is more likely a slip than a total.
        if not numbers and (width <= len(words) + end or (total or 0) >= width * len(lines)):
            continue
        role = (
            "the size"
            if total is None
            else "the size and mine total"
            if numbers
            else "the mine total"
        )
        total = table.mine_total if total is None else total
        line = f"line {table.sheet.numbers[row]}"
        ways.append(table.taking(line, role, 1, sheet=rest, sides=tuple(numbers), mine_total=total))
    return ways


def _check_not_a_row(sheet: Sheet, row: int, rows: list[str]) -> None:
    """`2 3` above two rows of three is the size, or else a row with a zero in it."""
    line = sheet.lines[row]
    like_a_row = len(rows[0]) == len(line.strip()) and " " not in "".join(rows)
    if (
        like_a_row
        and line == sheet.trimmed().lines[0]
        and re.fullmatch(r"\s*[1-8] +[1-8]\s*", line)
    ):
        size = f"{len(rows[0])}x{len(rows)}"
        raise sheet.fault(row, f"if this is the size, write {size}; if a row, use 0s")


def _without_column_labels(table: Table, _named: Collection[str]) -> list[Table]:
    """Take off column labels above or below the rows."""
    for end, (row, rest) in enumerate(_ends(table.sheet)):
        heading = heading_of(table.sheet.lines[row])
        set_apart = table.headed and not end
        if heading and (heading.first is None or len(heading.places) >= 4 - 2 * set_apart):
            line = f"line {table.sheet.numbers[row]}"
            way = table.taking(line, "labels", sheet=rest, sides=(len(heading.places),))
            if heading.first is None:
                return [replace(way, taken=table.taken)]
            return [way, table] if set_apart else [table, way]
    return [table]


def _without_row_labels(table: Table, _named: Collection[str]) -> list[Table]:
    """Take off labels at the left of the rows."""
    found = without_row_labels(table.sheet, expected=bool(table.sides))
    if found is None:
        return [table]
    sheet, sure = found
    if sure:
        return [replace(table, sheet=sheet)]
    # Where the column labels begin with a 0 in the corner, there is one too many of them.
    sides = table.sides if len(sheet.lines) < 4 else ()
    return [table, table.taking("the first column", "labels", sheet=sheet, sides=sides)]


def _with_cells(table: Table, named: Collection[str]) -> list[Table]:
    """Cut the lines into cells: a character each, or a word each if words such as `-1` fit."""
    sheet = table.sheet
    if not sheet.trimmed().lines and not any(sheet.lines):
        raise sheet.error("the position is empty: it needs rows such as 01-")
    for row, line in enumerate(sheet.lines[1:], 1):
        if _HEADER.match(line):
            raise sheet.fault(row, "a second board begins here, and one is wanted")
    delimiter = next(filter(sheet.holds, DELIMITERS), None)
    if delimiter == "|" and not any("|" in line.strip(FILLER) for line in sheet.lines):
        delimiter = None  # The sides of a frame.
    words = _word_rows(sheet, delimiter, named)
    by_words = [] if words is None else [replace(table, rows=words, blanks=Blanks.FIELDS)]
    # `10 11` may be five cells with a zero between, but `-1 -1` is never a board that way.
    signs = by_words[0].signs if by_words else frozenset()
    numbers = {sign for sign in signs if len(sign) > 1 and sign.isdigit() and sign not in named}
    negative = any(sign.startswith("-") and sign != "-" for sign in signs)
    if words and (delimiter or not numbers or (negative and max(map(len, words)) > 2)):
        return by_words
    cells, parted = sheet.without_delimiters()
    blanks = Blanks.FIELDS if parted else Blanks.SPACES
    return [replace(table, rows=cells.lines, blanks=blanks), *by_words]


def _word_rows(
    sheet: Sheet, delimiter: str | None, named: Collection[str]
) -> list[Sequence[str]] | None:
    """Return rows in which every word is one cell, if some word is longer than a character."""
    if not any(map(_LONG_WORD.search, sheet.lines)):
        return None
    rows = []
    for line in sheet.lines:
        if delimiter in ("|", None):
            line = line.strip().removeprefix("|").removesuffix("|")
        fields = [field.strip(FILLER) for field in line.split(delimiter)] if line else []
        # Between delimiters, even a word that means nothing yet can only be one cell.
        words = [
            it for it in fields if delimiter and (is_prose(it) or _SPREADSHEET_FAULT.match(it))
        ]
        if (row := as_row(fields, [*named, *(it for it in words if not as_sign(it))])) is None:
            return None
        rows.append(row)
    sizes = {len(row) - row.count(" ") for row in rows} - {0}
    ragged = delimiter is None and len(sizes) > 1 and not any("0" in row for row in rows)
    return None if max(sizes, default=0) < 2 or ragged else rows


def _without_border(table: Table, _named: Collection[str]) -> list[Table]:
    """Take off a border drawn with one sign, such as `#`, that no cell inside it has."""
    rows = [row for row in table.rows if row]
    edge = (
        rows[0].strip()[:1] if len(rows) == len(table.rows) > 2 and isinstance(rows[0], str) else ""
    )
    if not edge or edge.isdigit() or edge in ".-" or rows[0] != rows[-1]:
        return [table]
    inner = [row[1:-1] for row in rows[1:-1] if row[0] == row[-1] == edge and row.count(edge) == 2]
    if (
        len(inner) < len(rows) - 2
        or set(rows[0]) - {edge, " "}
        or len({*"".join(map(str, inner))} - {" "}) < 2
    ):
        return [table]
    inside = table.taking(
        f"the {edge!r} all around", "a frame", 2, rows=inner, sheet=table.sheet[1:-1]
    )
    return [table, inside]
