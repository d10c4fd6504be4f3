"""Reading and writing whole files, with one clear line for whatever goes wrong."""

import errno
import io
import os
import stat
import sys
import time
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeAlias, TypeVar

from sapper.core.errors import FileError
from sapper.core.words import printable

FilePath: TypeAlias = str | os.PathLike[str]

#: In bytes. The largest layout to play or picture to read is smaller.
LARGEST_FILE = 200_000_000

_Result = TypeVar("_Result")

SHARING_SECONDS = 3.0 if os.name == "nt" else 0.0
_STALE_SECONDS = 3600
_CHUNK = 1 << 20
_LONGEST_NAME = 200


def file_name(path: FilePath | None) -> str:
    """Return a file's name for a message."""
    if path is None or path == "-":
        return "standard input"
    name = os.fspath(path) or "''"
    return printable(name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "...")


def read_bytes(path: FilePath | None, most: int = LARGEST_FILE) -> bytes:
    """Read a whole file, or standard input for `-` or None. Refuse more than `most` bytes."""
    try:
        if path is None or path == "-":
            return _drain(sys.stdin.buffer, most)
        with io.BufferedReader(_retry_if_busy(partial(io.FileIO, path))) as file:
            size = os.fstat(file.fileno()).st_size
            _check_size(size, most)
            return file.read() if size else _drain(file, most)
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {file_name(path)}: {_reason(error, path)}") from error


def write_atomically(path: FilePath, data: bytes, *, locked: bool = False) -> None:
    """Write a file so that, whatever happens, it holds either all it held or all of `data`.

    The temporary files of writers that were killed are removed once they are an hour old. If the
    caller has `locked` the file, no other writer can be at work, so they are removed at once.
    """
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A device or a pipe must not be replaced by a file.
        else:
            _replace(Path(os.path.realpath(target)), data, locked)
    except (OSError, ValueError) as error:
        missing = isinstance(error, FileNotFoundError)
        reason = "its folder does not exist" if missing else _reason(error, path)
        raise FileError(f"cannot write {file_name(Path(path))}: {reason}") from error


def write_output(data: bytes) -> None:
    """Write to standard output. Unbuffered, it may take only a part at a time."""
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]


def _drain(stream: BinaryIO, most: int) -> bytes:
    """Read a stream whose length is not known, and which may never end."""
    gathered = io.BytesIO()
    # A terminal says only once that its input has ended, so a short read must be the last.
    while gathered.write(stream.read(_CHUNK)) == _CHUNK:
        _check_size(gathered.tell(), most)
    return gathered.getvalue()


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise OSError(errno.EFBIG, f"it is over the limit of {most // 1_000_000:,} MB")


def _replace(target: Path, data: bytes, locked: bool) -> None:
    exists = target.exists()
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    suffix = f"+{crc32(os.fsencode(target.name)):08x}.tmp"  # It says whose draft this is.
    _remove_old_drafts(target.parent, suffix, locked)
    draft = target.with_name(f".sapper-{os.urandom(6).hex()}{suffix}")
    try:
        with draft.open("xb") as file:
            if exists:
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _retry_if_busy(lambda: draft.replace(target))
    finally:
        draft.unlink(missing_ok=True)


def _remove_old_drafts(folder: Path, suffix: str, locked: bool) -> None:
    for draft in folder.glob(".sapper-*.tmp"):
        with suppress(OSError):
            ours = locked and draft.name.endswith(suffix)
            if ours or time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()


def _retry_if_busy(use: Callable[[], _Result]) -> _Result:
    """Retry for a while: Windows will not replace an open file, nor open one being replaced."""
    deadline = time.monotonic() + SHARING_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return use()
        time.sleep(0.01)
    return use()


def _reason(error: Exception, path: FilePath | None) -> str:
    # Windows refuses a folder as "permission denied".
    if isinstance(error, IsADirectoryError | PermissionError) and os.path.isdir(path or "."):  # noqa: PTH112
        return "it is a folder"
    if isinstance(error, FileNotFoundError):
        return "there is no such file"
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
