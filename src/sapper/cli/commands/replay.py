"""Watch a past game, with the verdict on each move.

keys: Space pauses, Left and Right step, + and - set the speed, q closes;
      Shift+P goes to the longest pause and shows its proof; ? lists them all

examples:
  sapper replay                 the latest game
  sapper replay 12              game 12 in 'sapper stats'
  sapper replay record.rawvf    a game from another program
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.full_screen import (
    add_appearance,
    chosen_settings,
    loading_textual,
    require_terminal,
    take_keyboard_back,
)
from sapper.cli.options import add_past_game, chosen_replay


def add_arguments(parser: ArgumentParser) -> None:
    """Add the game, and the options for how it looks."""
    add_past_game(parser)
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Play it back until the viewer quits."""
    settings, replay = chosen_settings(args), chosen_replay(args)
    if args.game == "-":
        take_keyboard_back()
    require_terminal("a replay", "review")
    with loading_textual():
        from sapper.tui.launch import replay_app

    return replay_app(replay, settings).run_to_the_end()
