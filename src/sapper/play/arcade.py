"""The arcade's rules: its sizes and difficulties, the score, and whether that may be ranked."""

from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

from sapper.core.board import Board
from sapper.core.game import Action, Move
from sapper.core.grid import GAME_LIMIT, SOLVER_LIMIT, Cell, Grid
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.attempt import HostedAttempt

SMALLEST_SIDE = 6


class Difficulty(NamedTuple):
    """A difficulty: its share of mines, and what it multiplies the score by."""

    name: str
    percent: int
    multiplier: int

    def mine_total(self, grid: Grid) -> int:
        """Return its share of a grid's cells, rounded to nearest."""
        return (grid.size * self.percent + 50) // 100

    def board(self, grid: Grid) -> Board:
        """Return the board of this difficulty on a grid."""
        return Board(grid, self.mine_total(grid))

    def points(self, numbers: Iterable[int]) -> int:
        """Return the score for opening cells that show these numbers."""
        return sum(10 * self.multiplier + number for number in numbers)


DIFFICULTIES = (Difficulty("easy", 12, 1), Difficulty("medium", 16, 2), Difficulty("hard", 20, 3))


def possible_sides(setup: Setup) -> range:
    """Return the sides of the square boards that hold the start cell and can be dealt this way."""
    limit = SOLVER_LIMIT if setup.no_guess else GAME_LIMIT
    return range(max(SMALLEST_SIDE, max(setup.start or (0, 0)) + 1), isqrt(limit.cells) + 1)


class ScoredGame:
    """An attempt that is played for points. A start cell scores too."""

    def __init__(self, setup: Setup, difficulty: Difficulty) -> None:
        self.attempt = HostedAttempt.begin(setup)
        self.game, self.setup, self.difficulty = self.attempt.game, setup, difficulty
        self.cheating = False
        self.score = self._points()

    @property
    def why_unranked(self) -> str:
        """Why the score cannot go on the leaderboard; empty while it can."""
        practice = self.attempt.record.practice
        reasons = {
            "the layout was given": Practice.LAYOUT in practice,
            "its 3BV was chosen": self.setup.bbbv is not None,
            "cheat mode was on": self.cheating,
            "you took a hint": Practice.HINT in practice,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def open(self, cell: Cell) -> tuple[int, int]:
        """Open a cell. Return how many cells that opened, and the points for them."""
        if not self.attempt.play(Move(Action.OPEN, cell)):
            return 0, 0
        self.score += (points := self._points())
        return len(self.attempt.changed), points

    def cheat(self) -> None:
        """Show the mines from now on. They are dealt now, if need be, around the middle cell."""
        self.attempt.deal(self.game.grid.middle)
        self.attempt.use_help(Practice.OVERLAY)
        self.cheating = True

    def _points(self) -> int:
        return self.difficulty.points(self.game.numbers(self.attempt.changed))
