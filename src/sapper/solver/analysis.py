"""`solve`: all that a position proves."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from operator import truediv

from sapper.core.errors import ContradictionError, GaveUp
from sapper.core.game import Game, as_position
from sapper.core.grid import Cell
from sapper.core.position import FLAG, Position
from sapper.core.position import MINE as MINE_SIGN
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.count import prove_all
from sapper.solver.counting.knowledge import MINE, SAFE, UNKNOWN, ClashError, Knowledge
from sapper.solver.explaining.conflict import Conflict, find_conflict


@dataclass(frozen=True, repr=False)
class Analysis:
    """The exact answer for a position. When no layout fits, `conflict` says why."""

    position: Position
    layouts: int  #: How many layouts fit.
    safe: frozenset[Cell] = frozenset()  #: The covered cells that are a mine in none of them.
    mines: frozenset[Cell] = frozenset()  #: The cells that are a mine in all of them.
    conflict: Conflict | None = None
    _state: bytes = b""
    _edge_odds: dict[int, tuple[int, int]] = field(default_factory=dict, compare=False)
    _loose_odds: tuple[int, int] = field(default=(0, 1), compare=False)

    def __repr__(self) -> str:
        layouts = self.layouts if self.layouts < 10**20 else "over 10**20"
        return f"<Analysis: {layouts} layouts, {len(self.safe)} safe, {len(self.mines)} mines>"

    @property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on cells that are provably safe."""
        return self.position.flags & self.safe

    def probability(self, cell: Cell) -> Fraction:
        """The exact chance that a cell is a mine; 0 for an open one."""
        index = self.position.grid.index(cell)
        self._require_layout()
        if self._state[index] == UNKNOWN:
            return Fraction(*self._edge_odds.get(index, self._loose_odds))
        return Fraction(self._state[index] == MINE)

    def risk(self, cell: Cell) -> float:
        """`probability` as a float, which is far cheaper on a large board."""
        return self._risks[self.position.grid.index(cell)] or 0.0

    @property
    def risks(self) -> list[list[float | None]]:
        """Every cell's `risk`, as a list of rows; None for an open cell."""
        grid, risks = self.position.grid, self._risks
        return [risks[start : start + grid.width] for start in range(0, grid.size, grid.width)]

    @cached_property
    def _risks(self) -> list[float | None]:
        self._require_layout()
        by_state = {UNKNOWN: truediv(*self._loose_odds), SAFE: 0.0, MINE: 1.0}
        risks = list(map(by_state.get, self._state))
        for index, odds in self._edge_odds.items():
            risks[index] = truediv(*odds)
        return risks

    def _require_layout(self) -> None:
        if self.conflict:
            raise ContradictionError(self.conflict.text)


def solve(
    position: Position | Game | str,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Analysis:
    """Count the layouts that fit a position, and find each cell's chance of being a mine.

    A flag is only a belief, so its cell counts as covered unless `trust_flags`. Raises `GaveUp`,
    with what was proved by then, after `timeout` seconds or on nearing 1 GB of memory.
    """
    position, budget = as_position(position), Budget(seconds=timeout)
    facts = with_flags_trusted(position) if trust_flags else position
    knowledge = Knowledge.before_reading(facts)
    try:
        knowledge.read_position(facts, budget)
        count = prove_all(knowledge, budget, {})
        if not count.distribution.fits:
            return Analysis(position, 0, conflict=find_conflict(facts, None, budget))
    except ClashError as clash:
        return Analysis(position, 0, conflict=find_conflict(facts, clash.index, budget))
    except GaveUp as stop:
        stop.safe, stop.mines = _certain(knowledge)
        raise stop.with_traceback(None) from None  # The frames hold the count's memory.
    return Analysis(
        position,
        count.distribution.layouts,
        *_certain(knowledge),
        _state=bytes(knowledge.state),
        _edge_odds={cell: odds[1:] for odds in count.odds for cell in odds[0]},
        _loose_odds=count.distribution.loose_odds,
    )


def with_flags_trusted(position: Position) -> Position:
    """The position with every flag as a known mine."""
    return replace(position, signs=position.signs.replace(FLAG, MINE_SIGN))


def _certain(knowledge: Knowledge) -> tuple[frozenset[Cell], frozenset[Cell]]:
    return knowledge.grid.cells(knowledge.where(SAFE)), knowledge.grid.cells(knowledge.where(MINE))
