"""Write a past game to a file, in the format that the file's suffix names.

  .rawvf      a replay for other programs
  .json       all of it, which 'sapper import' reads back
  .gif        an animation
  .png, .svg  a picture of the end

examples:
  sapper export -o best.gif        the latest game
  sapper export 12 -o game.json    game 12 in 'sapper stats'
"""

from argparse import ArgumentParser, Namespace
from pathlib import PurePath

from sapper.cli.options import add_past_game, chosen_replay
from sapper.cli.output import progress, tell
from sapper.core.errors import FormatError
from sapper.core.words import listed, quoted
from sapper.formats.content import Content
from sapper.formats.files import write_atomically
from sapper.formats.writing import write_content

_SUFFIXES = (".rawvf", ".json", ".gif", ".png", ".svg")


def add_arguments(parser: ArgumentParser) -> None:
    """Add the game, and the file to write."""
    parser.usage = "%(prog)s [GAME] -o FILE"
    add_past_game(parser)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="the file to write")


def run(args: Namespace) -> None:
    """Export a game."""
    suffix = PurePath(args.output).suffix.lower()
    if suffix not in _SUFFIXES:
        choices = listed(_SUFFIXES, "or")
        raise FormatError(f"the name {quoted(args.output)} shows no format: end it in {choices}")
    content = Content.of(chosen_replay(args))
    with progress("Drawing moves", shown=suffix == ".gif") as advance:
        data, left_out = write_content(content, suffix[1:], advance)
    write_atomically(args.output, data)
    if left_out:
        tell(f"note: {suffix[1:]} leaves out {listed(left_out)}; .json keeps everything")
