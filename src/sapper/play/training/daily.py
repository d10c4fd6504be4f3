"""The daily puzzle: a layout that the date alone decides, its first try, streak and archive.

A daily game is an ordinary game whose seed names the date, so the history is all that is kept.
"""

from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from sapper.core.dealing import Level
from sapper.core.errors import InputError
from sapper.core.replay import Practice
from sapper.core.setup import DAILY_SEED, Setup, daily_level, daily_setup, day_of
from sapper.core.words import exact_time, plural, quoted
from sapper.play.host import Saver
from sapper.play.record import Record, Result
from sapper.play.training.log import Log


class Daily(NamedTuple):
    """How the daily puzzles stand on one day."""

    day: date
    first_try: Record | None  #: At that day's puzzle, without its moves.
    played: int
    won: int
    streak: int  #: Days won in a row. It stands until the day's puzzle is lost or missed.
    best_streak: int

    @property
    def level(self) -> Level:
        """The level of the day's puzzle."""
        return daily_level(self.day)

    @property
    def ended(self) -> bool:
        """Whether the day's first try has its result."""
        return self.first_try is not None and self.first_try.result is not Result.UNFINISHED

    @property
    def outcome(self) -> str:
        """How the first try went: `won in 83.20 s with no help`."""
        return _outcome(self.first_try)

    @property
    def line(self) -> str:
        """The result to share. It says nothing of the layout."""
        streak = "From the archive" if _is_late(self.first_try) else f"Streak {self.streak:,}"
        return f"Sapper daily {self.day} ({self.level}): {self.outcome}. {streak}."


class Day(NamedTuple):
    """A day of the calendar."""

    date: str  #: As `2027-01-08`, which is the value of the command `daily` that plays it.
    number: int
    level: Level
    state: Literal["", "won", "lost", "begun", "future"]  #: Of its first try.
    late: bool  #: Whether that was begun after its day, and so counts towards no streak.
    outcome: str


class Month(NamedTuple):
    """A page of the calendar."""

    year: int
    month: int
    title: str
    weeks: list[list[Day | None]]  #: Each from Monday. None is a day of another month.


def read_daily(log: Log, day: date) -> Daily:
    """Return how the daily puzzles stand on a day."""
    tries = _first_tries(log)
    first_tries = {on: game for on, game in tries.items() if on <= day and not _is_late(game)}
    streaks: dict[int, int] = {}  # By the ordinal of the day on which each stood.
    for its_day, record in sorted(first_tries.items()):
        if _state(record) == "won":
            streaks[its_day.toordinal()] = 1 + streaks.get(its_day.toordinal() - 1, 0)
    best = max(streaks.values(), default=0)
    daily = Daily(day, tries.get(day), len(first_tries), len(streaks), 0, best)
    last_day = day.toordinal() if daily.ended else day.toordinal() - 1
    return daily._replace(streak=streaks.get(last_day, 0))


def read_month(log: Log, year: int, month: int, today: date) -> Month:
    """Return a month's daily puzzles, and how the first try at each went."""
    from calendar import Calendar, month_name

    tries = _first_tries(log)

    def entry(day: date) -> Day:
        game = tries.get(day)
        state = "future" if day > today else _state(game)
        return Day(str(day), day.day, daily_level(day), state, _is_late(game), _outcome(game))

    weeks = Calendar().monthdayscalendar(year, month)
    days = [[entry(date(year, month, it)) if it else None for it in week] for week in weeks]
    return Month(year, month, f"{month_name[month]} {year}", days)


def chosen_day(text: str) -> date:
    """Read a date. Raise InputError if it is none, or is still to come."""
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(text.strip())
    if day is None:
        raise InputError(f"{quoted(text)} is not a date: write it as {date.today()}")
    if day > date.today():
        raise InputError(f"the puzzle of {day} is still to come: today is {date.today()}")
    return day


def daily_game(saver: Saver, day: date) -> Setup | Record:
    """Return a day's first try, to go on with or to look at; or its setup, if there is none yet.

    Only one window at a time gets either, so that there is one first try.
    """
    reserved = saver.reserve_daily()
    first_try = _first_tries(saver.log).get(day)
    if reserved and first_try is None:
        return daily_setup(day)
    if first_try and (record := saver.reopen(first_try.number or 0)):
        return record
    whose = "today's" if day >= date.today() else "that day's"
    raise saver.trouble or InputError(f"{whose} puzzle is open in another window")


def current_tries(log: Log) -> list[Record]:
    """Return the first tries at today's puzzle and later ones, which must not be deleted."""
    return [game for day, game in _first_tries(log).items() if day >= date.today()]


def _is_late(record: Record | None) -> bool:
    return record is not None and Practice.ARCHIVE in record.practice


def _state(record: Record | None) -> Literal["", "won", "lost", "begun"]:
    if record is None:
        return ""
    if record.result is Result.UNFINISHED:
        return "begun"
    return "won" if record.result is Result.WON and Practice.BOT not in record.practice else "lost"


def _outcome(record: Record | None) -> str:
    if record is None or record.result is not Result.WON:
        words = {Result.UNFINISHED: "under way", Result.ABANDONED: "given up"}
        return words.get(record.result, "lost") if record else "not played yet"
    if Practice.BOT in record.practice:
        return "won by the bot"
    help_ = plural(record.hints, "hint") if record.hints else "no help"
    if record.practice - {Practice.SEED, Practice.ARCHIVE, Practice.HINT}:
        help_ = "help"
    return f"won in {exact_time(record.seconds)} with {help_}"


def _first_tries(log: Log) -> dict[date, Record]:
    first_tries: dict[date, Record] = {}
    for record in log.seeded_games(DAILY_SEED):
        if day := day_of(record.setup):
            first_tries.setdefault(day, record)
    return first_tries
