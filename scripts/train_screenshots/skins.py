"""Random looks: how one imaginary program draws its cells."""

import colorsys
from dataclasses import dataclass, replace
from random import Random

from PIL import Image, ImageDraw

from . import symbols
from .symbols import Colour

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
#: The colours of 1 to 8 that most programs roughly keep to.
USUAL_INKS = (
    (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), BLACK,
    (128, 128, 128),
)  # fmt: skip
OPEN = "0123456789O"  #: The signs of open cells. `O` is a zero that is printed, in any skin.
_ZOOM = 3  #: Tiles are drawn this much larger, to smooth their corners.


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Return a colour that is `share` of the way from the first to the second."""
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


def brightness(colour: Colour) -> float:
    """Return how bright a colour looks, from 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def any_colour(rng: Random, darkest: float = 0, lightest: float = 1, grey: float = 0.5) -> Colour:
    """Choose a colour, which is nearly grey with the chance `grey`."""
    saturation = rng.uniform(0, 0.08) if rng.random() < grey else rng.uniform(0.1, 0.9)
    parts = colorsys.hls_to_rgb(rng.random(), rng.uniform(darkest, lightest), saturation)
    return tuple(round(255 * part) for part in parts)


def shade(rng: Random, colour: Colour, least: float, most: float) -> Colour:
    """Return a colour made lighter or darker, whichever there is more likely room for."""
    darker = rng.uniform(50, 170) < brightness(colour)
    return mix(colour, BLACK if darker else WHITE, rng.uniform(least, most))


def legible(ink: Colour, ground: Colour, contrast: float = 45) -> Colour:
    """Return an ink, made lighter or darker until it shows on the ground."""
    while abs(brightness(ink) - brightness(ground)) < contrast:
        ink = mix(ink, BLACK if brightness(ground) > 120 else WHITE, 0.2)
    return ink


