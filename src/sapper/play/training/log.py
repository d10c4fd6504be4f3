"""What the trainer keeps, and what it needs from the place that keeps it."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from sapper.core.dealing import Level
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.play.record import Record
from sapper.play.training.rating import Rating

if TYPE_CHECKING:
    from sapper.solver.puzzles.puzzle import PuzzleKind


class Card(NamedTuple):
    """One of the player's own mistakes, as a puzzle that comes back by spaced repetition."""

    game: int
    event: int
    level: Level
    pattern: str
    position: Position  #: The player's right flags are on it, as known mines.
    place: Cell
    due: float  #: Unix time.
    memory: str = ""  #: The scheduler's state; empty until the first answer.

    @property
    def key(self) -> tuple[int, int]:
        """The game and the move, which identify the card."""
        return self.game, self.event


class DrillResult(NamedTuple):
    """The first answer to a puzzle of a drill. One that took a hint is not correct."""

    level: Level
    pattern: str
    correct: bool
    seconds: float


class Bookmark(NamedTuple):
    """How far the player is in a lesson."""

    solved: int = 0  #: The exercises solved in the latest go at it.
    finished: bool = False  #: Whether it was ever played to the end.
    helped: int = 0  #: How many of those exercises were solved with help.
    unaided: bool = False  #: Whether it was ever played to the end with no help.


class RunKind(StrEnum):
    """What ends a run: three minutes, or the first mistake."""

    SPRINT = "sprint"
    SURVIVAL = "survival"


class Log:
    """Where training is saved. This one keeps nothing. Data that cannot be read is empty."""

    # pylint: disable=unused-argument,too-many-public-methods

    def bookmarks(self) -> dict[str, Bookmark]:
        """Return the bookmark of each lesson that was begun, by the lesson's name."""
        return {}

    def save_bookmark(self, lesson: str, bookmark: Bookmark) -> None:
        """Keep a lesson's bookmark. Once it is `finished` or `unaided`, it stays so."""

    def unsearched(self, most: int) -> list[int]:
        """Return the numbers of ended games not yet searched for mistakes, latest first."""
        return []

    def game(self, number: int) -> Record | None:
        """Return a stored game, unless it cannot be read."""
        return None

    def add_cards(self, game: Record, cards: Sequence[Card]) -> int:
        """Keep what the search of a game found, and return how many of the cards are new."""
        return 0

    def due_cards(
        self, now: float, kinds: "Collection[PuzzleKind] | None", most: int
    ) -> list[Card]:
        """Return cards of these kinds, or of any, that are due. The last to fall due is first."""
        return []

    def count_due(self, now: float) -> int:
        """Return how many cards are due."""
        return 0

    def save_card(self, card: Card) -> None:
        """Keep a card's new schedule."""

    def add_answer(self, answer: DrillResult, now: float) -> None:
        """Keep an answer."""

    def answers(self, pattern: str, most: int) -> list[DrillResult]:
        """Return the latest answers for a pattern, oldest first."""
        return []

    def add_rating(self, rating: Rating, now: float) -> None:
        """Keep the player's new rating."""

    def ratings(self, most: int) -> list[tuple[float, Rating]]:
        """Return ratings with their Unix times, evenly spread from the earliest to the latest."""
        return []

    def rating(self) -> Rating:
        """Return the player's rating."""
        return next((rating for _, rating in self.ratings(1)), Rating())

    def add_run(self, kind: RunKind, score: int, now: float) -> None:
        """Keep the score of a run."""

    def scores(self, kind: RunKind) -> list[int]:
        """Return the score of each run of a kind, oldest first."""
        return []

    def seeded_games(self, prefix: str) -> list[Record]:
        """Return the games played here whose seed has a prefix, in order and without moves."""
        return []

    def hints_taken(self, most: int) -> list[int]:
        """Return the number of hints in each of the latest games won or lost, oldest first."""
        return []

    def has_won(self) -> bool:
        """Whether the player has won any game, with any help but the bot's."""
        return False

    def most_mines_cleared(self) -> int:
        """Return the most mines in any win of the player's that counts, imported ones too."""
        return 0

    def search_pauses(self) -> None:
        """Spend a moment on the pauses of a game that `pattern_costs` does not count yet."""

    def pattern_costs(self) -> dict[str, float]:
        """Return the seconds that each pattern costs the player in a game, on average."""
        return {}
