"""What is known of each cell, kept up to date by the deductions that need no counting.

Throughout the solver a cell is its index, and a *clue* is an open cell whose number is not yet
accounted for: so many mines are still needed among its unknown neighbours.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, Protocol, Self, TypeAlias

from sapper.core.errors import ContradictionError
from sapper.core.grid import SOLVER_LIMIT, Grid
from sapper.core.position import COVERED, DIGITS, FLAG, Position
from sapper.core.position import MINE as MINE_SIGN
from sapper.core.position import OPEN as OPEN_SIGN
from sapper.solver.budget import Budget
from sapper.solver.counting.margin import OuterGrid

UNKNOWN, SAFE, MINE, OPEN = range(4)

#: A clue's unknown neighbours, and how many of them are mines.
Constraint: TypeAlias = tuple[frozenset[int], int]
#: Constraints that are joined by shared cells, in order of distance from the first.
Component: TypeAlias = tuple[Constraint, ...]

_STATES = bytes.maketrans(
    (COVERED + FLAG + MINE_SIGN + OPEN_SIGN + DIGITS).encode(),
    bytes([UNKNOWN, UNKNOWN, MINE] + [OPEN] * 10),
)
_NUMBERS = bytes.maketrans(DIGITS.encode(), bytes(range(9)))
_IS_ZERO = b"\1".ljust(256, b"\0")
_LARGEST_TABLE, _RECENT_CELLS = 20_000, 8_000


class ClashError(ContradictionError):
    """What is known contradicts itself, at or near the cell `index`."""

    def __init__(self, index: int) -> None:
        super().__init__("no layout fits this position")
        self.index = index


class Neighbours(Protocol):
    """`Grid.around`, by subscript."""

    def __getitem__(self, index: int, /) -> Sequence[int]: ...


class _Computed(dict[int, tuple[int, ...]]):
    """Works neighbours out on demand, and keeps the latest: the next are mostly close by."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._kinds, self._strides = grid.strides

    def __missing__(self, index: int) -> tuple[int, ...]:
        if len(self) >= _RECENT_CELLS:
            self.clear()
        self[index] = cells = tuple(map(index.__add__, self._strides[self._kinds[index]]))
        return cells


@lru_cache(maxsize=8)
def neighbours(grid: Grid) -> Neighbours:
    """Each cell's neighbours: looked up on a small grid, and worked out on a large one."""
    if grid.size > _LARGEST_TABLE:
        return _Computed(grid)
    return [tuple(grid.around(index)) for index in range(grid.size)]


