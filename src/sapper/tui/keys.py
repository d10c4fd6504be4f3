"""Vim's counts and `gg`, on the keys that have no other job."""

_COUNTED = ("up", "down", "left", "right", "next", "previous")  # The actions that take a count.
_COUNT_DIGITS = 3


class KeyReader:
    """Turns keys into actions. `5j` is five moves down, and `gg` a jump to the top."""

    def __init__(self) -> None:
        self._typed = ""  # A count so far, and then perhaps one g.

    def actions(self, action: str | None, character: str | None, rows: int) -> list[str]:
        """Return what to do for a key, given its action in the keymap and the board's height."""
        typed, self._typed = self._typed, ""
        digits, character = typed.removesuffix("g"), character or " "
        if character == "g" and action is None:
            if typed == digits:
                self._typed = f"{digits}g"
                return []
            action = "top"
        elif character in "0123456789" and (action is None or (digits and action == "far_left")):
            self._typed = (digits + character)[:_COUNT_DIGITS]
            return []
        count = int(digits or 0)
        if count and action in ("top", "bottom"):  # The count names a row.
            return ["top", *["down"] * (min(count, rows) - 1)]
        repeats = max(count, 1) if action in _COUNTED else 1
        return [action or "nothing"] * repeats
