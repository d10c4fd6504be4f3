"""GAME, as `replay` and `review` take it: a number from `stats`, a file, or the latest game."""

from argparse import ArgumentParser, Namespace

from sapper.cli.options import add_from
from sapper.core.replay import Replay
from sapper.core.words import whole_number


def add_game(parser: ArgumentParser) -> None:
    """The optional GAME, and `--from`."""
    parser.add_argument(
        "game",
        nargs="?",
        metavar="GAME",
        help="a number from 'sapper stats' or a file (default: latest)",
    )
    add_from(parser)


def chosen_replay(args: Namespace) -> Replay:
    """The game that GAME names. A file whose name is a number is written `./12`."""
    number = None if args.game is None else whole_number(args.game)
    if args.game is not None and number is None:
        from sapper.formats.reading import read_replay

        return read_replay(args.game, args.source_format)
    from sapper.store.history import History

    with History() as history:
        return history.replay(number)
