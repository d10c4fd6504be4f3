"""Play by typing a row and a column, at a terminal or through pipes.

examples:
  sapper classic
  sapper classic 12x10/20 --no-guess --screen-reader
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.line_games import add_game_options, chosen_dealing, chosen_layout
from sapper.cli.options import BOARD_HELP, chosen_board
from sapper.core.game import Game
from sapper.prompt.classic.session import play_classic

_USUAL_BOARD = "8x8/10"


def add_arguments(parser: ArgumentParser) -> None:
    """BOARD, how it is dealt, and how it is shown."""
    parser.usage = f"%(prog)s [BOARD] [OPTIONS]    (BOARD is {_USUAL_BOARD} by default)"
    parser.add_argument("board", nargs="?", metavar="BOARD", help=BOARD_HELP)
    parser.add_argument("--screen-reader", action="store_true", help="sentences, and no table")
    add_game_options(parser)


def run(args: Namespace) -> None:
    """Play one game."""
    layout, dealing = chosen_layout(args), chosen_dealing(args)
    game = Game(layout) if layout else dealing.new_game(chosen_board(args, _USUAL_BOARD))
    play_classic(game, dealing, screen_reader=args.screen_reader)
