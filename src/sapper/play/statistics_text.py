"""The statistics as lines of text, for printing and for a screen alike."""

import time
from collections.abc import Sequence

from sapper.core.dealing import ALL_MINES, ALL_SAFE
from sapper.core.figures import scorecard
from sapper.core.setup import day_of
from sapper.core.words import display_width, exact_time, percent, plural, printable
from sapper.drawing.charts import plot
from sapper.drawing.tables import Line, align_columns, pack, plain_text
from sapper.play.record import Record, Result
from sapper.play.statistics import GameKind, MonthlyMean, PauseCosts, Speed, Standing, Statistics

NO_GAMES = "No game has been played yet."

_RESULT_STYLES = {Result.WON: "good", Result.LOST: "bad"}
_MOST_PATTERNS = 4
_LONGEST_NAME = 30
#: Pauses that no pattern of two or more numbers explains.
_OTHER_PAUSES = {ALL_SAFE: ALL_SAFE, ALL_MINES: ALL_MINES, "guess": "guessing"}
_MARGIN = len("Best times  ")
_WIDTH_FOR_TWO_PLOTS = 60
_WIDTH_FOR_COLUMN = {">IOE": 78, ">3BV": 90}
#: The columns that make room for the kinds: always, and where these would look alike without it.
_FIRST_TO_GO, _NEXT_TO_GO = (">3BV", ">IOE"), ("When", ">3BV/s")
_HALF_A_YEAR = 182 * 24 * 3600


def all_tables(statistics: Statistics, width: int) -> list[Line]:
    """Return the details of the user's kinds and then both tables, each with an empty line."""
    # The end stays on the screen, so the kind that was played last comes last of the details.
    own = [standing for standing in statistics.standings if standing.kind.own]
    tables = [standing_details(standing, width) for standing in reversed(own)]
    tables += [standings_table(statistics.standings, width), games_table(statistics.games, width)]
    return [line for table in tables for line in (*table, [])]


def standings_table(standings: Sequence[Standing], width: int) -> list[Line]:
    """Return a table with a line for each kind of game."""
    if not standings:
        return [[("No game counts yet: only wins and losses outside practice do.", "")]]
    titles = "*Kind", ">Played", ">Won", ">Streak", ">Best time", ">Best 3BV/s"
    figures = list(map(_standing_cells, standings))
    room = _room_for_kinds(titles, [[[], *cells] for cells in figures], width)
    rows: list[list[Line]] = []
    others_from = None
    for standing, cells in zip(standings, figures, strict=True):
        if not standing.kind.own and others_from is None:
            others_from = 1 + len(rows)
        first, *more = _wrapped_kind(standing.kind, room)
        rows += [[first, *cells], *([line, *[[]] * len(cells)] for line in more)]
    lines = align_columns(titles, rows, width)
    if others_from:
        lines.insert(others_from, [("Other players", "key")])
    if any(game.paused for standing in standings for game in standing.best_games[:1]):
        lines.append([("* paused", "faint")])
    return lines


def standing_details(standing: Standing, width: int) -> list[Line]:
    """Return all that is known of one kind of game: records, averages, plots and pauses."""
    name = f"{standing.kind.setup.board.title} {kind_label(standing.kind) or 'ordinary'}"
    tally = f"won {standing.won:,} of {standing.played:,}, best streak {standing.best_streak:,}"
    lines: list[Line] = [[(name, "bold"), (f": {tally}", "")]]
    if standing.best_games:
        best = [
            f"{exact_time(game.seconds)} (game {game.number}{', paused' if game.paused else ''})"
            for game in standing.best_games
        ]
        lines += _speed_table(standing, width)
        lines += _headed("Best times", pack(best, width - _MARGIN))
        if figures := standing.best_games[0].figures:
            entries = [f"{label} {value}" for label, value in scorecard(figures) if label != "Time"]
            lines += _headed("Best game", pack(entries, width - _MARGIN))
    if standing.won > 1:
        lines += _plots(standing, width)
    return lines + _headed("Pauses", pack(pause_phrases(standing.pauses), width - _MARGIN))


