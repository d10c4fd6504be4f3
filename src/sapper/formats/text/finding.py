"""The first stage: finding the table in a text, whatever its signs may mean.

The text goes through a list of steps. Some steps recognise a form that shows where its cells are:
Sapper's screen, lists, or labels on two sides. The others each take off one kind of thing that is
not cells. A step that cannot be sure returns two tables, the likelier first, and both go on.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from sapper.core.errors import InputError
from sapper.formats.sheet import Sheet
from sapper.formats.text.captions import (
    outer_lines,
    with_statements,
    with_total_beside,
    without_numbers_line,
    without_titles,
)
from sapper.formats.text.cells import with_cells
from sapper.formats.text.emoji import with_plain_cells
from sapper.formats.text.labelled import find_labelled
from sapper.formats.text.labels import SURELY_LABELS, heading_of, without_row_labels
from sapper.formats.text.lists import listed_table
from sapper.formats.text.rules import without_rules, without_underlines
from sapper.formats.text.screens import full_screen_table, line_game_header
from sapper.formats.text.table import Candidate, Table
from sapper.formats.text.transcripts import without_prompts

_Step = Callable[[Table], Sequence[Candidate]]

_SHORTENED_FRAME = re.compile(r"\[[0-9]+ rows x [0-9]+ columns\]")


def find_tables(sheet: Sheet, named: Collection[str] = ()) -> Iterator[Candidate]:
    """Yield each way to take a text as a table, the usual one first.

    `named` holds the signs that the user has named, which may be words.
    """
    steps = (
        without_prompts,
        with_statements,
        without_underlines,
        _as_full_screen,
        _as_lists,
        without_rules,
        _as_labelled,
        without_titles,
        without_numbers_line,
        _without_column_labels,
        _without_row_labels,
        with_cells,
    )
    return _after_steps(Table(with_plain_cells(sheet), named=named), steps)


def _after_steps(table: Candidate, steps: Sequence[_Step]) -> Iterator[Candidate]:
    """Follow every branch of the steps, until it has found rows or failed."""
    if isinstance(table, InputError) or table.rows or not steps:
        yield table
        return
    try:
        branches = steps[0](table)
    except InputError as error:
        branches = [error]
    for branch in branches:
        yield from _after_steps(branch, steps[1:])


def _as_full_screen(table: Table) -> list[Table]:
    return [full_screen_table(table.sheet) or table]


def _as_lists(table: Table) -> list[Table]:
    found = listed_table(table.sheet, table.named)
    if found is None:
        return [table]
    above = table.sheet[: table.sheet.numbers.index(found.sheet.numbers[0])]
    header, _ = above.split_header()
    total = table.mine_total if found.mine_total is None else found.mine_total
    return [replace(table, sheet=found.sheet, rows=found.rows, header=header, mine_total=total)]


def _as_labelled(table: Table) -> list[Table]:
    """Recognise a table that has labels for both its columns and its rows."""
    lines = table.sheet.lines
    if any(map(_SHORTENED_FRAME.match, lines[-3:])) and any(" ... " in f"{it} " for it in lines):
        raise table.sheet.error("this frame was printed with ... for a part: print its to_csv()")
    found = find_labelled(table.sheet, table.named)
    if found is None:
        return [table]
    header, _ = found.above.split_header()
    table = replace(table, sheet=found.sheet, rows=found.rows, header=header)
    if not found.labels_as_in_sapper:
        note = "the answer names a cell by a row letter and a column from 1, not by these labels"
        table = replace(table, notes=(note,))
    if header is None and (header := line_game_header(found)):
        return [replace(table, header=header, strict=True)]
    return [with_total_beside(table, found.above, found.below)]


def _without_column_labels(table: Table) -> list[Table]:
    """Take off column labels above or below rows that have no labels to match."""
    for row, rest, at_top in outer_lines(table.sheet):
        heading = heading_of(table.sheet.lines[row])
        if heading is None:
            continue
        sides = (len(heading.places),)
        if heading.first is None:  # Letters cannot be cells.
            return [replace(table, sheet=rest, sides=sides)]
        set_apart = table.has_heading and at_top
        if len(heading.places) >= (2 if set_apart else SURELY_LABELS):
            line = f"line {table.sheet.numbers[row]}"
            without = table.guessing(line, "labels", sheet=rest, sides=sides)
            return [without, table] if set_apart else [table, without]
    return [table]


def _without_row_labels(table: Table) -> list[Table]:
    found = without_row_labels(table.sheet, expected=bool(table.sides))
    if found is None:
        return [table]
    sheet, sure = found
    if sure:
        return [replace(table, sheet=sheet)]
    # Where the column labels begin with a 0 in the corner, there is one too many of them.
    sides = table.sides if len(sheet.lines) < SURELY_LABELS else ()
    return [table, table.guessing("the first column", "labels", sheet=sheet, sides=sides)]
