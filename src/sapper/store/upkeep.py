"""Backing the history up, restoring it, and deleting games from it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sapper.core.errors import FileError, InputError
from sapper.core.replay import Practice
from sapper.formats.files import FilePath, file_name, write_atomically
from sapper.play.record import Record
from sapper.play.training.daily import current_tries
from sapper.store import database
from sapper.store.autosave import Claims
from sapper.store.database import HistoryError, UnsoundError, explained
from sapper.store.folders import history_path
from sapper.store.history import DamagedGameError, History
from sapper.store.training import log_of

_PATIENCE = 1.0
_GAME_OPEN = "a game is open, or another program is using the history: close it first"
_SCHEMA = (
    "SELECT it.name, part.name FROM sqlite_master it LEFT JOIN pragma_table_info(it.name) part"
)


def back_up(target: FilePath) -> int:
    """Copy the history to a file, even while a game is open. Return how many games it has."""
    path = history_path()
    if Path(f"{target}-wal").exists():  # SQLite would apply that to the copy.
        raise FileError(f"cannot write {file_name(target)}: it is a database with a -wal file")
    with explained(path), database.open_file(path, _PATIENCE) as source:
        if not database.version_of(source, path):
            raise InputError("there is no history to back up: no game has been played yet")
        database.check_whole(source, path)
        [(games,)] = source.execute("SELECT count(*) FROM games")
        copy = database.copy_of(source)
    write_atomically(target, copy)
    return int(games)


@contextmanager
def checked_copy(file: FilePath) -> Iterator[History]:
    """Check a backup, and yield a migrated duplicate of it. The file itself is only read."""
    name = file_name(file)
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        raise FileError(f"cannot read {name}: there is no such file")
    if history_path().exists() and history_path().samefile(file):
        raise InputError(f"{name} is the history itself, not a copy")
    with TemporaryDirectory() as folder, ExitStack() as stack:
        draft = Path(folder, "history.db")
        try:
            with explained(draft):
                shutil.copyfile(file, draft)
                with suppress(FileNotFoundError):  # It holds the last moves of a killed game.
                    shutil.copyfile(f"{os.path.realpath(file)}-wal", f"{draft}-wal")
                _check_history(draft)
            copy = stack.enter_context(History(draft, writing=True))
            with History(Path(folder, "empty.db")) as empty:
                if missing := set(empty.query(_SCHEMA)) - set(copy.query(_SCHEMA)):
                    raise UnsoundError(f"{name} is damaged: it lacks a part of {min(missing)[0]}")
        except HistoryError as error:
            raise FileError(str(error).replace(str(draft), name)) from None
        yield copy


def check_not_in_use() -> None:
    """Raise HistoryError if `restore` would be refused just now."""
    if history_path().exists():
        with suppress(UnsoundError), _alone():
            pass


def restore(copy: History) -> Path | None:
    """Put what `checked_copy` gave in the history's place. Return where the old one is kept."""
    path = history_path()
    kept = _name_for_the_old(path) if path.exists() else None
    with suppress(HistoryError), History() as current:
        _allow_no_second_try(copy, current)
    try:
        _overwrite(copy, kept)
    except UnsoundError:  # SQLite cannot copy it, so its files are moved as they are.
        with explained(path):
            real = path.resolve()
            for end in ("-wal", "-shm", "-journal", ""):
                with suppress(FileNotFoundError):
                    shutil.move(f"{real}{end}", f"{kept}{end}")
        _overwrite(copy, None)
    return kept


def games_to_delete(history: History, numbers: Sequence[int]) -> list[Record]:
    """Return those of these games that can be read, or raise why one cannot be deleted."""
    games = []
    for number in numbers:
        with suppress(DamagedGameError):
            games.append(history.record(number))
    for game in current_tries(log_of(history)):
        if game.number in numbers:
            reason = "the daily puzzle has one first try, so it stays until its day is over"
            raise InputError(f"game {game.number} cannot be deleted yet: {reason}")
    return games


def delete_games(numbers: Sequence[int]) -> None:
    """Delete all of these games, or else none."""
    with History(writing=True) as history, closing(Claims()) as claims:
        with history.transaction():
            for number in numbers:
                # Only a game with a lock file can be open, and there may be thousands without.
                if claims.exists(number) and not claims.take(number):
                    raise HistoryError(f"game {number} is open in another window: close it first")
                history.delete(number)
        for number in numbers:
            claims.release(number, for_good=True)


def _check_history(path: Path) -> None:
    with database.open_file(path, _PATIENCE) as file:
        if not database.version_of(file, path):
            raise UnsoundError(f"{path} is not a Sapper history")
        database.check_whole(file, path)


def _allow_no_second_try(copy: History, current: History) -> None:
    """Change a copy so that going back to it does not undo a loss, or a look at the mines.

    Today's daily puzzle stays as it is now. Any other live game that has gone on becomes a retry.
    """
    same = "started = ? AND NOT imported"
    for first_try in current_tries(log_of(current)):
        game = current.record(first_try.number or 0)
        game.number = next((it.number for it in copy.records(same, game.started)), None)
        if game.number:
            copy.delete(game.number)
        copy.save(game)
    for game in copy.live_games():
        gone_on = any(
            _progress(it) != _progress(game) for it in current.records(same, game.started)
        )
        if gone_on or _was_deleted(current, game.number or 0):
            game.practice.add(Practice.RETRY)
            copy.save(game)


def _was_deleted(history: History, number: int) -> bool:
    """Return whether there was a game with this number, and is none now."""
    used = history.query("SELECT 1 FROM sqlite_sequence WHERE name = 'games' AND seq >= ?", number)
    return bool(used) and not history.query("SELECT 1 FROM games WHERE id = ?", number)


def _progress(game: Record) -> object:
    return game.clicks, game.practice, game.result


def _name_for_the_old(path: Path) -> Path:
    names = (f"history-{time.strftime('%Y-%m-%d')}-{number}.backup.db" for number in count(1))
    return next(kept for kept in map(path.with_name, names) if not kept.exists())


def _overwrite(copy: History, kept: Path | None) -> None:
    """Copy the history to `kept`, and then replace its content in one transaction."""
    with _alone() as current:
        if kept:
            write_atomically(kept, database.copy_of(current))
        current.execute("PRAGMA journal_mode = DELETE")  # WAL allows no other size of page.
        copy.database.backup(current)


@contextmanager
def _alone() -> Iterator[sqlite3.Connection]:
    """Open the history and lock all others out, or raise HistoryError if one has it open."""
    path = history_path()
    with explained(path), closing(Claims()) as claims:
        path.parent.mkdir(parents=True, exist_ok=True)
        database.check_writable(path)
        if not claims.take_all():
            raise HistoryError(_GAME_OPEN)
        with database.open_file(path, _PATIENCE, create=True) as current:
            try:
                # In WAL mode this fails while any other connection is open, even an idle one.
                current.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.OperationalError as error:
                raise HistoryError(_GAME_OPEN) if "locked" in str(error) else error from None
            yield current
