"""MBF: width, height, a two-byte mine total, then each mine's column and row. Also as hex."""

import re
from contextlib import suppress

from sapper.core.errors import FormatError, InputError
from sapper.core.grid import Grid, cell_name
from sapper.core.layout import Layout
from sapper.core.words import plural
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.sheet import NO_FILLER, is_prose

_LONGEST_SIDE = 255
_HEAD = 4
_LONGEST_HEX = 8 * (_HEAD + 2 * _LONGEST_SIDE**2)
_PAIRS = re.compile(r"([0-9a-fA-F]{2} +){3,}[0-9a-fA-F]{1,2}")
_NOT_HEX = re.compile("[^0-9a-fA-F]")


def claims(document: Document) -> bool:
    """Whether its length fits its mine total (MBF has no signature), or it is MBF in hex."""
    if not document.is_text:
        return _length_fits(document.data)
    with suppress(InputError):
        return bool(read(document))
    # Claim damaged hex too, so that the error speaks of MBF.
    lines = document.body.trimmed().lines
    return len(lines) == 1 and bool(_PAIRS.fullmatch(lines[0]))


def read(document: Document) -> Content:
    """The layout, from bytes or from hex."""
    data = _from_hex(document) or document.data
    if len(data) < _HEAD:
        raise FormatError(f"MBF begins with {_HEAD} bytes, and this has {len(data)}")
    if not _length_fits(data):
        total = _mine_total(data)
        raise FormatError(
            f"MBF with {plural(total, 'mine')} has {_HEAD + 2 * total:,} bytes, "
            f"and this has {len(data):,}"
        )
    grid = Grid(data[0], data[1])
    mask = bytearray(grid.size)
    for cell in zip(data[_HEAD + 1 :: 2], data[_HEAD::2], strict=True):
        index = grid.index(cell)
        if mask[index]:
            raise FormatError(f"the mine at {cell_name(cell)} is listed twice")
        mask[index] = 1
    return Content(Layout.from_mask(grid, mask))


def write(layout: Layout) -> bytes:
    """A layout's bytes."""
    width, height = layout.grid.width, layout.grid.height
    if max(width, height) > _LONGEST_SIDE:
        raise FormatError(f"MBF cannot hold {width}x{height}: its sides end at {_LONGEST_SIDE}")
    mines = (number for row, col in sorted(layout.mines) for number in (col, row))
    return bytes([width, height, *layout.mine_total.to_bytes(2), *mines])


def write_hex(layout: Layout) -> str:
    """A layout's bytes as pairs of hex digits."""
    return write(layout).hex(" ")


def _mine_total(data: bytes) -> int:
    return int.from_bytes(data[2:_HEAD])


def _length_fits(data: bytes) -> bool:
    return len(data) == _HEAD + 2 * _mine_total(data)


def _from_hex(document: Document) -> bytes | None:
    if not document.is_text or len(document.text) > _LONGEST_HEX:
        return None
    lines = (line for line in document.sheet.lines if not _is_title(line))
    digits = "".join(lines).translate(NO_FILLER)
    if _NOT_HEX.search(digits):
        return None
    if len(digits) % 2:
        raise FormatError("MBF in hex is pairs of digits, and this has an odd number of digits")
    return bytes.fromhex(digits)


def _is_title(line: str) -> bool:
    return is_prose(line) and bool(_NOT_HEX.search(line.translate(NO_FILLER)))
