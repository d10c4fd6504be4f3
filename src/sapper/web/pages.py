"""The pages that lead to a board: the lessons and the daily puzzle; and the help."""

from collections.abc import Iterator
from datetime import date

from sapper.core.words import plural
from sapper.play.help import EDITOR_HELP, GAME_HELP, REPLAY_HELP
from sapper.play.menu import TRAINING
from sapper.play.training.daily import read_daily
from sapper.play.training.study import course_list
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
    "to ask about it."
)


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
        done, total = sum(it.finished for it in self._entries), len(self._entries)
        yield blocks.text(TRAINING["learn"])
        yield blocks.bars("Progress", [("Done", done / total, f"{done} of {total}")])
        yield from (blocks.text(f"{fault}.", "bad") for fault in self._faults)
        yield blocks.cards(
            Link(it.title, f"/learn/{it.name}", it.about, it.state, main=it.next, done=it.finished)
            for it in self._entries
        )


class Dailies(Page):
    """Today's puzzle, and the streak."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/daily", "Daily puzzle")
        self._daily = read_daily(context.saver.log, date.today())

    def blocks(self) -> Iterator[Data]:
        daily = self._daily
        way = "Look at it" if daily.ended else "Go on" if daily.first_try else "Play"
        yield blocks.section(
            f"{daily.day:%A}, {daily.day.day} {daily.day:%B}",
            blocks.text(f"{TRAINING['daily']} It is {daily.level}, and {daily.outcome}."),
            blocks.figures(
                [
                    ("Streak", plural(daily.streak, "day")),
                    ("Best streak", plural(daily.best_streak, "day")),
                    ("Won", f"{daily.won:,} of {daily.played:,}"),
                ]
            ),
            blocks.buttons(Link(way, f"/daily/{daily.day}", main=True)),
        )


class Help(Page):
    """The rules, the controls and the keys."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/help", "Help")

    def blocks(self) -> Iterator[Data]:
        topics = GAME_HELP.topics | {"Touch": _TOUCH, "Keys": _POINTER_KEYS, "Files": _FILES}
        yield blocks.side_by_side(*(blocks.section(it, blocks.text(topics[it])) for it in topics))
        keys, editor_keys = keymaps(self.context.settings)
        tables = []
        for title, page, keymap in (
            ("Keys in a game", GAME_HELP, keys),
            ("Keys in a replay", REPLAY_HELP, keys),
            ("Keys when asking", EDITOR_HELP, editor_keys),
        ):
            rows = [
                (keymap.shown(names.split()), meaning)
                for names, meaning in page.commands.items()
                if all(map(keymap.keys, names.split())) and "quit" not in names
            ]
            tables.append(blocks.section(title, blocks.table(title, ("Key", "Does"), rows)))
        yield blocks.side_by_side(*tables)
        if self.context.in_browser:
            yield blocks.buttons(Link("Licences", command="licences"))
