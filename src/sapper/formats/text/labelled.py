"""Tables with labels on two sides, where a cell is known by the label that it stands under."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, takewhile
from typing import NamedTuple

from sapper.core.words import plural
from sapper.formats.sheet import FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.labels import (
    ROW_LABEL,
    SURELY_LABELS,
    WORD,
    Heading,
    aligned,
    heading_of,
    normal_label,
    row_labels,
    stops_short,
)
from sapper.formats.text.table import BLANK, as_row, as_sign, packed

_PROMPT_OR_HEADER = re.compile(r"[>:$/]|^\s*[0-9]+x[0-9]+\s*$")


class Labelled(NamedTuple):
    """The cells of a table with labels on two sides, and the lines before and after it."""

    above: Sheet
    sheet: Sheet
    rows: list[Sequence[str]]
    below: Sheet
    labels_as_in_sapper: bool  #: Whether columns count from 1, and rows down from A or 1.


class _Part(NamedTuple):
    """Some columns of a table, under a heading of their own."""

    sheet: Sheet  #: The rows' lines, with their labels blanked.
    heading: Heading  #: Its places are those of the cells on these lines.
    end: int  #: The line after the last row.
    labels_as_in_sapper: bool


def find_labelled(sheet: Sheet, named: Collection[str]) -> Labelled | None:
    """Return the last labelled table in a text. A wide one may be in parts, one below another."""
    for top in reversed(range(len(sheet.lines) - 1)):
        if parts := _parts_from(sheet, top, named):
            first, below = parts[0], sheet[parts[-1].end :]
            rows = _side_by_side(parts, named)
            return Labelled(sheet[:top], first.sheet, rows, below, first.labels_as_in_sapper)
    return None


def _side_by_side(parts: list[_Part], named: Collection[str]) -> list[Sequence[str]]:
    height = len(parts[0].sheet.lines)
    for part in parts:
        if len(part.sheet.lines) != height:
            problem = f"this part of the board does not have {plural(height, 'row')}"
            raise part.sheet.fault(0, problem)
    rows = zip(*(_cells(part, named) for part in parts), strict=True)
    return [packed(list(chain(*pieces))) for pieces in rows]


def _parts_from(sheet: Sheet, top: int, named: Collection[str]) -> list[_Part]:
    """Return the part whose heading is on a line, and those below whose columns count on."""
    parts, column = list[_Part](), None
    while top < len(sheet.lines) - 1 and (heading := heading_of(sheet.lines[top], column)):
        if _labels_touch_cells(sheet.lines[top + 1], heading):
            return _parts_from(_with_labels_apart(sheet, top, heading.start), top, named)
        if not (part := _part_at(sheet, top, heading, named)):
            break
        parts.append(part)
        if heading.first is None:
            break
        column, top = heading.first + len(heading.places), _next_filled(sheet, part.end)
    return parts


def _labels_touch_cells(first_row: str, heading: Heading) -> bool:
    """Return whether the first row's label stands right before its cells, as in `A001--`."""
    if not heading.run_together or len(heading.places) < SURELY_LABELS:
        return False
    label, cells = first_row[: heading.start], first_row[heading.start :]
    return label.lstrip() in ("0", "1", "A") and not is_prose(cells)


def _with_labels_apart(sheet: Sheet, top: int, start: int) -> Sheet:
    """Put a space before the first column, in the heading and in each row below it."""
    lines = sheet.lines
    rows = takewhile(lambda line: line.strip() and not is_prose(line[start:]), lines[top + 1 :])
    spaced = [f"{line[:start]} {line[start:]}" for line in (lines[top], *rows)]
    return sheet.with_lines([*lines[:top], *spaced, *lines[top + len(spaced) :]])


def _next_filled(sheet: Sheet, row: int) -> int:
    while row < len(sheet.lines) and is_blank(sheet.lines[row]):
        row += 1
    return row


def _line(sheet: Sheet, row: int) -> str:
    """Return a line, or an empty one beyond either end of the text."""
    return sheet.lines[row] if 0 <= row < len(sheet.lines) else ""


def _part_at(sheet: Sheet, top: int, heading: Heading, named: Collection[str]) -> _Part | None:
    """Return the part under a heading, unless its labels seem to be cells after all."""
    rows = _labelled_rows(sheet, top, heading.delimiter)
    if not rows:
        return None
    lines = [aligned(sheet.lines[row], heading.delimiter) for row in rows]
    label, end = normal_label(lines[0].split()[0]), rows[-1] + 1
    after = _line(sheet, end)
    # Letters leave no doubt, but numbers may be the cells of a plain position.
    lettered = label == "A" or heading.first is None
    among_rows = _holds_cells(_line(sheet, top - 1), heading) or _holds_cells(after, heading)
    if stops_short(label, len(rows)) or (among_rows and not lettered):
        return None
    as_in_sapper = label in ("A", "1") and heading.first not in (0, None)
    doubtful = label != "A" and heading.first in (0, 1, None)
    places = _cell_places(heading, lines, doubtful=doubtful, as_in_sapper=as_in_sapper)
    if not places:
        return None
    lines = [_without_label(line, places[-1], named) for line in lines]
    if _is_remark(lines[0], named):
        return None
    if _holds_cells(after, heading) and ROW_LABEL.match(after) and not heading_of(after):
        raise sheet.fault(end, "this row's label does not follow from the one above")
    found = Sheet(lines, [sheet.numbers[row] for row in rows], sheet.error)
    return _Part(found, heading._replace(places=places), end, as_in_sapper)


