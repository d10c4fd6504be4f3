"""Tables in brackets: Python and JSON lists, printed arrays, and such objects themselves."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from numbers import Real
from typing import NamedTuple

from sapper.core.errors import WrongTypeError
from sapper.core.words import expect, plural
from sapper.formats.sheet import Sheet, is_prose
from sapper.formats.text.cells import split
from sapper.formats.text.table import SECOND_BOARD, Table, as_sign, packed

_STRING = r"\"[^\"\n]*\"|'[^'\n]*'|\u2018[^\u2019\n]*\u2019"
_TOKEN = re.compile(
    r"\[(?P<numbers>[-0-9.,\s]++)\]|"  # Most rows are only numbers, and are taken in one step.
    rf"(?P<string>{_STRING})|(?P<open>(?:[\w.]*+\()|[\[{{])|(?P<close>[\])}}])"
    r"|(?P<comment>(?:#|//) +[^\W\d_]{2}[^\n]*)|[^\s,;\[\](){}]+|\n"
)
_NUMPY_SCALAR = re.compile(
    r"\b(?:np|numpy)\.(?:u?int|float|bool|str)\w*\(([^()]*)\)|\bnp\.(\w+?)_?\b(?!\()"
)
_CODE = re.compile(r"[=:\"'`]")
_CELL_NAME = re.compile(r"[A-Za-z][0-9]+")
_TOTAL = re.compile(r"[\"'](?:mines|mine_total|mine_count|num_mines)[\"']\s*:\s*([0-9]{1,9})\b")


class _List(NamedTuple):
    """A list that holds no other list."""

    line: int  #: Where it begins.
    words: list[str]
    quoted: list[bool]  #: For each word, whether it was in quotes.


def in_brackets(table: Table) -> list[Table]:
    """Recognise a board in lists. A lone list of strings has a row in each string."""
    sheet = table.sheet
    if not any(map(sheet.holds, "[({")):
        return [table]
    text = _NUMPY_SCALAR.sub(lambda scalar: scalar[1] or scalar[2] or "", "\n".join(sheet.lines))
    runs = _runs(text, sheet)
    if not runs:
        return [table]
    run = _board_among(runs, sheet)
    if any("..." in found.words and not any(found.quoted) for found in run):
        raise sheet.error("this array was printed with ... for a part of it: print its tolist()")
    if total := _TOTAL.search(text):
        table = replace(table, mine_total=int(total[1]))
    one_string_each = all(len(it.words) == 1 for it in run) and not as_sign(run[0].words[0])
    if one_string_each or (len(run) == 1 and all(run[0].quoted)):
        rows = sheet.only(it.line for it in run for _ in it.words)
        return split(replace(table, sheet=rows.with_lines([row for it in run for row in it.words])))
    table = replace(table, sheet=sheet.only(found.line for found in run))
    return [_with_words(table, [found.words for found in run])]


def of_objects(table: Table, rows: Sequence[Sequence[object]]) -> Table:
    """Return the table in nested lists of numbers, truth values, strings and None."""
    sheet = Sheet([""] * len(rows), range(1, len(rows) + 1), table.sheet.error, "row")
    width = len(rows[0])
    table.limit.check(width, len(rows))
    for row, cells in enumerate(rows):
        if len(cells) != width:
            raise sheet.fault(row, f"it has {plural(len(cells), 'cell')}, but row 1 has {width:,}")
    return _with_words(replace(table, sheet=sheet), [list(map(_as_word, row)) for row in rows])


def _with_words(table: Table, rows: list[list[str]]) -> Table:
    @cache
    def sign(word: str) -> str:
        word = word.strip()
        return as_sign(re.sub(r"(?<=[0-9])\.$", "", word), table.named) or word

    return replace(table, rows=[packed(map(sign, row)) for row in rows])


def _as_word(cell: object) -> str:
    if isinstance(cell, list | tuple) or getattr(cell, "shape", ()) != ():
        raise WrongTypeError("expected one board, as rows of cells, and not three dimensions")
    if not hasattr(cell, "dtype"):
        expect(cell, str | Real | None, "a cell")
    return str(cell)


def _scan(text: str) -> tuple[list[list[_List]], list[str], bool]:
    """Return the runs of lists, each line's text outside them, and whether a bracket stays open."""
    runs, outside, opened = [list[_List]()], [""], list[str]()
    current: _List | None = None
    for token in _TOKEN.finditer(text):
        word, line = token[0], len(outside) - 1
        if word == "\n" or token["numbers"]:
            if words := (token["numbers"] or "").replace(",", " ").split():
                runs[-1].append(_List(line, words, [False] * len(words)))
                current = None
            outside += [""] * word.count("\n")
        elif token["open"]:
            if current and current.words:  # A key, or a name, comes before this bracket.
                runs.append([])
            current = _List(line, [], [])
            opened.append(word)
        elif token["close"]:
            is_call = len("".join(opened[-1:])) > 1  # Such as `array(`, which may hold one row.
            del opened[-1:]
            if current and not is_call and _may_be_cells(current):
                runs[-1].append(current)
            elif not is_call:
                runs.append([])
            current = None
        elif current and not token["comment"]:
            current.words.append(word[1:-1] if token["string"] else word)
            current.quoted.append(bool(token["string"]))
        elif not token["comment"]:
            outside[-1] += word
            if token["string"] or "=" in word:
                runs.append([])
    return list(filter(None, runs)), outside, bool(opened)


def _runs(text: str, sheet: Sheet) -> list[list[_List]]:
    """Return each run of innermost lists that follow one another, as a board's rows do.

    Return none if a row stands outside the brackets, as they are then only a part of a title.
    """
    runs, outside, unclosed = _scan(text)
    if not runs or any(
        it.strip("-_~.") and not is_prose(it) and not _CODE.search(it) for it in outside
    ):
        return []
    if unclosed:
        raise sheet.fault(runs[-1][-1].line, "this list is cut short: a bracket is not closed")
    if "..." in outside:
        raise sheet.error("this array was printed with ... for a part of it: print its tolist()")
    return runs


def _may_be_cells(found: _List) -> bool:
    """Whether a list is not empty, not a dictionary, and not a remark such as `(stuck here)`."""
    start = found.words[:2]
    is_remark = not any(found.quoted) and any(is_prose(it) and not as_sign(it) for it in start)
    return bool(start) and not is_remark and not any(it.startswith(":") for it in start)


def _board_among(runs: list[list[_List]], sheet: Sheet) -> list[_List]:
    """Return the run that is the board: others may be its size, or a list of moves."""

    def size(run: list[_List]) -> int:
        words = [word for found in run for word in found.words]
        is_moves = all(len(it.words) == 2 for it in run) or all(map(_CELL_NAME.fullmatch, words))
        has_rows = len(run) == 1 and all(run[0].quoted) and not any(map(is_prose, words))
        return 1 if is_moves else sum(map(len, words)) if has_rows else len(words)

    sizes = list(map(size, runs))
    board, *others = (run for run, it in zip(runs, sizes, strict=True) if 2 * it > max(sizes))
    for other in others:
        if [it.words for it in other] != [it.words for it in board]:
            raise sheet.fault(other[0].line, SECOND_BOARD)
    return board
