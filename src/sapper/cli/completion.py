"""Print the script that teaches a shell to complete Sapper's commands and options.

examples:
  eval "$(sapper completion bash)"      in ~/.bashrc
  eval "$(sapper completion zsh)"       in ~/.zshrc, after compinit
  sapper completion fish | source       in ~/.config/fish/config.fish
"""

from argparse import ArgumentParser, Namespace

import shtab

from sapper.cli.commands import COMMANDS, main_parser, set_up
from sapper.core.board import PRESETS


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    shells = shtab.SUPPORTED_SHELLS
    parser.add_argument("shell", choices=shells, metavar="SHELL", help=", ".join(shells))


def run(args: Namespace) -> None:
    """Print the script, made from the parsers themselves so that it cannot fall behind them."""
    parser = main_parser()
    commands = parser.add_subparsers(dest="command", prog="sapper")
    for name, job in COMMANDS.items():
        # argparse has no public way to list a parser's arguments.
        for action in set_up(commands.add_parser(name, help=job), name)._actions:  # pylint: disable=protected-access
            if action.metavar in ("FILE", "GAME"):
                vars(action)["complete"] = shtab.FILE
            elif action.metavar == "BOARD":
                action.choices = list(PRESETS)
    print(shtab.complete(parser, args.shell))
