"""The calendar of daily puzzles."""

from datetime import date

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from sapper.drawing.tables import Line
from sapper.play.training.daily import Day, read_month
from sapper.play.training.log import Log
from sapper.tui.appearance import Appearance
from sapper.tui.notes import table
from sapper.tui.screens.dialogs import Box, TextDialog

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_COLUMN, _MOST_WEEKS = 8, 6
_SIGNS = {"won": ("+", "good"), "lost": ("x", "bad"), "begun": ("~", "key")}
_LEGEND = "+ won   x lost   ~ under way   ' after its day"
_DAYS = {"left": -1, "right": 1, "up": -7, "down": 7}


class Archive(TextDialog):
    """Shows the month of the chosen day. Its answer is the date to play."""

    def __init__(self, log: Log, appearance: Appearance, day: date) -> None:
        super().__init__(appearance, "archive")
        self._log, self._day = log, day
        self._weeks: list[list[Day | None]] = []
        self._calendar = Static()

    def compose(self) -> ComposeResult:
        """Yield the calendar in its frame."""
        with Box("", "←↑↓→ day · PgUp PgDn month · Enter play · Esc close"):
            yield self._calendar

    def on_mount(self) -> None:
        self._move(0)

    def on_key(self, event: events.Key) -> None:
        action, day = self.appearance.keys.action(event.key, event.character), self._day.day
        # To the last day of the month before, or the first of the next.
        days = _DAYS | {"top": -day, "bottom": len(self._days) - day + 1}
        if action in days:
            event.prevent_default()
            self._move(days[action])

    def on_click(self, event: events.Click) -> None:
        if chosen := event.style.meta.get("date"):
            self.action_answer(chosen)

    def choose(self) -> None:
        self.action_answer(str(self._day))

    @property
    def _days(self) -> list[Day]:
        return [day for week in self._weeks for day in week if day]

    def _move(self, days: int) -> None:
        today = date.today()
        self._day = date.fromordinal(max(1, min(self._day.toordinal() + days, today.toordinal())))
        month = read_month(self._log, self._day.year, self._day.month, today)
        self._weeks = month.weeks
        self.query_one(Box).border_title = f"Daily puzzles: {month.title}"
        chosen = self._days[self._day.day - 1]
        about: list[Line] = [
            *[[]] * (_MOST_WEEKS - len(month.weeks) + 1),
            [(f"{chosen.date} ({chosen.level}): ", "bold"), (f"{chosen.outcome}.", "")],
            [(_LEGEND, "faint")],
        ]
        titles = Text("".join(name.center(_COLUMN) for name in _WEEKDAYS), "faint")
        weeks = (Text().join(map(self._cell, week)) for week in month.weeks)
        self._calendar.update(Text("\n").join([titles, *weeks, table(about)]))

    def _cell(self, day: Day | None) -> Text:
        if day is None or day.state == "future":
            return Text(f"{day.number if day else '':>4}".ljust(_COLUMN), "faint")
        sign, style = _SIGNS.get(day.state, (" ", ""))
        text = f"{day.number:2}{sign}" + ("'" if day.late else " ")
        chosen = day.number == self._day.day
        cell = Text(f" [{text}] " if chosen else f"  {text}  ", "key" if chosen else style)
        cell.apply_meta({"date": day.date})
        return cell
