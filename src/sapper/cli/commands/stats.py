"""Show best times, win rates and streaks by kind, recent games, and progress.

Practice and unfinished games are listed, but count towards nothing.

examples:
  sapper stats
  sapper stats --games 50 --json
"""

import json
import sys
import time
from argparse import ArgumentParser, Namespace

from sapper.cli.options import add_json, number_from
from sapper.cli.output import make_console
from sapper.core.setup import Setup
from sapper.drawing.characters import in_ascii, lacks_unicode
from sapper.play.record import Record
from sapper.play.statistics import NO_GAMES, Standing, Statistics, games_table, standings_table
from sapper.play.training.progress import Progress, progress_as_json, progress_lines
from sapper.store.history import KIND_COLUMNS, kind_of, read_statistics
from sapper.store.settings import load_settings
from sapper.store.training import stored_progress

_GAMES_AS_TEXT, _GAMES_AS_JSON = 10, 1000
_WIDTH = 76
# The terminal's own colours, since its background is not known.
_STYLES = {
    "key": "bold cyan",
    "good": "bold green",
    "bad": "bold red",
    "chart": "cyan",
    "faint": "none",
}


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
    progress = stored_progress()
    print(_as_json(statistics, progress) if args.json else _as_text(statistics, progress))


def _as_text(statistics: Statistics, progress: Progress) -> str:
    from rich.text import Text
    from rich.theme import Theme

    total, standings, games = statistics
    if not games and not progress.begun:
        return f"{NO_GAMES} 'sapper' starts one."
    console = make_console(theme=Theme(_STYLES), soft_wrap=True)
    width = min(console.width, _WIDTH)
    advice = f"{len(games):,} of {total:,}. See one with 'sapper replay N' or 'sapper review N'."
    with console.capture() as capture:
        for line in [*standings_table(standings, width), [], *games_table(games, width), []] * bool(
            games
        ):
            console.print(Text.assemble(*line))
        console.print(f"{advice}\n" if games else f"{NO_GAMES}\n", soft_wrap=False)
        for line in progress_lines(progress, f"({progress.advice.command})", width):
            console.print(Text.assemble(*line), soft_wrap=False)
    text = "\n".join(map(str.rstrip, capture.get().splitlines()))
    return in_ascii(text) if load_settings().ascii or lacks_unicode(sys.stdout) else text


def _as_json(statistics: Statistics, progress: Progress) -> str:
    total, standings, games = statistics
    return json.dumps(
        {"games": [*map(_game, games)], "total": total, "kinds": [*map(_standing, standings)]}
        | progress_as_json(progress)
    )


def _kind(setup: Setup) -> dict[str, object]:
    return dict(zip(KIND_COLUMNS, kind_of(setup), strict=True)) | {"level": setup.level}


def _game(game: Record) -> dict[str, object]:
    return {
        "id": game.number,
        **_kind(game.setup),
        "result": game.result,
        "seconds": game.seconds,
        "started": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(game.started)),
        "counted": game.counted,
        "practice": sorted(game.practice),
    }


def _standing(standing: Standing) -> dict[str, object]:
    figures = standing._asdict()
    return {**_kind(figures.pop("setup")), "win_rate": standing.win_rate, **figures}
