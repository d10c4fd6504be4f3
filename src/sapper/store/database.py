"""The history's SQLite file: opening, checking and migrating it without ever harming it."""

import os
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from sapper.core.errors import FileError
from sapper.store.schema import APPLICATION_ID, MIGRATIONS

# Checking reads the whole file. In a larger one, damage is found when it is reached.
_CHECKED_BYTES = 4_000_000
_CACHE_PATIENCE_MS = 200
_MOUNTS = Path("/proc/self/mounts")
_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "9p", "afs", "ceph", "lustre", "fuse.sshfs", "gpfs")


class HistoryError(FileError):
    """A history that cannot be read or written just now."""


class UnsoundError(HistoryError):
    """A history that must not be written to: it is damaged, too new, or another program's."""


def connect(path: Path, *, writing: bool, patience: float) -> sqlite3.Connection:
    """Open the history at the latest version, waiting `patience` seconds for a lock.

    Only writing creates or migrates the file. An old one is read through temporary views.
    """
    with explained(path), ExitStack() as on_failure:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not _writable(path):
                raise HistoryError(f"{path} is read-only")
        address = _address(path) if writing or path.exists() else ":memory:"
        database = sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)
        on_failure.callback(database.close)
        outdated = _version(database, path) < len(MIGRATIONS)
        if writing:
            _prepare(database, path)
        if outdated and writing:
            _migrate(database, path)
        elif outdated:
            _show_as_latest(database)
        on_failure.pop_all()
        return database


def is_current(path: Path) -> bool:
    """Return whether a history exists at the latest version, and can be written."""
    if not (path.exists() and _writable(path)):
        return False
    with explained(path), closing(sqlite3.connect(path)) as database:
        return _version(database, path) == len(MIGRATIONS)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with the file, or with a value in it, into one clear line."""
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
    """Write all or nothing. Within another transaction, this is a part of that one."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


@contextmanager
def caching(database: sqlite3.Connection, path: Path, tables: Sequence[str]) -> Iterator[None]:
    """Let a reader store rows that can be worked out again, in one transaction.

    If the file is read-only, locked or unsound, temporary copies take the place of those tables.
    """
    database.execute(f"PRAGMA busy_timeout = {_CACHE_PATIENCE_MS}")
    try:
        if not _writable(path):
            raise HistoryError(f"{path} is read-only")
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


def _version(database: sqlite3.Connection, path: Path) -> int:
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


def _check(database: sqlite3.Connection, path: Path) -> None:
    small = path.stat().st_size <= _CHECKED_BYTES
    if small and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise UnsoundError(f"{path} is damaged: it fails SQLite's check")


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    _check(database, path)
    if _on_a_network(path):  # WAL needs memory that all users of the file share.
        database.execute("PRAGMA journal_mode = DELETE")
    elif database.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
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


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    """Bring a history to the latest version in one transaction, which a kill leaves undone."""
    with transaction(database):
        version = _version(database, path)  # Another game may have got there first.
        if 0 < version < len(MIGRATIONS):
            _back_up(path, path.with_name(f"{path.stem}-v{version}.backup.db"))
        _run_migrations(database, version)


def _run_migrations(database: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        for statement in (*script.split(";"), f"PRAGMA user_version = {number}"):
            database.execute(statement)


def _show_as_latest(database: sqlite3.Connection) -> None:
    """Make an old history look like the latest version to one connection, without changing it.

    Migrations only add. So a missing table is an empty one, and a missing column has its default.
    """
    columns = "SELECT name, dflt_value FROM pragma_table_info(?)"
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    database.execute("PRAGMA temp_store = MEMORY")
    with closing(sqlite3.connect(":memory:")) as latest:
        _run_migrations(latest, 0)
        for table, creation in latest.execute(tables).fetchall():
            present, wanted = (dict(it.execute(columns, [table])) for it in (database, latest))
            if not present:
                database.execute(creation.replace("TABLE", "TEMP TABLE", 1))
            elif present != wanted:
                shown = (it if it in present else f"{wanted[it]} AS {it}" for it in wanted)
                view = f"SELECT {', '.join(shown)} FROM main.{table}"
                database.execute(f"CREATE TEMP VIEW {table} AS {view}")


def _back_up(path: Path, backup: Path) -> None:
    """Copy a history, whose write lock the caller holds."""
    draft = backup.with_suffix(".part")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as source:
        source.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(draft),))
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(backup)
