"""Sizes that a file claims, checked before anything is built on them."""

from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.limits import GAME_LIMIT
from sapper.core.words import quoted, whole_number


def claimed_number(digits: str) -> int:
    """The number that a file spells."""
    number = whole_number(digits)
    if number is None:
        raise FormatError(f"{quoted(digits)} is not a number that a board can have")
    return number


def claimed_grid(width: str, height: str) -> Grid:
    """The grid that a file claims, if a game can have it."""
    sides = claimed_number(width), claimed_number(height)
    GAME_LIMIT.check(*sides)
    return Grid(*sides)