class Knowledge:
    """The state of each cell, and the clues. Whatever one number proves is applied at once."""

    def __init__(self, grid: Grid, mine_total: int | None, state: bytes | None = None) -> None:
        if not isinstance(grid, OuterGrid):
            SOLVER_LIMIT.check(grid.width, grid.height)
        self.grid = grid
        self.around = neighbours(grid)
        self.state = bytearray(grid.size if state is None else state)
        self.mine_total = mine_total
        self.clues: dict[int, set[int]] = {}  #: Each clue's unknown neighbours.
        self.needs: dict[int, int] = {}  #: How many of them are mines: never none, never all.
        self.safe: list[int] = []  #: Cells proved safe, for the caller to take and open.
        self.mines_settled = 0  #: How many cells `settle` has marked as mines.
        self.unpaired: set[int] = set()  #: Clues that changed since they were last compared.

    @classmethod
    def before_reading(cls, position: Position) -> Self:
        """Which cells of a position are open and which are known mines, but no number yet."""
        return cls(position.grid, position.mine_total, position.signs.encode().translate(_STATES))

    @classmethod
    def of(cls, position: Position, budget: Budget) -> Self:
        """All that single numbers prove in a position."""
        knowledge = cls.before_reading(position)
        knowledge.read_position(position, budget)
        return knowledge

    def copy(self) -> Self:
        """Return knowledge that can learn more without changing this."""
        twin = copy(self)
        twin.state, twin.needs, twin.safe = self.state.copy(), self.needs.copy(), self.safe.copy()
        twin.clues = {clue: cells.copy() for clue, cells in self.clues.items()}
        twin.unpaired = self.unpaired.copy()
        return twin

    def read_position(self, position: Position, budget: Budget) -> None:
        """Take in every number of the position that this began from.

        Most of a real board is mines beside a number that has no other covered neighbour. Those
        are found for all cells at once, which leaves few numbers to read one by one.
        """
        grid = self.grid
        hidden = grid.count_around(position.mask(COVERED + FLAG + MINE_SIGN))
        full = _is_zero(_long(hidden) ^ _long(_numbers(position)), grid) & self._ones(OPEN)
        apart = _is_zero(_long(grid.count_around(full.to_bytes(grid.size))), grid)
        state = _long(self.state) + MINE * (self._ones(UNKNOWN) & ~apart)
        self.state[:] = state.to_bytes(grid.size)
        self.read(self.unsettled_numbers(position), budget)

    def unsettled_numbers(self, position: Position) -> dict[int, int]:
        """The numbers, by index, that touch an unknown cell or disagree with the known mines."""
        grid, numbers = self.grid, _numbers(position)
        astray = _long(numbers) ^ _long(grid.count_around(self._mask(MINE)))
        matter = (_long(self.unknown_counts()) | astray) & _long(position.mask(DIGITS)) * 0xFF
        return {i: numbers[i] for i in compress(range(grid.size), matter.to_bytes(grid.size))}

    def read(self, numbers: dict[int, int], budget: Budget) -> None:
        """Take in the numbers of cells that are open."""
        for done, (index, number) in enumerate(numbers.items()):
            if not done % 1024:
                budget.spend()
            self.reveal(index, number)

    @property
    def mines_left(self) -> int | None:
        """How many mines are among the unknown cells, if the total is known."""
        return None if self.mine_total is None else self.mine_total - self.state.count(MINE)

    def where(self, state: int) -> list[int]:
        """The cells in a state, in order."""
        return list(compress(range(len(self.state)), self._mask(state)))

    def unknown_counts(self) -> bytes:
        """For each cell, how many of its neighbours are unknown."""
        return self.grid.count_around(self._mask(UNKNOWN))

    def _mask(self, state: int) -> bytes:
        return bytes(self.state).translate(bytes(state) + b"\1" + bytes(255 - state))

    def _ones(self, state: int) -> int:
        return _long(self._mask(state))

    def reveal(self, index: int, number: int) -> None:
        """Take in the number of a cell that was opened."""
        state = self.state
        if state[index] == UNKNOWN:
            self.settle((index,), SAFE)
        state[index] = OPEN
        cells = set()
        for other in self.around[index]:
            if not (known := state[other]):
                cells.add(other)
            elif known == MINE:
                number -= 1
        if 0 < number < len(cells):
            self.clues[index], self.needs[index] = cells, number
            self.unpaired.add(index)
        elif number not in (0, len(cells)):
            raise ClashError(index)
        elif cells:
            self.settle(cells, MINE if number else SAFE)

    def settle(self, proved: Iterable[int], verdict: int) -> None:
        """Take in that some cells are all SAFE or all MINE, and follow single numbers on."""
        state, around, clues, needs = self.state, self.around, self.clues, self.needs
        pending = [(proved, verdict)]
        while pending:
            proved, verdict = pending.pop()
            mine = verdict == MINE
            for cell in proved:
                if state[cell]:
                    if (state[cell] == MINE) != mine:
                        raise ClashError(cell)
                    continue
                state[cell] = verdict
                if mine:
                    self.mines_settled += 1
                else:
                    self.safe.append(cell)
                for clue in around[cell]:
                    if clue in clues:
                        rest = clues[clue]
                        rest.remove(cell)
                        need = needs[clue] = needs[clue] - mine
                        if 0 < need < len(rest):
                            self.unpaired.add(clue)
                        else:
                            del clues[clue], needs[clue]
                            pending.append((rest, MINE if need else SAFE))

    def overlapping(self, clue: int) -> set[int]:
        """The clues that share an unknown cell with this one, itself included."""
        around, clues = self.around, self.clues
        return {other for cell in clues[clue] for other in around[cell] if other in clues}

    def compare_pairs(self, budget: Budget) -> None:
        """Apply all that two overlapping numbers prove."""
        while self.unpaired:
            budget.spend()
            self._compare(self.unpaired.pop())

    def compare_until_safe(self) -> None:
        """Compare pairs only until a cell is safe, as opening it will tell more for less."""
        while self.unpaired and not self.safe:
            self._compare(self.unpaired.pop())

    def _compare(self, clue: int) -> None:
        clues, needs = self.clues, self.needs
        if clue not in clues:
            return
        cells, need = clues[clue], needs[clue]
        for other in self.overlapping(clue):
            # If one needs as many more mines as it has cells of its own, those are all mines,
            # and the shared cells hold all that the other needs.
            excess = need - needs[other]
            more, less = (cells, clues[other]) if excess > 0 else (clues[other], cells)
            if not excess and less < more:
                more, less = less, more
            mines = more - less
            if len(mines) == abs(excess) and more != less:
                safe = less - more
                self.settle(mines, MINE)
                self.settle(safe, SAFE)
                self.unpaired.add(clue)
                return

    def components(self, budget: Budget) -> Iterator[Component]:
        """Yield the clues as constraints, in groups that share no cell.

        The order depends only on what is known, not on how it was learned.
        """
        return (self._constraints(group) for group in self._groups(self.clues, budget))

    def _groups(self, clues: Iterable[int], budget: Budget) -> Iterator[list[int]]:
        """Yield these clues in groups that are joined by shared cells, nearest first in each."""
        seen: set[int] = set()
        for first in sorted(clues):
            if first in seen:
                continue
            seen.add(first)
            group = [first]
            for clue in group:  # It grows as the loop runs.
                budget.spend()
                fresh = self.overlapping(clue) - seen
                seen |= fresh
                group += sorted(fresh)  # pylint: disable=modified-iterating-list
            yield group

    def _constraints(self, group: list[int]) -> Component:
        return tuple({(frozenset(self.clues[clue]), self.needs[clue]): None for clue in group})


