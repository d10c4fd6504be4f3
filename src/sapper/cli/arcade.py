"""Open fields for points, and put your name on the leaderboard.

examples:
  sapper arcade
  sapper arcade --seed friday --start A1 --leaderboard office.csv
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.line_games import add_game_options, chosen_dealing, chosen_layout
from sapper.core.grid import Grid
from sapper.prompt.arcade.menu import Arcade
from sapper.prompt.arcade.setup import SMALLEST_SIDE


def add_arguments(parser: ArgumentParser) -> None:
    """Where scores are kept, and how boards are dealt."""
    parser.add_argument("--leaderboard", metavar="FILE", help="keep the scores in this CSV file")
    add_game_options(parser)


def run(args: Namespace) -> None:
    """Offer the menu until the player quits."""
    variant = Grid(SMALLEST_SIDE, SMALLEST_SIDE, args.stencil or Grid.stencil, args.wrap)
    Arcade(chosen_dealing(args), variant, chosen_layout(args), args.leaderboard).run()
