"""The lines above and below the rows: a header, titles, the size, the mine total and the cut."""

import re
from collections.abc import Collection
from dataclasses import replace

from sapper.core.cut import EDGES, parse_cut
from sapper.core.errors import InputError
from sapper.core.position import DIGITS
from sapper.formats.sheet import DELIMITERS, FIELD, FILLER, Sheet, is_blank, is_prose
from sapper.formats.text.table import NO_BOARD, STROKES, Table, as_row

_MINES = r"(?:mines?|bombs?)"
_NAME = (
    rf"(?:(?:total|number of|num|n)[ _]?)?{_MINES}(?:[ _]?(?:total|count|in all))?"
    r"|total|💣(?= *[:=])"
)
_LEFT = r"(?P<left> (?:left|remaining))?"
_TOTAL = r"(?P<total>[0-9]{1,9})"
# `Mines: 10`, `10 mines left`, `9x9 with 10 mines`, and `cut: top, left`.
_NAME_THEN_TOTAL = re.compile(
    rf"(?:# *)?(?:{_NAME}){_LEFT}[ \t\"]*[:=,;]?[ \t\"]*{_TOTAL}\.?", re.I
)
_TOTAL_THEN_NAME = re.compile(
    rf"(?:# *)?\(?{_TOTAL} +{_MINES}(?: in all| total)?{_LEFT}[.)]?", re.I
)
_SIZE_AND_TOTAL = re.compile(rf"([0-9]+ ?x ?[0-9]+),? +(?:with |\()?([0-9]+) {_MINES}[.):]?", re.I)
_CUT = re.compile(rf"cut\b:?[{FILLER}]*((?:(?:{'|'.join(EDGES)}|all|none)\b[{FILLER}]*)+)", re.I)
_ASSIGNMENT = re.compile(r"[a-z] = [0-9]+")
_LONGEST_STATEMENT = 50
_REMARK = "a remark"  # What stands in for a line that has been understood.

_SIZE = re.compile(rf"[{FILLER}]*[0-9]+ *[xX\u00d7] *[0-9]")
_SEVERAL_WORDS = re.compile(r" *(?:```|[^\W\d_]\S* +\S)")
_UNDERLINE = re.compile(r"-{3,}|_{3,}")
_NUMBERS = re.compile(rf"[1-9][0-9]{{0,8}}(?:[x{FILLER}]+[1-9][0-9]{{0,8}}){{0,2}}")


def with_statements(table: Table) -> list[Table]:
    """Note the header, and the mine total and the cut where a line gives them in words."""
    lines, totals = list(table.sheet.lines), set[tuple[bool, int]]()
    for row, line in enumerate(lines):
        if len(words := line.strip(FILLER)) > _LONGEST_STATEMENT:
            continue
        if size := _SIZE_AND_TOTAL.fullmatch(words):
            lines[row] = f"{size[1]}/{size[2]}"
        elif cut := _CUT.fullmatch(words):
            table, lines[row] = replace(table, cut=parse_cut(FIELD.findall(cut[1]))), _REMARK
        elif total := _NAME_THEN_TOTAL.fullmatch(words) or _TOTAL_THEN_NAME.fullmatch(words):
            totals.add((bool(total["left"]), int(total["total"])))
            lines[row] = _REMARK
        elif _ASSIGNMENT.fullmatch(words) and words[0] not in "fox":
            lines[row] = _REMARK
    whole, left = ([number for is_left, number in totals if is_left == it] for it in (False, True))
    # Lines that disagree belong to different boards, or mean something else.
    table = replace(
        table,
        sheet=table.sheet.with_lines(lines),
        mine_total=whole[0] if len(whole) == 1 else None,
        mines_left=left[0] if len(left) == 1 else None,
    )
    return _without_header(table)


def _without_header(table: Table) -> list[Table]:
    """Take off a header and the titles above it. A line such as `1x2` may be a row instead."""
    sheet = table.sheet
    starts = (row for row, line in enumerate(sheet.lines) if _SIZE.match(line) or holds_cells(line))
    top = next(starts, len(sheet.lines))
    if top == len(sheet.lines):
        return [table]
    as_row_too = [table] if _may_be_a_row(sheet.lines[top], sheet[top + 1 :].trimmed()) else []
    try:
        header = sheet.header(top)
    except InputError:
        if not as_row_too:
            raise
        header = None
    if header is None:
        return [table]
    if not as_row_too:
        table.limit.check(header.grid.width, header.grid.height)
    total = table.mine_total if header.mine_total is None else header.mine_total
    headed = replace(table, sheet=sheet[top + 1 :], header=header, mine_total=total)
    return [*headed.sized(header.grid.width, header.grid.height), *as_row_too]


def _may_be_a_row(line: str, below: Sheet) -> bool:
    """Whether a line that looks like a size is as long as a row, and `x` may mean covered."""
    rest, length = "".join(below.lines), len(line.strip(FILLER))
    as_long = all(len(row.strip(FILLER)) == length for row in below.lines[:1])
    return as_long and "/" not in line and ("x" in rest.lower() or not re.search("[-?#H_.]", rest))