class _KeptComponent(NamedTuple):
    clues: list[int]
    cells: set[int]
    component: Component


class GameKnowledge(Knowledge):
    """Knowledge that is counted again and again, so it regroups only the clues that changed."""

    _grouped: Sequence[_KeptComponent] = ()

    def components(self, budget: Budget) -> Iterator[Component]:
        state, clues = self.state.__getitem__, self.clues
        kept = [group for group in self._grouped if not any(map(state, group.cells))]
        changed = set(clues).difference(*[group.clues for group in kept])
        touched = set[int]().union(*map(clues.__getitem__, changed))
        kept = [group for group in kept if group.cells.isdisjoint(touched)]
        changed = set(clues).difference(*[group.clues for group in kept])
        for group in self._groups(changed, budget):
            cells = set[int]().union(*map(clues.__getitem__, group))
            kept.append(_KeptComponent(group, cells, self._constraints(group)))
        self._grouped = sorted(kept, key=lambda group: group.clues[0])
        return (group.component for group in self._grouped)


def _numbers(position: Position) -> bytes:
    return position.signs.encode().translate(_NUMBERS)


def _long(cells: bytes | bytearray) -> int:
    """Pack a byte for each cell into one integer, so that one operation works on every cell."""
    return int.from_bytes(cells)


def _is_zero(cells: int, grid: Grid) -> int:
    return _long(cells.to_bytes(grid.size).translate(_IS_ZERO))
