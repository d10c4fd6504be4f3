"""A board as JSON, as `generate`, `solve`, `puzzles` and `convert` write it: an object a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from sapper.core.errors import FormatError, InputError
from sapper.core.grid import Grid, variant_keys
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.words import integer
from sapper.formats.content import Content
from sapper.formats.document import Document, Given
from sapper.formats.text.reader import text_board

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


def read(document: Document) -> Iterator[Content]:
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


def write(content: Content) -> str:
    """Return a layout or a position as one line. A position's layout is added if it is known."""
    main = content.main
    if isinstance(main, Layout):
        return json.dumps(layout_keys(main))
    position = content.require_position()
    keys: dict[str, object] = {"position": position.rows, "mine_total": position.mine_total}
    keys |= layout_keys(content.layout) if content.layout else variant_keys(position.grid)
    if position.cut:
        keys["cut"] = position.cut
    return json.dumps(keys)


def position_keys(position: Position) -> dict[str, object]:
    """Return a position's rows, and its total, variant and cut where it has them."""
    keys: dict[str, object] = {"position": position.rows}
    if position.mine_total is not None:
        keys["mine_total"] = position.mine_total
    keys |= variant_keys(position.grid)
    return keys | {"cut": position.cut} if position.cut else keys


def layout_keys(layout: Layout) -> dict[str, object]:
    """Return the keys that describe a layout."""
    keys = {"layout": layout.rows, "start": layout.start, "bbbv": layout.bbbv}
    return keys | variant_keys(layout.grid)


def _number(text: str) -> float:
    """Return `99.0` as 99, since some languages write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _board(entry: dict[str, Any], given: Given) -> Content:
    stencil, wrap = entry.get("stencil"), entry.get("wrap")
    if not isinstance(wrap, bool | None):
        raise FormatError('"wrap" is true or false')
    cut = (entry.get("cut") or ()) if given.cut is None else given.cut
    given = Given("text", given.signs, entry.get("mine_total"), stencil, bool(wrap), cut)
    hidden, shown = _content(entry, "layout", given), _content(entry, "position", given)
    if not (hidden.layout or shown.position):
        raise FormatError('this JSON has no "layout" and no "position"')
    layout = hidden.layout and _with_start(hidden.layout, entry.get("start"))
    if shown.position is None:
        return replace(hidden, layout=layout)
    if layout and layout.grid != shown.position.grid:
        raise FormatError('"layout" and "position" differ in size')
    return replace(shown, layout=layout or Content.of(shown.position).layout)


def _content(entry: dict[str, Any], key: Literal["layout", "position"], given: Given) -> Content:
    """Return what the rows under a key hold; nothing, if there are none."""
    rows = entry.get(key)
    if rows is None:
        return Content()
    if key == "position" and given.signs is None and _are_own_rows(rows):
        return Content(
            position=given.overrule(Position(Grid(len(rows[0]), len(rows)), "".join(rows)))
        )
    try:
        return text_board(Document.of_board(rows, given), key).as_wanted(key, given)
    except InputError as error:
        raise type(error)(f'"{key}": {error}') from None


def _with_start(layout: Layout, start: Any) -> Layout:
    is_cell = isinstance(start, list) and len(start) == 2 and None not in map(integer, start)
    if start is not None and not is_cell:
        raise FormatError('"start" is [row, column], or null')
    return Layout.from_mask(layout.grid, layout.mask, (start[0], start[1]) if start else None)


def _are_own_rows(rows: object) -> bool:
    """Whether these are rows just as Sapper writes them, which have one reading."""
    return (
        isinstance(rows, list)
        and all(isinstance(row, str) and _OWN_ROW.fullmatch(row) for row in rows)
        and len(set(map(len, rows))) == 1
    )
