"""Print the script that teaches a shell to complete Sapper's commands and options.

examples:
  eval "$(sapper completion bash)"      in ~/.bashrc
  eval "$(sapper completion zsh)"       in ~/.zshrc, after compinit
  sapper completion fish | source       in ~/.config/fish/config.fish
"""

from argparse import Action, ArgumentParser, Namespace

import shtab

from sapper.cli.parser import COMMANDS, set_up
from sapper.core.board import PRESETS
from sapper.core.grid import STENCILS
from sapper.formats.catalogue import READERS
from sapper.solver.trials.strategies import STRATEGIES

#: What to offer for arguments that also take other words, and so have no `choices`.
_OFFERS = {
    "board": [*PRESETS],
    "source_format": ["text", *READERS],
    "stencil": [*STENCILS],
    "strategy": [*STRATEGIES],
    "against": [*STRATEGIES],
}


def add_arguments(parser: ArgumentParser) -> None:
    """Add the shell's name."""
    shells = shtab.SUPPORTED_SHELLS
    parser.add_argument("shell", choices=shells, metavar="SHELL", help=", ".join(shells))


def run(args: Namespace) -> None:
    """Print the script, made from the parsers themselves so that it cannot fall behind them."""
    root = ArgumentParser("sapper")
    root.add_argument("--version", action="store_true", help="show the version")
    commands = root.add_subparsers(dest="command")
    words = {name: (name, job) for name, job in COMMANDS.items()}
    words |= {preset: ("play", f"play {board}") for preset, board in PRESETS.items()}
    for word, (name, job) in words.items():
        for action in _arguments(set_up(commands.add_parser(word, help=job), name)):
            action.choices = _OFFERS.get(action.dest, action.choices)
            if action.metavar in ("FILE", "GAME"):
                vars(action)["complete"] = shtab.FILE
            if word == "play" and action.option_strings and action.dest != "help":
                _arguments(root).append(action)
    print(shtab.complete(root, args.shell))


def _arguments(parser: ArgumentParser) -> list[Action]:
    return parser._actions  # pylint: disable=protected-access  # There is no public way.
