"""The history's SQLite file: its schema, and opening it without ever harming it."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sapper.core.errors import FileError

APPLICATION_ID = int.from_bytes(b"SAPR")
VERSION = 1

_SCHEMA = f"""
CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    board       TEXT    NOT NULL,
    no_guess    INTEGER NOT NULL,
    first_click TEXT    NOT NULL,
    seed        BLOB,
    started     REAL    NOT NULL,
    seconds     REAL    NOT NULL,
    clicks      INTEGER NOT NULL,
    preopened   INTEGER NOT NULL,
    practice    TEXT    NOT NULL,
    result      TEXT    NOT NULL,
    counted     INTEGER NOT NULL,
    resumable   INTEGER NOT NULL
);
CREATE TABLE layouts (
    game  INTEGER PRIMARY KEY REFERENCES games,
    start INTEGER,
    mines BLOB NOT NULL
);
CREATE TABLE events (
    game    INTEGER NOT NULL REFERENCES games,
    number  INTEGER NOT NULL,
    seconds REAL    NOT NULL,
    action  TEXT    NOT NULL,
    cell    INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE choices (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX counted_games ON games (board, no_guess, first_click, result, seconds) WHERE counted;
CREATE INDEX resumable_games ON games (id) WHERE resumable;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION}
"""

# Checking reads the whole file. In a larger one, damage is found when it is reached.
_CHECKED_BYTES = 4_000_000


class HistoryError(FileError):
    """A history that cannot be read or written."""


class LockedError(HistoryError):
    """A history that another program holds for now."""


def connect(path: Path, *, writing: bool, patience: float) -> sqlite3.Connection:
    """Open the history, waiting so many seconds for a lock. Only writing creates the file."""
    with explained(path), ExitStack() as on_failure:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not _writable(path):
                raise HistoryError(f"{path} is read-only")
        elif not path.exists():
            return _empty()
        # Reading in WAL mode makes files beside the database, unless it is declared immutable.
        frozen = not (_writable(path) or Path(f"{path}-wal").exists())
        address = path.absolute().as_uri() + ("?immutable=1" if frozen else "")
        database = sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)
        on_failure.callback(database.close)
        blank = _is_blank(database, path)
        if blank and not writing:
            return _empty()
        if writing:
            _prepare(database, path, blank=blank)
        on_failure.pop_all()
        return database


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with the file, or with a value in it, into one clear line."""
    try:
        yield
    except OSError as error:
        raise HistoryError(f"{error.filename or path}: {error.strerror}") from None
    except sqlite3.OperationalError as error:
        if "locked" in str(error):
            raise LockedError(f"{path} is locked by another program") from None
        raise HistoryError(f"{path} cannot be used: {error}") from None
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise HistoryError(f"{path} is damaged: {error}") from None


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Write all or nothing."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _writable(path: Path) -> bool:
    # The mode is asked too, since the superuser may write to a file that is marked read-only.
    places = [place for place in (path, path.parent) if place.exists()]
    return all(os.access(it, os.W_OK) and it.stat().st_mode & stat.S_IWUSR for it in places)


def _is_blank(database: sqlite3.Connection, path: Path) -> bool:
    """Whether it has no schema yet. Any schema but ours is refused."""
    owner, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > VERSION and owner in (0, APPLICATION_ID):
        raise HistoryError(
            f"{path} is from a newer Sapper: its version is {version}, and this one reads {VERSION}"
        )
    blank = not (owner or version or tables)
    if not blank and (owner, version) != (APPLICATION_ID, VERSION):
        raise HistoryError(f"{path} is not a Sapper history")
    return blank


def _prepare(database: sqlite3.Connection, path: Path, *, blank: bool) -> None:
    small = path.stat().st_size <= _CHECKED_BYTES
    if small and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise HistoryError(f"{path} is damaged: it fails SQLite's check")
    # A commit then survives the death of the process without waiting for the disk.
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("PRAGMA journal_mode = WAL")
    if blank:
        with transaction(database):
            if _is_blank(database, path):  # Another game may have got there first.
                _create(database)


def _empty() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    _create(database)
    return database


def _create(database: sqlite3.Connection) -> None:
    for statement in _SCHEMA.split(";"):
        database.execute(statement)