def _labelled_rows(sheet: Sheet, top: int, delimiter: str | None) -> list[int]:
    """Return the lines below a heading whose labels count on, also if they are double-spaced."""

    def label(row: int) -> str:
        words = aligned(_line(sheet, row), delimiter).split(maxsplit=1)
        return normal_label(words[0]) if words else ""

    first = _next_filled(sheet, top + 1)
    step = 2 if first == top + 2 and not label(first + 1) else 1
    rows = []
    for row, wanted in zip(count(first, step), row_labels(label(first)), strict=False):
        if label(row) != wanted:
            break
        rows.append(row)
    return rows


def _holds_cells(line: str, heading: Heading) -> bool:
    """Return whether a line beside a table is a row: not its heading again, or a mine total."""
    if is_blank(line) or is_prose(line) or _PROMPT_OR_HEADER.search(line):
        return False
    if len(heading.places) < 3:
        return True
    again = heading_of(line)
    tens = len(heading.places) >= 10 and not line.strip("0123456789 ")  # Of the column numbers.
    return not (line.strip(FILLER).isdigit() or tens or (again and again.start == heading.start))


def _is_remark(text: str, named: Collection[str]) -> bool:
    return is_prose(text) and not as_row(text.split(), named)


def _without_label(line: str, last_place: int, named: Collection[str]) -> str:
    """Return a row without its label, which may stand on both sides, or a remark at its right."""
    label = line.split()[0]
    line = line.replace(label, " " * len(label), 1)
    cells, beyond = line[: last_place + 1], line[last_place + 1 :]
    remark = beyond.startswith("  ") and _is_remark(beyond, named)
    label_again = beyond.startswith(" ") and beyond.strip() == label
    return cells if remark or label_again else line


def _cell_places(
    heading: Heading, lines: list[str], *, doubtful: bool, as_in_sapper: bool
) -> list[int]:
    """Return where on a line each column's cell stands; nothing if this is a plain position.

    The labels are `doubtful` if they could be cells.
    """
    places = heading.places
    label_end = len(lines[0]) - len(lines[0].lstrip()) + 1
    if heading.start > label_end:
        # The narrowest tables need a wider margin to be told from cells that are spaced out.
        narrow = doubtful and heading.first == 1 and len(places) < 3
        return [] if narrow and places[0] - label_end != 2 else places
    # The heading begins above the row labels. Either it is the first row of a plain position...
    if doubtful:
        used = {sign.start() for line in lines for sign in re.finditer(r"\S", line)}
        if used <= set(places) or len(places) < 3:
            return []
        cells = (line.split()[1:] for line in lines)
        full = all(len("".join(it) if heading.run_together else it) == len(places) for it in cells)
        if not full and (heading.run_together or not as_in_sapper):
            return []
    # ...or copying began at the first column's label, so that its line has lost its indent.
    pitch = places[1] - places[0] if len(places) > 1 else 2
    return [place - places[0] + label_end + pitch for place in places]


def _cells(part: _Part, named: Collection[str]) -> list[Sequence[str]]:
    """Return each row's signs, with a blank under each label that has no cell below it."""
    rows: list[Sequence[str]] = []
    places, run_together = part.heading.places, part.heading.run_together
    for row, line in enumerate(part.sheet.lines):
        words = line.split()
        signs = as_row(words, named)
        # Where cells run together, each character is one; but `-1` among blank cells is not two.
        if signs is None or run_together or (len(words) == 1 and len(places) > 1):
            signs = "".join(words)
        if len(signs) == len(places):  # With no blank cell, the spacing does not matter.
            rows.append(signs)
            continue
        cells = dict(_placed_signs(line, named, by_words=not run_together))
        if stray := cells.keys() - set(places):
            raise part.sheet.fault(row, "this cell stands under no column number", min(stray))
        rows.append([cells.get(place, BLANK) for place in places])
    return rows


def _placed_signs(
    line: str, named: Collection[str], *, by_words: bool
) -> Iterator[tuple[int, str]]:
    """Yield the place where each cell on a line ends, and its sign."""
    for word in WORD.finditer(line):
        if by_words and (sign := as_sign(word[0], named)):
            yield word.end() - 1, sign
        else:
            yield from enumerate(word[0], word.start())
