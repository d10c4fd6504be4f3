"""Play the full-screen game. With no arguments, go on with the last one.

examples: sapper expert
          sapper --seed "$(date +%F)" --start A1     a daily puzzle
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.options import BOARD_HELP, add_dealing, add_layout, chosen_board, chosen_layout
from sapper.cli.output import tell
from sapper.cli.screen_options import add_appearance, chosen_settings, loading_textual
from sapper.core.dealing import FirstClick
from sapper.solver.dealable import check_dealable
from sapper.store.kind import Kind
from sapper.store.settings import Settings
from sapper.tui.playing.order import Order
from sapper.tui.terminal import require_terminal, take_keyboard_back

_GAME_OPTIONS = ("board", "seed", "start", "first_click", "no_guess", "stencil", "layout")


def add_arguments(parser: ArgumentParser) -> None:
    """The board, how it is dealt, and how it looks."""
    parser.usage = "sapper [play] [BOARD] [OPTIONS]"
    parser.add_argument("board", nargs="?", metavar="BOARD", help=BOARD_HELP)
    add_dealing(parser)
    add_layout(parser)
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Play until the player quits."""
    settings = chosen_settings(args)
    order = chosen_order(args, settings)
    if args.layout == "-":
        take_keyboard_back()
    require_terminal("the game", "classic")
    with loading_textual():
        from sapper.tui.launch import game_app

    plain = not args.wrap and all(getattr(args, name) is None for name in _GAME_OPTIONS)
    with game_app(order, settings, resume=plain, tell=tell) as app:
        return app.run_to_the_end()


def chosen_order(args: Namespace, settings: Settings) -> Order:
    """The game that the options ask for, or else the settings."""
    if layout := chosen_layout(args):
        return Order.of_layout(layout)
    board = chosen_board(args, str(settings.board or "beginner"))
    asked = args.first_click and FirstClick(args.first_click)
    kind = Kind.usual(board, asked or (None if args.no_guess else settings.first_click))
    if args.no_guess is not None:
        kind = kind._replace(no_guess=args.no_guess)
    elif settings.no_guess is False:
        kind = kind._replace(no_guess=False)
    # A rule from the settings that this board cannot keep is met in the game, with a way on.
    check_dealable(board, args.start, asked, no_guess=kind.no_guess)
    return Order(kind, args.seed, args.start)
