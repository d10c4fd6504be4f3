"""The record: all that is kept of one attempt, and whether that attempt counts."""

import time
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from sapper.core.layout import Layout
from sapper.core.replay import Event, Origin, Replay, WastedClick
from sapper.core.setup import Setup


class Practice(StrEnum):
    """What makes a game practice."""

    HINT = "hint"
    OVERLAY = "overlay"
    UNDO = "undo"
    BOT = "bot"
    RETRY = "retry"
    SEED = "seed"
    LAYOUT = "layout"


class Result(StrEnum):
    """How a game first ended."""

    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


@dataclass(eq=False)
class Record:  # pylint: disable=too-many-instance-attributes
    """A game as it is kept. docs/storage.md describes each field."""

    setup: Setup
    layout: Layout | None = None
    events: list[Event] = field(default_factory=list)
    practice: set[Practice] = field(default_factory=set)
    started: float = field(default_factory=time.time)
    seconds: float = 0.0
    clicks: int = 0
    preopened: bool = False
    result: Result = Result.UNFINISHED
    counted: bool = False
    resumable: bool = True
    number: int | None = None
    wasted: list[WastedClick] = field(default_factory=list)
    hints: int = 0
    paused: bool = False
    line_game: str = ""
    imported: bool = False
    program: str = ""
    player: str = ""

    @classmethod
    def new(cls, setup: Setup) -> Self:
        """Return the record of a game before its first move."""
        chosen = {Practice.LAYOUT: setup.layout, Practice.SEED: setup.seed}
        practice = {reason for reason, value in chosen.items() if value is not None}
        return cls(setup, setup.layout, practice=practice)

    @property
    def given(self) -> bool:
        """Whether the layout was there before the first move, and is not dealt by it."""
        return not self.practice.isdisjoint({Practice.LAYOUT, Practice.RETRY})

    @property
    def replay(self) -> Replay | None:
        """The game to watch or review, once it has a layout."""
        if self.layout is None:
            return None
        # Earlier releases counted wasted clicks, but did not keep them.
        unkept = self.clicks - len(self.wasted) - sum(bool(move) for _, move in self.events)
        wasted = (*[WastedClick(0, 0.0, None, None)] * unkept, *self.wasted)
        known = {name: getattr(self, name) for name in Origin._fields}
        origin = Origin(**known)._replace(practice=frozenset(self.practice))
        return Replay(self.layout, tuple(self.events), self.setup.fair, wasted, origin)

    def end(self, result: Result) -> None:
        """Note an end. Only the first is the result, so a loss counts even if it is undone."""
        self.resumable = False
        if self.result is Result.UNFINISHED:
            self.result = result
            self.counted = result is not Result.ABANDONED and not self.practice
