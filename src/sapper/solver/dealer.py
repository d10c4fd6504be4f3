"""From a setup to its layout. This module is light: the solver loads only for a no-guess deal."""

from functools import partial
from typing import Any

from sapper.core.board import Board
from sapper.core.dealing import Dealer, FirstClick, Level, Seed, deal, seed_text
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup, require_opening


def deal_setup(setup: Setup, start: Cell) -> Layout:
    """Return the layout that a setup gives when `start` is the first cell."""
    if setup.no_guess:
        from sapper.solver.generating.no_guess import deal_no_guess

        return deal_no_guess(setup.board, start, setup.seed, setup.first_click, setup.level)
    return deal(setup.board, start, setup.seed, setup.first_click)


def make_dealer(
    seed: Seed = None,
    first_click: FirstClick | str | None = None,
    *,
    no_guess: bool = False,
    level: Level | str | None = None,
) -> Dealer:
    """Return a dealer for `Game.new`, which can be pickled. A level implies `no_guess`."""
    if no_guess := no_guess or level is not None:
        require_opening(first_click)
    rule = None if first_click is None else FirstClick(first_click)
    return partial(
        _deal,
        seed,
        {
            "no_guess": no_guess,
            "first_click": rule,
            "level": None if level is None else Level(level),
        },
    )


def _deal(seed: Seed, choices: dict[str, Any], board: Board, start: Cell) -> Layout:
    return deal_setup(Setup(board, seed=seed_text(seed), **choices), start)
