"""The formats that can be read, and which of them a document is in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Literal, NamedTuple, TypeAlias

from sapper.core.errors import FormatError, InputError, LayoutError, PositionError
from sapper.core.words import expect, listed, quoted
from sapper.formats import (
    answer_text,
    avf,
    evf,
    hakank,
    json_board,
    link,
    mbf,
    mine,
    rawvf,
    replay_json,
    rmv,
    screenshot,
    share_code,
    tatham,
    tatham_save,
    uva,
)
from sapper.formats.content import Content
from sapper.formats.document import Document, Given
from sapper.formats.text.reader import is_plain_layout, layout_in, position_in
from sapper.formats.text.table import IsLayoutError

Wanted: TypeAlias = Literal["layout", "position", "replay"] | None


class Reader(NamedTuple):
    """How to detect a format, and how to read it."""

    claims: Callable[[Document], bool]  #: Whether a document looks like this format.
    read: Callable[[Document], Content]
    binary: bool = False  #: Whether it is asked about files that are not text.
    unmistakable: bool = False  #: Whether a valid file of this format is never tried as text.


def _claims_json(document: Document) -> bool:
    return json_board.claims(document) or replay_json.claims(document)


def _read_json(document: Document) -> Content:
    read = replay_json.read if replay_json.claims(document) else json_board.read
    return read(document)


#: Text is not listed, as it has no signature: it is what no other format claims.
READERS = {
    "code": Reader(share_code.claims, share_code.read),
    "mbf": Reader(mbf.claims, mbf.read, binary=True),
    "tatham": Reader(tatham.claims, tatham.read),
    "tatham-save": Reader(tatham_save.claims, tatham_save.read, unmistakable=True),
    "link": Reader(link.claims, link.read),
    "uva": Reader(uva.claims, uva.read),
    "mine": Reader(mine.claims, mine.read, unmistakable=True),
    "hakank": Reader(hakank.claims, hakank.read),
    "rawvf": Reader(rawvf.claims, rawvf.read, unmistakable=True),
    "avf": Reader(avf.claims, avf.read, binary=True),
    "rmv": Reader(rmv.claims, rmv.read, binary=True),
    "evf": Reader(evf.claims, evf.read, binary=True),
    "json": Reader(_claims_json, _read_json, unmistakable=True),
    "answer": Reader(answer_text.claims, answer_text.read, unmistakable=True),
    "screenshot": Reader(screenshot.claims, screenshot.read, binary=True, unmistakable=True),
}
_OTHER_NAMES = {"txt": "text", "abf": "mbf", "hex": "mbf", "tatham-plain": "tatham"}
_OTHER_NAMES |= dict.fromkeys(("png", "jpg", "jpeg", "webp", "gif", "bmp"), "screenshot")
_IN_ROWS = {"uva", "mine", "hakank", "mbf"}  # These may be text in other signs.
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
    """Read a document in the format that the user has named."""
    if name != "text":
        return READERS[name].read(document)
    if wanted == "position":
        return position_in(document.text, document.given, insist=True)
    return _read_text(document, wanted)


def recognise(document: Document, wanted: Wanted) -> Content:
    """Detect a document's format and read it. Raise if two formats give different boards."""
    names = claimants(document)
    if not names:
        return _read_unclaimed(document, wanted)
    if document.given.signs is not None and document.is_text and set(names) <= _IN_ROWS:
        with suppress(InputError):
            return _read_text(document, wanted)
    readings = _readings(document, names, wanted)
    if wanted == "position":  # A layout's code beside a position is no second position.
        readings = {name: it for name, it in readings.items() if it.position} or readings
    if len({getattr(content, wanted or "main") for content in readings.values()}) > 1:
        options = listed((f"--from {name}" for name in readings), "or")
        raise FormatError(f"this reads in {len(readings)} ways that differ: give {options}")
    name, content = next(iter(readings.items()))
    if document.given.signs is not None and name != "json":
        return content.with_notes(f"--signs was not used: this is {name}, not text")
    return content


def _readings(document: Document, names: list[str], wanted: Wanted) -> dict[str, Content]:
    """Read a document in each named format and as text. Raise if no named format succeeds."""
    readings: dict[str, Content] = {}
    errors: list[InputError] = []
    for name in names:
        try:
            readings[name] = READERS[name].read(document)
        except InputError as error:
            errors.append(error)
    if not any(READERS[name].unmistakable for name in readings):
        with suppress(InputError):
            text = _read_text(document, wanted)
            if not (readings and text.notes):  # A valid file outweighs guessed signs.
                readings["text"] = text
    if list(readings) == ["text"]:
        raise type(errors[0])(f"{errors[0]} (if this is not {names[0]}, give --from text)")
    if not readings:
        raise errors[0]
    return readings


def _read_unclaimed(document: Document, wanted: Wanted) -> Content:
    """Read a document as text. If that fails, use its suffix to give a more helpful error."""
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
            raise FormatError(
                "this is not a replay: give a RAWVF, AVF, RMV, EVF or JSON file"
            ) from error
        raise


def _read_text(document: Document, wanted: Wanted) -> Content:
    """Read text as what is wanted; or else as a layout if it looks like one, or as a position."""
    given = document.given
    if wanted == "position":
        _refuse_layout(document)
        return position_in(document.text, given, insist=False)
    given = given if wanted == "layout" else Given(signs=given.signs, cut=given.cut)
    if wanted != "layout" and (given.signs or not is_plain_layout(document.sheet)):
        with suppress(IsLayoutError):
            content = position_in(document.text, given, insist=False)
            return replace(content, layout=Content.of(content.require_position()).layout)
    content = layout_in(document.text, given)
    if wanted == "layout" and content.layout and not content.notes:
        content = _with_position(content, document)
    return content


def _with_position(content: Content, document: Document) -> Content:
    """Add the position, where a layout was read from one that shows every mine."""
    if not is_plain_layout(document.sheet):
        with suppress(InputError):
            position = position_in(document.text, Given(), insist=False).position
            if position and Content.of(position).layout == content.layout:
                return replace(content, position=position)
    return content


def _refuse_layout(document: Document) -> None:
    """Refuse what is plainly a layout: mines and dots, and no number."""
    if document.given.signs is None and "*" in document.text and is_plain_layout(document.sheet):
        with suppress(LayoutError):
            layout_in(document.text, Given())
            raise PositionError(
                "this is a layout, and a position is wanted (if its dots are covered cells, "
                "give --from text)"
            )
