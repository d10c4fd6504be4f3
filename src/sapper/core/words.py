"""Checking what users type or pass in, and small pieces of English for messages."""

from collections.abc import Iterable
from operator import index
from typing import Any
from unicodedata import category, east_asian_width

from sapper.core.errors import WrongTypeError

_LONGEST_QUOTE = 40
_LONGEST_NUMBER = 18
_GROUP_LETTERS = "abcdeghknprtu"  # None looks like another sign on a board, in ASCII either.


def printable(text: str) -> str:
    """Return text that is safe for a terminal, with control characters written as escapes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def display_width(text: str) -> int:
    """Return the columns that a terminal gives to `text`."""
    seen = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in seen)


def quoted(text: str) -> str:
    """Return a user's text for a message: printable, in quotes, and shortened if it is long."""
    shown = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(shown)}'"


def expect(value: object, kind: Any, wanted: str) -> None:
    """Raise WrongTypeError unless `value` is an instance of `kind`, which `wanted` describes."""
    if not isinstance(value, kind):
        raise WrongTypeError(f"expected {wanted}, not {type(value).__name__}")


def whole_number(text: str) -> int | None:
    """Parse up to 18 ASCII digits. Return None for any other text."""
    if text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER:
        return int(text)
    return None


def integer(value: Any) -> int | None:
    """Return an integer of any kind, NumPy's too, as an int. Return None for other values."""
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def plural(count: int, noun: str) -> str:
    """`1 mine`, `2 mines`, `1,000 mines`."""
    if count != 1:
        noun += "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`A1`, `A1 and A2`, `A1, A2 and A3`."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalised(text: str) -> str:
    """Return text with its first letter in upper case, and the rest as it is."""
    return text[:1].upper() + text[1:]


def sentence(words: str | Exception) -> str:
    """Return text, or an error's message, with a capital and a full stop."""
    return f"{capitalised(str(words))}."


def percent(risk: float) -> str:
    """Format a chance in whole percent. Only a certainty is written as 0% or 100%."""
    if 0 < risk < 0.005:
        return "<1%"
    if 0.995 <= risk < 1:
        return ">99%"
    return f"{risk:.0%}"


def group_letter(number: int) -> str:
    """Return the letter that names a group of cells, in a proof's words and on the board."""
    return _GROUP_LETTERS[number % len(_GROUP_LETTERS)]


def clock_face(seconds: float) -> str:
    """`0:07`, `12:34`, `1:02:03`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def exact_time(seconds: float) -> str:
    """`31.20 s`."""
    return f"{seconds:.2f} s"
