"""Play the full-screen game. With no arguments, go on with the last one.

examples: sapper expert --level hard
          sapper --seed race --start A1     one layout for two players
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from sapper.cli.full_screen import (
    add_appearance,
    chosen_settings,
    loading_textual,
    require_terminal,
    take_keyboard_back,
)
from sapper.cli.options import (
    BOARD_HELP,
    add_dealing,
    add_layout,
    chosen_board,
    chosen_layout,
    chosen_setup,
)
from sapper.cli.output import tell
from sapper.core.setup import Setup
from sapper.store.settings import Settings

_DEALING_OPTIONS = ("seed", "no_guess", "level", "fair")
_GAME_OPTIONS = ("board", "start", "first_click", "stencil", "layout", *_DEALING_OPTIONS)


def add_arguments(parser: ArgumentParser) -> None:
    """The board, how it is dealt, and how it looks."""
    parser.usage = "sapper [play] [BOARD] [OPTIONS]"
    parser.add_argument("board", nargs="?", metavar="BOARD", help=BOARD_HELP)
    add_dealing(parser, fair=True)
    add_layout(parser)
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Play until the player quits."""
    settings = chosen_settings(args)
    setup = game_setup(args, settings)
    if args.layout == "-":
        take_keyboard_back()
    require_terminal("the game", "classic")
    with loading_textual():
        from sapper.tui.launch import game_app

    plain = not args.wrap and all(getattr(args, name) is None for name in _GAME_OPTIONS)
    any_level = all(getattr(args, name) is None for name in _DEALING_OPTIONS)
    with game_app(setup, settings, resume=plain, report=tell, pick_level=any_level) as app:
        return app.run_to_the_end()


def plain_setup(settings: Settings) -> Setup:
    """Return the game that `sapper` alone would begin."""
    add_arguments(parser := ArgumentParser())
    return game_setup(parser.parse_args([]), settings)


def game_setup(args: Namespace, settings: Settings) -> Setup:
    """The game that the options ask for, or else the settings."""
    if layout := chosen_layout(args):
        return Setup.of_layout(layout)
    asked = chosen_setup(args, chosen_board(args, str(settings.board or "beginner")))
    rule = asked.first_click or (None if asked.no_guess or asked.fair else settings.first_click)
    if args.no_guess is None and not (asked.no_guess or asked.fair):
        usual = Setup.usual(asked.board, rule).no_guess
        fair = usual and bool(settings.fair) and args.seed is None
        no_guess = usual and settings.no_guess is not False and not fair
        asked = replace(asked, no_guess=no_guess, fair=fair)
    if asked.no_guess and args.seed is None:  # A seed deals the same, whatever the settings say.
        asked = replace(asked, level=asked.level or settings.level)
    asked.check()  # A rule from the settings that this board cannot keep is met in the game.
    return replace(asked, first_click=rule)
