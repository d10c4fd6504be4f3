"""Hints and proofs, as both games give them. The solver loads at the first one."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from sapper.core.errors import GaveUp, LimitError, MoveError
from sapper.core.grid import Cell
from sapper.play.attempt import HostedAttempt
from sapper.prompt.colours import BOLD, REVERSED, UNDERLINED

if TYPE_CHECKING:
    from sapper.solver.hints import Hint


class Advice(NamedTuple):
    """What to say, a step to a line, and a style for each cell to light up."""

    lines: list[str]
    lit: Mapping[Cell, str]


def advise(
    attempt: HostedAttempt, name: Callable[[Cell], str], about: Cell | None = None, **nouns: str
) -> Advice:
    """Return a hint, or the proof for the cell `about`. Raise MoveError if there is none.

    `name` gives the words for a cell, and `nouns` replace those of `Words`: `mine="trap"`.
    """
    from sapper.solver.explaining.wording import Words

    try:
        found = attempt.hint(about, Words(name, **nouns))
    except (GaveUp, LimitError) as error:
        raise MoveError(f"there is no {'answer' if about else 'hint'}: {error}") from error
    lines = found.lines
    return Advice(lines if about else [f"Hint: {lines[0]}", *lines[1:]], _lit(found))


def explain_loss(attempt: HostedAttempt, name: Callable[[Cell], str], **nouns: str) -> list[str]:
    """Return the verdict on the move that lost, and the proof that it overlooked, if any."""
    from sapper.solver import verdicts
    from sapper.solver.explaining.wording import Words

    replay, words = attempt.record.replay, Words(name, **nouns)
    assert replay is not None
    try:
        judgement, proof = verdicts.explain_loss(replay, words)
    except LimitError:
        return []
    return proof.lines if proof else [judgement.worded(words)]


def _lit(found: "Hint") -> dict[Cell, str]:
    cited = dict.fromkeys(found.numbers | found.mines, f"{BOLD};{UNDERLINED}")
    return cited | {found.cell: REVERSED}
