"""Labels of columns and rows: numbers from 0 or 1, or letters.

Letters are surely labels. So are numbers that count to 4, since no corner of a board shows a 4.
Smaller numbers may be cells, and then the text is taken both ways.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from sapper.core.errors import InputError
from sapper.core.grid import parse_cell
from sapper.core.words import plural
from sapper.formats.sheet import DELIMITERS, FIELD, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.captions import holds_cells, with_numbers
from sapper.formats.text.table import BLANK, SECOND_BOARD, STROKES, Table, as_row, as_sign, packed

_SURE = 4
_NAME = (
    r"(?:\*\*|\[(?=\w+\]))?(?P<label>(?:[A-Za-z]+_?)?(?P<number>[0-9]{1,9})|[A-Za-z]{1,3})"
    r"(?:\*\*|\.0+|E\+00)?(?P<mark>[:)\]])?"
)
_COLUMN_LABEL = re.compile(_NAME)
_ROW_LABEL = re.compile(rf"[ |\"]*{_NAME}\"?(?: *(?P<delimiter>[,;|\t])| |$|(?<=[:)\]]))")
_RUN_TOGETHER = re.compile(r"012[0-9]*|123[0-9]*|ABC[A-Z]*|abc[a-z]*")
_SHORTENED_FRAME = re.compile(r"\[[0-9]+ rows x [0-9]+ columns\]")
_OTHER_NAMES = "the answer names a cell by a row letter and a column from 1, not by these labels"


class Heading(NamedTuple):
    """A line of column labels."""

    spans: list[tuple[int, int]]  #: Where each label begins and ends.
    first: int  #: The first column's number. `A` is 1.
    lettered: bool

    @property
    def last(self) -> int:
        """The last column's number."""
        return self.first + len(self.spans) - 1


class Labelled(NamedTuple):
    """The cells of a table with labels on two sides."""

    lines: list[int]  #: The line of each row.
    rows: list[Sequence[str]]
    used: set[int]  #: All of its lines, those of the headings too.
    sure: bool  #: Whether the labels cannot be cells.
    as_in_sapper: bool  #: Whether columns count from 1, and rows down from A or 1.


def with_labels_on_two_sides(table: Table) -> list[Table]:
    """Recognise a table that has labels for both its columns and its rows."""
    sheet = table.sheet
    if any(map(_SHORTENED_FRAME.match, sheet.lines[-3:])) and sheet.holds(" ... "):
        raise sheet.error("this frame was printed with ... for a part: print its to_csv()")
    each = labelled_tables(sheet, table.named)
    if (found := next(each, None)) is None:
        return [table]
    if found.sure and (second := next(each, None)):
        raise sheet.fault(min(second.used), SECOND_BOARD)
    notes = () if found.as_in_sapper else (_OTHER_NAMES,)
    tables = [replace(table, sheet=sheet.only(found.lines), rows=found.rows, notes=notes)]
    for row, line in enumerate(sheet.lines):
        may_be_row = holds_cells(line, table.named) or (not found.sure and "- -" in line)
        if row not in found.used and may_be_row:
            tables = [it for one in tables for it in with_numbers(one, line)]
            if found.sure and not tables:
                raise sheet.fault(row, "this row's label does not follow, and one board is wanted")
    return tables if found.sure else [*tables, table]


def labelled_tables(sheet: Sheet, named: Collection[str]) -> Iterator[Labelled]:
    """Yield each table with labels on two sides. A wide one may be in parts, one below another."""
    # Rows have labels, so any line that is blank or only strokes can be passed over.
    rows = [
        row for row, it in enumerate(sheet.lines) if not (is_blank(it) or STROKES.fullmatch(it))
    ]
    at = 0
    while at < len(rows):
        heading = _heading_of(sheet.lines[rows[at]])
        found = heading and _part(sheet, rows, at, heading, named)
        at += 1
        while heading and found:
            while at < len(rows) and rows[at] in found.used:
                at += 1
            more = at < len(rows) and _heading_of(sheet.lines[rows[at]], heading.last + 1)
            if not (more and (part := _part(sheet, rows, at, more, named))):
                yield found
                break
            if len(part.rows) != len(found.rows):
                problem = f"this part of the board does not have {plural(len(found.rows), 'row')}"
                raise sheet.fault(part.lines[0], problem)
            joined = [packed(chain(*pair)) for pair in zip(found.rows, part.rows, strict=True)]
            heading, found = more, found._replace(rows=joined, used=found.used | part.used)


def _labels_beside(
    sheet: Sheet, rows: list[int], at: int, heading: Heading
) -> dict[int, re.Match[str]]:
    """Return the labels of the rows below the heading on line `rows[at]`, or else above it."""
    top, start = sheet.lines[rows[at]], heading.spans[0][0]
    run_together = start > 0 and heading.spans[-1][1] - start == len(heading.spans) > 2

    def parted(line: str) -> str:
        # In `A001-`, only the heading shows where the label ends.
        if run_together and line[:start].lstrip().isalnum():
            return f"{line[:start]}|{line[start:]}"
        return "" if line == top else line

    def along(places: range) -> dict[int, re.Match[str]]:
        return _counting((rows[it], parted(sheet.lines[rows[it]])) for it in places)

    if below := along(range(at + 1, len(rows))):
        return below
    above = along(range(at - 1, -1, -1))
    return dict(sorted(above.items())) if len(above) > 1 else {}  # One may be a title: `A board`.


