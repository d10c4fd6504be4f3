"""The round: what a drill and a run share, which is timed puzzles, the rating and a summary."""

import time
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from sapper.core.dealing import ALL_MINES, Dice, Seed
from sapper.core.game import Move
from sapper.core.grid import describe_variant
from sapper.core.position import FLAG, marked
from sapper.drawing.scene import Scene
from sapper.play.activity import Activity
from sapper.play.attempt import Stopwatch
from sapper.play.help import ROUND_HELP
from sapper.play.host import Host
from sapper.play.training.exercise import Exercise, Goal, Task
from sapper.play.training.log import DrillResult
from sapper.play.training.summary import Answered, Summary, rating_change
from sapper.play.training.supply import Supply
from sapper.play.training.trainer import Trainer
from sapper.play.view import Command, Notice
from sapper.solver.puzzles.puzzle import PuzzleKind
from sapper.solver.puzzles.rating import plain_mines


class Round(Trainer):
    """One puzzle after another. The first answer to each is kept, and rated if it is fresh.

    When the round ends, its `summary` takes all commands and gives the view.
    """

    help = ROUND_HELP
    kind: PuzzleKind  #: Of the puzzle on the board.

    def __init__(self, host: Host, kinds: Sequence[PuzzleKind], seed: Seed) -> None:
        super().__init__(host)
        self.answered: list[Answered] = []
        self.rating = self._rating_before = host.saver.log.rating()
        self.puzzle_rating: int | None = None  #: None for one of the player's own mistakes.
        self._dice = Dice(seed)
        self._supply = Supply(kinds, self._dice, host.worker)
        self._stopwatch = Stopwatch(host.clock)
        self._result: DrillResult | None = None  # Of the first answer to this puzzle.

    @property
    def outcome(self) -> str:
        """The result and the change of rating, in a line; nothing before the first answer."""
        return f"{self._verdict.title} {self._verdict.text}".strip() if self.answered else ""

    @property
    def summary(self) -> Activity | None:
        """The `Summary`, once the round has ended."""
        return self._inner

    def close(self) -> None:
        super().close()
        self._supply.close()

    @abstractmethod
    def _begin(self) -> None:
        """Put up the first puzzle."""

    @abstractmethod
    def _aim(self, ahead: int) -> float:
        """Return the rating that the puzzle should have which comes after so many more answers."""

    @abstractmethod
    def _headline(self) -> Notice:
        """Say how the round went."""

    def _inner_asks(self, request: Command) -> None:
        if request.name == "new":
            self._close_inner()
            self.answered, self._rating_before = [], self.rating
            self._begin()
        else:
            super()._inner_asks(request)

    def _take(self, command: Command) -> None:
        """Stop the clock for `hide`. Any other command shows the board, and starts it again."""
        self._stopwatch.run(command.name != "hide" and self._result is None)
        super()._take(command)

    def _move(self, move: Move) -> None:
        super()._move(move)
        if self._result is None and (self.exercise.solved or self.exercise.slips):
            self._keep(self.exercise.solved and not self.exercise.helped)

    def _keep(self, correct: bool) -> None:
        """Keep the first answer to a puzzle."""
        self._stopwatch.run(False)
        self._result = result = DrillResult(*self.kind, correct, self._stopwatch.seconds)
        self.answered.append(Answered(self.exercise.task, result))
        log, now = self.host.saver.log, time.time()
        log.add_answer(result, now)
        if self.puzzle_rating is not None:
            self.rating = self.rating.after_puzzle(self.puzzle_rating, correct)
            log.add_rating(self.rating, now)

    def _pose_fresh(self) -> None:
        """Put up a fresh puzzle, with its plain mines flagged unless finding them is the point."""
        puzzle = self._supply.take(self._aim(0))
        position = puzzle.position
        if puzzle.pattern != ALL_MINES:
            position = marked(position, plain_mines(position), FLAG)
        self._pose(
            Task(position, Goal.ONE), PuzzleKind(puzzle.level, puzzle.pattern), puzzle.rating
        )

    def _pose(self, task: Task, kind: PuzzleKind, rating: int | None) -> None:
        self.kind, self.puzzle_rating, self._result, self.notices = kind, rating, None, []
        self._put_up(Exercise(task))
        self._supply.prepare(self._aim(1))
        self._stopwatch = Stopwatch(self.host.clock)
        self._stopwatch.run(True)

    def _leave(self) -> None:
        if self.answered:
            self._sum_up()
        else:
            super()._leave()

    def _sum_up(self) -> None:
        self._stopwatch.run(False)
        self._hand_over(Summary(self.host, self._verdict, self.answered, self.exercise.task))

    @property
    def _verdict(self) -> Notice:
        """The headline, and then any change of rating."""
        headline, before = self._headline(), self._rating_before
        change = "" if self.rating == before else f"{rating_change(before, self.rating)}."
        return replace(headline, text=f"{headline.text} {change}".strip())

    @property
    def _hidden(self) -> bool:
        return self._result is None and not self._stopwatch.running

    def _scene(self) -> Scene:
        return Scene.hidden(self.grid) if self._hidden else super()._scene()

    def _task_notices(self) -> list[Notice]:
        """Give the task; or after a move that was not made, the reason."""
        if remark := self._remark:
            notices = [remark, *self._reminder(), *self._footnotes()]
        else:
            notices = [self._instruction, *self._footnotes(), *self._about_hidden_numbers()]
        variant = " ".join(describe_variant(self.grid))
        return [*notices, Notice(variant, tone="faint")] if variant else notices
