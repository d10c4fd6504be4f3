"""Random digits, flags and mines, drawn from open fonts and from the shapes given here."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Colour = tuple[int, int, int]

FONTS = Path("/usr/share/fonts")
FAMILIES = (
    "DejaVuSans", "DejaVuSerif", "LiberationSans", "LiberationSerif", "LiberationMono", "Roboto",
    "OpenSans", "Cantarell", "FreeSans", "FreeMono", "Lato", "ComicNeue", "Quicksand", "FiraCode",
    "Oxygen", "Jura", "Play-", "URWGothic", "URWBookman", "C059", "P052", "NimbusSans",
)  # fmt: skip
SIDE = 64  #: Symbols are drawn about this large, and then scaled to their cells.

#: Digits as strokes on a grid of 5 by 9 points, each written as x and y. A digit may have variants.
STROKES = {
    "0": ["10 30 41 47 38 18 07 01 10"],
    "1": ["02 20 28,08 48", "11 20 28", "02 20 28", "20 28", "10 20 28,08 48", "00 20 28,08 48 46"],
    "2": ["01 10 30 41 43 06 08 48", "00 40 44 04 08 48", "00 30 41 43 34 14 05 08 48"],
    "3": ["00 30 41 43 34 14,34 45 47 38 08", "00 40 48 08,14 44",
          "01 10 30 41 43 34 24,34 45 47 38 18 07", "00 40 23 33 44 47 38 18 07"],
    "4": ["10 04 44,30 38", "00 04 44,40 48", "38 30 05 06 46", "00 05 45,31 38"],
    "5": ["40 00 04 34 45 47 38 08", "40 00 04 44 48 08", "40 00 03 33 44 47 38 18 07"],
    "6": ["30 10 01 07 18 38 47 45 34 04", "40 00 08 48 44 04", "30 20 03 07 18 38 47 45 34 04"],
    "7": ["00 40 42 28", "00 40 48", "00 40 42 25 28", "01 00 40 18"],
    "8": ["14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34", "00 40 48 08 00,04 44"],
    "9": ["18 38 47 41 30 10 01 03 14 44", "08 48 40 00 04 44"],
}  # fmt: skip
SEGMENTS = {"a": "00 40", "b": "40 44", "c": "44 48", "d": "08 48", "e": "04 08", "f": "00 04",
            "g": "04 44"}  # fmt: skip
LIT = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")


@cache
def font_files() -> list[list[Path]]:
    """Return the files of each family, without the hairline weights."""
    found = sorted(path for path in FONTS.rglob("*.[ot]tf") if "Math" not in path.name)
    found = [path for path in found if "Thin" not in path.name and "Hairline" not in path.name]
    families = [[path for path in found if path.name.startswith(name)] for name in FAMILIES]
    missing = [name for name, paths in zip(FAMILIES, families, strict=True) if not paths]
    if missing:
        raise SystemExit(f"these fonts are not under {FONTS}: {', '.join(missing)}")
    return families


def any_font(rng: Random) -> Path:
    """Choose a font, preferring upright and bold ones as games do."""
    family = rng.choice(font_files())
    slanted = ["Italic" in path.name or "Oblique" in path.name for path in family]
    weights = [
        (0.1 if slant else 1) * (2 if "Bold" in path.name else 1)
        for path, slant in zip(family, slanted, strict=True)
    ]
    return rng.choices(family, weights)[0]


@cache
def lettering(text: str, font: Path, size: int = SIDE, stroke: int = 0) -> Image.Image:
    """Return text as a mask that is cropped to its ink."""
    face = ImageFont.truetype(font, size)
    mask = Image.new("L", (size * (len(text) + 2), size * 2))
    ImageDraw.Draw(mask).text((size // 2, size // 4), text, 255, face, stroke_width=stroke)
    return mask.crop(mask.getbbox())


@cache
def emoji(text: str) -> Image.Image:
    """Return an emoji in colour."""
    face = ImageFont.truetype(next(FONTS.rglob("NotoColorEmoji.ttf")), 109)
    image = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(image).text((0, 0), text, font=face, embedded_color=True)
    return image.crop(image.getbbox()).reduce(2)


def dingbat(text: str) -> Image.Image:
    """Return a symbol from the font Symbola as a mask."""
    return lettering(text, _symbola())


@cache
def _symbola() -> Path:
    return next(FONTS.rglob("Symbola*.ttf"))


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    """Return a mask as a picture in one colour."""
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def typeface(rng: Random) -> Callable[[str], Image.Image]:
    """Choose a way to draw digits, and return a function from a digit to its mask."""
    font, kind = any_font(rng), rng.random()
    if kind < 0.66:
        stroke = rng.choice([0, 0, 0, 0, 1, 2, 3])
        return lambda digit: lettering(digit, font, SIDE, stroke)
    if kind < 0.76:
        size = rng.randint(11, 18)
        return lambda digit: _blocky(lettering(digit, font, size))
    width, weight = rng.uniform(24, 52), rng.uniform(6, 15)
    if kind < 0.8:
        return lambda digit: seven_segments(digit, width * 0.7, weight * 0.7)
    thick, pixels = weight * rng.uniform(1, 1.6), rng.choice([0, 0, 7, 9, 10, 12, 14])

    def draw(digit: str) -> Image.Image:
        mask = _strokes(rng.choice(STROKES[digit]), width, min(thick, width * 0.42), weight * 0.9)
        if not pixels:
            return mask
        across = max(1, round(pixels * mask.width / mask.height))
        return _blocky(mask.resize((across, pixels), Image.Resampling.BOX))

    return draw


def seven_segments(digit: str, width: float, weight: float, gap: float = 0.16) -> Image.Image:
    """Return a digit as a clock shows it."""
    lit = ",".join(SEGMENTS[name] for name in LIT[int(digit)])
    return _strokes(lit, width, weight, weight, gap)


def _strokes(paths: str, width: float, across: float, down: float, gap: float = 0) -> Image.Image:
    """Draw paths with a rectangular nib, leaving a gap at both ends of every stroke."""
    mask = Image.new("L", (96, 96))
    pen = ImageDraw.Draw(mask)
    for path in paths.split(","):
        points = [complex(14 + int(x) * width / 4, 14 + int(y) * 7) for x, y in path.split()]
        for start, end in pairwise(points):
            for step in range(17):
                at = start + (end - start) * (gap + (1 - 2 * gap) * step / 16)
                left, top = at.real - across / 2, at.imag - down / 2
                pen.rectangle((left, top, left + across, top + down), 255)
    return mask.crop(mask.getbbox())


def _blocky(mask: Image.Image) -> Image.Image:
    level = 0.42 * mask.getextrema()[1]
    mask = mask.point(lambda value: 255 * (value > level))
    return mask.resize((mask.width * 6, mask.height * 6), Image.Resampling.NEAREST)


def flag(rng: Random, cloth: Colour, pole: Colour) -> Image.Image:
    """Return a flag: a pennant, banner or swallowtail on a pole, with or without a foot."""
    kind = rng.random()
    if kind < 0.08:
        return emoji(rng.choice("🚩🚩🚩🏴⛳🏁"))
    if kind < 0.17:
        return inked(dingbat(rng.choice("⚑⚑⚐🚩🏴🏳")), cloth)
    if kind < 0.2:
        return inked(lettering(rng.choice("FFP!"), any_font(rng)), cloth)
    image = Image.new("RGBA", (96, 80))
    pen = ImageDraw.Draw(image)
    x, far = 40, 40 + rng.uniform(22, 50)
    top, low, wave = 8, rng.uniform(32, 50), rng.uniform(3, 8)
    middle, half = (top + low) / 2, (x + far) / 2
    ripple = [(x + (far - x) * n / 8, wave / 2 * math.sin(-n * math.pi / 4)) for n in range(9)]
    outline = rng.choice(
        [[(x, top), (far, middle), (x, low)]] * 5
        + [
            [(x, top), (far, low), (x, low)],
            [(x, top), (far, top), (far, low), (x, low)],
            [(x, top), (far, top), (far - 10, middle), (far, low), (x, low)],
            [(u, top + v) for u, v in ripple] + [(u, low + v) for u, v in ripple[::-1]],
            [(x, top), (half + 3, top), (half + 5, top + wave), (far, top + wave),
             (far, low + wave), (half, low + wave), (half - 2, low), (x, low)],
        ]
    )  # fmt: skip
    hollow, thick = rng.random() < 0.12, rng.uniform(1, 4.5)
    pen.line([(x, top), (x, 70)], pole, round(2 * thick))
    pen.polygon(outline, None if hollow else cloth)
    if hollow or rng.random() < 0.2:
        pen.line([*outline, outline[0]], pole, round(thick + 2))
    foot, reach, rise = rng.random(), rng.uniform(10, 28), rng.uniform(5, 11)
    if foot < 0.4:
        pen.rectangle((x - reach, 72 - rise, x + reach, 72), pole)
    if foot < 0.25:
        pen.rectangle((x - reach / 2, 72 - rise * 1.7, x + reach / 2, 72), pole)
    if 0.4 < foot < 0.55:
        pen.polygon([(x - reach, 72), (x, 72 - rise * 1.6), (x + reach, 72)], pole)
    if rng.random() < 0.2:
        image = image.rotate(rng.uniform(-25, 25), Image.Resampling.BILINEAR, expand=True)
    if rng.random() < (0.6 if foot < 0.55 else 0.15):
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return image.crop(image.getbbox())


def mine(rng: Random, body: Colour) -> Image.Image:
    """Return a mine: a spiked ball, a star, or a bomb with a fuse."""
    kind = rng.random()
    if kind < 0.1:
        return emoji(rng.choice("💣💣💣💥")).rotate(rng.choice([0, 0, 30, 60]))
    if kind < 0.2:
        return inked(dingbat(rng.choice("💣💣☀✹✸✺☠☢⚙✱")), body)
    if kind < 0.23:
        return inked(lettering("*", any_font(rng)), body)
    image = Image.new("RGBA", (80, 80))
    pen = ImageDraw.Draw(image)
    radius, spikes = rng.uniform(17, 28), rng.choice([0, 4, 6, 8, 8, 8, 8, 10, 12])
    if kind < 0.42:
        spikes, tip = 0, (40 + rng.uniform(-32, 32), 40 - radius - rng.uniform(3, 10))
        pen.line([(40, 40), tip], body, rng.randint(4, 12))
        pen.circle(tip, rng.uniform(2, 7), rng.choice([body, (255, 160, 0), (230, 40, 20)]))
    turn, thick, short = rng.choice([0, 0, 0.5]), rng.randint(3, 11), rng.uniform(0.85, 1)
    for spike in range(spikes):
        angle, length = 2 * math.pi * (spike + turn) / spikes, 33 * short ** (spike % 2)
        tip = 40 + length * math.cos(angle), 40 + length * math.sin(angle)
        pen.line([(40, 40), tip], body, thick)
    pen.circle((40, 40), radius, body)
    if rng.random() < 0.55:
        at, shade = 40 - rng.choice([0, 7, 9]), rng.choice([255, 255, 200, 130])
        pen.circle((at, at), rng.uniform(3, 8), (shade, shade, shade))
    if kind < 0.42:
        image = image.rotate(rng.uniform(-45, 45))
    return image.crop(image.getbbox())


def crossed(rng: Random, symbol: Image.Image) -> Image.Image:
    """Return a symbol crossed out, as a wrong flag is after a loss."""
    image = symbol.resize((SIDE, SIDE))
    colour, thick = (rng.randint(170, 255), 20, 20), rng.randint(5, 12)
    for ends in ((0, 0, SIDE, SIDE), (0, SIDE, SIDE, 0)):
        ImageDraw.Draw(image).line(ends, colour, thick)
    return image


def other_symbol(rng: Random, colour: Colour) -> Image.Image:
    """Return something that is none of the usual symbols."""
    kind = rng.random()
    if kind < 0.4:
        return inked(lettering(rng.choice("ACEHKMNRUVWXYacdehkmnrsuvwxy%/"), any_font(rng)), colour)
    if kind < 0.6:
        return inked(lettering(f"{rng.randrange(10, 100, 3)}", rng.choice(font_files())[0]), colour)
    if kind < 0.7:
        return emoji(rng.choice("🙂😎🌸🍀🔍👆🏆⏰"))
    return inked(dingbat(rng.choice("✓✔✕✖➤⬉☝⏱⚁⚂⚃⚄△♥⌂↻")), colour)


def haloed(symbol: Image.Image, colour: Colour, shadow: bool) -> Image.Image:
    """Return a symbol with an outline, or with a shadow."""
    image = Image.new("RGBA", (symbol.width + 8, symbol.height + 8))
    image.paste(symbol, (4, 4))
    mask = image.getchannel("A")
    if shadow:
        mask = ImageChops.offset(mask, 3)
    else:
        mask = mask.filter(ImageFilter.BoxBlur(3)).point(lambda value: min(255, 4 * value))
    return Image.alpha_composite(inked(mask, colour), image)
