"""The figures that speed players compare: clicks, 3BV/s, IOE, STNB and the rest."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from sapper.core.board import Board
from sapper.core.game import Action, Game, Move
from sapper.core.layout import Layout
from sapper.core.replay import Replay
from sapper.core.score import SHORTEST_TIME, bbbv_solved, openings_and_islands, pace, zini
from sapper.core.words import exact_time, expect

#: The names of the figures in JSON and CSV, which are attributes of `Figures` too.
FIGURE_NAMES = (
    *("left", "right", "chords", "clicks", "bbbv_per_second", "ioe", "correctness", "throughput"),
    *("rqp", "stnb", "zini", "openings", "islands"),
)

#: By width, height and mine total.
_STNB_FACTORS = {(8, 8, 10): 36, (16, 16, 40): 162, (30, 16, 99): 435}
_MOST_ZINI_CELLS = 255 * 255  # The largest board of any other program's replay.


class Figures(NamedTuple):
    """The counts of one game, and the rates that follow from them. None is for what is unknown."""

    board: Board
    seconds: float
    bbbv: int
    bbbv_solved: int
    clicks: int  #: Left, right and chords together, wasted ones included.
    effective: int  #: The clicks that opened a cell, or put the first flag on a mine.
    flags: int  #: How many flags were ever put down.
    left: int | None
    right: int | None
    chords: int | None
    zini: int | None
    openings: int | None
    islands: int | None

    @property
    def bbbv_per_second(self) -> float | None:
        """The 3BV solved for each second."""
        return pace(self.bbbv_solved, self.seconds)

    @property
    def ioe(self) -> float | None:
        """The 3BV solved for each click."""
        return _ratio(self.bbbv_solved, self.clicks)

    @property
    def correctness(self) -> float | None:
        """The share of the clicks that were effective."""
        return _ratio(self.effective, self.clicks)

    @property
    def throughput(self) -> float | None:
        """The 3BV solved for each effective click."""
        return _ratio(self.bbbv_solved, self.effective)

    @property
    def rqp(self) -> float | None:
        """The time divided by 3BV/s. Lower is better."""
        return _ratio(self.seconds**2, self.bbbv_solved) if self._timed else None

    @property
    def stnb(self) -> float | None:
        """A score that is comparable across the three ranked boards. Other boards have none."""
        grid = self.board.grid
        factor = _STNB_FACTORS.get((grid.width, grid.height, self.board.mine_total))
        if factor is None or grid.variant or not self._timed:
            return None
        done = sqrt(self.bbbv_solved / self.bbbv)
        return float(factor * self.bbbv_solved / self.seconds**1.7 * done)

    @property
    def estimated_seconds(self) -> float | None:
        """The time that the whole layout would have taken at this pace."""
        return _ratio(self.seconds * self.bbbv, self.bbbv_solved) if self._timed else None

    @property
    def _timed(self) -> bool:
        return self.seconds >= SHORTEST_TIME


def measure(replay: Replay) -> Figures:
    """Return the figures of a game as it ended."""
    expect(replay, Replay, "a Replay")
    return measure_game(replay, replay.game())


def measure_game(replay: Replay, game: Game) -> Figures:
    """Do `measure`, given the game after the replay's last event, which saves replaying it."""
    layout, grid, begun = replay.layout, game.grid, _false_start(replay)
    moves = [move for _, move in replay.events[begun:] if move]
    wasted = [it.action for it in replay.wasted if it.place > begun or it.action is None]
    made = Counter(move.action for move in moves)
    clicks = Counter([*wasted, *made.elements()])
    buttons: tuple[int | None, int | None, int | None] = None, None, None
    if not clicks[None]:
        right = clicks[Action.FLAG] + clicks[Action.UNFLAG]
        buttons = clicks[Action.OPEN], right, clicks[Action.CHORD]
    effective = sum(_is_effective(move, layout) for move in set(game.moves).intersection(moves))
    solved = layout.bbbv
    if not game.won:
        solved = bbbv_solved(grid, layout.labels, game.position.signs.encode())
    shape: tuple[int | None, int | None, int | None] = None, None, None
    if grid.size <= _MOST_ZINI_CELLS:
        shape = zini(grid, layout.labels), *openings_and_islands(grid, layout.labels)
    counts = clicks.total(), effective, made[Action.FLAG], *buttons
    return Figures(layout.board, replay.seconds, layout.bbbv, solved, *counts, *shape)


def scorecard(figures: Figures) -> list[tuple[str, str]]:
    """Return each figure that is known with its label, the most telling first."""
    whole = figures.bbbv_solved == figures.bbbv
    heading_for = None if whole else figures.estimated_seconds
    entries = (
        ("Time", exact_time(figures.seconds)),
        ("Heading for", heading_for and exact_time(heading_for)),
        ("3BV", figures.bbbv if whole else f"{figures.bbbv_solved}/{figures.bbbv}"),
        ("3BV/s", _formatted(figures.bbbv_per_second, ".2f")),
        ("Clicks", figures.clicks),
        ("Left", figures.left),
        ("Right", figures.right),
        ("Chords", figures.chords),
        ("IOE", _formatted(figures.ioe, ".2f")),
        ("Correctness", _formatted(figures.correctness, ".2f")),
        ("Throughput", _formatted(figures.throughput, ".2f")),
        ("RQP", _formatted(figures.rqp, ".2f")),
        ("STNB", _formatted(figures.stnb, ".2f")),
        ("ZiNi", figures.zini),
        ("Openings", figures.openings),
        ("Islands", figures.islands),
    )
    return [(label, str(value)) for label, value in entries if value is not None]


def _formatted(value: float | None, form: str) -> str | None:
    return None if value is None else format(value, form)


def _is_effective(move: Move, layout: Layout) -> bool:
    useful = Action.FLAG if layout.is_mine(move.cell) else Action.OPEN
    return move.action in (Action.CHORD, useful)


def _false_start(replay: Replay) -> int:
    """Count the events before the first open that put flags down and took them all off again."""
    flags = count = 0
    for place, (_, move) in enumerate(replay.events, 1):
        if move is None or move.opens:
            break
        flags += 1 if move.action is Action.FLAG else -1
        count = count if flags else place
    return count


def _ratio(amount: float, count: int) -> float | None:
    return amount / count if count else None
