"""The statistics as lines of text, for the command and the screen alike."""

import time
from calendar import month_abbr
from collections.abc import Sequence
from textwrap import wrap

from sapper.core.setup import Setup
from sapper.core.words import exact_time, percent, plural
from sapper.drawing.plot import plot
from sapper.drawing.tables import Line, align_columns
from sapper.play.record import Record, Result
from sapper.play.scorecard import packed, scorecard
from sapper.play.statistics import Marks, PauseCosts, Standing

NO_GAMES = "No game has been played yet."

_TONES = {Result.WON: "good", Result.LOST: "bad"}
_MOST_PATTERNS = 4
_SIDE_BY_SIDE = 60
_ROOM_FOR_IOE, _ROOM_FOR_3BV = 78, 90
_HALF_A_YEAR = 182 * 24 * 3600


def standings_table(standings: Sequence[Standing], width: int) -> list[Line]:
    """Return a line for each kind of game, under titles."""
    if not standings:
        return [[("No game counts yet: only wins and losses outside practice do.", "")]]
    rows: list[list[Line]] = []
    for standing in standings:
        setup, best = standing.setup, standing.best_wins
        label = _label(setup, standing.line_game, standing.imported) or setup.label
        cells = (
            f"{standing.played:,}",
            percent(standing.win_rate),
            f"{standing.streak:,}",
            f"{'*' * best[0].paused}{exact_time(standing.best_times[0])}" if best else "-",
            _number(standing.single.best_bbbv_per_second),
        )
        kind = [(setup.board.title, "bold"), (f" {label}", "faint")]
        rows.append([kind, *([(text, "")] for text in cells)])
    titles = "*Kind", ">Played", ">Won", ">Streak", ">Best time", ">Best 3BV/s"
    paused = any(standing.best_wins[0].paused for standing in standings if standing.won)
    return align_columns(titles, rows, width) + [[("* paused", "faint")]] * paused


def standing_details(standing: Standing, width: int) -> list[Line]:
    """Return all that is known of one kind of game: records, averages, plots and pauses."""
    setup = standing.setup
    label = _label(setup, standing.line_game, standing.imported) or setup.label
    tally = f"won {standing.won:,} of {standing.played:,}, best streak {standing.best_streak:,}"
    lines: list[Line] = [[(f"{setup.board.title} {label}", "bold"), (f": {tally}", "")]]
    if standing.won:
        best = [
            f"{exact_time(win.seconds)} (game {win.number}{', paused' * win.paused})"
            for win in standing.best_wins
        ]
        lines += _marks_table(standing, width) + _headed("Best times", best, width)
        if standing.best_figures:
            entries = [" ".join(entry) for entry in scorecard(standing.best_figures)[1:]]
            lines += _headed("Best game", entries, width)
    if standing.won > 1:
        lines += _plots(standing, width)
    return lines + _pause_lines(standing.pauses, width)


def games_table(games: Sequence[Record], width: int, chosen: int | None = None) -> list[Line]:
    """Return a line for each game, under titles, with a mark on the one at place `chosen`."""
    rows: list[list[Line]] = []
    for place, game in enumerate(games):
        figures, style = game.figures, "bold" if place == chosen else ""
        label = _label(game.setup, game.line_game, game.imported)
        practice = " practice" if game.practice and not game.counted else ""
        rows.append(
            [
                [(f"{'> ' if place == chosen else ''}{game.number}", style)],
                [(_when(game.started), "faint")],
                [(game.setup.board.title, style), (f" {label}".rstrip(), "faint")],
                [(exact_time(game.seconds), style)],
                *[[(str(figures.bbbv) if figures else "-", style)]] * (width >= _ROOM_FOR_3BV),
                [(_number(figures and figures.bbbv_per_second), style)],
                *[[(_number(figures and figures.ioe), style)]] * (width >= _ROOM_FOR_IOE),
                [(game.result, _TONES.get(game.result, style)), (practice, "faint")],
            ]
        )
    numbers = ">Time", *[">3BV"] * (width >= _ROOM_FOR_3BV), ">3BV/s"
    numbers += (">IOE",) * (width >= _ROOM_FOR_IOE)
    return align_columns((">Game", "When", "*Kind", *numbers, "Result"), rows, width)


def _label(setup: Setup, line_game: str, imported: bool) -> str:
    """What sets a kind apart besides its board; nothing for an ordinary game on the full screen."""
    parts = ("imported" * imported, line_game, setup.label * (setup.label != "ordinary"))
    return ", ".join(filter(None, parts))


def _when(started: float) -> str:
    old = time.time() - started > _HALF_A_YEAR
    return time.strftime("%b %d  %Y" if old else "%b %d %H:%M", time.localtime(started))


def _number(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else "-"


def _marks_table(standing: Standing, width: int) -> list[Line]:
    named: dict[str, Marks] = {"Single": standing.single, "Without flags": standing.no_flags}
    named |= {f"Average of {size}": marks for size, marks in standing.averages.items()}
    rows = [[[(text, "")] for text in (name, *map(_number, it))] for name, it in named.items()]
    titles = "Wins", ">Recent time", ">Best time", ">Recent 3BV/s", ">Best 3BV/s"
    return align_columns(titles, rows, width)


def _headed(title: str, entries: Sequence[str], width: int) -> list[Line]:
    margin = len("Best times  ")
    return [
        [(("" if place else title).ljust(margin), "key"), (text, "")]
        for place, text in enumerate(packed(entries, width - margin))
    ]


def _plots(standing: Standing, width: int) -> list[Line]:
    """Plot time and 3BV/s by month; or win by win, until there are two months to compare."""
    times: list[float | None]
    if len(standing.months) > 1:
        months = {12 * month.year + month.month: month for month in standing.months}
        span = [months.get(count) for count in range(min(months), max(months) + 1)]
        times = [month.seconds if month else None for month in span]
        paces = [month.bbbv_per_second if month else None for month in span]
        first, *_, last = (f"{month_abbr[it.month]} {it.year}" for it in standing.months)
        unit = "by month"
    else:
        wins = standing.recent_wins
        times, paces = [win.seconds for win in wins], [win.pace for win in wins]
        first, last = (time.strftime("%b %d", time.localtime(wins[n].started)) for n in (0, -1))
        unit = "by win"
    each = width // 2 - 1 if width >= _SIDE_BY_SIDE else width
    left = plot(f"Time {unit}", times, (first, last), each)
    right = plot(f"3BV/s {unit}", paces, (first, last), each)
    if each == width:
        return left + right
    return [[*one, ("  ", ""), *other] for one, other in zip(left, right, strict=True)]


def _pause_lines(costs: PauseCosts, width: int) -> list[Line]:
    if not costs.seconds:
        return []
    names = {"guess": "choosing a guess"}
    (first, most), *rest = [(names.get(it, it), cost) for it, cost in costs.seconds.items()]
    others = "".join(f", {name} {cost:.1f} s" for name, cost in rest[:_MOST_PATTERNS])
    games = f"{plural(costs.games, 'game')}, thought without mouse travel"
    text = f"{first} costs you {most:.1f} s a game{others} ({games})."
    return _headed("Pauses", wrap(text, max(width - 12, 20), break_on_hyphens=False), width)
