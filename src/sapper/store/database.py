"""The history's SQLite file: opening, checking, copying and migrating it."""

import os
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from sys import platform
from time import monotonic, sleep
from urllib.parse import quote

from sapper.core.errors import FileError
from sapper.store.schema import APPLICATION_ID, MIGRATIONS

# Checking reads the whole file. In a larger one, damage is found when it is reached.
_CHECKED_BYTES = 4_000_000
_PAGE_BYTES = 4096
_CACHE_PATIENCE_MS = 200
_PATIENCE_FOR_A_NEW_FILE, _PATIENCE_FOR_A_COPY = 20.0, 2.0
_MOUNTS = Path("/proc/self/mounts")
_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "9p", "afs", "ceph", "lustre", "fuse.sshfs", "gpfs")


class HistoryError(FileError):
    """A history that cannot be read or written just now."""


class UnsoundError(HistoryError):
    """A history that must not be written to: it is damaged, too new, or another program's."""


class _MigratedCopy(sqlite3.Connection):
    """An old history, migrated in memory. Its readers share it, so it stays open for the next."""

    def close(self) -> None:
        """Do nothing."""

    def __del__(self) -> None:
        super().close()


def connect(path: Path, *, writing: bool, patience: float) -> sqlite3.Connection:
    """Open the history at the latest version, waiting `patience` seconds for a lock.

    Only writing creates or migrates the file. Reading an old one migrates a copy in memory.
    """
    with explained(path), ExitStack() as unless_returned:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
            check_writable(path)
            if _size(path) <= _PAGE_BYTES:  # Whoever has it locked is only creating it too.
                patience = max(patience, _PATIENCE_FOR_A_NEW_FILE)
        database = unless_returned.enter_context(open_file(path, patience, create=writing))
        outdated = version_of(database, path) < len(MIGRATIONS)
        if outdated and not writing:
            return _migrated_copy(path, _stamp(path))
        if writing:
            _prepare(database, path, patience)
        if outdated:
            _migrate_file(database, path)
        unless_returned.pop_all()
        return database


def open_file(path: Path, patience: float, *, create: bool = False) -> closing[sqlite3.Connection]:
    """Open a file as it is, of any version. A missing one reads as empty."""
    address = _address(path) if create or path.exists() else ":memory:"
    return closing(sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True))


def copy_of(database: sqlite3.Connection) -> bytes:
    """Return a database as one compact file, with all that is still in its `-wal` file."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        database.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(copy),))
        return copy.read_bytes()


def migrate(database: sqlite3.Connection, version: int) -> None:
    """Take a database from a version to the latest."""
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        for statement in (*script.split(";"), f"PRAGMA user_version = {number}"):
            database.execute(statement)


def check_writable(path: Path) -> None:
    """Raise HistoryError if a file or its folder is read-only."""
    if not _writable(path):
        raise HistoryError(f"{path} is read-only")


def is_current(path: Path) -> bool:
    """Return whether a history exists at the latest version, and can be written."""
    if not (path.exists() and _writable(path)):
        return False
    with explained(path), open_file(path, _PATIENCE_FOR_A_COPY) as database:
        return version_of(database, path) == len(MIGRATIONS)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn any error about the file, or a value in it, into a HistoryError of one line."""
    try:
        yield
    except OSError as error:
        raise HistoryError(f"{error.filename or path}: {error.strerror}") from None
    except sqlite3.OperationalError as error:
        if "locked" in str(error):
            raise HistoryError(f"{path} is locked by another program") from None
        raise HistoryError(f"{path} cannot be used: {error}") from None
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise UnsoundError(f"{path} is damaged: {error}") from None


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Run a block in one transaction, or in the one that is already open."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


@contextmanager
def caching(database: sqlite3.Connection, path: Path, tables: Sequence[str]) -> Iterator[None]:
    """Let a reader write to cache tables, in one transaction.

    If the file is read-only, locked or unsound, temporary copies take the place of those tables.
    """
    database.execute(f"PRAGMA busy_timeout = {_CACHE_PATIENCE_MS}")
    try:
        check_writable(path)
        _check(database, path)
        database.execute("BEGIN IMMEDIATE")
    except (HistoryError, sqlite3.OperationalError):
        for table in tables:
            database.execute(f"CREATE TEMP TABLE IF NOT EXISTS {table} AS SELECT * FROM {table}")
            database.execute(f"CREATE INDEX IF NOT EXISTS temp.{table}_by_game ON {table} (game)")
        database.execute("BEGIN")
    with database:
        yield


