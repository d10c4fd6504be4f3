"""Where the time went: the pauses of a game, and the easiest deduction that was there in each.

A replay does not show what the player was looking at, and most do not show the pointer. So the
time before a move is split by estimate. *Travel* follows Fitts's law: it grows with the logarithm
of the distance from the move before, at the rate of this player's quick moves in this game. The
rest is *thought*, which includes looking for a place to go on.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import dist, log2
from typing import NamedTuple

from sapper.core.dealing import Level
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.solver.analysis import Analysis, solve
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.knowledge import Knowledge
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import explain

#: What stands for a pattern where no cell was provably safe.
GUESS = "guess"

_SHORTEST_THOUGHT = 0.25  # Less is the time that it takes to react.
_LONGEST_THOUGHT = 30.0  # More is a break, and would swamp a sum.
_SLOWEST_TRAVEL = 0.3  # Seconds for each doubling of the distance.


class Pause(NamedTuple):
    """A wait before a move, and what `hint` would have said then."""

    move: int  #: The number of the move that ended it, from 1. Flags and undos are numbered too.
    seconds: float
    travel: float  #: The part of `seconds` that moving the pointer took, by estimate.
    pattern: str | None = None  #: None if no cell was provably safe, or that was too hard to tell.
    reduced: bool = False
    level: Level | None = None
    cell: Cell | None = None  #: The cell that the deduction proves safe.
    guess: bool = False  #: Whether no cell was provably safe.

    @property
    def thought(self) -> float:
        """The seconds that travel does not account for."""
        return round(self.seconds - self.travel, 3)

    @property
    def name(self) -> str:
        """`1-2`, `1-2 reduced`, `guess`, or nothing if it is not known."""
        return f"{self.pattern}{' reduced' * self.reduced}" if self.pattern else GUESS * self.guess

    @property
    def text(self) -> str:
        """What was on the board, in a sentence."""
        if self.cell:
            return f"The easiest deduction was {self.name}: {cell_name(self.cell)} was safe."
        return "No cell was provably safe." if self.guess else "The position is too hard to count."


def longest_pauses(
    replay: Replay, count: int, timeout: float | None = DEFAULT_TIMEOUT
) -> list[Pause]:
    """Return so many of a game's pauses, the longest first. `timeout` is for each."""
    longest = sorted(_waits(replay), key=lambda pause: -pause.seconds)[:count]
    named = [_named(*found, timeout) for found in _with_positions(replay, sorted(longest))]
    return sorted(named, key=lambda pause: -pause.seconds)


def thought_by_pattern(replay: Replay, timeout: float | None = DEFAULT_TIMEOUT) -> dict[str, float]:
    """Sum the thought in all of a game's pauses by `Pause.name`."""
    sums: dict[str, float] = defaultdict(float)
    for pause, position in _with_positions(replay, _waits(replay)):
        # Most pauses leave a cell that single numbers prove, and that is far quicker to find out.
        easy = Knowledge.of(position, Budget()).safe
        if name := "all-safe" if easy else _named(pause, position, timeout).name:
            sums[name] += min(pause.thought, _LONGEST_THOUGHT)
    return dict(sums)


def _waits(replay: Replay) -> list[Pause]:
    """Return the pauses in their order, with no pattern yet."""
    gaps: list[tuple[int, float, float]] = []  # The move, its wait, and its distance in doublings.
    clock, last = 0.0, None
    for number, (seconds, move) in enumerate(replay.events, 1):
        if move and last:
            gaps.append((number, round(seconds - clock, 3), log2(2 + dist(last, move.cell))))
        clock, last = seconds, move.cell if move and (last or move.opens) else last
    rates = sorted(wait / distance for _, wait, distance in gaps)
    rate = min(rates[len(rates) // 4], _SLOWEST_TRAVEL) if rates else 0.0
    pauses = (Pause(number, wait, round(rate * distance, 3)) for number, wait, distance in gaps)
    return [pause for pause in pauses if pause.thought >= _SHORTEST_THOUGHT]


def _with_positions(replay: Replay, pauses: list[Pause]) -> Iterator[tuple[Pause, Position]]:
    """Yield pauses that are in order, each with the position that the player was looking at."""
    game, played = replay.game(0), 0
    for pause in pauses:
        for event in replay.events[played : pause.move - 1]:
            event.apply(game)
        played = pause.move - 1
        if not game.over:
            yield pause, game.position


def _named(pause: Pause, position: Position, timeout: float | None) -> Pause:
    budget = Budget(seconds=timeout)
    try:
        proved: Analysis | GaveUp = solve(position, timeout=timeout and timeout * 0.8)
    except GaveUp as stop:
        proved = stop
    if not proved.safe:
        return pause._replace(guess=isinstance(proved, Analysis))
    try:
        hint = explain(position, None, proved, budget, Words())
    except GaveUp:
        return pause
    return pause._replace(
        pattern=hint.pattern, reduced=hint.reduced, level=hint.level, cell=hint.cell
    )
