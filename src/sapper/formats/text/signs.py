"""What signs may mean, and what the user says that they mean.

A *meaning* maps a text's signs to Sapper's own.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from sapper.core.board import Header
from sapper.core.errors import InputError
from sapper.core.position import COVERED, FLAG, MINE, OPEN
from sapper.core.words import expect, listed, quoted
from sapper.formats.document import Signs
from sapper.formats.text.markup import MODIFIERS
from sapper.formats.text.table import BLANK, SAFE, ZERO, as_sign

#: The keys of `signs=`. Each stands for the character that Sapper writes for it.
_KEYS = {"covered": COVERED, "flag": FLAG, "mine": MINE, "zero": ZERO, "safe": SAFE, "open": OPEN}
_SIZE = "size"
_IN_WORDS = {sign: f"a {key}" if sign in (FLAG, MINE) else key for key, sign in _KEYS.items()}

MINES = "💣 💥 ☠ 💀 🧨 ★ ✱ ✹ ✸ ✳ ¤ ☼ ☀ mine bomb"
FLAGS = "F f ! P p 🚩 ⚑ ⚐ 🏁 ⛳ 🏴 🏳 ▶ ► ¶ flag -2 11"
MARKS = "@ + ❌ ✗ ✖ ● ⚫ 🔴 🟥"
SQUARES = "⬜ ⬛ 🟦 🟩 🟫 🟧 🟨 🟪 ◻ ◽ ▫ □ ▢ ☐ ░ ⚪ ○ ■ █ ▓ ▒ ▣ ◼ ◾ ▪ 🔲 🔳 ⏹ ▯ ▮"
DOTS = ". - _ · ∙ ⋅ • ~ \u2014"

#: A sign that is in no list here is a typing mistake, unless it occurs this often.
OFTEN = 3

_KEY = re.compile(r"(?:^|[\s,;]+)([A-Za-z]{2,}) ?=")
_BETWEEN_VALUES = re.compile(r"(?<=[^\s\"']),(?=\S)|(?<=[^\s\"']) +")


class Told(NamedTuple):
    """What the user says with `signs=`."""

    values: list[tuple[str, str]]  #: Each value, with the character that it means.
    size: Header | None = None

    @classmethod
    def parse(cls, signs: Signs | None) -> Self:
        """Read `covered=. flag=?`, or the same as a dictionary."""
        if signs is None:
            return cls([])
        expect(signs, str | Mapping, "the signs as text, such as 'covered=. flag=?'")
        values, size = [], None
        for name, given in _pairs_in(signs) if isinstance(signs, str) else signs.items():
            key = str(name).lower()
            several = list(map(str, given if isinstance(given, list | tuple | set) else [given]))
            if key in _KEYS:
                values += [(_sign_named(value), _KEYS[key]) for value in several]
            elif key != _SIZE:
                keys = listed([*_KEYS, _SIZE], "or")
                raise InputError(f"signs=: {quoted(str(name))} is not a key: choose {keys}")
            elif (size := Header.parse(" ".join(several))) is None:
                raise InputError("signs=: the size is WIDTHxHEIGHT, such as size=9x9")
        return cls(values, size)

    def meaning(self, signs: Collection[str]) -> dict[str, str]:
        """Return the meaning of those of some signs that are named. `.#` names two."""
        meaning: dict[str, str] = {}
        for value, own in self.values:
            for sign in [value] if value in signs or as_sign(value) else value:
                if meaning.setdefault(sign, own) != own:
                    both = f"{_IN_WORDS[meaning[sign]]} and {_IN_WORDS[own]}"
                    raise InputError(f"signs=: {quoted(sign)} cannot be both {both}")
        return {sign: own for sign, own in meaning.items() if sign in signs or sign == BLANK}


def by_sign(entries: Mapping[str, str]) -> dict[str, str]:
    """Return entries whose keys each list several signs, with a key for each sign."""
    return {sign: value for signs, value in entries.items() for sign in signs.split()}


def _pairs_in(text: str) -> list[tuple[str, object]]:
    before, *parts = _KEY.split(text.strip())
    if before or not parts:
        raise InputError(f"signs=: {quoted(text)} is not of the form 'covered=. flag=?'")
    values = (_BETWEEN_VALUES.split(part.strip()) for part in parts[1::2])
    return list(zip(parts[::2], values, strict=True))


def _sign_named(value: str) -> str:
    text = value.strip().translate(MODIFIERS)
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()
    return BLANK if text.lower() in ("", "space", "blank") else as_sign(text) or text


def in_words(meaning: Mapping[str, str]) -> str:
    """Return a meaning for a message: `'.' as zero and a blank as covered`."""
    names = {sign: "a blank" if sign == BLANK else quoted(sign) for sign in meaning}
    return listed(f"{names[sign]} as {_IN_WORDS[own]}" for sign, own in meaning.items())


def as_argument(meaning: Mapping[str, str], rows: list[str] | None = None) -> str:
    """Return the argument that gives a meaning, and the size of any rows: `signs="flag=?"`."""
    pairs = [
        f"{key}={'blank' if sign == BLANK else sign}"
        for key, own in _KEYS.items()
        for sign in meaning
        if meaning[sign] == own
    ]
    text = " ".join(pairs + ([f"{_SIZE}={len(rows[0])}x{len(rows)}"] if rows else []))
    quote = "'" if re.search(r"[!$`\\]", text) else '"'  # A shell expands these in double quotes.
    return f"signs={quote}{text}{quote}"


def choices(readings: list[tuple[Mapping[str, str], list[str]]]) -> str:
    """Return the arguments that choose among some readings, each a meaning and its rows."""
    sizes = {(len(rows[0]), len(rows)) for _, rows in readings}
    arguments = (
        as_argument(meaning, rows if len(sizes) > 1 else None) for meaning, rows in readings
    )
    return listed(list(dict.fromkeys(arguments))[:3], "or")
