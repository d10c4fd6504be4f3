"""A game as JSON, with nothing left out: its variant, undos, clicks, path, date and setup."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sapper.core.dealing import BbbvRange, FirstClick, Level
from sapper.core.errors import FormatError
from sapper.core.figures import FIGURE_NAMES, measure
from sapper.core.game import Action, Move
from sapper.core.grid import Cell, Grid, variant_keys
from sapper.core.layout import Layout
from sapper.core.pointer import PointerPath
from sapper.core.replay import Event, Origin, Replay, WastedClick
from sapper.core.setup import Setup
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.rawvf import iso_time

_FORMAT, _VERSION = "sapper-replay", 1
_UNDO = "undo"
_LONGEST_GAME = 1e9
#: The parts of an origin that are kept as they are, with their types.
_PLAIN = {
    "program": str,
    "player": str,
    "line_game": str,
    "hints": int,
    "paused": bool,
    "preopened": bool,
    "result": str,
    "counted": bool,
}
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


def claims(document: Document) -> bool:
    """Return whether it is a JSON object that names this format."""
    return document.text.lstrip().startswith("{") and f'"{_FORMAT}"' in document.text


def read(document: Document) -> Content:
    """Read the replay."""
    try:
        game = json.loads(document.text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this is not the JSON of one game: {error}") from None
    if not isinstance(game, dict) or game.get("format") != _FORMAT:
        raise FormatError(f'this is not the JSON of a game: "format" is not "{_FORMAT}"')
    if _get(game, "version", int, _VERSION) > _VERSION:
        raise FormatError("this game is from a newer Sapper")
    with _blaming('"layout"'):
        layout = _layout(game)
    events, wasted = list[Event](), list[WastedClick]()
    for number, event in enumerate(_get(game, "events", list), 1):
        with _blaming(f"event {number}"):
            events.append(_event(event, layout.grid, events[-1].seconds if events else 0.0))
    for number, click in enumerate(_get(game, "wasted", list, []), 1):
        with _blaming(f"wasted click {number}"):
            wasted.append(_wasted(click, layout.grid))
    fair, origin = _get(game, "fair", bool, False), _origin(game, layout)
    path = _path(_get(game, "path", list, []), layout.grid)
    return Content.of(Replay(layout, tuple(events), fair, tuple(wasted), origin, path))


def write(replay: Replay) -> str:
    """Return a replay as one line of JSON. Its figures are only for other programs."""
    layout, origin, figures = replay.layout, replay.origin, measure(replay)
    game: dict[str, object] = {"format": _FORMAT, "version": _VERSION, "board": str(layout.board)}
    game |= {"layout": layout.rows, "start": layout.start, "fair": replay.fair}
    game |= variant_keys(layout.grid)
    if setup := origin.setup:
        game |= {key: getattr(setup, key) for key in ("no_guess", "level", "first_click", "seed")}
        game["bbbv_range"] = setup.bbbv and str(setup.bbbv)
    game |= {key: getattr(origin, key) for key in _PLAIN}
    game |= {
        "result": origin.result or replay.game().result,
        "started": None if origin.started is None else iso_time(origin.started),
        "seconds": replay.seconds if origin.seconds is None else origin.seconds,
        "practice": sorted(origin.practice),
        "bbbv": layout.bbbv,
        "figures": {name: getattr(figures, name) for name in FIGURE_NAMES},
        "events": [
            {"seconds": at, "action": move.action if move else _UNDO, "cell": move and move.cell}
            for at, move in replay.events
        ],
        "wasted": [click._asdict() for click in replay.wasted],
        "path": list(replay.path),
    }
    return json.dumps(game)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise FormatError(f"{place}: {error}") from None


def _get(source: object, key: str, kind: type, *default: object) -> Any:
    """Return an object's value for a key. Only a key with a default may be absent or null."""
    value = source.get(key) if isinstance(source, dict) else None
    if value is None and default:
        return default[0]
    if type(value) not in ((int, float) if kind is float else (kind,)):  # A bool is no number.
        raise FormatError(f'"{key}" must be {_TYPE_NAMES.get(kind, "a number")}')
    return value


def _seconds(source: object, *default: None) -> Any:
    seconds = _get(source, "seconds", float, *default)
    if seconds is not None and not 0 <= seconds < _LONGEST_GAME:
        raise FormatError('"seconds" is not a time that a game can take')
    return seconds


def _cell(source: object, key: str, grid: Grid) -> Cell | None:
    cell = _get(source, key, list, None)
    return None if cell is None else grid.cell(grid.index(tuple(cell)))


def _layout(game: object) -> Layout:
    variant = {"stencil": _get(game, "stencil", str, None), "wrap": _get(game, "wrap", bool, False)}
    layout = Layout.parse(_get(game, "layout", list), **variant)
    return Layout.from_mask(layout.grid, layout.mask, _cell(game, "start", layout.grid))


def _event(event: object, grid: Grid, clock: float) -> Event:
    action, cell, seconds = _get(event, "action", str), _cell(event, "cell", grid), _seconds(event)
    if seconds < clock:
        raise FormatError("it is earlier than the event before it")
    if action == _UNDO:
        return Event(float(seconds), None)
    if cell is None:
        raise FormatError('a move needs a "cell"')
    return Event(float(seconds), Move(Action(action), cell))


def _wasted(click: object, grid: Grid) -> WastedClick:
    place, action = _get(click, "place", int), _get(click, "action", str, None)
    if not 0 <= place < _LONGEST_GAME:
        raise FormatError('"place" is not a count of events')
    seconds, cell = float(_seconds(click)), _cell(click, "cell", grid)
    return WastedClick(place, seconds, None if action is None else Action(action), cell)


def _path(points: list[object], grid: Grid) -> PointerPath:
    path = PointerPath()
    for number, point in enumerate(points, 1):
        values = point if isinstance(point, list) else []
        sound = [it for it in values if type(it) in (int, float) and abs(it) < _LONGEST_GAME]
        if not len(values) == len(sound) == 3:
            raise FormatError(f'point {number} of "path" is not seconds, a row and a column')
        path.add(sound[0], (sound[1], sound[2]), grid)
    return path


def _origin(game: dict[str, object], layout: Layout) -> Origin:
    known = {key: _get(game, key, kind, getattr(Origin(), key)) for key, kind in _PLAIN.items()}
    level, rule, seed, started = (
        _get(game, key, str, None) for key in ("level", "first_click", "seed", "started")
    )
    with _blaming('"started"'):
        known["started"] = None if started is None else datetime.fromisoformat(started).timestamp()
    if "no_guess" in game:
        bbbv = _get(game, "bbbv_range", str, None)
        known["setup"] = Setup(
            layout.board,
            no_guess=_get(game, "no_guess", bool, False),
            first_click=FirstClick(rule) if rule else None,
            seed=seed,
            level=Level(level) if level else None,
            fair=_get(game, "fair", bool, False),
            bbbv=BbbvRange.parse(bbbv) if bbbv else None,
        )
    if not 0 <= known["hints"] < _LONGEST_GAME:
        raise FormatError('"hints" is not a count')
    for key in ("program", "player"):  # JSON can spell half a character, which no file can hold.
        known[key] = known[key].encode(errors="replace").decode()
    practice = frozenset(map(str, _get(game, "practice", list, [])))
    return Origin(**known, practice=practice, seconds=_seconds(game, None))
