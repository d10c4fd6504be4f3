"""The puzzles that a game's mistakes make: the position just before each one."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import NamedTuple

from sapper.core.errors import GaveUp
from sapper.core.game import Game
from sapper.core.grid import Cell, Grid
from sapper.core.position import COVERED, DIGITS, MINE, OPEN, Position, marked
from sapper.core.replay import Replay, Verdict
from sapper.solver.analysis import Analysis, solve
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint, explain
from sapper.solver.puzzles.puzzle import Puzzle, PuzzleKind
from sapper.solver.puzzles.rating import rating_of
from sapper.solver.review import judge_moves
from sapper.solver.verdicts import Judgement

_NEAR, _SAFE_CELLS_TRIED = 3, 3
_WHOLE_CELLS = 2_500
_WINDOW = Grid(30, 16)


class Mistake(NamedTuple):
    """A blunder or a needless guess, as a puzzle."""

    event: int  #: The place of the move among the replay's events.
    puzzle: Puzzle
    place: Cell  #: Where the move was made; for a drill, the cell whose proof was missed.


class MissedDeduction(NamedTuple):
    """What a mistake overlooked."""

    kind: PuzzleKind
    cells: frozenset[Cell]  #: Those that it shows to be safe; or else those that it shows as mines.


def mistakes_in(replay: Replay, *, for_drill: bool = False) -> Iterator[Mistake]:
    """Yield a game's mistakes in order, but for any that is too hard to count.

    A puzzle is the whole position without its flags, and is of its hint's kind. One `for_drill` is
    as the player saw it: the flags that were provably right are known mines, and a large board is
    cut down to the place. It is of the kind of the deduction that was missed.
    """
    judgements, game = judge_moves(replay)[0], Game(replay.layout, ())
    for number, event in enumerate(replay.events):
        if (judgement := judgements.get(number)) and judgement.mistake:
            position, place = game.position, _place(judgement)
            if for_drill and position.grid.size > _WHOLE_CELLS:
                position, place = _window(position, place)
            with suppress(GaveUp):
                if found := _puzzle(position, place, for_drill=for_drill):
                    yield Mistake(number, *found)
        event.apply(game)


def missed_deduction(position: Position, place: Cell) -> MissedDeduction:
    """Return what proves a mistake's place; or if nothing does, an easy safe cell near it."""
    proof = _missed_proof(solve(position), place)
    shown = (step.mines if proof.risk else step.safe for step in proof.steps if not step.supposed)
    cells = next((cells for cells in shown if proof.cell in cells), frozenset([proof.cell]))
    return MissedDeduction(_kind(proof), cells)


def _place(judgement: Judgement) -> Cell:
    """Return a chord's wrong flag, or the move's cell; for a guess far from any, a safe cell."""
    cell, safe = judgement.cell, None if judgement.best_risk else judgement.best_cell
    if safe and judgement.verdict is Verdict.NEEDLESS_GUESS and dist(safe, cell) > _NEAR:
        cell = safe
    return min(judgement.wrong_flags, default=cell)


def _puzzle(seen: Position, place: Cell, *, for_drill: bool) -> tuple[Puzzle, Cell] | None:
    """Return a position as a puzzle, and its place; None if there is nothing to prove there."""
    position = marked(seen, seen.flags, COVERED)
    analysis = solve(position)
    if for_drill and (right := seen.flags & analysis.mines):
        position = marked(position, right, MINE)
        analysis = solve(position)
    mines = analysis.mines - position.mines
    if not (analysis.safe or mines.intersection([place, *position.grid.neighbours(place)])):
        return None
    easiest = analysis.safe and not for_drill
    proof = _proof(analysis, None) if easiest else _missed_proof(analysis, place)
    rating = rating_of(position, analysis.safe, proof)
    puzzle = Puzzle(position, analysis.safe, mines, *_kind(proof), rating)
    return puzzle, proof.cell if for_drill else place


def _missed_proof(analysis: Analysis, place: Cell) -> Hint:
    position = analysis.position
    mines = analysis.mines - position.mines
    if place in mines | analysis.safe:
        return _proof(analysis, place)
    if position[place] in DIGITS and (chorded := mines & {*position.grid.neighbours(place)}):
        return _proof(analysis, min(chorded))
    cells = sorted(sorted(analysis.safe or mines), key=lambda cell: dist(cell, place))
    near = [cell for cell in cells[:_SAFE_CELLS_TRIED] if dist(cell, place) <= _NEAR] or cells[:1]
    return min((_proof(analysis, cell) for cell in near), key=lambda it: _kind(it).level.rank)


def _proof(analysis: Analysis, cell: Cell | None) -> Hint:
    return explain(analysis.position, cell, analysis, Budget(seconds=DEFAULT_TIMEOUT), Words())


def _kind(proof: Hint) -> PuzzleKind:
    assert proof.level is not None
    return PuzzleKind(proof.level, str(proof.pattern))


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
