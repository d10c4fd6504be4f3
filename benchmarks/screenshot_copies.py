"""Cropped and shrunk copies of screenshots, and whether the advice on a copy is true."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from sapper import GaveUp, Position, SapperError, solve
from sapper.core.grid import Cell
from sapper.core.position import COVERED, marked
from sapper.formats.screenshot import read_screenshot
from sapper.formats.screenshot.decoding import open_picture
from sapper.formats.screenshot.geometry import Geometry
from tests.formats.screenshot.painter import saved

KINDS = "crop", "crop on a page", "shrunk", "shrunk crop", "shrunk crop on a page"
SHRUNK_CELLS = 7, 20  #: The least and most pixels across a cell of a shrunk copy.
JPEG_QUALITIES = 50, 90


class Original(NamedTuple):
    """A picture whose board is known."""

    name: str
    picture: Image.Image
    geometry: Geometry
    position: Position


class Copy(NamedTuple):
    """A picture file that shows some or all of an original's board."""

    original: Original
    kind: str
    data: bytes
    geometry: Geometry  #: Of the original's board, whose corner may lie beyond this picture.


class Claims(NamedTuple):
    """The cells of the original's board that a copy proves to be safe or mines."""

    proved: frozenset[Cell] = frozenset()
    wrong: frozenset[Cell] = frozenset()  #: Those that the original's whole position does not.


def originals_in(folder: Path) -> list[Original]:
    """Return the pictures that `screenshot_games` has saved, with their positions."""
    originals = []
    for path in sorted(folder.glob("*.png")):
        data, text = path.read_bytes(), path.with_suffix(".txt").read_text(encoding="utf-8")
        geometry = read_screenshot(data).geometry
        originals.append(Original(path.stem, open_picture(data), geometry, Position.parse(text)))
    return originals


def copies_of(originals: list[Original], count: int, seed: int) -> Iterator[Copy]:
    """Yield random copies, equally many of each kind."""
    for number in range(count):
        rng = Random(f"{seed} {number}")
        yield copy_of(rng.choice(originals), KINDS[number % len(KINDS)], rng)


def copy_of(original: Original, kind: str, rng: Random) -> Copy:
    """Return a random copy of one of `KINDS`."""
    picture, geometry = original.picture, original.geometry
    if "crop" in kind:
        picture, geometry = _cropped(original, rng)
    if "page" in kind:
        picture, geometry = _on_page(picture, geometry, rng)
    if "shrunk" not in kind:
        return Copy(original, kind, saved(picture, compress_level=1), geometry)
    scale = min(rng.uniform(*SHRUNK_CELLS) / min(geometry.pitch), 1)
    data = saved(picture, "JPEG", scale, quality=rng.randint(*JPEG_QUALITIES))
    return Copy(original, kind, data, geometry.scaled(scale))


def claims_of(copy: Copy) -> Claims:
    """Solve a copy as `sapper solve` does, and compare the proofs with the original's."""
    try:
        screenshot = read_screenshot(copy.data)
    except SapperError:
        return Claims()
    left, top, wide, high = copy.geometry

    def in_original(cells: frozenset[Cell]) -> frozenset[Cell]:
        boxes = map(screenshot.geometry.box, cells - screenshot.doubtful)
        return frozenset(
            (int(((y0 + y1) / 2 - top) // high), int(((x0 + x1) / 2 - left) // wide))
            for x0, y0, x1, y1 in boxes
        )

    safe, mines = map(
        in_original, _proofs(marked(screenshot.position, screenshot.doubtful, COVERED))
    )
    truth = copy.original.position
    truly_safe, truly_mines = _proofs(truth)
    opened = frozenset(truth.grid) - truth.covered
    return Claims(safe | mines, (safe - truly_safe - opened) | (mines - truly_mines))


def _proofs(position: Position) -> tuple[frozenset[Cell], frozenset[Cell]]:
    try:
        analysis = solve(position)
    except GaveUp as stop:
        return stop.safe, stop.mines
    return analysis.safe, analysis.mines


def _cropped(original: Original, rng: Random) -> tuple[Image.Image, Geometry]:
    """Crop around a number. Half of all crops end exactly between cells, which is hardest."""
    position, geometry = original.position, original.geometry
    numbers = [cell for cell in position.grid if position[cell] in "12345678"]
    row, col = rng.choice(numbers or [(0, 0)])
    rows, cols = rng.choice([(8, 8), (9, 9), *[(rng.randint(4, 16), rng.randint(4, 16))] * 6])
    top, left = row - rng.randrange(rows), col - rng.randrange(cols)
    slack = rng.choice([0, 0.5])
    first, last = (
        geometry.box((r + rng.uniform(-slack, slack), c + rng.uniform(-slack, slack)))[:2]
        for r, c in ((top, left), (top + rows, left + cols))
    )
    width, height = original.picture.size
    x0, y0 = min(max(round(first[0]), 0), width - 1), min(max(round(first[1]), 0), height - 1)
    x1, y1 = max(min(round(last[0]), width), x0 + 1), max(min(round(last[1]), height), y0 + 1)
    return original.picture.crop((x0, y0, x1, y1)), _moved(geometry, -x0, -y0)


def _on_page(picture: Image.Image, geometry: Geometry, rng: Random) -> tuple[Image.Image, Geometry]:
    """Put a picture on a light or dark page. A third have text, and a fifth outline the picture."""
    cell = geometry.cell_height
    left, top, right, bottom = (round(cell * rng.uniform(0.2, 4)) for _ in range(4))
    size = left + picture.width + right, top + picture.height + bottom
    level = rng.choice([255, 255, 0, rng.randint(215, 250), rng.randint(10, 60)])
    page = Image.new("RGB", size, (level,) * 3)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(max(0.6 * cell, 8))
    if rng.random() < 1 / 3:
        pen.text((4, top - 1.2 * cell), "Stuck after 25 minutes: is this a guess?", "grey", font)
        footer = f"{rng.randint(2, 12)}   comments   Share   Save"
        pen.text((4, size[1] - bottom + 0.5 * cell), footer, "grey", font)
    if rng.random() < 1 / 5:
        pen.rectangle((left - 1, top - 1, size[0] - right, size[1] - bottom), "grey")
    page.paste(picture, (left, top))
    return page, _moved(geometry, left, top)


def _moved(geometry: Geometry, across: float, down: float) -> Geometry:
    return geometry._replace(left=geometry.left + across, top=geometry.top + down)
