"""Write a layout, position or replay in another format.

examples:
  sapper convert board.mbf --to code       a share code, to hand to a friend
  sapper convert game.avf -o game.rawvf    the suffix gives the format
  sapper convert position.txt -o fig.svg   a picture: SVG or PNG
  sapper convert position.txt --to emoji   for a chat; for a prompt, labelled
  sapper convert 5x4:3,3,m30fb9 --to text  an ID, code or link for a file
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from sapper.cli import options
from sapper.cli.output import progress
from sapper.core.errors import InputError
from sapper.core.words import listed
from sapper.formats.converting import convert
from sapper.formats.document import Document
from sapper.formats.files import write_atomically, write_output
from sapper.formats.writing import WRITABLE, format_of

#: The formats that a terminal cannot show, each with its nearest text form.
_BINARY = {"mbf": "hex", "png": "svg", "gif": "svg"}


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    parser.usage = "%(prog)s [FILE] --to FORMAT [-o FILE] [OPTIONS]"
    options.add_file(parser, "what to convert")
    parser.add_argument(
        "--to", type=str.lower, choices=WRITABLE, metavar="FORMAT", help=", ".join(WRITABLE)
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write this file")
    options.add_from(parser)
    options.add_signs(parser)
    options.add_total_and_cut(parser)
    options.add_variant(parser)


def run(args: Namespace) -> None:
    """Convert, and say what was left out."""
    output = None if args.output == "-" else args.output
    if args.to is None and output is None:
        raise InputError(f"say which format to write: --to {listed(WRITABLE, 'or')}")
    target = args.to or format_of(args.output)
    if target in _BINARY and output is None and sys.stdout.isatty():
        raise InputError(
            f"{target.upper()} is binary: write it to a file with -o, or use --to {_BINARY[target]}"
        )
    if args.file and args.file.isdecimal() and not Path(args.file).exists():
        raise InputError(
            f"there is no file {args.file}: for a past game, use 'sapper export {args.file}'"
        )
    source = Document.load(args.file, options.given_by(args))
    with progress("Drawing moves", shown=target == "gif") as advance:
        data, notes = convert(source, target, advance)
    if output is None:
        write_output(data)
    else:
        write_atomically(output, data)
    options.tell_notes(notes)
