"""Play today's layout, the same for everyone: easy on Monday, evil on Sunday.

The first try counts. Its result is printed at the end, as a line to share.

examples:
  sapper daily
  sapper daily --result
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from datetime import date

from sapper.cli.full_screen import add_appearance, chosen_settings, require_terminal, run_game
from sapper.core.errors import FileError
from sapper.core.setup import daily_setup
from sapper.play.training.daily import Daily, read_daily
from sapper.store.history import History
from sapper.store.training import log_of


def add_arguments(parser: ArgumentParser) -> None:
    """Add `--result`, and the options for the theme."""
    parser.add_argument("--result", action="store_true", help="only print today's result line")
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Play until the player quits, and then print the result if there is one."""
    today = date.today()
    if args.result:
        print(_standing(today).line)
        return 0
    settings = chosen_settings(args)
    require_terminal("the daily puzzle", "daily --result")
    code = run_game(daily_setup(today), settings)
    with suppress(FileError):  # The game has already said that it could not be saved.
        if (standing := _standing(today)).ended:
            print(standing.line)
    return code


def _standing(day: date) -> Daily:
    with History() as history:
        return read_daily(log_of(history), day)
