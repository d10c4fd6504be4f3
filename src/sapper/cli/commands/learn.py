"""Learn the game by doing: short lessons, from the rules to evil boards.

examples:
  sapper learn                  the list, with the next lesson chosen
  sapper learn 1-2-1
  sapper learn my-lesson.toml   a lesson of your own
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.full_screen import add_appearance, run_over_the_game
from sapper.store.lesson_files import find_lesson


def add_arguments(parser: ArgumentParser) -> None:
    """Add the lesson's name, and the options for the theme."""
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help="its name, number or file")
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Study until the player quits."""
    lesson = None if args.lesson is None else find_lesson(args.lesson)
    return run_over_the_game(args, "a lesson", lambda game: game.learn(lesson))
