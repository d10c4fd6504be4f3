"""`count_neighbours` beside OpenCV and SciPy, and `sapper label` beside a copy of its file."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from scipy.ndimage import convolve

from benchmarks.measure import best_of, report
from sapper.core.words import plural
from sapper.labelling.counting import count_neighbours

KING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
COPY = "import numpy, sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
# A child's peak memory starts at its parent's, so a small parent has to do the measuring.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def mines(height: int, width: int) -> np.ndarray:
    return np.random.default_rng(1).integers(0, 5, (height, width), np.uint8) == 0


def in_turns(repeats: int, *works: Callable[[], object]) -> list[float]:
    """The best time of each work. Taking turns spreads any noise over all of them."""
    rounds = [[best_of(1, work) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


@contextmanager
def on_cores(cores: int) -> Iterator[None]:
    """Hold Sapper and OpenCV to so many cores, where the system allows that."""
    usable = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if usable:
        os.sched_setaffinity(0, usable[:cores])
    cv2.setNumThreads(cores)
    try:
        yield
    finally:
        if usable:
            os.sched_setaffinity(0, usable)


def counting(side: int, cores: int, allowed: float) -> None:
    mask = mines(side, side)
    ones = mask.view(np.uint8)

    def box() -> np.ndarray:
        return cv2.boxFilter(ones, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)

    assert np.array_equal(count_neighbours(mask), box() - ones)
    with on_cores(cores):
        ours, opencv, copy = in_turns(15, lambda: count_neighbours(mask), box, mask.copy)
    peers = {"boxFilter": opencv, "a copy": copy}
    if cores == 1:
        peers["SciPy's convolve"] = best_of(1, lambda: convolve(ones, KING, mode="constant"))
    report(
        f"count_neighbours {side:,} x {side:,}, {plural(cores, 'core')}",
        f"{ours * 1000:.1f} ms, {ours / opencv:.2f}x OpenCV's boxFilter",
        f"<= {allowed}x",
        ours <= allowed * opencv,
    )
    for peer, seconds in peers.items():
        report(f"  {peer}", f"{seconds * 1000:.1f} ms")


def command(folder: Path, what: str, height: int, width: int, ending: bytes) -> None:
    rows = np.full((height, width + len(ending)), ord("."), np.uint8)
    rows[:, :width][mines(height, width)] = ord("*")
    rows[:, width:] = list(ending)
    source, output = folder / "layout.txt", folder / "labels.txt"
    rows.tofile(source)
    label = [sys.executable, "-m", "sapper", "label", str(source)]

    def seconds(arguments: list[str]) -> float:
        output.unlink(missing_ok=True)
        with output.open("wb") as file:
            start = time.perf_counter()
            subprocess.run(arguments, stdout=file, check=True)
            return time.perf_counter() - start

    rounds = [
        (seconds([sys.executable, "-c", COPY, str(source)]), seconds(label)) for _ in range(5)
    ]
    copy, ours = map(min, zip(*rounds, strict=True))
    assert output.stat().st_size == height * (width + 1)
    figure = f"{ours:.3f} s, {ours / copy:.2f}x a copy's {copy:.3f} s"
    report(f"sapper label, 100 MB, {what}", figure, "<= 2x", ours <= 2 * copy)
    if os.name == "posix":
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *label]))
        peak *= 1 if sys.platform == "darwin" else 1024
        figure = f"{peak / 1e6:.0f} MB, {peak / rows.size:.2f}x the file"
        report("  peak memory", figure, "< 3x", peak < 3 * rows.size)


def main() -> None:
    counting(10_000, 2, 0.8)
    counting(10_000, 1, 1.2)
    counting(4_000, 2, 1.3)
    with TemporaryDirectory() as folder:
        command(Path(folder), "LF", 10_000, 10_000, b"\n")
        command(Path(folder), "CRLF", 10_000, 10_000, b"\r\n")
        command(Path(folder), "LF, 100 columns", 1_000_000, 100, b"\n")
