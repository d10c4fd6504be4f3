"""A recorded mouse, turned into the moves that the classic game makes of it."""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import compress
from typing import Literal, NamedTuple, TypeAlias

from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout
from sapper.core.mouse import Button, Buttons, Gesture
from sapper.core.pointer import PARTS, PointerPath
from sapper.core.replay import Event, Origin, Replay, WastedClick
from sapper.core.words import exact_time
from sapper.formats.content import Content

Ending: TypeAlias = Literal["won", "lost", "finished", "not won"]

_BUTTONS = {"l": Button.LEFT, "s": Button.LEFT, "m": Button.MIDDLE, "r": Button.RIGHT}
_ACTIONS = {Gesture.OPEN: Action.OPEN, Gesture.FLAG: Action.FLAG, Gesture.CHORD: Action.CHORD}
_RESULTS = {"finished": ("won", "lost"), "not won": ("lost", "unfinished")}
_CLOCKS_DIFFER = 1.05  # Some programs round the time, or count it from 1.
_NON_ASCII_WORD = re.compile(rb"[A-Za-z]*[\x80-\xff][\x40-\xff]*")
_LONGEST_NAME = 256
_ARBITER_TIME = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})[. ](\d\d?):(\d\d?):(\d\d?)(?::(\d{1,4}))?")


class Click(NamedTuple):
    """A button going down or up, named as in RAWVF, over a cell that may be off the board."""

    seconds: float
    button: str
    cell: Cell


