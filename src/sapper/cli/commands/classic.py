"""Play by typing a row and a column, at a terminal or through pipes.

examples:
  sapper classic
  sapper classic 12x10/20 --no-guess --screen-reader
"""

from argparse import ArgumentParser, Namespace

from sapper.cli import options
from sapper.play.attempt import HostedAttempt
from sapper.prompt.classic.dialogue import play_classic

_USUAL_BOARD = "8x8/10"


def add_arguments(parser: ArgumentParser) -> None:
    """Add the board, and the options for how it is dealt and shown."""
    parser.usage = f"%(prog)s [BOARD] [OPTIONS]    (BOARD is {_USUAL_BOARD} by default)"
    parser.add_argument("board", nargs="?", metavar="BOARD", help=options.BOARD_HELP)
    parser.add_argument("--screen-reader", action="store_true", help="sentences, and no table")
    options.add_dealing(parser, fair=True)
    options.add_layout(parser)


def run(args: Namespace) -> None:
    """Play one game."""
    setup = options.line_game_setup(args, options.chosen_board(args, _USUAL_BOARD))
    play_classic(HostedAttempt.begin(options.check_bbbv(setup)), screen_reader=args.screen_reader)
