"""Find a position's safe cells, mines and exact risks, and give the next hint.

Write a digit for an open cell, - for a covered one and F for a flag.

examples:
  sapper solve stuck.txt --mines 99
  printf '1-1--\\n-1---\\n' | sapper solve --mines 2 --json
"""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from decimal import Decimal
from math import inf

from sapper.cli import options
from sapper.cli.output import ExitCode
from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.position import Position
from sapper.core.words import quoted
from sapper.formats.reading import read_position
from sapper.solver.analysis import Analysis, solve, with_flags_trusted
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.hints import Hint, explain


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    options.add_file(parser, "the position")
    parser.add_argument(
        "--mines", type=options.number_from(0), metavar="N", help="the mine total, flags included"
    )
    parser.add_argument("--trust-flags", action="store_true", help="take every flag for a mine")
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"when to give up (default {DEFAULT_TIMEOUT:g})",
    )
    options.add_json(parser)
    options.add_variant(parser)
    options.add_from(parser)


def run(args: Namespace) -> ExitCode:
    """Report what was proved; then raise whatever kept that from being everything."""
    position = read_position(
        args.file, args.source_format, mine_total=args.mines, stencil=args.stencil, wrap=args.wrap
    )
    budget = Budget(seconds=args.timeout)
    proved: Analysis | GaveUp
    try:
        proved = solve(position, args.trust_flags, args.timeout)
    except GaveUp as stop:
        proved, budget = stop, Budget(seconds=args.timeout / 10)
    hint = None
    with suppress(ContradictionError, GaveUp, MoveError):
        hint = explain(
            with_flags_trusted(position) if args.trust_flags else position, proved, budget
        )
    if args.json:
        print(json.dumps(_as_json(position, proved, hint)))
    else:
        from sapper.cli.solve_report import show

        show(position, proved, hint, trust_flags=args.trust_flags)
    if isinstance(proved, GaveUp):
        raise proved
    return ExitCode.NO if proved.conflict else ExitCode.DONE


def _as_json(position: Position, proved: Analysis | GaveUp, hint: Hint | None) -> dict[str, object]:
    answer: dict[str, object] = {
        "complete": isinstance(proved, Analysis),
        "layouts": None,
        "safe": sorted(proved.safe),
        "mines": sorted(proved.mines),
        "probabilities": None,
        "hint": hint and {"cell": hint.cell, "risk": hint.risk, "text": hint.text},
        "wrong_flags": sorted(position.flags & proved.safe),
        "conflict": None,
    }
    if isinstance(proved, GaveUp):
        return answer
    answer["layouts"] = str(Decimal(proved.layouts))  # str() of an int stops at 4,300 digits.
    if conflict := proved.conflict:
        answer["conflict"] = {
            "numbers": sorted(conflict.numbers),
            "with_total": conflict.with_total,
            "text": conflict.text,
        }
    else:
        answer["probabilities"] = proved.risks
    return answer


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) < inf:
            return seconds
    raise ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")
