"""The drill: one puzzle after another, the player's own mistakes first."""

import time
from dataclasses import replace
from importlib import import_module

from sapper.core.dealing import ALL_MINES, Dice, Level, Seed
from sapper.core.game import Move
from sapper.core.grid import describe_variant
from sapper.core.position import FLAG, Position, marked
from sapper.core.turns import SYMMETRIES
from sapper.core.words import plural
from sapper.drawing.scene import Scene
from sapper.play.attempt import Stopwatch
from sapper.play.host import Host, Job
from sapper.play.training.cards import rescheduled, search_briefly, search_in_background
from sapper.play.training.exercise import RIGHT, SOLVED, Exercise, Goal, Task
from sapper.play.training.log import Card, DrillResult
from sapper.play.training.skills import choose_kind, drill_level, read_skills, slowness
from sapper.play.training.trainer import SOLVING, Trainer, way_on
from sapper.play.view import Command, Label, Notice, Option, Status, options
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import MINE, Knowledge
from sapper.solver.puzzles.fresh import puzzle
from sapper.solver.puzzles.puzzle import KINDS, Kind, kinds_of

# Old games are searched for mistakes while the player drills, until there are so many to do.
_ENOUGH_DUE = 200


class Drill(Trainer):
    """A run of puzzles. Only the first answer to each is timed and kept, but play goes on."""

    kind: Kind

    def __init__(
        self,
        host: Host,
        level: Level | str | None = None,
        pattern: str | None = None,
        *,
        seed: Seed = None,
    ) -> None:
        """Raises InputError if the level and the pattern cannot go together."""
        super().__init__(host)
        import_module("fsrs")  # Or the first answer would wait for it.
        self.card: Card | None = None  #: The mistake on the board; None for a fresh puzzle.
        self._result: DrillResult | None = None  # Of the first answer to it.
        self._results: list[DrillResult] = []  # All since the drill began.
        self._due = 0  # How many cards are due.
        self._log = log = host.saver.log
        self._dice, self._kinds = Dice(seed), kinds_of(level, pattern)
        log.search_pauses()
        self._level, self._costs = drill_level(log), log.pattern_costs()
        self._stopwatch = Stopwatch(host.clock)
        # A card stays away until these times, even where its new schedule could not be saved.
        self._away: dict[tuple[int, int], float] = {}
        search_briefly(log, host.clock, lambda: self._due_card() is not None)
        self._next_puzzle()
        self._search: Job[list[Card]] = Job(host.worker)
        search_in_background(log, self._search, self._has_enough_due)

    def close(self) -> None:
        super().close()
        self._search.cancel()

    def _take(self, command: Command) -> None:
        """Stop the clock for `hide`. Any other command shows the board, and starts it again."""
        self._stopwatch.run(command.name != "hide" and self._result is None)
        super()._take(command)

    def _move(self, move: Move) -> None:
        exercise, seconds = self.exercise, self._stopwatch.seconds
        super()._move(move)
        if self._result is None and (exercise.solved or exercise.slips):
            self._stopwatch = Stopwatch(self.host.clock, seconds)
            correct = exercise.solved and not exercise.helped
            self._keep(DrillResult(*self.kind, correct, seconds))

    def _go_on(self) -> None:
        self._next_puzzle()

    def _do_new(self) -> None:
        """Skip the puzzle. A mistake that is left unanswered stays due for another day."""
        if self.card and not self._result:
            self._away[self.card.key] = float("inf")
        self._next_puzzle()

    def _next_puzzle(self) -> None:
        self._due = self._log.count_due(time.time())
        self.card, self._result, self.notices = self._due_card(), None, []
        if card := self.card:
            grid = card.position.grid
            ways = SYMMETRIES[1:] if grid.width == grid.height else SYMMETRIES[1:4]  # Same shape.
            way = ways[self._dice.below(len(ways))]
            self.kind, position = Kind(card.level, card.pattern), way.position(card.position)
            place = way.cell(grid, card.place)
        else:
            skills = read_skills(self._log, self._costs)
            self.kind = choose_kind(self._kinds, skills, self._level, self._dice)
            position, place = self._fresh(self.kind), None
        self._put_up(Exercise(Task(position, Goal.ONE), place))
        self._stopwatch = Stopwatch(self.host.clock)
        self._stopwatch.run(True)

    def _has_enough_due(self) -> bool:
        """Whether 200 cards are due. Always False for a drill of one level or pattern."""
        return self._kinds == KINDS and self._log.count_due(time.time()) >= _ENOUGH_DUE

    def _due_card(self) -> Card | None:
        now, kinds = time.time(), None if self._kinds == KINDS else self._kinds
        self._away = {key: until for key, until in self._away.items() if until > now}
        cards = self._log.due_cards(now, kinds, len(self._away) + 1)
        return next((card for card in cards if card.key not in self._away), None)

    def _fresh(self, kind: Kind) -> Position:
        """Return a new position, with its plain mines flagged unless finding them is the point."""
        while True:
            made = puzzle(kind.level, self._dice.exactly_below(2**64), pattern=kind.pattern)
            position = made.position
            if kind.pattern != ALL_MINES:
                plain = position.grid.cells(Knowledge.of(position, Budget()).where(MINE))
                position = marked(position, plain, FLAG)
            # That every cell is safe is the point of counting. Elsewhere it would reward any click.
            if kind.pattern == "counting" or position.covered - position.flags != made.safe:
                return position

    def _keep(self, result: DrillResult) -> None:
        self._result, now = result, time.time()
        self._results.append(result)
        self._log.add_answer(result, now)
        if self.card:
            card = rescheduled(self.card, slowness(result) if result.correct else None, now)
            self._log.save_card(card)
            self._away[card.key], self._due = card.due, self._due - 1
            self.say(Notice(f"This puzzle comes back in {_roughly(card.due - now)}.", tone="faint"))
        before, self._level = self._level, drill_level(self._log)
        if self._level.rank > before.rank and self._kinds == KINDS:
            self.notices.append(Notice(f"Puzzles are now {self._level}.", "Level up.", "key"))

    def _scene(self) -> Scene:
        hidden = self._result is None and not self._stopwatch.running
        return Scene.hidden(self.grid) if hidden else super()._scene()

    def _status(self) -> Status:
        labels, figures = [Label("Drill"), Label(self.kind.level, tone="")], []
        # The pattern would give the answer away, unless the player chose it.
        if self._result or all(kind.pattern == self.kind.pattern for kind in self._kinds):
            labels.append(Label(self.kind.pattern, tone="key"))
        if self.card:
            labels.append(Label(f"your game {self.card.game}", tone="good"))
        if self._results:
            right = sum(result.correct for result in self._results)
            figures.append(Label(f"{right}/{len(self._results)}", "Right"))
        if self._due:
            figures.append(Label(f"{self._due:,}", "Due"))
        seconds = int(self._stopwatch.seconds)
        return Status(tuple(labels), self._known_mines_left, seconds, tuple(figures))

    def _notices(self) -> list[Notice]:
        exercise, remark = self.exercise, self._remark
        if exercise.solved:
            if self.adviser.step and remark:
                return [remark, *self._footnotes()]
            verdict = self._with_result(remark or SOLVED)
            return [verdict, *self.notices, *self._footnotes(), way_on("the next puzzle")]
        if remark:
            notices = [remark, *self._reminder(), *self._footnotes()]
        else:
            own = "You missed this in one of your games: look near the cursor." if self.card else ""
            task = Notice(own, exercise.instruction, "key")
            notices = [task, *self._footnotes(), *self._about_hidden_numbers()]
        variant = " ".join(describe_variant(self.grid))
        return [*notices, Notice(variant, tone="faint")] if variant else notices

    def _with_result(self, verdict: Notice) -> Notice:
        """Say in the verdict on a right answer whether it counts as one."""
        if verdict.title != RIGHT or self._result is None:
            return verdict
        how = "with help" if self.exercise.helped else "but not at the first try"
        how = f"in {self._result.seconds:.1f} s" if self._result.correct else how
        return replace(verdict, title=f"Right, {how}.")

    def _options(self) -> tuple[Option, ...]:
        adviser = self.adviser
        doing = options(open="next") if self.waiting else SOLVING + options(new="skip")
        if self.waiting and adviser.steps and not adviser.step:
            doing += options(hint="each step")
        return adviser.options[:2] + doing + options(back="game", help="help", quit="quit")


def _roughly(seconds: float) -> str:
    """Word a span of time, as `10 minutes` or `3 days`."""
    minutes = round(seconds / 60)
    return plural(minutes, "minute") if minutes < 600 else plural(round(minutes / 1440), "day")
