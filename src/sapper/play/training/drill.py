"""The drill: one puzzle after another, the player's own mistakes first."""

import time
from collections.abc import Callable
from importlib import import_module

from sapper.core.dealing import Dice, Level, Seed
from sapper.core.game import Move
from sapper.core.position import FLAG, Position, marked
from sapper.core.turns import TURNS
from sapper.core.words import plural
from sapper.drawing.scene import Marks
from sapper.play.attempt import Stopwatch
from sapper.play.coach import Notice
from sapper.play.host import Host, Job, ignore
from sapper.play.training.cards import rescheduled, search_briefly, search_in_background
from sapper.play.training.exercise import RIGHT, SOLVED, Exercise, Goal, Task
from sapper.play.training.log import Answer, Card, Log
from sapper.play.training.skills import choose_kind, drill_level, read_skills, slowness
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import MINE, Knowledge
from sapper.solver.puzzles.fresh import puzzle
from sapper.solver.puzzles.puzzle import KINDS, Kind, kinds_of

# Old games are searched for mistakes while the player drills, until there are so many to do.
_ENOUGH_DUE = 200


class Drill:
    """A run of puzzles. Only the first answer to each is timed and kept, but play goes on."""

    exercise: Exercise
    kind: Kind

    def __init__(
        self,
        host: Host,
        log: Log,
        level: Level | str | None = None,
        pattern: str | None = None,
        *,
        seed: Seed = None,
    ) -> None:
        """Raises InputError if the level and the pattern cannot go together."""
        import_module("fsrs")  # Or the first answer would wait for it.
        self.on_change: Callable[[], object] = ignore
        self.card: Card | None = None  #: The mistake on the board; None for a fresh puzzle.
        self.answer: Answer | None = None  #: The first answer to it.
        self.answers: list[Answer] = []  #: All since the drill began.
        self.due = 0  #: How many cards are due.
        self._host, self._log, self._dice = host, log, Dice(seed)
        self._kinds = kinds_of(level, pattern)
        log.search_pauses()
        self._level, self._costs = drill_level(log), log.pattern_costs()
        self._news: list[Notice] = []
        self._stopwatch = Stopwatch(host.clock)
        # A card stays away until these times, even where its new schedule could not be saved.
        self._away: dict[tuple[int, int], float] = {}
        search_briefly(log, host.clock, lambda: self._due_card() is not None)
        self._next_puzzle()
        self._search: Job[list[Card]] = Job(host.worker)
        search_in_background(log, self._search, self._has_enough_due)

    @property
    def waiting(self) -> bool:
        """Whether the puzzle is solved, so that `go_on` is what comes next."""
        return self.exercise.solved

    @property
    def pattern(self) -> str | None:
        """The puzzle's pattern, once that gives nothing away: it was chosen, or is answered."""
        chosen = all(kind.pattern == self.kind.pattern for kind in self._kinds)
        return self.kind.pattern if chosen or self.answer else None

    @property
    def seconds(self) -> float:
        """The time on this puzzle, up to the first answer."""
        return self._stopwatch.seconds

    @property
    def marks(self) -> Marks:
        """The cells to light up."""
        return self.exercise.marks

    @property
    def notices(self) -> list[Notice]:
        """What to tell the player now."""
        exercise, told = self.exercise, self.exercise.notice
        if told is None:
            own = "You missed this in one of your games: look near the cursor." if self.card else ""
            told = SOLVED if exercise.solved else Notice(own, exercise.instruction, "key")
        elif told.title == RIGHT and self.answer:
            how = "with help" if exercise.helped else "but not at the first try"
            how = f"in {self.answer.seconds:.1f} s" if self.answer.correct else how
            told = told._replace(title=f"Right, {how}.")
        news = self._news if exercise.solved and not exercise.coach.step else []
        return [told, *exercise.reminder, *news]

    def move(self, move: Move) -> None:
        """Make a move, and keep the answer if it is the first."""
        exercise = self.exercise
        if exercise.solved:
            return
        seconds = self.seconds
        exercise.move(move)
        if self.answer is None and (exercise.solved or exercise.slips):
            self._stopwatch = Stopwatch(self._host.clock, seconds)
            correct = exercise.solved and not exercise.helped
            self._keep(Answer(*self.kind, correct, seconds))

    def go_on(self) -> None:
        """Go to the next puzzle, once this one is solved."""
        if self.waiting:
            self.skip()

    def skip(self) -> None:
        """Go to the next puzzle. A mistake that is left unanswered stays due for another day."""
        if self.card and not self.answer:
            self._away[self.card.key] = float("inf")
        self.exercise.coach.dismiss()
        self._next_puzzle()

    def pause(self, paused: bool) -> None:
        """Stop the clock while the board is out of sight, or let it go on."""
        self._stopwatch.run(not paused and self.answer is None)

    def close(self) -> None:
        """Wait for no more answers from the worker."""
        self.exercise.coach.dismiss()
        self._search.cancel()

    def _next_puzzle(self) -> None:
        self.due = self._log.count_due(time.time())
        self.card, self.answer, self._news = self._due_card(), None, []
        if card := self.card:
            grid = card.position.grid
            turns = TURNS[1:] if grid.width == grid.height else TURNS[1:4]  # Those keep its shape.
            turn = turns[self._dice.below(len(turns))]
            self.kind, position = Kind(card.level, card.pattern), turn.position(card.position)
            place = turn.cell(grid, card.place)
        else:
            skills = read_skills(self._log, self._costs)
            self.kind = choose_kind(self._kinds, skills, self._level, self._dice)
            position, place = self._fresh(self.kind), None
        self.exercise = Exercise(Task(position, Goal.ONE), self._host, self._changed)
        if place:
            self.exercise.focus_on(place)
        self._stopwatch = Stopwatch(self._host.clock)
        self._stopwatch.run(True)

    def _changed(self) -> None:
        self.on_change()

    def _has_enough_due(self) -> bool:
        """A drill of chosen kinds may find few among any number of cards, so it never has."""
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
            if kind.pattern != "all-mines":
                plain = position.grid.cells(Knowledge.of(position, Budget()).where(MINE))
                position = marked(position, plain, FLAG)
            # That every cell is safe is the point of counting. Elsewhere it would reward any click.
            if kind.pattern == "counting" or position.covered - position.flags != made.safe:
                return position

    def _keep(self, answer: Answer) -> None:
        self.answer, now = answer, time.time()
        self.answers.append(answer)
        self._log.add_answer(answer, now)
        if self.card:
            card = rescheduled(self.card, slowness(answer) if answer.correct else None, now)
            self._log.save_card(card)
            self._away[card.key], self.due = card.due, self.due - 1
            self._news = [
                Notice(f"This puzzle comes back in {_roughly(card.due - now)}.", tone="faint")
            ]
        before, self._level = self._level, drill_level(self._log)
        if self._level.rank > before.rank and self._kinds == KINDS:
            self._news.append(Notice(f"Puzzles are now {self._level}.", "Level up.", "key"))


def _roughly(seconds: float) -> str:
    """Word a span of time, as `10 minutes` or `3 days`."""
    minutes = round(seconds / 60)
    return plural(minutes, "minute") if minutes < 600 else plural(round(minutes / 1440), "day")
