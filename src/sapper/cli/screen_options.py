"""The options of the two full-screen commands, laid over the settings file."""

from argparse import ArgumentParser, Namespace

from sapper.store.settings import THEMES, Settings, load_settings, theme_named


def add_appearance(parser: ArgumentParser) -> None:
    """`--theme` and `--ascii`."""
    parser.add_argument("--theme", metavar="NAME", help=", ".join(THEMES))
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")


def chosen_settings(args: Namespace) -> Settings:
    """The user's settings, but for what the options say."""
    settings = load_settings()
    settings.theme = settings.theme if args.theme is None else theme_named(args.theme)
    settings.ascii = args.ascii or settings.ascii
    return settings
