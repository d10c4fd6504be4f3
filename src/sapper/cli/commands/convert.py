"""Write a layout, position or replay in another format.

examples:
  sapper convert board.mbf --to code       a share code, to hand to a friend
  sapper convert game.avf -o game.rawvf    the suffix gives the format
  sapper convert position.txt -o fig.svg   a picture: SVG or PNG
  sapper convert 5x4:3,3,m30fb9 --to text  an ID, code or link for a file
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from sapper.cli import options
from sapper.cli.output import tell
from sapper.core.errors import InputError
from sapper.core.layout import Layout
from sapper.core.words import listed
from sapper.formats import json_board
from sapper.formats.catalogue import Wanted
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.files import write_atomically, write_output
from sapper.formats.reading import content_in
from sapper.formats.source import load, name_in_errors
from sapper.formats.writing import PICTURES, WRITABLE, format_of, written

#: The formats that a terminal cannot show, each with its nearest text form.
_BINARY = {"mbf": "hex", "png": "svg", "gif": "svg"}
_HOLD_SEVERAL = ("text", "code", "hex", "tatham", "tatham-plain", "link", "json")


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
    parser.add_argument(
        "--mines", type=options.number_from(0), metavar="N", help="a position's mine total"
    )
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
    document = load(args.file, options.given_by(args))
    with name_in_errors(document):
        contents = _contents(document, target)
        files = [written(_overruled(content, args), target) for content in contents]
    options.tell_notes(dict.fromkeys(note for content in contents for note in content.notes))
    data = (b"\n" if target == "text" else b"").join(file.data for file in files)
    left_out = [part for file in files for part in file.left_out]
    if len(files) > 1:  # One note says "the start cell", without naming each board's.
        left_out = list(dict.fromkeys(part.partition(" (")[0] for part in left_out))
    if output is None:
        write_output(data)
    else:
        write_atomically(output, data)
    if left_out:
        tell(f"note: the {target} format leaves out {listed(left_out)}")


def _contents(document: Document, target: str) -> list[Content]:
    """The file's one board; or each of its JSON lines, if the target can hold several boards."""
    source_format = document.given.source_format
    several = target in _HOLD_SEVERAL and source_format in (None, "json")
    if several and document.is_text and json_board.claims(document):
        return list(json_board.boards(document))
    wanted: Wanted = None if target in ("text", "mine", "json", *PICTURES) else "layout"
    return [content_in(document, source_format, wanted)]


def _overruled(content: Content, args: Namespace) -> Content:
    """The content with `--mines` and the variant laid over it."""
    layout, position = content.layout, content.position
    if layout is not None and args.mines not in (None, layout.mine_total):
        raise InputError(f"--mines says {args.mines:,}, but the board has {layout.mine_total:,}")
    if position is not None and layout is None:
        total = position.mine_total if args.mines is None else args.mines
        grid = position.grid.with_variant(args.stencil, args.wrap)
        changed = Content.of(replace(position, grid=grid, mine_total=total))
        return replace(changed, cut=content.cut)
    if layout and (grid := layout.grid.with_variant(args.stencil, args.wrap)) != layout.grid:
        # The numbers and the moves belong to the old variant.
        return Content(Layout.from_mask(grid, layout.mask, layout.start))
    return content
