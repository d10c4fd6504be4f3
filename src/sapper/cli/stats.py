"""Show best times, win rates and streaks by kind, and the recent games.

Practice and unfinished games are listed, but count towards nothing.

examples:
  sapper stats
  sapper stats --games 50 --json
"""

import sys
import time
from argparse import ArgumentParser, Namespace

from sapper.cli.options import add_json, number_from
from sapper.store.kind import Kind
from sapper.store.statistics import Standing, Statistics, Summary, read_statistics

_GAMES_AS_TEXT, _GAMES_AS_JSON = 10, 1000
_WIDTH = 76


def add_arguments(parser: ArgumentParser) -> None:
    """How many games, and in which form."""
    parser.add_argument(
        "--games",
        type=number_from(1),
        metavar="N",
        help=f"list the latest N (default: {_GAMES_AS_TEXT}; as JSON, {_GAMES_AS_JSON})",
    )
    add_json(parser)


def run(args: Namespace) -> None:
    """Print the statistics."""
    statistics = read_statistics(args.games or (_GAMES_AS_JSON if args.json else _GAMES_AS_TEXT))
    print(_as_json(statistics) if args.json else _as_text(statistics))


def _as_text(statistics: Statistics) -> str:
    from sapper.cli.console import Console
    from sapper.store.settings import load_settings
    from sapper.tui import report
    from sapper.tui.terminal import in_ascii, lacks_unicode
    from sapper.tui.themes import SHELL

    total, standings, games = statistics
    if not games:
        return f"{report.NO_GAMES} 'sapper' starts one."
    console = Console(theme=SHELL.styles)
    console.width = min(console.width, _WIDTH)
    with console.capture() as capture:
        console.print(report.standings_table(standings) if standings else report.NONE_COUNT)
        console.print()
        console.print(report.games_table(games))
        console.print(
            f"\n{len(games):,} of {total:,}. See one with 'sapper replay N' or 'sapper review N'.",
            style="faint",
        )
    text = "\n".join(line.rstrip() for line in capture.get().splitlines())
    return in_ascii(text) if load_settings().ascii or lacks_unicode(sys.stdout) else text


def _as_json(statistics: Statistics) -> str:
    import json

    total, standings, games = statistics
    return json.dumps(
        {"games": [*map(_game, games)], "total": total, "kinds": [*map(_standing, standings)]}
    )


def _kind(kind: Kind) -> dict[str, object]:
    return dict(zip(("board", "no_guess", "first_click"), kind.columns, strict=True))


def _game(game: Summary) -> dict[str, object]:
    return {
        "id": game.number,
        **_kind(game.kind),
        "result": game.result,
        "seconds": game.seconds,
        "started": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(game.started)),
        "counted": game.counted,
        "practice": game.practice,
    }


def _standing(standing: Standing) -> dict[str, object]:
    figures = standing._asdict()
    return {**_kind(figures.pop("kind")), "win_rate": standing.win_rate, **figures}
