"""The puzzles that a game's mistakes make: the position just before each one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sapper.core.errors import GaveUp
from sapper.core.game import Game
from sapper.core.grid import Cell, Grid
from sapper.core.position import COVERED, DIGITS, MINE, OPEN, Position, marked
from sapper.core.replay import Replay
from sapper.solver.analysis import solve
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import explain
from sapper.solver.puzzles.puzzle import Puzzle
from sapper.solver.review import judge_moves
from sapper.solver.verdicts import Judgement

_NEAR = 3
_WHOLE_CELLS = 2_500
_WINDOW = Grid(30, 16)


class Mistake(NamedTuple):
    """A blunder or a needless guess, as a puzzle."""

    event: int  #: The place of the move among the replay's events.
    puzzle: Puzzle
    place: Cell  #: Where the move was made; or the nearest safe cell, if that is far from there.


def mistakes_in(replay: Replay, *, for_drill: bool = False) -> Iterator[Mistake]:
    """Yield a game's mistakes in order, but for any that is too hard to count.

    A puzzle is the whole position without its flags. One `for_drill` is as the player saw it: the
    flags that were provably right are known mines, and a large board is cut down to the place.
    """
    judgements, game = judge_moves(replay)[0], Game(replay.layout, ())
    for number, event in enumerate(replay.events):
        if (judgement := judgements.get(number)) and judgement.mistake:
            position, place = game.position, _place(judgement)
            if for_drill and position.grid.size > _WHOLE_CELLS:
                position, place = _window(position, place)
            with suppress(GaveUp):
                if found := _puzzle(position, place, keep_flags=for_drill):
                    yield Mistake(number, found, place)
        event.apply(game)


def _place(judgement: Judgement) -> Cell:
    (row, col), safe = judgement.cell, judgement.best_cell
    if safe and not judgement.best_risk and max(abs(safe[0] - row), abs(safe[1] - col)) > _NEAR:
        return safe
    return judgement.cell


def _puzzle(seen: Position, place: Cell, *, keep_flags: bool) -> Puzzle | None:
    """Return a position as a puzzle with the level and pattern of its hint.

    With no safe cell, it takes those of the proof of a mine at or beside `place`.
    """
    position = marked(seen, seen.flags, COVERED)
    analysis = solve(position)
    if keep_flags and (right := seen.flags & analysis.mines):
        position = marked(position, right, MINE)
        analysis = solve(position)
    mines = analysis.mines - position.mines
    near = [cell for cell in (place, *position.grid.neighbours(place)) if cell in mines]
    if not (analysis.safe or near):
        return None
    cell = None if analysis.safe else near[0]
    found = explain(position, cell, analysis, Budget(seconds=DEFAULT_TIMEOUT), Words())
    assert found.level is not None
    return Puzzle(position, analysis.safe, mines, found.level, str(found.pattern))


def _window(position: Position, place: Cell) -> tuple[Position, Cell]:
    """Return the part of a position around a place, and that place in it.

    The part has no mine total, and hides each number that reaches beyond it. So all that it
    proves is true of the whole.
    """
    grid = position.grid
    part = Grid(min(grid.width, _WINDOW.width), min(grid.height, _WINDOW.height), grid.stencil)
    top = max(0, min(place[0] - part.height // 2, grid.height - part.height))
    left = max(0, min(place[1] - part.width // 2, grid.width - part.width))
    signs = []
    for row, col in part:
        sign, around = position[top + row, left + col], grid.neighbours((top + row, left + col))
        reaches_out = len(around) > len(part.neighbours((row, col)))
        signs.append(OPEN if sign in DIGITS and reaches_out else sign)
    return Position(part, "".join(signs)), (place[0] - top, place[1] - left)
