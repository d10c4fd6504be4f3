"""Charts made of characters: a sparkline, a gauge, and columns with labelled axes."""

from collections.abc import Iterator, Sequence
from math import ceil

from sapper.drawing.tables import Line

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HEIGHT = 3
_WIDEST_COLUMN = 3


def bar_chart(values: Sequence[float]) -> str:
    """Return a sparkline: a bar for each value, on a scale from zero to the largest."""
    largest = max(values, default=0) or 1
    return "".join(_EIGHTHS[1 + round(7 * value / largest)] for value in values)


def gauge(share: float, width: int) -> str:
    """Return a bar of `width` characters, of which this share is filled."""
    return ("■" * round(share * width)).ljust(width, "·")


def plot(
    title: str, values: Sequence[float | None], ends: tuple[str, str], width: int, decimals: int = 2
) -> list[Line]:
    """Return a title, the chart, and the names of its two ends. Every line is `width` long.

    None leaves a gap. Where there is no room for a column each, neighbours are averaged. The
    lowest column is the least value, not zero, so that small changes show.
    """
    margin = len(f"{max(filter(None, values), default=0):.{decimals}f}") + 1
    room = max(width - margin, 1)
    columns = _merged(values, room)
    each = min(room // max(len(columns), 1), _WIDEST_COLUMN)
    first, last = ends
    axis = f"{first} "
    if last != first:
        axis += last.rjust(each * len(columns) - len(axis))
    rows: list[Line] = [
        [(f"{label} ".rjust(margin), "faint"), (bars.ljust(room), "chart")]
        for label, bars in _rows(columns, each, decimals)
    ]
    return [[(title.ljust(width), "key")], *rows, [((" " * margin + axis).ljust(width), "faint")]]


def _rows(columns: Sequence[float | None], each: int, decimals: int) -> Iterator[tuple[str, str]]:
    """Yield each row's label and bars, from the top. A column is `each` characters wide."""
    known = [value for value in columns if value is not None]
    low, high = min(known, default=0), max(known, default=0)
    heights = [0 if value is None else _eighths(value, low, high) for value in columns]
    labels = {_HEIGHT - 1: f"{high:.{decimals}f}", 0: f"{low:.{decimals}f}"} if known else {}
    for row in reversed(range(_HEIGHT)):
        eighths = (max(0, min(height - 8 * row, 8)) for height in heights)
        yield labels.get(row, ""), "".join(_EIGHTHS[count] * each for count in eighths)


def _merged(values: Sequence[float | None], room: int) -> list[float | None]:
    """Average runs of values, so that at most `room` are left."""
    size = ceil(len(values) / room) or 1
    groups = (values[start : start + size] for start in range(0, len(values), size))
    known = ([value for value in group if value is not None] for group in groups)
    return [sum(group) / len(group) if group else None for group in known]


def _eighths(value: float, low: float, high: float) -> int:
    """Return a column's height in eighths of a line. The lowest value gets one."""
    share = (value - low) / (high - low) if high > low else 1
    return 1 + round(share * (8 * _HEIGHT - 1))
