"""A board as JSON, as `generate`, `solve`, `puzzles` and `convert` write it: an object a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sapper.core.cut import parse_cut
from sapper.core.errors import FormatError, InputError
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.words import integer, plural
from sapper.formats.content import Content
from sapper.formats.document import Document, Given

_OBJECT = re.compile(r'^\s*(?:\[\s*)?(?=\{\s*")', re.MULTILINE)
_BOARD_KEY = re.compile(r'"(?:layout|position)"\s*:')
_REPLAY = re.compile(r'"format"\s*:\s*"sapper-replay"')
_BETWEEN = re.compile(r"[\s,]*")
_OWN_ROW = re.compile(r"[0-8F*o-]+")


def claims(document: Document) -> bool:
    """Whether it holds an object with a `layout` or a `position`, and is no replay."""
    text = document.text
    return bool(
        "{" in text
        and _OBJECT.search(text)
        and _BOARD_KEY.search(text)
        and not _REPLAY.search(text)
    )


def read(document: Document) -> Content:
    """The board, where there is just one."""
    found = list(boards(document))
    if len(found) != 1:
        raise FormatError(f"one board is wanted, and this JSON holds {plural(len(found), 'board')}")
    return found[0]


def boards(document: Document) -> Iterator[Content]:
    """Each board of JSON lines, or of a JSON list of objects."""
    text, decoder = document.text, json.JSONDecoder(parse_float=_number)
    gap = _OBJECT.search(text)
    while gap and text.startswith("{", start := gap.end()):
        try:
            entry, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise FormatError(f"{place}: this JSON is damaged or cut short") from None
        except (ValueError, RecursionError):
            raise FormatError("this JSON is nested too deeply, or has too long a number") from None
        yield _board(entry, document.given)
        gap = _BETWEEN.match(text, end)


def _number(text: str) -> float:
    """Return `99.0` as 99, since some languages write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _board(entry: dict[str, Any], given: Given) -> Content:
    stencil, wrap = entry.get("stencil"), entry.get("wrap")
    if not isinstance(wrap, bool | None):
        raise FormatError('"wrap" is true or false')
    given = given._replace(stencil=stencil, wrap=bool(wrap))
    layout = _layout(entry, given) if entry.get("layout") is not None else None
    if entry.get("position") is None:
        if layout is None:
            raise FormatError('this JSON has no "layout" and no "position"')
        return Content(layout)
    position = _position(entry, given)
    if layout and layout.grid != position.grid:
        raise FormatError('"layout" and "position" differ in size')
    cut = frozenset(parse_cut(entry.get("cut") or ()))
    return Content(layout or Content.of(position).layout, position, cut=cut)


def _layout(entry: dict[str, Any], given: Given) -> Layout:
    try:
        layout = Layout.parse(entry["layout"], stencil=given.stencil, wrap=given.wrap)
    except InputError as error:
        raise type(error)(f'"layout": {error}') from None
    start = entry.get("start")
    if start is not None and not (
        isinstance(start, list) and len(start) == 2 and None not in map(integer, start)
    ):
        raise FormatError('"start" is [row, column], or null')
    return Layout.from_mask(layout.grid, layout.mask, (start[0], start[1]) if start else None)


def _position(entry: dict[str, Any], given: Given) -> Position:
    rows, total = entry["position"], entry.get("mine_total")
    if _are_own_rows(rows):
        grid = Grid(len(rows[0]), len(rows)).with_variant(given.stencil, given.wrap)
        return Position(grid, "".join(rows), total)
    try:
        return Position.parse(rows, total, stencil=given.stencil, wrap=given.wrap)
    except InputError as error:
        raise type(error)(f'"position": {error}') from None


def _are_own_rows(rows: object) -> bool:
    """Whether these are rows just as Sapper writes them, which need no guessing."""
    return (
        isinstance(rows, list)
        and all(isinstance(row, str) and _OWN_ROW.fullmatch(row) for row in rows)
        and len(set(map(len, rows))) == 1
    )
