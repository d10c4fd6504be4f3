"""A board copied from a Python session, with the prompts and the statements around it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sapper.formats.sheet import Sheet, is_prose
from sapper.formats.text.table import Table

_PROMPT = re.compile(r" *(?:>>>|In ?\[[0-9 ]*\]:|\(Pdb\))(?: |$)|\$ *$")
_RESULT = re.compile(r"^ *Out ?\[[0-9]+\]: ?")
_CONTINUATION = re.compile(r" *\.\.\.:?(?: |$)")
_COMPOUND = re.compile(r"(?:for|while|if|with|def)\b")
_LISTS = re.compile(r"\[\s*[\[\"']")
_CELL = re.compile(r"None|-?[^\s,|'\"()\[\]]")
# What shows that the text after a prompt is Python: a call, an assignment, a name or an attribute.
_CODE = re.compile(r"[(\[=]|^\S{0,2}$|^\w+\.(?!x)[a-zT]+$")


def without_prompts(table: Table) -> list[Table]:
    """Keep the last large thing that a session printed, or that was typed into it as lists."""
    if not any(_PROMPT.match(line) or _RESULT.match(line) for line in table.sheet.lines):
        return [table]
    parts = list(_parts(table.sheet))
    most = max(map(_size, parts))
    *others, sheet = (part for part in parts if 2 * _size(part) >= most)
    if others and most:
        note = f"the session may show several boards: read the last, from line {sheet.numbers[0]}"
        table = replace(table, notes=(note,))
    return [replace(table, sheet=sheet)]


def _size(part: Sheet) -> int:
    """Return roughly how many cells some lines have."""
    return sum(len(_CELL.findall(it)) for it in part.lines if _LISTS.search(it) or not is_prose(it))


def _parts(sheet: Sheet) -> Iterator[Sheet]:
    """Yield each statement that holds lists, and each output, without their prompts."""
    lines = [_RESULT.sub("", line) for line in sheet.lines]
    start = row = 0
    while row < len(lines):
        if not (prompt := _PROMPT.match(lines[row])):
            row += 1
            continue
        yield sheet.with_lines(lines)[start:row]
        lines[row] = lines[row][prompt.end() :]
        start, row = row, row + 1
        if not (is_prose(lines[start]) or _CODE.search(lines[start].rstrip())):
            continue  # In a chat, `>>>` before the first row quotes all of them.
        depth = _depth(lines[start])
        while row < len(lines) and (more := _CONTINUATION.match(lines[row])):
            # Once the statement is complete, dots are a row of the board.
            in_block = _COMPOUND.match(lines[start]) and lines[row - 1].strip()
            if depth <= 0 and not in_block:
                break
            lines[row] = lines[row][more.end() :]
            depth += _depth(lines[row])
            row += 1
        if depth > 0:
            continue  # The rest of the lists has no prompts.
        if _LISTS.search("".join(lines[start:row])):
            yield sheet.with_lines(lines)[start:row]
        start = row
    yield sheet.with_lines(lines)[start:]


def _depth(line: str) -> int:
    """Return how many more brackets a line opens than it closes."""
    return sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
