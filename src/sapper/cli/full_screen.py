"""What the full-screen commands share: their settings, the terminal, and loading Textual."""

import gc
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from sapper.cli.output import tell
from sapper.core.errors import InputError
from sapper.core.setup import Setup
from sapper.store.settings import THEMES, Settings, load_settings, theme_named

if TYPE_CHECKING:
    from sapper.tui.screens.game import GameScreen


def add_appearance(parser: ArgumentParser) -> None:
    """`--theme` and `--ascii`."""
    parser.add_argument("--theme", metavar="NAME", help=", ".join(THEMES))
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")


def chosen_settings(args: Namespace) -> Settings:
    """The user's settings, but for what the options say."""
    settings = load_settings()
    settings.theme = settings.theme if args.theme is None else theme_named(args.theme)
    settings.ascii = args.ascii or settings.ascii
    return settings


@contextmanager
def loading_textual() -> Iterator[None]:
    """Make a long import quicker, and keep Ctrl-C for its end.

    In an import's callbacks Python drops a KeyboardInterrupt, and in `__set_name__` Python 3.11
    turns it into a RuntimeError.
    """
    interrupts: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _frame: interrupts.append(number))
    gc.disable()  # The import makes no garbage, but sets off many searches for it.
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGINT, before)
    if interrupts:
        raise KeyboardInterrupt


def require_terminal(what: str, instead: str) -> None:
    """Refuse to go full-screen where that cannot work."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream.isatty() for stream in streams) or os.environ.get("TERM") == "dumb":
        raise InputError(f"{what} needs a full-screen terminal: 'sapper {instead}' works without")


def take_keyboard_back() -> None:
    """Read keys from the terminal, after a file has come in through standard input."""
    with suppress(OSError), open("CON" if os.name == "nt" else "/dev/tty", "rb") as terminal:  # noqa: PTH123
        os.dup2(terminal.fileno(), sys.stdin.fileno())


def run_over_the_game(
    args: Namespace,
    plain_setup: Callable[[Settings], Setup],
    what: str,
    visit: "Callable[[GameScreen], object]",
) -> int:
    """Start the game as `sapper` alone does, and at once open another screen over it."""
    settings = chosen_settings(args)
    require_terminal(what, "puzzles")
    with loading_textual():
        from sapper.tui.launch import game_app

    setup = plain_setup(settings)
    with game_app(
        setup, settings, resume=True, report=tell, pick_level=True, first_visit=visit
    ) as app:
        return app.run_to_the_end()
