"""Each format's time and memory at ten times the size, beside its own at the smaller one."""

import tracemalloc
from collections.abc import Callable

from benchmarks.measure import best_of, report
from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.game import Action, Game, Move
from sapper.core.replay import Event, Replay
from sapper.formats.reading import read_any
from sapper.formats.writing import PICTURES, WRITABLE, to_bytes

ALLOWED = 15


def won_game(height: int) -> Replay:
    """A game 250 wide, since the sides of MBF end at 255."""
    layout = deal(Board.parse(f"250x{height}/{50 * height}"), (0, 0), seed=1)
    game = Game(layout)
    for cell in layout.grid:
        game.play(Move(Action.FLAG if layout.is_mine(cell) else Action.OPEN, cell))
    return Replay(layout, tuple(Event(turn / 10, move) for turn, move in enumerate(game.moves)))


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def round_trip(name: str, replay: Replay) -> tuple[float, int]:
    kinds = {"rawvf": replay, "mine": replay.game(100).position}
    held = kinds.get(name, replay.layout)

    def work() -> object:
        return read_any(to_bytes(held, name))

    return best_of(2 if name == "rawvf" else 9, work), peak_bytes(work)


def main() -> None:
    small, large = won_game(25), won_game(250)
    for name in (name for name in WRITABLE if name not in (*PICTURES, "gif")):
        (seconds, peak), (more_seconds, more_peak) = (
            round_trip(name, small),
            round_trip(name, large),
        )
        slower, larger = more_seconds / seconds, more_peak / peak
        report(
            f"{name}, out and in, 62,500 cells against 6,250",
            f"{more_seconds * 1000:.1f} ms, {slower:.1f}x the time, {larger:.1f}x the memory",
            f"<= {ALLOWED}x",
            max(slower, larger) <= ALLOWED,
        )
