"""Dealing layouts that logic alone can clear.

Redrawing until one can be cleared favours no such layout over another, so it comes first. On a
dense or large board that is hopeless, and a layout is repaired instead.
"""

from contextlib import suppress

from sapper.core.board import Board
from sapper.core.cell import Cell
from sapper.core.dealing import Dice, FirstClick, Seed
from sapper.core.errors import GaveUp
from sapper.core.grid import STENCILS
from sapper.core.layout import Layout
from sapper.solver.budget import Budget
from sapper.solver.dealable import check_dealable, no_guess_opening
from sapper.solver.generating.rehearsal import STEPS_PER_CELL, Rehearsal
from sapper.solver.generating.repair import repair

# Changing any of these changes the layouts that seeds give.
_REDRAW_STEPS = 600_000
_REPAIR_STEPS = 12_000_000
_SPARSE = 32  # One cell in four is a mine, with eight neighbours; one in eight, with four.
_SPARSE_PASSES = 12
_DENSEST_PERCENT = 45
_NARROWEST = 8


def deal_no_guess(
    board: Board, start: Cell, seed: Seed = None, first_click: FirstClick | str | None = None
) -> Layout:
    """A layout that logic alone clears from `start`, which is an opening.

    Effort is bounded in steps, so a seed gives the same layout on every machine, or the same
    `GaveUp` if the board is too dense.
    """
    check_dealable(board, start, first_click, no_guess=True)
    grid, dice = board.grid, Dice(seed)
    clear = no_guess_opening(board, start)
    pass_steps = grid.size * STEPS_PER_CELL
    with suppress(GaveUp):
        budget = Budget(steps=_REDRAW_STEPS)
        while budget.steps > pass_steps:
            mask = dice.scatter(board, clear)
            if Rehearsal(grid, mask, clear[0], budget).clears():
                return Layout.from_mask(grid, mask, start)
    with suppress(GaveUp):
        budget = Budget(steps=_repair_steps(board))
        while budget.steps > pass_steps:
            mask = dice.scatter(board, clear)
            if repair(grid, mask, clear, dice, budget):
                return Layout.from_mask(grid, mask, start)
    raise GaveUp(f"gave up: {board} is too dense for a no-guess layout; try fewer mines")


def _repair_steps(board: Board) -> int:
    grid = board.grid
    if 100 * board.mine_total > _DENSEST_PERCENT * grid.size:
        return 0  # Repair would only pack the mines into a solid block, which is no game.
    # A sparse board is repaired in a few passes, so a huge one is given the time for them.
    sparse = _SPARSE * board.mine_total <= grid.size * len(STENCILS[grid.stencil])
    sparse = sparse and min(grid.width, grid.height) >= _NARROWEST
    return _REPAIR_STEPS + sparse * _SPARSE_PASSES * grid.size * STEPS_PER_CELL


def is_no_guess(layout: Layout, start: Cell | None = None) -> bool:
    """Whether logic alone clears a layout from `start`, or else from its own start cell."""
    first = layout.start if start is None else start
    if first is None or layout.is_mine(first):
        return False
    mask = bytearray(layout.mask)
    return Rehearsal(layout.grid, mask, layout.grid.index(first), Budget()).clears()