def holds_cells(line: str, named: Collection[str] = ()) -> bool:
    """Whether a line is not blank, not a rule and not a remark. `None 1 None` is no remark."""
    if is_blank(line) or STROKES.fullmatch(line):
        return False
    words = FIELD.findall(line) if is_prose(line) else None
    return words is None or (len(words) > 1 and as_row(words, named) is not None)


def without_titles(table: Table) -> list[Table]:
    """Take off the titles above the rows and the remarks below. An underline may be a row."""
    whole, rows = table.sheet, _rows_like_words(table)
    sheet = whole.without_prose(rows)
    filled = [line for line in sheet.lines if not is_blank(line)]
    _refuse_remarks(sheet, rows)
    kept = replace(table, sheet=sheet)
    if len(filled) < 2 or not _UNDERLINE.fullmatch(sheet.lines[0].strip(FILLER)):
        return [kept]
    top = whole.numbers.index(sheet.numbers[0])
    title = whole.lines[top - 1].strip(FILLER) if top else ""
    if not is_prose(title) or title.startswith((_REMARK, "```")):
        return [kept]
    if is_blank(sheet.lines[1]) or len(title) == len(sheet.lines[0].strip(FILLER)):
        below = whole.with_lines([*whole.lines[:top], _REMARK, *whole.lines[top + 1 :]])
        return [*without_titles(replace(table, sheet=below)), kept]
    return [kept]


def _refuse_remarks(sheet: Sheet, rows: Collection[str]) -> None:
    """Refuse what is all remarks, or has a remark or a header between two runs of rows."""
    filled = {row: line for row, line in enumerate(sheet.lines) if not is_blank(line)}
    remarks = [row for row, line in filled.items() if line not in rows and _is_remark(line)]
    if filled and len(remarks) == len(filled):
        raise sheet.error(NO_BOARD)
    if remarks and min(filled) < remarks[0] and remarks[-1] < max(filled):
        raise sheet.fault(remarks[0], "this is not a row: remove it, or give one board at a time")


def _is_remark(line: str) -> bool:
    is_header = "/" in line and _SIZE.match(line)
    return bool(is_header or (is_prose(line) and _SEVERAL_WORDS.match(line)))


def _rows_like_words(table: Table) -> set[str]:
    """Return the lines that have words in them, and yet are rows: `EUUU`, or a mistyped `Foo=`."""
    prose = set(filter(is_prose, table.sheet.lines))
    plain = {line for line in table.sheet.lines if line not in prose and not is_blank(line)}
    signs = set(f"{DIGITS}{FILLER}-*!?FfOo").union(*plain, *table.named) if prose else set()
    lengths = {len(line.strip(FILLER)) for line in plain}

    def is_row(line: str) -> bool:
        odd, text = sum(sign not in signs for sign in line), line.strip(FILLER)
        if len(text) in lengths:
            return odd < 2
        return not odd and not (lengths and text.istitle())

    return {line for line in prose if is_row(line) or holds_cells(line, table.named)}


def without_numbers_line(table: Table) -> list[Table]:
    """Return the table as it is, and without a first or last line of bare numbers.

    Such a line, as `9 9 10`, may be a caption or a row of cells, so both cases go on.
    """
    sheet, inner = table.sheet, table.sheet.trimmed()
    tables = []
    if len(inner.lines) > 1:
        top, bottom = (sheet.numbers.index(inner.numbers[end]) for end in (0, -1))
        for row, rest in ((top, sheet[top + 1 :]), (bottom, sheet[:bottom])):
            tables += with_numbers(replace(table, sheet=rest), sheet.lines[row])
    return [*tables, table]


def with_numbers(table: Table, line: str) -> list[Table]:
    """Return a table with what a line of bare numbers says of it; nothing, for any other line.

    One number is the mine total, two are the size in either order, and three are both.
    """
    text = line.strip(FILLER)
    if not _NUMBERS.fullmatch(text) or line.lstrip(" ")[0] in DELIMITERS:
        return []
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    rows = [row.strip(FILLER) for row in table.sheet.lines if holds_cells(row, table.named)]
    longest = max(rows, key=len, default="")
    columns = len(FIELD.findall(longest))
    if len(numbers) == 1:
        # A line that is only one cell short is more likely a mistyped row.
        if len(text) >= len(longest) - 1 or table.mine_total is not None:
            return []
        may_be_size = numbers[0] == len(rows) and len(rows) in (len(longest), columns)
        return [table if may_be_size else replace(table, mine_total=numbers[0])]
    one, other, *total = numbers
    if columns == len(numbers) or (columns == len(numbers) + 1 and columns not in (one, other)):
        return []  # It is a row, though it may lack a cell.
    table = replace(table, mine_total=total[0]) if total else table
    return [*table.sized(one, other), *table.sized(other, one)]
