"""Fresh puzzles: positions from dealt games, of exactly the level and pattern asked for.

Most kinds are found by dealing games until one comes up. A rare kind would take too long, so
`rare.txt` lists games that have it. `scripts/find_puzzles.py` writes that file.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from sapper.core.board import Board
from sapper.core.dealing import ALL_MINES, ALL_SAFE, Dice, Level, Seed
from sapper.core.errors import GaveUp
from sapper.core.position import COVERED, OPEN, Position
from sapper.core.symmetry import SYMMETRIES
from sapper.solver.analysis import solve
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import Knowledge
from sapper.solver.explaining.arguments import Source
from sapper.solver.explaining.patterns import PICTURES, has_picture
from sapper.solver.explaining.steps import Rule
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint, explain
from sapper.solver.puzzles.games import SMALL, moments
from sapper.solver.puzzles.puzzle import Puzzle, PuzzleKind, kinds_of
from sapper.solver.puzzles.rating import key_numbers, plain_mines, rating_of

_PLENTY = 1_500  # The stock of a kind that is not rare.
_GAMES = 2**48
_MOST_STEPS = 20
_STEPS_FOR_A_PROOF = 2_000_000
_TRIES_FOR_A_NEW_CORE = 30  # Some kinds have so few that a long series runs out.
TRIES_FOR_A_RATING, _NEAR_ENOUGH, _FAULT_OF_A_REPEAT = 8, 80, 1_000
_TRIES_FOR_A_COUNT = 24  # Most counts are far easier than the rest of their level.


class Fresh(NamedTuple):
    """A puzzle, and what a player would know it again by."""

    puzzle: Puzzle
    #: The numbers that its proof turns on and the cells around them, the same in every turn.
    core: str


def puzzle(
    level: Level | str | None = None, seed: Seed = None, *, pattern: str | None = None
) -> Puzzle:
    """Return a 9x9 position from real play whose hint has this level and pattern; any by default.

    Raises InputError if the pattern cannot have the level.
    """
    return unseen_puzzle(level, pattern, seed, ()).puzzle


def unseen_puzzle(
    level: Level | str | None, pattern: str | None, seed: Seed, seen: Collection[str]
) -> Fresh:
    """Do as `puzzle` does, but avoid the cores that were `seen`."""
    kinds, dice = kinds_of(level, pattern), Dice(seed)
    if pattern is None:  # The hint of an `all-mines` puzzle has another name; see `checked`.
        kinds = [kind for kind in kinds if kind.pattern != ALL_MINES]
    levels = list(dict.fromkeys(kind.level for kind in kinds))
    level = levels[dice.below(len(levels))]
    kinds = [kind for kind in kinds if kind.level is level]
    common = [kind for kind in kinds if (kind, SMALL) not in rare_moments()]

    def drawn() -> Iterator[Fresh]:
        while True:
            kind = kinds[dice.weighted([stock(it, SMALL) for it in kinds])]
            yield _found(common if kind in common else [kind], SMALL, dice)

    # A picture has few cores, so a long series of one would spend its time on looking for more.
    tries = 2 if kinds[0].pattern in PICTURES and not kinds[1:] else _TRIES_FOR_A_NEW_CORE
    return _best(islice(drawn(), tries), lambda it: it.core in seen)


def puzzle_near(
    rating: float | None, kind: PuzzleKind, board: Board, seed: Seed, seen: Collection[str]
) -> Fresh:
    """Return the nearest to a rating of a few puzzles; or for None, the first that is found."""

    def fault(fresh: Fresh) -> float:
        if rating is None:
            return 0
        miss = max(abs(fresh.puzzle.rating - rating) - _NEAR_ENOUGH, 0)
        return miss + _FAULT_OF_A_REPEAT * (fresh.core in seen)

    dice = Dice(seed)
    tries = _TRIES_FOR_A_COUNT if kind == (Level.EVIL, "counting") else TRIES_FOR_A_RATING
    found = iter(partial(_found, [kind], board, dice), None)
    best = _best(islice(found, tries), fault)
    if rating is not None and best.core in seen and kind.pattern not in PICTURES:
        return _best(islice(found, _TRIES_FOR_A_NEW_CORE), lambda it: it.core in seen)
    return best


def stock(kind: PuzzleKind, board: Board) -> int:
    """Return how many puzzles of a kind there are to draw from on a board."""
    return len(rare_moments().get((kind, board), ())) or _PLENTY


def tier_of(kind: PuzzleKind) -> Level:
    """Return the tier of the moments among which a kind is found."""
    if kind.pattern == "counting":
        return Level.EVIL
    return Level.HARD if kind.level is Level.EVIL else kind.level


def checked(position: Position, kinds: Collection[PuzzleKind]) -> Fresh | None:
    """Return a position as a puzzle, if it is of one of these kinds and is worth solving."""
    try:
        analysis = solve(position, timeout=None)
        proof = explain(position, None, analysis, Budget(steps=_STEPS_FOR_A_PROOF), Words())
    except GaveUp:
        return None
    # With no mine marked, every easy proof finds mines first, and is named for what comes after.
    named = {(it.level, ALL_SAFE if it.pattern == ALL_MINES else it.pattern): it for it in kinds}
    kind = named.get((proof.level, proof.pattern)) if proof.level and proof.pattern else None
    too_long = len(proof.steps) > _MOST_STEPS or any(it.rule is Rule.TOO_LONG for it in proof.steps)
    if kind is None or too_long:
        return None
    # That every cell is safe is the point of counting. Elsewhere it would reward any click.
    if kind.pattern != "counting" and position.covered - plain_mines(position) == analysis.safe:
        return None
    rating = rating_of(position, analysis.safe, proof)
    return Fresh(Puzzle(position, analysis.safe, analysis.mines, *kind, rating), _core(proof))


@cache
def rare_moments() -> dict[tuple[PuzzleKind, Board], list[str]]:
    """Return where each rare kind is found on each board, as `game:moment`."""
    lines = files(__package__).joinpath("rare.txt").read_text("ascii").splitlines()
    rare: dict[tuple[PuzzleKind, Board], list[str]] = {}
    for level, pattern, board, *places in (it.split() for it in lines if not it.startswith("#")):
        rare.setdefault((PuzzleKind(Level(level), pattern), Board.parse(board)), []).extend(places)
    return rare


def position_at(board: Board, place: str) -> Position:
    """Return the position that `game:moment` names."""
    game, moment = map(int, place.split(":"))
    return next(islice(moments(board, game), moment, None)).position


def may_be(position: Position, kind: PuzzleKind) -> bool:
    """Rule out, far more quickly than a proof would, a position that lacks a kind's picture."""
    if kind.pattern not in PICTURES:
        return True
    known = Knowledge.of(position, Budget())
    sources = {
        number: Source(frozenset(cells), known.needs[number], frozenset())
        for number, cells in known.clues.items()
    }
    return has_picture(position.grid, kind.pattern, sources)


