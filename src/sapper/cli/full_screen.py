"""What the full-screen commands share: their options, the terminal, and starting the game."""

import gc
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from sapper.cli import options
from sapper.cli.output import tell
from sapper.core.errors import InputError
from sapper.core.setup import Setup
from sapper.store.settings import THEMES, Settings, load_settings, theme_named

if TYPE_CHECKING:
    from sapper.tui.screens.game import GameScreen


_DEALING_OPTIONS = ("seed", "no_guess", "level", "fair")
_GAME_OPTIONS = ("board", "bbbv", "start", "first_click", "stencil", "layout", *_DEALING_OPTIONS)


def add_new_game(parser: ArgumentParser) -> None:
    """Add the board, the options for dealing it, and `--layout`."""
    parser.add_argument("board", nargs="?", metavar="BOARD", help=options.BOARD_HELP)
    options.add_dealing(parser, fair=True)
    options.add_layout(parser)


def game_setup(args: Namespace, settings: Settings) -> Setup:
    """Return the game that the options ask for. The settings decide what they leave open."""
    if layout := options.chosen_layout(args):
        return Setup.of_layout(layout)
    board = options.chosen_board(args, str(settings.board or "beginner"))
    asked = options.chosen_setup(args, board)
    rule = asked.first_click or (None if asked.no_guess or asked.fair else settings.first_click)
    if args.no_guess is None and not (asked.no_guess or asked.fair):
        usual = Setup.usual(asked.board, rule).no_guess
        fair = usual and bool(settings.fair) and args.seed is None and not args.bbbv
        no_guess = usual and settings.no_guess is not False and not fair
        asked = replace(asked, no_guess=no_guess, fair=fair)
    if asked.no_guess and args.seed is None:  # A seed deals the same, whatever the settings say.
        asked = replace(asked, level=asked.level or settings.level)
    asked.check()  # If the board cannot keep a rule from the settings, the game says so.
    return options.check_bbbv(replace(asked, first_click=rule))


def usual_setup(settings: Settings) -> Setup:
    """Return the game that no option asks for."""
    add_new_game(parser := ArgumentParser())
    return game_setup(parser.parse_args([]), settings)


def names_a_game(args: Namespace) -> bool:
    """Whether any option asks for a game, so that none is to be resumed."""
    return args.wrap or any(getattr(args, name) is not None for name in _GAME_OPTIONS)


def leaves_level(args: Namespace) -> bool:
    """Whether the options say nothing of how to deal, so that the player's own level serves."""
    return all(getattr(args, name) is None for name in _DEALING_OPTIONS)


def add_appearance(parser: ArgumentParser) -> None:
    """Add `--theme` and `--ascii`."""
    parser.add_argument("--theme", metavar="NAME", help=", ".join(THEMES))
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")


def chosen_settings(args: Namespace) -> Settings:
    """Return the user's settings, with `--theme` and `--ascii` laid over them."""
    settings = load_settings()
    settings.theme = settings.theme if args.theme is None else theme_named(args.theme)
    settings.ascii = args.ascii or settings.ascii
    return settings


@contextmanager
def loading_textual() -> Iterator[None]:
    """Make a long import quicker, and hold back Ctrl-C until it has ended.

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


def run_game(
    setup: Setup,
    settings: Settings,
    *,
    resume: bool = False,
    pick_level: bool = False,
    first_visit: "Callable[[GameScreen], object] | None" = None,
) -> int:
    """Run the game until the player quits, and return the exit code. `game_app` has the options."""
    with loading_textual():
        from sapper.tui.launch import game_app

    with game_app(
        setup, settings, resume=resume, report=tell, pick_level=pick_level, first_visit=first_visit
    ) as app:
        return app.run_to_the_end()


def run_over_the_game(args: Namespace, what: str, visit: "Callable[[GameScreen], object]") -> int:
    """Start the game as `sapper` alone does, and let `visit` open another screen over it."""
    settings = chosen_settings(args)
    require_terminal(what, "puzzles")
    return run_game(
        usual_setup(settings), settings, resume=True, pick_level=True, first_visit=visit
    )
