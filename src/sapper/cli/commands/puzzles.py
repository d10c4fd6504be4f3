"""Write puzzles from real play, each with every provable cell as its answer.

examples:
  sapper puzzles --pattern 1-2-1
  sapper puzzles --level medium --seed class -o sheet.html
  sapper puzzles --count 1000 --json > puzzles.jsonl
  sapper puzzles --game 12      the mistakes of a past game
"""

import json
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePath

from sapper.cli import options
from sapper.cli.output import progress, tell
from sapper.core.dealing import Level, series_seed
from sapper.core.errors import InputError
from sapper.core.grid import variant_keys
from sapper.core.words import listed
from sapper.drawing.worksheet import answer_lines, worksheet
from sapper.formats.files import write_atomically
from sapper.solver.puzzles.puzzle import PATTERNS, Puzzle, kinds_of

_ON_A_SHEET = 6
_CORES_AVOIDED = 200
_NOT_WRITTEN = (".pdf", ".png", ".svg", ".gif", ".jpg", ".jpeg", ".docx")


def add_kind(parser: ArgumentParser) -> None:
    """Add `--level` and `--pattern`."""
    levels = [level.value for level in Level]
    parser.add_argument(
        "--level", type=str.lower, choices=levels, metavar="LEVEL", help=listed(levels, "or")
    )
    parser.add_argument("--pattern", type=str.lower, metavar="NAME", help=listed(PATTERNS, "or"))


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options for the kind of puzzle, their number and the output."""
    parser.add_argument(
        "--count",
        type=options.number_from(0),
        metavar="N",
        help=f"how many (default 1; on a worksheet {_ON_A_SHEET})",
    )
    add_kind(parser)
    parser.add_argument("--game", metavar="GAME", help="a number from 'sapper stats', or a file")
    parser.add_argument("--seed", metavar="TEXT", help="write the same puzzles every time")
    options.add_json(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="as .html, a worksheet to print")
    parser.set_defaults(source_format=None, signs=None)


def run(args: Namespace) -> None:
    """Print each puzzle as soon as it is made, or write them all to a file."""
    kinds_of(args.level, args.pattern)
    to_file = args.output not in (None, "-")
    suffix = PurePath(args.output or "").suffix.lower()
    sheet = suffix in (".html", ".htm")
    if suffix in _NOT_WRITTEN:
        raise InputError(f"puzzles are not written as {suffix}: print an .html file from a browser")
    if sheet and args.json:
        raise InputError("a worksheet is not JSON, so --json cannot go with an .html file")
    if args.game is not None and args.seed is not None:
        raise InputError("--game makes no fresh puzzles, so --seed cannot go with it")
    count = (_ON_A_SHEET if sheet else 1) if args.count is None else args.count
    as_json = args.json or suffix in (".json", ".jsonl")
    mistakes = None if args.game is None else _mistakes(args)
    if mistakes == []:  # An empty file must not take the place of a good one.
        return
    with progress("Making puzzles", count, shown=to_file and not mistakes) as advance:
        puzzles = mistakes or _fresh(args, count, advance)
        texts = (_as_json(it) if as_json else _as_text(it, n) for n, it in enumerate(puzzles, 1))
        if to_file:
            whole = worksheet(list(puzzles)) if sheet else "".join(f"{text}\n" for text in texts)
            write_atomically(args.output, whole.encode())
        else:
            for text in texts:
                print(text, flush=True)


def _fresh(args: Namespace, count: int, advance: Callable[[int], None]) -> Iterator[Puzzle]:
    from sapper.solver.puzzles.fresh import unseen_puzzle

    seen = deque[str](maxlen=_CORES_AVOIDED)
    for number in range(1, count + 1):
        made, core = unseen_puzzle(args.level, args.pattern, series_seed(args.seed, number), seen)
        seen.append(core)
        yield made
        advance(number)


def _mistakes(args: Namespace) -> list[Puzzle]:
    from sapper.solver.puzzles.mistakes import mistakes_in

    kinds = kinds_of(args.level, args.pattern)
    every = (mistake.puzzle for mistake in mistakes_in(options.chosen_replay(args)))
    found = list(islice((it for it in every if (it.level, it.pattern) in kinds), args.count))
    if not found and args.count != 0:
        chosen = " of this kind" if args.level or args.pattern else ""
        tell(f"that game has no blunder or needless guess{chosen}, so it makes no puzzle")
    return found


def _as_text(puzzle: Puzzle, number: int) -> str:
    """Return a puzzle as text that `sapper solve` reads, with its answer under it."""
    lines = [f"Puzzle {number}", str(puzzle.position), "", *answer_lines(puzzle)]
    return "\n".join(lines if number == 1 else ["", *lines])


def _as_json(puzzle: Puzzle) -> str:
    entry = {
        "position": puzzle.position.rows,
        "mine_total": puzzle.mine_total,
        "safe": sorted(puzzle.safe),
        "mines": sorted(puzzle.mines),
        "level": puzzle.level,
        "pattern": puzzle.pattern,
        "rating": puzzle.rating,
    }
    return json.dumps(entry | variant_keys(puzzle.position.grid))
