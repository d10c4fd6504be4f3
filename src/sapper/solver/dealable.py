"""Refusing at once the choices that no dealer could honour."""

from sapper.core.board import Board
from sapper.core.cell import Cell
from sapper.core.dealing import FirstClick, kept_clear
from sapper.core.errors import BoardError, GaveUp
from sapper.core.limits import SOLVER_LIMIT

_CORNER = 0, 0  # No cell has fewer neighbours.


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
    kept_clear(board, _CORNER if start is None else start, None if no_guess else first_click)


def require_opening(first_click: FirstClick | str | None) -> None:
    """Refuse a first-click rule that no-guess dealing cannot keep."""
    if first_click is not None and FirstClick(first_click) is not FirstClick.OPENING:
        raise BoardError(f"a no-guess layout begins with an opening, not with '{first_click}'")


def no_guess_opening(board: Board, start: Cell | None) -> list[int]:
    """The indices that a no-guess layout keeps clear. No room for them is a board too dense."""
    try:
        return kept_clear(board, _CORNER if start is None else start, FirstClick.OPENING)
    except BoardError:
        raise GaveUp(
            f"{board} is too dense for a no-guess layout: it leaves no room for an opening"
        ) from None
