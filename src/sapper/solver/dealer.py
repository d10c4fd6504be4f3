"""From a player's choices to a dealer. Light to import: the solver loads only when it deals."""

from functools import partial

from sapper.core.board import Board
from sapper.core.cell import Cell
from sapper.core.dealing import Dealer, FirstClick, Seed, deal
from sapper.core.layout import Layout
from sapper.solver.dealable import require_opening


def make_dealer(
    seed: Seed = None, first_click: FirstClick | str | None = None, *, no_guess: bool = False
) -> Dealer:
    """A dealer for `Game.new`. It can be pickled, and so sent to another process."""
    if no_guess:
        require_opening(first_click)
    return partial(_deal_no_guess if no_guess else deal, seed=seed, first_click=first_click)


def _deal_no_guess(board: Board, start: Cell, seed: Seed, first_click: str | None) -> Layout:
    from sapper.solver.no_guess import deal_no_guess

    return deal_no_guess(board, start, seed, first_click)
