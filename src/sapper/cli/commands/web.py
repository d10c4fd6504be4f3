"""Play, learn and ask in your browser, with the terminal's games and settings.

It prints the address to open, which only this computer can reach.

examples:
  sapper web
  sapper web expert --level hard
  sapper web --no-browser --port 9000
"""

from argparse import ArgumentParser, Namespace

from sapper.cli import full_screen, options
from sapper.cli.output import tell
from sapper.core.errors import InputError
from sapper.store.settings import load_settings

_LAST_PORT = 65_535


def add_arguments(parser: ArgumentParser) -> None:
    """Add the game's options, and the server's."""
    full_screen.add_new_game(parser)
    parser.add_argument(
        "--port", type=options.number_from(0), metavar="N", help="the port to listen on; 0 for any"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: Namespace) -> None:
    """Serve the page until Ctrl-C."""
    from sapper.web import server
    from sapper.web.tab import FirstGame

    if (args.port or 0) > _LAST_PORT:
        raise InputError(f"--port: {args.port} is not a port: they end at {_LAST_PORT}")
    settings = load_settings()
    asked = full_screen.game_setup(args, settings) if full_screen.names_a_game(args) else None
    first = FirstGame(full_screen.usual_setup(settings), asked, full_screen.leaves_level(args))
    site = server.Server(first, args.port)
    print(site.address, flush=True)
    tell("open that address if no page comes up; Ctrl-C stops the server")
    server.run(site, browser=not args.no_browser)
