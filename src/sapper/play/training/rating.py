"""The player's rating, by Glickman's Glicko-2, and the puzzles that suit it."""

from collections.abc import Collection, Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

from sapper.core.dealing import Level

#: The ratings at which each level is served: on a small board, a middling one and a large one.
LADDER = {
    Level.EASY: (650, 750, 850),
    Level.MEDIUM: (1_000, 1_150, 1_300),
    Level.HARD: (1_500, 1_650, 1_800),
    Level.EVIL: (1_950, 2_050, 2_150),
}

_SCALE = 400 / log(10)  # Points for each unit of Glicko-2's own scale.
_TAU = 0.5  # How quickly the volatility may change.
_HALVINGS = 40
_PUZZLE_DEVIATION, _MOST_DEVIATION = 100, 350
_FLOOR = 100
_SETTLED = 110  # A rating with a larger deviation is provisional.
_BELOW_RATING, _PER_RIGHT_ANSWER = 150, 50


class Rating(NamedTuple):
    """How strong a player is. The defaults are a newcomer's."""

    points: float = 800
    deviation: float = _MOST_DEVIATION  #: The standard deviation of `points`.
    volatility: float = 0.09

    @property
    def provisional(self) -> bool:
        """Whether too few puzzles were answered to trust it."""
        return self.deviation > _SETTLED

    def __str__(self) -> str:
        return f"{self.points:.0f}{'?' * self.provisional}"

    def after_puzzle(self, puzzle: float, correct: bool) -> "Rating":
        """Return the rating after the first answer to a puzzle that has the rating `puzzle`."""
        return self.after_games([(Rating(puzzle, _PUZZLE_DEVIATION), correct)])

    def after_games(self, games: Sequence[tuple["Rating", bool]]) -> "Rating":
        """Return the rating after one period's games: each opponent, and whether it was won."""
        information = surprise = 0.0
        for other, won in games:
            weight = 1 / sqrt(1 + 3 * (other.deviation / _SCALE / pi) ** 2)
            expected = 1 / (1 + exp(weight * (other.points - self.points) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (won - expected)
        deviation = self.deviation / _SCALE
        volatility = self._new_volatility(deviation**2 + 1 / information, surprise / information)
        variance = 1 / (hypot(deviation, volatility) ** -2 + information)
        points = self.points + _SCALE * variance * surprise
        return Rating(
            max(points, _FLOOR), min(_SCALE * sqrt(variance), _MOST_DEVIATION), volatility
        )

    def _new_volatility(self, variance: float, change: float) -> float:
        """Solve the paper's equation for the logarithm of its square, by bisection."""
        old = 2 * log(self.volatility)
        low, high = old - 1, old + 1
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            spread = variance + exp(middle)
            pull = exp(middle) * (change**2 - spread) / (2 * spread**2)
            low, high = (middle, high) if pull > (middle - old) / _TAU**2 else (low, middle)
        return exp(low / 2)


def aim_of(rating: Rating, streak: int) -> float:
    """Return the rating to look for in a drill's next puzzle, after so many right in a row.

    It is a little easy, so that most answers are right. A streak finds a strong player out sooner.
    """
    return rating.points - _BELOW_RATING + _PER_RIGHT_ANSWER * streak


def nearest_rung(points: float, levels: Collection[Level] = tuple(Level)) -> tuple[Level, int]:
    """Return the level, and the board's place in `LADDER`, whose puzzles are nearest a rating."""
    rungs = ((level, size) for level in levels for size in range(len(LADDER[level])))
    return min(rungs, key=lambda rung: abs(LADDER[rung[0]][rung[1]] - points))
