"""Rich's console as the commands need it. Importing this costs what importing Rich does."""

from typing import Any

import rich.console


class Console(rich.console.Console):
    """It takes text as text, and leaves a closed pipe to `main`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(highlight=False, markup=False, emoji=False, **options)

    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which here means that no layout fits."""
        raise BrokenPipeError
