"""The share code: a layout, its variant and its start cell as one short, URL-safe word.

It stores the gaps between mines in a Rice code. That is within a few percent of the fewest bits
possible and, unlike ranking the layout among all layouts, takes linear time.

A code is `sap`, the version `1`, a body, and three characters of checksum. Each character of the
last two parts is six bits in the alphabet of base64url, and each part is padded with zero bits.
The checksum is the CRC-16/CCITT-FALSE of the body's characters. It catches any one wrong
character, and any swap of two neighbours. The body holds, in this order:

- 3 bits for the stencil: 0 `king`, 1 `knight`, 2 `cross`.
- 1 bit for whether the edges wrap.
- Three Elias gamma numbers: the width, the height, and the mine total + 1.
- The start cell's index + 1, or 0 for none, in as many bits as width * height has.
- For each mine, the `gap` of safe cells since the mine before: `gap >> k` zeros, a one, and the
  gap's low `k` bits. `k` is the floor of log2(max(1, safe cells // (mine total + 1))).
"""

from binascii import crc_hqx
from string import ascii_lowercase, ascii_uppercase, digits

from sapper.core.errors import FormatError
from sapper.core.grid import GAME_LIMIT, Grid
from sapper.core.layout import Layout, as_layout
from sapper.core.words import expect, quoted
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.sheet import find_matches, only_match
from sapper.formats.signatures import CODE

_VERSION = "1"
_STENCILS = ("king", "knight", "cross")  # Codes store a place in this list: only ever add to it.
_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "-_"
_BITS = {sign: f"{value:06b}" for value, sign in enumerate(_ALPHABET)}
_SIGNS = {bits: sign for sign, bits in _BITS.items()}
_CHECK_SIGNS = 3
_LONGEST_NUMBER = 32


def claims(document: Document) -> bool:
    """Whether it holds a share code."""
    return bool(find_matches(document.sheet, CODE))


def read(document: Document) -> Content:
    """The layout of the share code in it."""
    return Content(read_code(only_match(document.sheet, CODE, "share code")))


def write_code(layout: Layout | str) -> str:
    """A layout's share code."""
    layout = as_layout(layout)
    grid = layout.grid
    start = 0 if layout.start is None else grid.index(layout.start) + 1
    low = _low_bits(grid, layout.mine_total)
    gaps = list(map(len, layout.mask.split(b"\1")[:-1]))
    spelled = {gap: "0" * (gap >> low) + "1" + _fixed(gap, low) for gap in set(gaps)}
    fields = [
        _fixed(_STENCILS.index(grid.stencil), 3),
        _fixed(grid.wrap, 1),
        *map(_gamma, (grid.width, grid.height, layout.mine_total + 1)),
        _fixed(start, grid.size.bit_length()),
        *map(spelled.__getitem__, gaps),
    ]
    body = _spell("".join(fields))
    return f"sap{_VERSION}{body}{_checksum(body)}"


def read_code(code: str) -> Layout:
    """The layout that a share code holds. Spaces and line breaks in it mean nothing."""
    expect(code, str, "a share code")
    match = CODE.fullmatch("".join(code.split()))
    if not match:
        raise FormatError(f"{quoted(code.strip())} is not a share code, which begins with sap1")
    if match[1] != _VERSION:
        raise FormatError(f"the share code is of version {match[1]}, and this Sapper reads only 1")
    body, checksum = match[2][:-_CHECK_SIGNS], match[2][-_CHECK_SIGNS:]
    if not body.isascii() or checksum != _checksum(body):
        raise FormatError("the share code is mistyped or cut short (capital letters matter)")
    return _unpack(_Bits("".join(map(_BITS.__getitem__, body))))


class _Bits:
    """A string of 0s and 1s, read from the left."""

    def __init__(self, bits: str) -> None:
        self._bits = bits
        self._place = 0

    def fixed(self, length: int) -> int:
        """Read a number of `length` bits."""
        start, self._place = self._place, self._place + length
        _require(self._place <= len(self._bits) and length <= _LONGEST_NUMBER)
        return int(self._bits[start : self._place] or "0", 2)

    def unary(self) -> int:
        """How many 0s come before the next 1."""
        start, self._place = self._place, self._bits.find("1", self._place) + 1
        _require(self._place > 0)
        return self._place - start - 1

    def gamma(self) -> int:
        """The next number in Elias's gamma code."""
        length = self.unary()
        return self.fixed(length) | 1 << length

    def finish(self) -> None:
        """Check that only padding is left."""
        _require(self._bits[self._place :] == "0" * (-self._place % 6))


def _unpack(bits: _Bits) -> Layout:
    stencil, wrap = bits.fixed(3), bool(bits.fixed(1))
    width, height, mine_total = bits.gamma(), bits.gamma(), bits.gamma() - 1
    _require(stencil < len(_STENCILS))
    GAME_LIMIT.check(width, height)
    grid = Grid(width, height, _STENCILS[stencil], wrap)
    start = bits.fixed(grid.size.bit_length())
    low = _low_bits(grid, mine_total)
    mask, index = bytearray(grid.size), -1
    for _ in range(mine_total):
        index += 1 + (bits.unary() << low | bits.fixed(low))
        _require(index < len(mask))
        mask[index] = 1
    bits.finish()
    return Layout.from_mask(grid, mask, grid.cell(start - 1) if start else None)


def _require(condition: bool) -> None:
    if not condition:
        raise FormatError("the share code is damaged: it holds no layout")


def _low_bits(grid: Grid, mine_total: int) -> int:
    """How many of a gap's bits are stored as they are: one fewer than the mean gap has."""
    return max((grid.size - mine_total) // (mine_total + 1), 1).bit_length() - 1


def _fixed(number: int, length: int) -> str:
    return f"{number % (1 << length):0{length}b}" if length else ""


def _gamma(number: int) -> str:
    return _fixed(number, 2 * number.bit_length() - 1)


def _spell(bits: str) -> str:
    bits += "0" * (-len(bits) % 6)
    return "".join([_SIGNS[bits[start : start + 6]] for start in range(0, len(bits), 6)])


def _checksum(body: str) -> str:
    """CRC-16 catches any one wrong character, and any swap of two that are side by side."""
    return _spell(_fixed(crc_hqx(body.encode(), 0xFFFF), 16))
