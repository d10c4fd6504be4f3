"""Dealing: a board, a first cell and a seed become a layout."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import Self, TypeAlias

from sapper.core.board import Board
from sapper.core.cell import Cell, cell_name
from sapper.core.errors import BoardError
from sapper.core.layout import Layout
from sapper.core.words import listed, quoted

Dealer: TypeAlias = Callable[[Board, Cell], Layout]
Seed: TypeAlias = str | int | None

_SWAP = bytes.maketrans(b"\0\1", b"\1\0")


class FirstClick(StrEnum):
    """What the first cell is promised to be: a zero, no mine, or nothing at all."""

    OPENING = "opening"
    SAFE = "safe"
    UNSAFE = "unsafe"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        choices = listed(cls, "or")
        raise BoardError(f"{quoted(str(value))} is not a first-click rule: choose {choices}")


class Dice:
    """Chance that a seed repeats on every machine.

    All of it comes from `random()`, the one stream that Python promises to keep.
    """

    def __init__(self, seed: Seed) -> None:
        from random import Random

        # Text seeds as its UTF-8; a seed from the command line may hold bytes that are none.
        key = None if seed is None else str(seed).encode(errors="surrogatepass")
        self._random = Random(key).random

    def below(self, limit: int) -> int:
        """A whole number from 0 to before `limit`."""
        return int(self._random() * limit)

    def scatter(self, board: Board, clear: Collection[int]) -> bytearray:
        """A mask of mines, equally likely to be any that avoids the indices kept clear."""
        size, random = board.grid.size, self._random
        safe_total = size - len(clear) - board.mine_total
        # Drawing whichever kind of cell is rarer keeps repeats below half of all draws.
        wanted = min(board.mine_total, safe_total)
        drawn = bytearray(size)
        for index in clear:
            drawn[index] = 1
        while wanted:
            index = int(random() * size)
            if not drawn[index]:
                drawn[index] = 1
                wanted -= 1
        mask = drawn.translate(_SWAP) if safe_total < board.mine_total else drawn
        for index in clear:
            mask[index] = 0
        return mask


def deal(
    board: Board, start: Cell, seed: Seed = None, first_click: FirstClick | str | None = None
) -> Layout:
    """A layout drawn uniformly from those that the first-click rule allows.

    The rule is `opening` by default, or `safe` where the board is too full for that. Under
    `unsafe`, a layout whose first cell turns out to be a mine has no start cell.
    """
    mask = Dice(seed).scatter(board, kept_clear(board, start, first_click))
    return Layout.from_mask(board.grid, mask, None if mask[board.grid.index(start)] else start)


def kept_clear(board: Board, start: Cell, first_click: FirstClick | str | None) -> list[int]:
    """The indices that a first-click rule keeps free of mines."""
    rule = None if first_click is None else FirstClick(first_click)
    index = board.grid.index(start)
    if rule is FirstClick.UNSAFE:
        return []
    opening = [index, *board.grid.around(index)]
    room = board.grid.size - len(opening)
    if rule is FirstClick.OPENING and board.mine_total > room:
        raise BoardError(
            f"{board} is too full for an opening at {cell_name(start)}, "
            f"which leaves room for {room:,} mines"
        )
    return [index] if rule is FirstClick.SAFE or board.mine_total > room else opening


def series_seed(seed: Seed, number: int) -> Seed:
    """The seed of layout `number`, from 1, in a series: `SEED`, `SEED/2`, `SEED/3`."""
    return seed if seed is None or number == 1 else f"{seed}/{number}"
