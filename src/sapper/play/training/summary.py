"""The summary of a drill or a run: how it went, and each miss or slow answer to try again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sapper.play.host import Host
from sapper.play.training.exercise import SOLVED, Exercise, Task
from sapper.play.training.log import DrillResult
from sapper.play.training.rating import Rating
from sapper.play.training.skills import slowness
from sapper.play.training.trainer import SOLVING, Trainer, way_on
from sapper.play.view import Command, Label, Notice, Option, Status, View, options

_MOST_SLOW = 3
_MISS = "miss_"  # With a number from 1, the command that tries a puzzle of the list again.
_ALONG = {"left": -1, "up": -1, "previous": -1, "right": 1, "down": 1, "next": 1}
_ON_THE_BOARD = ("open", "flag", "chord", "hint", "why", "overlay")
_LAST = options(help="help", quit="quit")


class Answered(NamedTuple):
    """A puzzle, and the first answer to it."""

    task: Task
    result: DrillResult


def rating_change(before: Rating, after: Rating) -> str:
    """Word a change: `Rating 1240 (+12)`."""
    return f"Rating {after} ({round(after.points) - round(before.points):+})"


class Summary(Trainer):
    """Lists puzzles, and shows the chosen one. Trying one again is neither timed nor rated."""

    def __init__(
        self, host: Host, verdict: Notice, answered: Sequence[Answered], last: Task
    ) -> None:
        """The task `last` is shown if there is nothing to list."""
        super().__init__(host)
        slow = [it for it in answered if it.result.correct and slowness(it.result) > 1]
        slow.sort(key=lambda it: -slowness(it.result))
        self._listed = [it for it in answered if not it.result.correct] + slow[:_MOST_SLOW]
        self._verdict, self._last = verdict, last
        self._mended = set[int]()
        self._choose(0)

    def view(self) -> View:
        return super().view() if self._trying else replace(super().view(), cursor=None)

    def _choose(self, place: int, *, trying: bool = False) -> None:
        self._place, self._trying = place, trying
        self._put_up(Exercise(self._listed[place].task if self._listed else self._last))

    def _take(self, command: Command) -> None:
        name, count = command.name, len(self._listed)
        places = {f"{_MISS}{place + 1}": place for place in range(count)}
        if name in places or (name == "retry" and count):
            self._choose(places.get(name, self._place), trying=True)
        elif self._trying:
            super()._take(command)
        elif name in _ALONG and count:
            self._choose((self._place + _ALONG[name]) % count)
        elif name not in _ON_THE_BOARD:  # A click that was meant for a run's last puzzle is void.
            super()._take(command)

    def _go_on(self) -> None:
        """Go back to the list, and there to the next puzzle that is still to be solved unaided."""
        if not (self.exercise.slips or self.exercise.helped):
            self._mended.add(self._place)
        places = [*range(self._place + 1, len(self._listed)), *range(self._place + 1)]
        self._choose(next((it for it in places if it not in self._mended), self._place))

    def _leave(self) -> None:
        if self.waiting:
            self._go_on()
        elif self._trying:
            self._choose(self._place)
        else:
            super()._leave()

    def _status(self) -> Status:
        labels = [Label("Try again" if self._trying else "Summary")]
        if self._listed:
            labels.append(Label(f"{self._place + 1} of {len(self._listed)}", tone=""))
        return Status(tuple(labels), self._known_mines_left)

    def _notices(self) -> list[Notice]:
        if not self._trying:
            return [self._verdict, *self._lists(), *self._footnotes()]
        if self.waiting:
            return [self._remark or SOLVED, *self._footnotes(), way_on("back to the summary")]
        return [self._remark or self._instruction, *self._reminder(), *self._footnotes()]

    def _lists(self) -> list[Notice]:
        lists: dict[str, list[Label]] = {}
        for place, (_, result) in enumerate(self._listed):
            chosen, mended = place == self._place, place in self._mended
            remark = ", solved" if mended else f", {result.seconds:.0f} s" if result.correct else ""
            label = Label(
                f"{'> ' * chosen}{place + 1}. {result.pattern}{remark}",
                tone="key" if chosen else "good" if mended else "",
                command=f"{_MISS}{place + 1}",
            )
            lists.setdefault("Slow:" if result.correct else "Missed:", []).append(label)
        notices = [Notice("", title, "bold", labels=tuple(it)) for title, it in lists.items()]
        tip = "Press {retry} or click one to try it again."
        return [*notices, Notice(tip=tip)] if notices else []

    def _options(self) -> tuple[Option, ...]:
        if self._trying:
            doing = options(open="next") if self.waiting else SOLVING
            return self.adviser.options[:2] + doing + options(back="summary") + _LAST
        doing = options(retry="try again") if self._listed else ()
        doing += options(right="choose") if self._listed[1:] else ()
        return doing + options(new="new round", back="game") + _LAST
