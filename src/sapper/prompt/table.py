"""A board as a table of text, which `sapper solve` can read back."""

from collections.abc import Callable, Sequence


def draw_table(rows: Sequence[Sequence[str]], row_label: Callable[[int], str]) -> list[str]:
    """A line of column numbers, then each row after its label, `row_label(row)` from row 0.

    Each cell is one column wide, whatever colour codes it carries, and stands under the last digit
    of its column's number. Every line is as wide as the others, so a blank cell is never lost.
    """
    width = len(rows[0])
    margin, gap = len(row_label(len(rows) - 1)), " " * len(str(width))
    numbers = "".join(str(col + 1).rjust(len(gap) + 1) for col in range(width))
    return [
        " " * (margin + 1) + numbers,
        *(f"{row_label(row):>{margin}} {gap}{gap.join(cells)}" for row, cells in enumerate(rows)),
    ]


def table_size(width: int, height: int, row_label: Callable[[int], str]) -> tuple[int, int]:
    """The columns and lines that the table of a board this size takes."""
    return len(row_label(height - 1)) + 1 + width * (len(str(width)) + 1), height + 1
