"""The supply of fresh puzzles. The worker finds the next one while the player solves this one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil

from sapper.core.board import Board
from sapper.core.dealing import Dice, Level
from sapper.play.host import Job, Worker
from sapper.play.training.rating import nearest_rung
from sapper.solver.puzzles.fresh import Fresh, puzzle_near, stock
from sapper.solver.puzzles.games import BOARDS
from sapper.solver.puzzles.puzzle import Puzzle, PuzzleKind

_AMPLE_STOCK = 60  # A kind with fewer puzzles comes up less often, or one would soon know them.
_PER_REPEAT = 30  # So does a pattern that has begun to run out of cores.


class Supply:
    """Serves puzzles of some kinds near a rating. It avoids the cores that it has served."""

    def __init__(self, kinds: Sequence[PuzzleKind], dice: Dice, worker: Worker) -> None:
        self.weakness: Mapping[str, float] = {}  #: How much to favour each pattern; by default 1.
        # In an easy count any cell is right, so it comes only when it is asked for.
        self._kinds = [kind for kind in kinds if kind != (Level.EASY, "counting")] or kinds
        self._dice = dice
        self.repeats = Counter[str]()  #: How often the worker found no new core, by pattern.
        self._seen = set[str]()
        self._next: Job[Fresh] = Job(worker)

    def prepare(self, aim: float) -> None:
        """Have the worker look for a puzzle, unless one is ready or on its way."""
        if not (self._next.running or self._next.result):
            self._next.start(self._work(aim, choosy=True))

    def take(self, aim: float) -> Puzzle:
        """Return the puzzle that is ready; or else the first that is found, which takes a blink."""
        if fresh := self._next.result:
            self.repeats[fresh.puzzle.pattern] += fresh.core in self._seen
            self._next.cancel()
        else:
            fresh = self._work(aim, choosy=False)()
        self._seen.add(fresh.core)
        return fresh.puzzle

    def close(self) -> None:
        """Drop the next puzzle."""
        self._next.cancel()

    def _work(self, aim: float, *, choosy: bool) -> Callable[[], Fresh]:
        level, size = nearest_rung(aim, dict.fromkeys(kind.level for kind in self._kinds))
        kinds, board = [kind for kind in self._kinds if kind.level is level], BOARDS[size]
        weights = [self._weight(kind, board) for kind in kinds]
        kind, seed = kinds[self._dice.weighted(weights)], self._dice.exactly_below(2**64)
        return partial(puzzle_near, aim if choosy else None, kind, board, seed, set(self._seen))

    def _weight(self, kind: PuzzleKind, board: Board) -> int:
        weight = self.weakness.get(kind.pattern, 1) * min(stock(kind, board), _AMPLE_STOCK)
        return ceil(1_000 * weight / (1 + _PER_REPEAT * self.repeats[kind.pattern] ** 2))
