"""Find the safe cells, mines and exact risks in a screenshot or a typed position.

examples (a digit is an open cell, - a covered one, and F a flag):
  sapper solve shot.png -o answer.png
  sapper solve corner.txt --cut right,bottom --why C7
  printf '1-1--\\n-1---\\n' | sapper solve --mines 2 --json
"""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from sapper.cli import options, solve_json
from sapper.cli.asking import add_position_options, chosen_document, read_question
from sapper.cli.output import ExitCode, as_flags, tell
from sapper.core.errors import GaveUp, MoveError, SapperError
from sapper.core.grid import cell_name
from sapper.core.position import COVERED, FLAG, MINE
from sapper.core.words import plural, printable
from sapper.formats.document import Document
from sapper.play.question import Answer, Question, answer
from sapper.solver.budget import DEFAULT_TIMEOUT


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    options.add_file(parser, "a picture or text")
    add_position_options(parser)
    parser.add_argument(
        "--why", type=options.cell, metavar="CELL", help="prove this cell, in place of the hint"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="draw the answer: .png or .svg")
    parser.add_argument("--trust-flags", action="store_true", help="take every flag for a mine")
    parser.add_argument(
        "--timeout",
        type=options.seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"when to give up (default {DEFAULT_TIMEOUT:g})",
    )
    parser.add_argument("--json", action="store_true", help="write JSON; answer JSON line by line")
    options.add_variant(parser)
    options.add_signs(parser)
    options.add_from(parser)


def run(args: Namespace) -> ExitCode:
    """Print the answer. If the solver gave up, print what it proved and then raise GaveUp."""
    source = _source(args)
    if not isinstance(source, Document):
        return _answer_lines(source, args)
    question, content = read_question(source)
    question = _with_options(question, args, {})
    options.tell_notes(content.notes)
    found, doubts = answer(question), _doubts(question, args)
    if args.output is not None:
        from sapper.cli.solve_picture import write_picture

        write_picture(found, args.output, source, content)
    if args.json:
        print(json.dumps(solve_json.as_json(found, [*content.notes, *doubts])))
    elif sys.stdout.isatty():
        from sapper.cli import solve_screen

        solve_screen.show(found, content.notes if sys.stderr.isatty() else (), doubts)
    else:
        from sapper.cli import solve_report

        solve_report.show(found, doubts)
    if isinstance(found.proved, GaveUp):
        raise found.proved
    return _exit_code(found)


def _source(args: Namespace) -> Document | Iterator[bytes]:
    """Return the document to solve; or, for JSON lines, the lines."""
    if not args.json or args.output is not None or args.source_format not in (None, "json"):
        return chosen_document(args, args.file)
    if args.file in (None, "-") and not args.clipboard:
        source = solve_json.lines_or_document(options.given_by(args))
    else:
        source = chosen_document(args, args.file)
    if isinstance(source, Document):
        return solve_json.lines_in(source) or source
    return source


def _answer_lines(lines: Iterator[bytes], args: Namespace) -> ExitCode:
    """Answer each line with one line, at once. A bad line is answered with an error."""
    codes, errors, first_error = {ExitCode.DONE}, 0, ""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        keys: dict[str, Any] = {}
        try:
            data, keys = solve_json.parse_line(line)
            question, content = read_question(Document(data, "", options.given_by(args)))
            options.tell_notes(content.notes if number == 1 else ())
            found = answer(_with_options(question, args, keys))
            reply = solve_json.as_json(found, content.notes)
            codes.add(_exit_code(found))
        except SapperError as error:
            reply = {"error": as_flags(str(error)), "line": number}
            errors, first_error = errors + 1, first_error or f"line {number}: {error}"
        if "id" in keys:
            reply = {"id": keys["id"], **reply}
        print(json.dumps(reply), flush=True)
    # Standard error gets only the first notes and error: a program may never read it.
    if not errors:
        return max(codes)
    more = f" (and {plural(errors - 1, 'more bad line')})" if errors > 1 else ""
    tell(first_error + more)
    return ExitCode.BAD_INPUT


def _with_options(question: Question, args: Namespace, keys: dict[str, Any]) -> Question:
    """Return a question with the command's options, and a JSON line's own keys, applied."""
    question = question._replace(why=args.why, trust_flags=args.trust_flags, timeout=args.timeout)
    question = solve_json.with_keys(question, keys)
    if question.why and question.trusted[question.why] not in COVERED + FLAG + MINE:
        option = "--why" if args.why else "why"
        raise MoveError(f"{option}: {cell_name(question.why)} is open: ask about a covered cell")
    return question


def _doubts(question: Question, args: Namespace) -> list[str]:
    """Return a line on how to correct the doubtful cells, if there are any."""
    if not question.doubtful:
        return []
    source = "FILE" if args.file in (None, "-") else shlex.quote(printable(args.file))
    command = f"sapper edit {'--clipboard' if args.clipboard else source}"
    if question.all_doubtful:
        return [f"To check and correct what was read: {command}"]
    return [f"Left out: {plural(len(question.doubtful), 'doubtful cell')}. To correct: {command}"]


def _exit_code(found: Answer) -> ExitCode:
    if isinstance(found.proved, GaveUp):
        return ExitCode.GAVE_UP
    return ExitCode.NO if found.conflict else ExitCode.DONE
