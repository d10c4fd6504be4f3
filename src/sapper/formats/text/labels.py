"""Tables with labels for their columns and rows: numbers from 0 or 1, or letters."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice, takewhile
from typing import NamedTuple

from sapper.core.grid import row_name
from sapper.core.words import plural
from sapper.formats.sheet import DELIMITERS, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.table import BLANK, FIELD, as_row, as_sign, packed

_WORD = re.compile(r"\S+")
_NUMBERED = re.compile(r"([A-Za-z]+_?)?([0-9]{1,9})(?:[:)]|\.0+|E\+00)?")
_CORNER = re.compile(r"^([\s|\"]*)(Unnamed: 0|[^\s,;|\"0-9]{1,7})(?=[\s,;|\"])")
_RUN_TOGETHER = re.compile(r"012[0-9]*|123[0-9]*|ABC[A-Z]*|abc[a-z]*")
_ROW_LABEL = re.compile(r"([\s|]*)\"?([A-Za-z]{1,2}|[0-9]{1,9})\"?([:)]| *[,;|\t]| |$)")
_FIELD_WIDTH = 9
_SURELY_LABELS = 4  # No row of a board counts up this far: its corner would be too high a number.


class Heading(NamedTuple):
    """A line of column labels."""

    places: list[int]  #: Where each label ends, on the line as `_aligned` gives it.
    start: int  #: Where the first begins.
    first: int | None  #: The first column's number; None for letters, or names such as `c1`.
    delimiter: str | None
    run_together: bool


class Labelled(NamedTuple):
    """The cells of a table with labels on two sides, and the lines before and after it."""

    above: Sheet
    sheet: Sheet
    rows: list[Sequence[str]]
    below: Sheet
    named_as_sapper: bool  #: Whether columns count from 1 and rows from A or 1, downwards.


class _Part(NamedTuple):
    """Lines with their labels blanked, and the place on them of each column's cell."""

    sheet: Sheet
    heading: Heading
    end: int
    usual: bool


def heading_of(line: str, first: int | None = None) -> Heading | None:
    """Return the column labels that a line consists of, if they count from `first`, 0, 1 or A."""
    heading = _heading(line, first)
    if heading or not (corner := _CORNER.match(line)):
        return heading
    # Something may stand in the corner, such as `y/x`. A lone `#` there could be a cell.
    heading = _heading(corner[1] + " " * len(corner[2]) + line[corner.end() :], first)
    least = _SURELY_LABELS if len(corner[2]) == 1 or not is_prose(corner[2]) else 2
    return heading if heading and len(heading.places) >= least else None


def find_labelled(sheet: Sheet, named: Collection[str]) -> Labelled | None:
    """Return the last labelled table in a text. A wide one may be in parts, one below another."""
    for top in reversed(range(len(sheet.lines) - 1)):
        if parts := _parts_from(sheet, top, named):
            first = parts[0].sheet
            for part in parts:
                if len(part.sheet.lines) != len(first.lines):
                    rows = plural(len(first.lines), "row")
                    raise part.sheet.fault(0, f"this part of the board does not have {rows}")
            pieces = zip(*(_cells(part, named) for part in parts), strict=True)
            cells = [packed([sign for piece in row for sign in piece]) for row in pieces]
            return Labelled(sheet[:top], first, cells, sheet[parts[-1].end :], parts[0].usual)
    return None


def without_row_labels(sheet: Sheet, *, expected: bool) -> tuple[Sheet, bool] | None:
    """Return rows without the labels that begin them, and whether those could not be cells.

    None if they have none, or if there are too few rows to tell and labels are not `expected`.
    """
    rows = [row for row, line in enumerate(sheet.lines) if not is_blank(line)]
    found = _ROW_LABEL.match(sheet.lines[rows[0]]) if len(rows) > 1 else None
    matches = []
    for row, label in zip(rows, _row_labels(found[2]) if found else (), strict=False):
        if not (match := _ROW_LABEL.match(sheet.lines[row])) or _plain(match[2]) != label:
            return None
        matches.append(match)
    if not found or len(matches) < len(rows) or not _reaches_start(found[2], len(rows)):
        return None
    sure = found[2].isalpha() or found[3] in (":", ")")
    rest = FIELD.findall(found.string[found.end() :])
    set_apart = as_row(rest) is None or found.string.count(found[3].strip() or "\n") == 1
    if not (sure or expected) and len(rows) < _SURELY_LABELS - set_apart:
        return None
    lines, widest = list(sheet.lines), max(match.end() for match in matches)
    padded = not any(match.string[match.end() : widest].strip() for match in matches)
    for row, match in zip(rows, matches, strict=True):
        lines[row] = lines[row][match.end() - match[3].endswith("|") :]
        if padded and not match[3].strip():  # The cells must stay in line.
            lines[row] = match.string[widest:]
        lines[row] = (
            lines[row][1:] if lines[row].count("|") == 1 == lines[row].find("|") + 1 else lines[row]
        )
    return sheet.with_lines(lines), sure


