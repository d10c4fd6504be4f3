"""Autosave: each move is written to the history. If that fails, the game still goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sapper.core.replay import Replay
from sapper.core.setup import Setup
from sapper.play.host import Saver
from sapper.play.record import Record
from sapper.store.database import HistoryError, UnsoundError, explained
from sapper.store.folders import history_path
from sapper.store.history import DamagedGameError, History, best_game, kind_of, setup_of
from sapper.store.training import TrainingLog

if TYPE_CHECKING:
    from filelock import BaseFileLock

_Result = TypeVar("_Result")

# Seconds to wait for a lock: at the start and the exit, and in play.
_PATIENCE_AT_THE_ENDS = 0.5
_PATIENCE_IN_PLAY = 0.05
_DEFAULT_RULE = "default"
_DAILY = "daily"


class Claims:
    """Lock files that say which games this process has open. They end with the process."""

    def __init__(self) -> None:
        self._folder = history_path().with_name("playing")
        self._locks: dict[object, BaseFileLock] = {}

    def take(self, game: int | str) -> bool:
        """Claim a game by its number or name. Return False if another process has it."""
        from filelock import FileLock, Timeout

        if game not in self._locks:
            with suppress(Timeout):
                lock = FileLock(self._folder / f"{game}.lock")
                self._locks[game] = lock.acquire(blocking=False).lock
        return game in self._locks

    def take_all(self) -> bool:
        """Claim every game that has a lock file. Return False if another process has one."""
        return all(self.take(file.stem) for file in self._folder.glob("*.lock"))

    def exists(self, game: int) -> bool:
        """Return whether a game has a lock file."""
        return (self._folder / f"{game}.lock").exists()

    def release(self, game: int | str | None, *, for_good: bool = False) -> None:
        """Give up a claim, and `for_good` delete its file.

        A resumable game keeps its file, or two processes could lock different files.
        """
        if lock := self._locks.pop(game, None):
            lock.release()
            if for_good:
                with suppress(OSError):
                    Path(lock.lock_file).unlink()

    def close(self) -> None:
        """Give up every claim."""
        while self._locks:
            self._locks.popitem()[1].release()


class Onlooker(Saver):
    """Saves nothing, and never changes the history, but finds games in it."""

    def best_game(self, other_than: Replay, /) -> Replay | None:
        with suppress(HistoryError), History(patience=0) as history:
            return best_game(history, other_than)
        return None


class Autosave(Saver):
    """Saves to the history. A failed write is tried again later, unless the file is damaged.

    Each game in play is claimed, so that no other process resumes it.
    """

    def __init__(self) -> None:
        self.choices: dict[str, str] = {}
        self._history: History | None = None
        self._claims = Claims()
        self._unsaved: list[Record] = []
        self._unsaved_statements: list[tuple[str, tuple[object, ...]]] = []
        self.log: TrainingLog = TrainingLog(self)
        self._current: Record | None = None
        with self._guarded():
            self.choices = self._opened(_PATIENCE_AT_THE_ENDS).choices()

    def resume(self) -> Record | None:
        """Claim and return the latest unfinished game that nobody is playing."""
        with self._guarded():
            history = self._opened(0)
            for number in history.resumable():
                with suppress(DamagedGameError):
                    if self._claims.take(number) and (record := history.record(number)).resumable:
                        self._current = record
                        return record
        return None

    def reserve_daily(self) -> bool:
        with self._guarded():
            self._opened(0)  # Where nothing can be saved, nothing needs a reservation.
            return self._claims.take(_DAILY)
        return True

    def reopen(self, number: int, /) -> Record | None:
        self._claims.release(_DAILY)
        with self._guarded():
            if self._claims.take(number):
                if record := self.read(lambda history: history.record(number), None):
                    return record
                self._claims.release(number)
        return None

    def save(self, record: Record) -> None:
        previous, self._current = self._current, record
        for changed in (previous, record):
            if changed and changed not in self._unsaved:
                self._unsaved.append(changed)
        self.catch_up()

    def catch_up(self) -> None:
        if self._unsaved or self._unsaved_statements or self.trouble:
            self._write(0 if self.trouble else _PATIENCE_IN_PLAY)

    def best_time(self, setup: Setup, /) -> float | None:
        return self.read(lambda history: history.best_time(setup), None)

    def best_game(self, other_than: Replay, /) -> Replay | None:
        return self.read(lambda history: best_game(history, other_than), None)

    def has_won(self, setup: Setup, times: int, /) -> bool:
        return self.read(lambda history: history.has_won(setup, times), False)

    @property
    def first_time(self) -> bool:
        """Whether the player has never played or chosen a game."""
        played = self.read(lambda history: bool(history.query("SELECT 1 FROM games LIMIT 1")), True)
        return not (played or self.last_setup)

    def choose(self, name: str, value: str) -> None:
        """Remember a choice."""
        self.choices[name] = value
        self.write("REPLACE INTO choices VALUES (?, ?)", name, value)

    def read(self, reading: Callable[[History], _Result], otherwise: _Result, /) -> _Result:
        """Return what `reading` makes of the history, or `otherwise` if it cannot be read."""
        with self._guarded():
            return reading(self._opened(0))
        return otherwise

    def write(self, statement: str, *values: object) -> None:
        """Run a statement now, or as soon as the history can be written."""
        self._unsaved_statements.append((statement, values))
        self.catch_up()

    @property
    def last_setup(self) -> Setup | None:
        kind = str(self.choices.get("kind")).split(";")
        with suppress(ValueError, TypeError):
            setup = setup_of(*(value for value in kind if value != _DEFAULT_RULE))
            return replace(setup, first_click=None) if _DEFAULT_RULE in kind else setup
        return None

    def choose_setup(self, setup: Setup) -> None:
        kind = [f"{value:d}" if isinstance(value, bool) else value for value in kind_of(setup)]
        text = ";".join([*kind, _DEFAULT_RULE] if setup.first_click is None else kind)
        if setup.layout is None and text != self.choices.get("kind"):
            self.choose("kind", text)

    def close(self) -> None:
        """Try once more to write what is unsaved, then release the claims and the file."""
        if self._unsaved or self._unsaved_statements:
            self._write(_PATIENCE_AT_THE_ENDS)
        if self._current and not self._unsaved:
            self._release(self._current)
        self._claims.close()
        if self._history:
            self._history.close()

    def _write(self, patience: float) -> None:
        with self._guarded():
            history = self._opened(patience)
            while self._unsaved:
                record = self._unsaved[0]
                new = record.number is None
                history.save(record, self._claims.take)
                if new:
                    self._claims.release(_DAILY)
                del self._unsaved[0]
                if record is not self._current:
                    self._release(record)
            while self._unsaved_statements:
                statement, values = self._unsaved_statements[0]
                history.query(statement, *values)
                del self._unsaved_statements[0]
            self.trouble = None

    def _release(self, record: Record) -> None:
        self._claims.release(record.number, for_good=not record.resumable)

    def _opened(self, patience: float) -> History:
        if isinstance(self.trouble, UnsoundError):
            raise self.trouble.with_traceback(None)
        self._history = self._history or History(writing=True, patience=patience)
        self._history.query(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
        return self._history

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with explained(history_path()):
                yield
        except HistoryError as error:
            self.trouble = error
