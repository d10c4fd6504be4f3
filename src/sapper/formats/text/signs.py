"""What signs mean: in the manual, in other programs, and as the user says with `--signs`.

A *meaning* maps a text's signs to Sapper's own. `explicit` is the part that the user gives.
"""

import re
from collections.abc import Collection, Mapping

from sapper.core.errors import InputError
from sapper.core.position import CODES, COVERED, DIGITS, FLAG, MINE, OPEN
from sapper.core.words import expect, listed, quoted
from sapper.formats.document import Signs
from sapper.formats.text.table import BLANK, as_sign

ZERO = "0"
SAFE = "."
#: The keys of `--signs`. Each stands for the character that Sapper writes for it.
_KEYS = {"covered": COVERED, "flag": FLAG, "mine": MINE, "zero": ZERO, "safe": SAFE, "open": OPEN}
_IN_WORDS = {
    COVERED: "covered",
    FLAG: "a flag",
    MINE: "a mine",
    ZERO: "zero",
    SAFE: "safe",
    OPEN: "open",
}

_MANUAL = {
    **{digit: digit for digit in DIGITS},
    **dict.fromkeys("-?#xXhH_.", COVERED),
    **dict.fromkeys("Ff!", FLAG),
    **dict.fromkeys("oO", OPEN),
    **{str(code): sign for sign, code in CODES.items()},
    MINE: MINE,
}
MANUAL_CHARACTERS = "".join(sign for sign in _MANUAL if len(sign) == 1)

_MINES = "💣 💥 ☠ 💀 🧨 ★ ✱ ✹ ✸ ✳ ¤ ☼ ☀ mine bomb"
_FLAGS = "🚩 ⚑ ⚐ 🏁 ⛳ 🏴 🏳 ▶ ► ¶ P p flag"
_FILLED = "■ █ ▓ ▒ ▣ ◼ ◾ ▪ 🔲 🔳 ⏹ ❓ ❔ ▯ ▮ U u C c covered hidden"
_SQUARES = "⬜ ⬛ 🟦 🟩 🟫 🟧 🟨 🟪 ◻ ◽ ▫ □ ▢ ☐ ░ ⚪ ○ · ∙ ⋅ • ~ \u2014 = None NaN"


def _by_sign(entries: Mapping[str, Mapping[str, float]]) -> dict[str, Mapping[str, float]]:
    """Return entries whose keys each list several signs, with a key for each sign."""
    return {sign: costs for signs, costs in entries.items() for sign in signs.split()}


#: What each sign may mean in a position, and at what cost.
IN_POSITIONS = _by_sign(
    {
        "- _ .": {COVERED: 0, ZERO: 1},
        "?": {COVERED: 0, FLAG: 1},
        "#": {COVERED: 0, MINE: 1, FLAG: 1.5},
        "x X": {COVERED: 0, MINE: 1, FLAG: 1.5, ZERO: 3},
        "h H 10": {COVERED: 0},
        "F f ! -2 11": {FLAG: 0},
        "*": {MINE: 0, FLAG: 1, COVERED: 2},
        "o O": {OPEN: 0, COVERED: 2, ZERO: 2.5},
        "-1": {COVERED: 0, MINE: 2},
        "-3": {MINE: 0, FLAG: 1},
        "-4 12 safe": {OPEN: 0},
        "9": {COVERED: 0, MINE: 0.5},
        "M m @ + ❌ ✗ ✖ ● ⚫ 🔴 🟥": {FLAG: 0, MINE: 0.5, COVERED: 2},
        "B b": {ZERO: 0.5, FLAG: 1, MINE: 1.5},
        "E e": {COVERED: 0, ZERO: 0.5},
        "/ empty": {ZERO: 0, COVERED: 2},
        _MINES: {MINE: 0, FLAG: 2},
        _FLAGS: {FLAG: 0},
        _FILLED: {COVERED: 0, ZERO: 3},
        _SQUARES: {COVERED: 0, ZERO: 0.5},
    }
) | {BLANK: {ZERO: 0, COVERED: 1}}
UNKNOWN_IN_POSITIONS = {COVERED: 2, ZERO: 2.5, FLAG: 3}

