"""A layout as a bit for each cell, the first cell in the highest bit of the first byte."""

from sapper.core.errors import FormatError
from sapper.core.grid import Grid

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_TO_MASK = bytes.maketrans(b"01", b"\0\1")


def pack(mask: bytes) -> bytes:
    """The bitmap of a mask, padded with zeros to a whole byte."""
    spare = -len(mask) % 8
    return (int(mask.translate(_TO_DIGITS), 2) << spare).to_bytes((len(mask) + spare) // 8)


def unpack(bitmap: int, bits: int, grid: Grid) -> bytes:
    """The mask in a bitmap of so many bits. Cells that it does not reach are safe."""
    digits = f"{bitmap:0{bits}b}".encode()
    if b"1" in digits[grid.size :]:
        raise FormatError(f"a mine lies beyond the last cell of {grid.width}x{grid.height}")
    return digits[: grid.size].translate(_TO_MASK).ljust(grid.size, b"\0")
