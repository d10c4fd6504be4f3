"""Where Sapper keeps the user's files. Asking for a folder does not create it."""

import os
from pathlib import Path

_APPLICATION = "sapper"


def data_folder() -> Path:
    """The folder for the history, the saved game and the leaderboard."""
    if home := _sapper_home():
        return home
    import platformdirs

    return platformdirs.user_data_path(_APPLICATION, appauthor=False)


def settings_folder() -> Path:
    """The folder for the settings file."""
    if home := _sapper_home():
        return home
    import platformdirs

    return platformdirs.user_config_path(_APPLICATION, appauthor=False)


def _sapper_home() -> Path | None:
    home = os.environ.get("SAPPER_HOME")
    return Path(os.path.expanduser(home)) if home else None  # noqa: PTH111 (never raises)
