"""Boards from chat programs: emoji, their `:names:` and spoilers become a character a cell."""

import re
import unicodedata
from contextlib import suppress

from sapper.formats.sheet import Sheet

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
#: The names that Discord and Slack use, where Unicode has another.
_NAMES = {
    **{name: str(number) for number, name in enumerate(_NUMBERS)},
    **dict.fromkeys(("mine", "boom", "collision"), "💣"),
    **dict.fromkeys(
        ("flag", "triangular_flag", "flag_white", "flag_black", "checkered_flag"), "🚩"
    ),
    **dict.fromkeys(("hidden", "covered", "unknown", "tile"), "■"),
    **dict.fromkeys(("question", "grey_question"), "❓"),
    "blue_square": "🟦",
    "green_square": "🟩",
    "x": "❌",
    "stop_button": "⏹",
    "asterisk": "*",
    "hash": "#",
    "blank": "0",
}
# Variation selectors and the keycap that turns `1` into an emoji. They take no cell of their own.
_MODIFIERS = re.compile("[\ufe0e\ufe0f\u20e3\u200d]")
_DIGITS = str.maketrans("⓿❶❷❸❹❺❻❼❽➊➋➌➍➎➏➐➑", "01234567812345678")
_NAME = re.compile(r"<a?:(\w+):[0-9]+>|:(\w+):")
_SPOILER = re.compile(r"\|\| ?`? ?([^|\s,;`]+) ?`? ?\|\|")
_IN_QUOTES = re.compile(r"^( *)'([^']*)'(?=,? *$)")
_AS_CODE = re.compile(r"^ *`([^`]+)` *$")
_BOXED = re.compile(r"\[(.)\]")
_BOXES = re.compile(r"(?:\[.\] ?){2,}")


def with_plain_cells(sheet: Sheet) -> Sheet:
    """Return the lines with each emoji, `:name:`, `||spoiler||` or `[box]` as one character."""
    lines, text = sheet.lines, "\n".join(sheet.lines)
    if not text.isascii():
        lines = [_MODIFIERS.sub("", line).translate(_DIGITS) for line in lines]
    if ":" in text:
        lines = [_NAME.sub(_character_named, line) for line in lines]
    if "||" in text and _has_spoilers(lines, text):
        lines = [_SPOILER.sub(r"\1", line) for line in lines]
    if "`" in text:
        lines = [_AS_CODE.sub(r"\1", line) for line in lines]
    if "]" in text:
        lines = [_BOXES.sub(_as_fields, line) for line in lines]
    if "'" in text:
        lines = [_IN_QUOTES.sub(r'\1"\2"', line) for line in lines]
    return sheet.with_lines(lines)


def _character_named(match: re.Match[str]) -> str:
    name = (match[1] or match[2]).lower()
    if name in _NAMES:
        return _NAMES[name]
    if len(name) > 2:  # Unicode also knows abbreviations, such as `FF` for a form feed.
        words = name.replace("_", " ")
        for official in (words, f"large {words}"):
            with suppress(KeyError):
                return unicodedata.lookup(official)[0]
    return match[0]


def _has_spoilers(lines: list[str], text: str) -> bool:
    """Whether every bar belongs to a spoiler. In `||1||`, they could also part empty fields."""
    if any("|" in _SPOILER.sub("", line) for line in lines):
        return False
    return not text.isascii() or any(mark in text for mark in (":", "`", "||||", "|| ||"))


def _as_fields(boxes: re.Match[str]) -> str:
    """Return `[1][ ]` as `|1 |  |`, which keeps each cell under its column's label."""
    return _BOXED.sub(r"|\1 ", boxes[0].rstrip()) + "|"
