"""The input of UVa problem 10189: fields, each under a line `ROWS COLS`, and `0 0` at the end."""

import re
from collections.abc import Iterator

from sapper.core.errors import FormatError
from sapper.core.grid import LABEL_LIMIT
from sapper.formats.content import Content, LayoutRows, claimed_number
from sapper.formats.document import Document
from sapper.formats.sheet import FILLER

_SIZE = re.compile(r'[\s,;|"]*+([0-9]++)[\s,;|"]++([0-9]++)[\s,;|"]*+')


def claims(document: Document) -> bool:
    """Whether it begins with two numbers, followed by a row of a layout or by nothing."""
    sheet = document.body
    size = _SIZE.fullmatch("".join(sheet.lines[:1]))
    if not size:
        return False
    row = "".join(sheet[1:].trimmed().lines[:1]).strip(FILLER)
    if not row:
        return size.groups() == ("0", "0")
    cells = row.count(".") + row.count("*")
    # The numbers may be a narrow position's first row: then the next is just as long.
    as_wide = len(row) == len(size[0].strip(FILLER)) and str(cells) != size[2]
    # They may also label two columns: then the next row has a label too.
    return bool(cells) and not as_wide and not re.search("[0-9-]|^A ", row)


def read(document: Document) -> Iterator[Content]:
    """Each field, with the title that the problem's output gives it."""
    sheet = document.body
    sizes = [(row, size) for row, line in enumerate(sheet.lines) if (size := _SIZE.fullmatch(line))]
    if not sizes or sizes[0][0]:
        raise FormatError("a UVa file begins with a field's ROWS and COLS, such as 4 4")
    ends = [*(row for row, _ in sizes[1:]), len(sheet.lines)]
    for number, ((top, size), end) in enumerate(zip(sizes, ends, strict=True), 1):
        height, width = map(claimed_number, size.groups())
        if not height and not width:
            return
        LABEL_LIMIT.check(width, height)
        field = sheet[top + 1 : end]
        field.check_signs("*.", "a mine (*) or a safe cell (.)")
        field = field.solid_rows(height)
        if not field.lines:
            raise sheet.fault(top, "this field has no rows")
        field.check_shape(width, height)
        yield Content(rows=LayoutRows(None, field.lines, f"Field #{number}:\n"))
