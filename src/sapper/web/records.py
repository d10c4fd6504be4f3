"""The pages of statistics: games and their records, and the progress in training."""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar

from sapper.core.errors import InputError
from sapper.core.replay import Replay
from sapper.core.words import exact_time, percent, sentence, whole_number
from sapper.play import statistics_text as words
from sapper.play.host import Job
from sapper.play.record import Record, Result
from sapper.play.statistics import GameKind, Standing, Statistics
from sapper.play.training.progress import Progress, due_words, rating_words
from sapper.store.history import History
from sapper.store.lesson_files import all_lessons
from sapper.store.statistics import read_statistics
from sapper.store.training import stored_progress
from sapper.web import blocks
from sapper.web.blocks import Link, Page
from sapper.web.pages import drill_address
from sapper.web.protocol import Data
from sapper.web.screen import Context

_Read = TypeVar("_Read")

_LISTED_GAMES = 50
_IMPORT = Link("Import replays", command="choose_files")


def stored_replay(number: int | None) -> tuple[Replay, int]:
    """Return a game to watch, and its number. None is the latest."""
    with History() as history:
        if (number := number or history.last_to_show()) is None:
            raise InputError("there is no game to watch yet")
        return history.replay(number), number


class _FromTheHistory(Page, Generic[_Read]):
    """A page that waits for the history to be read."""

    tabs = {"/stats": "Games", "/progress": "Training"}  # noqa: RUF012

    def __init__(self, context: Context, address: str, read: Callable[[], _Read]) -> None:
        super().__init__(context, address, "Statistics")
        self._job: Job[_Read] = Job(context.host.worker, context.redraw)
        self._job.start(read, in_place=True)  # In a browser, only this thread has the history.

    def close(self) -> None:
        self._job.cancel()

    def blocks(self) -> Iterator[Data | None]:
        if self._job.error:
            yield blocks.empty("The history cannot be read", sentence(self._job.error))
        elif self._job.result is None:
            yield blocks.waiting("Reading the history...")
        else:
            yield from self._filled(self._job.result)

    @abstractmethod
    def _filled(self, read: _Read, /) -> Iterator[Data | None]:
        """Return the blocks that show what was read."""


class Stats(_FromTheHistory[Statistics]):
    """One kind of game in detail, every kind in a line, and the latest games."""

    def __init__(self, context: Context, kind: str = "") -> None:
        address = f"/stats/{kind}" if kind else "/stats"
        super().__init__(context, address, partial(read_statistics, _LISTED_GAMES))
        self._kind = (whole_number(kind) or 1) - 1

    def _filled(self, statistics: Statistics, /) -> Iterator[Data | None]:
        if not statistics.games:
            advice = "Your records and plots come here. Replays of other programs count too."
            yield blocks.empty(words.NO_GAMES, advice, Link("Play", "/play", main=True), _IMPORT)
            return
        if kinds := statistics.standings:
            yield _details(kinds[min(self._kind, len(kinds) - 1)])
            columns = "Kind", ">Played", ">Won", "~>Streak", ">Best time", "~>Best 3BV/s"
            for title, own in (("Your records", True), ("Other players", False)):
                places = [place for place, it in enumerate(kinds) if it.kind.own == own]
                if rows := [_kind_row(place + 1, kinds[place]) for place in places]:
                    yield blocks.section(title, blocks.table(title, columns, rows))
        columns = "Game", "~When", "Kind", ">Time", "~>3BV/s", "Result"
        games = blocks.table("Latest games", columns, map(_game_row, statistics.games))
        yield blocks.section("Latest games", games, blocks.buttons(_IMPORT))


def _name(kind: GameKind) -> str:
    return f"{kind.setup.board.title}, {words.kind_label(kind) or 'ordinary'}"


def _kind_row(place: int, standing: Standing) -> list[str | Link]:
    return [
        Link(_name(standing.kind), f"/stats/{place}"),
        f"{standing.played:,}",
        percent(standing.win_rate),
        f"{standing.streak:,}",
        exact_time(standing.best_times[0]) if standing.best_times else "-",
        words.decimal(standing.single.best_bbbv_per_second),
    ]


