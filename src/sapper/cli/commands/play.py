"""Play the full-screen game. With no arguments, go on with the last one.

examples:
  sapper expert --level hard
  sapper 20x12/40 --fair            luck plays no part
  sapper --seed race --start A1     one layout for two players
"""

from argparse import ArgumentParser, Namespace

from sapper.cli import full_screen

_DEALING_OPTIONS = ("seed", "no_guess", "level", "fair")
_GAME_OPTIONS = ("board", "start", "first_click", "stencil", "layout", *_DEALING_OPTIONS)


def add_arguments(parser: ArgumentParser) -> None:
    """Add the board, and the options for dealing and the theme."""
    parser.usage = "sapper [play] [BOARD] [OPTIONS]"
    full_screen.add_game(parser)
    full_screen.add_appearance(parser)


def run(args: Namespace) -> int:
    """Play until the player quits."""
    settings = full_screen.chosen_settings(args)
    setup = full_screen.game_setup(args, settings)
    if args.layout == "-":
        full_screen.take_keyboard_back()
    full_screen.require_terminal("the game", "classic")
    no_game_chosen = not args.wrap and all(getattr(args, name) is None for name in _GAME_OPTIONS)
    any_level = all(getattr(args, name) is None for name in _DEALING_OPTIONS)
    return full_screen.run_game(setup, settings, resume=no_game_chosen, pick_level=any_level)
