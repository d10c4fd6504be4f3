"""Game IDs of Mines, from Simon Tatham's puzzle collection: `9x9:7,8,mc0d6254bc6da9d1f40490`."""

import re

from sapper.core.errors import FormatError
from sapper.core.layout import Layout, from_bitmap, to_bitmap
from sapper.core.words import plural, quoted
from sapper.formats.content import Content, check_total, claimed_grid, claimed_number
from sapper.formats.document import Document
from sapper.formats.sheet import find_matches, only_match
from sapper.formats.signatures import ID

_PARAMETERS = re.compile(r"([0-9]+)(?:x([0-9]+))?(?:n([0-9]+))?.*")
_DESCRIPTION = re.compile(r"(?:([0-9]+),([0-9]+),)?([mu]?)(.*)")
_SHA1_BYTES = 20


def claims(document: Document) -> bool:
    """Whether it holds an ID."""
    return bool(find_matches(document.sheet, ID))


def read(document: Document) -> Content:
    """The layout, with the first click as its start cell."""
    word = only_match(document.sheet, ID, "game ID").lower()
    # In a link, the colon and the commas may be escaped, as the `#` of a seed always is.
    parameters, colon, description = word.replace("%3a", ":").replace("%2c", ",").partition(":")
    if not colon or description.startswith("r"):
        raise FormatError(
            "this game ID holds a random seed, not a layout: "
            "open a cell in Mines, then copy the ID from Game > Specific"
        )
    return Content(layout_of(parameters, description))


def layout_of(parameters: str, description: str) -> Layout:
    """Return the layout in the two halves of an ID."""
    size = _PARAMETERS.fullmatch(parameters.lower())
    found = _DESCRIPTION.fullmatch(description.lower())
    if not (size and found):
        raise FormatError(f"{quoted(parameters)} is not the size of a game of Mines")
    grid = claimed_grid(size[1], size[2] or size[1])
    col, row, kind, digits = found.groups()
    if wrong := re.search("[^0-9a-f]", digits):
        raise FormatError(f"{quoted(wrong[0])} in the game ID is not a hex digit")
    if len(digits) != _digit_count(grid.size):
        raise FormatError(
            f"a {grid.width}x{grid.height} game ID has "
            f"{plural(_digit_count(grid.size), 'hex digit')}, and this has {len(digits):,}"
        )
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if kind == "m":
        bitmap = _mix_front(_mix_back(bitmap, grid.size))
    mask = from_bitmap(int.from_bytes(bitmap), 8 * len(bitmap), grid)
    if size[3]:
        check_total(claimed_number(size[3]), mask.count(1))
    start = (claimed_number(row), claimed_number(col)) if row else None
    return Layout.from_mask(grid, mask, start)


def write(layout: Layout) -> str:
    """A layout's ID, masked so that reading it gives nothing away."""
    return _write(layout, "m", _mix_back(_mix_front(to_bitmap(layout.mask)), layout.grid.size))


def write_plain(layout: Layout) -> str:
    """A layout's ID, not masked."""
    return _write(layout, "u", to_bitmap(layout.mask))


def _write(layout: Layout, kind: str, bitmap: bytes) -> str:
    grid = layout.grid
    start = "" if layout.start is None else f"{layout.start[1]},{layout.start[0]},"
    return f"{grid.width}x{grid.height}:{start}{kind}{bitmap.hex()[: _digit_count(grid.size)]}"


def _digit_count(cells: int) -> int:
    return -(-cells // 4)


def _mix_front(bitmap: bytes) -> bytes:
    """Mask or unmask the front half of a bitmap with a hash of its back half."""
    front, back = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    return (int.from_bytes(front) ^ _stream(back, len(front))).to_bytes(len(front)) + back


def _mix_back(bitmap: bytes, cells: int) -> bytes:
    """The same for the back half, whose padding stays zero."""
    front, back = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    mixed, spare = int.from_bytes(back) ^ _stream(front, len(back)), -cells % 8
    return front + (mixed >> spare << spare).to_bytes(len(back))


def _stream(seed: bytes, length: int) -> int:
    """Return `length` bytes of mask: the SHA-1 hashes of the seed followed by 0, 1, 2 and so on."""
    from hashlib import sha1

    # Hashing the seed once, not once for each block, keeps the time linear.
    seeded, blocks = sha1(seed, usedforsecurity=False), []
    for counter in range(-(-length // _SHA1_BYTES)):
        block = seeded.copy()
        block.update(b"%d" % counter)
        blocks.append(block.digest())
    return int.from_bytes(b"".join(blocks)[:length])
