"""Take games out of the history, after asking, with the puzzles made from them.

examples:
  sapper delete 12              game 12 in 'sapper stats'
  sapper delete 12 13 --yes
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.options import add_yes, agreed, number_from, stored_games
from sapper.cli.output import ExitCode
from sapper.core.words import plural
from sapper.drawing.tables import plain_text
from sapper.play.statistics_text import games_table
from sapper.store.upkeep import delete_games, games_to_delete

_WIDTH = 77


def add_arguments(parser: ArgumentParser) -> None:
    """Add the games, and --yes."""
    parser.usage = "%(prog)s GAME... [--yes]"
    parser.add_argument(
        "numbers", nargs="+", type=number_from(1), metavar="GAME", help="from 'sapper stats'"
    )
    add_yes(parser)


def run(args: Namespace) -> ExitCode:
    """List the games, ask, and delete all of them or none."""
    numbers = list(dict.fromkeys(args.numbers))
    with stored_games() as history:
        games = games_to_delete(history, numbers)
        damaged = [f"Game {number} is damaged." for number in numbers if number in history.damaged]
    table = (plain_text(line).rstrip() for line in games_table(games, _WIDTH))
    question = f"Delete {plural(len(numbers), 'game')} for good?"
    if not agreed(args, "\n".join([*(table if games else ()), *damaged, question])):
        return ExitCode.NO
    delete_games(numbers)
    print(f"Deleted {plural(len(numbers), 'game')}.")
    return ExitCode.DONE
