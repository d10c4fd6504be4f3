"""What both games do with an attempt: give hints, explain a loss, and save it."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from sapper.core.errors import GaveUp, LimitError, MoveError, SapperError
from sapper.core.grid import Cell
from sapper.core.words import printable
from sapper.play.attempt import HostedAttempt
from sapper.prompt.colours import BOLD, REVERSED, UNDERLINED
from sapper.prompt.terminal import Terminal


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
    from sapper.drawing.scene import Mark, hint_marks
    from sapper.solver.explaining.wording import Words

    try:
        found = attempt.hint(about, Words(name, **nouns))
    except (GaveUp, LimitError) as error:
        raise MoveError(f"there is no {'answer' if about else 'hint'}: {error}") from error
    reasons = Mark.CITED, Mark.BLUE, Mark.ORANGE, Mark.MINE
    cited = (cell for cell, mark in hint_marks(found).items() if mark in reasons)
    lit = dict.fromkeys(cited, f"{BOLD};{UNDERLINED}") | {found.cell: REVERSED}
    lines = found.lines
    return Advice(lines if about else [f"Hint: {lines[0]}", *lines[1:]], lit)


def explain_loss(attempt: HostedAttempt, name: Callable[[Cell], str], **nouns: str) -> list[str]:
    """Return the verdict on the move that lost, and the proof that it overlooked, if any."""
    from sapper.solver import review
    from sapper.solver.explaining.wording import Words

    replay, words = attempt.record.replay, Words(name, **nouns)
    assert replay is not None
    try:
        judgement, proof = review.explain_loss(replay, words)
    except LimitError:
        return []
    return proof.lines if proof else [judgement.worded(words)]


@contextmanager
def saving(attempt: HostedAttempt, line_game: str, terminal: Terminal) -> Iterator[None]:
    """Save an attempt when its play ends, however it ends. A game through pipes is not saved."""
    try:
        yield
    finally:
        if terminal.interactive and attempt.begun and attempt.record.layout:
            from sapper.store.history import History

            attempt.record.line_game = line_game
            attempt.leave()  # This leaves a win or a loss as it is.
            try:
                with History(writing=True) as history:
                    history.save(attempt.record)
            except SapperError as error:
                print(f"sapper: the game is not saved: {printable(str(error))}", file=sys.stderr)
