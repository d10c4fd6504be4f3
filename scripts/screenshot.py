"""Make docs/screenshot.png from the real game in a pseudo-terminal: `python scripts/screenshot.py`.

It needs the `test` and `bench` extras, and the font DejaVu Sans Mono.
"""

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

from sapper import Board, Game, Level, deal_no_guess, hint
from sapper.core.replay import Event
from sapper.core.setup import Setup
from sapper.play.record import Record
from sapper.store.history import History

TARGET = Path(__file__).resolve().parents[1] / "docs" / "screenshot.png"
COLUMNS, LINES = 128, 41
WIDTH, HEIGHT = 12, 24  # Of one character, in pixels.
BLOCKS = "▁▂▃▄▅▆▇█"


def half_played() -> Record:
    """An Expert game played by hints, up to one whose last step joins two groups."""
    board = Board.parse("expert")
    game = Game(layout := deal_no_guess(board, (7, 9), "screenshot 3", level="hard"))
    while True:
        for cell in game.grid:  # Flag what single numbers show.
            hidden = [other for other in game.grid.neighbours(cell) if game[other] in "-F"]
            if game[cell] == str(len(hidden)):
                for mine in hidden:
                    game.flag(mine)
        advice = hint(game.position)
        if game.safe_left < 340 and len(advice.steps[-1].groups) > 1:
            events = [Event(0.0, move) for move in game.moves]
            return Record(Setup(board, no_guess=True, level=Level.HARD), layout, events, seconds=74)
        for cell in advice.safe:
            game.open(cell)


def screen_with_hint() -> pyte.Screen:
    """What the terminal shows once the saved game is resumed and asked for a proof."""
    screen = pyte.Screen(COLUMNS, LINES)
    stream = pyte.ByteStream(screen)
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    environment = {**terminal, "SAPPER_HOME": os.environ["SAPPER_HOME"]}
    arguments = ["-m", "sapper"]
    with pexpect.spawn(
        sys.executable, arguments, env=environment, dimensions=(LINES, COLUMNS)
    ) as game:
        # Each frame ends by sending the cursor home.
        for typed, words in (("", "Resumed"), ("iii", "Hint 3/3"), ("iiii", "Step 4/4")):
            game.send(typed)
            while words not in "".join(screen.display):
                game.expect_exact("\x1b[0m\x1b[1;1H")
                stream.feed(game.before)
    return screen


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


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["SAPPER_HOME"] = home
        with History(writing=True) as history:
            history.save(half_played())
        screen = screen_with_hint()
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{COLUMNS * WIDTH}" '
        f'height="{LINES * HEIGHT}" font-family="DejaVu Sans Mono" font-size="20">'
        f"{''.join(shapes(screen))}</svg>"
    )
    TARGET.write_bytes(resvg_py.svg_to_bytes(svg_string=svg))


if __name__ == "__main__":
    main()
