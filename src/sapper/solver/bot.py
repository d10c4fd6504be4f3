"""The bot: open what is safe, and guess well when nothing is."""

from sapper.core.errors import ContradictionError, GaveUp, MoveError
from sapper.core.game import Game, as_position
from sapper.core.grid import Cell
from sapper.core.position import Position
from sapper.solver.analysis import analyse
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Cache, Count
from sapper.solver.counting.knowledge import OPEN, UNKNOWN, ClashError, Knowledge
from sapper.solver.guessing.choice import Guesser, best_guess, rough_guess, safest_guess

COUNT_STEPS = 3_000_000
# Games from the same first cell keep meeting the same early positions, so those guesses are cached.
_EARLY_OPEN = 12  # The most open cells that an early position has.
_EARLY_SIZE = 1000  # The largest board, in cells.
_EARLY_KEPT = 20_000  # The most guesses in the cache.
#: A cache of guesses, since many games begin with the same few positions.
early_guesses: dict[object, int] = {}


class Bot:
    """A player that keeps what it has worked out. It learns only the numbers that it is told."""

    def __init__(self, knowledge: Knowledge, guess: Guesser) -> None:
        self.knowledge = knowledge
        self._guess = guess
        self._cache: Cache = {}

    def choose(self) -> int:
        """The cell to open next."""
        knowledge = self.knowledge
        while True:
            while knowledge.safe:
                cell = knowledge.safe.pop()
                if knowledge.state[cell] != OPEN:
                    return cell
            knowledge.compare_until_safe()
            if not knowledge.safe and (guess := self._count()) is not None:
                return guess

    def _count(self) -> int | None:
        """Count, and return a guess; or None if the count proved cells, so that none is needed."""
        knowledge = self.knowledge
        if UNKNOWN not in knowledge.state:
            raise MoveError("no cell is left to open")
        try:
            count = Count(knowledge, Budget(steps=COUNT_STEPS), self._cache)
            if not count.distribution.fits:
                raise ClashError(0)
            if count.settle():
                return None
        except GaveUp:
            return rough_guess(knowledge)
        return self._cached_guess(count)

    def _cached_guess(self, count: Count) -> int:
        knowledge = self.knowledge
        if knowledge.grid.size > _EARLY_SIZE or knowledge.state.count(OPEN) > _EARLY_OPEN:
            return self._guess(count)
        needs = frozenset(knowledge.needs.items())
        key = self._guess, knowledge.grid, knowledge.mine_total, bytes(knowledge.state), needs
        if (guess := early_guesses.get(key)) is None:
            guess = self._guess(count)
            if len(early_guesses) < _EARLY_KEPT:
                early_guesses[key] = guess
        return guess


def best_move(position: Position | Game | str) -> Cell:
    """The cell that the bot would open next: a safe one, or else the best guess.

    It ignores flags. Its effort is limited in steps and not in time, so the same position always
    gives the same cell. If the position is too hard to count, it guesses from single numbers.
    Where the position is cut, it is a cell in view that is safe whatever lies beyond, if any is.
    """
    return _move(as_position(position), best_guess)


def safest_move(position: Position | Game | str) -> Cell:
    """A safe cell, or else the one that is least likely to be a mine."""
    return _move(as_position(position), safest_guess)


def _move(position: Position, guess: Guesser) -> Cell:
    if position.cut:
        return _move_in_view(position)
    knowledge = Knowledge.of(position, Budget())
    if not 0 <= (knowledge.mines_left or 0) <= knowledge.state.count(UNKNOWN):
        raise ClashError(0)
    return position.grid.cell(Bot(knowledge, guess).choose())


def _move_in_view(position: Position) -> Cell:
    """Return the move for a part of a board, where there are no risks to look ahead with."""
    try:
        analysis = analyse(position, Budget(steps=COUNT_STEPS))
    except GaveUp as stop:
        choices = stop.safe or position.covered - stop.mines
    else:
        if analysis.conflict:
            raise ContradictionError(analysis.conflict.text)
        choices = analysis.safe or frozenset(analysis.least_risky(1))
    if not choices:
        raise MoveError("no cell is left to open")
    return min(choices)
