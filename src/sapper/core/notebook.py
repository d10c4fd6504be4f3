"""What Jupyter and NumPy look for in an object. The code behind it loads on first use."""

from typing import Any

from sapper.core.grid import Grid

_MOST_CELLS_SHOWN = 10_000


def is_huge(grid: Grid) -> bool:
    """Whether a board is too large for a notebook or a prompt to show unasked."""
    return grid.size > _MOST_CELLS_SHOWN


class Drawn:
    """A base for the types that Jupyter shows as a picture."""

    def _repr_svg_(self) -> str | None:
        from sapper.drawing.svg import notebook_svg  # pylint: disable=cyclic-import

        return notebook_svg(self)


class ArrayLike:
    """A base for the types that `numpy.asarray` takes."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        from sapper.formats.to_array import to_array  # pylint: disable=cyclic-import

        return to_array(self, dtype, copy)
