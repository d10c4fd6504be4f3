"""Tables in brackets: Python and JSON lists, printed arrays, and such objects themselves."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from numbers import Real

from sapper.core.errors import InputError, WrongTypeError
from sapper.core.words import expect
from sapper.formats.sheet import Sheet, is_prose
from sapper.formats.text.table import Table, as_sign, packed

_STRING = r"\"[^\"\n]*\"|'[^'\n]*'|\u2018[^\u2019\n]*\u2019"
_BEGINS = re.compile(rf"[\[({{]\s*(?:\w+\()?[\[({{]|\[\s*(?:{_STRING})|^[ \t]*[\[(]", re.MULTILINE)
_PIECE = re.compile(
    r"\[(?P<numbers>[-0-9., \t]++)\]|"  # Most rows are only numbers, and are taken in one step.
    rf"(?P<string>{_STRING})|(?P<open>[\[({{])|(?P<close>[\])}}])"
    r"|(?:#|//) +[^\W\d_]{2}[^\n]*|[^\s,;\[\](){}]+|\n"
)
_SCALAR = re.compile(
    r"\b(?:np|numpy)\.(?:u?int|float|bool|str)\w*\(([^()]*)\)|\bnp\.(\w+?)_?\b(?!\()"
)
_TOTAL = re.compile(r"[\"'](?:mines|mine_total|mine_count)[\"']\s*:\s*([0-9]{1,9})\b")

#: The line on which a list begins, and its items with whether each was in quotes.
_Group = tuple[int, list[tuple[str, bool]]]


def listed_table(sheet: Sheet, named: Collection[str]) -> Table | None:
    """Return the table in a text of lists, or None if the text has none.

    Each innermost list is a row. A lone list of strings has a row in each string.
    """
    text = "\n".join(sheet.lines)
    if not any(bracket in text for bracket in "[({"):
        return None
    text = _SCALAR.sub(lambda scalar: scalar[1] or scalar[2] or "", text)
    if not _BEGINS.search(text):
        return None
    groups, outside = _innermost(text, sheet)
    groups = [group for group in groups if _is_row(group, named)] if len(groups) > 1 else groups
    groups = [group for group in groups if group[1]]
    if not groups or any(map(_is_bare_row, outside)):
        return None
    total = _TOTAL.search(text)
    lines, rows = _rows(groups, named)
    found = Sheet(
        [sheet.lines[it] for it in lines], [sheet.numbers[it] for it in lines], sheet.error
    )
    if any("..." in row for row in rows if not isinstance(row, str)) or "..." in outside:
        raise sheet.error("this array was printed with ... for a part of it: print its tolist()")
    return Table(found, rows, mine_total=int(total[1]) if total else None)


def object_table(rows: Iterable[Iterable[object]], error: type[InputError]) -> Table:
    """Return the table in nested lists of numbers, truth values, strings and None."""
    spelled = cache(partial(_sign, named=()))
    table = [packed([spelled(_as_word(cell)) for cell in row]) for row in rows]
    return Table(Sheet([""] * len(table), range(1, len(table) + 1), error, "row"), table)


def _as_word(cell: object) -> str:
    if isinstance(cell, list | tuple) or getattr(cell, "shape", ()) != ():
        raise WrongTypeError("expected one board, as rows of cells, and not three dimensions")
    if not hasattr(cell, "dtype"):
        expect(cell, str | Real | None, "a cell")
    return str(cell)


def _sign(word: str, named: Collection[str]) -> str:
    word = word.strip()
    return as_sign(re.sub(r"(?<=[0-9])\.$", "", word), named) or word


def _innermost(text: str, sheet: Sheet) -> tuple[list[_Group], list[str]]:
    """Return the lists that hold no list, and on each line the words that are in none of those."""
    groups, outside = list[_Group](), [""]
    items: list[tuple[str, bool]] | None = None
    depth = first = 0
    for piece in _PIECE.finditer(text):
        word = piece[0]
        if word == "\n":
            outside.append("")
        elif piece["numbers"]:
            items, first = None, len(outside) - 1
            groups.append(
                (first, [(it, False) for it in piece["numbers"].replace(",", " ").split()])
            )
        elif piece["open"]:
            items, first, depth = [], len(outside) - 1, depth + 1
        elif piece["close"]:
            groups += [] if items is None else [(first, items)]
            items, depth = None, depth - 1
        elif " " in word and not piece["string"]:  # A comment.
            continue
        elif items is None:
            outside[-1] += word
        else:
            items.append((word[1:-1], True) if piece["string"] else (word, False))
    if depth > 0 and groups and not any(map(_is_bare_row, outside)):
        raise sheet.fault(first, "this list is cut short: a bracket is not closed")
    return groups, outside


def _is_row(group: _Group, named: Collection[str]) -> bool:
    """Whether a list is not a remark in brackets, such as `(stuck here)`."""
    return any(quoted or as_sign(word, named) or not is_prose(word) for word, quoted in group[1])


def _is_bare_row(words: str) -> bool:
    """Whether a line outside the brackets holds cells, so that the brackets are only a title's."""
    return (
        words.strip("-_~") not in ("...", "")
        and bool(re.fullmatch(r"(?![0-9]+x[0-9])[^=:\"'`]+", words))
        and not is_prose(words)
    )


def _rows(groups: list[_Group], named: Collection[str]) -> tuple[list[int], list[Sequence[str]]]:
    """Return each row's line, and its signs."""
    line, items = groups[0]
    if len(groups) == 1 and all(quoted for _, quoted in items):
        return [line] * len(items), [word for word, _ in items]
    signs = {word: _sign(word, named) for word in {it for _, items in groups for it, _ in items}}
    rows = [packed([signs[word] for word, _ in items]) for _, items in groups]
    if all(len(row) == 1 for row in rows) and not all(as_sign(row[0], named) for row in rows):
        rows = [row[0] for row in rows]  # Each list has one string, which is the row.
    return [line for line, _ in groups], rows
