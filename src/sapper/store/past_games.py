"""The public way to read the history. It never writes."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sapper.core.board import Board
from sapper.core.dealing import Level
from sapper.core.errors import InputError, WrongTypeError
from sapper.core.figures import Figures
from sapper.core.replay import Replay
from sapper.core.words import integer
from sapper.play.record import Record
from sapper.store.history import History


@dataclass(frozen=True)
class PastGame:
    """A game in the player's history."""

    number: int  #: As the statistics list it.
    started: datetime
    board: Board
    no_guess: bool
    level: Level | None  #: The level that was asked for, if any.
    fair: bool
    result: str  #: `won`, `lost`, `abandoned` or `unfinished`.
    seconds: float
    clicks: int
    counted: bool  #: Whether it counts in the statistics.
    practice: frozenset[str]  #: The help that was used, such as `hint` or `undo`.
    imported: bool
    #: None where they are not stored yet: `measure(game.replay())` then works them out.
    figures: Figures | None

    def replay(self) -> Replay | None:
        """Read its layout and moves from the history; None if no cell was opened.

        It is also None while the game can still earn a record, since it holds the mines.
        """
        with History() as history:
            record = history.record(self.number)
        return None if record.live else record.replay


def past_games(count: int | None = None) -> list[PastGame]:
    """Return the games in the player's history, latest first: all of them, or at most `count`."""
    limit = integer(count)
    if count is not None and (limit is None or limit < 0):
        error = WrongTypeError if limit is None else InputError
        raise error(f"the count of games is an integer from 0, not {count!r}")
    with History() as history:
        return list(map(_past_game, history.latest(limit)))


def _past_game(record: Record) -> PastGame:
    setup = record.setup
    assert record.number is not None
    return PastGame(
        record.number,
        datetime.fromtimestamp(record.started, UTC),
        setup.board,
        setup.no_guess,
        setup.level,
        setup.fair,
        record.result.value,
        record.seconds,
        record.clicks,
        record.counted,
        frozenset(reason.value for reason in record.practice),
        record.imported,
        record.figures,
    )
