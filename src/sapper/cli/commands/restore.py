"""Put a backup in the history's place, after asking. The old history is kept.

examples:
  sapper restore sapper-2027.db
  sapper restore sapper-2027.db --yes
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.options import add_yes, agreed
from sapper.cli.output import ExitCode
from sapper.core.words import plural
from sapper.formats.files import file_name
from sapper.store.database import HistoryError
from sapper.store.history import History
from sapper.store.upkeep import check_not_in_use, checked_copy, restore


def add_arguments(parser: ArgumentParser) -> None:
    """Add the file, and --yes."""
    parser.add_argument("backup", metavar="FILE", help="a file that 'sapper backup' wrote")
    add_yes(parser)


def run(args: Namespace) -> ExitCode:
    """Check the copy, ask, and restore it."""
    with checked_copy(args.backup) as copy:
        check_not_in_use()
        offered = f"{file_name(args.backup)} ({plural(copy.total(), 'game')})"
        if not agreed(args, f"Replace the history ({_present_state()}) with {offered}?"):
            return ExitCode.NO
        kept = restore(copy)
        print(f"Restored {plural(copy.total(), 'game')}.")
    if kept:
        print(f"The history that this replaced is kept as {file_name(kept)}")
    return ExitCode.DONE


def _present_state() -> str:
    try:
        with History() as history:
            return plural(history.total(), "game")
    except HistoryError:
        return "which cannot be read"
