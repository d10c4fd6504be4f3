"""Play today's layout, the same for everyone: easy on Monday, evil on Sunday.

The first try counts. Its result is printed at the end, as a line to share.

examples:
  sapper daily
  sapper daily --result
  sapper daily --date 2026-12-01   it counts towards no streak
  sapper daily --archive           choose one from a calendar
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from datetime import date

from sapper.cli.full_screen import (
    add_appearance,
    chosen_settings,
    require_terminal,
    run_game,
    run_over_the_game,
)
from sapper.core.errors import FileError
from sapper.core.setup import daily_setup
from sapper.play.training.daily import Daily, chosen_day, read_daily
from sapper.store.history import History
from sapper.store.training import log_of


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options for the day, its result and the theme."""
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="an earlier day")
    parser.add_argument("--archive", action="store_true", help="open the calendar of all days")
    parser.add_argument("--result", action="store_true", help="only print the result line")
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Play until the player quits, and then print the result if there is one."""
    day = date.today() if args.date is None else chosen_day(args.date)
    if args.result:
        print(_standing(day).line)
        return 0
    if args.archive:
        return run_over_the_game(args, "the calendar", lambda game: game.archive(day))
    settings = chosen_settings(args)
    require_terminal("the daily puzzle", "daily --result")
    code = run_game(daily_setup(day), settings)
    with suppress(FileError):  # The game has already said that it could not be saved.
        if (standing := _standing(day)).ended:
            print(standing.line)
    return code


def _standing(day: date) -> Daily:
    with History() as history:
        return read_daily(log_of(history), day)
