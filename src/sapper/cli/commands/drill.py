"""Solve one timed puzzle after another, your own mistakes first.

examples:
  sapper drill
  sapper drill --pattern 1-2-1
  sapper drill --level hard
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.commands.puzzles import add_kind
from sapper.cli.full_screen import add_appearance, run_over_the_game
from sapper.solver.puzzles.puzzle import kinds_of


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options for the kind of puzzle and the theme."""
    add_kind(parser)
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Drill until the player quits."""
    kinds_of(args.level, args.pattern)  # A wrong choice is refused before the screen opens.
    return run_over_the_game(args, "a drill", lambda game: game.drill(args.level, args.pattern))
