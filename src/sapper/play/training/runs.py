"""Runs: puzzles that grow harder, for three minutes or until the first mistake."""

import time
from math import ceil

from sapper.core.dealing import Seed
from sapper.core.game import Move
from sapper.core.words import plural
from sapper.play.host import Host
from sapper.play.training.log import RunKind
from sapper.play.training.rounds import Round
from sapper.play.training.trainer import way_on
from sapper.play.view import Command, Label, Notice, Option, Status, options
from sapper.solver.puzzles.puzzle import KINDS

SPRINT_SECONDS, PENALTY_SECONDS = 180, 10

_FIRST_RATING, _RISE = 500, 60
_RULES = {
    RunKind.SPRINT: "Open one safe cell in as many puzzles as you can in three minutes. "
    "A mistake or a skip costs ten seconds.",
    RunKind.SURVIVAL: "Open one safe cell in each puzzle, and take your time. "
    "The first mistake ends the run.",
}
_ADVICE = ("hint", "why", "overlay")


class Run(Round):
    """A sprint or a survival run. It gives no help, and each answer brings the next puzzle."""

    def __init__(self, host: Host, run_kind: RunKind | str, *, seed: Seed = None) -> None:
        super().__init__(host, KINDS, seed)
        self.run_kind = RunKind(run_kind)
        self._begin()

    @property
    def score(self) -> int:
        """How many puzzles were solved."""
        return sum(it.result.correct for it in self.answered)

    @property
    def waiting(self) -> bool:
        return not self._started

    def tick(self) -> None:
        self._end_if_over()
        super().tick()

    def close(self) -> None:
        """Keep the score of a run that is left half way."""
        if self.summary is None and self.answered:
            self._sum_up()
        super().close()

    def _begin(self) -> None:
        self._started = False
        self._best = max(self.host.saver.log.scores(self.run_kind), default=0)
        self._supply.close()  # Its puzzle was meant for the end of the last run.
        self._pose_fresh()
        self._stopwatch.run(False)

    def _aim(self, ahead: int) -> float:
        return _FIRST_RATING + _RISE * (len(self.answered) + ahead)

    def _take(self, command: Command) -> None:
        self._end_if_over()
        if self.summary and command.name != "quit":
            return
        if command.name in _ADVICE:
            self.say(Notice("A run has no help. You can try each miss again after it.", tone="key"))
        else:
            super()._take(command)
        if not self._started:
            self._stopwatch.run(False)

    def _go_on(self) -> None:
        self._started, self.notices = True, []

    def _move(self, move: Move) -> None:
        super()._move(move)
        if self._result:
            self._next_puzzle()

    def _do_new(self) -> None:
        """Skip the puzzle, which is a miss."""
        if self._started and self.run_kind is RunKind.SPRINT:
            self._keep(False)
            self._next_puzzle()

    def _next_puzzle(self) -> None:
        self._end_if_over()
        if self.summary is None:
            self._pose_fresh()
            right = self.answered[-1].result.correct
            missed = Notice(f"That cost {PENALTY_SECONDS} seconds.", "Missed.", "bad")
            self.say(Notice("", "Right.", "good") if right else missed)

    @property
    def _seconds(self) -> float:
        """The time taken over all puzzles, with the penalties."""
        results = [it.result for it in self.answered]
        taken = sum(it.seconds + PENALTY_SECONDS * (not it.correct) for it in results)
        return taken + (0 if self._result else self._stopwatch.seconds)

    def _end_if_over(self) -> None:
        sprint = self.run_kind is RunKind.SPRINT
        over = self._seconds >= SPRINT_SECONDS if sprint else self.score < len(self.answered)
        if over and self.summary is None:
            self._sum_up()

    def _sum_up(self) -> None:
        if self.answered:
            self.host.saver.log.add_run(self.run_kind, self.score, time.time())
        super()._sum_up()

    def _headline(self) -> Notice:
        title = f"{self.run_kind.title()}: {plural(self.score, 'puzzle')} solved."
        if self.score > self._best:
            was = f" It was {self._best}." if self._best else ""
            return Notice(f"New best!{was}", title, "good")
        return Notice(f"Your best is {self._best}." if self._best else "", title, "key")

    def _status(self) -> Status:
        figures = [Label(str(self.score), "Score")]
        if self._best:
            figures.append(Label(str(self._best), "Best"))
        sprint = self.run_kind is RunKind.SPRINT
        seconds = max(ceil(SPRINT_SECONDS - self._seconds), 0) if sprint else int(self._seconds)
        labels = Label(self.run_kind.title()), Label(self.kind.level, tone="")
        return Status(labels, self._known_mines_left, seconds, tuple(figures))

    def _notices(self) -> list[Notice]:
        if self._started:
            return [*self.notices, *self._task_notices()]
        rules = f"{_RULES[self.run_kind]} They get harder as you go."
        return [Notice(rules, f"{self.run_kind.title()}.", "key"), way_on("start")]

    def _options(self) -> tuple[Option, ...]:
        doing = options(open="open", flag="flag") if self._started else options(open="start")
        if self._started and self.run_kind is RunKind.SPRINT:
            doing += options(new="skip")
        back = "end the run" if self.answered else "game"
        return doing + options(back=back, help="help", quit="quit")
