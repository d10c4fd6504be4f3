"""A view as it is sent: the cells in sight that have changed, and the words around them."""

from dataclasses import asdict
from functools import lru_cache
from itertools import chain
from string import Formatter

from sapper.core.errors import LimitError
from sapper.core.grid import Cell
from sapper.core.position import COVERED, FLAG, MINE, OPEN
from sapper.core.words import capitalised, group_letter, percent
from sapper.drawing.scene import Look, Mark, Scene, grade_of, whole_percent
from sapper.play.view import Label, Notice
from sapper.web.protocol import Data

MOST_IN_SIGHT = 40_000
_FIRST_SIDE = 50  # So much of a new board is sent before the page has said what it has in sight.

_SIGNS = {COVERED: "covered", FLAG: "flag", MINE: "mine", OPEN: "open"}
_MARKS = {
    Mark.CITED: "look here",
    Mark.MINE: "proved mine",
    Mark.SAFE: "proved safe",
    Mark.GUESS: "best guess",
    Mark.REVEALED: "mine",
    Mark.BLUE: "blue, added",
    Mark.ORANGE: "orange, taken away",
    Mark.WASTED: "wasted click",
    Mark.PRESSED: "",
    Mark.WON: "",
}


class Window:
    """The cells that the page has in sight, and how they looked when it was last told."""

    def __init__(self) -> None:
        self._rows = self._cols = range(_FIRST_SIDE)
        self._sent: Scene | None = None

    def move(self, rows: Cell, cols: Cell) -> None:
        """Look at another part of the board. Each side is a first and one past the last."""
        ranges = [range(max(first, 0), stop) for first, stop in (rows, cols)]
        if len(ranges[0]) * len(ranges[1]) > MOST_IN_SIGHT:
            raise LimitError(f"at most {MOST_IN_SIGHT:,} cells can be in sight")
        (self._rows, self._cols), self._sent = ranges, None

    def reset(self) -> None:
        """Go to the top left of a new board."""
        self.move((0, _FIRST_SIDE), (0, _FIRST_SIDE))

    def changes(self, scene: Scene) -> Data:
        """Return the `cells` that the page lacks, as a row, a column and a place in `looks`.

        With `fresh`, they are all that it has. Nothing is returned if it lacks nothing.
        """
        rows = range(self._rows.start, min(self._rows.stop, scene.grid.height))
        cols = range(self._cols.start, min(self._cols.stop, scene.grid.width))
        before, self._sent = self._sent, scene
        if before is None:
            lines = zip(rows, scene.looks(rows, cols), strict=True)
            changed = [
                ((row, col), it) for row, line in lines for col, it in enumerate(line, cols.start)
            ]
        elif not (changed := scene.changes(before, rows, cols)):
            return {}
        places: dict[Look, int] = {}
        cells = [(*cell, places.setdefault(look, len(places))) for cell, look in changed]
        return {"cells": cells, "looks": list(map(_look_data, places)), "fresh": before is None}


@lru_cache(maxsize=1024)
def _look_data(look: Look) -> Data:
    """Return how a cell is drawn, with the `text` on it and the `words` of its accessible name."""
    sign, mark, risk, remote = look
    mark = None if mark is Mark.TRAIL else mark  # The page draws the trail itself.
    text, words = sign if sign in "12345678" else "", [_SIGNS.get(sign, sign)]
    if isinstance(mark, Mark):
        words.append(_MARKS.get(mark, mark.replace("_", " ")))
    elif mark is not None:
        text = group_letter(mark)
        words.append(f"group {text}")
    if risk is not None and mark not in (Mark.SAFE, Mark.MINE):
        words.append(f"risk {percent(risk)}")
        text = text if mark is not None or sign == FLAG else str(whole_percent(risk))
    return {
        "sign": sign,
        "mark": f"group-{mark % 4}" if isinstance(mark, int) else mark,
        "grade": None if risk is None else grade_of(risk),
        "remote": remote,
        "text": text,
        "words": ", ".join(filter(None, words)),
    }


def notice_data(notice: Notice, names: dict[str, str]) -> Data:
    """Return a notice with its tip in parts. A part that names a command is a button."""
    parts = (
        (Label(words, tone=""), Label(names.get(it) or button_name(it), command=it) if it else None)
        for words, it, _, _ in Formatter().parse(notice.tip)
    )
    return asdict(notice) | {"tip": [asdict(it) for it in chain(*parts) if it and it.text]}


def button_name(words: str) -> str:
    """Return a command or an option's label as a button has it: `Next level`."""
    return capitalised(words.replace("_", " "))
