"""The replay: a layout, and what was done on it when."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, SupportsIndex

from sapper.core.game import Action, Changed, Game, Move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.pointer import PointerPath
from sapper.core.score import bbbv_solved
from sapper.core.setup import Setup
from sapper.core.words import expect


class Verdict(StrEnum):
    """What a move was, given what could be seen."""

    SAFE = "safe"
    FORCED_GUESS = "forced guess"
    NEEDLESS_GUESS = "needless guess"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"


class Practice(StrEnum):
    """What makes a game practice, so that it counts towards no record."""

    HINT = "hint"
    OVERLAY = "overlay"
    UNDO = "undo"
    BOT = "bot"
    RETRY = "retry"
    SEED = "seed"
    LAYOUT = "layout"
    ARCHIVE = "archive"  #: A daily puzzle that was begun after its day.
    AID = "aid"  #: Another program says that the win was not fair, without saying why.
    RULES = "rules"  #: It was played by other rules: flags from a number, or cascading chords.


class Event(NamedTuple):
    """A move, or an undo where `move` is None, and the clock's reading when it was made."""

    seconds: float
    move: Move | None

    def apply(self, game: Game) -> Changed:
        """Do this to a game."""
        return game.undo() if self.move is None else game.play(self.move)


class WastedClick(NamedTuple):
    """A click that changed nothing."""

    place: int  #: How many events came before it.
    seconds: float
    #: What it asked for: open (left), flag (right) or chord. None if only a total was kept.
    action: Action | None
    cell: Cell | None  #: None if it was off the board.


class Origin(NamedTuple):
    """What is known of a game besides its layout and its clicks."""

    started: float | None = None  #: In seconds since 1970.
    program: str = ""  #: Empty for Sapper.
    player: str = ""
    setup: Setup | None = None
    practice: frozenset[str] = frozenset()  #: The help that was used, such as `hint`.
    line_game: str = ""  #: `classic` or `arcade`, if it was played in one of those.
    hints: int = 0
    paused: bool = False  #: Whether the clock was ever stopped.
    preopened: bool = False  #: Whether the first move was made for the player.
    #: How it first ended, and whether that counted. The events alone may not show it.
    result: str | None = None
    counted: bool | None = None
    seconds: float | None = None  #: The clock when it was left, which may be after the last move.


@dataclass(frozen=True)
class Replay:
    """A game as it was played, from all cells covered.

    Two replays are equal if they have the same layout, events and rule.
    """

    layout: Layout
    events: tuple[Event, ...]
    fair: bool = False  #: Whether it was played under the fair rule, which a review then applies.
    wasted: tuple[WastedClick, ...] = field(default=(), compare=False, repr=False)
    origin: Origin = field(default=Origin(), compare=False, repr=False)
    path: PointerPath = field(default_factory=PointerPath, compare=False, repr=False)

    def __post_init__(self) -> None:
        expect(self.layout, Layout, "a Layout")
        expect(self.events, Sequence, "a tuple of events")
        for event in self.events:
            expect(event, Event, "an Event")
        expect(self.wasted, Sequence, "a tuple of wasted clicks")
        for click in self.wasted:
            expect(click, WastedClick, "a WastedClick")
        expect(self.origin, Origin, "an Origin")
        expect(self.path, PointerPath, "the path of another replay")

    def game(self, events: int | None = None) -> Game:
        """Return the game after the first `events` events; after all of them by default."""
        expect(events, SupportsIndex | None, "a number of events")
        game = Game(self.layout, ())
        for event in self.events[:events]:
            event.apply(game)
        return game

    @property
    def practice(self) -> set[Practice]:
        """All that makes it practice: what its origin names, and what the game itself shows."""
        origin, known = self.origin, set(Practice)
        shown = {
            Practice.UNDO: any(move is None for _, move in self.events),
            Practice.HINT: origin.hints > 0,
            Practice.SEED: origin.setup and origin.setup.seed is not None,
        }
        named = {Practice(word) if word in known else Practice.AID for word in origin.practice}
        return named | {reason for reason, holds in shown.items() if holds}

    @property
    def undone(self) -> set[int]:
        """The places of the events that leave no trace: undos, undone moves, and no-ops."""
        game, standing = Game(self.layout, ()), list[int]()
        for place, event in enumerate(self.events):
            if not event.apply(game):
                continue
            if event.move is None:
                standing.pop()
            else:
                standing.append(place)
        return set(range(len(self.events))).difference(standing)

    @property
    def seconds(self) -> float:
        """The clock at the last event."""
        return self.events[-1].seconds if self.events else 0.0

    @property
    def bbbv_solved(self) -> int:
        """How much of the layout's 3BV was done by the end."""
        signs = self.game().position.signs.encode()
        return bbbv_solved(self.layout.grid, self.layout.labels, signs)
