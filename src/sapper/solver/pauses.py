"""Where the time went: the pauses of a game, and the deduction that each one was for.

A replay does not show what the player was looking at, and most do not show the pointer. So the
time before a move is split by estimate. *Travel* follows Fitts's law: it grows with the logarithm
of the distance from the move before, at the rate of this player's quick moves in this game. The
rest is *thought*, which includes looking for a place to go on.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import dist, log2
from typing import NamedTuple

from sapper.core.dealing import ALL_MINES, ALL_SAFE, Level
from sapper.core.errors import GaveUp
from sapper.core.game import Game, Move
from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.solver.analysis import Analysis, solve
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.knowledge import MINE, SAFE, Knowledge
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
        if self.pattern:
            return f"{self.pattern} reduced" if self.reduced else self.pattern
        return GUESS if self.guess else ""

    @property
    def text(self) -> str:
        """What was on the board, in a sentence."""
        if self.cell:
            return f"The easiest deduction was {self.name}: {cell_name(self.cell)} was safe."
        return "No cell was provably safe." if self.guess else "The position is too hard to count."


def longest_pauses(
    replay: Replay, count: int, timeout: float | None = DEFAULT_TIMEOUT
) -> list[Pause]:
    """Return a game's `count` longest pauses, the longest first. `timeout` is for each."""
    longest = sorted(_pauses(replay), key=lambda pause: -pause.seconds)[:count]
    in_order = _with_games(replay, sorted(longest))
    named = [_explained(pause, game.position, None, timeout) for pause, game in in_order]
    return sorted(named, key=lambda pause: -pause.seconds)


def thought_by_pattern(replay: Replay, timeout: float | None = DEFAULT_TIMEOUT) -> dict[str, float]:
    """Sum the thought in a game's pauses by the pattern that the player had to see.

    An easy cell is nearly always left somewhere on a large board, so the easiest deduction says
    little. While there is one, a pause goes to the pattern that proves the move which ended it.
    All moves that single numbers prove go to `all-safe`: their time is spent on finding them.
    """
    sums: dict[str, float] = defaultdict(float)
    for pause, game in _with_games(replay, _pauses(replay)):
        move = replay.events[pause.move - 1].move
        assert move is not None
        if name := _pattern_needed(pause, game, move, timeout):
            sums[name] += min(pause.thought, _LONGEST_THOUGHT)
    return dict(sums)


def _pattern_needed(pause: Pause, game: Game, move: Move, timeout: float | None) -> str:
    position, cell = game.position, None
    easy = Knowledge.of(position, Budget())
    if easy.safe:
        cells = game.targets(move) if move.opens else [move.cell]
        hard = [it for it in cells if easy.state[game.grid.index(it)] not in (SAFE, MINE)]
        if not hard:
            return ALL_SAFE
        cell = hard[0]
    name = _explained(pause, position, cell, timeout).name
    return ALL_SAFE if name.startswith((ALL_SAFE, ALL_MINES)) else name


def _pauses(replay: Replay) -> list[Pause]:
    """Return the pauses in their order, with no pattern yet."""
    gaps: list[tuple[int, float, float]] = []  # The move, its wait, and its distance in doublings.
    clock, pointer = 0.0, None
    for number, (seconds, move) in enumerate(replay.events, 1):
        if move and pointer:
            gaps.append((number, round(seconds - clock, 3), log2(2 + dist(pointer, move.cell))))
        if move and (pointer or move.opens):  # Until the first open, the clock does not run.
            pointer = move.cell
        clock = seconds
    rates = sorted(wait / distance for _, wait, distance in gaps)
    rate = min(rates[len(rates) // 4], _SLOWEST_TRAVEL) if rates else 0.0
    pauses = (Pause(number, wait, round(rate * distance, 3)) for number, wait, distance in gaps)
    return [pause for pause in pauses if pause.thought >= _SHORTEST_THOUGHT]


def _with_games(replay: Replay, pauses: list[Pause]) -> Iterator[tuple[Pause, Game]]:
    """Yield each pause with the game as it stood then. The pauses must be in order."""
    game, played = replay.game(0), 0
    for pause in pauses:
        for event in replay.events[played : pause.move - 1]:
            event.apply(game)
        played = pause.move - 1
        if not game.over:
            yield pause, game


def _explained(pause: Pause, position: Position, cell: Cell | None, timeout: float | None) -> Pause:
    """Add the easiest deduction that proves `cell`; or with None, that proves any cell safe."""
    budget = Budget(seconds=timeout)
    try:
        proved: Analysis | GaveUp = solve(position, timeout=timeout and timeout * 0.8)
    except GaveUp as stop:
        proved = stop
    if not (cell in proved.safe | proved.mines if cell else proved.safe):
        return pause._replace(guess=isinstance(proved, Analysis))
    try:
        hint = explain(position, cell, proved, budget, Words())
    except GaveUp:
        return pause
    return pause._replace(
        pattern=hint.pattern, reduced=hint.reduced, level=hint.level, cell=hint.cell
    )
