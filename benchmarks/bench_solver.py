"""Exact probabilities beside ms-toollib's, and two large positions."""

import random
import statistics

import ms_toollib

from benchmarks.measure import best_of, report
from sapper import Board, Game, Position, deal, solve
from tests.games import for_peer, stuck_positions

POSITIONS = 1500
LARGE = Board.parse("255x255/13000")


def all_risks(position: Position) -> list[list[float | None]]:
    """As the peer does: a figure for every cell."""
    return solve(position).risks


def expert() -> None:
    positions = stuck_positions(POSITIONS)
    grids = [for_peer(position) for position in positions]
    ours = [best_of(3, lambda p=position: all_risks(p)) for position in positions]
    theirs = [
        best_of(3, lambda g=grid: ms_toollib.cal_probability_onboard(g, 99)) for grid in grids
    ]
    measures = {"total": sum, "99th percentile": lambda t: statistics.quantiles(t, n=100)[-1]}
    for name, measure in measures.items():
        mine, peer = 1000 * measure(ours), 1000 * measure(theirs)
        figure = f"{mine / peer:.2f}x ms-toollib ({mine:.1f} ms, {peer:.1f} ms)"
        report(f"{POSITIONS:,} Expert positions, {name}", figure, "at most 1x", mine <= peer)


def half_played(scattered: bool) -> Position:
    """Half the safe cells open: by logic with lucky guesses, or by lucky clicks all over."""
    layout = deal(LARGE, LARGE.grid.middle, "large")
    game = Game(layout)
    safe = sorted(set(LARGE.grid) - layout.mines)
    random.Random(1).shuffle(safe)
    half = len(safe) // 2
    while game.safe_left > half:
        proved = set() if scattered else solve(game.position).safe
        for cell in sorted(proved) or [safe.pop()]:
            if game.safe_left > half:
                game.open(cell)
    return game.position


def main() -> None:
    expert()
    for name, scattered in (("by logic", False), ("by scattered clicks", True)):
        position = half_played(scattered)
        seconds = best_of(2, lambda p=position: solve(p, timeout=None))
        report(f"{LARGE}, half played {name}", f"{seconds:.2f} s", "under 5 s", seconds < 5)
