"""What a trial found: win rates, their intervals, and the paired difference."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.959964  # 95% of a normal distribution lies within so many deviations.


@dataclass(frozen=True, order=True)
class Forfeit:
    """A game that an engine lost by a late, illegal or unreadable answer, or by an exit."""

    game: int  #: Its number in the series, from 1.
    reason: str
    last_words: str  #: The end of what the engine had written to standard error.


@dataclass(frozen=True)
class Results:
    """How one strategy did. Results on different layouts add up with `+`."""

    games: int
    wins: int
    cpu_seconds: float
    forfeits: int = 0
    first_forfeit: Forfeit | None = None

    def __add__(self, other: "Results") -> "Results":
        return Results(
            self.games + other.games,
            self.wins + other.wins,
            self.cpu_seconds + other.cpu_seconds,
            self.forfeits + other.forfeits,
            min(filter(None, [self.first_forfeit, other.first_forfeit]), default=None),
        )

    @property
    def rate(self) -> float:
        """The share of games won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate, which is also valid near 0 and 1."""
        middle = self.wins + _Z**2 / 2
        half = _Z * sqrt(self.wins * (1 - self.rate) + _Z**2 / 4)
        scale = self.games + _Z**2
        low = (middle - half) / scale if self.wins else 0.0
        return low, (middle + half) / scale if self.wins < self.games else 1.0

    @property
    def cpu_ms_per_game(self) -> float:
        """The processor time that a game took, on average."""
        return 1000 * self.cpu_seconds / self.games


@dataclass(frozen=True)
class BotReport:
    """A strategy's results, and those of the one it was played against. Reports add up with `+`."""

    results: Results
    against: Results | None = None
    split: int = 0  #: The games that just one of the two won.

    def __add__(self, other: "BotReport") -> "BotReport":
        against = self.against + other.against if self.against and other.against else None
        return BotReport(self.results + other.results, against, self.split + other.split)

    @property
    def difference(self) -> float:
        """The first strategy's rate less the second's; 0 if there is no second."""
        return self.results.rate - (self.against or self.results).rate

    @property
    def difference_interval(self) -> tuple[float, float]:
        """A 95% interval for the paired difference, in which only the split games count.

        Bonett and Price's method adds a win to each side, so it is valid when few games split.
        """
        games = self.results.games + 2
        lead = self.difference * self.results.games / games
        half = _Z * sqrt(((self.split + 2) / games - lead**2) / games)
        return max(-1.0, lead - half), min(1.0, lead + half)
