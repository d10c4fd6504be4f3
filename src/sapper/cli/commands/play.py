"""Play the full-screen game. With no arguments, go on with the last one.

examples:
  sapper expert --level hard
  sapper 20x12/40 --fair            luck plays no part
  sapper --seed race --start A1     one layout for two players
"""

from argparse import ArgumentParser, Namespace

from sapper.cli import full_screen


def add_arguments(parser: ArgumentParser) -> None:
    """Add the board, and the options for dealing and the theme."""
    parser.usage = "sapper [play] [BOARD] [OPTIONS]"
    full_screen.add_new_game(parser)
    full_screen.add_appearance(parser)


def run(args: Namespace) -> int:
    """Play until the player quits."""
    settings = full_screen.chosen_settings(args)
    setup = full_screen.game_setup(args, settings)
    if args.layout == "-":
        full_screen.take_keyboard_back()
    full_screen.require_terminal("the game", "classic")
    resume, pick_level = not full_screen.names_a_game(args), full_screen.leaves_level(args)
    return full_screen.run_game(setup, settings, resume=resume, pick_level=pick_level)
