"""The list of commands, and the parser for each.

A command is the module of its name in `commands`. Its docstring is its help, with the examples
after the first empty line; it has `add_arguments(parser)`, and `run(args)`, which may return an
exit code. Only the command that was asked for is imported.
"""

import os
import re
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib import import_module
from typing import Any, NoReturn

from sapper import __version__
from sapper.core.board import PRESETS
from sapper.core.errors import InputError
from sapper.core.words import quoted

_GROUPS = {
    "play": {
        "play": "the full-screen game (the default)",
        "web": "all of Sapper in your browser",
        "daily": "today's layout, the same for everyone",
        "classic": "the row-and-column game",
        "arcade": "the menu game with scores",
    },
    "learn": {
        "learn": "lessons on the board, from the rules to evil boards",
        "drill": "timed puzzles, your own mistakes first",
        "puzzles": "write puzzles with their answers, or a worksheet",
    },
    "ask": {
        "solve": "find a position's safe cells, mines and risks",
        "grade": "say whether a layout can be cleared without a guess",
        "edit": "enter a position on the board, with the answer live",
    },
    "past games": {
        "stats": "best times, win rates and recent games",
        "replay": "watch a past game",
        "review": "judge each move of a past game",
        "import": "add other programs' replays to the history",
        "export": "write a past game as a replay, a picture or a GIF",
        "delete": "take games out of the history",
        "backup": "copy the history to a file",
        "restore": "put such a copy in the history's place",
    },
    "tools": {
        "label": "write each safe cell's number into a layout",
        "generate": "deal layouts",
        "convert": "write a layout, position or replay in another format",
        "bot": "let the solver play, and report its win rate",
        "completion": "print a shell's completion script",
    },
}
COMMANDS = {name: job for group in _GROUPS.values() for name, job in group.items()}

_OVERVIEW = """\
Minesweeper for the terminal and the browser, with an exact solver that explains itself.

{commands}

examples:
  sapper                        play, or go on with the last game
  sapper expert                 play 30x16 with 99 mines
  sapper solve stuck.txt        ask which cell is safe, and why
  sapper COMMAND --help         see a command's options"""


class _Parser(ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        options |= {"add_help": False, "formatter_class": RawDescriptionHelpFormatter}
        super().__init__(prog, **options)
        self.add_argument("-h", "--help", action="help", help=SUPPRESS)

    def format_help(self) -> str:
        """Return the help with a short usage line, and the arguments in one untitled list."""
        given = [action for action in self._actions if not action.option_strings]
        words = [f"[{a.metavar}]" if a.nargs == "?" else str(a.metavar) for a in given]
        self.usage = self.usage or " ".join([self.prog, *words, "[OPTIONS]"])
        return re.sub(r"(?m)^(positional arguments|options):\n", "", super().format_help())

    def error(self, message: str) -> NoReturn:
        shown = message if len(message) < 200 else message[:200] + "..."
        raise InputError(f"{shown} (see '{self.prog} --help')")


def parse_arguments(argv: list[str]) -> Namespace:
    """Parse a command line. The result's `run` is the function that carries the command out."""
    if argv[:1] == ["help"]:
        argv = [*argv[1:2], "--help"]
    first = argv[0] if argv else ""
    if first in ("-h", "--help", "--version"):
        _main_parser().parse_args([first])
    if first.lower() in COMMANDS:
        name, argv = first.lower(), argv[1:]
    elif "." in first and os.path.isfile(first):  # noqa: PTH113 (never raises)
        raise InputError(
            f"{quoted(first)} is a file, and needs a command: try 'sapper solve' for a position, "
            "'sapper replay' for a replay, or 'sapper --layout' for a layout"
        )
    elif not first[:1].isalpha() or first.partition(" ")[0].lower() in PRESETS:
        name = "play"
    else:
        raise InputError(_unknown_command(first))
    return set_up(_Parser(prog=f"sapper {name}"), name).parse_args(argv)


def _main_parser() -> ArgumentParser:
    commands = "\n\n".join(
        "\n".join([f"{title}:", *(f"  {name:<12}{job}" for name, job in group.items())])
        for title, group in _GROUPS.items()
    )
    parser = _Parser(
        prog="sapper",
        usage="sapper [COMMAND] [OPTIONS] | --version",
        description=_OVERVIEW.format(commands=commands),
    )
    parser.add_argument(
        "--version", action="version", version=f"sapper {__version__}", help=SUPPRESS
    )
    return parser


def set_up(parser: ArgumentParser, name: str) -> ArgumentParser:
    """Give a parser a command's help and arguments."""
    module = import_module(f"sapper.cli.commands.{name}")
    parser.description, _, parser.epilog = (module.__doc__ or "").partition("\n\n")
    parser.set_defaults(run=module.run)
    module.add_arguments(parser)
    return parser


def _unknown_command(word: str) -> str:
    from difflib import get_close_matches

    close = [
        f"'sapper {it}'" for it in get_close_matches(word.lower(), [*COMMANDS, *PRESETS], 2, 0.7)
    ]
    advice = f"did you mean {' or '.join(close)}?" if close else "'sapper --help' lists them"
    return f"{quoted(word)} is not a command: {advice}"
