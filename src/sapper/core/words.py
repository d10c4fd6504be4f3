"""Checking what users type or pass in, and small pieces of English for messages."""

from collections.abc import Iterable
from operator import index
from typing import Any

from sapper.core.errors import WrongTypeError

_LONGEST_QUOTE = 40
_LONGEST_NUMBER = 18


def printable(text: str) -> str:
    """`text` with everything that could steer a terminal spelled out as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """What a user typed, in quotes, and cut short where it is long."""
    shown = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(shown)}'"


def expect(value: object, kind: Any, wanted: str) -> None:
    """Raise WrongTypeError unless `value` is an instance of `kind`, which `wanted` describes."""
    if not isinstance(value, kind):
        raise WrongTypeError(f"expected {wanted}, not {type(value).__name__}")


def whole_number(text: str) -> int | None:
    """The number that plain digits spell; None for anything else, or for an absurd length."""
    if text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER:
        return int(text)
    return None


def integer(value: Any) -> int | None:
    """A plain int for an integer of any kind, NumPy's too; None for anything else."""
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def plural(count: int, noun: str) -> str:
    """`1 mine`, `2 mines`, `1,000 mines`."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`A1`, `A1 and A2`, `A1, A2 and A3`."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalised(text: str) -> str:
    """Return text with its first letter in upper case, and the rest as it is."""
    return text[:1].upper() + text[1:]


def sentence(words: str | Exception) -> str:
    """Words, or an error's message, with a capital and a full stop."""
    return f"{capitalised(str(words))}."


def percent(risk: float) -> str:
    """A chance in whole percent, which reads 0% or 100% only when it is certain."""
    if 0 < risk < 0.005:
        return "<1%"
    if 0.995 <= risk < 1:
        return ">99%"
    return f"{risk:.0%}"


def clock_face(seconds: float) -> str:
    """`0:07`, `12:34`, `1:02:03`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def exact_time(seconds: float) -> str:
    """`31.20 s`."""
    return f"{seconds:.2f} s"
