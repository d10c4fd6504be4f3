"""Putting components together under the mine total: the layouts, and each box's exact odds."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, compress
from math import comb, isqrt, prod
from operator import mul
from typing import TypeAlias

from sapper.solver.budget import Budget
from sapper.solver.tally import Tally

#: Cells, and the chance that any one of them is a mine, as numerator and denominator.
Odds: TypeAlias = tuple[tuple[int, ...], int, int]

_LONG = 24


class Count:  # pylint: disable=too-many-instance-attributes
    """All layouts: each component's arrangements, and the rest of the mines in the loose cells.

    A *loose* cell is an unknown one that no clue touches. With no mine total, it is free.
    """

    def __init__(
        self, tallies: list[Tally], loose: int, mines_left: int | None, budget: Budget
    ) -> None:
        self._budget = budget
        self._loose = loose
        # A component that always holds as many mines has the same odds whatever the others do.
        self._fixed = [tally for tally in tallies if len(tally.ways) == 1]
        self._varying = [tally for tally in tallies if len(tally.ways) > 1]
        self._levels = [[tally.ways for tally in self._varying] or [[1]]]
        while len(level := self._levels[-1]) > 1:
            pairs = zip(level[::2], level[1::2], strict=False)
            products = [_multiply(first, second, budget) for first, second in pairs]
            self._levels.append(products + level[len(level) & ~1 :])
        self._ways = level[0]
        self._spare = None if mines_left is None else mines_left - sum(t.least for t in tallies)
        self._weights = _weights(loose, self._spare, len(self._ways))
        self._total = sum(map(mul, self._ways, self._weights))
        self.fits = bool(self._total) and all(tally.ways[0] for tally in self._fixed)

    @cached_property
    def layouts(self) -> int:
        """How many layouts there are."""
        if not self.fits:
            return 0
        total = self._total * _product([tally.ways[0] for tally in self._fixed])
        if self._spare is None:
            return total << self._loose
        first = max(0, self._spare - self._loose)
        return total * _binomial(self._loose, self._spare - first) // self._weights[first]

    @property
    def loose_odds(self) -> tuple[int, int]:
        """The chance that a loose cell is a mine; certain, by convention, if there is none."""
        if not self._loose:
            return 1, 1
        if self._spare is None:
            return 1, 2
        left = range(self._spare, self._spare - len(self._ways), -1)
        return sum(map(mul, map(mul, self._ways, left), self._weights)), self._total * self._loose

    def odds(self) -> Iterator[Odds]:
        """The odds of every box. Some layout must fit."""
        for _, (ways,), boxes in self._fixed:
            for cells, (mined,) in boxes:
                yield cells, mined, ways * len(cells)
        for tally, weights in zip(self._varying, self._outer_weights(), strict=False):
            for cells, by_mines in tally.boxes:
                yield cells, sum(map(mul, by_mines, weights)), self._total * len(cells)

    def _outer_weights(self) -> list[list[int]]:
        """For each component and each number of its mines, the ways to fill all else."""
        weights = [self._weights]
        for level in self._levels[-2::-1]:
            weights = [
                _fold(weights[place // 2], level[place ^ 1], self._budget)
                if place ^ 1 < len(level)
                else weights[place // 2]
                for place in range(len(level))
            ]
        return weights


@lru_cache(maxsize=4096)
def _short_weights(loose: int, spare: int, length: int) -> list[int]:
    return _loose_ways(loose, spare, length)


def _weights(loose: int, spare: int | None, length: int) -> list[int]:
    if spare is None:
        return [1] * length
    return (_short_weights if length < 100 else _loose_ways)(loose, spare, length)


def _loose_ways(loose: int, spare: int, length: int) -> list[int]:
    """In proportion to C(loose, spare - i): the binomials themselves can have 300,000 digits."""
    first, last = max(0, spare - loose), min(length - 1, spare)
    if first > last:
        return [0] * length
    if loose < 4 * (last - first) or loose < 64:
        weight = comb(loose, spare - first)
    else:
        weight = prod(range(loose - spare + first + 1, loose - spare + last + 1))
    weights = accumulate(
        range(spare - first, spare - last, -1),
        lambda weight, mines: weight * mines // (loose - mines + 1),
        initial=weight,
    )
    return [0] * first + list(weights) + [0] * (length - 1 - last)


def _multiply(first: list[int], second: list[int], budget: Budget) -> list[int]:
    """The product of two polynomials."""
    product = [0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(first):
        if len(second) > _LONG:
            budget.spend(len(second))
        for place, other in enumerate(second, start):
            product[place] += factor * other
    return product


def _fold(weights: list[int], sibling: list[int], budget: Budget) -> list[int]:
    """Weights for a pair's mines become weights for one's, by summing over the other's."""
    folded = []
    for start in range(len(weights) - len(sibling) + 1):
        if len(sibling) > _LONG:
            budget.spend(len(sibling))
        folded.append(sum(map(mul, sibling, weights[start:])))
    return folded


def _product(factors: list[int]) -> int:
    """`math.prod` by halves, which keeps long products from taking quadratic time."""
    half = len(factors) // 2
    return prod(factors) if half < _LONG else _product(factors[:half]) * _product(factors[half:])


@lru_cache(maxsize=4096)
def _small_binomial(size: int, chosen: int) -> int:
    return comb(size, chosen)


def _binomial(size: int, chosen: int) -> int:
    """`math.comb` takes seconds on a million cells; its prime factors take a tenth of one."""
    if size <= 10_000:
        return _small_binomial(size, chosen)
    sieve = bytearray(2) + bytearray([1]) * (size - 1)
    for prime in range(2, isqrt(size) + 1):
        if sieve[prime]:
            sieve[prime * prime :: prime] = bytes(len(range(prime * prime, size + 1, prime)))
    factors = []
    for prime in compress(range(size + 1), sieve):
        power = prime
        while power <= size:
            if size // power - chosen // power - (size - chosen) // power:
                factors.append(prime)
            power *= prime
    return _product(factors)
