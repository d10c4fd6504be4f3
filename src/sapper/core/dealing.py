"""Dealing: a board, a first cell and a seed become a layout."""

import re
from bisect import bisect
from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple, Protocol, Self, TypeAlias, TypeVar

from sapper.core.board import Board, as_board
from sapper.core.errors import BoardError, WrongTypeError
from sapper.core.grid import Cell, cell_name
from sapper.core.layout import Layout
from sapper.core.words import listed, quoted, whole_number

Dealer: TypeAlias = Callable[[Board, Cell], Layout]


class Generator(Protocol):
    """A source of random numbers: a `random.Random`, or one of NumPy's generators."""

    def random(self) -> float:
        """Return a number from 0 to below 1."""


Seed: TypeAlias = str | int | Generator | None

_Choice = TypeVar("_Choice", bound=StrEnum)
_SWAP = bytes.maketrans(b"\0\1", b"\1\0")


def _member_in_any_case(choices: type[_Choice], value: object, what: str) -> _Choice:
    for member in choices:
        if member == str(value).lower():
            return member
    error = BoardError if isinstance(value, str) else WrongTypeError
    raise error(f"{quoted(str(value))} is not {what}: choose {listed(choices, 'or')}")


class FirstClick(StrEnum):
    """What the first cell is promised to be: a zero, no mine, or nothing at all."""

    OPENING = "opening"
    SAFE = "safe"
    UNSAFE = "unsafe"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        return _member_in_any_case(cls, value, "a first-click rule")


class Level(StrEnum):
    """How hard a deduction is, by the most numbers that it takes together."""

    EASY = "easy"  #: One number, or the mine total alone.
    MEDIUM = "medium"  #: Two.
    HARD = "hard"  #: Three or four.
    EVIL = "evil"  #: Five or more, or the mine total together with numbers.

    @classmethod
    def _missing_(cls, value: object) -> Self:
        return _member_in_any_case(cls, value, "a level")

    @property
    def rank(self) -> int:
        """Its place from the easiest, from 0."""
        return list(Level).index(self)


class BbbvRange(NamedTuple):
    """The least and the most 3BV that a layout may have."""

    least: int
    most: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `100-120`, or `100` for just that."""
        ends = [whole_number(end.strip()) for end in re.split(r"[-\u2013]|\.\.", text, maxsplit=1)]
        least, most = ends[0], ends[-1]
        if least is None or not most or least > most:
            raise BoardError(f"{quoted(text)} is not a range of 3BV, such as 30-50")
        return cls(least, most)

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"

    def distance(self, bbbv: int) -> int:
        """Return how far a 3BV lies outside the range."""
        return max(self.least - bbbv, bbbv - self.most, 0)


#: The names of the two patterns that a single number makes.
ALL_SAFE, ALL_MINES = "all-safe", "all-mines"


class Dice:
    """Random numbers that are the same on every machine for the same seed.

    All of it comes from `random()`, the one stream that Python promises to keep.
    """

    def __init__(self, seed: Seed) -> None:
        from random import Random

        # A seed from the command line may hold bytes that are not UTF-8.
        text = seed_text(seed)
        key = None if text is None else text.encode(errors="surrogatepass")
        self._random = Random(key).random

    def below(self, limit: int) -> int:
        """Return an integer in `range(limit)`. It is uniform enough for limits far below 2**53."""
        return int(self._random() * limit)

    def exactly_below(self, limit: int) -> int:
        """Return an integer in `range(limit)`, exactly uniform for a limit of any size."""
        bits = (limit - 1).bit_length()
        while True:
            number = 0
            for _ in range(0, bits, 53):
                number = number << 53 | int(self._random() * 2**53)
            number >>= -bits % 53  # Drop the bits that were drawn beyond those needed.
            if number < limit:
                return number

    def weighted(self, weights: Sequence[int]) -> int:
        """Return an index into `weights`, with a chance in proportion to its weight."""
        sums = list(accumulate(weights))
        return bisect(sums, self.exactly_below(sums[-1]))

    def choose(self, items: Sequence[int], wanted: int) -> list[int]:
        """Return a uniform random sample of `wanted` items, without replacement."""
        pool = list(items)
        for place in range(wanted):
            other = place + self.exactly_below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:wanted]

    def scatter(self, board: Board, clear: Collection[int]) -> bytearray:
        """Return a uniform random mask of the board's mines, with none at the `clear` indices."""
        size, random = board.grid.size, self._random
        safe_total = size - len(clear) - board.mine_total
        # Drawing whichever kind of cell is rarer keeps repeats below half of all draws.
        wanted = min(board.mine_total, safe_total)
        drawn = bytearray(size)
        for index in clear:
            drawn[index] = 1
        while wanted:
            index = int(random() * size)
            if not drawn[index]:
                drawn[index] = 1
                wanted -= 1
        mask = drawn.translate(_SWAP) if safe_total < board.mine_total else drawn
        for index in clear:
            mask[index] = 0
        return mask


def deal(
    board: Board | str,
    start: Cell | str,
    seed: Seed = None,
    first_click: FirstClick | str | None = None,
) -> Layout:
    """A layout drawn uniformly from those that the first-click rule allows.

    The rule is `opening` by default, or `safe` where the board is too full for that. Under
    `unsafe`, a layout whose first cell turns out to be a mine has no start cell.
    """
    board = as_board(board)
    mask = Dice(seed).scatter(board, kept_clear(board, start, first_click))
    return Layout.from_mask(board.grid, mask, None if mask[board.grid.index(start)] else start)


def kept_clear(board: Board, start: Cell | str, first_click: FirstClick | str | None) -> list[int]:
    """Return the indices that a first-click rule keeps free of mines, or raise BoardError."""
    rule = None if first_click is None else FirstClick(first_click)
    index = board.grid.index(start)
    if rule is FirstClick.UNSAFE:
        return []
    opening = [index, *board.grid.around(index)]
    room = board.grid.size - len(opening)
    if rule is FirstClick.OPENING and board.mine_total > room:
        raise BoardError(
            f"{board} is too full for an opening at {cell_name(start)}, "
            f"which leaves room for {room:,} mines"
        )
    return [index] if rule is FirstClick.SAFE or board.mine_total > room else opening


def seed_text(seed: Seed) -> str | None:
    """Return the text that a seed stands for. From a generator, fresh text is drawn each time."""
    if seed is None or isinstance(seed, str):
        return seed
    if callable(draw := getattr(seed, "random", None)):
        return " ".join(str(int(draw() * 2**53)) for _ in range(3))
    if re.search(" at 0x[0-9a-fA-F]+", str(seed)):
        raise WrongTypeError(
            f"this {type(seed).__name__} is no seed, as its text is a memory address: "
            "give text, a number or a random generator"
        )
    return str(seed)


def series_seed(seed: str | None, number: int) -> str | None:
    """The seed of layout `number`, from 1, in a series: `SEED`, `SEED/2`, `SEED/3`."""
    return seed if seed is None or number == 1 else f"{seed}/{number}"
