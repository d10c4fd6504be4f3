"""Enter or correct a position on the board, with the solver's answer live.

examples:
  sapper edit expert            type a position onto a covered board
  sapper edit shot.png          correct what was read from a screenshot
  sapper edit 8x6 --cut all     type only the part where you are stuck
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from sapper.cli import options
from sapper.cli.asking import add_position_options, chosen_document, read_question
from sapper.cli.full_screen import (
    add_appearance,
    chosen_settings,
    loading_textual,
    require_terminal,
    take_keyboard_back,
)
from sapper.cli.output import as_flags, tell
from sapper.core.board import Header
from sapper.core.errors import InputError
from sapper.core.grid import SOLVER_LIMIT
from sapper.core.position import COVERED, Position
from sapper.formats.content import Content
from sapper.formats.document import Given, names_a_file
from sapper.formats.reading import read_pasted
from sapper.play.edits import parse_board
from sapper.play.question import Question


def add_arguments(parser: ArgumentParser) -> None:
    """The position to begin with, and how it looks."""
    parser.add_argument(
        "source", nargs="?", metavar="FILE | BOARD", help="a picture or text; or expert, or 12x10"
    )
    add_position_options(parser)
    options.add_variant(parser)
    options.add_signs(parser)
    options.add_from(parser)
    add_appearance(parser)


def run(args: Namespace) -> int:
    """Edit until the user quits."""
    settings = chosen_settings(args)
    source, path = args.source, None
    if source is None and not args.clipboard:
        piped = not sys.stdin.isatty() and sys.stdout.isatty()
        source = "-" if piped else str(settings.board or "beginner")
    elif source not in (None, "-") and names_a_file(source):
        path = source
    notes: tuple[str, ...] = ()
    if not (path or args.clipboard) and (header := _board(source)):
        question = _blank(header, args)
    else:
        question, content = read_question(chosen_document(args, source))
        notes = _notes(content)
        SOLVER_LIMIT.check(question.position.grid.width, question.position.grid.height)
    if source == "-":
        take_keyboard_back()
    require_terminal("the editor", "solve")
    with loading_textual():
        from sapper.tui.editor import editor_app

    with editor_app(
        question, settings, path=path, notes=notes, read=_read_pasted, rescue=_rescue
    ) as app:
        return app.run_to_the_end()


def _board(text: str) -> Header | None:
    # A game ID begins with a size too, and pasted text may have a size for its first line.
    return None if ":" in text or "\n" in text else parse_board(text)


def _blank(header: Header, args: Namespace) -> Question:
    grid = header.grid.with_variant(args.stencil, args.wrap)
    total = header.mine_total if args.mines is None else args.mines
    return Question(Position(grid, COVERED * grid.size, total, args.cut or ()))


def _notes(content: Content) -> tuple[str, ...]:
    return tuple(map(as_flags, content.warnings))


def _read_pasted(text: str | None, given: Given) -> Content:
    """Read what is pasted into the editor, with notes and errors in the command line's words."""
    try:
        content = read_pasted(text, given)
    except InputError as error:
        raise InputError(as_flags(str(error))) from None
    return replace(content, notes=_notes(content))


def _rescue(text: str) -> None:
    tell("the position was not saved, so here it is")
    print(text, end="")
