"""What the commands of the two line games share."""

from argparse import ArgumentParser, Namespace

from sapper.cli import options
from sapper.core.errors import InputError
from sapper.core.layout import Layout
from sapper.prompt.dealing import Dealing


def add_game_options(parser: ArgumentParser) -> None:
    """The options that say what is played."""
    options.add_dealing(parser)
    options.add_layout(parser)


def chosen_dealing(args: Namespace) -> Dealing:
    """What the dealing options ask for."""
    return Dealing(args.seed, args.start, args.first_click, bool(args.no_guess))


def chosen_layout(args: Namespace) -> Layout | None:
    """The layout that `--layout` names."""
    if args.layout == "-":
        raise InputError("the moves come from standard input, so --layout needs a file or a code")
    return options.chosen_layout(args)
