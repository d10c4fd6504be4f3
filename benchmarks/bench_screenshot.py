"""Screenshots: how many real ones are read right, and the time and memory of a large one."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from benchmarks.measure import report
from sapper import Board, Game, SapperError, deal
from sapper.formats.screenshot import read_screenshot
from sapper.formats.screenshot.decoding import open_picture
from tests.formats.screenshot.painter import paint, saved
from tests.support import DATA

SCALES = 0.6, 2
JPEG_QUALITY = 75
LEAST_RIGHT = 17 / 19

#: A small process starts the command, since a child's peak memory includes its parent's.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def verdict(data: bytes, rows: list[str]) -> str:
    """Return `right`, `warned` or `silent`. A flag or a mine counts as a covered cell."""
    try:
        reading = read_screenshot(data)
    except SapperError:
        return "warned"
    plain = str.maketrans("F*", "--")
    if " ".join(reading.position.rows).translate(plain) == " ".join(rows).translate(plain):
        return "right"
    return "warned" if reading.doubtful or reading.doubtful_size else "silent"


def accuracy() -> None:
    folder = DATA / "screenshots"
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["screenshots"]
    silent = tried = 0
    for scale in (None, *SCALES):
        counted = []
        for case in (case for case in cases if case["rows"]):
            data = (folder / case["file"]).read_bytes()
            if scale:
                data = saved(open_picture(data), "JPEG", scale, quality=JPEG_QUALITY)
            found = verdict(data, case["rows"])
            silent, tried = silent + (found == "silent"), tried + 1
            if not case["hard"]:
                counted.append(found == "right")
        what = f"scaled by {scale}, as JPEG" if scale else "as they are"
        right, met = f"{sum(counted)} of {len(counted)}", sum(counted) / len(counted) >= LEAST_RIGHT
        report(f"screenshots read right, {what}", right, "17 of 19", met)
    report("wrong with no warning, hard ones included", f"{silent} of {tried}", "none", not silent)


def desktop(rows: list[str], cell: int) -> bytes:
    """Return a 2560x1440 screen with a wallpaper, a page of text and a game."""
    screen = Image.frombytes("RGB", (64, 36), Random(1).randbytes(6912)).resize((2560, 1440))
    pen, font = ImageDraw.Draw(screen), ImageFont.load_default(15)
    pen.rectangle((40, 60, 1100, 1380), "white")
    for line in range(60):
        pen.text((60, 80 + 21 * line), f"{line} of the lines in a window " * 6, "black", font)
    game = paint(rows, cell=(cell, cell), counter="099")
    screen.paste(game, (2500 - game.width, 100))
    return saved(screen)


def speed() -> None:
    layout = deal(Board.parse("expert"), (8, 8), seed=1)
    game = Game(layout)
    for cell in layout.grid:
        if cell[1] < 15 and not layout.is_mine(cell):
            game.open(cell)
    rows = game.position.rows
    for cell in (16, 72):
        with TemporaryDirectory() as folder:
            path = Path(folder, "screen.png")
            path.write_bytes(desktop(rows, cell))
            command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "sapper", "solve"]
            output = subprocess.check_output([*command, "--json", path], text=True)
        answer, figures = output.splitlines()
        seconds, kilobytes = map(float, figures.split())
        right = json.loads(answer)["position"] == rows
        report(
            f"solve a 2560x1440 picture, Expert, {cell}-pixel cells",
            f"{seconds:.2f} s, {kilobytes / 1024:.0f} MB{'' if right else ', misread'}",
            "under 2 s and 400 MB",
            right and seconds < 2 and kilobytes < 400 * 1024,
        )


def main() -> None:
    speed()
    if DATA.is_dir():
        accuracy()
    else:
        report("screenshots read right", "not measured: the sample files are absent")
