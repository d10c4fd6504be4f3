"""New screenshots of Debian's Minesweeper games, which are played with the solver's moves.

xvfb-run -s "-screen 0 1000x800x24 -noreset" python -m benchmarks.screenshot_games FOLDER
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import ImageGrab

from sapper import Board, SapperError, solve
from sapper.formats.screenshot import read_screenshot
from sapper.formats.screenshot.geometry import Screenshot
from tests.formats.screenshot.painter import saved

#: Each program's arguments, and the board that it then deals.
PROGRAMS = {
    "gnome-mines": (["--medium"], "16x16/40"),
    "kmines": ([], "9x9/10"),
    "sgt-mines": (["20x14n50"], "20x14/50"),
    "xbomb": (["-2"], "16x16/40"),
    "xdemineur": ([], "30x16/100"),
}
PICTURES_EACH, MOST_TURNS, MOST_GAMES = 10, 3, 15
LEFT, RIGHT = 1, 3  #: Mouse buttons.


def click(x: float, y: float, button: int) -> None:
    arguments = "mousemove", round(x), round(y), "click", "--delay", 20, button
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def grab(board: Board) -> tuple[bytes, Screenshot] | None:
    """Return the window's picture and position, if that has the right size and fits the total."""
    time.sleep(0.7)
    screen = ImageGrab.grab()
    data = saved(screen.crop((0, 0, *screen.getbbox()[2:])))
    try:
        found = read_screenshot(data)
        position = replace(found.position, mine_total=board.mine_total, cut=())
    except SapperError:
        return None
    if found.warnings or position.grid != board.grid or solve(position).conflict:
        return None
    return data, found._replace(position=position)


def play(board: Board, rng: Random) -> Iterator[tuple[bytes, Screenshot]]:
    """Play the game that is on the screen, and yield what `grab` gives after each turn."""
    click(200, 200, LEFT)
    for _ in range(MOST_TURNS):
        if not (grabbed := grab(board)):
            return
        position, geometry, *_ = grabbed[1]
        analysis = solve(position)
        if not analysis.safe:
            return
        yield grabbed
        moves = [(cell, RIGHT) for cell in sorted(analysis.mines - position.flags)]
        moves += [(cell, LEFT) for cell in sorted(analysis.safe)]
        # One move is kept back, so that the game is never won.
        for (row, col), button in [move for move in moves[:-1] if rng.random() < 0.7]:
            click(*geometry.box((row + 0.5, col + 0.5))[:2], button)
        click(3, 150, LEFT)  # Off the board, since some programs light the cell under the pointer.


def games(name: str) -> Iterator[tuple[bytes, Screenshot]]:
    arguments, board = PROGRAMS[name]
    environment = {key: os.environ[key] for key in ("DISPLAY", "XAUTHORITY")}
    environment["GSETTINGS_BACKEND"] = "memory"
    for game in range(MOST_GAMES):
        with (
            TemporaryDirectory() as home,
            subprocess.Popen(
                [f"/usr/games/{name}", *arguments],
                env=environment | {"HOME": home},
                stderr=subprocess.DEVNULL,
            ) as program,
        ):
            try:
                while not ImageGrab.grab().getbbox() and program.poll() is None:
                    time.sleep(0.2)  # Until its window shows.
                time.sleep(2)
                yield from play(Board.parse(board), Random(game))
            finally:
                program.kill()


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name in PROGRAMS:
        for number, (data, found) in enumerate(islice(games(name), PICTURES_EACH)):
            (folder / f"{name}-{number}.png").write_bytes(data)
            (folder / f"{name}-{number}.txt").write_text(str(found.position), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
