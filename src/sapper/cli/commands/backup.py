"""Copy the history to a file. A game may be open meanwhile.

examples:
  sapper backup sapper-2027.db
  sapper restore sapper-2027.db     put it back
"""

from argparse import ArgumentParser, Namespace

from sapper.core.errors import InputError
from sapper.core.words import plural
from sapper.formats.files import file_name
from sapper.store.upkeep import back_up


def add_arguments(parser: ArgumentParser) -> None:
    """Add the file to write."""
    parser.usage = "%(prog)s FILE"
    parser.add_argument("output", metavar="FILE", help="the file to write")


def run(args: Namespace) -> None:
    """Write the copy."""
    if args.output == "-":
        raise InputError("a backup needs a file, such as sapper-backup.db")
    games = back_up(args.output)
    print(f"Copied the history, with {plural(games, 'game')}, to {file_name(args.output)}.")
