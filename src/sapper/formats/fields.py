"""What EVF and RMV share: a file of binary fields, their numbers for buttons, and their modes."""

from sapper.core.errors import FormatError
from sapper.core.layout import Layout
from sapper.core.replay import Origin, Practice
from sapper.core.setup import Setup
from sapper.formats.clicks import player_name

NUMBERED_BUTTONS = {2: "lc", 3: "lr", 4: "rc", 5: "rr", 6: "mc", 7: "mr"}

_PRACTICE_MODES = {1: Practice.LAYOUT, 2: Practice.HINT}  # Known to players as UPK and cheat.
_NO_GUESS_MODES = (5, 6, 7)
_OTHER_RULES_FROM = 8


class Fields:
    """Reads a replay's fields in order. Raises FormatError if the file ends too soon."""

    def __init__(self, data: bytes, kind: str) -> None:
        self.data = data
        self.at = 0
        self._kind = kind

    def take(self, size: int) -> bytes:
        """Read so many bytes."""
        self.at += size
        if self.at > len(self.data):
            raise self.damaged("it is cut short")
        return self.data[self.at - size : self.at]

    def number(self, size: int) -> int:
        """Read an unsigned, big-endian number of so many bytes."""
        return int.from_bytes(self.take(size))

    def numbers(self, *sizes: int) -> list[int]:
        """Read a number of each size."""
        return [self.number(size) for size in sizes]

    def texts(self, count: int) -> list[bytes]:
        """Read so many texts, each of which ends in a zero byte."""
        texts = []
        for _ in range(count):
            end = self.data.find(0, self.at)
            texts.append(self.take((len(self.data) if end < 0 else end) - self.at + 1)[:-1])
        return texts

    def damaged(self, reason: str) -> FormatError:
        """Return the error for a file that breaks its format."""
        return FormatError(f"this {self._kind} replay is damaged: {reason}")

    def unknown_version(self, version: int) -> FormatError:
        """Return the error for a version that is not read."""
        return FormatError(f"this is version {version} of {self._kind}, which Sapper does not read")


def origin_in_mode(
    layout: Layout, mode: int, started: float, program: bytes, player: bytes
) -> Origin:
    """Return the origin of a game that was played in a mode, as both formats number them."""
    practice = Practice.RULES if mode >= _OTHER_RULES_FROM else _PRACTICE_MODES.get(mode)
    return Origin(
        started or None,
        player_name(program),
        player_name(player),
        Setup(layout.board, no_guess=mode in _NO_GUESS_MODES),
        frozenset([practice] if practice else []),
    )
