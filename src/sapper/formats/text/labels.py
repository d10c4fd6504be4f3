"""Recognising the labels of columns and rows: numbers from 0 or 1, or letters."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from sapper.core.grid import row_name
from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.table import FIELD, as_row

#: No row of a board counts up this far: its corner would be too high a number.
SURELY_LABELS = 4
WORD = re.compile(r"\S+")
#: What comes before a row's label, the label, and what parts it from the cells.
ROW_LABEL = re.compile(
    r"[\s|]*\"?(?P<label>[A-Za-z]{1,2}|[0-9]{1,9})\"?(?P<separator>[:)]| *[,;|\t]| |$)"
)

_NUMBERED = re.compile(r"(?P<prefix>[A-Za-z]+_?)?(?P<number>[0-9]{1,9})(?:[:)]|\.0+|E\+00)?")
_CORNER = re.compile(r"^([\s|\"]*)(Unnamed: 0|[^\s,;|\"0-9]{1,7})(?=[\s,;|\"])")
_RUN_TOGETHER = re.compile(r"012[0-9]*|123[0-9]*|ABC[A-Z]*|abc[a-z]*")
_FIELD_WIDTH = 9


class Heading(NamedTuple):
    """A line of column labels."""

    places: list[int]  #: Where each label ends, on the line as `aligned` gives it.
    start: int  #: Where the first begins.
    first: int | None  #: The first column's number; None for letters, or names such as `c1`.
    delimiter: str | None
    run_together: bool  #: Whether nothing parts the labels, as in `12345`.


def heading_of(line: str, first: int | None = None) -> Heading | None:
    """Return the column labels that a line consists of, if they count from `first`, 0, 1 or A."""
    heading = _heading(line, first)
    if heading or not (corner := _CORNER.match(line)):
        return heading
    # Something may stand in the corner, such as `y/x`. A lone `#` there could be a cell.
    indent, word = corner.groups()
    heading = _heading(indent + " " * len(word) + line[corner.end() :], first)
    least = 2 if len(word) > 1 and is_prose(word) else SURELY_LABELS
    return heading if heading and len(heading.places) >= least else None


def _heading(line: str, first: int | None) -> Heading | None:
    # A few labels first: on a wide board, that rules out most lines at once.
    few = [word[0] for word in islice(FIELD.finditer(line), 5)]
    if len(few) != 1 and not _counts_up(few, first):
        return None
    delimiter = next((sign for sign in DELIMITERS if sign in line), None)
    words = FIELD.findall(line)
    together = len(words) == 1 and first is None and bool(_RUN_TOGETHER.fullmatch(words[0]))
    if delimiter and (together or any(" " in field.strip() for field in line.split(delimiter))):
        delimiter = None  # The bars of a frame, which do not part every cell from the next.
    names = list(words[0]) if together else words
    if not _counts_up(names, first):
        return None
    spans = [word.span() for word in WORD.finditer(aligned(line, delimiter))]
    if len(spans) != len(words):
        return None
    places = list(range(*spans[0])) if together else [end - 1 for _, end in spans]
    number = int(normal_label(names[0])) if names[0][0].isdigit() else None
    return Heading(places, spans[0][0], number, delimiter, together)


def _counts_up(names: list[str], first: int | None) -> bool:
    """Return whether names count up. Numbers may share a prefix, or show only their last digit."""
    if not names:
        return False
    if names[0] in ("A", "a") and first is None:
        in_order = all(name.upper() == row_name(col) for col, name in enumerate(names))
        return len(names) > 1 and in_order
    leading = _NUMBERED.fullmatch(names[0])
    if not leading or (len(names) == 1 and names[0] != str(first or 1)):
        return False
    start = int(leading["number"])
    if start not in ((0, 1) if first is None else (first,)):
        return False
    return all(
        name and name["prefix"] == leading["prefix"] and int(name["number"]) in (n, n % 10)
        for n, name in enumerate(map(_NUMBERED.fullmatch, names), start)
    )


def aligned(line: str, delimiter: str | None) -> str:
    """Return a line of a spreadsheet or a frame as a screen would show it, with only spaces."""
    if delimiter is None or (delimiter == "|" and "|" not in line):
        return line.replace("|", " ")
    return "".join(f" {field.strip(FILLER):>{_FIELD_WIDTH}}" for field in line.split(delimiter))


def normal_label(label: str) -> str:
    """Return a label as a bare number or in capitals: `r03:` is `3`, and `b)` is `B`."""
    numbered = _NUMBERED.fullmatch(label)
    return str(int(numbered["number"])) if numbered else label.rstrip(":)").upper()


def row_labels(first: str) -> Iterator[str]:
    """Yield the normal labels from the first on: letters, or numbers that count up or down."""
    first = normal_label(first)
    if first == "A":
        yield from map(row_name, count())
    elif first.isascii() and first.isdigit() and len(first) < 10:
        number = int(first)
        yield from map(str, count(number) if number < 2 else range(number, -1, -1))


def stops_short(first: str, rows: int) -> bool:
    """Return whether labels that count down from `first` end before they reach 1."""
    label = normal_label(first)
    return label.isdigit() and int(label) > rows


def without_row_labels(sheet: Sheet, *, expected: bool) -> tuple[Sheet, bool] | None:
    """Return rows without the labels that begin them, and whether those surely are labels.

    None if they have none, or if there are too few rows to tell and labels are not `expected`.
    """
    labels = _leading_labels(sheet)
    if not labels:
        return None
    first = next(iter(labels.values()))
    line, separator = first.string, first["separator"].strip()
    sure = first["label"].isalpha() or separator in (":", ")")
    # A label stands out if the cells after it run together, or are parted in another way.
    run_together = as_row(FIELD.findall(line[first.end() :])) is None
    stands_out = run_together or (separator and line.count(separator) == 1)
    least_rows = SURELY_LABELS - 1 if stands_out else SURELY_LABELS
    if not (sure or expected) and len(labels) < least_rows:
        return None
    return _with_labels_removed(sheet, labels), sure


def _leading_labels(sheet: Sheet) -> dict[int, re.Match[str]]:
    """Return the label on each line that is not blank, if there are several and they count on."""
    rows = [row for row, line in enumerate(sheet.lines) if not is_blank(line)]
    first = ROW_LABEL.match(sheet.lines[rows[0]]) if len(rows) > 1 else None
    if not first or stops_short(first["label"], len(rows)):
        return {}
    labels, wanted = {}, row_labels(first["label"])
    for row in rows:
        label = ROW_LABEL.match(sheet.lines[row])
        if not label or normal_label(label["label"]) != next(wanted, None):
            return {}
        labels[row] = label
    return labels


def _with_labels_removed(sheet: Sheet, labels: dict[int, re.Match[str]]) -> Sheet:
    lines, widest = list(sheet.lines), max(label.end() for label in labels.values())
    padded = not any(label.string[label.end() : widest].strip() for label in labels.values())
    for row, label in labels.items():
        if padded and not label["separator"].strip():  # The cells must stay in line.
            cells = label.string[widest:]
        else:
            cells = label.string[label.end() :]
        if label["separator"].endswith("|"):
            cells = f"|{cells}"
        # A first bar stays only as the side of a frame, or among bars between the cells.
        lines[row] = cells.removeprefix("|") if cells.count("|") == 1 else cells
    return sheet.with_lines(lines)
