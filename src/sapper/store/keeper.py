"""The keeper: saves games as they are played, and never lets the history stop the play."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sapper.store.claims import Claims
from sapper.store.database import HistoryError, LockedError, explained
from sapper.store.history import History, history_path
from sapper.store.kind import Kind
from sapper.store.record import Record
from sapper.store.statistics import best_time

# Seconds to wait for a lock. Another game holds it for far less than either.
_PATIENCE_AT_THE_ENDS = 0.5
_PATIENCE_IN_PLAY = 0.05


class Keeper:
    """Raises nothing: `trouble` says what is wrong with the history, if anything is.

    What a lock holds up is written once the lock is gone. After any other trouble the file is
    left alone.
    """

    def __init__(self) -> None:
        self.trouble: HistoryError | None = None
        self._history: History | None = None
        self._claims = Claims(history_path().with_name("playing"))
        self._unsaved: list[Record] = []
        self._current: Record | None = None
        self.choices: dict[str, str] = {}
        self._unsaved_choices: dict[str, str] = {}
        with self._guarded():
            self.choices = self._opened(_PATIENCE_AT_THE_ENDS).choices()

    def resume(self) -> Record | None:
        """Claim the latest unfinished game that nobody is playing."""
        with self._guarded():
            history = self._opened(0)
            for number in history.resumable():
                if self._claims.take(number) and (record := history.record(number)).resumable:
                    self._current = record
                    return record
        return None

    def keep(self, record: Record) -> None:
        """Save the game in play."""
        previous, self._current = self._current, record
        for changed in (previous, record):
            if changed and changed not in self._unsaved:
                self._unsaved.append(changed)
        self._catch_up(0 if self.trouble else _PATIENCE_IN_PLAY)

    def best_time(self, kind: Kind) -> float | None:
        """The best time so far for a kind of game."""
        with self._guarded():
            return best_time(self._opened(0), kind)
        return None

    def choose(self, name: str, value: str) -> None:
        """Remember a choice."""
        self.choices[name] = self._unsaved_choices[name] = value
        self._catch_up(0 if self.trouble else _PATIENCE_IN_PLAY)

    @property
    def last_kind(self) -> Kind | None:
        """The kind last chosen in the new-game dialog."""
        with suppress(ValueError):
            board, no_guess, first_click = str(self.choices.get("kind")).split(";")
            return Kind.from_columns(board, int(no_guess), first_click)
        return None

    def choose_kind(self, kind: Kind) -> None:
        """Remember the new-game dialog's choice."""
        board, no_guess, first_click = kind.columns
        self.choose("kind", f"{board};{no_guess:d};{first_click}")

    def close(self) -> None:
        """Try once more to write what is unsaved, and let go of everything."""
        if self._unsaved or self._unsaved_choices:
            self._catch_up(_PATIENCE_AT_THE_ENDS)
        if self._current and not self._unsaved:
            self._claims.release(self._current.number, for_good=not self._current.resumable)
        self._claims.close()
        if self._history:
            self._history.close()

    def _catch_up(self, patience: float) -> None:
        with self._guarded():
            history = self._opened(patience)
            while self._unsaved:
                record = self._unsaved[0]
                history.save(record, self._claims.take)
                del self._unsaved[0]
                if record is not self._current:
                    self._claims.release(record.number, for_good=not record.resumable)
            while self._unsaved_choices:
                name = next(iter(self._unsaved_choices))
                history.choose(name, self._unsaved_choices[name])
                del self._unsaved_choices[name]
            self.trouble = None

    def _opened(self, patience: float) -> History:
        if self.trouble and not isinstance(self.trouble, LockedError):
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
