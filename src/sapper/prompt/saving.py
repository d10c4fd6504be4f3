"""Saving a line game in the history."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sapper.core.errors import SapperError
from sapper.core.words import printable
from sapper.play.attempt import HostedAttempt
from sapper.prompt.terminal import Terminal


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
