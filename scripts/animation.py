"""Make docs/proof.gif from the real game in a pseudo-terminal: `python scripts/animation.py`.

It needs the `test` and `bench` extras, and the font DejaVu Sans Mono.
"""

import io
import os
import sys
from collections.abc import Iterator
from html import escape
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect
import pyte
import resvg_py
from PIL import Image

from sapper import Board, Game, Level, deal_no_guess, hint, solve, why
from sapper.core.replay import Event
from sapper.core.setup import Setup
from sapper.play.record import Record
from sapper.store.history import History

TARGET = Path(__file__).resolve().parents[1] / "docs" / "proof.gif"
COLUMNS, LINES = 80, 24
WIDTH, HEIGHT = 12, 24  # Of one character, in pixels.
STEPS = 3
MILLISECONDS = 3500  # For each frame: time to read its step.
BLOCKS = "▁▂▃▄▅▆▇█"


def half_played() -> Record:
    """A Beginner game played by hints, up to one whose last step joins two groups."""
    board = Board.parse("beginner")
    for seed in range(1000):
        game = Game(layout := deal_no_guess(board, (4, 4), f"proof {seed}", level="hard"))
        while not game.over:
            for cell in solve(game).mines:
                if why(game, cell).level is Level.EASY:
                    game.flag(cell)
            advice = hint(game)
            joins = len(advice.steps) == STEPS and len(advice.steps[-1].groups) > 1
            if joins and 10 < game.safe_left < 40:
                events = [Event(0.0, move) for move in game.moves]
                setup = Setup(board, no_guess=True, level=Level.HARD)
                return Record(setup, layout, events, seconds=24)
            for cell in advice.safe:
                game.open(cell)
    raise SystemExit("no game came to such a proof")


def screens() -> Iterator[pyte.Screen]:
    """What the terminal shows as the saved game is resumed and its proof is stepped through."""
    screen = pyte.Screen(COLUMNS, LINES)
    stream = pyte.ByteStream(screen)
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    environment = {**terminal, "SAPPER_HOME": os.environ["SAPPER_HOME"]}
    steps = [(".", f"Step {number}/") for number in range(1, STEPS + 1)]
    script = [("", "Resumed"), ("ii", "Hint 2/3"), ("i", "Hint 3/3"), *steps]
    with pexpect.spawn(
        sys.executable, ["-m", "sapper"], env=environment, dimensions=(LINES, COLUMNS)
    ) as game:
        for typed, words in script:
            game.send(typed)
            while words not in "".join(screen.display):
                game.expect_exact("\x1b[0m\x1b[1;1H")  # Each frame ends by sending the cursor home.
                stream.feed(game.before)
            if words not in ("Resumed", "Hint 3/3"):
                yield screen


def shapes(screen: pyte.Screen) -> Iterator[str]:
    """SVG for each character. Blocks are drawn as terminals draw them: edge to edge."""
    for line, column in product(range(LINES), range(COLUMNS)):
        char, x, y = screen.buffer[line][column], column * WIDTH, line * HEIGHT
        ink, paper = (char.bg, char.fg) if char.reverse else (char.fg, char.bg)
        boxes = [(y, HEIGHT, paper)]
        if char.data in BLOCKS:
            height = HEIGHT * (BLOCKS.index(char.data) + 1) // 8
            boxes.append((y + HEIGHT - height, height, ink))
        if char.underscore:
            boxes.append((y + HEIGHT - 3, 1, ink))
        for top, height, fill in boxes:
            yield f'<rect x="{x}" y="{top}" width="{WIDTH}" height="{height}" fill="#{fill}"/>'
        if char.data not in f"{BLOCKS} ":
            look = f'fill="#{ink}" font-weight="{"bold" if char.bold else "normal"}"'
            yield f'<text x="{x}" y="{y + 18}" {look}>{escape(char.data)}</text>'


def picture(screen: pyte.Screen) -> Image.Image:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{COLUMNS * WIDTH}" '
        f'height="{LINES * HEIGHT}" font-family="DejaVu Sans Mono" font-size="20">'
        f"{''.join(shapes(screen))}</svg>"
    )
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg))).convert("RGB")


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["SAPPER_HOME"] = home
        with History(writing=True) as history:
            history.save(half_played())
        first, *rest = map(picture, screens())
    first.save(TARGET, save_all=True, append_images=rest, duration=MILLISECONDS, loop=0)


if __name__ == "__main__":
    main()
