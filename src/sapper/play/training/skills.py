"""Skills: how well the player knows each pattern, and so what to practise next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sapper.core.dealing import Dice, Level
from sapper.play.training.log import DrillResult, Log
from sapper.solver.puzzles.puzzle import PATTERNS, Kind

#: The seconds that a steady player may take over a puzzle of each level.
PAR_SECONDS = {Level.EASY: 5, Level.MEDIUM: 10, Level.HARD: 25, Level.EVIL: 45}

_RECENT_ANSWERS = 20
_TO_PASS, _OUT_OF = 5, 6
_OWN_LEVEL_WEIGHT = 4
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


def drill_level(log: Log) -> Level:
    """Return the level above the highest at which five of the last six answers were correct."""
    levels = list(Level)
    passed = [
        level.rank
        for level in levels[:-1]
        if sum(it.correct for it in log.answers(level, _OUT_OF)) >= _TO_PASS
    ]
    return levels[max(passed, default=-1) + 1]


def choose_kind(kinds: Sequence[Kind], skills: Sequence[Skill], level: Level, dice: Dice) -> Kind:
    """Draw a kind of puzzle, favouring weak patterns and those at `level`.

    A harder kind is drawn only if `kinds` has none at `level` or below.
    """
    level = max(level, min(kinds, key=lambda it: it.level.rank).level, key=lambda it: it.rank)
    weakness = {skill.pattern: skill.weakness for skill in skills}
    kinds = [kind for kind in kinds if kind.level.rank <= level.rank]
    weights = [
        round(100 * weakness[kind.pattern]) * (_OWN_LEVEL_WEIGHT if kind.level is level else 1)
        for kind in kinds
    ]
    return kinds[dice.weighted(weights)]
