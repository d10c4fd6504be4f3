"""`solve`: all that a position proves."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from heapq import nsmallest
from operator import truediv
from typing import Self

from sapper.core.cut import Cut, cut_text
from sapper.core.errors import ContradictionError, GaveUp
from sapper.core.game import Game, as_position
from sapper.core.grid import Cell
from sapper.core.notebook import ArrayLike, Drawn
from sapper.core.position import COVERED, DIGITS, FLAG, Position, with_cut
from sapper.core.position import MINE as MINE_SIGN
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.count import Count, prove_all
from sapper.solver.counting.knowledge import MINE, OPEN, SAFE, UNKNOWN, ClashError, Knowledge
from sapper.solver.counting.margin import Margin
from sapper.solver.explaining.conflict import Conflict, find_conflict

_STEPS_TO_FIT = 100_000


@dataclass(frozen=True, repr=False)
class Analysis(Drawn, ArrayLike):
    """The exact answer for a position. When no layout fits, `conflict` says why.

    Risks between 0 and 1 are known only for a whole board with its `mine_total`, and are else None.
    With a cut, so is the count of layouts.
    """

    position: Position
    layouts: int | None  #: How many layouts fit.
    safe: frozenset[Cell] = frozenset()  #: The covered cells that are a mine in none of them.
    mines: frozenset[Cell] = frozenset()  #: The cells that are a mine in all of them.
    conflict: Conflict | None = None
    _state: bytes = b""
    _edge_odds: dict[int, tuple[int, int]] = field(default_factory=dict, compare=False)
    _loose_odds: tuple[int, int] = field(default=(0, 1), compare=False)

    def __repr__(self) -> str:
        if self.layouts is None:
            extent = f"cut {cut_text(self.cut)}"
        else:
            extent = f"{self.layouts if self.layouts < 10**20 else 'over 10**20'} layouts"
        return f"<Analysis: {extent}, {len(self.safe)} safe, {len(self.mines)} mines>"

    @property
    def cut(self) -> Cut:
        """The edges beyond which the board goes on."""
        return self.position.cut

    @property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on cells that are provably safe."""
        return self.position.flags & self.safe

    def probability(self, cell: Cell | str) -> Fraction | None:
        """The exact chance that a cell is a mine; 0 for an open one."""
        index = self.position.grid.index(cell)
        self._require_layout()
        if self._state[index] == UNKNOWN:
            odds = self._edge_odds.get(index, self._loose_odds)
            return Fraction(*odds) if has_risks(self.position) else None
        return Fraction(self._state[index] == MINE)

    def risk(self, cell: Cell | str) -> float | None:
        """`probability` as a float, which is far cheaper on a large board."""
        index = self.position.grid.index(cell)
        risk = self._risks[index]
        return 0.0 if self._state[index] == OPEN else risk

    @property
    def risks(self) -> list[list[float | None]]:
        """Every cell's `risk`, as a list of rows; None for an open cell too."""
        grid, risks = self.position.grid, self._risks
        return [risks[start : start + grid.width] for start in range(0, grid.size, grid.width)]

    def tolist(self) -> list[list[float | None]]:
        """Return `risks`, as layouts and positions have `tolist` for their rows."""
        return self.risks

    def least_risky(self, count: int) -> list[Cell]:
        """Return so many of the undecided cells: those that are a mine in the fewest layouts."""
        edge = {index: truediv(*odds) for index, odds in self._edge_odds.items()}
        loose = truediv(*self._loose_odds)
        undecided = (index for index, state in enumerate(self._state) if state == UNKNOWN)
        indices = nsmallest(count, undecided, key=lambda index: edge.get(index, loose))
        return list(map(self.position.grid.cell, indices))

    def leaving_out(self, cells: Collection[Cell | str]) -> Self:
        """Return a copy that says no more of these cells than of open ones."""
        if not cells:
            return self
        state, indices = bytearray(self._state), set(map(self.position.grid.index, cells))
        for index in indices:
            state[index] = OPEN
        odds = {index: odds for index, odds in self._edge_odds.items() if index not in indices}
        left_out = self.position.grid.cells(indices)
        safe, mines = self.safe - left_out, self.mines - left_out
        return replace(self, safe=safe, mines=mines, _state=bytes(state), _edge_odds=odds)

    @cached_property
    def _risks(self) -> list[float | None]:
        self._require_layout()
        known = has_risks(self.position)
        loose = truediv(*self._loose_odds) if known else None
        risks = list(map({UNKNOWN: loose, SAFE: 0.0, MINE: 1.0}.get, self._state))
        if known:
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
    cut: str | Iterable[str] | None = None,
) -> Analysis:
    """Count the layouts that fit a position, and find each cell's chance of being a mine.

    A flag is only a belief, so its cell counts as covered unless `trust_flags`. Raises `GaveUp`,
    with what was proved by then, after `timeout` seconds or on nearing 1 GB of memory.

    Where the position is cut, only what holds whatever lies beyond is proved, and the mine total
    is not used. `cut` overrules the position's own: `"all"`, `"none"`, or such as `"top,left"`.
    """
    return analyse(with_cut(as_position(position), cut), Budget(seconds=timeout), trust_flags)


