"""Dealing a layout whose 3BV is in a range.

Redrawing favours no such layout over another, so it comes first. For a range that is too rare for
that, mines are moved one at a time for as long as that brings the 3BV nearer. Effort is bounded in
steps, so a seed gives the same layout, or the same `GaveUp`, on every machine.
"""

from collections.abc import Callable
from dataclasses import replace

from sapper.core.dealing import BbbvRange, Dice, FirstClick, deal, kept_clear
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup

# Each try reads the whole board, so the tries are limited by their cells together, and by number.
_REDRAWN_CELLS, MOST_REDRAWS = 500_000, 5_000
_MOVED_CELLS = 6_000_000
_STUCK, _FRUITLESS_MOVES = 30, 1_500
# Clearing a layout by logic takes far longer than counting its 3BV.
CLEARED_REDRAWS, _CLEARED_MOVES = 25_000, 400_000


def deal_in_range(setup: Setup, start: Cell, plain: Callable[[Setup, Cell], Layout]) -> Layout:
    """Return a layout for a setup that has a range of 3BV. `plain` deals one that has none."""
    assert setup.bbbv is not None
    search = _Search(setup, start, setup.bbbv)
    if layout := search.redraw():
        return layout
    if setup.no_guess:  # Finding out that no layout at all has such a 3BV is quicker.
        check_range(replace(setup, start=start))
    return search.improve(plain(replace(setup, bbbv=None), start))


def check_range(setup: Setup) -> None:
    """Raise GaveUp if a setup's range of 3BV is out of reach even for an ordinary layout."""
    assert setup.bbbv is not None
    start = setup.start or setup.board.grid.middle
    rule = FirstClick.OPENING if setup.no_guess else setup.first_click
    ordinary = Setup(setup.board, first_click=rule, seed="check")
    _Search(ordinary, start, setup.bbbv).improve(deal(setup.board, start, "check", rule))


class _Search:
    def __init__(self, setup: Setup, start: Cell, wanted: BbbvRange) -> None:
        self._setup, self._start, self._wanted = setup, start, wanted
        self._grid = setup.board.grid
        self._dice = Dice(None if setup.seed is None else f"3BV {setup.seed}")
        rule = FirstClick.OPENING if setup.no_guess else setup.first_click
        self._clear = kept_clear(setup.board, start, rule)
        self._cleared_cells = 0

    def redraw(self) -> Layout | None:
        """Draw afresh until a layout will do; None if that takes too long."""
        for _ in range(min(_REDRAWN_CELLS // self._grid.size, MOST_REDRAWS)):
            layout = self._layout(self._dice.scatter(self._setup.board, self._clear))
            if not self._wanted.distance(layout.bbbv) and self._suits(layout):
                return layout
            if self._cleared_cells > CLEARED_REDRAWS:
                break
        return None

    def improve(self, layout: Layout) -> Layout:
        """Move the mines of a layout that suits the setup, until its 3BV is in the range."""
        fruitless, distance = 0, self._wanted.distance
        free = sorted(set(range(self._grid.size)).difference(self._clear))
        for _ in range(_MOVED_CELLS // self._grid.size):
            spent = fruitless > _FRUITLESS_MOVES or self._cleared_cells > _CLEARED_MOVES
            if spent or not distance(layout.bbbv):
                break
            moved = self._with_a_mine_moved(layout, free)
            gain = distance(layout.bbbv) - distance(moved.bbbv)
            fruitless += 1
            # A move that gains nothing may open the way for another.
            if (gain > 0 or (gain == 0 and fruitless > _STUCK)) and self._suits(moved):
                layout, fruitless = moved, 0 if gain else fruitless
        if distance(layout.bbbv):
            kind = f"{self._setup.level or 'no-guess'} " if self._setup.no_guess else ""
            raise GaveUp(
                f"gave up: found no {kind}layout of {self._setup.board} with a 3BV of "
                f"{self._wanted}; the nearest had {layout.bbbv:,}"
            )
        return layout

    def _with_a_mine_moved(self, layout: Layout, free: list[int]) -> Layout:
        mask, below = bytearray(layout.mask), self._dice.below
        mines, safe = [it for it in free if mask[it]], [it for it in free if not mask[it]]
        if mines and safe:
            mask[mines[below(len(mines))]], mask[safe[below(len(safe))]] = 0, 1
        return self._layout(mask)

    def _layout(self, mask: bytearray) -> Layout:
        on_a_mine = mask[self._grid.index(self._start)]
        return Layout.from_mask(self._grid, mask, None if on_a_mine else self._start)

    def _suits(self, layout: Layout) -> bool:
        """Whether logic clears it, at the setup's level, if the setup asks for that."""
        if not self._setup.no_guess:
            return True
        from sapper.solver.generating.levels import grade
        from sapper.solver.generating.no_guess import is_no_guess

        self._cleared_cells += self._grid.size
        level = self._setup.level
        return is_no_guess(layout) and (level is None or grade(layout) is level)
