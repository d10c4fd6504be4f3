"""The formats that can be read, and which of them a document is in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from sapper.core.errors import FormatError, InputError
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
from sapper.formats.content import Content, Wanted
from sapper.formats.document import Document
from sapper.formats.text.reader import text_boards


class Reader(NamedTuple):
    """How to detect a format, and how to read its board or each of its boards."""

    claims: Callable[[Document], bool]  #: Whether a document looks like this format.
    read: Callable[[Document], Content | Iterable[Content]]
    binary: bool = False  #: Whether it is asked about files that are not text.
    unmistakable: bool = False  #: Whether a valid file of this format is never tried as another.


def _claims_json(document: Document) -> bool:
    return json_board.claims(document) or replay_json.claims(document)


def _read_json(document: Document) -> Content | Iterable[Content]:
    return (replay_json.read if replay_json.claims(document) else json_board.read)(document)


#: In the order in which they are asked. Text has no signature: it is what no other format claims.
READERS = {
    "screenshot": Reader(screenshot.claims, screenshot.read, binary=True, unmistakable=True),
    "json": Reader(_claims_json, _read_json, unmistakable=True),
    "rawvf": Reader(rawvf.claims, rawvf.read, unmistakable=True),
    "tatham-save": Reader(tatham_save.claims, tatham_save.read, unmistakable=True),
    "answer": Reader(answer_text.claims, answer_text.read, unmistakable=True),
    "mine": Reader(mine.claims, mine.read, unmistakable=True),
    "uva": Reader(uva.claims, uva.read, unmistakable=True),
    "code": Reader(share_code.claims, share_code.read),
    "mbf": Reader(mbf.claims, mbf.read, binary=True),
    "tatham": Reader(tatham.claims, tatham.read),
    "link": Reader(link.claims, link.read),
    "hakank": Reader(hakank.claims, hakank.read),
    "avf": Reader(avf.claims, avf.read, binary=True),
    "rmv": Reader(rmv.claims, rmv.read, binary=True),
    "evf": Reader(evf.claims, evf.read, binary=True),
}
# Their bytes have a signature. Decoding them would only cost time, and they can pass for UTF-16.
_SIGNED = "screenshot", "rmv", "avf"
_OTHER_NAMES = {"abf": "mbf", "hex": "mbf", "tatham-plain": "tatham"}
_OTHER_NAMES |= dict.fromkeys(["txt", "labelled", "emoji", "spoilers"], "text")
_OTHER_NAMES |= dict.fromkeys(("png", "jpg", "jpeg", "webp", "gif", "bmp"), "screenshot")
_IN_ROWS = {"uva", "mine", "hakank", "mbf"}  # These may be text in other signs.
_MVF = "Sapper does not read MVF replays (of Minesweeper Clone): convert this to RAWVF"
_NOT_READ = {
    b"\x11M": _MVF,
    b"{\\rtf": "this is an RTF document: save it as plain text",
    b"<svg ": "this is an SVG image, which Sapper does not read",
}
_START_CHARACTERS, _START_LINES = 1_100_000, 20_000  # Enough for the longest MBF in hex.


def boards_in(document: Document, wanted: Wanted) -> list[Content]:
    """Read a document in the format that is given, or else in the one that it is found to be in."""
    given = document.given
    name = None if given.source_format is None else _format_named(given.source_format)
    if document.cells is not None:
        name = "text"
    elif name is None and (signed := [it for it in _SIGNED if READERS[it].claims(document)]):
        name = signed[0]
    elif document.is_text and not document.text.strip("\n") and wanted != "rows":
        raise FormatError("this is empty")
    if name is None:
        name, boards = _recognised(document, wanted)
    else:
        boards = _read_as(document, name, wanted)
    unused = given.signs is not None and name not in ("text", "json")
    notes = [f"signs= was not used: this is {name}, not text"] if unused else []
    return [board.as_wanted(wanted, given).with_notes(*notes) for board in boards]


def is_text_replay(document: Document) -> bool:
    """Whether a document looks like a replay in one of the formats that are text."""
    start = _start_of(document)
    return start.is_text and (rawvf.claims(start) or replay_json.claims(start))


def _format_named(name: str) -> str:
    expect(name, str, "a format's name")
    found = _OTHER_NAMES.get(name.lower(), name.lower())
    if found == "mvf":
        raise FormatError(_MVF)
    if found != "text" and found not in READERS:
        choices = listed(["text", *READERS], "or")
        raise FormatError(f"{quoted(name)} is not a format that can be read: choose {choices}")
    return found


def _read_as(document: Document, name: str, wanted: Wanted) -> list[Content]:
    found = text_boards(document, wanted) if name == "text" else READERS[name].read(document)
    return [found] if isinstance(found, Content) else list(found)


def _start_of(document: Document) -> Document:
    """Return enough of a document to tell its format by, however long it is."""
    if not document.is_text:
        return document
    *lines, last = document.text[:_START_CHARACTERS].split("\n", _START_LINES)
    if len(lines) < _START_LINES and len(document.text) <= _START_CHARACTERS:
        return document
    start = Document("\n".join([*lines, last.partition("\n")[0]]))
    start.data = document.data  # A binary replay can pass for UTF-16.
    return start


def _recognised(document: Document, wanted: Wanted) -> tuple[str, list[Content]]:
    """Return a document's format and its boards. Raise if two formats give different ones."""
    start, has_signs = _start_of(document), document.given.signs is not None
    readings, errors = dict[str, list[Content]](), dict[str, InputError]()
    for name, reader in READERS.items():
        if not ((reader.binary or start.is_text) and reader.claims(start)):
            continue
        if has_signs and name in _IN_ROWS:
            with suppress(InputError):
                return "text", _read_as(document, "text", wanted)
        try:
            readings[name] = _read_as(document, name, wanted)
        except InputError as error:
            errors[name] = error
        if reader.unmistakable and name in readings:
            return name, readings[name]
    if not (readings or errors):
        return "text", _read_unclaimed(document, wanted)
    try:
        text = _read_as(document, "text", wanted)
    except InputError:
        text = []
    if not readings:
        name, first = next(iter(errors.items()))
        advice = f' (if this is not {name}, give source_format="text")'
        raise type(first)(f"{first}{advice}") if text and name != "json" else first
    if text and not text[0].notes:  # A valid file outweighs signs that had to be worked out.
        readings["text"] = text
    return _only_reading(readings, wanted)


