"""`sapper import` on 1,000 Expert replays, against ms-toollib's parse and analyse of the same."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import ms_toollib

from benchmarks.measure import best_of, report
from sapper import Board, deal
from tests.formats.recordings import avf, winning_clicks

REPLAYS, LAYOUTS = 1000, 20
EVENTS = 10_000  # As many as Arbiter records in a quick Expert game, nearly all of them movements.

PEER = """
import sys, pathlib, ms_toollib
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    video = getattr(ms_toollib, path.suffix[1:].title() + "Video")(str(path))
    video.parse()
    video.analyse()
"""


def write_replays(folder: Path, kind: str) -> None:
    """Some won games, each on many dates."""
    folder.mkdir()
    for seed in range(LAYOUTS):
        layout = deal(Board.parse("expert"), (3, 3), seed)
        moves = len(winning_clicks(layout)) // 2
        data = avf(layout, winning_clicks(layout, movements=EVENTS // moves), player=b"Ann")
        dated = partial(avf_dated, data) if kind == "avf" else evf_dated(data)
        for copy in range(REPLAYS // LAYOUTS):
            (folder / f"{seed}-{copy}.{kind}").write_bytes(dated(copy))


def avf_dated(data: bytes, copy: int) -> bytes:
    return data.replace(b".4.2018.", b".%d.%d." % (1 + copy % 12, 2010 + copy // 12))


def evf_dated(data: bytes) -> Callable[[int], bytes]:
    """Convert AVF once. The function that is returned gives the result so many seconds later."""
    video = ms_toollib.AvfVideo(raw_data=data)
    video.parse()
    video.analyse()
    video.generate_evf_v4_raw_data()
    evf, start = bytes(video.raw_data), video.start_time
    return lambda copy: evf.replace(start.to_bytes(8), (start + copy * 10**6).to_bytes(8), 1)


def python(scratch: str, *arguments: object) -> str:
    environment = {**os.environ, "SAPPER_HOME": scratch}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, env=environment, cwd=scratch, text=True)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The seconds that a child process took on the clock, and on all processors together."""
    before = os.times()
    seconds, after = best_of(1, work), os.times()
    return seconds, sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    for kind in ("avf", "evf"):
        with TemporaryDirectory() as scratch:
            write_replays(folder := Path(scratch, "replays"), kind)
            importing = partial(python, scratch, "-m", "sapper", "import", folder)
            theirs, their_cpu = timed(partial(python, scratch, "-c", PEER, folder))
            ours, cpu = timed(importing)
            assert f'"total": {REPLAYS}' in python(scratch, "-m", "sapper", "stats", "--json")
        figure = f"{ours:.1f} s, {ours / theirs:.1f}x ms-toollib"
        figure += f" ({cpu / their_cpu:.1f}x in CPU)" if their_cpu else ""  # Windows does not tell.
        what = f"import {REPLAYS:,} Expert replays, {kind.upper()}"
        report(what, figure, "10x", ours <= 10 * theirs)
