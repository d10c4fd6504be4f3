"""The player's level: the one that a new game gets, and when to offer the next."""

from dataclasses import replace

from sapper.core.board import Board
from sapper.core.dealing import Level
from sapper.core.setup import Setup
from sapper.play.host import Saver

_WINS_BEFORE_AN_OFFER = 3


def at_players_level(setup: Setup, last: Setup | None, *, first_time: bool) -> Setup:
    """Give a no-guess setup a level, if it has none.

    A first Beginner game is easy. Any other has the level of the `last` game, if that was on the
    same board.
    """
    if setup.level or not setup.no_guess:
        return setup
    if first_time and setup.board == Board.parse("beginner"):
        return replace(setup, level=Level.EASY)
    return replace(setup, level=last.level if last and last.board == setup.board else None)


def at_next_level(setup: Setup) -> Setup | None:
    """Return a setup one level harder; None if it has no level, or the highest."""
    if setup.level is None or setup.level is Level.EVIL:
        return None
    return replace(setup, level=list(Level)[setup.level.rank + 1])


def level_on_offer(setup: Setup, saver: Saver) -> Level | None:
    """Return the next level if the player has a few wins at this one, and none yet at that."""
    harder = at_next_level(setup)
    if harder and saver.has_won(setup, _WINS_BEFORE_AN_OFFER) and not saver.has_won(harder, 1):
        return harder.level
    return None
