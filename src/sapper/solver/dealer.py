"""From a setup to its layout. This module is light: the solver loads only for a no-guess deal."""

from functools import partial

from sapper.core.board import Board
from sapper.core.dealing import Dealer, FirstClick, Level, Seed, deal
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup, require_opening


def deal_setup(setup: Setup, start: Cell) -> Layout:
    """Return the layout that a setup gives when `start` is the first cell."""
    if setup.bbbv:
        from sapper.solver.generating.bbbv import deal_in_range

        setup.check()
        return deal_in_range(setup, start, deal_setup)
    if setup.no_guess:
        return _deal_no_guess(setup.board, start, setup.seed, setup.first_click, setup.level)
    return deal(setup.board, start, setup.seed, setup.first_click)


def make_dealer(
    seed: Seed = None,
    first_click: FirstClick | str | None = None,
    *,
    no_guess: bool = False,
    level: Level | str | None = None,
) -> Dealer:
    """Return a dealer for `Game.new`, which can be pickled. A level implies `no_guess`."""
    rule = None if first_click is None else FirstClick(first_click)
    if not no_guess and level is None:
        return partial(deal, seed=seed, first_click=rule)
    require_opening(rule)
    level = None if level is None else Level(level)
    return partial(_deal_no_guess, seed=seed, first_click=rule, level=level)


def _deal_no_guess(
    board: Board, start: Cell, seed: Seed, first_click: str | None, level: str | None
) -> Layout:
    """Load the solver, and deal. A pickled dealer holds this function's name and arguments."""
    from sapper.solver.generating.no_guess import deal_no_guess

    return deal_no_guess(board, start, seed, first_click, level)
