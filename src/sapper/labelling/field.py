"""A board to label. Unlike a layout it may be empty, all mines, or too large for a game."""

import codecs
import re
from typing import NamedTuple, Self

import numpy as np

from sapper.core.board import Header
from sapper.core.errors import InputError
from sapper.core.grid import LABEL_LIMIT
from sapper.formats.document import Document
from sapper.labelling.counting import TILE_CELLS, Bytes
from sapper.labelling.threads import map_in_threads

MINE, DOT, SPACE = b"*. "

_HEADER = re.compile(rb"[0-9][ -~]{0,99}\r?\n")


class Minefield(NamedTuple):
    """A character for each cell, of which `*` is a mine; and the header, if there was one."""

    cells: Bytes
    header: Header | None = None
    title: str = ""  #: What to write above it.

    @classmethod
    def in_place(cls, data: bytes) -> Self | None:
        """Return a view of a clean file's bytes, or None if the file needs the text reader."""
        start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
        header = None
        if line := _HEADER.match(data, start):
            try:
                header, start = Header.parse(line[0].decode()), line.end()
            except InputError:
                return None
            if header is None:
                return None
        cells = _clean_rows(data, start)
        if cells is None or (header and not _agrees(header, cells)):
            return None
        return cls(cells, header)


def fields_in(document: Document) -> tuple[list[Minefield], list[str]]:
    """Return a document's boards, and the notes on how they were read."""
    given = document.given
    plain = given.source_format in (None, "text") and given.signs is None and document.cells is None
    if plain and (field := Minefield.in_place(document.data)):
        return [field], []
    from sapper.formats.reading import read_all

    boards, fields = read_all(document, "rows"), []
    for header, rows, title in filter(None, (board.rows for board in boards)):
        cells = np.frombuffer("".join(rows).encode(), np.uint8)
        shape = len(rows), len(rows[0]) if rows else 0
        fields.append(Minefield(cells.reshape(shape), header, title))
    return fields, list(dict.fromkeys(note for board in boards for note in board.notes))


def _clean_rows(data: bytes, start: int) -> Bytes | None:
    """Return a 2-D view of the rows if they have one length, safe sign and line end; else None."""
    first_end = data.find(b"\n", start)
    ending = b"\r\n" if data[first_end - 1 : first_end + 1] == b"\r\n" else b"\n"
    width = first_end + 1 - len(ending) - start if first_end >= 0 else len(data) - start
    safe = DOT if data.find(b".", start) >= 0 else SPACE
    stop = len(data) - len(ending) if data.endswith(ending) else len(data)
    while safe == DOT and data.endswith(ending, start, stop):
        stop -= len(ending)
    stride = width + len(ending)
    height, rest = divmod(stop - start + len(ending), stride)
    if rest or width <= 0:
        return None
    flat = np.frombuffer(data, np.uint8)[start:stop]
    for place, sign in enumerate(ending, width):
        if not (flat[place::stride] == sign).all():
            return None
    if _count(flat, MINE, safe) != width * height:
        return None
    LABEL_LIMIT.check(width, height)
    return np.ndarray((height, width), np.uint8, data, start, (stride, 1))


def _agrees(header: Header, cells: Bytes) -> bool:
    if cells.shape != (header.grid.height, header.grid.width):
        return False
    return header.mine_total in (None, _count(cells, MINE))


def _count(cells: Bytes, *signs: int) -> int:
    """How many cells have one of these signs, without an array as large as all of them."""
    step = max(TILE_CELLS * len(cells) // cells.size, 1)

    def count(start: int) -> int:
        return sum(int(np.count_nonzero(cells[start : start + step] == sign)) for sign in signs)

    return sum(map_in_threads(count, range(0, len(cells), step), cells.size))
