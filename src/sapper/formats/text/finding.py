"""The first stage: finding the table in a text, whatever its signs may mean.

The text goes through a list of steps. Some recognise a form that shows where its cells are:
Sapper's screens, lists, or labels on two sides. The others each take off one kind of thing that is
not cells. A step that cannot be sure returns a table for each case, and all of them go on.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from sapper.core.errors import InputError
from sapper.formats.text import captions, cells, labels, lists, markup, screens
from sapper.formats.text.table import Table

_Result = TypeVar("_Result")
_Step = Callable[[Table], list[Table]]

_STEPS = (
    screens.full_screen,
    markup.without_markup,
    screens.line_game,
    captions.with_statements,
    cells.not_a_cell_to_a_line,
    lists.in_brackets,
    labels.with_labels_on_two_sides,
    captions.without_titles,
    captions.without_numbers_line,
    cells.without_rules,
    labels.without_labels_on_one_side,
    cells.without_border,
    cells.split,
)


def in_each_table(text: Table, read: Callable[[Table], list[_Result]]) -> list[_Result]:
    """Return all that `read` finds in the ways to take a text as a table.

    If no way gives anything, raise the error of the first, which is the usual one.
    """
    errors = list[InputError]()

    def follow(table: Table, steps: Sequence[_Step]) -> Iterator[_Result]:
        try:
            if table.rows is None:
                for branch in steps[0](table):
                    yield from follow(branch, steps[1:])
            else:
                table.limit.check(max(map(len, table.rows), default=0), len(table.rows))
                yield from read(table)
        except InputError as error:
            errors.append(error)

    found = list(follow(text, _STEPS))
    if not found:
        raise [*errors, text.sheet.error("the size that is given is not the text's own")][0]
    return found