def _address(path: Path) -> str:
    # With every slash quoted, no part of a Windows network path is taken for a host.
    address = f"file:{quote(os.fsencode(path), safe='')}"
    # Reading in WAL mode makes files beside the database, unless it is declared immutable.
    if _writable(path) or Path(f"{path}-wal").exists():
        return address
    return f"{address}?immutable=1"


def _writable(path: Path) -> bool:
    # The mode is asked too, since the superuser may write to a file that is marked read-only.
    places = [place for place in (path, path.parent) if place.exists()]
    return all(os.access(it, os.W_OK) and it.stat().st_mode & stat.S_IWUSR for it in places)


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """Return the schema's version, or 0 for an empty file. Any schema but ours is refused."""
    owner, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS) and owner in (0, APPLICATION_ID):
        raise UnsoundError(
            f"{path} is from a newer Sapper: its version is {version}, "
            f"and this one reads up to {len(MIGRATIONS)}"
        )
    if (owner or version or tables) and (owner != APPLICATION_ID or version < 1):
        raise UnsoundError(f"{path} is not a Sapper history")
    return int(version)


def check_whole(database: sqlite3.Connection, path: Path) -> None:
    """Read all of a file, and raise UnsoundError if it is damaged."""
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise UnsoundError(f"{path} is damaged: it fails SQLite's check")


def _check(database: sqlite3.Connection, path: Path) -> None:
    if _size(path) <= _CHECKED_BYTES:
        check_whole(database, path)


def _prepare(database: sqlite3.Connection, path: Path, patience: float) -> None:
    """Check a file, and choose its journal."""
    _check(database, path)
    # WAL needs memory that all users share. A browser stores only the one file, between commits.
    on_a_disk = "delete" if _on_a_network(path) else "wal"
    mode = "memory" if platform.startswith("emscripten") else on_a_disk
    deadline = monotonic() + patience
    # When two programs change the journal at once, SQLite fails one of them without waiting.
    while monotonic() < deadline:
        with suppress(sqlite3.OperationalError):
            database.execute(f"PRAGMA journal_mode = {mode}")
            break
        sleep(0.01)
    if database.execute(f"PRAGMA journal_mode = {mode}").fetchone() == ("wal",):
        # A commit then survives the death of the process without waiting for the disk.
        database.execute("PRAGMA synchronous = NORMAL")


def _on_a_network(path: Path) -> bool:
    """Return whether a file is on a network drive, as far as Windows and Linux tell."""
    # On Windows, resolving turns a mapped drive into its network path.
    drives, path, system = (path.drive, path.resolve().drive), path.resolve(), ""
    with suppress(OSError):
        mounts = map(str.split, _MOUNTS.read_text("utf-8", "replace").splitlines())
        systems = {Path(fields[1].replace(r"\040", " ")): fields[2] for fields in mounts}
        system = next((systems[folder] for folder in path.parents if folder in systems), "")
    is_share = any(drive and ":" not in drive for drive in drives)
    return is_share or system.startswith(_NETWORK_SYSTEMS)


def _migrate_file(database: sqlite3.Connection, path: Path) -> None:
    """Keep a copy, and migrate in one transaction, which a kill leaves undone."""
    with transaction(database):
        version = version_of(database, path)  # Another game may have got there first.
        if 0 < version < len(MIGRATIONS):
            from sapper.formats.files import write_atomically

            backup = path.with_name(f"{path.stem}-v{version}.backup.db")
            with open_file(path, _PATIENCE_FOR_A_COPY) as source:
                try:
                    write_atomically(backup, copy_of(source), locked=True)
                except FileError as error:
                    raise HistoryError(str(error)) from None
        migrate(database, version)


@lru_cache(maxsize=1)
def _migrated_copy(path: Path, _stamp: object) -> sqlite3.Connection:
    """Return a migrated copy. It is cached, since a program may open the history for each game."""
    copy = sqlite3.connect(
        ":memory:", isolation_level=None, check_same_thread=False, factory=_MigratedCopy
    )
    with open_file(path, _PATIENCE_FOR_A_COPY) as source:
        source.backup(copy)
    migrate(copy, version_of(copy, path))
    return copy


def _stamp(path: Path) -> object:
    """Return a value that changes whenever a history does."""
    files = [file.stat() for file in (path, Path(f"{path}-wal")) if _size(file)]
    return tuple((file.st_size, file.st_mtime_ns) for file in files)


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0
