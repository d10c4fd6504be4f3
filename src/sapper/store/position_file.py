"""The file that the editor saves a position to."""

import json
import os
from pathlib import Path

from sapper.core.errors import FileError, InputError
from sapper.core.position import Position
from sapper.formats.files import read_bytes, write_atomically
from sapper.formats.json_board import position_keys
from sapper.store.folders import check_output

#: Formats that the editor may have read a position from, but does not write.
_OTHER_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg"),
    *(".mine", ".mbf", ".abf", ".rawvf", ".avf", ".evf", ".rmv", ".mvf"),
)


class PositionFile:
    """Where a position was last loaded from or saved to, and what it was then.

    A path is taken as it was typed. One that cannot be saved to raises InputError.
    """

    def __init__(self, position: Position, path: str | None) -> None:
        self.saved = position
        self.path = path

    @property
    def suggested_path(self) -> str:
        """A name to save under: the file's own, unless that is a picture or another format."""
        path = Path(self.path or "position.txt")
        return str(path.with_suffix(".txt") if path.suffix.lower() in _OTHER_SUFFIXES else path)

    def would_overwrite(self, path: str) -> bool:
        """Return whether a file is there that holds anything but the saved position."""
        path = _checked(path)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long.)
            return False
        try:
            return read_bytes(path) != _encoded(self.saved, path)
        except FileError:
            return True

    def save(self, position: Position, path: str) -> None:
        """Write a position as JSON for the suffix `.json`, and else as text."""
        path = _checked(path)
        write_atomically(path, _encoded(position, path))
        self.saved, self.path = position, path


def _checked(typed: str) -> str:
    path = os.path.expanduser(typed.strip())  # noqa: PTH111 (Path would raise on an unknown user.)
    if path in ("", "-"):
        raise InputError("give the file a name")
    if (suffix := Path(path).suffix.lower()) in _OTHER_SUFFIXES:
        raise InputError(f"a position is not saved as {suffix}: end the name in .txt or .json")
    check_output(path)
    return path


def _encoded(position: Position, path: str) -> bytes:
    if Path(path).suffix.lower() == ".json":
        return f"{json.dumps(position_keys(position))}\n".encode()
    return f"{position}\n".encode()
