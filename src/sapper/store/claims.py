"""Claims: how a running game keeps a second one from resuming the same record.

A claim is SQLite's lock on an empty file. That works on every system, and ends with its process
however that ends, so no claim is ever stale.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path


class Claims:
    """The games that this process is playing, by number."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[int, sqlite3.Connection] = {}

    def take(self, number: int) -> bool:
        """Claim a game, unless another process has."""
        if number not in self._held:
            self._folder.mkdir(exist_ok=True)
            lock = sqlite3.connect(self._path(number), timeout=0, isolation_level=None)
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                lock.close()
                return False
            self._held[number] = lock
        return True

    def release(self, number: int | None, *, for_good: bool) -> None:
        """Give up a claim. The file stays while others may want it, or two could each lock one."""
        if number in self._held:
            self._held.pop(number).close()
            if for_good:
                with suppress(OSError):
                    self._path(number).unlink()

    def close(self) -> None:
        """Give up every claim."""
        for number in list(self._held):
            self.release(number, for_good=False)

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.lock"
