"""Games that are dealt by number and played by logic, for the positions that they pass through."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sapper.core.board import Board
from sapper.core.dealing import Dice, FirstClick, Level, deal
from sapper.core.errors import GaveUp
from sapper.core.layout import Layout
from sapper.core.position import COVERED, Position
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Cache, Count
from sapper.solver.counting.knowledge import OPEN, SAFE, UNKNOWN, Knowledge

#: The sizes of Beginner, Intermediate and Expert, all about as dense as Expert.
BOARDS = SMALL, MIDDLING, LARGE = tuple(map(Board.parse, ("9x9/18", "16x16/52", "30x16/99")))

_STEPS_FOR_A_GAME = 200_000
_ZERO = ord("0")


class Moment(NamedTuple):
    """A point in a game at which some cell is provably safe."""

    layout: Layout
    state: bytes  #: Of each cell, as `Knowledge` has it.
    #: `easy` or `medium` if so many numbers find a safe cell, and `hard` if more do.
    #: `evil` if it takes the mine total.
    tier: Level

    @property
    def position(self) -> Position:
        """What the player sees."""
        shown = zip(self.layout.labels.decode(), self.state, strict=True)
        signs = "".join(sign if state == OPEN else COVERED for sign, state in shown)
        return Position(self.layout.grid, signs, self.layout.mine_total)


def moments(board: Board, game: int) -> Iterator[Moment]:
    """Deal the game with this number, and yield its moments. They are the same on every machine.

    Each move opens all that the simplest means prove safe. Where nothing does, a guess is lucky.
    """
    grid = board.grid
    start = Dice(game).below(grid.size)
    layout = deal(board, grid.cell(start), f"puzzle {game}", FirstClick.OPENING)
    knowledge, budget = Knowledge(grid, board.mine_total), Budget(steps=_STEPS_FOR_A_GAME)
    cache: Cache = {}
    knowledge.settle([start], SAFE)
    with suppress(GaveUp):
        while knowledge.safe:
            _open_safe_cells(knowledge, layout.labels)
            if tier := _find_safe_cells(knowledge, budget, cache):
                yield Moment(layout, bytes(knowledge.state), tier)
            else:
                border = (cell for cells in knowledge.clues.values() for cell in cells)
                knowledge.settle(sorted(it for it in border if not layout.mask[it])[:1], SAFE)


def _open_safe_cells(knowledge: Knowledge, labels: bytes) -> None:
    """Open the cells that are known to be safe, and those that their zeros flood."""
    pending = knowledge.safe[:]
    while pending:
        if knowledge.state[cell := pending.pop()] != OPEN:
            knowledge.reveal(cell, labels[cell] - _ZERO)
            if labels[cell] == _ZERO:
                pending += knowledge.around[cell]
    knowledge.safe = [cell for cell in knowledge.safe if knowledge.state[cell] != OPEN]


def _find_safe_cells(knowledge: Knowledge, budget: Budget, cache: Cache) -> Level | None:
    """Prove cells safe by the simplest means, and return its tier; None if none can be."""
    if knowledge.safe:
        return Level.EASY
    knowledge.compare_pairs(Budget())
    if knowledge.safe:
        return Level.MEDIUM
    if UNKNOWN not in knowledge.state:
        return None
    count = Count(knowledge, budget, cache)
    local = any(verdict == SAFE for part in count.parts for _, verdict in part.certain)
    count.settle()
    return (Level.HARD if local else Level.EVIL) if knowledge.safe else None
