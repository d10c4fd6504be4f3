"""Deal layouts, as text or JSON lines, from the middle cell by default.

examples:
  sapper generate expert --no-guess --seed friday
  sapper generate beginner --level evil
  sapper generate 12x10/20 --count 1000 --json > layouts.jsonl
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from time import monotonic

from sapper.cli import options
from sapper.cli.output import progress
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.solver.dealer import deal_setup

_FLUSH_SECONDS = 0.1


def add_arguments(parser: ArgumentParser) -> None:
    """Add the board, the count and the dealing options."""
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    parser.add_argument(
        "--count", type=options.number_from(0), default=1, metavar="N", help="how many (default 1)"
    )
    options.add_json(parser)
    options.add_dealing(parser)


def run(args: Namespace) -> None:
    """Write each layout as soon as it is dealt."""
    setup = options.chosen_setup(args, options.chosen_board(args))
    start = setup.start or setup.board.grid.middle
    flushed = 0.0
    # On the same terminal, the layouts show the progress themselves.
    with progress("Dealing", args.count, shown=not sys.stdout.isatty()) as advance:
        for number in range(1, args.count + 1):
            layout = deal_setup(setup.in_series(number), start)
            if args.json:
                print(_as_json(layout, setup))
            else:
                print(layout if number == 1 else f"\n{layout}")
            if monotonic() - flushed > _FLUSH_SECONDS:
                sys.stdout.flush()
                flushed = monotonic()
                advance(number)


def _as_json(layout: Layout, setup: Setup) -> str:
    from sapper.formats.json_board import layout_keys

    entry = layout_keys(layout)
    if setup.no_guess:
        from sapper.solver.generating.levels import grade

        entry["level"] = setup.level or grade(layout)
    return json.dumps(entry)
