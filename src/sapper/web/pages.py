"""The pages that lead to a board: lessons, drills and daily puzzles; and the help."""

from collections.abc import Iterator
from datetime import date
from urllib.parse import quote, urlencode

from sapper.core.dealing import Level
from sapper.core.words import capitalised, plural
from sapper.play.help import EDITOR_HELP, GAME_HELP, REPLAY_HELP, ROUND_HELP
from sapper.play.menu import TRAINING
from sapper.play.training.daily import Day, chosen_day, read_daily, read_month
from sapper.play.training.progress import rating_words, read_progress
from sapper.play.training.study import course_list
from sapper.solver.puzzles.puzzle import PATTERNS
from sapper.store.lesson_files import all_lessons
from sapper.web import blocks
from sapper.web.blocks import Link, Page
from sapper.web.forms import keymaps
from sapper.web.protocol import Data
from sapper.web.screen import Context

_TOUCH = (
    "Tap to open, and hold to flag. The switch at the bottom swaps the two. A tap on a number "
    "chords it. Drag to move a large board, and pinch to zoom."
)
_POINTER_KEYS = (
    "A key acts on the cell under the pointer, or on the cursor once an arrow has moved it."
)
_FILES = (
    "Drop replays anywhere to import them. Drop or paste a screenshot, or paste a board as text, "
    "to ask about it. Paste a share code to play it."
)
#: What some keys do, in the words of the page's buttons.
_ON_THE_PAGE = {
    "menu, next level": "other game, next level",
    "replay, its pauses": "review, its pauses",
    "theme, zoom, options": "theme, zoom, settings",
}


class Trouble(Page):
    """Says why an address leads nowhere."""

    def __init__(self, context: Context, address: str, problem: str) -> None:
        super().__init__(context, address, "Nothing here")
        self._problem = problem

    def blocks(self) -> Iterator[Data]:
        yield blocks.empty("", self._problem, Link("Play", "/play", main=True))


class Course(Page):
    """The list of lessons."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/learn", "Lessons")
        lessons, self._faults = all_lessons()
        self._entries = course_list(lessons, context.saver.log)

    def blocks(self) -> Iterator[Data | None]:
        done, total = sum(it.state == "done" for it in self._entries), len(self._entries)
        yield blocks.text(TRAINING["learn"])
        yield blocks.bars("Progress", [("Done", done / total, f"{done} of {total}")])
        yield from (blocks.text(f"{fault}.", "bad") for fault in self._faults)
        yield blocks.cards(
            Link(
                it.title,
                f"/learn/{quote(it.name)}",
                it.about,
                it.state,
                main=it.next,
                done=it.state == "done",
            )
            for it in self._entries
        )


class Drills(Page):
    """The ways to drill."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/drills", "Drills")
        self._progress = read_progress(context.saver.log)

    def blocks(self) -> Iterator[Data]:
        progress, rating = self._progress, rating_words(self._progress)
        due = f"{progress.due:,} due" if progress.due else ""
        runs = (
            Link(kind.title(), f"/run/{kind}", TRAINING[kind], f"best {max(it)}" if it else "")
            for kind, it in progress.scores.items()
        )
        yield blocks.text(f"Your rating: {rating[0].lower()}{rating[1:]}")
        drill = Link("Drill", "/drill", TRAINING["drill"], due, main=True)
        yield blocks.cards([drill, *runs], icons=("drill", "clock", "heart"))
        levels = (Link(capitalised(it), drill_address(level=it)) for it in Level)
        patterns = (Link(it, drill_address(pattern=it)) for it in PATTERNS)
        yield blocks.section("One level", blocks.buttons(*levels))
        yield blocks.section("One pattern", blocks.buttons(*patterns))


def drill_address(**chosen: str | None) -> str:
    """Return the address of a drill of one `level` or `pattern`, or of all."""
    query = urlencode({name: value for name, value in chosen.items() if value})
    return f"/drill?{query}" if query else "/drill"


class Dailies(Page):
    """Today's puzzle, and a month of the calendar. `month` is as `2026-01`."""

    def __init__(self, context: Context, month: str = "") -> None:
        today, log = date.today(), context.saver.log
        self._first = chosen_day(f"{month}-01") if month else today.replace(day=1)
        address = f"/daily?month={self._first.isoformat()[:7]}" if month else "/daily"
        super().__init__(context, address, "Daily puzzle")
        self._daily = read_daily(log, today)
        self._month = read_month(log, self._first.year, self._first.month, today)

    def blocks(self) -> Iterator[Data]:
        daily = self._daily
        way = "Look at it" if daily.ended else "Go on" if daily.first_try else "Play"
        streaks = [
            ("Streak", plural(daily.streak, "day")),
            ("Best streak", plural(daily.best_streak, "day")),
            ("Won", f"{daily.won:,} of {daily.played:,}"),
        ]
        yield blocks.side_by_side(
            blocks.section(
                f"{daily.day:%A}, {daily.day.day} {daily.day:%B}",
                blocks.text(f"{TRAINING['daily']} It is {daily.level}, and {daily.outcome}."),
                blocks.buttons(Link(way, f"/daily/{daily.day}", main=True)),
                blocks.figures(streaks),
            ),
            blocks.section(
                self._month.title,
                blocks.calendar(
                    self._month.title, (map(self._link, it) for it in self._month.weeks)
                ),
                blocks.buttons(*self._other_months()),
                blocks.text("An earlier day counts towards no streak.", "faint"),
            ),
        )

    def _link(self, day: Day | None) -> Link | None:
        if day is None or day.state == "future":
            return day and Link(str(day.number))
        words = f"{day.number} {self._month.title}, {day.level}: {day.outcome}"
        is_today = day.date == str(self._daily.day)
        return Link(str(day.number), f"/daily/{day.date}", words, day.state, main=is_today)

    def _other_months(self) -> Iterator[Link]:
        for title, days in (("Earlier", -1), ("Later", 31)):
            day = date.fromordinal(max(self._first.toordinal() + days, 1)).replace(day=1)
            if day <= self._daily.day:
                yield Link(title, f"/daily?month={day.isoformat()[:7]}")


class HelpPage(Page):
    """The rules, the controls and the keys."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/help", "Help")

    def blocks(self) -> Iterator[Data]:
        own = {"Touch": _TOUCH, "Keys": _POINTER_KEYS, "Files": _FILES}
        topics = GAME_HELP.topics | own | ROUND_HELP.topics
        yield blocks.side_by_side(*(blocks.section(it, blocks.text(topics[it])) for it in topics))
        keys, editor_keys = keymaps(self.context.settings)
        tables = []
        for title, page, keymap in (
            ("Keys in a game", GAME_HELP, keys),
            ("Keys in a replay", REPLAY_HELP, keys),
            ("Keys in a drill", ROUND_HELP, keys),
            ("Keys when asking", EDITOR_HELP, editor_keys),
        ):
            rows = [
                (keymap.shown(names.split()), _ON_THE_PAGE.get(meaning, meaning))
                for names, meaning in page.commands.items()
                if all(map(keymap.keys, names.split())) and "quit" not in names
            ]
            tables.append(blocks.section(title, blocks.table(title, ("Key", "Does"), rows)))
        yield blocks.side_by_side(*tables)
        if self.context.in_browser:
            yield blocks.buttons(Link("Licences", command="licences"))
