"""The setup: all that says how a game is dealt."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from sapper.core.board import Board, as_board
from sapper.core.dealing import (
    BbbvRange,
    FirstClick,
    Level,
    Seed,
    kept_clear,
    seed_text,
    series_seed,
)
from sapper.core.errors import BoardError, GaveUp
from sapper.core.grid import SOLVER_LIMIT, Cell
from sapper.core.layout import Layout

#: Larger boards are ordinary unless the player asks, because no-guess dealing would be slow.
NO_GUESS_CELLS = 10_000
BBBV_CELLS = 10_000  #: The largest board that is dealt with a range of 3BV.
FAIR_RULE = "In a fair game a forced guess is always safe, and any other guess is a mine."
DAILY_SEED = "daily "  #: The seed of a daily puzzle is this and its date.

_DAILY_BOARD = "16x16/40"
_LEVELS_FROM_MONDAY = ("easy", "easy", "medium", "medium", "hard", "hard", "evil")


@dataclass(frozen=True)
class Setup:
    """A board and how to deal it; or a layout to play as it is."""

    board: Board
    no_guess: bool = False
    #: None means an opening if the first cell leaves room for one, and else a safe cell.
    first_click: FirstClick | None = None
    seed: str | None = None
    start: Cell | None = None
    layout: Layout | None = None
    level: Level | None = None  #: Of a no-guess layout; None for any.
    fair: bool = False
    bbbv: BbbvRange | None = None

    @classmethod
    def usual(cls, board: Board, first_click: FirstClick | None = None) -> Self:
        """Return the setup for a player who has not said whether to guess."""
        no_guess = board.grid.size <= NO_GUESS_CELLS and first_click in (None, FirstClick.OPENING)
        return cls(board, no_guess, first_click)

    @classmethod
    def of_layout(cls, layout: Layout) -> Self:
        """Return the setup that plays a layout as it is."""
        return cls(layout.board, start=layout.start, layout=layout)

    @property
    def rule(self) -> FirstClick:
        """The first-click rule that is shown, and that statistics are kept by."""
        if self.first_click is not None:
            return self.first_click
        if self.no_guess or self._fits_opening(self.board.grid.middle):
            return FirstClick.OPENING
        return FirstClick.SAFE

    @property
    def label(self) -> str:
        """How it is dealt: `no-guess`, `no-guess, hard`, `fair`, `ordinary` or `ordinary, safe`.

        Any range of 3BV follows, as in `ordinary, 3BV 30-50`.
        """
        return f"{self._dealing}, 3BV {self.bbbv}" if self.bbbv else self._dealing

    @property
    def _dealing(self) -> str:
        if self.fair:
            return "fair"
        if self.no_guess:
            return f"no-guess, {self.level}" if self.level else "no-guess"
        return "ordinary" if self.rule is FirstClick.OPENING else f"ordinary, {self.rule}"

    def in_series(self, number: int) -> Self:
        """Return the setup of game `number`, from 1, in the series that this seed begins."""
        return replace(self, seed=series_seed(self.seed, number))

    def check(self) -> None:
        """Raise an InputError for choices that cannot go together, whatever cell comes first."""
        if self.fair and self.no_guess:
            raise BoardError("a game is either fair or no-guess, and only no-guess has levels")
        if self.level and not self.no_guess:
            raise BoardError("only a no-guess layout has a level")
        if self.no_guess or self.fair:
            SOLVER_LIMIT.check(self.board.grid.width, self.board.grid.height)
            require_opening(self.first_click, "fair game" if self.fair else "no-guess layout")
        rule = None if self.no_guess else self.first_click
        kept_clear(self.board, self._first_cell, rule)  # It raises if the rule cannot be met.
        if self.bbbv:
            self._check_bbbv(self.bbbv)

    def _check_bbbv(self, wanted: BbbvRange) -> None:
        safe = self.board.grid.size - self.board.mine_total
        if self.fair:
            raise BoardError("a fair game changes its layout in play, so it has no range of 3BV")
        if self.board.grid.size > BBBV_CELLS:
            raise BoardError(f"a range of 3BV is for boards of up to {BBBV_CELLS:,} cells")
        if wanted.least > safe:
            raise BoardError(f"{self.board} has no 3BV of {wanted}: it has {safe:,} safe cells")

    def check_density(self) -> None:
        """Raise GaveUp if a no-guess layout has no room for the opening that it begins with."""
        if self.no_guess and not self._fits_opening(self._first_cell):
            raise GaveUp(
                f"{self.board} is too dense for a no-guess layout: it leaves no room for an opening"
            )

    @property
    def _first_cell(self) -> Cell:
        """The start cell, or else a corner, where an opening needs the least room."""
        return (0, 0) if self.start is None else self.start

    def _fits_opening(self, start: Cell) -> bool:
        grid = self.board.grid
        return self.board.mine_total < grid.size - len(grid.neighbours(start))


def checked_setup(  # pylint: disable=too-many-arguments
    board: Board | str,
    *,
    seed: Seed = None,
    first_click: FirstClick | str | None = None,
    no_guess: bool = False,
    level: Level | str | None = None,
    fair: bool = False,
) -> Setup:
    """Return the setup for a program's arguments, or raise why it cannot be dealt.

    A level implies `no_guess`.
    """
    setup = Setup(
        as_board(board),
        no_guess=bool(no_guess) or level is not None,
        first_click=None if first_click is None else FirstClick(first_click),
        seed=seed_text(seed),
        level=None if level is None else Level(level),
        fair=bool(fair),
    )
    setup.check()
    setup.check_density()
    return setup


def daily_level(day: date) -> Level:
    """Return the level of a date's daily puzzle."""
    return Level(_LEVELS_FROM_MONDAY[day.weekday()])


def daily_setup(day: date) -> Setup:
    """Return the setup that deals a date's daily puzzle."""
    board, seed = Board.parse(_DAILY_BOARD), f"{DAILY_SEED}{day}"
    return Setup(board, True, seed=seed, start=board.grid.middle, level=daily_level(day))


def day_of(setup: Setup) -> date | None:
    """Return the date whose daily puzzle a setup deals, if it deals one."""
    try:
        day = date.fromisoformat((setup.seed or "").removeprefix(DAILY_SEED))
    except ValueError:
        return None
    daily = daily_setup(day)
    same = (setup.seed, setup.board, setup.level) == (daily.seed, daily.board, daily.level)
    return day if same and not setup.bbbv and setup.start in (None, daily.start) else None


def require_opening(first_click: FirstClick | str | None, what: str = "no-guess layout") -> None:
    """Refuse any first-click rule but an opening."""
    if first_click is not None and FirstClick(first_click) is not FirstClick.OPENING:
        raise BoardError(f"a {what} begins with an opening, not with '{first_click}'")