def _part(
    sheet: Sheet, rows: list[int], at: int, heading: Heading, named: Collection[str]
) -> Labelled | None:
    """Return the table whose heading is on line `rows[at]`, if there are labelled rows for it."""
    if not (labels := _labels_beside(sheet, rows, at, heading)):
        return None
    top, start, first = sheet.lines[rows[at]], heading.spans[0][0], next(iter(labels.values()))
    highest = max(heading.last, *map(_number, labels.values()))
    sure = heading.lettered or not first["number"] or highest >= _SURE
    indented = start >= first.end("label") or top[:start].strip(' "|') != ""
    if not indented and (heading.first, _number(first)) == (0, 1) and heading.last >= _SURE:
        # A 0 may stand in the corner; or else only the columns have labels.
        heading, indented, sure = Heading(heading.spans[1:], 1, False), True, False
    if not sure and len(labels) < 2:
        return None
    try:
        cells = _cells(sheet, labels, _over(first, heading, indented, sure), named)
    except InputError:
        if sure and indented:
            raise
        return None
    as_in_sapper = not heading.lettered and heading.first > 0 and _number(first) == 1
    used = {rows[at], *labels, *_more_of_heading(sheet, rows, at, heading, len(labels))}
    return Labelled(list(labels), cells, used, sure, as_in_sapper)


def _more_of_heading(
    sheet: Sheet, rows: list[int], at: int, heading: Heading, height: int
) -> list[int]:
    """Return the lines that hold a heading's tens, or that repeat it above or below the table."""
    above, below = rows[max(at - 1, 0) : at], rows[at + height + 1 :][:1]
    tens = [row for row in above if heading.last > 9 and not sheet.lines[row].strip("0123456789 ")]
    words = sheet.lines[rows[at]].split()
    return tens + [row for row in above + below if sheet.lines[row].split() == words]


def _over(first: re.Match[str], heading: Heading, indented: bool, sure: bool) -> list[range]:
    """Return where on a row's line each column lies. Copying may have lost the heading's indent."""
    spans = heading.spans
    if indented:
        return [range(*span) for span in spans]
    if not sure or len(spans) < 2:  # Only rows with no blank cell can show that these are labels.
        return [range(0)] * len(spans)
    shift = first.end("label") + spans[1][1] - 2 * spans[0][1] + 1
    return [range(start + shift, end + shift) for start, end in spans]


def _heading_of(line: str, first: int | None = None) -> Heading | None:
    """Return the column labels that a line consists of, if they count from `first`, 0, 1 or A."""
    line = line.replace("Unnamed: 0", "Unnamed:_0").removesuffix("  \\")
    words = FIELD.finditer(line)
    corner = next(words, None)
    if corner is None:
        return None
    if first is None and _RUN_TOGETHER.fullmatch(line.strip(FILLER)):
        return _counted(re.compile(".").finditer(line, *corner.span()), first)
    if heading := _counted(FIELD.finditer(line), first):
        return heading if len(heading.spans) > 1 or (heading.first and corner.start()) else None
    # Something may stand in the corner, such as `y/x`. A lone `#` there could be a cell.
    heading = None if corner[0][0].isdigit() else _counted(words, first)
    least = 2 if re.search("[A-Za-z].", corner[0]) else _SURE
    return heading if heading and len(heading.spans) >= least else None


def _counted(words: Iterator[re.Match[str]], first: int | None) -> Heading | None:
    """Return words as a heading if they count up. A number may show only its last digit."""
    spans, lettered = list[tuple[int, int]](), False
    for word in words:
        if not (label := _COLUMN_LABEL.fullmatch(word[0])):
            return None
        if first is None:
            first = min(_number(label), 1)
        lettered = lettered if spans else not label["label"].isdigit()
        wanted = first + len(spans)
        if _number(label) not in (wanted, wanted % 10) or lettered == label["label"].isdigit():
            return None
        spans.append(word.span())
    return Heading(spans, first, lettered) if spans and first is not None else None


def _number(label: re.Match[str]) -> int:
    return int(label["number"]) if label["number"] else parse_cell(f"{label['label']}1")[0] + 1


def _counting(lines: Iterable[tuple[int, str]]) -> dict[int, re.Match[str]]:
    """Return the labels of the first lines, as far as they count up from 0 or 1, or down to it."""
    labels, numbers = dict[int, re.Match[str]](), list[int]()
    for row, line in lines:
        if not (label := _ROW_LABEL.match(line)):
            break
        if labels:
            upwards = [*numbers, _number(label)][:2] in ([0, 1], [1, 2])
            same_kind = bool(label["number"]) == bool(next(iter(labels.values()))["number"])
            if _number(label) != numbers[-1] + (1 if upwards else -1) or not same_kind:
                break
        labels[row] = label
        numbers.append(_number(label))
    return labels if numbers and min(numbers) < 2 else {}


