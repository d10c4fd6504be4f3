"""Putting components together under the mine total: the layouts, and each box's exact odds."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, compress, islice
from math import comb, gcd, isqrt, prod
from operator import mul
from typing import TypeAlias

from sapper.core.dealing import Dice
from sapper.solver.budget import Budget, check_memory
from sapper.solver.counting.histogram import Histogram

#: Cells, and the chance that any one of them is a mine, as numerator and denominator.
Odds: TypeAlias = tuple[tuple[int, ...], int, int]

_LONG = 64
_BYTES_PER_WEIGHT_AND_MINE = 20


class Distribution:
    """How many layouts fit, and the odds of each cell, from the histograms of all components.

    A *loose* cell is an unknown one that no clue touches. With no mine total, it is free.
    Without `every_risk`, the layouts are added up only when that figure is needed.
    """

    def __init__(
        self,
        histograms: list[Histogram],
        loose: int,
        mines_left: int | None,
        budget: Budget,
        *,
        every_risk: bool = True,
    ) -> None:
        self._histograms, self._loose = histograms, loose
        # A component that always holds as many mines has the same odds whatever the others do.
        self._fixed = [histogram for histogram in histograms if len(histogram.ways) == 1]
        varying = [histogram for histogram in histograms if len(histogram.ways) > 1]
        self._spare = None if mines_left is None else mines_left - sum(t.least for t in histograms)
        self._weights = _weights(loose, self._spare, sum(len(t.ways) - 1 for t in varying) + 1)
        # The first component's weights give the total; the others' wait until odds are wanted.
        self._later = _outer_weights(varying, self._weights, budget)
        total_fits = (self.has_slack and not every_risk) or bool(self._total)
        self.fits = total_fits and all(histogram.ways[0] for histogram in self._fixed)

    @cached_property
    def layouts(self) -> int:
        """How many layouts there are."""
        if not self.fits:
            return 0
        total = self._total * _product([histogram.ways[0] for histogram in self._fixed])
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
        on_edge = sum(
            sum(map(mul, map(mul, histogram.ways, range(len(weights))), weights))
            for histogram, weights in self._varying
        )
        return self._spare * self._total - on_edge, self._total * self._loose

    @property
    def loose_risk(self) -> float:
        """`loose_odds` as a float."""
        mined, out_of = self.loose_odds
        return mined / out_of

    @property
    def has_slack(self) -> bool:
        """Whether the total proves no cell: it leaves loose mines and room, whatever else holds."""
        return len(self._weights) <= (self._spare or 0) < self._loose

    def risk(self, histogram: Histogram | None, cell: int) -> float:
        """Return the risk of a cell in one component, or of a loose one. It needs a total."""
        others = [it for it in self._histograms if len(it.ways) > 1 and it is not histogram]
        if histogram is None:
            assert self._spare is not None
            layouts: list[int] = list(map(mul, _joint_ways(others), self._weights))
            left = sum(count * (self._spare - extra) for extra, count in enumerate(layouts))
            return left / (sum(layouts) * self._loose)
        cells, by_mines = next(box for box in histogram.boxes if cell in box[0])
        weights = [1]
        if len(by_mines) > 1:
            ways = _joint_ways(others)
            weights = [sum(map(mul, ways, self._weights[own:])) for own in range(len(by_mines))]
        total: int = sum(map(mul, histogram.ways, weights))
        mined: int = sum(map(mul, by_mines, weights))
        return mined / (total * len(cells))

    def odds(self) -> Iterator[Odds]:
        """The odds of every box. Some layout must fit."""
        for _, (ways,), boxes in self._fixed:
            for cells, (mined,) in boxes:
                yield cells, mined, ways * len(cells)
        for histogram, weights in self._varying:
            for cells, by_mines in histogram.boxes:
                yield cells, sum(map(mul, by_mines, weights)), self._total * len(cells)

    def draw_mine_counts(self, dice: Dice, budget: Budget) -> list[int]:
        """Draw how many mines each component holds, as a uniformly drawn layout would have it."""
        varying = [histogram for histogram in self._histograms if len(histogram.ways) > 1]
        extra = iter(_draw(varying, self._weights, dice, budget))
        return [it.least + (next(extra) if len(it.ways) > 1 else 0) for it in self._histograms]

    @cached_property
    def _first(self) -> list[tuple[Histogram, list[int]]]:
        return list(islice(self._later, 1))

    @cached_property
    def _total(self) -> int:
        if not self._first:
            return self._weights[0]
        histogram, weights = self._first[0]
        total: int = sum(map(mul, histogram.ways, weights))
        return total

    @cached_property
    def _varying(self) -> list[tuple[Histogram, list[int]]]:
        return [*self._first, *self._later]


def _outer_weights(
    histograms: list[Histogram], weights: list[int], budget: Budget
) -> Iterator[tuple[Histogram, list[int]]]:
    """For each component and each number of its mines, the ways to fill all else.

    `weights` has that for all these components together. Each half takes them with the other half
    summed out, one component at a time, so that a long number only ever meets a short one.
    """
    if len(histograms) < 2:
        yield from zip(histograms, [weights], strict=False)
        return
    for half in (0, 1):
        folded = _summed_out(histograms[1 - half :: 2], weights, budget)
        yield from _outer_weights(histograms[half::2], folded, budget)


def _summed_out(histograms: list[Histogram], weights: list[int], budget: Budget) -> list[int]:
    for _, ways, _ in histograms:
        size = len(ways)
        budget.spend_combining(size, len(weights))
        starts = range(len(weights) - size + 1)
        weights = [sum(map(mul, ways, weights[start : start + size])) for start in starts]
    return weights


def _joint_ways(histograms: list[Histogram]) -> list[int]:
    """Return the ways to fill some components together, by their mines above the least.

    This is a product of polynomials. Each coefficient has its own field in one long integer.
    """
    size = sum(sum(ways).bit_length() for _, ways, _ in histograms) // 8 + 1
    product, fields = 1, 1
    for _, ways, _ in histograms:
        product = sum(product * count << 8 * size * extra for extra, count in enumerate(ways))
        fields += len(ways) - 1
    packed = product.to_bytes(size * fields, "little")
    return [int.from_bytes(packed[at : at + size], "little") for at in range(0, len(packed), size)]


def _draw(histograms: list[Histogram], weights: list[int], dice: Dice, budget: Budget) -> list[int]:
    """Draw each component's mines above its least: one half first, and the other given that."""
    if len(histograms) < 2:
        return [dice.weighted(list(map(mul, ways, weights))) for _, ways, _ in histograms]
    first, second = histograms[: len(histograms) // 2], histograms[len(histograms) // 2 :]
    extra = _draw(first, _summed_out(second, weights, budget), dice, budget)
    room = sum(len(ways) - 1 for _, ways, _ in second) + 1
    return extra + _draw(second, weights[sum(extra) :][:room], dice, budget)


def _weights(loose: int, spare: int | None, length: int) -> list[int]:
    if spare is None:
        return [1] * length
    check_memory(_BYTES_PER_WEIGHT_AND_MINE * length**2)
    return (_remembered_loose_ways if length < _LONG else _loose_ways)(loose, spare, length)


def _loose_ways(loose: int, spare: int, length: int) -> list[int]:
    """In proportion to C(loose, spare - i): the binomials themselves can have 300,000 digits."""
    first, last = max(0, spare - loose), min(length - 1, spare)
    if first > last:
        return [0] * length
    weights = list(
        accumulate(
            range(spare - first, spare - last, -1),
            lambda weight, mines: weight * mines // (loose - mines + 1),
            initial=prod(range(loose - spare + first + 1, loose - spare + last + 1)),
        )
    )
    common = gcd(*weights)
    return [0] * first + [weight // common for weight in weights] + [0] * (length - 1 - last)


_remembered_loose_ways = lru_cache(maxsize=8192)(_loose_ways)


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