def _only_reading(readings: dict[str, list[Content]], wanted: Wanted) -> tuple[str, list[Content]]:
    if wanted == "position":  # A layout's code beside a position is no second position.
        readings = {name: it for name, it in readings.items() if it and it[0].position} or readings
    if len(readings) > 1:
        first, *others = ([it.as_wanted(None).main for it in each] for each in readings.values())
        if any(other != first for other in others):
            options = listed((f'source_format="{name}"' for name in readings), "or")
            raise FormatError(f"this reads in {len(readings)} ways that differ: give {options}")
    return next(iter(readings.items()))


def _read_unclaimed(document: Document, wanted: Wanted) -> list[Content]:
    """Read a document as text. If that fails, its start or its suffix may give a better error."""
    try:
        return _read_as(document, "text", wanted)
    except InputError as error:
        suffix = PurePath(document.name).suffix.lower()[1:]
        for start, problem in _NOT_READ.items():
            if document.data.startswith(start) or (problem == _MVF and suffix == "mvf"):
                raise FormatError(problem) from None
        name = _OTHER_NAMES.get(suffix, suffix)
        if name in READERS and READERS[name].binary:
            return _read_as(document, name, wanted)
        if wanted == "replay" and document.is_text:
            raise FormatError(
                "this is not a replay: give a RAWVF, AVF, RMV, EVF or JSON file"
            ) from error
        raise