@dataclass(frozen=True)
class Panel:
    """A cell's background. Lengths are shares of the cell's side."""

    fill: Colour
    ground: Colour  #: What shows between tiles.
    gap: float = 0
    radius: float = 0
    bevel: float = 0
    relief: float = 0.5  #: How much lighter and darker a bevel's sides are; negative if sunken.
    gradient: float = 0
    outline: Colour | None = None
    dashes: float = 0  #: How much of each side has a line, where the tile has no gap.
    centred: bool = True  #: Whether the gap is shared by all sides, or lies at the top and left.
    ornament: int = 0  #: The seed of a texture, gloss, lip or inner frame; 0 for none.

    def draw(self, width: int, height: int) -> Image.Image:
        """Return the tile at a size in pixels."""
        wide, high = width * _ZOOM, height * _ZOOM
        side = min(wide, high)
        face = Image.new("RGB", (wide, high), self.fill)
        if self.gradient:
            ends = Image.new("RGB", (2, 2))
            light, dark = (mix(self.fill, end, abs(self.gradient)) for end in (WHITE, BLACK))
            diagonal = [light, self.fill, self.fill, dark]
            ends.putdata([light, light, dark, dark] if self.gradient > 0 else diagonal)
            face = ends.resize((wide, high), Image.Resampling.BILINEAR)
        gap = max(self.gap * side, 2) if self.gap else 0
        near, far = (gap / 2, gap / 2) if self.centred else (gap, 0)
        box = round(near), round(near), wide - 1 - round(far), high - 1 - round(far)
        if self.ornament:
            face = self._ornamented(face, box)
        if self.bevel:
            self._draw_bevel(ImageDraw.Draw(face), box, max(self.bevel * side, 2))
        mask = Image.new("L", face.size)
        ImageDraw.Draw(mask).rounded_rectangle(box, self.radius * side, 255)
        tile = Image.composite(face, Image.new("RGB", face.size, self.ground), mask)
        pen = ImageDraw.Draw(tile)
        if self.dashes:
            low, top = (1 - self.dashes) / 2, (1 + self.dashes) / 2
            pen.rectangle((low * wide, 0, top * wide, 2), self.outline)
            pen.rectangle((0, low * high, 2, top * high), self.outline)
        elif self.outline:
            pen.rounded_rectangle(box, self.radius * side, None, self.outline, max(2, side // 24))
        return tile.reduce(_ZOOM)

    def _ornamented(self, face: Image.Image, box: tuple[int, ...]) -> Image.Image:
        rng, pen = Random(self.ornament), ImageDraw.Draw(face, "RGBA")
        left, top, right, bottom = box
        kind, high = rng.random(), bottom - top
        light, dark = (*WHITE, rng.randint(25, 110)), (*BLACK, rng.randint(25, 110))
        if kind < 0.25:
            grain = rng.randint(5, 24)
            noise = Image.frombytes("L", (grain, grain), rng.randbytes(grain * grain))
            noise = noise.resize(face.size, Image.Resampling.BILINEAR).convert("RGB")
            return Image.blend(face, noise, rng.uniform(0.08, 0.35))
        if kind < 0.35:
            step = _ZOOM * rng.choice([2, 2, 3, 4])
            for x in range(-face.height, face.width, step):
                pen.line((x, 0, x + face.height, face.height), dark, _ZOOM)
        elif kind < 0.55:
            pen.rectangle((left, top, right, top + high * rng.uniform(0.1, 0.5)), light)
        elif kind < 0.8:
            pen.rectangle((left, bottom - high * rng.uniform(0.05, 0.18), right, bottom), dark)
        else:
            inset = high * rng.uniform(0.05, 0.14)
            inner = left + inset, top + inset, right - inset, bottom - inset
            pen.rectangle(inner, None, rng.choice([light, dark]), rng.randint(2, 5))
        return face

    def _draw_bevel(self, pen: ImageDraw.ImageDraw, box: tuple[int, ...], depth: float) -> None:
        left, top, right, bottom = box
        light = mix(self.fill, WHITE, min(1, 1.6 * abs(self.relief)))
        dark = mix(self.fill, BLACK, 0.7 * abs(self.relief))
        first, second = (light, dark) if self.relief > 0 else (dark, light)
        seam = [(right, top), (right - depth, top + depth)], [(left + depth, bottom - depth)]
        for colour, corner, inner in (
            (first, (left, top), (left + depth, top + depth)),
            (second, (right, bottom), (right - depth, bottom - depth)),
        ):
            pen.polygon([corner, *seam[0], inner, *seam[1], (left, bottom)], colour)


class Skin:
    """One program's cells, by sign.

    Besides a position's signs there are `?`, `X` for a wrong flag, `+` for a covered cell that is
    lit, and `%` for a symbol of no known meaning.
    """

    def __init__(self, rng: Random, width: int, height: int) -> None:
        self.rng, self.size = rng, (width, height)
        dark = rng.random() < 0.28
        opened = any_colour(rng, 0, 0.3) if dark else any_colour(rng, 0.5, 1, 0.65)
        self.page = any_colour(rng) if rng.random() < 0.5 else shade(rng, opened, 0, 0.3)
        covered = any_colour(rng, 0.12, 1, 0.35)
        if rng.random() < 0.4 or abs(brightness(covered) - brightness(opened)) < 15:
            covered = shade(rng, opened, 0.12, 0.7)
        self.chequer = 0.0  #: How much darker every other cell is; if negative, it has no tile.
        self.joined = False  #: Whether covered cells merge into one shape.
        self.cover_sign = ""  #: What a terminal prints for a covered cell.
        family = rng.choices(
            [self._bevelled, self._ruled, self._spaced, self._chequered, self._merged, self._typed],
            [30, 20, 29, 8, 9, 4],
        )[0]
        self.covered, self.open = family(covered, opened)
        if not self.joined and not self.cover_sign and rng.random() < 0.25:
            self.covered = replace(self.covered, ornament=rng.getrandbits(30))
            if rng.random() < 0.3:
                self.open = replace(self.open, ornament=self.covered.ornament + rng.randint(0, 1))
        self.numbered = self.open
        if rng.random() < 0.08:
            self.numbered = replace(self.open, fill=shade(rng, self.open.fill, 0.04, 0.2))
        self._choose_symbols()
        self._tiles: dict[Panel, Image.Image] = {}
        self._cells: dict[str, Image.Image] = {}

    def _bevelled(self, covered: Colour, opened: Colour) -> tuple[Panel, Panel]:
        rng = self.rng
        if rng.random() < 0.6:
            opened = mix(opened, (185, 185, 185), rng.choice([0, 0.7, 1]))
            covered = mix(opened, WHITE, rng.choice([0, 0, rng.uniform(0, 0.4)]))
            self.page = rng.choice([covered, covered, self.page])
        line, centred = shade(rng, opened, 0.1, 0.55), rng.random() < 0.4
        gap = rng.uniform(0.02, 0.08)
        raised = Panel(
            covered, line, rng.choice([0, gap]), rng.choice([0, 0, 0, 0.12]),
            rng.uniform(0.04, 0.16), rng.uniform(0.25, 0.8), self._gradient(), centred=centred,
        )  # fmt: skip
        sunken = rng.choice([0, 0, 0, 0, 0.05])
        return raised, Panel(opened, line, gap, bevel=sunken, relief=-0.3, centred=centred)

    def _ruled(self, covered: Colour, opened: Colour) -> tuple[Panel, Panel]:
        rng = self.rng
        line = rng.choice([self.page, BLACK, WHITE, *[shade(rng, opened, 0.06, 0.6)] * 3])
        tile = Panel(covered, line, rng.triangular(0.01, 0.13, 0.03), centred=rng.random() < 0.6)
        flat = replace(tile, fill=opened, gap=tile.gap * (rng.random() < 0.9))
        return replace(tile, gradient=self._gradient()), flat

    def _spaced(self, covered: Colour, opened: Colour) -> tuple[Panel, Panel]:
        rng = self.rng
        if rng.random() < 0.25:
            self.page = opened
        ground = self.page if rng.random() < 0.8 else any_colour(rng)
        radius = rng.choice([0, rng.uniform(0, 0.12), rng.uniform(0.05, 0.25)])
        tile = Panel(
            covered,
            ground,
            rng.triangular(0.03, 0.28, 0.07),
            0.5 if rng.random() < 0.04 else radius,
        )
        rim = shade(rng, covered, 0.15, 0.6) if rng.random() < 0.25 else None
        flat = replace(tile, fill=opened, outline=rim if rng.random() < 0.5 else None)
        bevel = rng.choice([0, 0, 0, 0.07])
        return replace(tile, gradient=self._gradient(), outline=rim, bevel=bevel), flat

    def _chequered(self, covered: Colour, opened: Colour) -> tuple[Panel, Panel]:
        self.chequer = self.rng.uniform(0.025, 0.1)
        return Panel(covered, covered), Panel(opened, opened)

    def _merged(self, covered: Colour, opened: Colour) -> tuple[Panel, Panel]:
        rng = self.rng
        self.joined, self.page = True, opened
        line = shade(rng, opened, 0.03, 0.3)
        flat = Panel(opened, opened, outline=line, dashes=rng.uniform(0.4, 1))
        if rng.random() < 0.55:
            flat = Panel(shade(rng, opened, 0.02, 0.1), opened, rng.uniform(0.05, 0.2), 0.1)
            self.chequer = -rng.choice([0, 1, 1])
        return Panel(covered, opened, rng.uniform(0.02, 0.14), rng.uniform(0, 0.15)), flat

    def _typed(self, _: Colour, opened: Colour) -> tuple[Panel, Panel]:
        self.page, self.cover_sign = opened, self.rng.choice("··■■□#▒-")
        tile = Panel(opened, shade(self.rng, opened, 0.2, 0.7), self.rng.choice([0, 0, 0.04]))
        return tile, tile

    def _gradient(self) -> float:
        return self.rng.choice([0, 0, self.rng.uniform(-0.35, 0.35)])

    def _choose_symbols(self) -> None:
        rng = self.rng
        self.typeface = symbols.typeface(rng)
        self.digit_height = rng.triangular(0.28, 0.9, 0.58)
        self.stretch = rng.choice([1, 1, rng.uniform(0.8, 1.5)])
        self.shift = [rng.gauss(0, rng.choice([0.02, 0.03, 0.03, 0.08])) for _ in range(2)]
        self.halo = rng.choice([BLACK, WHITE]) if rng.random() < 0.1 else None
        self.shadow = rng.random() < 0.5
        self.shows_zero = rng.random() < 0.04
        self.tint = rng.uniform(0.15, 0.8) if rng.random() < 0.13 else 0
        self.inks = rng.choice(
            [
                *[[mix(ink, any_colour(rng), rng.uniform(0, 0.4)) for ink in USUAL_INKS]] * 2,
                [any_colour(rng, 0.2, 0.75, 0.05) for _ in USUAL_INKS],
                [any_colour(rng, grey=0.8)] * len(USUAL_INKS),
            ]
        )
        self.one_ink = rng.choice([(30, 30, 30), WHITE])

    def cell(self, sign: str) -> Image.Image:
        """Return the picture of a cell."""
        if sign not in self._cells:
            tile, symbol, height = self._parts(sign)
            if tile not in self._tiles:
                self._tiles[tile] = tile.draw(*self.size)
            self._cells[sign] = image = self._tiles[tile].copy()
            if symbol:
                self._place(symbol, image, height, self.stretch if sign in OPEN else 1)
        return self._cells[sign]

    def _parts(self, sign: str) -> tuple[Panel, Image.Image | None, float]:
        """Return a cell's tile, its symbol if any, and the symbol's share of its height."""
        rng, tile = self.rng, self.covered
        if sign == "0" and not self.shows_zero:
            return self.open, None, 0
        if sign in OPEN:
            return *self._number(sign.replace("O", "0")), self.digit_height
        if sign == "+":
            return replace(tile, fill=mix(tile.fill, any_colour(rng), rng.uniform(0.2, 1))), None, 0
        if sign == "-" and not self.cover_sign:
            return tile, None, 0
        if sign in "*X" and rng.random() < 0.65:
            tile = self.open
        if sign != "-" and rng.random() < 0.22:
            tile = replace(tile, fill=rng.choice([(230, 30, 30), any_colour(rng), any_colour(rng)]))
        ink = legible(rng.choice([BLACK, BLACK, WHITE, any_colour(rng)]), tile.fill, 60)
        height = rng.triangular(0.3, 0.95, 0.62)
        if sign == "-":
            mask = symbols.dingbat(self.cover_sign)
            return tile, symbols.inked(mask, ink), {"·": 0.13, "-": 0.06}.get(self.cover_sign, 0.6)
        if sign == "F":
            red = legible((rng.randint(190, 255), rng.randint(0, 70), 20), tile.fill, 20)
            cloth = rng.choice([red, red, red, ink, ink, legible(any_colour(rng), tile.fill)])
            return tile, symbols.flag(rng, cloth, rng.choice([ink, ink, cloth])), height
        if sign == "?":
            return tile, symbols.inked(symbols.lettering("?", symbols.any_font(rng)), ink), height
        if sign == "%":
            return tile, symbols.other_symbol(rng, ink), height * 0.85
        mine = symbols.mine(rng, ink)
        return tile, symbols.crossed(rng, mine) if sign == "X" else mine, height

    def _number(self, digit: str) -> tuple[Panel, Image.Image]:
        tile, ink = self.numbered, self.inks[(int(digit) - 1) % len(self.inks)]
        if self.tint:
            tile, ink = replace(tile, fill=mix(tile.fill, ink, self.tint)), self.one_ink
        symbol = symbols.inked(self.typeface(digit), legible(ink, tile.fill))
        return tile, symbols.haloed(symbol, self.halo, self.shadow) if self.halo else symbol

    def _place(self, symbol: Image.Image, cell: Image.Image, share: float, stretch: float) -> None:
        high = share * cell.height
        wide = high * stretch * symbol.width / symbol.height
        fit = min(1, 0.9 * cell.width / wide)
        size = max(1, round(wide * fit)), max(1, round(high * fit))
        symbol = symbol.resize(size, Image.Resampling.HAMMING)
        corner = [
            round(min(max((side - length) / 2 + shift * side, 0), side - length))
            for side, length, shift in zip(cell.size, size, self.shift, strict=True)
        ]
        cell.paste(symbol, corner, symbol)