def analyse(position: Position, budget: Budget, trust_flags: bool = False) -> Analysis:
    """Do as `solve` does, within a budget."""
    margin = Margin(position.grid, position.cut)
    facts = margin.around(with_flags_trusted(position) if trust_flags else position)
    knowledge = Knowledge.before_reading(facts)
    try:
        knowledge.read_position(facts, budget)
        count = prove_all(knowledge, budget, {})
        if not count.distribution.fits:
            return Analysis(position, 0, conflict=find_conflict(facts, None, budget, margin))
    except ClashError as clash:
        conflict = find_conflict(facts, clash.index, budget, margin)
        return Analysis(position, 0, conflict=conflict)
    except GaveUp as stop:
        stop.safe, stop.mines = map(margin.seen, _certain(knowledge))
        stop.cut = position.cut
        raise stop.with_traceback(None) from None  # The frames hold the count's memory.
    return _counted(position, count, margin)


def _counted(position: Position, count: Count, margin: Margin) -> Analysis:
    """The analysis of a position, from the count of it and its margin."""
    knowledge = count.knowledge
    state = bytes(knowledge.state)
    edge_odds = {cell: odds[1:] for odds in count.odds for cell in odds[0]}
    if position.cut:
        state, edge_odds = margin.seen_bytes(state), margin.seen_by_index(edge_odds)
    safe, mines = map(margin.seen, _certain(knowledge))
    return Analysis(
        position,
        None if position.cut else count.distribution.layouts,
        safe,
        mines,
        _state=state,
        _edge_odds=edge_odds,
        _loose_odds=count.distribution.loose_odds,
    )


def fits(position: Position) -> bool:
    """Whether some layout fits. It is also True if finding out would take too long."""
    position = Margin(position.grid, position.cut).around(position)
    # Each number by itself first, a byte each in a long integer. A byte's top bit is set before a
    # subtraction, and survives it unless the result is negative.
    ones = int.from_bytes(position.mask(DIGITS))
    numbers, tops = int.from_bytes(position.signs.encode()) & ones * 0x0F, ones * 0x80
    least, most = (
        int.from_bytes(position.grid.count_around(position.mask(signs))) & ones * 0x0F
        for signs in (MINE_SIGN, COVERED + FLAG + MINE_SIGN)
    )
    if (tops + numbers - least) & (tops + most - numbers) & tops != tops:
        return False
    budget = Budget(steps=_STEPS_TO_FIT)
    try:
        return Count(Knowledge.of(position, budget), budget).distribution.fits
    except ClashError:
        return False
    except GaveUp:
        return True


def has_risks(position: Position) -> bool:
    """Whether an undecided cell's risk can be known: it takes the whole board and its total."""
    return position.mine_total is not None and not position.cut


def with_flags_trusted(position: Position) -> Position:
    """The position with every flag as a known mine."""
    return replace(position, signs=position.signs.replace(FLAG, MINE_SIGN))


def _certain(knowledge: Knowledge) -> tuple[frozenset[Cell], frozenset[Cell]]:
    return knowledge.grid.cells(knowledge.where(SAFE)), knowledge.grid.cells(knowledge.where(MINE))
