"""Show records, averages, costly patterns, recent games and progress.

Practice and unfinished games are listed, but count towards nothing.
Other players' games are kept apart: 'sapper import --me' says who you are.

examples:
  sapper stats
  sapper stats --games 50 --json
  sapper stats --csv > games.csv
"""

import gc
import json
import sys
import time
from argparse import ArgumentParser, Namespace
from shutil import get_terminal_size

from sapper.cli import output
from sapper.cli.options import add_json, number_from
from sapper.core.board import Board
from sapper.core.errors import InputError
from sapper.core.setup import Setup
from sapper.core.words import plural
from sapper.drawing.characters import in_ascii, lacks_unicode
from sapper.drawing.tables import Line, plain_text
from sapper.play.record import Record
from sapper.play.statistics import Statistics
from sapper.play.statistics_data import game_data, statistics_data
from sapper.play.training.progress import NextStep, Progress, progress_lines, read_progress
from sapper.prompt import colours
from sapper.store.backlog import count_old_games, measure_old_games
from sapper.store.database import is_current
from sapper.store.folders import history_path
from sapper.store.history import History
from sapper.store.statistics import statistics_in
from sapper.store.training import log_of

_GAMES_AS_TEXT, _GAMES_AS_JSON = 10, 1000
_WIDTH = 90
_SECONDS_FOR_CSV = 20.0
_HOW_TO_SEE = "See one with 'sapper replay N' or 'sapper review N'."
# The terminal's own colours, since its background is not known.
_STYLES = {
    "bold": colours.BOLD,
    "key": colours.TITLE,
    "good": colours.GOOD,
    "bad": colours.BAD,
    "chart": colours.CYAN,
}


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options: how many games, and in which form."""
    parser.add_argument(
        "--games",
        type=number_from(1),
        metavar="N",
        help=f"list the latest N (default: {_GAMES_AS_TEXT}; as JSON, {_GAMES_AS_JSON})",
    )
    add_json(parser)
    parser.add_argument("--csv", action="store_true", help="a row for each game, for a spreadsheet")


def run(args: Namespace) -> None:
    """Print the statistics."""
    if args.csv and args.json:
        raise InputError("give --csv or --json, not both")
    gc.freeze()  # The modules are no garbage: spare the collector going through them, at exit too.
    if args.csv:
        unmeasured = _write_csv(args.games)
    else:
        listed = args.games or (_GAMES_AS_JSON if args.json else _GAMES_AS_TEXT)
        with History() as history:
            statistics, progress = statistics_in(history, listed), read_progress(log_of(history))
            _tell_of_damage(history)
        print(_as_json(statistics, progress) if args.json else _as_text(statistics, progress))
        unmeasured = statistics.unmeasured
    if unmeasured:
        first = "" if is_current(history_path()) else "start 'sapper' once, and then "
        games = plural(unmeasured, "older game")
        output.tell(f"note: no figures yet for {games}; {first}'sapper stats --csv' adds them")


def _tell_of_damage(history: History) -> None:
    if damaged := sorted(history.damaged):
        command = f"sapper delete {' '.join(map(str, damaged[:_GAMES_AS_TEXT]))}"
        output.tell(f"note: {plural(len(damaged), 'game')} cannot be read; see '{command}'")


def _as_text(statistics: Statistics, progress: Progress) -> str:
    from sapper.play.statistics_text import NO_GAMES, all_tables
    from sapper.prompt.terminal import Terminal
    from sapper.store.settings import load_settings

    games = statistics.games
    if not games and not progress.begun:
        return f"{NO_GAMES} 'sapper' starts one."
    columns = get_terminal_size().columns
    width = min(columns - 1, _WIDTH)
    lines = all_tables(statistics, width) if games else []
    remark = f"{len(games):,} of {statistics.total:,}. {_HOW_TO_SEE}" if games else NO_GAMES
    training = progress_lines(progress, f"({_command(progress.next_step)})", width)
    for line in [[(remark, "")], [], *training]:
        lines += _wrapped(line, columns)
    # Loading Rich for four colours would add a tenth to the time that a long history takes.
    paint = Terminal().paint
    text = "\n".join(
        "".join(paint(part, _STYLES.get(style, "")) for part, style in line).rstrip()
        for line in lines
    )
    return in_ascii(text) if load_settings().ascii or lacks_unicode(sys.stdout) else text


def _wrapped(line: Line, columns: int) -> list[Line]:
    """Return a line as it is if it fits, and else as several lines without styles."""
    from textwrap import wrap

    text = plain_text(line)
    return [line] if len(text) <= columns else [[(part, "")] for part in wrap(text, columns)]


def _as_json(statistics: Statistics, progress: Progress) -> str:
    data = statistics_data(statistics, progress)
    data["training"]["next"]["command"] = _command(progress.next_step)
    return json.dumps(data)


def _write_csv(count: int | None) -> int:
    """Write a row for each game, and return how many games still lack their figures."""
    from sapper.formats.files import write_output
    from sapper.store.spreadsheet import to_csv

    with History() as history:
        waiting = count_old_games(history)
        with output.progress("Measuring older games", waiting, shown=waiting > 0) as advance:
            unmeasured = measure_old_games(history, _SECONDS_FOR_CSV, advance)
        games = history.latest(count)
        _tell_of_damage(history)
    titles = list(_game_as_row(Record(Setup(Board.parse("beginner")))))
    write_output(to_csv(titles, (_game_as_row(game).values() for game in games)))
    return unmeasured


def _game_as_row(game: Record) -> dict[str, object]:
    """Return a game as in JSON, but with a date that a spreadsheet recognises."""
    return game_data(game) | {
        "started": time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(game.started)),
        "practice": " ".join(sorted(game.practice)),
        "seed": game.setup.seed,
    }


def _command(step: NextStep) -> str:
    if step.lesson:
        return f"sapper learn {step.lesson}"
    return f"sapper drill --pattern {step.pattern}" if step.pattern else "sapper drill"
