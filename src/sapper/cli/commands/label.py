"""Write each safe cell's number into a layout.

A layout is rows of * and dots (or other signs), a UVa file, or any format.
If a count is above 9, all cells are written with spaces between them.

examples:
  sapper label board.txt --zero ' '
  sapper generate expert | sapper label --stencil knight
"""

from argparse import ArgumentParser, Namespace

from sapper.cli.options import add_file, add_from, add_signs, add_wrap, given_by, tell_notes
from sapper.cli.output import tell
from sapper.core.errors import BoardError
from sapper.core.grid import LABEL_LIMIT, STENCILS
from sapper.core.words import listed, quoted
from sapper.formats.document import Document, names_a_file
from sapper.formats.files import write_output
from sapper.labelling.stencil import Stencil

_LARGEST_FILE = LABEL_LIMIT.cells * 5 // 4  # The cells, and room for their line ends.


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    add_file(parser, "the layout")
    parser.add_argument("--zero", default="0", metavar="CHAR", help="how a zero is written")
    parser.add_argument("--counts", action="store_true", help="give the mines their numbers too")
    parser.add_argument(
        "--stencil", metavar="NAME", help=f"{', '.join(STENCILS)}, or a file with a picture of one"
    )
    add_wrap(parser)
    add_from(parser)
    add_signs(parser)


def run(args: Namespace) -> None:
    """Label every board in the file. Nothing is written unless all of them are valid."""
    from sapper.labelling.field import fields_in
    from sapper.labelling.labels import Labeller
    from sapper.labelling.threads import prefetch

    labeller = Labeller(args.zero, args.counts, _stencil(args.stencil), args.wrap)
    # The readers know only the named stencils, so they are not told of a picture.
    named = args.stencil.lower() if args.stencil and args.stencil.lower() in STENCILS else None
    document = Document.load(args.file, given_by(args)._replace(stencil=named), _LARGEST_FILE)
    fields, notes = fields_in(document)
    tell_notes(notes)
    if not document.data:
        tell(f"note: {document.name} is empty, and so is the board")
    with document.named_in_errors():
        for piece in prefetch(labeller.text(fields), sum(field.cells.size for field in fields)):
            write_output(piece)


def _stencil(name: str | None) -> Stencil | None:
    if name is None:
        return None
    if name.lower() in STENCILS:
        return Stencil.parse(name)
    if name.isalpha() and not names_a_file(name):
        choices = listed([*STENCILS, "a file with a picture"], "or")
        raise BoardError(f"{quoted(name)} is not a stencil: choose {choices}")
    document = Document.load(name)
    with document.named_in_errors():
        return Stencil.parse(document.text)