class Movements(NamedTuple):
    """Where the pointer was, as columns, since a game has thousands of movements."""

    millis: Sequence[int] = ()
    ys: Sequence[int] = ()
    xs: Sequence[int] = ()
    pixels: int = PARTS  #: To a cell's side.

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int]], pixels: int) -> "Movements":
        """Return the movements that are each given as milliseconds, y and x."""
        millis, ys, xs = zip(*rows, strict=True) if rows else ((), (), ())
        return cls(millis, ys, xs, pixels)

    def path(self, grid: Grid, began: float, ended: float) -> PointerPath:
        """Return the path until `ended`, on a clock that starts at `began`."""
        start, stop = round(began * 1000), bisect_right(self.millis, round(ended * 1000))
        ys, xs, path = self.ys, self.xs, PointerPath()
        if self.pixels != PARTS:
            ys, xs = ([side * PARTS // self.pixels for side in sides] for sides in (ys, xs))
        millis = [at - start for at in self.millis[:stop]] if start else self.millis[:stop]
        path.extend(millis, ys, xs, grid)
        return path


class Recording(NamedTuple):
    """What another program's replay holds."""

    layout: Layout
    clicks: Iterable[Click]
    origin: Origin = Origin()
    marks: bool = False  #: Whether a right click turns a flag into a question mark.
    left_chords: bool = False  #: Whether a left click on a number is a chord.
    from_zero: bool = False  #: Whether the game's clock starts at 0, and not at the first open.
    fair: bool = False  #: Whether it was played under Sapper's fair rule.
    #: How and when the file says that the game ended.
    ending: Ending | None = None
    seconds: float | None = None
    movements: Movements = Movements()


def play_back(recording: Recording) -> Content:
    """Return a recording's replay, with a note if that ends otherwise than the file says."""
    mouse = _Mouse(recording)
    for click in recording.clicks:
        mouse.take(click)
    note = _disagreement(recording, mouse)
    replay = mouse.replay(counted=False if note else None)
    notes = (note,) if note else ()
    return Content(replay.layout, mouse.game.position, replay, notes, game=mouse.game)


def event_records(events: bytes, buttons: dict[int, str]) -> Iterator[tuple[str, bytes]]:
    """Yield each record of eight bytes that begins with one of these buttons, and its name.

    Nineteen records in twenty are mouse movements, which are passed over without a loop.
    """
    is_click = events[::8].translate(bytes(code in buttons for code in range(256)))
    for start in compress(range(0, len(events), 8), is_click):
        yield buttons[events[start]], events[start : start + 8]


def record_column(events: bytes, *places: int) -> Sequence[int]:
    """Return a number from each record of eight bytes: the bytes at `places`, highest first."""
    count = len(events) // 8
    numbers = bytearray(4 * count)
    for target, place in enumerate(places, 4 - len(places)):
        numbers[target::4] = events[place::8]
    return struct.unpack(f">{count}i", numbers)


def arbiter_time(text: str) -> float | None:
    """Return the first date and time in a text, if written as Arbiter does, in seconds since 1970.

    That is `17.4.2018.19:45:57:5503`, in local time. The last three digits are milliseconds.
    """
    if found := _ARBITER_TIME.search(text):
        day, month, year, hour, minute, second, millis = map(int, found.groups("0"))
        with suppress(ValueError, OverflowError, OSError):
            return datetime(
                year, month, day, hour, minute, second, millis % 1000 * 1000
            ).timestamp()
    return None


def player_name(name: bytes) -> str:
    """Return a name that was saved in UTF-8, or in the code page of a Western or Chinese system."""
    with suppress(UnicodeDecodeError):
        return name.decode().strip()
    import chardet

    # The Latin part of `Wang Wei (王伟)` would outweigh the rest, so it is not shown to chardet.
    words = b" ".join(_NON_ASCII_WORD.findall(name[:_LONGEST_NAME]))
    codec = chardet.detect(words, include_encodings=["cp1252", "gb18030"])["encoding"]
    return name.decode(codec or "cp1252", "replace").strip()


class _Mouse:
    """Plays clicks on a game, and counts the wasted ones as ms-toollib does."""

    def __init__(self, recording: Recording) -> None:
        self.game = Game(recording.layout, ())
        self.events: list[Event] = []
        self.last_click = 0.0
        self._recording, self._buttons = recording, Buttons()
        self._wasted: list[WastedClick] = []
        self._marks, self._marked = recording.marks, set[Cell]()
        # A right press on an open cell is no click of its own if it turns out to begin a chord.
        self._may_begin_chord = False

    @property
    def began(self) -> float:
        """When the game's clock started, by the file's."""
        opens = (at for at, move in self.events if move and move.opens)
        return 0.0 if self._recording.from_zero else next(opens, 0.0)

    def take(self, click: Click) -> None:
        """Play one event."""
        seconds, name, cell = click
        if name == "mt":  # Question marks are turned on or off.
            self._marks = not self._marks
        gesture, regular = self._gesture(name)
        if gesture is None:
            if Button.RIGHT not in self._buttons.down:
                self._may_begin_chord = False
            return
        self.last_click = seconds
        if self.game.over:
            return
        if self._may_begin_chord and gesture is Gesture.CHORD:
            self._wasted.pop()
        self._may_begin_chord = False
        action, place = _ACTIONS[gesture], len(self.events)
        if cell in self.game.grid:
            move = gesture.move(self.game, cell, left_chords=self._recording.left_chords)
            if self._play(move):
                self.events.append(Event(seconds, move))
                return
            if regular:
                self._wasted.append(WastedClick(place, seconds, move.action, cell))
                self._may_begin_chord = action is Action.FLAG and self.game[cell].isdigit()
        elif regular and action is not Action.CHORD:
            self._wasted.append(WastedClick(place, seconds, action, None))
            self._may_begin_chord = action is Action.FLAG

    def replay(self, counted: bool | None) -> Replay:
        """Return what was played, on the game's own clock, which never runs back."""
        layout, began = self._recording.layout, self.began
        start = next((move.cell for _, move in self.events if move and move.opens), None)
        if start is not None and not layout.is_mine(start):
            layout = Layout.from_mask(layout.grid, layout.mask, start)
        events, clock = [], 0.0
        for seconds, move in self.events:
            clock = max(clock, round(seconds - began, 3))
            events.append(Event(clock, move))
        wasted = tuple(
            WastedClick(place, max(0.0, round(seconds - began, 3)), action, cell)
            for place, seconds, action, cell in self._wasted
        )
        origin = self._recording.origin._replace(counted=counted)
        path = self._recording.movements.path(layout.grid, began, began + clock)
        return Replay(layout, tuple(events), self._recording.fair, wasted, origin, path)

    def _play(self, move: Move) -> bool:
        if move.action is Action.FLAG and move.cell in self._marked:
            self._marked.remove(move.cell)
            return False
        if self._marks and move.action is Action.UNFLAG:
            self._marked.add(move.cell)
        return bool(self.game.play(move))

    def _gesture(self, name: str) -> tuple[Gesture | None, bool]:
        """Press or release the button that an event names, and return what that does.

        The second value is False if the button was down, or up, already.
        """
        buttons, button = self._buttons, _BUTTONS.get(name[:1])
        if name == "pf":  # A flag that was placed before the recording began.
            return Gesture.FLAG, True
        if name == "cc":  # The second of left and right goes down.
            buttons.down = {Button.RIGHT}
            return buttons.press(Button.LEFT), True
        stroke = name[1:]  # `c` is down and `r` is up. With neither, it is whichever comes next.
        if button is None or stroke not in ("c", "r", ""):
            return None, True
        was_down = button in buttons.down
        if stroke == "c" or not (stroke or was_down):
            return buttons.press(button, chord=name == "sc"), not was_down
        if not was_down:
            if button is Button.RIGHT:
                return None, False
            buttons.press(button)  # A recording may begin with the button already down.
        return buttons.release(button), was_down or button is Button.MIDDLE


def _disagreement(recording: Recording, mouse: _Mouse) -> str:
    """Say how the replayed game's end differs from what the file says; or return ''."""
    ending, stated, result = recording.ending, recording.seconds, mouse.game.result
    # A file's clock may start at its first open, or before that.
    began, ended = mouse.began, mouse.events[-1].seconds if mouse.events else 0.0
    ours = f"{result} after {exact_time(ended - began)}"
    wrong_result = ending is not None and result not in _RESULTS.get(ending, (ending,))
    wrong_time = stated and min(abs(stated - ended), abs(stated - ended + began)) > _CLOCKS_DIFFER
    if wrong_result or (wrong_time and (mouse.game.over or ending is None)):
        said = f"was {ending}" if ending else "ended"
        when = f" after {exact_time(stated)}" if stated else ""
        return f"the file says that the game {said}{when}, but replayed here it is {ours}"
    if mouse.game.over and not stated and mouse.last_click - ended > _CLOCKS_DIFFER:
        until = exact_time(mouse.last_click - began)
        return f"the file's clicks go on until {until}, but replayed here the game is {ours}"
    return ""
