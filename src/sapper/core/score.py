"""Measures of a layout: 3BV, ZiNi, openings and islands."""

from heapq import heapify, heappop, heappush
from itertools import compress

from sapper.core.grid import Grid

#: In seconds. No game's clock is finer, so a game that took less has no rates.
SHORTEST_TIME = 0.001

_IS_ZERO = bytes(sign == ord("0") for sign in range(256))
_IS_NUMBER = bytes(sign in b"12345678" for sign in range(256))
_IS_NONE = bytes(count == 0 for count in range(256))


def bbbv_solved(grid: Grid, labels: bytes, signs: bytes) -> int:
    """Return how much of a layout's 3BV is done, given its labels and a position's signs.

    3BV counts each opening once, and each number that no opening reaches.
    """
    zeros = bytearray(labels.translate(_IS_ZERO))
    solved = _lone_numbers(grid, bytes(zeros), signs).count(1)
    # `_groups` would hold all of an opening's cells at once, and there can be millions.
    (places, strides), first = grid.strides, zeros.find(1)
    while first >= 0:
        zeros[first], edge, whole = 0, [first], True
        while edge:
            index = edge.pop()
            whole = whole and signs[index] == labels[index]
            for stride in strides[places[index]]:
                if zeros[index + stride]:
                    zeros[index + stride] = 0
                    edge.append(index + stride)
        solved += whole
        first = zeros.find(1, first)
    return solved


def openings_and_islands(grid: Grid, labels: bytes) -> tuple[int, int]:
    """Count a layout's groups of zeros, and its groups of numbers that border no zero."""
    zeros = labels.translate(_IS_ZERO)
    return len(_groups(grid, zeros)), len(_groups(grid, _lone_numbers(grid, zeros, labels)))


def bbbv_units(grid: Grid, labels: bytes) -> list[list[int]]:
    """Return the cells of each unit of 3BV, which is solved once they are all open."""
    zeros = labels.translate(_IS_ZERO)
    lone = compress(range(grid.size), _lone_numbers(grid, zeros, labels))
    return [*_groups(grid, zeros), *([index] for index in lone)]


def zini(grid: Grid, labels: bytes) -> int:
    """Return greedy ZiNi: an estimate of the fewest clicks that clear a layout, with chords.

    It keeps making the chord that saves the most clicks, with the flags that this needs. If every
    chord would cost clicks, it opens one unit of 3BV. Ties go to the first cell, column by column.
    """
    board = _ZiniBoard(grid, labels)
    by_column = (i for col in range(grid.width) for i in range(col, grid.size, grid.width))
    clicks = 0
    for cell in filter(board.units.__contains__, by_column):
        while not board.done[cell]:
            best = board.best_chord()
            clicks += board.open(cell) if best is None else board.chord(best)
    return clicks


class _ZiniBoard:
    """A layout being cleared, with the clicks that a chord at each number would now save."""

    def __init__(self, grid: Grid, labels: bytes) -> None:
        self._grid, self._labels = grid, labels
        self.done = bytearray(grid.size)  #: 1 for a cell that is open or flagged.
        #: For each cell that solves a unit of 3BV: the cells that it opens, and the cells from
        #: which a chord would solve that unit.
        self.units: dict[int, tuple[list[int], list[int]]] = {}
        is_zero = labels.translate(_IS_ZERO)
        lone = _lone_numbers(grid, is_zero, labels)
        for cell in compress(range(grid.size), lone):
            self.units[cell] = [cell], [cell, *grid.around(cell)]
        # A chord costs its flags, a click to open the number, and a click of its own.
        near = zip(lone, grid.count_around(lone), labels, strict=True)
        self._savings = [own + others - (label - ord("0")) - 2 for own, others, label in near]
        for zeros in _groups(grid, is_zero):
            opening = list({other for cell in zeros for other in grid.around(cell)}.union(zeros))
            self.units |= dict.fromkeys(zeros, (opening, opening))
            for cell in opening:
                self._savings[cell] += 1
        self._is_number = labels.translate(_IS_NUMBER)
        numbers = compress(range(grid.size), self._is_number)
        self._heap = [self._entry(cell) for cell in numbers if self._savings[cell] >= 0]
        heapify(self._heap)

    def best_chord(self) -> int | None:
        """Return the number whose chord saves the most; None if every chord would cost clicks."""
        while self._heap:
            cost, _, cell = heappop(self._heap)
            if -cost == self._savings[cell]:
                return cell
            self._queue(cell)  # Its saving has changed since it was queued.
        return None

    def open(self, cell: int) -> int:
        """Open a safe cell, and return the clicks that this took."""
        if self.done[cell]:
            return 0
        opened, chords = self.units.get(cell, ([cell], []))
        for other in chords:
            self._savings[other] -= 1
        for other in opened:
            if not self.done[other]:
                self.done[other] = 1
                self._savings[other] += 1
                self._queue(other)
        return 1

    def chord(self, cell: int) -> int:
        """Open a number, flag its mines and chord it. Return the clicks that this took."""
        clicks = self.open(cell) + 1
        for other in self._grid.around(cell):
            if self._labels[other] != ord("*"):
                self.open(other)
            elif not self.done[other]:
                self.done[other] = 1
                clicks += 1
                for number in self._grid.around(other):
                    self._savings[number] += 1
                    self._queue(number)
        return clicks

    def _queue(self, cell: int) -> None:
        if self._savings[cell] >= 0 and self._is_number[cell]:
            heappush(self._heap, self._entry(cell))

    def _entry(self, cell: int) -> tuple[int, int, int]:
        return -self._savings[cell], cell % self._grid.width, cell


def _lone_numbers(grid: Grid, zeros: bytes, signs: bytes) -> bytes:
    """Return a mask of the numbers in `signs` that border no zero, so that no opening has them."""
    apart = grid.count_around(zeros).translate(_IS_NONE)
    both = int.from_bytes(apart) & int.from_bytes(signs.translate(_IS_NUMBER))
    return both.to_bytes(grid.size)


def _groups(grid: Grid, mask: bytes) -> list[list[int]]:
    """Return the cells of a mask in groups that are joined by neighbours."""
    left, groups, (places, strides) = bytearray(mask), [], grid.strides
    first = left.find(1)
    while first >= 0:
        left[first], group = 0, [first]
        for index in group:  # It grows as the loop runs.
            for stride in strides[places[index]]:
                if left[index + stride]:
                    left[index + stride] = 0
                    group.append(index + stride)  # pylint: disable=modified-iterating-list
        groups.append(group)
        first = left.find(1, first)
    return groups


def pace(bbbv: int, seconds: float) -> float | None:
    """Return 3BV for each second; None for a game that took no time."""
    return bbbv / seconds if seconds >= SHORTEST_TIME else None
