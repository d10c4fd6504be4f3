"""Pictures as pixels, with Pillow: an image, a PNG file or an animated GIF.

Each kind of tile is painted once and then pasted, so a picture costs little more than a copy.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import BytesIO
from itertools import chain
from typing import TypeAlias

from PIL import GifImagePlugin, Image, ImageChops, ImageDraw, ImageFont

from sapper.core.position import COVERED, DIGITS, FLAG, MINE, SIGNS
from sapper.drawing.characters import in_ascii
from sapper.drawing.picture import Picture
from sapper.drawing.scene import Look, Mark
from sapper.drawing.tiles import INK, PAPER, SIDE, Disc, Polygon, Shape, Stroke, Text, tile_shapes

#: A part of a frame, and its top left corner.
_Patch: TypeAlias = tuple[Image.Image, tuple[int, int]]

_OVERSAMPLING = 4  # Pillow draws jagged edges, so tiles are painted larger and then reduced.
_SHARP_CELLS = 2_500  # The most cells that a PNG draws at twice the size, for print.

_UNCHANGED = 255  # The transparent colour of a GIF, through which the last frame shows.
_SHORTEST_FRAME = 2  # In hundredths of a second. Browsers slow a shorter frame down to a tenth.
_LONGEST_FRAME = 0xFFFF


def as_image(picture: Picture, scale: int = 1) -> Image.Image:
    """Return a picture as an RGB image, with `scale` pixels for each SVG pixel."""
    width, height = picture.size
    image = Image.new("RGB", (width * scale, height * scale))
    _paint(image, chain(picture.backdrop(), picture.caption_lines()), scale)
    for index, look in enumerate(picture.looks):
        left, top = picture.corner(index)
        image.paste(_tile_image(look, scale), (left * scale, top * scale))
    return image


def as_png(picture: Picture) -> bytes:
    """Return a picture as a PNG file. All but large boards are drawn at twice the size."""
    scale = 2 if picture.grid.size <= _SHARP_CELLS else 1
    file = BytesIO()
    as_image(picture, scale).save(file, "PNG", dpi=(96 * scale, 96 * scale))
    return file.getvalue()


def as_gif(frames: Iterable[tuple[Picture, float]]) -> bytes:
    """Return a GIF that loops, from pictures of one board and the seconds that each one shows.

    There must be at least one. The first sets the size, so later captions should be no longer than
    the board is wide. Frames that are too brief for a GIF are skipped, and the total time is kept.
    """
    parts: list[bytes] = []
    shown = None
    for picture, hundredths in _timed(frames):
        if shown is None:
            patch, corner = _indexed(as_image(picture)), (0, 0)
            size = patch.size
            parts += GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})[0]
        else:
            patch, corner = _changes(shown, picture, size)
        parts += GifImagePlugin.getdata(
            patch, corner, duration=10 * hundredths, transparency=_UNCHANGED, disposal=1
        )
        shown = picture
    return b"".join([*parts, b";"])


def _timed(frames: Iterable[tuple[Picture, float]]) -> Iterator[tuple[Picture, int]]:
    """Yield the frames that last long enough, and always the last, in hundredths of a second."""
    elapsed, written, skipped = 0.0, 0, None
    for picture, seconds in frames:
        elapsed += seconds
        hundredths = round(100 * elapsed) - written
        skipped = picture if hundredths < _SHORTEST_FRAME else None
        if not skipped:
            written += hundredths
            yield picture, min(hundredths, _LONGEST_FRAME)
    if skipped:
        yield skipped, _SHORTEST_FRAME


def _changes(old: Picture, new: Picture, size: tuple[int, int]) -> _Patch:
    """Return the smallest patch that turns one picture into the next."""
    pairs = enumerate(zip(old.looks, new.looks, strict=True))
    pieces = [(_gif_tile(look), new.corner(index)) for index, (was, look) in pairs if look != was]
    if new.caption != old.caption:
        before, after = (_caption_image(picture, size) for picture in (old, new))
        if box := ImageChops.difference(before, after).getbbox():
            pieces.append((_indexed(after.crop(box)), (box[0], new.bottom + box[1])))
    return _joined(pieces)


def _joined(pieces: list[_Patch]) -> _Patch:
    """Return one patch with all the pieces, and transparent between them."""
    left = min((x for _, (x, _) in pieces), default=0)
    top = min((y for _, (_, y) in pieces), default=0)
    right = max((x + piece.width for piece, (x, _) in pieces), default=1)
    bottom = max((y + piece.height for piece, (_, y) in pieces), default=1)
    patch = Image.new("P", (right - left, bottom - top), _UNCHANGED)
    for piece, (x, y) in pieces:
        patch.paste(piece, (x - left, y - top))
    return patch, (left, top)


def _caption_image(picture: Picture, size: tuple[int, int]) -> Image.Image:
    """The strip under the board, in an image of the given size."""
    image = Image.new("RGB", (size[0], size[1] - picture.bottom), PAPER)
    for line in picture.caption_lines():
        x, y = line.at
        _paint(image, [line._replace(at=(x, y - picture.bottom))], 1)
    return image


@lru_cache(maxsize=256)
def _gif_tile(look: Look) -> Image.Image:
    return _indexed(_tile_image(look, 1))


def _indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@lru_cache(maxsize=1)
def _palette() -> Image.Image:
    """The colours of a GIF: those of every tile that a game shows, and of text."""
    looks = [Look(sign) for sign in SIGNS]
    looks += [Look(FLAG, Mark.WON), Look(MINE, Mark.EXPLODED), Look(COVERED, Mark.MINE)]
    sampler = Image.new("RGB", (SIDE * len(looks), 2 * SIDE), PAPER)
    for place, look in enumerate(looks):
        sampler.paste(_tile_image(look, 1), (SIDE * place, 0))
    _paint(sampler, [Text((0, 1.5 * SIDE), DIGITS, 13, INK, centred=False)], 1)
    return sampler.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)


@lru_cache(maxsize=1024)
def _tile_image(look: Look, scale: int) -> Image.Image:
    side = (SIDE - 1) * scale * _OVERSAMPLING
    image = Image.new("RGB", (side, side))
    _paint(image, tile_shapes(look), scale * _OVERSAMPLING)
    return image.reduce(_OVERSAMPLING)


def _paint(image: Image.Image, shapes: Iterable[Shape], scale: int) -> None:
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        if isinstance(shape, Polygon):
            pen.polygon(_pixels(shape, scale), shape.colour)
        elif isinstance(shape, Disc):
            centre = shape.centre[0] * scale - 0.5, shape.centre[1] * scale - 0.5
            pen.circle(centre, shape.radius * scale - 0.5, shape.colour)
        elif isinstance(shape, Stroke):
            points = [(x * scale - 0.5, y * scale - 0.5) for x, y in shape.points]
            pen.line(points, shape.colour, round(shape.width * scale))
            for point in points:
                pen.circle(point, shape.width * scale / 2 - 0.5, shape.colour)
        else:
            pen.text(
                (shape.at[0] * scale, shape.at[1] * scale),
                in_ascii(shape.text),
                shape.colour,
                _font(shape.size * scale),
                anchor="ms" if shape.centred else "ls",
                stroke_width=shape.size * scale / 36 if shape.bold else 0,
            )


def _pixels(polygon: Polygon, scale: int) -> list[tuple[float, float]]:
    """A polygon's corners for Pillow, which also fills the pixels on its right and lower edges."""
    right, bottom = (max(lengths) for lengths in zip(*polygon.points, strict=True))
    return [(x * scale - (x == right), y * scale - (y == bottom)) for x, y in polygon.points]


@lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font that comes with Pillow, so that a picture is the same on every machine."""
    return ImageFont.load_default(size)
