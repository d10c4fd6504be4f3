"""Slow work, as functions that can be pickled. Each imports the solver only when it runs."""

from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.core.setup import FAIR_RULE, Setup
from sapper.drawing.scene import Risks
from sapper.solver.dealer import deal_setup

if TYPE_CHECKING:
    from sapper.solver.explaining.wording import Words
    from sapper.solver.hints import Hint
    from sapper.solver.review import Review
    from sapper.solver.verdicts import Judgement


def load_dealer() -> None:
    """Import the no-guess dealer, so that the first click need not wait for that."""
    import_module("sapper.solver.generating.no_guess")


def deal(setup: Setup, cell: Cell) -> Layout:
    """Return a layout for this first cell. Its numbers are counted here, to spare the caller."""
    layout = deal_setup(setup, cell)
    _ = layout.labels
    return layout


def find_risks(position: Position, seen: Position) -> Risks:
    """Return each covered cell's risk. `seen` is as in `advise`."""
    from sapper.solver import analysis

    return Risks.of(position, analysis.solve(seen).risk)


def advise(
    position: Position,
    seen: Position,
    cell: Cell | None,
    *,
    words: "Words | None" = None,
    fair: bool = False,
) -> "Hint":
    """Return the proof for a cell of a game, or a hint if it is None.

    `seen` is the position with the numbers that an undo hid in a fair game. With `fair`, a guess
    comes with that rule.
    """
    from sapper.solver import hints
    from sapper.solver.explaining import wording

    words, hidden = words or wording.Words(), _hidden_by_undo(position, seen)
    if hidden and (cell is None or cell in hidden):
        cell = cell or min(hidden)
        text = f"{words.name(cell)} is safe: it was open before an undo."
        return hints.Hint(cell, 0.0, text, summary=text)
    found = hints.advise(seen, cell, words)
    if fair and found.risk not in (0, 1):
        return replace(found, text=f"{found.text} {FAIR_RULE}")
    return found


def best_move(position: Position, seen: Position) -> Cell:
    """Return the cell that the bot opens next."""
    from sapper.solver import bot

    return min(_hidden_by_undo(position, seen), default=None) or bot.best_move(position)


def explain_loss(replay: Replay) -> "tuple[Judgement, Hint | None]":
    """Return the verdict on the move that lost a game, and the proof that it overlooked."""
    from sapper.solver import review
    from sapper.solver.explaining import wording

    return review.explain_loss(replay, wording.Words())


def review_game(replay: Replay) -> "Review":
    """Return the verdict on every move."""
    from sapper.solver import review

    return review.review(replay)


def _hidden_by_undo(position: Position, seen: Position) -> frozenset[Cell]:
    # Listing the covered cells of a huge board takes seconds.
    return frozenset() if position == seen else position.covered - seen.covered
