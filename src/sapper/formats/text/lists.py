"""Tables in brackets: Python and JSON lists, printed arrays, and such objects themselves."""

import re
from collections.abc import Collection, Sequence
from functools import cache, partial
from numbers import Real
from typing import NamedTuple

from sapper.core.errors import InputError, WrongTypeError
from sapper.core.words import expect, plural
from sapper.formats.sheet import Sheet, is_prose
from sapper.formats.text.table import Table, as_sign, packed

_STRING = r"\"[^\"\n]*\"|'[^'\n]*'|\u2018[^\u2019\n]*\u2019"
_LIST_START = re.compile(
    rf"[\[({{]\s*(?:\w+\()?[\[({{]|\[\s*(?:{_STRING})|^[ \t]*[\[(]", re.MULTILINE
)
_TOKEN = re.compile(
    r"\[(?P<numbers>[-0-9., \t]++)\]|"  # Most rows are only numbers, and are taken in one step.
    rf"(?P<string>{_STRING})|(?P<open>[\[({{])|(?P<close>[\])}}])"
    r"|(?P<comment>(?:#|//) +[^\W\d_]{2}[^\n]*)|[^\s,;\[\](){}]+|\n"
)
_NUMPY_SCALAR = re.compile(
    r"\b(?:np|numpy)\.(?:u?int|float|bool|str)\w*\(([^()]*)\)|\bnp\.(\w+?)_?\b(?!\()"
)
_NEITHER_HEADER_NOR_CODE = re.compile(r"(?![0-9]+x[0-9])[^=:\"'`]+")
_FRACTION = re.compile(r"-?(?:[0-9]+\.[0-9]*[1-9][0-9]*|[0-9.]+e-[0-9]+|inf)")
_TOTAL = re.compile(r"[\"'](?:mines|mine_total|mine_count)[\"']\s*:\s*([0-9]{1,9})\b")


class _List(NamedTuple):
    """A list that holds no other list."""

    line: int  #: Where it begins.
    words: list[str]
    quoted: list[bool]  #: For each word, whether it was in quotes.


def listed_table(sheet: Sheet, named: Collection[str]) -> Table | None:
    """Return the table in a text of lists, or None if the text has none.

    Each innermost list is a row. A lone list of strings has a row in each string.
    """
    text = "\n".join(sheet.lines)
    if not any(bracket in text for bracket in "[({"):
        return None
    text = _NUMPY_SCALAR.sub(lambda scalar: scalar[1] or scalar[2] or "", text)
    if not _LIST_START.search(text):
        return None
    lists, outside = _innermost(text, sheet)
    if len(lists) > 1:
        lists = [found for found in lists if not _is_remark(found, named)]
    lists = [found for found in lists if found.words]
    if not lists or any(map(_holds_cells, outside)):
        return None
    lines, rows = _rows(lists, named)
    if any("..." in row for row in rows if not isinstance(row, str)) or "..." in outside:
        raise sheet.error("this array was printed with ... for a part of it: print its tolist()")
    numbers = [sheet.numbers[line] for line in lines]
    found = Sheet([sheet.lines[line] for line in lines], numbers, sheet.error)
    total = _TOTAL.search(text)
    table = Table(found, rows, mine_total=int(total[1]) if total else None)
    _check_whole_numbers(table, named)
    return table


def object_table(
    rows: Sequence[Sequence[object]], named: Collection[str], error: type[InputError]
) -> Table:
    """Return the table in nested lists of numbers, truth values, strings and None."""
    sign = cache(partial(_sign, named=named))
    signs = [packed([sign(_as_word(cell)) for cell in row]) for row in rows]
    sheet = Sheet([""] * len(rows), range(1, len(rows) + 1), error, "row")
    width = len(rows[0])
    for row, cells in enumerate(rows):
        if len(cells) != width:
            raise sheet.fault(row, f"it has {plural(len(cells), 'cell')}, but row 1 has {width:,}")
    table = Table(sheet, signs)
    _check_whole_numbers(table, named)
    return table


def _check_whole_numbers(table: Table, named: Collection[str]) -> None:
    """Refuse values such as 0.25, which would otherwise be guessed at like any unknown sign."""
    if fractions := [it for it in table.signs if _FRACTION.fullmatch(it) and it not in named]:
        raise table.bad_sign(fractions, "a whole number, so it cannot be a cell")


def _as_word(cell: object) -> str:
    if isinstance(cell, list | tuple) or getattr(cell, "shape", ()) != ():
        raise WrongTypeError("expected one board, as rows of cells, and not three dimensions")
    if not hasattr(cell, "dtype"):
        expect(cell, str | Real | None, "a cell")
    return str(cell)


def _sign(word: str, named: Collection[str]) -> str:
    word = word.strip()
    return as_sign(re.sub(r"(?<=[0-9])\.$", "", word), named) or word


def _innermost(text: str, sheet: Sheet) -> tuple[list[_List], list[str]]:
    """Return the lists that hold no list, and for each line the words that are in none of those."""
    lists, outside = list[_List](), [""]
    current: _List | None = None
    depth = last_opened = 0
    for token in _TOKEN.finditer(text):
        word, line = token[0], len(outside) - 1
        if word == "\n":
            outside.append("")
        elif token["numbers"]:
            words = token["numbers"].replace(",", " ").split()
            lists.append(_List(line, words, [False] * len(words)))
            current, last_opened = None, line
        elif token["open"]:
            current, last_opened = _List(line, [], []), line
            depth += 1
        elif token["close"]:
            if current:
                lists.append(current)
            current = None
            depth -= 1
        elif token["comment"]:
            continue
        elif current:
            current.words.append(word[1:-1] if token["string"] else word)
            current.quoted.append(bool(token["string"]))
        else:
            outside[-1] += word
    if depth > 0 and lists and not any(map(_holds_cells, outside)):
        raise sheet.fault(last_opened, "this list is cut short: a bracket is not closed")
    return lists, outside


def _is_remark(found: _List, named: Collection[str]) -> bool:
    """Return whether a list is only words in brackets, such as `(stuck here)`."""
    is_prose_only = all(is_prose(word) and not as_sign(word, named) for word in found.words)
    return is_prose_only and not any(found.quoted)


def _holds_cells(outside: str) -> bool:
    """Return whether a line outside the brackets is a row, so that they are only a title's."""
    if outside.strip("-_~") in ("...", "") or is_prose(outside):
        return False
    return bool(_NEITHER_HEADER_NOR_CODE.fullmatch(outside))


def _rows(lists: list[_List], named: Collection[str]) -> tuple[list[int], list[Sequence[str]]]:
    """Return each row's line, and its signs."""
    first = lists[0]
    if len(lists) == 1 and all(first.quoted):
        return [first.line] * len(first.words), list(first.words)
    sign = cache(partial(_sign, named=named))
    rows = [packed(list(map(sign, found.words))) for found in lists]
    if all(len(row) == 1 for row in rows) and not all(as_sign(row[0], named) for row in rows):
        rows = [row[0] for row in rows]  # Each list has one string, which is the row.
    return [found.line for found in lists], rows
