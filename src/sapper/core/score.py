"""Measures of a game: 3BV, efficiency and pace."""

from sapper.core.grid import Grid

_IS_ZERO = bytes(sign == ord("0") for sign in range(256))
_IS_NUMBER = bytes(sign in b"12345678" for sign in range(256))
_IS_NONE = bytes(count == 0 for count in range(256))


def bbbv_solved(grid: Grid, labels: bytes, signs: bytes) -> int:
    """How much of a layout's 3BV is done in a position: give its labels and the position's signs.

    3BV counts each opening once, and each number that no opening reaches.
    """
    zeros = bytearray(labels.translate(_IS_ZERO))
    apart = grid.count_around(bytes(zeros)).translate(_IS_NONE)
    solved = (int.from_bytes(apart) & int.from_bytes(signs.translate(_IS_NUMBER))).bit_count()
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


def efficiency(bbbv: int, clicks: int) -> float:
    """3BV for each click. Above 1 takes clever chording."""
    return bbbv / clicks if clicks else 0.0


def pace(bbbv: int, seconds: float) -> float | None:
    """3BV for each second; None for a game that took no time."""
    return bbbv / seconds if seconds > 0 else None
