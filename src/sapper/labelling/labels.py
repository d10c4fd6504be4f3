"""Writing each safe cell's number into a board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from sapper.core.errors import InputError
from sapper.core.layout import Layout
from sapper.core.words import expect, quoted
from sapper.formats.document import Document, Given, Signs
from sapper.labelling.counting import Bytes, Tile, tiles
from sapper.labelling.field import MINE, Minefield, fields_in
from sapper.labelling.stencil import Stencil

_ZERO, _NEWLINE = b"0\n"
_LARGEST_DIGIT = 9


@dataclass(frozen=True)
class Labeller:
    """How to label. A stencil overrules that of a header, and `wrap` adds to it."""

    zero: str = "0"
    counts: bool = False
    stencil: Stencil | None = None
    wrap: bool = False

    def __post_init__(self) -> None:
        expect(self.zero, str, "a character for zero")
        if len(self.zero) != 1 or not self.zero.isprintable():
            raise InputError(f"a zero is written as one character, not as {quoted(self.zero)}")

    def text(self, fields: list[Minefield]) -> Iterator[bytes]:
        """Each labelled board under its title, in pieces. All are checked before the first."""
        for field in fields:
            stencil, wrap = self._variant(field)
            if wrap:
                stencil.check_wrap(field.cells.shape[1], field.cells.shape[0])
        for number, field in enumerate(fields):
            yield (f"\n{field.title}" if number else field.title).encode()
            yield from self.lines(field)

    def lines(self, field: Minefield) -> Iterator[bytes]:
        """The labelled rows in UTF-8, each with its line end, in pieces."""
        height, width = field.cells.shape
        if not width:
            yield b"\n" * height
        digits = len(str(self._largest_count(field)))
        for tile in self._tiles(field):
            ends_rows = tile.cols.stop == width
            if digits > 1:
                yield self._spaced(tile, digits, ends_rows)
            else:
                yield self._compact(tile, ends_rows)

    def _variant(self, field: Minefield) -> tuple[Stencil, bool]:
        grid = field.header.grid if field.header else None
        stencil = self.stencil or Stencil.parse(grid.stencil if grid else "king")
        return stencil, self.wrap or bool(grid and grid.wrap)

    def _tiles(self, field: Minefield) -> Iterator[Tile]:
        return tiles(field.cells, MINE, *self._variant(field))

    def _largest_count(self, field: Minefield) -> int:
        """Return the largest count that will be written, or just 9 if none can be larger."""
        if len(self._variant(field)[0].steps) <= _LARGEST_DIGIT:
            return _LARGEST_DIGIT
        shown = (
            (tile.counts if self.counts else tile.counts * (1 - tile.mines))[:, : tile.width]
            for tile in self._tiles(field)
        )
        return max((int(counts.max()) for counts in shown), default=0)

    def _compact(self, tile: Tile, ends_rows: bool) -> bytes:
        """A character for each cell. Arithmetic on bytes is several times faster than a table."""
        signs = tile.counts
        if self.counts:
            signs += _ZERO
        else:
            signs += _ZERO - MINE
            signs &= tile.mines - 1  # All bits for a safe cell, and none for a mine.
            signs += MINE
        zero = self.zero.encode()
        if len(zero) == 1 and zero != b"0":
            # XOR with 0 leaves other signs as they are, and turns a zero into the chosen one.
            signs ^= (signs == _ZERO).view(np.uint8) * np.uint8(zero[0] ^ _ZERO)
        signs[:, tile.width] = _NEWLINE
        text: bytes = signs[:, : tile.width + 1 if ends_rows else tile.width].tobytes()
        return text if len(zero) == 1 else text.replace(b"0", zero)

    def _spaced(self, tile: Tile, digits: int, ends_rows: bool) -> bytes:
        """Numbers of several digits, aligned to the right with a space between them."""
        # A question mark holds the place of the zero, which may be several bytes long.
        words = ["?", *map(str, range(1, 10**digits)), "*"]
        table: Bytes = np.array([list(f"{word:>{digits}} ".encode()) for word in words], np.uint8)
        places = tile.counts.astype(np.int16)
        if not self.counts:
            places[tile.mines == 1] = -1
        signs: Bytes = table[places[:, : tile.width].clip(max=len(words) - 1)]
        if ends_rows:
            signs[:, -1, -1] = _NEWLINE
        return signs.tobytes().replace(b"?", self.zero.encode())


@overload
def label(  # pylint: disable=too-many-arguments
    layout: str | Layout,
    *,
    zero: str = ...,
    counts: bool = ...,
    stencil: str | None = ...,
    wrap: bool = ...,
    signs: Signs | None = ...,
) -> str: ...
@overload
def label(  # pylint: disable=too-many-arguments
    layout: Iterable[Any],
    *,
    zero: str = ...,
    counts: bool = ...,
    stencil: str | None = ...,
    wrap: bool = ...,
    signs: Signs | None = ...,
) -> list[str]: ...
def label(  # pylint: disable=too-many-arguments
    layout: str | Layout | Iterable[Any],
    *,
    zero: str = "0",
    counts: bool = False,
    stencil: str | None = None,
    wrap: bool = False,
    signs: Signs | None = None,
) -> str | list[str]:
    """A layout's text with each safe cell's number in it. Lists or an array give a list of rows.

    `zero` is how a zero is written, and with `counts` mines get their numbers too. `stencil` is a
    name or a picture, and `wrap` joins opposite edges. `signs` is as in `Layout.parse`.
    """
    labeller = Labeller(zero, counts, None if stencil is None else Stencil.parse(stencil), wrap)
    layout = str(layout) if isinstance(layout, Layout) else layout
    fields, _ = fields_in(Document.of_board(layout, Given(signs=signs)))
    labelled = b"".join(labeller.text(fields)).decode()
    return labelled.removesuffix("\n") if isinstance(layout, str) else labelled.splitlines()
