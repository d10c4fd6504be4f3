"""How commands answer: exit codes, messages and progress bars."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from sapper.core.words import printable


class ExitCode(IntEnum):
    """What a command's exit code means."""

    DONE = 0
    NO = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    INTERRUPTED = 130


def tell(message: str) -> None:
    """Say one line on standard error, where it stays out of the results."""
    print(f"sapper: {printable(message)}", file=sys.stderr)


@contextmanager
def progress(title: str, total: int, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields with the count done."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:
        task = display.add_task(title, total=total)
        yield lambda done: display.update(task, completed=done)
