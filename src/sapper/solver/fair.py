"""The fair game, in which luck plays no part, and the uniform drawing of layouts under it.

A forced guess is safe, and any other is a mine. Where the layout disagrees with that, it is
redrawn uniformly from those that agree and fit all that was ever shown. One that agrees is kept,
which is just as uniform, and means that the last layout replays the whole game without a redraw.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import Self

from sapper.core.board import Board
from sapper.core.cut import name_edges
from sapper.core.dealing import Dealer, Dice, Seed, seed_text
from sapper.core.errors import ContradictionError, GaveUp, LayoutError, PositionError
from sapper.core.game import Changed, Game, as_position
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.position import COVERED, Position
from sapper.core.replay import Verdict
from sapper.solver.analysis import solve
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.count import Cache, Count, prove_all
from sapper.solver.counting.knowledge import MINE, OPEN, SAFE, UNKNOWN, Knowledge
from sapper.solver.dealer import make_dealer
from sapper.solver.sealed import is_sealed

# In steps, so that a game replays the same on every machine.
COUNT_STEPS = 3_000_000


def sample(
    position: Position | Game | str, seed: Seed = None, timeout: float | None = DEFAULT_TIMEOUT
) -> Layout:
    """Return a layout drawn uniformly from all that fit a position. Flags count for nothing."""
    position, dice, budget = as_position(position), Dice(seed), Budget(seconds=timeout)
    if position.cut:
        edges = name_edges(position.cut)
        raise PositionError(f"a layout is of a whole board, and this position is cut at {edges}")
    analysis = solve(position, timeout=timeout)
    if analysis.conflict:
        raise ContradictionError(analysis.conflict.text)
    if len(analysis.mines) == position.grid.size:
        raise LayoutError("every cell is a mine: a layout needs a safe one")
    knowledge = Knowledge.of(position, budget)
    knowledge.compare_pairs(budget)
    count = Count(knowledge, budget)
    while len(mines := count.draw_mines(dice, budget)) == position.grid.size:
        pass  # With no mine total, one filling is all mines, and that is no layout.
    return Layout.from_mask(position.grid, _mask(position.grid, mines))


def fair_game(board: Board | str, seed: Seed = None) -> "FairGame":
    """Return a new game under the fair rule. Its first cell is an opening, if there is room."""
    text = seed_text(seed)
    return FairGame.dealt_by(board, make_dealer(text), text)


class FairGame(Game):
    """A game whose layout is redrawn during play. What an undone move showed stays known."""

    #: How each cell was judged that the last open or chord opened, short of a flood.
    verdicts: dict[int, Verdict]
    _seed: str | None
    _knowledge: Knowledge
    _cache: Cache
    _revealed: bool  # A loss has shown the layout, which is fixed from then on.

    @classmethod
    def dealt_by(cls, board: Board | str, dealer: Dealer, seed: str | None) -> Self:
        """Return a game whose first layout comes from `dealer`, and its later ones from `seed`."""
        game = cls.new(board, dealer)
        vars(game).update(_seed=seed)
        return game

    def _begin(self, board: Board, layout: Layout | None, dealer: Dealer) -> None:
        knowledge = Knowledge(board.grid, board.mine_total)
        super()._begin(board, layout, dealer)
        self._knowledge, self._cache = knowledge, {}
        self.verdicts, self._seed, self._revealed = {}, None, False

    def copy(self) -> Self:
        twin = super().copy()
        vars(twin).update(_knowledge=self._knowledge.copy(), _cache=self._cache.copy())
        return twin

    __copy__ = copy

    @property
    def seen(self) -> Position:
        signs, labels = self._signs.copy(), self._layout.labels if self._layout else b""
        for index in self._knowledge.where(OPEN):
            signs[index] = labels[index]
        return Position(self.grid, signs.decode(), self.board.mine_total)

    def undo(self) -> Changed:
        """Take back the last move, if any. The layout stays, even if that move dealt it."""
        layout, changed = self._layout, super().undo()
        self._layout, self.verdicts = layout, {}
        return changed

    def _flood(self, labels: bytes, targets: list[int]) -> Sequence[int]:
        opened, exploded, self.verdicts = array("I"), list[int](), {}
        for index in sorted(targets):
            if self._signs[index] == ord(COVERED):  # An earlier cell's flood may have opened it.
                if not self._revealed and OPEN in self._knowledge.state:
                    self.verdicts[index] = self._apply_rule(index)
                labels = self.deal(self.grid.middle).labels
                opened.extend(fresh := super()._flood(labels, [index]))
                exploded += self._exploded
                self._revealed = self._revealed or bool(exploded)
                for cell in () if self._revealed else fresh:
                    if self._knowledge.state[cell] != OPEN:
                        self._knowledge.reveal(cell, labels[cell] - ord("0"))
        self._exploded = exploded
        return opened

    def _apply_rule(self, index: int) -> Verdict:
        """Judge a cell that is about to be opened, and make the layout agree."""
        knowledge, budget = self._knowledge, Budget(steps=COUNT_STEPS)
        try:
            knowledge.compare_pairs(budget)
            if knowledge.state[index] == UNKNOWN:
                count = prove_all(knowledge, budget, self._cache)
                self._cache = {part.constraints: part for part in count.parts}
                if knowledge.state[index] == UNKNOWN:
                    forced = is_sealed(count, index)
                    self._redraw(index, SAFE if forced else MINE, budget)
                    return Verdict.FORCED_GUESS if forced else Verdict.NEEDLESS_GUESS
        except GaveUp:
            if knowledge.state[index] == UNKNOWN:
                return Verdict.UNKNOWN
        return Verdict.BLUNDER if knowledge.state[index] == MINE else Verdict.SAFE

    def _redraw(self, index: int, state: int, budget: Budget) -> None:
        layout = self.deal(self.grid.middle)
        if layout.mask[index] != (state == MINE):
            knowledge = self._knowledge.copy()
            knowledge.settle([index], state)
            knowledge.compare_pairs(budget)
            dice = Dice(
                None if self._seed is None else f"{self._seed}/{knowledge.state.count(OPEN)} open"
            )
            mines = Count(knowledge, budget, dict(self._cache)).draw_mines(dice, budget)
            self._layout = Layout.from_mask(self.grid, _mask(self.grid, mines), layout.start)


def _mask(grid: Grid, mines: Iterable[int]) -> bytearray:
    mask = bytearray(grid.size)
    for index in mines:
        mask[index] = 1
    return mask