def _best(puzzles: Iterable[Fresh], fault: Callable[[Fresh], float]) -> Fresh:
    """Return the first puzzle with no fault, or else that with the least."""
    tried = []
    for fresh in puzzles:
        if not fault(fresh):
            return fresh
        tried.append(fresh)
    return min(tried, key=fault)


def _found(kinds: Sequence[PuzzleKind], board: Board, dice: Dice) -> Fresh:
    """Return a puzzle of one rare kind, or of any of some common kinds of one level."""
    positions = _positions(kinds, board, dice)
    return next(filter(None, (checked(position, kinds) for position in positions)))


def _positions(kinds: Sequence[PuzzleKind], board: Board, dice: Dice) -> Iterator[Position]:
    """Yield positions that may be of these kinds, each from another game, without end."""
    places, tier = rare_moments().get((kinds[0], board)), tier_of(kinds[0])
    turns = SYMMETRIES if board.grid.width == board.grid.height else SYMMETRIES[:4]
    while places:
        position = position_at(board, places[dice.below(len(places))])
        yield turns[dice.below(len(turns))].position(position)
    while True:
        met = [it for it in moments(board, dice.exactly_below(_GAMES)) if it.tier is tier]
        shuffled = (met[place].position for place in dice.choose(range(len(met)), len(met)))
        yield from islice((it for it in shuffled if kinds[1:] or may_be(it, kinds[0])), 1)


def _core(proof: Hint) -> str:
    position = proof.position
    assert position is not None
    grid = position.grid
    numbers = proof.numbers if proof.level is Level.EASY else key_numbers(proof)
    near = {cell for number in numbers for cell in grid.neighbours(number)} or position.covered
    signs = {cell: COVERED if position[cell] == COVERED else OPEN for cell in near}
    signs |= {cell: position[cell] for cell in numbers}
    pictures = []
    for turn in SYMMETRIES:
        turned = {turn.cell(grid, cell): sign for cell, sign in signs.items()}
        top, left = map(min, zip(*turned, strict=True))
        pictures.append(sorted((row - top, col - left, it) for (row, col), it in turned.items()))
    return "".join(f"{row},{col}{sign}" for row, col, sign in min(pictures))
