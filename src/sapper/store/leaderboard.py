"""The arcade's leaderboard: where its file is, and how it is read and added to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sapper.core.errors import FileError, FormatError, SapperError
from sapper.formats.document import decode
from sapper.formats.files import FilePath, file_name, read_bytes, write_atomically
from sapper.store.folders import data_folder
from sapper.store.leaderboard_csv import BadRow, Entry, LeaderboardCsv

FILE_NAME = "leaderboard.csv"

_SECONDS_TO_WAIT = 30.0


class Leaderboard(NamedTuple):
    """The entries, highest score first and earliest first among equals, and the rows skipped."""

    entries: list[Entry]
    bad_rows: list[BadRow]


def find_leaderboard(named: FilePath | None = None) -> Path:
    """Return the file named; else the current folder's, if it is one; else the user's own."""
    # A current folder that has been deleted has no absolute path.
    with suppress(OSError, SapperError):
        if named is not None:
            return Path(os.path.expanduser(named)).absolute()  # noqa: PTH111 (never raises)
        here = Path(FILE_NAME).absolute()
        if here.is_file() and _load(here).is_recognised:
            return here
    return data_folder() / FILE_NAME if named is None else Path(named)


def read_leaderboard(path: Path) -> Leaderboard:
    """Read a leaderboard. A file that is missing counts as empty."""
    content = _load(path)
    return Leaderboard(sorted(content.entries, key=lambda entry: -entry.score), content.bad_rows)


def save_score(path: Path, entry: Entry) -> int:
    """Add an entry to a file, and return its place, from 1.

    Savers take turns, and each replaces the file in one step, so no kill can cost a score.
    """
    _load(path)  # No lock file is left beside something that is no leaderboard.
    with _locked(path):
        content = _load(path)
        write_atomically(path, content.with_entry(entry), locked=True)
    return 1 + sum(other.score >= entry.score for other in content.entries)


def _load(path: Path) -> LeaderboardCsv:
    # Unlike those of Path, these two never raise.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        kind = "a folder" if path.is_dir() else "a device or a pipe"
        raise FileError(f"{file_name(path)} is {kind}, not a leaderboard file")
    try:
        data = read_bytes(path)
    except FileError as error:
        if not isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
            raise
        data = b""
    content = LeaderboardCsv(data)
    if not content.is_recognised:
        decode(data, file_name(path))  # It says what a file is, if it is not text at all.
    if content.is_foreign:
        raise FormatError(f"{file_name(path)} is not a leaderboard: it has no names and scores")
    return content


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=_SECONDS_TO_WAIT)
    try:
        if path.parent == data_folder():
            path.parent.mkdir(parents=True, exist_ok=True)
        if not target.parent.is_dir():
            raise FileError(f"cannot write {file_name(path)}: its folder does not exist")
        with lock:
            yield
    except OSError as error:
        busy = isinstance(error, Timeout)
        reason = "another game keeps it locked" if busy else (error.strerror or str(error)).lower()
        raise FileError(f"cannot write {file_name(path)}: {reason}") from error
