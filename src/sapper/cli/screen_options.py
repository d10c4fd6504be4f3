"""What the two full-screen commands share: options laid over the settings, and loading Textual."""

import gc
import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from sapper.store.settings import THEMES, Settings, load_settings, theme_named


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
