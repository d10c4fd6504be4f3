"""Open fields for points, and put your name on the leaderboard.

examples:
  sapper arcade
  sapper arcade --seed friday --start A1 --leaderboard office.csv
"""

from argparse import ArgumentParser, Namespace

from sapper.cli import options
from sapper.core.board import Board
from sapper.core.grid import Grid
from sapper.play.arcade import SMALLEST_SIDE
from sapper.prompt.arcade.menu import Arcade


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options for where scores are kept and how boards are dealt."""
    parser.add_argument("--leaderboard", metavar="FILE", help="keep the scores in this CSV file")
    options.add_dealing(parser)
    options.add_layout(parser)


def run(args: Namespace) -> None:
    """Offer the menu until the player quits."""
    variant = Grid(SMALLEST_SIDE, SMALLEST_SIDE, args.stencil or Grid.stencil, args.wrap)
    Arcade(options.line_game_setup(args, Board(variant, 0)), args.leaderboard).run()
