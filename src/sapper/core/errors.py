"""Every error that Sapper raises. Each message is one line that names the cause and the place."""


class SapperError(Exception):
    """The base class of every error that Sapper raises."""


class InputError(SapperError, ValueError):
    """Bad input of any kind."""


class BoardError(InputError):
    """A grid or board that cannot exist, or cannot be dealt as asked."""


class CellError(InputError):
    """An invalid cell, or a cell off the grid."""


class MoveError(InputError):
    """An invalid move, or a request for a move when none is left."""


class LayoutError(InputError):
    """An invalid layout."""


class PositionError(InputError):
    """An invalid position."""


class ContradictionError(PositionError):
    """No layout fits the position, so the question about it has no answer."""


class FormatError(InputError):
    """Content that breaks its format, or a board that a format cannot hold."""


class LimitError(InputError):
    """A board that is too large for the job."""


class WrongTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class FileError(SapperError):
    """A file that cannot be read or written."""


class GaveUp(SapperError):
    """The budget ran out before the answer came. `safe` and `mines` hold what was proved."""

    safe: frozenset[tuple[int, int]] = frozenset()
    mines: frozenset[tuple[int, int]] = frozenset()
    cut: tuple[str, ...] = ()  #: The edges beyond which the board was taken to go on.