def games_table(games: Sequence[Record], width: int, chosen: int | None = None) -> list[Line]:
    """Return a table with a line for each game, and a mark on the one at index `chosen`."""
    titles = ">Game", "When", "*Kind", ">Time", ">3BV", ">3BV/s", ">IOE", "Result"
    rows = [_game_cells(game, chosen=index == chosen) for index, game in enumerate(games)]
    kinds = {plain_text(row[titles.index("*Kind")]) for row in rows}
    shown = [title for title in titles if width >= _WIDTH_FOR_COLUMN.get(title, 0)]

    def kept() -> list[list[Line]]:
        return [[row[titles.index(title)] for title in shown] for row in rows]

    for spare in (*_FIRST_TO_GO, *_NEXT_TO_GO):
        room = _room_for_kinds(shown, kept(), width)
        cut = {kind if display_width(kind) <= room else kind[: room - 1] for kind in kinds}
        if cut == kinds or (spare in _NEXT_TO_GO and len(cut) == len(kinds)):
            break
        shown = [title for title in shown if title != spare]
    return align_columns(shown, kept(), width)


def _room_for_kinds(titles: Sequence[str], rows: Sequence[Sequence[Line]], width: int) -> int:
    """Return the width that the other columns of a table leave to the kinds."""
    others = (
        max([len(title.lstrip(">")), *(display_width(plain_text(row[at])) for row in rows)]) + 2
        for at, title in enumerate(titles)
        if title != "*Kind"
    )
    return width - sum(others)


def _wrapped_kind(kind: GameKind, room: int) -> list[Line]:
    """Return a kind's name on as many lines as it takes."""
    from textwrap import wrap

    title = kind.setup.board.title
    name = f"{title} {kind_label(kind) or 'ordinary'}"
    first, *more = wrap(
        name,
        max(room - display_width(name) + len(name), 8),
        subsequent_indent="  ",
        break_on_hyphens=False,
    )
    lines = [[(first[: len(title)], "bold"), (first[len(title) :], "faint")]]
    return lines + [[(line, "faint")] for line in more]


def _standing_cells(standing: Standing) -> list[Line]:
    texts = (
        f"{standing.played:,}",
        percent(standing.win_rate),
        f"{standing.streak:,}",
        _best_time(standing),
        decimal(standing.single.best_bbbv_per_second),
    )
    return [[(text, "")] for text in texts]


def _game_cells(game: Record, *, chosen: bool) -> list[Line]:
    figures, style = game.figures, "bold" if chosen else ""
    label = kind_label(GameKind(game.setup, game.line_game, game.imported, game.player))
    practice = " practice" if game.practice and not game.counted else ""
    practice = " daily" if day_of(game.setup) else practice
    return [
        [(f"> {game.number}" if chosen else str(game.number), style)],
        [(when(game.started), "faint")],
        [(game.setup.board.title, style), (f" {label}".rstrip(), "faint")],
        [(exact_time(game.seconds), style)],
        [(str(figures.bbbv) if figures else "-", style)],
        [(decimal(figures.bbbv_per_second if figures else None), style)],
        [(decimal(figures.ioe if figures else None), style)],
        [(game.result, _RESULT_STYLES.get(game.result, style)), (practice, "faint")],
    ]


def kind_label(kind: GameKind) -> str:
    """Return what sets a kind apart besides its board: nothing for an ordinary full-screen game."""
    source = printable(kind.player)[:_LONGEST_NAME] or ("imported" if kind.imported else "")
    parts = (source, kind.line_game, kind.setup.label)
    return ", ".join(part for part in parts if part not in ("", "ordinary"))


def _best_time(standing: Standing) -> str:
    if not standing.best_games:
        return "-"
    best = standing.best_games[0]
    return f"{'*' if best.paused else ''}{exact_time(best.seconds)}"


