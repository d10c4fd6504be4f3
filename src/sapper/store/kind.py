"""The kind of a game: all that must match before two times can be compared."""

from typing import NamedTuple, Self

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, kept_clear
from sapper.core.errors import BoardError

#: Larger boards are ordinary unless the player asks, because no-guess dealing would be slow.
NO_GUESS_CELLS = 10_000


class Kind(NamedTuple):
    """A board with its variant, whether it is no-guess, and the first-click rule if one was set."""

    board: Board
    no_guess: bool = False
    first_click: FirstClick | None = None

    @classmethod
    def usual(cls, board: Board, first_click: FirstClick | None = None) -> Self:
        """The kind for a player who has not said whether to guess."""
        no_guess = board.grid.size <= NO_GUESS_CELLS and first_click in (None, FirstClick.OPENING)
        return cls(board, no_guess, first_click)

    @classmethod
    def from_columns(cls, board: str, no_guess: int, first_click: str) -> Self:
        """Read what `columns` gave."""
        return cls(Board.parse(board), bool(no_guess), FirstClick(first_click))

    @property
    def columns(self) -> tuple[str, bool, str]:
        """How the history keeps it."""
        return str(self.board), self.no_guess, self.rule.value

    @property
    def rule(self) -> FirstClick:
        """What the first cell is promised to be, wherever it is."""
        if self.first_click is not None:
            return self.first_click
        try:
            kept_clear(self.board, self.board.grid.middle, FirstClick.OPENING)
        except BoardError:
            return FirstClick.OPENING if self.no_guess else FirstClick.SAFE
        return FirstClick.OPENING

    @property
    def title(self) -> str:
        """`Expert`, `Beginner knight wrap` or `12x10/20`."""
        preset = self.board.preset
        return f"{preset.title()} {self.board.grid.variant}".strip() if preset else str(self.board)

    @property
    def dealing(self) -> str:
        """`no-guess`, `ordinary`, or with a rule other than an opening, `ordinary, safe`."""
        if self.no_guess:
            return "no-guess"
        return "ordinary" if self.rule is FirstClick.OPENING else f"ordinary, {self.rule}"
