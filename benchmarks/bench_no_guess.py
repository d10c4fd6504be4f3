"""Dealing no-guess layouts, beside ms-toollib's redrawing."""

import time
from statistics import mean

import ms_toollib

from benchmarks.measure import report
from sapper import Board, GaveUp, deal, deal_no_guess

#: The board, how many layouts to deal, the target for the mean, and how many for the peer.
BOARDS = [
    ("30x16/99", 1000, 0.05, 200),
    ("30x16/130", 50, 0.3, 3),
    ("30x16/170", 30, 1.5, 1),
    ("100x100/2000", 20, 3.0, 3),
]
PEER_DRAWS = 100_000


def peer(board: Board, runs: int) -> tuple[float, int]:
    """Its mean seconds, and how often it gave up."""
    grid, began = board.grid, time.perf_counter()
    arguments = (grid.height, grid.width, board.mine_total, *grid.middle, PEER_DRAWS)
    failures = sum(not ms_toollib.laymine_solvable(*arguments)[1] for _ in range(runs))
    return (time.perf_counter() - began) / runs, failures


def measure(board: Board, runs: int, target: float, peer_runs: int) -> None:
    start, times, layouts = board.grid.middle, [], []
    for seed in range(runs):
        began = time.perf_counter()
        layouts.append(deal_no_guess(board, start, seed))
        times.append(time.perf_counter() - began)
    theirs, failures = peer(board, peer_runs)
    figure = f"{1000 * mean(times):.0f} ms, {mean(times) / theirs:.2f}x ms-toollib"
    figure += f" (gave up {failures}/{peer_runs})" if failures else ""
    report(f"no-guess {board}, mean of {runs:,}", figure, f"under {target} s", mean(times) < target)
    ratio = mean(layout.bbbv for layout in layouts) / mean(
        deal(board, start, f"plain/{seed}").bbbv for seed in range(runs)
    )
    if board.preset:
        report("  slowest", f"{1000 * max(times):.0f} ms", "under 0.5 s", max(times) < 0.5)
        report("  mean 3BV", f"{ratio:.3f}x random boards", "within 5%", abs(ratio - 1) < 0.05)
    else:
        report("  mean 3BV", f"{ratio:.3f}x random boards")


def refusal(board: Board) -> None:
    began = time.perf_counter()
    try:
        deal_no_guess(board, board.grid.middle, "dense")
        outcome = "dealt"
    except GaveUp:
        outcome = "gave up"
    seconds = time.perf_counter() - began
    report(f"no-guess {board}", f"{outcome} after {seconds:.1f} s", "within 10 s", seconds < 10)


def main() -> None:
    for board, *plan in BOARDS:
        measure(Board.parse(board), *plan)
    for board in ("30x16/300", "1000x1000/400000"):
        refusal(Board.parse(board))
