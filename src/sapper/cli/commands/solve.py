"""Find a position's safe cells, mines and exact risks, and give the next hint.

Write a digit for an open cell, - for a covered one and F for a flag.

examples:
  sapper solve stuck.txt --mines 99
  sapper solve stuck.txt --mines 99 --why C7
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
from sapper.core.grid import cell_name
from sapper.core.position import COVERED, FLAG, MINE, Position
from sapper.core.words import quoted
from sapper.formats.reading import read_position
from sapper.solver.analysis import Analysis, solve, with_flags_trusted
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint, explain


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    options.add_file(parser, "the position")
    parser.add_argument(
        "--mines", type=options.number_from(0), metavar="N", help="the mine total, flags included"
    )
    parser.add_argument(
        "--why", type=options.cell, metavar="CELL", help="prove this cell, in place of the hint"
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
    if args.why and position[args.why] not in COVERED + FLAG + MINE:
        raise MoveError(f"--why: {cell_name(args.why)} is open: ask about a covered cell")
    budget = Budget(seconds=args.timeout)
    proved: Analysis | GaveUp
    try:
        proved = solve(position, args.trust_flags, args.timeout)
    except GaveUp as stop:
        proved, budget = stop, Budget(seconds=args.timeout / 10)
    hint = None
    with suppress(ContradictionError, GaveUp, MoveError):
        believed = with_flags_trusted(position) if args.trust_flags else position
        hint = explain(believed, args.why, proved, budget, Words())
    if args.json:
        print(json.dumps(_as_json(position, proved, hint)))
    else:
        from sapper.cli.solve_report import show

        title = f"Why {cell_name(args.why)}" if args.why else "Hint"
        show(position, proved, hint, title, trust_flags=args.trust_flags)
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
        "hint": hint and _hint_as_json(hint),
        "wrong_flags": sorted(position.flags & proved.safe),
        "conflict": None,
        "position": position.rows,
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


def _hint_as_json(hint: Hint) -> dict[str, object]:
    steps = [
        {"text": step.text}
        | {key: sorted(getattr(step, key)) for key in ("numbers", "cells", "mines", "safe")}
        | {"supposed": step.supposed}
        for step in hint.steps
    ]
    plain = ("cell", "risk", "text", "level", "pattern")
    return {key: getattr(hint, key) for key in plain} | {"steps": steps}


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) < inf:
            return seconds
    raise ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")
