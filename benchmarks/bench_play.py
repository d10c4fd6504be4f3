"""The full-screen game through a real pseudo-terminal: start, input, memory and idling (Linux)."""

import os
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from textual.geometry import Size

from benchmarks.measure import report
from benchmarks.pseudo_terminal import SIZE, SOURCE, Program, sapper
from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.game import Game
from sapper.core.position import COVERED
from sapper.tui.arrangement import arrange
from sapper.tui.board.viewport import Viewport

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

Empty().run()
"""
HUGE = "1000x1000/206250"  # As dense as Expert.
RELEASE = "3f99465"  # The commit of the last release.
STARTS, CLICKS, IDLE_SECONDS = 12, 40, 8


def first_frame(home: Path) -> None:
    ours, empty = [], []
    for _ in range(STARTS):
        with sapper(home) as game:
            ours.append(game.first_frame)
        with Program(["-c", EMPTY_APP], home, b"ready") as peer:
            empty.append(peer.first_frame)
    ratio = min(ours) / min(empty)
    figure = f"{min(ours) * 1e3:.0f} ms, {ratio:.2f}x an empty app's {min(empty) * 1e3:.0f} ms"
    report("first frame", figure, "within 1.3x", ratio <= 1.3)


def latencies(home: Path, name: str, source: Path = SOURCE) -> Iterator[tuple[str, float]]:
    """Each input's kind and its seconds to the screen. Every flag and click is a saved move."""
    board = Board.parse(name)
    grid = board.grid
    twin = Game(deal(board, grid.middle, "bench"))
    places = arrange(Size(*SIZE), grid, large=True)
    viewport = Viewport(grid, places.size, *places.board.size)
    viewport.frame([grid.middle])
    sight = [(row, col) for row in viewport.rows.range for col in viewport.cols.range]
    with sapper(home, name, "--guess", "--seed", "bench", source=source) as game:
        game.answer(" ")
        game.drain(0.7)
        for cell in sight[len(sight) // 4 :]:
            if (
                len(twin.moves) <= CLICKS
                and twin[cell] == COVERED
                and cell not in twin.layout.mines
            ):
                x, y = places.board.offset + viewport.corner(cell)
                game.answer(f"\x1b[<0;{x + 1};{y + 1}M")
                yield "click", game.answer(f"\x1b[<0;{x + 1};{y + 1}m")
                twin.open(cell)
        game.answer("\t")
        yield from (("flag key", game.answer("f")) for _ in range(40))
        game.answer("H")
        # On the huge board this scrolls, too.
        yield from (("arrow key", game.answer(key)) for key in "l" * 29 + "h" * 29)


def input_to_screen(home: Path) -> None:
    times = defaultdict(list)
    # The two boards take turns, so that whatever else the machine does falls on both.
    turns = zip(latencies(home, "expert"), latencies(home, HUGE), strict=True)
    for (kind, on_expert), (_, on_huge) in turns:
        times[kind].append((on_expert, on_huge))
    for kind, pairs in times.items():
        small, large = (median(seconds) * 1e3 for seconds in zip(*pairs, strict=True))
        report(f"{kind} to screen, Expert", f"{small:.1f} ms", "under 16 ms", small < 16)
        figure, met = f"{large:.1f} ms, {large / small:.2f}x", large < min(16, 1.5 * small)
        report(f"{kind} to screen, 1000x1000", figure, "16 ms; within 1.5x", met)


def family(pid: int) -> list[Path]:
    """The entries in /proc of a process and its children."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for path in lists for child in path.read_text().split()]
    return [Path(f"/proc/{member}") for member in (pid, *children)]


def cpu_seconds(pid: int) -> float:
    fields = [(entry / "stat").read_text().rpartition(")")[2].split() for entry in family(pid)]
    return sum(int(its[11]) + int(its[12]) for its in fields) / os.sysconf("SC_CLK_TCK")


def at_rest(home: Path, source: Path = SOURCE) -> tuple[float, float, float]:
    """On Expert with a hint and the overlay: all MB, the worker's MB, and the share of a CPU."""
    with sapper(home, "expert", "--seed", "bench", source=source) as game:
        for key in " oiii":
            game.answer(key)
            game.drain(0.4)
        pid = game.child.pid
        before, start = cpu_seconds(pid), time.perf_counter()
        while time.perf_counter() < start + IDLE_SECONDS:
            game.drain(0.2)
        share = (cpu_seconds(pid) - before) / (time.perf_counter() - start)
        pages = [int((entry / "statm").read_text().split()[1]) for entry in family(pid)]
    own, *worker = (count * os.sysconf("SC_PAGE_SIZE") / 1e6 for count in pages)
    return own + sum(worker), sum(worker), share


def memory_and_idling(home: Path) -> None:
    total, worker, share = at_rest(home)
    figure = f"{total:.0f} MB, of which the worker {worker:.0f}"
    report("memory on Expert, with hint and overlay", figure, "under 80 MB", total < 80)
    report("CPU while idle, clock running", f"{share:.1%}", "under 2%", share < 0.02)


def beside_the_release(folder: Path) -> None:
    """The two take turns, each with a history of its own. A tenth is allowed for noise."""
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=SOURCE.parent)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    both = (folder / "ours", SOURCE), (folder / "release", folder / "src")

    def compare(what: str, unit: str, ours: float, theirs: float) -> None:
        figure = f"{ours:.1f} {unit}, {ours / theirs:.2f}x the release's {theirs:.1f}"
        report(what, figure, "within 1.1x", ours <= 1.1 * theirs)

    def start(home: Path, source: Path) -> float:
        with sapper(home, source=source) as game:
            return game.first_frame * 1e3

    starts = [[start(*it) for it in both] for _ in range(STARTS)]
    compare("first frame", "ms", *map(min, zip(*starts, strict=True)))
    for name in ("expert", HUGE):
        turns = zip(*(latencies(home, name, source) for home, source in both), strict=True)
        clicks = [
            (ours * 1e3, theirs * 1e3) for (kind, ours), (_, theirs) in turns if kind == "click"
        ]
        compare(f"click to screen, {name}", "ms", *map(median, zip(*clicks, strict=True)))
    compare("memory on Expert, with hint and overlay", "MB", *(at_rest(*it)[0] for it in both))


def main() -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        first_frame(home)
        input_to_screen(home)
        memory_and_idling(home)
        beside_the_release(Path(folder))
