"""A flood's time and memory, how they grow, and what a move costs afterwards."""

import subprocess
import sys

from benchmarks.measure import best_of, report
from sapper import Game, Grid, Layout

_PEAK = """
import re
from benchmarks.bench_flood import flooded
flooded(1000, 1000)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def flooded(width: int, height: int) -> Game:
    """A game after one open that clears all but a walled-in corner."""
    game = Game(Layout(Grid(width, height), [(0, 1), (1, 0), (1, 1)]))
    game.open((height - 1, width - 1))
    return game


def later_move(game: Game) -> float:
    def moves() -> None:
        for _ in range(1000):
            game.open((0, 0))
            game.undo()

    return best_of(5, moves) / 1000


def main() -> None:
    small, large = (best_of(5, lambda h=height: flooded(1000, h)) for height in (100, 1000))
    report("flood over 1000x1000", f"{large:.2f} s", "under 2 s", large < 2)
    report("  beside 1000x100", f"{large / small:.1f}x", "at most 12x", large <= 12 * small)
    if sys.platform == "linux":
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK])) / 1024
        report("  peak memory of the process", f"{peak:.0f} MB", "under 150 MB", peak < 150)
    near, far = later_move(flooded(9, 9)), later_move(flooded(1000, 1000))
    figure = f"{far / near:.2f}x one on 9x9 ({far * 1e6:.1f} us)"
    report("  a later open and undo", figure, "about 1x", far < 1.5 * near)
