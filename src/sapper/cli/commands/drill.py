"""Solve timed puzzles: your own mistakes first, then some near your rating.

examples:
  sapper drill
  sapper drill --pattern 1-2-1
  sapper drill --level hard
  sapper drill --run sprint
"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sapper.cli.commands.puzzles import add_kind
from sapper.cli.full_screen import add_appearance, run_over_the_game
from sapper.core.errors import InputError
from sapper.play.training.log import RunKind
from sapper.solver.puzzles.puzzle import kinds_of

if TYPE_CHECKING:
    from sapper.play.training.rounds import Round
    from sapper.tui.screens.game import GameScreen


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options for the kind of puzzle, a run and the theme."""
    add_kind(parser)
    parser.add_argument(
        "--run",
        dest="run_kind",
        type=str.lower,
        choices=[kind.value for kind in RunKind],
        metavar="RUN",
        help="sprint: three minutes; survival: until the first mistake",
    )
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Drill until the player quits, and then print how it went."""
    kinds_of(args.level, args.pattern)  # A wrong choice is refused before the screen opens.
    if args.run_kind and (args.level or args.pattern):
        raise InputError("a run has puzzles of every kind, so it takes no --level or --pattern")
    rounds: list[Round] = []

    def begin(game: "GameScreen") -> None:
        kind = args.run_kind
        rounds.append(game.begin_run(kind) if kind else game.drill(args.level, args.pattern))

    code = run_over_the_game(args, "a drill", begin)
    for outcome in filter(None, (it.outcome for it in rounds)):
        print(outcome)
    return code
