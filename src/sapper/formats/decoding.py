"""Bytes to text, however they were saved. Every reader of text files starts here."""

import codecs
import re

from sapper.core.errors import FormatError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SAMPLE = 4096
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_SIGNATURES = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF89a": "a GIF image",
    b"<svg ": "an SVG image",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"PK\3\4": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b\x08": "a gzip archive",
}


def detect_encoding(data: bytes) -> str:
    """A codec for which `data.decode(codec).encode(codec) == data`, unless the file is damaged.

    The codec never adds or drops a byte order mark, which it reads as U+FEFF. So more text can
    be encoded with it and appended to `data`.
    """
    if wide := _wide_encoding(data):
        return wide
    if data.isascii() or data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    for codec in ("utf-8", "cp1252"):
        try:
            data.decode(codec)
        except UnicodeDecodeError:
            continue
        return codec
    return "latin-1"  # Windows-1252 leaves five bytes undefined.


def decode(data: bytes, name: str) -> str:
    """The text of the file called `name`, with no byte order mark and with `\\n` for line ends."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise FormatError(f"{name} is {kind}, which Sapper does not read")
    text = data.decode(detect_encoding(data), errors="replace")
    if _is_binary(text[:_SAMPLE]):
        raise FormatError(f"{name} is a binary file of a kind that Sapper does not read")
    # DOS ends a file with Ctrl-Z, and a file converted twice has two CRs before each LF.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _is_binary(sample: str) -> bool:
    """Whether over 2% of the characters are control codes. In random bytes, 10% are."""
    return 50 * len(_CONTROL.findall(sample)) > len(sample)


def _wide_encoding(data: bytes) -> str | None:
    """Return the UTF-16 or UTF-32 codec that the data is in, or None."""
    for codec in _WIDE:
        if data.startswith("\ufeff".encode(codec)):
            return codec
    sample = data[:_SAMPLE]
    if 0 not in sample:
        return None
    # With no mark, only the right codec finds mostly ASCII and no control codes.
    for codec in _WIDE:
        text = sample.decode(codec, errors="replace")
        mostly_ascii = 2 * len(text.encode("ascii", errors="ignore")) > len(text)
        if mostly_ascii and not _is_binary(text):
            return codec
    return None
