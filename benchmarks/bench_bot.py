"""The bot's speed, on a short run. The win rates need `sapper bot` and far more games."""

from benchmarks.measure import report
from sapper import Board, Trial, run_bot


def main() -> None:
    found = run_bot(Trial(Board.parse("expert"), against="safest", seed="speed"), 1000)
    ours, safest = found.results.cpu_ms_per_game, found.against.cpu_ms_per_game
    figure = f"{ours:.1f} ms, {ours / safest:.1f}x the safest cell"
    report("CPU for an Expert game, mean of 1,000", figure, "under 100 ms", ours < 100)
