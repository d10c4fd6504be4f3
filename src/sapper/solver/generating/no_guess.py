"""Dealing layouts that logic alone can clear.

Redrawing until one can be cleared favours no such layout over another, so it comes first. On a
dense or large board that is hopeless, and a layout is repaired instead.
"""

from contextlib import suppress
from functools import partial

from sapper.core.board import Board, as_board
from sapper.core.dealing import Dice, FirstClick, Level, Seed, kept_clear
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell, as_cell
from sapper.core.layout import Layout, as_layout
from sapper.core.setup import Setup
from sapper.solver.budget import Budget
from sapper.solver.generating import frozen
from sapper.solver.generating.logic_run import LogicRun
from sapper.solver.generating.repair import repair, repair_steps


def deal_no_guess(
    board: Board | str,
    start: Cell | str,
    seed: Seed = None,
    first_click: FirstClick | str | None = None,
    level: Level | str | None = None,
) -> Layout:
    """A layout that logic alone clears from `start`, which is an opening.

    With a `level`, it needs deductions of that level at least once, and never harder ones.

    Effort is bounded in steps, so a seed gives the same layout on every machine, or the same
    `GaveUp` if the board is too dense.
    """
    board, start = as_board(board), as_cell(start)
    setup = Setup(
        board, True, None if first_click is None else FirstClick(first_click), None, start
    )
    setup.check()
    setup.check_density()
    grid, dice, clear = board.grid, Dice(seed), kept_clear(board, start, FirstClick.OPENING)
    if level is not None:
        from sapper.solver.generating.levels import deal_level

        return Layout.from_mask(grid, deal_level(board, clear, Level(level), dice), start)
    pass_steps = grid.size * frozen.PER_OPENED_CELL
    with suppress(GaveUp):
        budget = Budget(steps=frozen.REDRAWING)
        while budget.steps > pass_steps:
            mask = dice.scatter(board, clear)
            if LogicRun(grid, mask, clear[0], budget).clears():
                return Layout.from_mask(grid, mask, start)
    with suppress(GaveUp):
        budget = Budget(steps=repair_steps(board))
        while budget.steps > pass_steps:
            mask = dice.scatter(board, clear)
            if repair(partial(LogicRun, grid, mask, clear[0], budget), clear, dice):
                return Layout.from_mask(grid, mask, start)
    raise GaveUp(f"gave up: {board} is too dense for a no-guess layout; try fewer mines")


def is_no_guess(layout: Layout | str, start: Cell | str | None = None) -> bool:
    """Whether logic alone clears a layout from `start`, or else from its own start cell."""
    layout = as_layout(layout)
    first = layout.start if start is None else start
    if first is None or layout.is_mine(first):
        return False
    mask = bytearray(layout.mask)
    return LogicRun(layout.grid, mask, layout.grid.index(first), Budget()).clears()
