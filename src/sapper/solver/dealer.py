"""From a setup to its layout. This module is light: the solver loads only for a no-guess deal."""

from functools import partial

from sapper.core.board import Board
from sapper.core.dealing import Dealer, FirstClick, Seed, deal, seed_text
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup, require_opening


def deal_setup(setup: Setup, start: Cell) -> Layout:
    """Return the layout that a setup gives when `start` is the first cell."""
    if setup.no_guess:
        from sapper.solver.generating.no_guess import deal_no_guess

        return deal_no_guess(setup.board, start, setup.seed, setup.first_click)
    return deal(setup.board, start, setup.seed, setup.first_click)


def make_dealer(
    seed: Seed = None, first_click: FirstClick | str | None = None, *, no_guess: bool = False
) -> Dealer:
    """Return a dealer for `Game.new`. It can be pickled, and so sent to another process."""
    if no_guess:
        require_opening(first_click)
    return partial(_deal, seed, None if first_click is None else FirstClick(first_click), no_guess)


def _deal(seed: Seed, rule: FirstClick | None, no_guess: bool, board: Board, start: Cell) -> Layout:
    return deal_setup(Setup(board, no_guess, rule, seed_text(seed)), start)
