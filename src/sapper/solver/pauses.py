"""Where the time went: the pauses of a game, each named for the move that ended it.

A pause is *travel*, which is moving the pointer to that move, and *thought*. Where the pointer's
path is known, travel is measured, and thought is *finding* the place until the pointer has come to
it, and then *deducing*. Elsewhere travel is estimated by Fitts's law: it grows with the logarithm
of the distance from the move before, at the rate of this player's quick moves in this game.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, log2
from typing import NamedTuple

from sapper.core.dealing import ALL_MINES, ALL_SAFE, Level
from sapper.core.errors import GaveUp
from sapper.core.game import Game
from sapper.core.grid import Cell, cell_name
from sapper.core.pointer import Point
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.solver.analysis import Analysis, solve
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.counting.knowledge import MINE, SAFE, Knowledge
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import explain

#: What stands for a pattern where nothing proved the move.
GUESS = "guess"

_SHORTEST_THOUGHT = 0.25  # Less is the time that it takes to react.
_LONGEST_THOUGHT = 30.0  # More is a break, and would swamp a sum.
_SLOWEST_TRAVEL = 0.3  # Seconds for each doubling of the distance.
# In cells from the middle of the move's: over it, and close enough to be looking at its numbers.
_OVER, _NEAR = 1.0, 2.5
# A step of the path is travel if it gains so many cells. If it took longer, it began with a rest.
_LEAST_GAIN, _LONGEST_STEP = 0.15, 0.07


class Pause(NamedTuple):
    """A wait before a move, and the deduction that proves that move."""

    move: int  #: The number of the move that ended it, from 1. Flags and undos are numbered too.
    seconds: float
    travel: float  #: The part of `seconds` that moving the pointer took.
    pattern: str | None = None  #: None if nothing proved the move, or that was too hard to tell.
    reduced: bool = False
    level: Level | None = None
    cell: Cell | None = None  #: The cell of the move that the deduction proves.
    guess: bool = False  #: Whether nothing proved the move.
    mine: bool = False  #: Whether `cell` is proved to be a mine.
    #: The part of `thought` before the pointer came to the place; None if its path is not known.
    finding: float | None = None

    @property
    def thought(self) -> float:
        """The seconds that travel does not account for."""
        return round(self.seconds - self.travel, 3)

    @property
    def deducing(self) -> float | None:
        """The part of `thought` with the pointer at the place; None if its path is not known."""
        return None if self.finding is None else round(self.thought - self.finding, 3)

    @property
    def name(self) -> str:
        """`1-2`, `1-2 reduced`, `guess`, or nothing if it is not known."""
        if self.pattern:
            return f"{self.pattern} reduced" if self.reduced else self.pattern
        return GUESS if self.guess else ""

    @property
    def text(self) -> str:
        """What the move took, in a sentence."""
        if self.cell:
            what = "a mine" if self.mine else "safe"
            return f"It took {self.name} to see that {cell_name(self.cell)} was {what}."
        return "Nothing proved the move." if self.guess else "The position is too hard to count."


class Cost(NamedTuple):
    """The sums of a game's pauses that have one name. `finding` is a part of `thought`."""

    thought: float = 0.0
    cases: int = 0
    finding: float = 0.0
    travel: float = 0.0


def longest_pauses(
    replay: Replay, count: int, timeout: float | None = DEFAULT_TIMEOUT
) -> list[Pause]:
    """Return a game's `count` longest pauses, the longest first. `timeout` is for each."""
    longest = sorted(_pauses(replay), key=lambda pause: -pause.seconds)[:count]
    return sorted(_named(replay, sorted(longest), timeout), key=lambda pause: -pause.seconds)


def costs_by_name(replay: Replay, timeout: float | None = DEFAULT_TIMEOUT) -> dict[str, Cost]:
    """Sum all of a game's pauses by the names that `longest_pauses` gives them."""
    sums: dict[str, Cost] = {}
    for pause in _named(replay, _pauses(replay), timeout):
        if pause.name:
            kept = min(1.0, _LONGEST_THOUGHT / pause.thought)
            thought, cases, finding, travel = sums.get(pause.name, Cost())
            thought, finding = thought + kept * pause.thought, finding + kept * (pause.finding or 0)
            sums[pause.name] = Cost(thought, cases + 1, finding, travel + pause.travel)
    return sums