def _game_row(game: Record) -> list[str | Link]:
    screen = "play" if game.resumable and game.result is Result.UNFINISHED else "replay"
    return [
        Link(f"{game.number}", f"/{screen}/{game.number}"),
        words.when(game.started),
        _name(GameKind(game.setup, game.line_game, game.imported, game.player)),
        exact_time(game.seconds),
        words.decimal(game.figures and game.figures.bbbv_per_second),
        f"{game.result}{', practice' if game.practice and not game.counted else ''}",
    ]


def _details(standing: Standing) -> Data:
    best = standing.best_times
    tally = [
        ("Best time", exact_time(best[0]) if best else None),
        ("Won", f"{standing.won:,} of {standing.played:,}"),
        ("Win rate", percent(standing.win_rate)),
        ("Streak", f"{standing.streak:,}"),
        ("Best streak", f"{standing.best_streak:,}"),
    ]
    if len(standing.months) > 1:
        unit, names = "month", list(map(words.month_name, standing.months))
        times = [month.seconds for month in standing.months]
        paces = [month.bbbv_per_second for month in standing.months]
    else:
        wins = standing.recent_wins
        unit, names = "win", [time.strftime("%b %d", time.localtime(it)) for it in wins.started]
        times, paces = list(wins.times), list(wins.paces)
    speeds = [
        [name, *map(words.decimal, speed)]
        for name, speed in words.named_speeds(standing).items()
        if speed.best_time
    ]
    columns = "Wins", "~>Recent time", ">Best time", "~>Recent 3BV/s", ">Best 3BV/s"
    costs = {name: cost for name, cost in standing.pauses.known.items() if round(cost, 1)}
    pauses = ((it, cost / max(costs.values()), f"{cost:.1f} s") for it, cost in costs.items())
    watch = (
        Link(f"Watch {exact_time(it.seconds)}", f"/replay/{it.number}")
        for it in standing.best_games
    )
    return blocks.section(
        _name(standing.kind),
        blocks.figures(tally),
        blocks.side_by_side(
            blocks.plot(f"Seconds, by {unit}", zip(names, times, strict=True)),
            blocks.plot(f"3BV/s, by {unit}", zip(names, paces, strict=True)),
        ),
        blocks.table("Speed", columns, speeds) if speeds else None,
        blocks.bars("Pauses in a game", pauses),
        blocks.buttons(*watch),
    )


class Training(_FromTheHistory[Progress]):
    """What to do next, and how each pattern is going."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/progress", stored_progress)

    def _filled(self, progress: Progress, /) -> Iterator[Data | None]:
        step, ratings = progress.next_step, progress.ratings
        address = f"/learn/{step.lesson}" if step.lesson else drill_address(pattern=step.pattern)
        titles = {it.name: it.title for it in all_lessons()[0]}
        advice = step.text.replace(f"'{step.lesson}'", f"'{titles.get(step.lesson or '')}'")
        done = len(progress.finished) - len(progress.with_hints)
        runs = [(f"Best {kind}", max(it, default=None)) for kind, it in progress.scores.items()]
        days = ((time.strftime("%b %d", time.localtime(at)), it.points) for at, it in ratings)
        yield blocks.side_by_side(
            blocks.section(
                "Next",
                blocks.text(f"{advice} {due_words(progress)}"),
                blocks.buttons(Link("Start", address, main=True)),
                blocks.figures([("Lessons", f"{done} of {len(progress.lessons)}"), *runs]),
            ),
            blocks.section(
                "Rating",
                blocks.text(rating_words(progress)),
                blocks.plot("Answer by answer", ((day, round(it)) for day, it in days)),
            ),
        )
        rows: list[list[str | Link]] = [
            [
                Link(it.pattern, drill_address(pattern=it.pattern)),
                str(len(it.answers)),
                percent(it.accuracy or 0),
                "-" if it.seconds is None else f"{it.seconds:.1f} s",
            ]
            for it in progress.skills
            if it.answers
        ]
        if rows:
            columns = "Pattern", ">Tries", ">Right", ">Median"
            yield blocks.section("Patterns", blocks.table("Patterns", columns, rows))
        games = ((f"Game {number}", hints) for number, hints in enumerate(progress.hints, 1))
        if hints := blocks.plot("Hints in each game", games):
            yield blocks.section("Hints", hints)