def _cells(
    sheet: Sheet, labels: dict[int, re.Match[str]], columns: list[range], named: Collection[str]
) -> list[Sequence[str]]:
    """Return each row's signs, with a blank for each column that has no cell."""
    texts, width = [label.string[label.end() :] for label in labels.values()], len(columns)
    most = {
        it: max(text.rstrip(" ").removesuffix("|").count(it) for text in texts) for it in DELIMITERS
    }
    delimiter = next((it for it in DELIMITERS if most[it] >= max(width - 1, 1)), None)
    rows = []
    for (row, label), text in zip(labels.items(), texts, strict=True):
        if delimiter:
            words = [field.strip(FILLER) for field in text.split(delimiter)] + [""] * width
            if "".join(words[width:]) not in ("", label["label"]):
                raise sheet.fault(row, f"this row has more cells than the {plural(width, 'label')}")
            rows.append(packed(as_sign(word, named) or word for word in words[:width]))
            continue
        words = FIELD.findall(text)
        if len(words) == width + 1 and words[-1] == label["label"]:
            words.pop()
        signs = as_row(words, named)
        if signs is None or (len(words) == 1 and width > 1):
            signs = "".join(words)
        # With no blank cell, the spacing does not matter.
        rows.append(signs if len(signs) == width else _by_place(sheet, row, label, columns, named))
    return rows


def _by_place(
    sheet: Sheet, row: int, label: re.Match[str], columns: list[range], named: Collection[str]
) -> Sequence[str]:
    """Return a row's signs by the column that each stands in."""
    line, cells = sheet.lines[row], [BLANK] * len(columns)
    column_at = {place: col for col, places in enumerate(columns) for place in places}
    start, end = len(line) - len(label.string[label.end() :]), columns[-1].stop
    remark = line[end : end + 1] in " |" and (
        is_prose(line[end:]) or line[end:].strip(FILLER) == label["label"]
    )
    run_together = len(columns) > 1 and columns[0].stop == columns[1].start
    cell = re.compile(r"[^ |]" if run_together else r"[^ |]+")
    for word in cell.finditer(line, start, end if remark and end else len(line)):
        col = column_at.get(word.end() - 1, column_at.get(word.start()))
        if col is None or cells[col] != BLANK or not FIELD.fullmatch(word[0].strip('"')):
            raise sheet.fault(row, "this cell stands under no column's label", word.start())
        cells[col] = as_sign(word[0], named) or word[0]
    return packed(cells)


def without_labels_on_one_side(table: Table) -> list[Table]:
    """Take off labels that only the columns have, or only the rows."""
    filled = [row for row, line in enumerate(table.sheet.lines) if not is_blank(line)]
    if len(filled) < 2:
        return [table]
    return _without_heading(table, filled) or _without_row_labels(table, filled) or [table]


def _without_heading(table: Table, filled: list[int]) -> list[Table]:
    sheet, top, bottom = table.sheet, filled[0], filled[-1]
    dropped = [sheet.numbers[row] - row for row in filled]
    underlined = dropped[0] != dropped[1] == dropped[-1]  # A rule was below the first line alone.
    for row, rest in ((top, sheet[top + 1 :]), (bottom, sheet[:bottom])):
        if heading := _heading_of(sheet.lines[row]):
            without = replace(table, sheet=rest).sized(len(heading.spans))
            if heading.lettered or heading.last >= _SURE:
                return without
            if len(heading.spans) == _SURE or (underlined and row == top):
                return [table, *without]
    return []


def _without_row_labels(table: Table, filled: list[int]) -> list[Table]:
    lines = list(table.sheet.lines)
    labels = _counting((row, lines[row]) for row in filled)
    if len(labels) < len(filled):
        return []
    first = labels[filled[0]]
    text = first.string[first.end() :]
    # A label stands out if the cells after it run together, or are parted in another way.
    stands_out = as_row(FIELD.findall(text)) is None or (first["delimiter"] or " ") not in text
    no_cell = first["mark"] or not first["label"].isdigit()
    if not no_cell and len(labels) < _SURE - stands_out:
        return []
    widest = max(label.end() for label in labels.values())
    in_line = not any(it.string[it.end() : widest].strip() for it in labels.values())
    for row, label in labels.items():
        text = label.string[widest if in_line and not label["delimiter"] else label.end() :]
        framed = label["delimiter"] == "|" and text.rstrip().endswith("|")
        lines[row] = f"|{text}" if framed else text
    without = replace(table, sheet=table.sheet.with_lines(lines))
    sure = no_cell or max(map(_number, labels.values())) >= _SURE
    return [without] if sure else [without, table]
