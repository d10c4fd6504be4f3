"""From a player's choices to a dealer. Light to import: the solver loads only when it deals."""

from functools import partial

from sapper.core.board import Board
from sapper.core.cell import Cell
from sapper.core.dealing import Dealer, FirstClick, Seed, deal, kept_clear
from sapper.core.errors import BoardError, GaveUp
from sapper.core.layout import Layout
from sapper.core.limits import SOLVER_LIMIT


def make_dealer(
    seed: Seed = None, first_click: FirstClick | str | None = None, *, no_guess: bool = False
) -> Dealer:
    """A dealer for `Game.new`. It can be pickled, and so sent to another process."""
    if no_guess:
        require_opening(first_click)
    return partial(_deal_no_guess if no_guess else deal, seed=seed, first_click=first_click)


def check_dealable(
    board: Board,
    start: Cell | None = None,
    first_click: FirstClick | str | None = None,
    *,
    no_guess: bool = False,
) -> None:
    """Refuse, before a game begins, choices that cannot be dealt from `start` or from any cell."""
    if no_guess:
        SOLVER_LIMIT.check(board.grid.width, board.grid.height)
        require_opening(first_click)
    # No cell has fewer neighbours than a corner.
    kept_clear(board, start or (0, 0), None if no_guess else first_click)


def require_opening(first_click: FirstClick | str | None) -> None:
    """Refuse a first-click rule that no-guess dealing cannot keep."""
    if first_click is not None and FirstClick(first_click) is not FirstClick.OPENING:
        raise BoardError(f"a no-guess layout begins with an opening, not with '{first_click}'")


def no_guess_opening(board: Board, start: Cell | None) -> list[int]:
    """The indices that a no-guess layout keeps clear. No room for them is a board too dense."""
    try:
        return kept_clear(board, start or (0, 0), FirstClick.OPENING)
    except BoardError:
        raise GaveUp(
            f"{board} is too dense for a no-guess layout: it leaves no room for an opening"
        ) from None


def _deal_no_guess(board: Board, start: Cell, seed: Seed, first_click: str | None) -> Layout:
    from sapper.solver.no_guess import deal_no_guess

    return deal_no_guess(board, start, seed, first_click)
