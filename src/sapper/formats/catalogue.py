"""The formats that can be read, and which of them a document is in."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Literal, NamedTuple, TypeAlias

from sapper.core.errors import FormatError, InputError
from sapper.core.position import Position
from sapper.core.words import listed, quoted
from sapper.formats import hakank, link, mbf, mine, rawvf, share_code, tatham, text, uva, video
from sapper.formats.content import Content
from sapper.formats.document import Document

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
}
_OTHER_NAMES = {"txt": "text", "abf": "mbf", "hex": "mbf", "tatham-plain": "tatham"}


def format_named(name: str) -> str:
    """The format that `--from` names."""
    found = _OTHER_NAMES.get(name.lower(), name.lower())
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


def _read_text(document: Document, wanted: Wanted) -> Content:
    readers = {"layout": text.read_for_layout, "position": text.read_for_position}
    return readers.get(wanted or "", text.read)(document)


def _read_unclaimed(document: Document, wanted: Wanted) -> Content:
    """Sapper's text; or else a damaged file, whose name may say which reader can explain it."""
    try:
        return _read_text(document, wanted)
    except InputError as error:
        suffix = PurePath(document.name).suffix.lower()[1:]
        reader = READERS.get(_OTHER_NAMES.get(suffix, suffix))
        if reader is not None and reader.binary:
            return reader.read(document)
        if wanted == "replay" and document.is_text:
            raise FormatError("this is not a replay: give a RAWVF, AVF, RMV or EVF file") from error
        raise
