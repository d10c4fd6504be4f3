"""Slow work, as functions that can be pickled. Each imports the solver only when it runs."""

from importlib import import_module
from typing import TYPE_CHECKING

from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.core.setup import Setup
from sapper.solver.dealer import deal_setup

if TYPE_CHECKING:
    from sapper.solver.analysis import Analysis
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement, Review


def load_dealer() -> None:
    """Import the no-guess dealer, so that the first click need not wait for that."""
    import_module("sapper.solver.generating.no_guess")


def deal(setup: Setup, cell: Cell) -> Layout:
    """A layout for this first cell, whose numbers are already counted."""
    layout = deal_setup(setup, cell)
    _ = layout.labels
    return layout


def solve(position: Position) -> "Analysis":
    """Each cell's risk."""
    from sapper.solver import analysis

    return analysis.solve(position)


def hint(position: Position) -> "Hint":
    """A cell to open, and why."""
    from sapper.solver import hints

    return hints.hint(position)


def best_move(position: Position) -> Cell:
    """The cell that the bot opens next."""
    from sapper.solver import bot

    return bot.best_move(position)


def judge_last(replay: Replay) -> "Judgement":
    """The verdict on the move that ended a game."""
    from sapper.solver import verdicts

    move = replay.events[-1].move
    assert move is not None
    return verdicts.judge(replay.game(-1).position, move)


def review(replay: Replay) -> "Review":
    """The verdict on every move."""
    from sapper.solver import verdicts

    return verdicts.review(replay)
