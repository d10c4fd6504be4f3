"""Where Sapper keeps the user's files. Asking for a folder does not create it."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The folder for the history and the leaderboard."""
    return _folder(settings=False)


def settings_folder() -> Path:
    """The folder for the settings file."""
    return _folder(settings=True)


def _folder(*, settings: bool) -> Path:
    if home := os.environ.get("SAPPER_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (never raises)
    from platformdirs import user_config_path, user_data_path

    return (user_config_path if settings else user_data_path)("sapper", appauthor=False)
