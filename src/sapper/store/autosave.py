"""Autosave: games go into the history as they are played, and trouble never stops the play."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sapper.core.setup import Setup
from sapper.play.host import Saver
from sapper.play.record import Record
from sapper.store.database import HistoryError, UnsoundError, explained
from sapper.store.history import History, history_path, kind_of, setup_of
from sapper.store.training import TrainingLog

if TYPE_CHECKING:
    from filelock import BaseFileLock

_Result = TypeVar("_Result")

# Seconds to wait for a lock. Another game holds it for far less than either.
_PATIENCE_AT_THE_ENDS = 0.5
_PATIENCE_IN_PLAY = 0.05
_DEFAULT_RULE = "default"


class Autosave(Saver):
    """Saves to the history. What cannot be written now is written later, unless it is damaged.

    Each game in play is claimed with a file lock, so that no other process resumes it.
    """

    def __init__(self) -> None:
        self.choices: dict[str, str] = {}
        self._history: History | None = None
        self._claims: dict[int | None, BaseFileLock] = {}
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
                free = not _claimed_by_release_1(_claim_path(number)) and self._claim(number)
                if free and (record := history.record(number)).resumable:
                    self._current = record
                    return record
        return None

    def reopen(self, number: int, /) -> Record | None:
        with self._guarded():
            if self._claim(number):
                if record := self.read(lambda history: history.record(number), None):
                    return record
                self._claims.pop(number).release()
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
        """The kind of game that the player last chose."""
        kind = str(self.choices.get("kind")).split(";")
        with suppress(ValueError, TypeError):
            setup = setup_of(*(value for value in kind if value != _DEFAULT_RULE))
            return replace(setup, first_click=None) if _DEFAULT_RULE in kind else setup
        return None

    def choose_setup(self, setup: Setup) -> None:
        """Remember a kind of game. A given layout is no kind."""
        kind = [f"{value:d}" if isinstance(value, bool) else value for value in kind_of(setup)]
        text = ";".join([*kind, _DEFAULT_RULE] if setup.first_click is None else kind)
        if setup.layout is None and text != self.choices.get("kind"):
            self.choose("kind", text)

    def close(self) -> None:
        """Try once more to write what is unsaved, and let go of everything."""
        if self._unsaved or self._unsaved_statements:
            self._write(_PATIENCE_AT_THE_ENDS)
        if self._current and not self._unsaved:
            self._release(self._current)
        for claim in self._claims.values():
            claim.release()
        if self._history:
            self._history.close()

    def _write(self, patience: float) -> None:
        with self._guarded():
            history = self._opened(patience)
            while self._unsaved:
                record = self._unsaved[0]
                history.save(record, self._claim)
                del self._unsaved[0]
                if record is not self._current:
                    self._release(record)
            while self._unsaved_statements:
                statement, values = self._unsaved_statements[0]
                history.query(statement, *values)
                del self._unsaved_statements[0]
            self.trouble = None

    def _claim(self, number: int) -> bool:
        """Lock a game's file, unless another process has. The lock ends with this process."""
        from filelock import FileLock, Timeout

        if number not in self._claims:
            with suppress(Timeout):
                self._claims[number] = FileLock(_claim_path(number)).acquire(blocking=False).lock
        return number in self._claims

    def _release(self, record: Record) -> None:
        if claim := self._claims.pop(record.number, None):
            claim.release()
            if not record.resumable:  # While the game is wanted, two could each lock their own.
                with suppress(OSError):
                    Path(claim.lock_file).unlink()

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


def _claim_path(number: int) -> Path:
    return history_path().with_name("playing") / f"{number}.lock"


def _claimed_by_release_1(path: Path) -> bool:
    """Sapper 1.0 may still be running after an upgrade. Its claim is an SQLite lock on the file."""
    if path.exists():
        try:
            with closing(sqlite3.connect(path, timeout=0)) as claim:
                claim.execute("PRAGMA schema_version")
        except sqlite3.OperationalError:
            return True
    return False
