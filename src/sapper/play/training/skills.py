"""Skills: how well the player knows each pattern, and so what to practise next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sapper.core.dealing import Level
from sapper.play.training.log import DrillResult, Log
from sapper.solver.puzzles.puzzle import PATTERNS

#: The seconds that a steady player may take over a puzzle of each level.
PAR_SECONDS = {Level.EASY: 5, Level.MEDIUM: 10, Level.HARD: 25, Level.EVIL: 45}

_RECENT_ANSWERS = 20
_MOST_SLOWNESS = 3.0


def slowness(answer: DrillResult) -> float:
    """Return the time that an answer took, as a multiple of par."""
    return answer.seconds / PAR_SECONDS[answer.level]


class Skill(NamedTuple):
    """What the latest drills and games show of one pattern."""

    pattern: str
    answers: list[DrillResult]  #: Oldest first.
    cost: float  #: The seconds that it costs in a game.

    @property
    def accuracy(self) -> float | None:
        """The share of correct answers, if there are any answers."""
        return len(self.times) / len(self.answers) if self.answers else None

    @property
    def times(self) -> list[float]:
        """The seconds that the correct answers took."""
        return [it.seconds for it in self.answers if it.correct]

    @property
    def seconds(self) -> float | None:
        """The median time of a correct answer, if there is one."""
        return _median(self.times) if self.times else None

    @property
    def weakness(self) -> float:
        """How much it needs practice: about 0.5 when mastered, 2.5 when untried, and 10 at most.

        Wrong answers weigh most, then slow ones, then the time lost in games.
        """
        wrong = (sum(not it.correct for it in self.answers) + 0.5) / (len(self.answers) + 2)
        slow = _median([slowness(it) for it in self.answers if it.correct] or [1.0])
        return 6 * wrong + min(slow, _MOST_SLOWNESS) + min(self.cost / 3, 1.0)


def _median(values: Sequence[float]) -> float:
    from statistics import median  # It takes 6 ms to load, and most runs of `stats` need none.

    return median(values)


def read_skills(log: Log, costs: Mapping[str, float]) -> list[Skill]:
    """Return the skill of every pattern, from the simplest. `costs` is `log.pattern_costs()`."""
    return [Skill(it, log.answers(it, _RECENT_ANSWERS), costs.get(it, 0.0)) for it in PATTERNS]
