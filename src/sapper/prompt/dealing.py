"""From the player's choices to a game that is ready for its first move."""

from typing import NamedTuple, Self

from sapper.core.board import Board
from sapper.core.cell import Cell
from sapper.core.dealing import series_seed
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.solver.dealable import check_dealable, no_guess_opening
from sapper.solver.dealer import make_dealer


class Dealing(NamedTuple):
    """How layouts are dealt."""

    seed: str | None = None
    start: Cell | None = None
    first_click: str | None = None
    no_guess: bool = False

    def new_game(self, board: Board) -> Game:
        """A game on this board, with the start cell open if there is one."""
        check_dealable(board, self.start, self.first_click, no_guess=self.no_guess)
        if self.no_guess:
            no_guess_opening(board, self.start)
        game = Game.new(board, make_dealer(self.seed, self.first_click, no_guess=self.no_guess))
        if self.start is not None:
            game.open(self.start)
        return game

    def in_series(self, number: int) -> Self:
        """The same choices for game `number`, from 1, which has a seed of its own."""
        seed = series_seed(self.seed, number)
        return self._replace(seed=None if seed is None else str(seed))

    def protects(self, game: Game) -> bool:
        """Whether the next cell opened is safe, whichever it is."""
        return game.is_protected(self.first_click)

    def layout_to_show(self, game: Game) -> Layout:
        """The layout of a game that has ended; any layout, and at once, if none was dealt."""
        return game.layout or make_dealer(self.seed)(game.board, game.grid.middle)
