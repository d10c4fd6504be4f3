"""Adding other programs' replays to the history, each of them once."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from time import time
from typing import NamedTuple

from sapper.core.errors import FileError, FormatError, SapperError
from sapper.core.layout import to_bitmap
from sapper.core.replay import Replay
from sapper.core.words import plural
from sapper.formats.catalogue import is_text_replay
from sapper.formats.document import Document
from sapper.formats.files import file_name, read_bytes
from sapper.formats.reading import read
from sapper.play.record import Record
from sapper.store.history import History

_SUFFIXES = {".avf", ".rmv", ".evf", ".rawvf", ".mvf"}
_OTHER_TEXT = {".txt", ".json"}  # These may be replays, or anything else.
_OWN_GAMES_IN_A_FOLDER, _OWN_GAMES_AS_FILES = 3, 10

#: What can become of a file.
ADDED, KNOWN, SKIPPED, NO_REPLAY = "added", "already in the history", "skipped", "not a replay"


class FileResult(NamedTuple):
    """The game in a file, or the error in reading it. A file that is passed over has neither."""

    path: str
    record: Record | None = None
    digests: tuple[bytes, ...] = ()  #: Of the file, and of its game.
    notes: tuple[str, ...] = ()
    error: SapperError | None = None


def find_files(paths: Iterable[str], failed: Callable[[FileError], object]) -> dict[str, bool]:
    """Return the files among some paths and below them, each with whether it must be a replay."""
    found: dict[str, bool] = {}
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
            found[path] = True
            continue
        for file in _files_below(path, failed):
            suffix = file.suffix.lower()
            if suffix in _SUFFIXES | _OTHER_TEXT and file.is_file():
                found.setdefault(str(file), suffix in _SUFFIXES)
    return found


def was_imported(history: History, path: str) -> bool:
    """Return whether a file with these bytes was imported, without reading its game."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():  # A pipe can be read only once.
            with Path(path).open("rb") as file:
                return _known(history, [file_digest(file, sha256).digest()])
    return False


def read_files(files: Iterable[tuple[str, bool]]) -> list[FileResult]:
    """Read some of the files that `find_files` gives. This can run in another process."""
    found = []
    for path, must_be_replay in files:
        try:
            document = Document(read_bytes(path), file_name(path))
            found.append(_read(path, document, _modified(path), must_be_replay))
        except SapperError as error:
            found.append(FileResult(path, error=error))
    return found


def add_game(history: History, record: Record, digests: Sequence[bytes]) -> bool:
    """Add a game in one transaction. Return False if it was there already."""
    if record.layout:
        history.check_not_live(record.layout)
    with history.transaction():
        if _known(history, digests) or _played_here(history, record):
            return False
        history.save(record)
        for digest in digests:
            history.query("INSERT INTO imports VALUES (?, ?)", digest, record.number)
    return True


def summary(counts: Counter[str], not_reached: int = 0) -> str:
    """Say in a sentence how many games were added, and what became of the other files."""
    others = {it: counts[it] for it in (KNOWN, SKIPPED, NO_REPLAY)} | {"not reached": not_reached}
    rest = "".join(f", {count:,} {what}" for what, count in others.items() if count)
    return f"Imported {plural(counts[ADDED], 'game')}{rest}."


def games_by_player(history: History, after: int = 0) -> Counter[str]:
    """Count the games of each named player, among those numbered above `after`."""
    named = "SELECT player, count(*) FROM games WHERE player != '' AND id > ? GROUP BY player"
    return Counter({str(name): games for name, games in history.query(named, after)})


def set_own_names(history: History, names: Sequence[str]) -> None:
    """Store which players' names are the user's. `[""]` means none, and stops all guessing."""
    with history.transaction():
        history.query("DELETE FROM own_names")
        for name in names:
            history.query("INSERT INTO own_names (name) VALUES (?)", name)


def guess_own_name(history: History, players: Counter[str], *, from_folder: bool) -> str | None:
    """If the user has no name yet, give them the name on most of an import's games, and return it.

    It takes 3 such games from a folder, but 10 single files, which may be others' downloads.
    """
    fewest = _OWN_GAMES_IN_A_FOLDER if from_folder else _OWN_GAMES_AS_FILES
    for name, games in players.most_common(1):
        clear = games >= fewest and 2 * games > players.total()
        if clear and not history.query("SELECT 1 FROM own_names"):
            set_own_names(history, [name])
            return name
    return None


def read_document(document: Document, saved: float) -> FileResult:
    """Read a document if its suffix or its text shows it to be a replay. `saved` is its date."""
    return _read(document.name, document, saved, Path(document.name).suffix.lower() in _SUFFIXES)


def game_with(history: History, found: FileResult) -> int | None:
    """Return the number of a file's game, if it was ever imported."""
    wanted = "SELECT game FROM imports WHERE digest IN (?, ?)"
    return next(iter(history.column(wanted, *found.digests)), None)


def _read(path: str, document: Document, saved: float, must_be_replay: bool) -> FileResult:
    if not (must_be_replay or is_text_replay(document)):
        return FileResult(path)
    content = read(document, "replay")
    if not (replay := content.require_replay()).events:
        raise FormatError(f"{document.name}: this replay has no move")
    digests = sha256(document.data).digest(), _game_digest(replay)
    record = Record.of_replay(replay, saved, content.game)
    return FileResult(path, record, digests, content.notes)


def _files_below(folder: str, failed: Callable[[FileError], object]) -> Iterator[Path]:
    def complain(error: OSError) -> None:
        failed(FileError(f"cannot read {file_name(error.filename)}: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=complain):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _modified(path: str) -> float:
    with suppress(OSError):
        return Path(path).stat().st_mtime
    return time()


def _game_digest(replay: Replay) -> bytes:
    """Hash what is the same for a game in every format: its date, layout and timed moves."""
    started, layout = replay.origin.started, replay.layout
    moves = [
        (round(at * 1000), move and (move.action[0], *move.cell)) for at, move in replay.events
    ]
    facts = started and round(started * 1000), str(layout.board), moves
    return sha256(repr(facts).encode() + layout.mask).digest()


def _known(history: History, digests: Sequence[bytes]) -> bool:
    return any(history.query("SELECT 1 FROM imports WHERE digest = ?", it) for it in digests)


def _played_here(history: History, record: Record) -> bool:
    """Return whether a game was played here, so that its file is an export of this history."""
    if record.program not in ("", "Sapper") or record.layout is None:
        return False
    same = (
        "SELECT 1 FROM games JOIN layouts ON game = id WHERE started BETWEEN ? AND ? AND mines = ?"
    )
    started, mines = record.started, to_bitmap(record.layout.mask)
    return bool(history.query(same, started - 0.001, started + 0.001, mines))