def _plain(label: str) -> str:
    """Return a label as `_row_labels` spells it."""
    numbered = _NUMBERED.fullmatch(label)
    return str(int(numbered[2])) if numbered else label.rstrip(":)").upper()


def _row_labels(first: str) -> Iterator[str]:
    """Yield the labels that follow from the first: letters, or numbers that count up or down."""
    first = _plain(first)
    if first == "A":
        yield from map(row_name, count())
    elif first.isascii() and first.isdigit() and len(first) < 10:
        number = int(first)
        yield from map(str, count(number) if number < 2 else range(number, -1, -1))


def _reaches_start(first: str, rows: int) -> bool:
    """Whether labels that count down get as far as 1."""
    return not _plain(first).isdigit() or int(_plain(first)) <= rows


def _counts(names: list[str], first: int | None) -> bool:
    """Whether names count up. Numbers may share a prefix, or show only their last digit."""
    if names and names[0] in ("A", "a") and first is None:
        return len(names) > 1 and all(it.upper() == row_name(col) for col, it in enumerate(names))
    found = [_NUMBERED.fullmatch(name) for name in names]
    if not found or not found[0] or (len(names) == 1 and names[0] != str(first or 1)):
        return False
    prefix, start = found[0][1], int(found[0][2])
    return start in ((0, 1) if first is None else (first,)) and all(
        it and it[1] == prefix and int(it[2]) in (number, number % 10)
        for number, it in enumerate(found, start)
    )


def _heading(line: str, first: int | None) -> Heading | None:
    # A few labels first: on a wide board, that rules out most lines at once.
    few = [word[0] for word in islice(FIELD.finditer(line), 5)]
    if len(few) != 1 and not _counts(few, first):
        return None
    delimiter = next((sign for sign in DELIMITERS if sign in line), None)
    words = FIELD.findall(line)
    together = len(words) == 1 and first is None and bool(_RUN_TOGETHER.fullmatch(words[0]))
    if delimiter and (together or any(" " in it.strip() for it in line.split(delimiter))):
        delimiter = None  # The bars of a frame, which do not part every cell from the next.
    names = list(words[0]) if together else words
    if not _counts(names, first):
        return None
    spans = [word.span() for word in _WORD.finditer(_aligned(line, delimiter))]
    if len(spans) != len(words):
        return None
    places = list(range(*spans[0])) if together else [end - 1 for _, end in spans]
    number = int(_plain(names[0])) if names[0][0].isdigit() else None
    return Heading(places, spans[0][0], number, delimiter, together)


def _aligned(line: str, delimiter: str | None) -> str:
    """Return a line of a spreadsheet or a frame as a screen would show it, with only spaces."""
    if delimiter is None or (delimiter == "|" and "|" not in line):
        return line.replace("|", " ")
    return "".join(f" {field.strip(FILLER):>{_FIELD_WIDTH}}" for field in line.split(delimiter))


def _parts_from(sheet: Sheet, top: int, named: Collection[str]) -> list[_Part]:
    parts, column = list[_Part](), None
    while top < len(sheet.lines) - 1 and (heading := heading_of(sheet.lines[top], column)):
        if _is_glued(sheet, top, heading):
            return _parts_from(_unglued(sheet, top, heading.start), top, named)
        if not (part := _part_at(sheet, top, heading, named)):
            break
        parts.append(part)
        if heading.first is None:
            break
        column, top = heading.first + len(heading.places), _next_filled(sheet, part.end)
    return parts


def _is_glued(sheet: Sheet, top: int, heading: Heading) -> bool:
    """Whether the first row's label stands right before its cells, as in `1001--`."""
    row = sheet.lines[top + 1]
    label = "" if is_prose(row[heading.start :]) else row[: heading.start]
    return (
        heading.run_together
        and len(heading.places) >= _SURELY_LABELS
        and label.lstrip() in ("0", "1", "A")
    )


def _unglued(sheet: Sheet, top: int, start: int) -> Sheet:
    below = takewhile(
        lambda line: line.strip() and not is_prose(line[start:]), sheet.lines[top + 1 :]
    )
    parted = [f"{line[:start]} {line[start:]}" for line in (sheet.lines[top], *below)]
    return sheet.with_lines([*sheet.lines[:top], *parted, *sheet.lines[top + len(parted) :]])


def _next_filled(sheet: Sheet, row: int) -> int:
    while row < len(sheet.lines) and is_blank(sheet.lines[row]):
        row += 1
    return row


