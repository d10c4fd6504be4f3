"""Taking off what a chat, a document or a Python session puts around the cells."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace

from sapper.formats.sheet import is_blank, is_prose
from sapper.formats.text.table import Table

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
#: The names that Discord and Slack use for emoji, where Unicode has another.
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
#: Variation selectors and the keycap that turns `1` into an emoji. They take no cell of their own.
MODIFIERS = str.maketrans("", "", "\ufe0e\ufe0f\u20e3\u200d")
_PLAIN = str.maketrans("⓿❶❷❸❹❺❻❼❽➊➋➌➍➎➏➐➑│┃║╎╏┆┇┊┋¦", "01234567812345678" + "|" * 10) | MODIFIERS
_NAME = re.compile(r"<a?:(\w+):[0-9]+>|:(\w+):")
_SPOILER = re.compile(r"\|\| ?`? ?([^|\s,;`]+) ?`? ?\|\|")
_ROW_IN_QUOTES = re.compile(r"^( *)[`']([^`']*)[`'](?=,? *$)")
_BOXES = re.compile(r"(?:\[.\] ?){2,}")
_ROW_WORD = re.compile(r"^[ |]*row ?(?= ?[0-9]+ *[:|])", re.IGNORECASE)
_PROMPT = re.compile(r" *(?:>>>|In ?\[[0-9 ]*\]:|\(Pdb\)|\$(?= *$| [a-z.]{2}))(?: |$)")
_CONTINUATION = re.compile(r" *\.\.\.:?(?: |$)")
_RESULT = re.compile(r"^ *Out ?\[[0-9]+\]: ?")


def without_markup(table: Table) -> list[Table]:
    """Make each emoji, `:name:`, `||spoiler||` or `[box]` one character, and drop prompts."""
    lines = table.sheet.lines
    text = "\n".join(lines)
    if not text.isascii():
        lines = [line.translate(_PLAIN) for line in lines]
    if any(mark in text for mark in (">>>", "]:", "(Pdb)", "$")):
        lines = _without_prompts(lines)
    if ":" in text:
        lines = [_NAME.sub(_character_named, line) for line in lines]
    if "||" in text and _has_spoilers(lines, text):
        lines = [_SPOILER.sub(r"\1", line) for line in lines]
    if "]" in text:
        lines = [_BOXES.sub(_as_fields, line) for line in lines]
    if ">" in text and _is_quotation(lines):
        lines = [re.sub("^ *> ?", "", line) for line in lines]
    lines = [_ROW_WORD.sub(lambda word: " " * len(word[0]), line) for line in lines]
    lines = [_ROW_IN_QUOTES.sub(r'\1"\2"', line) for line in lines]
    return [replace(table, sheet=table.sheet.with_lines(lines))]


def _without_prompts(lines: list[str]) -> list[str]:
    """Turn each statement of a Python session into a remark, which may still hold lists."""
    result, unfinished = [], False
    for line in lines:
        prompt = _PROMPT.match(line) or (unfinished and _CONTINUATION.match(line))
        typed = line[prompt.end() :] if prompt else ""
        unfinished = typed.rstrip().endswith(tuple(":,[(")) or typed.startswith(" ")
        # In a chat, `>>>` before the first row quotes all of them.
        is_row = re.fullmatch(r"[^a-z(\[=]+", typed)
        remark = typed if is_row else f"was typed {typed}"
        result.append(remark if prompt else _RESULT.sub("", line))
    return result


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
    return re.sub(r"\[(.)\]", r"|\1 ", boxes[0].rstrip()) + "|"


def _is_quotation(lines: list[str]) -> bool:
    """Whether every line begins with `>`, but for remarks and their underlines."""
    others = (line for line in lines if not line.lstrip().startswith(">"))
    return all(is_blank(line.strip("-")) or is_prose(line) for line in others)
