"""One arcade game: its score, and whether that may go on the leaderboard."""

from dataclasses import dataclass, field

from sapper.core.cell import Cell
from sapper.core.game import Game
from sapper.core.position import DIGITS
from sapper.core.score import Difficulty
from sapper.prompt.dealing import Dealing


@dataclass
class Round:
    """A game, how it is dealt and scored, and what help the player took."""

    game: Game
    difficulty: Difficulty
    dealing: Dealing
    barred: str = ""  #: Why the score cannot be saved; empty while it can.
    cheating: bool = False
    score: int = field(init=False)

    def __post_init__(self) -> None:
        signs = self.game.position.signs if self.game.moves else ""
        self.score = self.difficulty.points(int(sign) for sign in signs if sign in DIGITS)

    def open(self, cell: Cell) -> tuple[int, int]:
        """Open a cell. Returns how many cells that opened, and the points for them."""
        game = self.game
        changed = game.open(cell)
        points = 0 if game.lost else self.difficulty.points(game.numbers(changed))
        self.score += points
        return len(changed), points

    def cheat(self) -> None:
        """Show the mines from now on. They are dealt now, if need be, around the middle cell."""
        self.game.deal(self.game.grid.middle)
        self.cheating = True
        self.bar_score("cheat mode was on")

    def bar_score(self, reason: str) -> None:
        """Keep the score off the leaderboard. The first reason stands."""
        self.barred = self.barred or reason