def _part_at(sheet: Sheet, top: int, heading: Heading, named: Collection[str]) -> _Part | None:
    rows = _labelled_rows(sheet, top, heading.delimiter)
    if not rows:
        return None
    lines = [_aligned(sheet.lines[row], heading.delimiter) for row in rows]
    label, end = _plain(lines[0].split()[0]), rows[-1] + 1
    beside = [*sheet.lines[max(top - 1, 0) : top], *sheet.lines[end : end + 1]]
    # Letters leave no doubt, but numbers may be the cells of a plain position.
    lettered = label == "A" or heading.first is None
    if not _reaches_start(label, len(rows)) or (
        not lettered and any(_is_bare_row(line, heading) for line in beside)
    ):
        return None
    usual = label in ("A", "1") and heading.first not in (0, None)
    doubtful = label != "A" and heading.first in (0, 1, None)
    places = _cell_places(heading, lines, doubtful=doubtful, usual=usual)
    lines = [_unlabelled(line, places[-1], named) for line in lines] if places else []
    if not lines or (is_prose(lines[0]) and not as_row(lines[0].split(), named)):
        return None
    after = "".join(sheet.lines[end : end + 1])
    if _is_bare_row(after, heading) and _ROW_LABEL.match(after) and not heading_of(after):
        raise sheet.fault(end, "this row's label does not follow from the one above")
    found = Sheet(lines, [sheet.numbers[row] for row in rows], sheet.error)
    return _Part(found, heading._replace(places=places), end, usual)


def _labelled_rows(sheet: Sheet, top: int, delimiter: str | None) -> list[int]:
    """Return the lines below a heading whose labels count on, also if they are double-spaced."""

    def label(row: int) -> str:
        words = _aligned("".join(sheet.lines[row : row + 1]), delimiter).split(maxsplit=1)
        return _plain(words[0]) if words else ""

    first = _next_filled(sheet, top + 1)
    step = 2 if first == top + 2 and not label(first + 1) else 1
    rows = []
    for row, wanted in zip(count(first, step), _row_labels(label(first)), strict=False):
        if label(row) != wanted:
            break
        rows.append(row)
    return rows


def _is_bare_row(line: str, heading: Heading) -> bool:
    """Whether a line beside a table holds cells; and not its heading again, or a mine total."""
    if is_blank(line) or is_prose(line) or re.search(r"[>:$/]|^\s*[0-9]+x[0-9]+\s*$", line):
        return False
    if len(heading.places) < 3:
        return True
    again = heading_of(line)
    tens = len(heading.places) >= 10 and not line.strip("0123456789 ")
    return not (line.strip(FILLER).isdigit() or tens or (again and again.start == heading.start))


def _unlabelled(line: str, last_place: int, named: Collection[str]) -> str:
    """Return a row without its label, which may stand on both sides, or a remark at its right."""
    label = line.split()[0]
    line = line.replace(label, " " * len(label), 1)
    beyond = line[last_place + 1 :]
    remark = beyond.startswith("  ") and is_prose(beyond) and not as_row(beyond.split(), named)
    if remark or (beyond.startswith(" ") and beyond.strip() == label):
        return line[: last_place + 1]
    return line


def _cell_places(heading: Heading, lines: list[str], *, doubtful: bool, usual: bool) -> list[int]:
    """Return where on a line each column's cell stands; nothing if this is a plain position."""
    places = heading.places
    label_end = len(lines[0]) - len(lines[0].lstrip()) + 1
    if heading.start > label_end:
        # The narrowest tables need a wider margin to be told from cells that are spaced out.
        narrow = doubtful and heading.first == 1 and len(places) < 3
        return [] if narrow and places[0] - label_end != 2 else places
    if doubtful:
        used = {sign.start() for line in lines for sign in re.finditer(r"\S", line)}
        sizes = {
            len("".join(words[1:]) if heading.run_together else words[1:])
            for words in map(str.split, lines)
        }
        full = sizes == {len(places)}
        if (
            used <= set(places)
            or len(places) < 3
            or not (full or (usual and not heading.run_together))
        ):
            return []
    # Copying began at the first column's label, so its line has lost its indent.
    pitch = places[1] - places[0] if len(places) > 1 else 2
    return [place - places[0] + label_end + max(pitch, 1) for place in places]


def _cells(part: _Part, named: Collection[str]) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = []
    places = part.heading.places
    for row, line in enumerate(part.sheet.lines):
        words = line.split()
        signs = as_row(words, named)
        # Where cells run together, each character is one; but `-1` among blank cells is not two.
        if signs is None or len(words) == 1 != len(places) or part.heading.run_together:
            signs = "".join(words)
        if len(signs) == len(places):  # With no blank cell, the spacing does not matter.
            rows.append(signs)
        else:
            cells = dict(_placed(line, named, whole=not part.heading.run_together))
            if stray := cells.keys() - set(places):
                raise part.sheet.fault(row, "this cell stands under no column number", min(stray))
            rows.append([cells.get(place, BLANK) for place in places])
    return rows


def _placed(line: str, named: Collection[str], *, whole: bool) -> Iterator[tuple[int, str]]:
    """Yield each cell on a line, after the place where it ends."""
    for word in _WORD.finditer(line):
        if whole and (sign := as_sign(word[0], named)):
            yield word.end() - 1, sign
        else:
            yield from enumerate(word[0], word.start())
