"""The record: all that is kept of one attempt, and whether that attempt counts."""

import time
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from sapper.core.layout import Layout
from sapper.core.replay import Event, Replay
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
class Record:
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
        return (
            None
            if self.layout is None
            else Replay(self.layout, tuple(self.events), self.setup.fair)
        )

    def end(self, result: Result) -> None:
        """Note an end. Only the first is the result, so a loss counts even if it is undone."""
        self.resumable = False
        if self.result is Result.UNFINISHED:
            self.result = result
            self.counted = result is not Result.ABANDONED and not self.practice
