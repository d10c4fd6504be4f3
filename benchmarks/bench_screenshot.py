"""Screenshots: how many are read right, how many copies mislead, and the cost of a large one.

The copies are made from the folder `$SCREENSHOT_GAMES`, which `screenshot_games` fills.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from benchmarks.measure import report
from benchmarks.screenshot_copies import claims_of, copies_of, originals_in
from sapper import Board, Game, SapperError, deal
from sapper.formats.screenshot import read_screenshot
from sapper.formats.screenshot.decoding import open_picture
from tests.formats.screenshot.painter import paint, saved
from tests.support import DATA

SCALES = 0.6, 2
JPEG_QUALITY = 75
COPIES = 1000

#: A small process starts the command, since a child's peak memory includes its parent's.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def is_read_right(data: bytes, rows: list[str]) -> bool:
    """Return whether the size, the numbers and the covered cells are right, with some trusted."""
    try:
        found = read_screenshot(data)
    except SapperError:
        return False
    plain = str.maketrans("F*", "--")
    same = " ".join(found.position.rows).translate(plain) == " ".join(rows).translate(plain)
    return same and len(found.doubtful) < found.position.grid.size


def accuracy() -> None:
    folder = DATA / "screenshots"
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["screenshots"]
    cases = [case for case in cases if case["rows"] and not case["hard"]]
    for scale in (None, *SCALES):
        right = 0
        for case in cases:
            data = (folder / case["file"]).read_bytes()
            if scale:
                data = saved(open_picture(data), "JPEG", scale, quality=JPEG_QUALITY)
            right += is_read_right(data, case["rows"])
        figure = f"{right} of {len(cases)}"
        if scale:
            report(f"screenshots read right, scaled by {scale}, as JPEG", figure)
        else:
            report("screenshots read right, as they are", figure, "all", right == len(cases))


def safety(folder: Path) -> None:
    originals = originals_in(folder)
    claims = [claims_of(copy) for copy in copies_of(originals, COPIES, seed=0)]
    wrong, proving = sum(bool(c.wrong) for c in claims), sum(bool(c.proved) for c in claims)
    what = f"crops and shrunk copies of {len(originals)} pictures"
    report(f"{what}: a wrong cell", f"{wrong} of {COPIES}", "none", not wrong)
    cells = sum(len(c.proved) for c in claims)
    report(f"{what}: a proof", f"{proving} of {COPIES}, {cells} cells in all")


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
    if folder := os.environ.get("SCREENSHOT_GAMES"):
        safety(Path(folder))
    else:
        report("crops and shrunk copies", "not measured: SCREENSHOT_GAMES is not set")
