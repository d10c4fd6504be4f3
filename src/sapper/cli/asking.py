"""What `solve` and `edit` share: the options that say which position is meant, and reading it."""

from argparse import ArgumentParser, Namespace

from sapper.cli import options
from sapper.core.errors import InputError
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.reading import read
from sapper.play.question import Question


def add_position_options(parser: ArgumentParser) -> None:
    """Add `--mines`, `--cut` and `--clipboard`."""
    options.add_total_and_cut(parser)
    parser.add_argument(
        "--clipboard", action="store_true", help="read the picture or text on the clipboard"
    )


def chosen_document(args: Namespace, file: str | None) -> Document:
    """Load the clipboard if that is asked for, and else the file."""
    if not args.clipboard:
        return Document.load(file, options.given_by(args))
    if file is not None:
        raise InputError("--clipboard takes the place of a file, so give only one of them")
    from sapper.formats.clipboard import read_clipboard

    return Document(read_clipboard(), "the clipboard", options.given_by(args))


def read_question(document: Document) -> tuple[Question, Content]:
    """Read a document's position. Returns the question about it, and all else that was read."""
    content = read(document, "position")
    return Question.of(content), content
