"""The record: all that is kept of one attempt, and whether that attempt counts.

Every game, played here or imported, is decided by `Record.end`. Until then `Record.live` says
whether it must be kept from view.
"""

import time
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Self

from sapper.core.figures import Figures, measure_game
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.pointer import PointerPath
from sapper.core.replay import Event, Origin, Practice, Replay, WastedClick
from sapper.core.score import SHORTEST_TIME
from sapper.core.setup import Setup, day_of

LINE_GAMES = ("classic", "arcade")

_A_DAY = 24 * 3600


class Result(StrEnum):
    """How a game first ended."""

    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


@dataclass(eq=False)
class Record:  # pylint: disable=too-many-instance-attributes
    """A game as it is kept. docs/programmers/storage.md describes each field."""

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
    figures: Figures | None = None  #: As the game ended; None while it goes on.
    path: PointerPath = field(default_factory=PointerPath)

    @classmethod
    def new(cls, setup: Setup) -> Self:
        """Return the record of a game before its first move."""
        chosen = {Practice.LAYOUT: setup.layout, Practice.SEED: setup.seed}
        practice = {reason for reason, value in chosen.items() if value is not None}
        if (day_of(setup) or date.max) < date.today():
            practice.add(Practice.ARCHIVE)
        return cls(setup, setup.layout, practice=practice)

    @classmethod
    def of_replay(cls, replay: Replay, saved: float, ended: Game | None = None) -> Self:
        """Return the record of an imported game. `saved` stands in for a date that it lacks.

        `ended` is the game after its last event, if the caller has that already.
        """
        origin, game = replay.origin, ended or replay.game()
        result = Result(game.result) if game.over else Result.ABANDONED
        undone_loss = origin.result == Result.LOST and not all(move for _, move in replay.events)
        seconds = replay.seconds if game.over else max(origin.seconds or 0, replay.seconds)
        # The first of these dates that is plausible is taken.
        dates = (origin.started or 0, saved, time.time())
        record = cls(
            replace(origin.setup or Setup(game.board), fair=replay.fair, layout=None, start=None),
            replay.layout,
            list(replay.events),
            # A loss that counted came before its undo, and before any help.
            set() if undone_loss and origin.counted else replay.practice,
            started=next(it for it in dates if _A_DAY < it < time.time() + _A_DAY),
            seconds=round(seconds, 3),
            clicks=len(replay.wasted) + sum(bool(move) for _, move in replay.events),
            preopened=origin.preopened,
            wasted=list(replay.wasted),
            hints=origin.hints,
            paused=origin.paused,
            line_game=origin.line_game if origin.line_game in LINE_GAMES else "",
            imported=True,
            program=origin.program,
            player=origin.player,
            figures=measure_game(replay, game),
            path=replay.path.copy(),
        )
        timed = replay.seconds >= SHORTEST_TIME or len(replay.events) == 1
        trusted = timed and origin.counted is not False
        record.end(Result.LOST if undone_loss else result, trusted=trusted)
        record.practice = replay.practice
        return record

    @property
    def live(self) -> bool:
        """Whether it can still earn a record, or the day's result.

        Nothing may show more of a live game than its player sees: no mines, review or figures.
        """
        at_stake = not self.practice or day_of(self.setup) is not None
        return self.resumable and self.result is Result.UNFINISHED and at_stake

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
        events, path = tuple(self.events), self.path.copy()
        return Replay(self.layout, events, self.setup.fair, wasted, origin, path)

    def end(self, result: Result, *, trusted: bool = True) -> None:
        """End the game, and decide whether it counts: a win or a loss does, outside practice.

        Only its first end is the result, so a loss counts even if it is undone. A game from a file
        is not `trusted` if the file says that it did not count, or has no times.
        """
        self.resumable = False
        if self.result is Result.UNFINISHED:
            self.result = result
            self.counted = trusted and result is not Result.ABANDONED and not self.practice
