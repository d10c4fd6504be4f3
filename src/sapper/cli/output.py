"""How commands answer: exit codes, messages and progress bars."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from sapper.core.words import printable

if TYPE_CHECKING:
    from rich.console import Console


class ExitCode(IntEnum):
    """What a command's exit code means."""

    DONE = 0
    NO = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    INTERRUPTED = 130


_FLAGS = {"signs": "--signs", "mine_total": "--mines", "source_format": "--from", "cut": "--cut"}
_ARGUMENT = rf"""(?<![^\s(])({"|".join(_FLAGS)})=(?:"([\w,-]+)"|(?=(["'0-9]))|(?![^\s,;:.)]))"""


def as_flags(message: str) -> str:
    """Reword a library's message for the command line: `give cut="all"` is `give --cut all`."""

    def flag(argument: re.Match[str]) -> str:
        name, word, value_follows = argument.groups()
        return f"{_FLAGS[name]} {word or ''}" if word or value_follows else _FLAGS[name]

    return re.sub(_ARGUMENT, flag, message)


def tell(message: str) -> None:
    """Say one line on standard error, where it stays out of the results."""
    print(f"sapper: {printable(as_flags(message))}", file=sys.stderr)


@contextmanager
def progress(
    title: str, total: int | None = None, *, shown: bool = True
) -> Iterator[Callable[..., None]]:
    """Show a bar on standard error, if that is a terminal.

    Call what it yields with the count done, and with the total if that was not known at first.
    """
    if not (shown and sys.stderr.isatty()):
        yield lambda *_: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    errors = make_console(stderr=True)
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as display:
        task = display.add_task(title, total=total)
        yield lambda done, total=None: display.update(task, completed=done, total=total)


def make_console(**options: Any) -> "Console":
    """Return a Rich console that takes text as text, and leaves a closed pipe to `main`."""
    from rich.console import Console

    class PlainConsole(Console):
        """Rich would exit with 1 on a closed pipe, which here means that no layout fits."""

        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return PlainConsole(highlight=False, markup=False, emoji=False, **options)


@contextmanager
def output_to_stderr() -> Iterator[None]:
    """Keep what a user's code prints out of the results, in child processes and C code too."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
