"""What the trainer keeps, and what it needs from the place that keeps it."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sapper.core.dealing import Level
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.play.record import Record

if TYPE_CHECKING:
    from sapper.solver.puzzles.puzzle import Kind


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


class Log:
    """Where training is saved. This one keeps nothing. Data that cannot be read is empty."""

    # pylint: disable=unused-argument

    def bookmarks(self) -> dict[str, Bookmark]:
        """Return the bookmark of each lesson that was begun, by the lesson's name."""
        return {}

    def save_bookmark(self, lesson: str, bookmark: Bookmark) -> None:
        """Keep a lesson's bookmark. A lesson that was finished stays so."""

    def unsearched(self, most: int) -> list[int]:
        """Return the numbers of ended games not yet searched for mistakes, latest first."""
        return []

    def game(self, number: int) -> Record | None:
        """Return a stored game, unless it cannot be read."""
        return None

    def add_cards(self, game: Record, cards: Sequence[Card]) -> int:
        """Keep what the search of a game found, and return how many of the cards are new."""
        return 0

    def due_cards(self, now: float, kinds: "Collection[Kind] | None", most: int) -> list[Card]:
        """Return cards of these kinds, or of any, that are due. The last to fall due is first."""
        return []

    def count_due(self, now: float) -> int:
        """Return how many cards are due."""
        return 0

    def save_card(self, card: Card) -> None:
        """Keep a card's new schedule."""

    def add_answer(self, answer: DrillResult, now: float) -> None:
        """Keep an answer."""

    def answers(self, about: Level | str, most: int) -> list[DrillResult]:
        """Return the latest answers at a level, or for a pattern, oldest first."""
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

    def search_pauses(self) -> None:
        """Spend a moment on the pauses of a game that `pattern_costs` does not count yet."""

    def pattern_costs(self) -> dict[str, float]:
        """Return the seconds that each pattern costs the player in a game, on average."""
        return {}
