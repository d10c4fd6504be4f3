"""The drill: the player's own mistakes first, and then fresh puzzles near the player's rating."""

import time
from dataclasses import replace
from importlib import import_module
from itertools import takewhile

from sapper.core.dealing import Level, Seed
from sapper.core.symmetry import SYMMETRIES
from sapper.core.words import plural
from sapper.play.host import Host, Job
from sapper.play.training.cards import rescheduled, search_briefly, search_in_background
from sapper.play.training.exercise import RIGHT, SOLVED, Goal, Task
from sapper.play.training.log import Card
from sapper.play.training.rating import aim_of
from sapper.play.training.rounds import Round
from sapper.play.training.skills import read_skills, slowness
from sapper.play.training.summary import rating_change
from sapper.play.training.trainer import SOLVING, way_on
from sapper.play.view import Label, Notice, Option, Status, options
from sapper.solver.puzzles.mistakes import missed_deduction
from sapper.solver.puzzles.puzzle import KINDS, kinds_of

# Old games are searched for mistakes while the player drills, until there are so many to do.
_ENOUGH_DUE = 200


class Drill(Round):
    """Puzzles at the player's own pace. After a wrong answer, play goes on until the right one."""

    def __init__(
        self,
        host: Host,
        level: Level | str | None = None,
        pattern: str | None = None,
        *,
        seed: Seed = None,
    ) -> None:
        """Raises InputError if the level and the pattern cannot go together."""
        self._kinds = kinds_of(level, pattern)
        super().__init__(host, self._kinds, seed)
        import_module("fsrs")  # Or the first answer would wait for it.
        self.card: Card | None = None  #: The mistake on the board; None for a fresh puzzle.
        self._due = 0  # How many cards are due.
        self._log = log = host.saver.log
        log.search_pauses()
        self._costs = log.pattern_costs()
        # A card stays away until these times, even where its new schedule could not be saved.
        self._away: dict[tuple[int, int], float] = {}
        search_briefly(log, host.clock, lambda: self._due_card() is not None)
        self._begin()
        self._search: Job[list[Card]] = Job(host.worker)
        search_in_background(log, self._search, self._has_enough_due)

    def close(self) -> None:
        super().close()
        self._search.cancel()

    def _begin(self) -> None:
        self._go_on()

    def _go_on(self) -> None:
        self._due, self.card = self._log.count_due(time.time()), self._due_card()
        skills = read_skills(self._log, self._costs)
        self._supply.weakness = {skill.pattern: skill.weakness for skill in skills}
        if self.card:
            self._pose_mistake(self.card)
        else:
            self._pose_fresh()

    def _pose_mistake(self, card: Card) -> None:
        grid, missed = card.position.grid, missed_deduction(card.position, card.place)
        ways = SYMMETRIES[1:] if grid.width == grid.height else SYMMETRIES[1:4]  # Same shape.
        task = Task(card.position, Goal.ONE, missed=missed.cells)
        self._pose(task.turned(ways[self._dice.below(len(ways))]), missed.kind, None)

    def _aim(self, _ahead: int) -> float:
        streak = takewhile(lambda it: it.result.correct, reversed(self.answered))
        return aim_of(self.rating, sum(not it.task.missed for it in streak))

    def _do_new(self) -> None:
        """Skip the puzzle. A mistake that is left unanswered stays due for another day."""
        if self.card and not self._result:
            self._away[self.card.key] = float("inf")
        self._go_on()

    def _has_enough_due(self) -> bool:
        """Whether 200 cards are due. Always False for a drill of one level or pattern."""
        return self._kinds == KINDS and self._log.count_due(time.time()) >= _ENOUGH_DUE

    def _due_card(self) -> Card | None:
        now, kinds = time.time(), None if self._kinds == KINDS else self._kinds
        self._away = {key: until for key, until in self._away.items() if until > now}
        cards = self._log.due_cards(now, kinds, len(self._away) + 1)
        return next((card for card in cards if card.key not in self._away), None)

    def _keep(self, correct: bool) -> None:
        before, now = self.rating, time.time()
        super()._keep(correct)
        if self.card:
            card = rescheduled(
                self.card, slowness(self.answered[-1].result) if correct else None, now
            )
            self._log.save_card(card)
            self._away[card.key], self._due = card.due, self._due - 1
            news = f"This puzzle comes back in {_roughly(card.due - now)}."
        else:
            news = (
                f"{rating_change(before, self.rating)}. The puzzle is rated {self.puzzle_rating}."
            )
        self.say(Notice(news, tone="faint"))

    def _tally(self, of: str) -> str:
        return f"{sum(it.result.correct for it in self.answered)}{of}{len(self.answered)}"

    def _headline(self) -> Notice:
        return Notice("", f"Drill: {self._tally(' of ')} right.", "key")

    def _status(self) -> Status:
        labels = [Label("Drill"), Label(self.kind.level, tone="")]
        # The pattern would give the answer away, unless the player chose it.
        if self._result or all(kind.pattern == self.kind.pattern for kind in self._kinds):
            labels.append(Label(self.kind.pattern, tone="key"))
        if self.card:
            labels.append(Label(f"your game {self.card.game}", tone="good"))
        figures = [] if self.card else [Label(str(self.rating), "Rating")]
        if self.answered:
            figures.append(Label(self._tally("/"), "Right"))
        if self._due:
            figures.append(Label(f"{self._due:,}", "Due"))
        seconds = int(self._stopwatch.seconds)
        return Status(tuple(labels), self._known_mines_left, seconds, tuple(figures))

    def _notices(self) -> list[Notice]:
        remark = self._remark
        if not self.exercise.solved:
            return self._task_notices()
        if self.adviser.step and remark:
            return [remark, *self._footnotes()]
        verdict = self._with_result(remark or SOLVED)
        return [verdict, *self.notices, *self._footnotes(), way_on("the next puzzle")]

    def _with_result(self, verdict: Notice) -> Notice:
        """Say in the verdict on a right answer whether it counts as one."""
        if verdict.title != RIGHT or self._result is None:
            return verdict
        how = "but not at the first try" if self.exercise.slips else "with help"
        how = f"in {self._result.seconds:.1f} s" if self._result.correct else how
        return replace(verdict, title=f"Right, {how}.")

    def _options(self) -> tuple[Option, ...]:
        adviser = self.adviser
        doing = options(open="next") if self.waiting else SOLVING + options(new="skip")
        if self.waiting and adviser.steps and not adviser.step:
            doing += options(hint="each step")
        back = "summary" if self.answered else "game"
        return adviser.options[:2] + doing + options(back=back, help="help", quit="quit")


def _roughly(seconds: float) -> str:
    """Word a span of time, as `10 minutes` or `3 days`."""
    minutes = round(seconds / 60)
    return plural(minutes, "minute") if minutes < 600 else plural(round(minutes / 1440), "day")