#: What each sign may mean in a layout, and at what cost.
IN_LAYOUTS = _by_sign(
    {
        f"* M m 1 9 -1 True {_MINES}": {MINE: 0},
        ". 0 - _ / E e False empty safe": {SAFE: 0},
        _SQUARES: {SAFE: 0, MINE: 2},
        "x X # @ + B b ● ⚫ ⬛ ■ █ ❌ 🔴 🟥": {MINE: 0.5, SAFE: 1},
        "o O": {SAFE: 0.5, MINE: 1},
        # These belong to a position, which hides where its mines are.
        f"? F f ! H h -2 -3 -4 10 11 12 2 3 4 5 6 7 8 covered hidden {_FLAGS}": {},
    }
) | {BLANK: {SAFE: 0}}
UNKNOWN_IN_LAYOUTS = {MINE: 2.0, SAFE: 2.0}

IF_WRONG = "; if that is wrong, give --signs"

_KEY = re.compile(r"(?:^|[\s,;]+)([A-Za-z]{2,}) ?=")
_BETWEEN_VALUES = re.compile(r"(?<=[^\s\"']),(?=\S)|(?<=[^\s\"']) +")
_BLANK_NAMES = ("", "space", "blank")


def manual_meaning(signs: Collection[str], explicit: Mapping[str, str]) -> dict[str, str] | None:
    """Return the manual's meaning of some signs, or None if it does not know them all."""
    if any(sign not in _MANUAL and sign not in explicit for sign in signs):
        return None
    meaning = {
        BLANK: ZERO,
        **{sign: _MANUAL[sign] for sign in signs if sign in _MANUAL},
        **explicit,
    }
    # A dot is a zero where another sign is covered, and no other is zero.
    others = {meaning[sign] for sign in signs if sign != "."}
    if "." in signs and "." not in explicit and COVERED in others and ZERO not in others:
        meaning["."] = ZERO
    return meaning


def parse_signs(signs: Signs | None) -> list[tuple[str, str]]:
    """Return each value in `covered=. flag=?`, or in a dictionary, with the character it means."""
    if signs is None:
        return []
    expect(signs, str | Mapping, "the signs as text, such as 'covered=. flag=?'")
    pairs = _pairs_in(signs) if isinstance(signs, str) else list(signs.items())
    found = []
    for key, values in pairs:
        if str(key).lower() not in _KEYS:
            keys = listed(_KEYS, "or")
            raise InputError(f"--signs: {quoted(str(key))} is not a key: choose {keys}")
        several = values if isinstance(values, list | tuple | set) else [values]
        found += [(_sign_named(str(value)), _KEYS[str(key).lower()]) for value in several]
    return found


def _sign_named(value: str) -> str:
    text = value.strip()
    if re.fullmatch(r"\".*\"|'.*'", text):
        text = text[1:-1].strip()
    if text.lower() in _BLANK_NAMES:
        return BLANK
    sign = re.sub("[\ufe0f\u20e3]", "", text)  # These only turn a character into an emoji.
    return as_sign(sign) or sign


def _pairs_in(text: str) -> list[tuple[str, object]]:
    before, *parts = _KEY.split(text.strip())
    if before or not parts:
        raise InputError(f"--signs: {quoted(text)} is not of the form 'covered=. flag=?'")
    values = (_BETWEEN_VALUES.split(part.strip()) for part in parts[1::2])
    return list(zip(parts[::2], values, strict=True))


def explicit_meaning(values: list[tuple[str, str]], signs: Collection[str]) -> dict[str, str]:
    """Return the user's meaning for a table's signs. A value such as `.#` lists several signs."""
    explicit: dict[str, str] = {}
    for value, meaning in values:
        for sign in [value] if value in signs or as_sign(value) else value:
            if explicit.setdefault(sign, meaning) != meaning:
                both = f"{_IN_WORDS[explicit[sign]]} and {_IN_WORDS[meaning]}"
                raise InputError(f"--signs: {quoted(sign)} cannot be both {both}")
    return {sign: it for sign, it in explicit.items() if sign in signs or sign == BLANK}


def in_words(meaning: Mapping[str, str], guesses: Mapping[str, str] | None = None) -> str:
    """Return a table's guesses and a meaning for a message: `line 2 as a rule and '.' as zero`."""
    parts = dict(guesses or {})
    for sign, own_sign in meaning.items():
        parts["a blank" if sign == BLANK else quoted(sign)] = _IN_WORDS[own_sign]
    return listed(f"{part} as {role}" for part, role in parts.items())


def as_option(meaning: Mapping[str, str]) -> str:
    """Return the option that gives a meaning: `--signs "covered=. flag=?"`."""
    keys = {sign: key for key, sign in _KEYS.items()}
    pairs = (f"{keys[it]}={'blank' if sign == BLANK else sign}" for sign, it in meaning.items())
    quote = "'" if "!" in meaning else '"'  # A shell expands `!` within double quotes.
    return f"--signs {quote}{' '.join(pairs)}{quote}"
