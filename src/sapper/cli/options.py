"""Options that several commands share, spelled and parsed in one place."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import TYPE_CHECKING, TypeVar

from sapper.cli.output import tell
from sapper.core.board import PRESETS, Board
from sapper.core.cut import parse_cut
from sapper.core.dealing import BbbvRange, FirstClick, Level
from sapper.core.errors import FileError, InputError
from sapper.core.grid import STENCILS, parse_cell
from sapper.core.layout import Layout
from sapper.core.setup import DAILY_SEED, Setup
from sapper.core.words import listed, quoted, whole_number

if TYPE_CHECKING:
    from sapper.core.replay import Replay
    from sapper.formats.content import Content, Wanted
    from sapper.formats.document import Given, Readable
    from sapper.store.history import History

_Value = TypeVar("_Value")

BOARD_HELP = f"{', '.join(PRESETS)} or WIDTHxHEIGHT/MINES"

_LONGEST_ANSWER = 100


def argument_type(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Return an argparse type that reports the message of an InputError from `parse`."""

    def convert(text: str) -> _Value:
        try:
            return parse(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


cell = argument_type(parse_cell)


def number_from(least: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number of at least `least`."""

    def convert(text: str) -> int:
        number = whole_number(text)
        if number is None or number < least:
            raise ArgumentTypeError(f"{quoted(text)} is not a whole number from {least}")
        return number

    return convert


def seconds(text: str) -> float:
    """The argparse type for a length of time."""
    with suppress(ValueError):
        if 0 < (number := float(text)) < inf:
            return number
    raise ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")


def add_file(parser: ArgumentParser, what: str) -> None:
    """The optional FILE."""
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help=f"{what}; standard input by default"
    )


def add_variant(parser: ArgumentParser) -> None:
    """`--stencil` and `--wrap`."""
    parser.add_argument(
        "--stencil",
        type=str.lower,
        choices=STENCILS,
        metavar="NAME",
        help=f"which cells are neighbours: {', '.join(STENCILS)}",
    )
    add_wrap(parser)


def add_wrap(parser: ArgumentParser) -> None:
    """`--wrap`."""
    parser.add_argument("--wrap", action="store_true", help="join opposite edges")


def add_dealing(parser: ArgumentParser, *, fair: bool = False) -> None:
    """All that says how a layout is dealt, the variant included."""
    parser.add_argument("--seed", metavar="TEXT", help="deal the same layout every time")
    parser.add_argument("--start", type=cell, metavar="CELL", help="the first cell, such as C7")
    parser.add_argument(
        "--first-click",
        type=str.lower,
        choices=[rule.value for rule in FirstClick],
        metavar="RULE",
        help="opening (a zero), safe (no mine) or unsafe",
    )
    # Both start as None, so that a command can tell "not said" from either.
    parser.add_argument(
        "--no-guess", action="store_true", default=None, help="deal a layout that logic can clear"
    )
    parser.add_argument(
        "--guess", action="store_false", default=None, dest="no_guess", help="deal any layout"
    )
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=[level.value for level in Level],
        metavar="LEVEL",
        help=f"no-guess, and exactly {listed(Level, 'or')}",
    )
    parser.add_argument(
        "--bbbv",
        type=argument_type(BbbvRange.parse),
        metavar="MIN-MAX",
        help="deal a layout whose 3BV is in this range",
    )
    if fair:
        rule = "a forced guess is safe, and any other is a mine"
        parser.add_argument("--fair", action="store_true", default=None, help=rule)
    else:
        parser.set_defaults(fair=None)
    add_variant(parser)


def add_layout(parser: ArgumentParser) -> None:
    """`--layout`, `--from` and `--signs`."""
    parser.add_argument("--layout", metavar="FILE", help="play this file, share code, ID or link")
    add_from(parser)
    add_signs(parser)


def add_from(parser: ArgumentParser) -> None:
    """`--from`, kept as `args.source_format`."""
    parser.add_argument(
        "--from",
        dest="source_format",
        type=str.lower,
        metavar="FORMAT",
        help="what the file is, if its content leaves that open",
    )


def add_signs(parser: ArgumentParser) -> None:
    """`--signs`."""
    parser.add_argument(
        "--signs", metavar="TEXT", help="what the file's signs mean, as 'covered=. flag=?'"
    )


def add_json(parser: ArgumentParser) -> None:
    """`--json`."""
    parser.add_argument("--json", action="store_true", help="write JSON, for programs")


def chosen_board(args: Namespace, default: str = "") -> Board:
    """The board that BOARD and the variant ask for."""
    text = default if args.board is None else args.board
    return Board.parse(text, stencil=args.stencil, wrap=args.wrap)


def chosen_setup(args: Namespace, board: Board) -> Setup:
    """The setup that the dealing options ask for."""
    rule = FirstClick(args.first_click) if args.first_click else None
    if args.level and args.no_guess is False:
        raise InputError("--level deals a no-guess layout, so --guess cannot go with it")
    if args.fair and (args.level or args.no_guess or args.bbbv):
        other = "--level" if args.level else "--no-guess" if args.no_guess else "--bbbv"
        raise InputError(f"--fair redraws the layout during play, so {other} cannot go with it")
    if args.seed and args.seed.startswith(DAILY_SEED):
        with suppress(FileError), stored_games() as history:
            history.check_seed_not_live(args.seed)
    level = Level(args.level) if args.level else None
    no_guess = bool(args.no_guess or level)
    return Setup(
        board,
        no_guess,
        rule,
        args.seed,
        args.start,
        level=level,
        fair=bool(args.fair),
        bbbv=args.bbbv,
    )


def line_game_setup(args: Namespace, board: Board) -> Setup:
    """The setup of a line game: its `--layout`, or else the dealing options."""
    if args.layout == "-":
        raise InputError("the moves come from standard input, so --layout needs a file or a code")
    layout = chosen_layout(args)
    return Setup.of_layout(layout) if layout else chosen_setup(args, board)


def chosen_layout(args: Namespace) -> Layout | None:
    """The layout that `--layout` names, or None. `--start` and the variant overrule its own."""
    if args.layout is None:
        return None
    for name, value in (
        ("BOARD", getattr(args, "board", None)),
        ("--seed", args.seed),
        ("--first-click", args.first_click),
        ("--no-guess", args.no_guess or None),
        ("--level", args.level),
        ("--fair", args.fair),
        ("--bbbv", args.bbbv),
    ):
        if value is not None:
            raise InputError(f"--layout is played as it is, so {name} cannot go with it")
    layout = chosen_content(args, args.layout, "layout").require_layout()
    return Layout.from_mask(layout.grid, layout.mask, args.start or layout.start)


def add_total_and_cut(parser: ArgumentParser) -> None:
    """Add `--mines` and `--cut`."""
    parser.add_argument(
        "--mines", type=number_from(0), metavar="N", help="the mine total, flags included"
    )
    parser.add_argument(
        "--cut",
        type=argument_type(parse_cut),
        metavar="EDGES",
        help="the board goes on: all, or such as top,left",
    )


def given_by(args: Namespace) -> "Given":
    """What `--from`, `--signs`, `--mines`, `--cut` and the variant say about a file."""
    from sapper.formats.document import Given

    given = vars(args)  # A command has only some of these options.
    return Given(
        source_format=given.get("source_format"),
        signs=given.get("signs"),
        mine_total=given.get("mines"),
        stencil=given.get("stencil"),
        wrap=bool(given.get("wrap")),
        cut=given.get("cut"),
    )


def chosen_content(args: Namespace, source: "Readable", wanted: "Wanted") -> "Content":
    """Read a source as the options say, and print the reader's notes on standard error."""
    from sapper.formats.document import Document
    from sapper.formats.reading import read

    content = read(Document.load(source, given_by(args)), wanted)
    tell_notes(content.notes)
    return content


def tell_notes(notes: Iterable[str]) -> None:
    """Print a reader's notes on standard error."""
    for note in notes:
        tell(f"note: {note}")


def check_bbbv(setup: Setup) -> Setup:
    """Return a setup; or refuse its range of 3BV now, and not at the first click."""
    if setup.bbbv:
        from sapper.solver.generating.bbbv import check_range

        setup.check()
        check_range(setup)
    return setup


def add_past_game(parser: ArgumentParser) -> None:
    """The optional GAME, and `--from`."""
    parser.add_argument(
        "game",
        nargs="?",
        metavar="GAME",
        help="a number from 'sapper stats' or a file (default: latest)",
    )
    add_from(parser)


def chosen_replay(args: Namespace) -> "Replay":
    """The game that GAME names, unless it is live. A file whose name is a number is `./12`."""
    number = None if args.game is None else whole_number(args.game)
    if args.game is not None and number is None:
        replay = chosen_content(args, args.game, "replay").require_replay()
        with suppress(FileError), stored_games() as history:
            history.check_not_live(replay.layout)
        return replay
    with stored_games() as history:
        return history.replay(_latest_game(history) if number is None else number)


def _latest_game(history: "History") -> int:
    """Return the latest game that may be shown. If all are live, it is one that will be refused."""
    live = [game.number or 0 for game in history.live_games()]
    number = history.last_to_show() or max(live, default=0)
    if not number:
        raise InputError("no game has been played yet: 'sapper' starts one")
    if live and live[-1] > number:
        tell(f"note: game {live[-1]} is still being played, so this is game {number}")
    return number


@contextmanager
def stored_games() -> Iterator["History"]:
    """Open the history to read, and add advice to an error about one of its games."""
    from sapper.store.history import DamagedGameError, History, MissingGameError

    try:
        with History() as history:
            yield history
    except MissingGameError as error:
        raise InputError(f"{error}: 'sapper stats' lists the recent ones") from None
    except DamagedGameError as error:
        raise InputError(f"{error}; 'sapper delete' takes it out") from None


def add_yes(parser: ArgumentParser) -> None:
    """`--yes`."""
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask")


def agreed(args: Namespace, question: str) -> bool:
    """Ask a question on standard error, unless `--yes` has answered it. The default is no."""
    if args.yes:
        return True
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline(_LONGEST_ANSWER)
    if not (answer and sys.stdin.isatty()):  # No Enter was echoed.
        print(file=sys.stderr)
    if answer.strip().lower() in (b"y", b"yes"):
        return True
    tell("nothing was changed" + ("" if answer else ": there was no answer, and no --yes"))
    return False
