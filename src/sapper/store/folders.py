"""Where Sapper keeps the user's files, and the check that no output replaces one of them.

Asking for a folder does not create it.
"""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sapper.core.errors import FileError

#: A path, or the descriptor of an open file.
File = str | Path | int


def data_folder() -> Path:
    """The folder for the history and the leaderboard."""
    return _folder(settings=False)


def settings_folder() -> Path:
    """The folder for the settings file."""
    return _folder(settings=True)


def history_path() -> Path:
    """Return the path of the user's history."""
    return data_folder() / "history.db"


def settings_path() -> Path:
    """Return the path of the user's settings."""
    return settings_folder() / "settings.toml"


def _folder(*, settings: bool) -> Path:
    if home := os.environ.get("SAPPER_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (never raises)
    from platformdirs import user_config_path, user_data_path

    return (user_config_path if settings else user_data_path)("sapper", appauthor=False)


def check_output(output: File, inputs: Iterable[File] = (), *, leaderboard: bool = False) -> None:
    """Raise FileError if `output` is one of `inputs` or a stored file, by any path or link.

    With `leaderboard`, the output is one, and so may be the stored leaderboard.
    """
    name = "standard output" if isinstance(output, int) else output
    if any(_same_file(output, source) for source in inputs):
        raise FileError(f"cannot write {name}: that would replace the file that is read")
    for path, what in _stored_files(leaderboard).items():
        if _same_file(output, path) or _same_place(output, path):
            raise FileError(f"cannot write {name}: that would replace {what}")


def _stored_files(but_for_the_leaderboard: bool) -> dict[Path, str]:
    """Return the files that Sapper keeps or may make, each with what it is."""
    data, settings = data_folder(), settings_folder()
    history = os.path.realpath(history_path())  # SQLite's own files lie beside the real one.
    files = {Path(history + end): "the history" for end in ("", "-wal", "-shm", "-journal")}
    files[settings_path()] = "the settings"
    if not but_for_the_leaderboard:
        files[data / "leaderboard.csv"] = "the leaderboard"
    with suppress(OSError):
        files |= dict.fromkeys(data.glob("history-*.backup.db"), "a backup of the history")
        files |= dict.fromkeys(data.glob("playing/*.lock"), "the lock of a game")
        files |= dict.fromkeys(settings.glob("lessons/*.toml"), "one of your lessons")
    return files


def _same_file(one: File, other: File) -> bool:
    """Whether both exist and are one regular file. A terminal may be both input and output."""
    try:
        first, second = os.stat(one), os.stat(other)  # noqa: PTH116 (It takes a descriptor too.)
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(first.st_mode) and os.path.samestat(first, second)


def _same_place(output: File, path: Path) -> bool:
    """Whether both would be one file once it is made, even on a disk that ignores case."""
    if isinstance(output, int) or "\0" in str(output):
        return False
    return os.path.realpath(output).casefold() == os.path.realpath(path).casefold()
