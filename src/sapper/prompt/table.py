"""A board as a table of text, which `sapper solve` can read back."""

from collections.abc import Callable, Sequence


def draw_table(
    rows: Sequence[Sequence[str]],
    row_label: Callable[[int], str],
    *,
    paint_label: Callable[[str], str] = str,
    columns: range | None = None,
) -> list[str]:
    """A line of column numbers, then each row after its label, `row_label(row)` from row 0.

    Each cell is one column wide, whatever colour codes it carries, and stands under the last digit
    of its column's number. Every line is as wide as the others, so a blank cell is never lost.
    `paint_label` may colour the labels and the numbers; `columns` draws only a part of the board.
    """
    columns = columns or range(len(rows[0]))
    margin, gap = len(row_label(len(rows) - 1)), " " * len(str(len(rows[0])))
    numbers = "".join(str(col + 1).rjust(len(gap) + 1) for col in columns)
    lines = [" " * (margin + 1) + paint_label(numbers)]
    for row, cells in enumerate(rows):
        label = paint_label(row_label(row).rjust(margin))
        lines.append(f"{label} {gap}{gap.join(cells[columns.start : columns.stop])}")
    return lines


def table_size(width: int, height: int, row_label: Callable[[int], str]) -> tuple[int, int]:
    """The columns and lines that the table of a board this size takes."""
    return len(row_label(height - 1)) + 1 + width * (len(str(width)) + 1), height + 1


def table_parts(width: int, height: int, row_label: Callable[[int], str], room: int) -> list[range]:
    """A board's columns, in as few even parts as it takes for each to fit `room` characters."""
    step = len(str(width)) + 1
    margin = table_size(width, height, row_label)[0] - width * step
    parts = -(-width // max(1, (room - margin) // step))
    each = -(-width // parts)
    return [range(start, min(start + each, width)) for start in range(0, width, each)]