def _pauses(replay: Replay) -> list[Pause]:
    """Return the pauses in their order, with no name yet."""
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
    pauses = (
        _measured(replay, Pause(number, wait, round(rate * distance, 3)))
        for number, wait, distance in gaps
        if wait >= _SHORTEST_THOUGHT
    )
    return [pause for pause in pauses if pause.thought >= _SHORTEST_THOUGHT]


def _measured(replay: Replay, pause: Pause) -> Pause:
    """Split a pause by the pointer's path, if that leads to its move as a mouse's does."""
    end, move = replay.events[pause.move - 1]
    assert move is not None
    start, goal = end - pause.seconds, (move.cell[0] + 0.5, move.cell[1] + 0.5)
    points = replay.path.between(start, end)
    # The last point of the path's slot may come just after the click.
    at_the_click = replay.path.between(end, end + _LONGEST_STEP)
    by_mouse = any(dist(point[1:], goal) <= _OVER for point in at_the_click)
    if not (by_mouse and points[1:]) or (not points[2:] and dist(points[0][1:], goal) > _NEAR):
        return pause  # A key made the move, or a finger, which comes from nowhere.
    travel, finding = _split([points[0]._replace(seconds=start), *points[1:]], goal)
    return pause._replace(travel=round(travel, 3), finding=round(finding, 3))


def _split(points: Sequence[Point], goal: tuple[float, float]) -> tuple[float, float]:
    """Return the seconds of travel and of finding. Only ground that is not lost again is travel."""
    travel = finding = 0.0
    farthest = dist(points[-1][1:], goal)
    for later, earlier in pairwise(reversed(points)):
        distance, took = dist(earlier[1:], goal), max(later.seconds - earlier.seconds, 0)
        moving = min(took, _LONGEST_STEP) if distance >= farthest + _LEAST_GAIN else 0.0
        farthest = max(farthest, distance)
        travel += moving
        finding += took - moving if farthest > _NEAR else 0.0
    return travel, finding


def _named(replay: Replay, pauses: list[Pause], timeout: float | None) -> Iterator[Pause]:
    """Name each pause, by the game as it stood then. The pauses must be in order."""
    game, played = replay.game(0), 0
    for pause in pauses:
        for event in replay.events[played : pause.move - 1]:
            event.apply(game)
        played = pause.move - 1
        move = replay.events[played].move
        if move and (cells := game.targets(move)):
            yield _for_cells(pause, game, cells, timeout)


def _for_cells(pause: Pause, game: Game, cells: list[Cell], timeout: float | None) -> Pause:
    """Name a pause for the cells of its move: for one that single numbers do not prove, if any."""
    position = game.position
    easy = Knowledge.of(position, Budget()).state
    if hard := [cell for cell in cells if easy[game.grid.index(cell)] not in (SAFE, MINE)]:
        return _explained(pause, position, hard, timeout)
    mine = easy[game.grid.index(cells[0])] == MINE
    pattern = ALL_MINES if mine else ALL_SAFE
    return pause._replace(pattern=pattern, level=Level.EASY, cell=cells[0], mine=mine)


def _explained(pause: Pause, position: Position, cells: list[Cell], timeout: float | None) -> Pause:
    budget = Budget(seconds=timeout)
    try:
        proved: Analysis | GaveUp = solve(position, timeout=timeout and timeout * 0.8)
    except GaveUp as stop:
        proved = stop
    if not (proved.safe | proved.mines).issuperset(cells):
        return pause._replace(guess=isinstance(proved, Analysis))
    try:
        hint = explain(position, cells[0], proved, budget, Words())
    except GaveUp:
        return pause
    return pause._replace(
        pattern=hint.pattern,
        reduced=hint.reduced,
        level=hint.level,
        cell=hint.cell,
        mine=hint.cell in proved.mines,
    )
