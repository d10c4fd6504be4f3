"""The messages between the page and Python. Each is a JSON object with a `type`.

From the page:

| type | fields | meaning |
| --- | --- | --- |
| `go` | `address`, `game` | Show a screen. `game` is the one that the tab had before a reload. |
| `command` | `name`, `cell`, `value`, `at` | A command, or a button of the screen. |
| `mouse` | `event`, `button`, `cell`, `spot`, `at` | A `press`, `release` or `move` at the board. |
| `window` | `rows`, `cols` | The cells in sight, each as a first and one past the last. |
| `set` | `name`, `value` | A field of a form has changed. |
| `ask` | `text` or `data` | Read this position. `data` is a file in base64. |
| `file` | `name`, `data`, `saved`, `alone` | A dropped file. It is answered with `file`. |
| `files_end` | | No more files come. |

`at` is in seconds by the page's own clock. From Python come `board` and `page`, which are the two
kinds of screen, and `address`, `settings`, `toast`, `copy`, `link`, `download` and `file`.
"""

import json
from base64 import b64decode
from collections import deque
from collections.abc import Callable
from math import isfinite
from typing import Any, TypeAlias

from sapper.core.errors import InputError, LimitError
from sapper.core.grid import Cell
from sapper.core.words import quoted

Data: TypeAlias = dict[str, Any]

LARGEST_FILE = 60_000_000
LONGEST_MESSAGE = 81_000_000  #: In characters: room for the largest file in base64.
MOST_A_SECOND = 1_000
_LONGEST_WORD = 100_000
_DELAYS_KEPT = 50


class Message:
    """A message from the page. Asking for a field of the wrong kind raises InputError."""

    def __init__(self, text: str | bytes) -> None:
        if len(text) > LONGEST_MESSAGE:
            raise LimitError(f"a message may have up to {LONGEST_MESSAGE:,} characters")
        try:
            self._fields = json.loads(text)
        except (ValueError, RecursionError):
            self._fields = None
        if not isinstance(self._fields, dict):
            raise InputError("a message must be a JSON object")
        self.type = self.text("type")

    def text(self, name: str, longest: int = _LONGEST_WORD) -> str:
        """Return a field of text, which is empty if it is absent."""
        value = self._fields.get(name, "")
        if not isinstance(value, str) or len(value) > longest:
            raise _wrong(name, f"text of up to {longest:,} characters")
        return value.encode(errors="replace").decode()  # JSON allows half of a surrogate pair.

    def number(self, name: str) -> float | None:
        """Return a number, or None if it is absent."""
        value = self._fields.get(name)
        if value is not None and not _is_number(value):
            raise _wrong(name, "a number")
        return None if value is None else float(value)

    def pair(self, name: str) -> tuple[float, float] | None:
        """Return two numbers, or None if they are absent."""
        match self._fields.get(name):
            case None:
                return None
            case [one, other] if _is_number(one) and _is_number(other):
                return one, other
        raise _wrong(name, "two numbers")

    def cell(self, name: str = "cell") -> Cell | None:
        """Return two whole numbers, or None if they are absent."""
        pair = self.pair(name)
        return pair and (int(pair[0]), int(pair[1]))

    def file(self) -> bytes:
        """Return the bytes of the field `data`."""
        text = self.text("data", LONGEST_MESSAGE)
        try:
            data = b64decode(text, validate=True)
        except ValueError:
            raise _wrong("data", "base64") from None
        if len(data) > LARGEST_FILE:
            raise LimitError(f"a file may have up to {LARGEST_FILE // 1_000_000} MB")
        return data


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e15 and isfinite(value)


def _wrong(name: str, wanted: str) -> InputError:
    return InputError(f"the field {quoted(name)} of a message must be {wanted}")


class PageClock:
    """Keeps track of when messages arrive: how often, and how long after they were sent."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._arrivals = deque[float](maxlen=MOST_A_SECOND)
        self._offsets = deque[float](maxlen=_DELAYS_KEPT)

    def admit(self) -> bool:
        """Count a message, unless the last second has had its share already."""
        now = self._clock()
        if len(self._arrivals) == MOST_A_SECOND and now - self._arrivals[0] < 1:
            return False
        self._arrivals.append(now)
        return True

    def time_of(self, message: Message) -> float | None:
        """Return when a message's event happened, by the host's clock.

        The quickest of the latest messages shows how the two clocks stand to each other.
        """
        if (at := message.number("at")) is None:
            return None
        self._offsets.append(self._clock() - at)
        return at + min(self._offsets)
