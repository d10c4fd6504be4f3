"""Hints, as both games give them. The solver loads at the first one."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sapper.core.errors import GaveUp, LimitError, MoveError
from sapper.core.grid import Cell
from sapper.play.attempt import Attempt
from sapper.play.record import Practice
from sapper.prompt.colours import BOLD, REVERSED, UNDERLINED


class Advice(NamedTuple):
    """What to say, and a style for each cell to light up."""

    text: str
    lit: Mapping[Cell, str]


def advise(attempt: Attempt, name: Callable[[Cell], str], **words: str) -> Advice:
    """A hint that calls cells by `name`, in a game's own words, such as `mine="trap"`.

    MoveError says why, if there is none to give.
    """
    game = attempt.game
    if attempt.protected:
        cell, cited = game.grid.middle, frozenset[Cell]()
        text = f"The first cell that you open is always safe. Try {name(cell)}."
    else:
        from sapper.solver.hints import hint

        try:
            found = hint(game.position, name=name)
        except (GaveUp, LimitError) as error:
            raise MoveError(f"there is no hint: {error}") from error
        cell, cited, text = found.cell, found.numbers | found.mines, found.text
    attempt.use_help(Practice.HINT)
    lit = dict.fromkeys(cited, f"{BOLD};{UNDERLINED}") | {cell: REVERSED}
    return Advice(f"Hint: {_reworded(text, words)}", lit)


def _reworded(text: str, words: Mapping[str, str]) -> str:
    """Swap words, and keep their capitals and endings: `Unflagged` becomes `Unmarked`."""

    def swap(match: re.Match[str]) -> str:
        word = f"{match[1]}{words[match[2].lower()]}{match[3]}"
        return word.capitalize() if match[0].istitle() else word

    pattern = rf"\b(un|)({'|'.join(words)})g?(s|ed|ing|)\b"
    return re.sub(pattern, swap, text, flags=re.IGNORECASE)
