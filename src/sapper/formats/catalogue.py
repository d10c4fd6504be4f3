"""The formats that can be read, and which of them a document is in."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Literal, NamedTuple, TypeAlias

from sapper.core.errors import FormatError, InputError, LayoutError, PositionError
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.words import expect, listed, quoted
from sapper.formats import (
    hakank,
    json_board,
    link,
    mbf,
    mine,
    rawvf,
    screenshot,
    share_code,
    tatham,
    uva,
    video,
)
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.layout_text import has_layout_signs

Wanted: TypeAlias = Literal["layout", "position", "replay"] | None


class Reader(NamedTuple):
    """How to know a format, and how to read it."""

    claims: Callable[[Document], bool]
    read: Callable[[Document], Content]
    binary: bool = False  #: Whether it is asked about files that are not text.
    unmistakable: bool = False  #: Whether a sound file rules out Sapper's own text.


#: Sapper's own text has no mark to know it by: it is what no other format claims.
READERS = {
    "code": Reader(share_code.claims, share_code.read),
    "mbf": Reader(mbf.claims, mbf.read, binary=True),
    "tatham": Reader(tatham.claims, tatham.read),
    "link": Reader(link.claims, link.read),
    "uva": Reader(uva.claims, uva.read),
    "mine": Reader(mine.claims, mine.read, unmistakable=True),
    "hakank": Reader(hakank.claims, hakank.read),
    "rawvf": Reader(rawvf.claims, rawvf.read, unmistakable=True),
    "avf": Reader(video.claims_avf, partial(video.read, "avf"), binary=True),
    "rmv": Reader(video.claims_rmv, partial(video.read, "rmv"), binary=True),
    "evf": Reader(video.claims_evf, partial(video.read, "evf"), binary=True),
    "json": Reader(json_board.claims, json_board.read, unmistakable=True),
    "screenshot": Reader(screenshot.claims, screenshot.read, binary=True, unmistakable=True),
}
_OTHER_NAMES = {"txt": "text", "abf": "mbf", "hex": "mbf", "tatham-plain": "tatham"}
_OTHER_NAMES |= dict.fromkeys(("png", "jpg", "jpeg", "webp", "gif", "bmp"), "screenshot")
_MVF = "Sapper does not read MVF replays (of Minesweeper Clone): convert this to RAWVF"


def format_named(name: str) -> str:
    """The format that `--from` names."""
    expect(name, str, "a format's name")
    found = _OTHER_NAMES.get(name.lower(), name.lower())
    if found == "mvf":
        raise FormatError(_MVF)
    if found != "text" and found not in READERS:
        choices = listed(["text", *READERS], "or")
        raise FormatError(f"{quoted(name)} is not a format that can be read: choose {choices}")
    return found


def claimants(document: Document) -> list[str]:
    """The formats, other than text, that a document looks like."""
    return [
        name
        for name, reader in READERS.items()
        if (reader.binary or document.is_text) and reader.claims(document)
    ]


def read_as(document: Document, name: str, wanted: Wanted) -> Content:
    """What a document holds, on the user's word for its format."""
    if name != "text":
        return READERS[name].read(document)
    if wanted == "position":
        return Content(position=Position.parse(document.text))
    return _read_text(document, wanted)


def recognise(document: Document, wanted: Wanted) -> Content:
    """What a document holds. Readings that differ are an error, never a guess."""
    names = claimants(document)
    if not names:
        return _read_unclaimed(document, wanted)
    readings, errors = dict[str, Content](), list[InputError]()
    for name in names:
        try:
            readings[name] = READERS[name].read(document)
        except InputError as error:
            errors.append(error)
    if not any(READERS[name].unmistakable for name in readings):
        with suppress(InputError):
            readings["text"] = _read_text(document, wanted)
    if list(readings) == ["text"]:
        raise type(errors[0])(f"{errors[0]} (if this is not {names[0]}, give --from text)")
    if not readings:
        raise errors[0]
    if len({getattr(content, wanted or "main") for content in readings.values()}) > 1:
        options = listed((f"--from {name}" for name in readings), "or")
        raise FormatError(f"this reads in {len(readings)} ways that differ: give {options}")
    return next(iter(readings.values()))


def _read_unclaimed(document: Document, wanted: Wanted) -> Content:
    """Sapper's text; or else a damaged file, whose name may say which reader can explain it."""
    try:
        return _read_text(document, wanted)
    except InputError as error:
        suffix = PurePath(document.name).suffix.lower()[1:]
        if suffix == "mvf" or document.data.startswith(b"\x11M"):
            raise FormatError(_MVF) from None
        reader = READERS.get(_OTHER_NAMES.get(suffix, suffix))
        if reader is not None and reader.binary:
            return reader.read(document)
        if wanted == "replay" and document.is_text:
            raise FormatError("this is not a replay: give a RAWVF, AVF, RMV or EVF file") from error
        raise


def _read_text(document: Document, wanted: Wanted) -> Content:
    """Read Sapper's own text as what is wanted; or else as a layout, if it has only those signs."""
    if wanted == "layout":
        return _read_layout_text(document)
    if wanted == "position":
        return _read_position_text(document)
    if _is_layout(document):
        return Content(Layout.parse(document.text))
    return Content.of(Position.parse(document.text))


def _read_layout_text(document: Document) -> Content:
    """A layout, or a position that shows every mine. Anything else is a faulty layout."""
    try:
        return Content(Layout.parse(document.text))
    except InputError as error:
        try:
            content = _read_text(document, None)
        except InputError:
            raise error from None
        if content.layout is None:
            problem = f"{error}; a layout is wanted, and this reads as a position"
            raise LayoutError(problem) from None
        return content


def _read_position_text(document: Document) -> Content:
    """A position, unless it is plainly a layout: mines, and no number."""
    layout = None
    with suppress(InputError):
        layout = Layout.parse(document.text)
    if layout and layout.mine_total:
        raise PositionError(
            "this is a layout, and a position is wanted (if its dots are covered cells, "
            "give --from text)"
        )
    return Content(position=Position.parse(document.text))


def _is_layout(document: Document) -> bool:
    try:
        return has_layout_signs(document.sheet)
    except InputError:  # Its first line may be a row that only looks like a header.
        return False