def when(started: float) -> str:
    """Return a date, with its time if it is recent and else with its year."""
    old = time.time() - started > _HALF_A_YEAR
    return time.strftime("%b %d  %Y" if old else "%b %d %H:%M", time.localtime(started))


def decimal(value: float | None) -> str:
    """Return a figure with two decimals, or `-` if it is not known."""
    return "-" if value is None else f"{value:.2f}"


def named_speeds(standing: Standing) -> dict[str, Speed]:
    """Return the speed of single wins and of each average, by their titles."""
    speeds = {"Single": standing.single, "Without flags": standing.no_flags}
    return speeds | {f"Average of {size}": speed for size, speed in standing.averages.items()}


def _speed_table(standing: Standing, width: int) -> list[Line]:
    speeds = named_speeds(standing)
    rows = [
        [[(text, "")] for text in (name, *map(decimal, speed))] for name, speed in speeds.items()
    ]
    titles = "Wins", ">Recent time", ">Best time", ">Recent 3BV/s", ">Best 3BV/s"
    return align_columns(titles, rows, width)


def _headed(title: str, texts: Sequence[str]) -> list[Line]:
    """Indent some lines, and put a title in the margin of the first."""
    return [
        [(("" if index else title).ljust(_MARGIN), "key"), (text, "")]
        for index, text in enumerate(texts)
    ]


def _plots(standing: Standing, width: int) -> list[Line]:
    """Plot time and 3BV/s by month; or win by win, until there are two months to compare."""
    times: Sequence[float | None]
    paces: Sequence[float | None]
    if len(standing.months) > 1:
        months = {12 * month.year + month.month: month for month in standing.months}
        span = [months.get(count) for count in range(min(months), max(months) + 1)]
        times = [month.seconds if month else None for month in span]
        paces = [month.bbbv_per_second if month else None for month in span]
        ends = month_name(standing.months[0]), month_name(standing.months[-1])
        unit = "by month"
    else:
        started, times, paces, _ = standing.recent_wins
        ends = _day_name(started[0]), _day_name(started[-1])
        unit = "by win"
    side_by_side = width >= _WIDTH_FOR_TWO_PLOTS
    each = width // 2 - 1 if side_by_side else width
    left = plot(f"Time {unit}", times, ends, each)
    right = plot(f"3BV/s {unit}", paces, ends, each)
    if not side_by_side:
        return left + right
    return [[*one, ("  ", ""), *other] for one, other in zip(left, right, strict=True)]


def month_name(month: MonthlyMean) -> str:
    """Return a month as `Jan 2026`."""
    return time.strftime("%b %Y", (month.year, month.month, 1, 0, 0, 0, 0, 1, -1))


def _day_name(started: float) -> str:
    return time.strftime("%b %d", time.localtime(started))


def pause_phrases(costs: PauseCosts) -> list[str]:
    """Say where the time goes. The costliest patterns come first, since they can be practised."""
    known = {name: cost for name, cost in costs.known.items() if round(cost, 1)}
    pauses, games = plural(sum(costs.cases.values()), "pause"), plural(costs.games, "game")
    if not known:
        return [f"too few to tell yet: {pauses} in {games}"] if costs.cases else []
    names = [name for name in known if name not in _OTHER_PAUSES][:_MOST_PATTERNS]
    first, *rest = names + [name for name in _OTHER_PAUSES if name in known]
    phrases = [f"{_OTHER_PAUSES.get(first, first)} costs you {known[first]:.1f} s a game"]
    phrases += [f"{_OTHER_PAUSES.get(name, name)}: {known[name]:.1f} s" for name in rest]
    others = {"finding the place": sum(costs.finding.values()), "moving": costs.travel}
    phrases += [f"{words}: {cost:.1f} s" for words, cost in others.items() if round(cost, 1)]
    return [*phrases, f"({pauses} in {games})"]
