"""Layouts, positions, games and analyses as NumPy arrays."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sapper.core.errors import InputError
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.position import Position

if TYPE_CHECKING:
    from sapper.solver.analysis import Analysis


def to_array(
    thing: "Layout | Position | Game | Analysis | Any",
    dtype: DTypeLike | None = None,
    copy: bool | None = None,
) -> NDArray[Any]:
    """Return a new array with a row for each row of the board. The arguments are `__array__`'s.

    A layout gives bool, a position or a game int8, and an analysis float64 with NaN where open.
    """
    if copy is False:
        raise InputError(f"a {type(thing).__name__} cannot become an array without a copy")
    array: NDArray[Any]
    if isinstance(thing, Layout):
        array = np.frombuffer(bytearray(thing.mask), bool).reshape(-1, thing.grid.width)
    elif isinstance(thing, Position | Game):
        array = np.frombuffer(thing.codes(), np.int8).reshape(-1, thing.grid.width)
    else:
        array = np.array(thing.risks, np.float64)
    return array if dtype is None else array.astype(dtype, copy=False)
