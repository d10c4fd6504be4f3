from itertools import combinations
from math import dist

import pytest
from rich.color import Color, ColorSystem

from sapper.drawing.characters import in_ascii
from sapper.drawing.scene import GRADES, Look, Mark
from sapper.store.settings import THEMES
from sapper.tui.appearance import palette_for
from sapper.tui.board.tiles import LARGE, MEDIUM, SMALL, Painter, tile

# A known mine looks as one that a loss has shown, since both say only that a mine is there.
ALIKE = {Mark.HIDDEN, Mark.WON, Mark.CHOSEN, Mark.EXPLODED, Mark.KNOWN_MINE}
LOOKS = [
    *map(Look, "012345678-F*o"),
    *(Look("-", mark) for mark in set(Mark) - ALIKE),
    *(Look("-", risk=risk) for risk in GRADES[1:-1]),
    *(Look("-", group) for group in range(13)),
    Look("1", Mark.CITED),
]
AT_THE_CURSOR = [
    Look("-", it) for it in (None, Mark.SAFE, Mark.SUPPOSED_MINE, Mark.SUPPOSED_SAFE, 0)
]
AT_THE_CURSOR += [Look("1", it) for it in (None, Mark.CITED, Mark.CLASH, Mark.BLUE, Mark.ORANGE)]
CELLS = [*((look, False) for look in LOOKS), *((look, True) for look in AT_THE_CURSOR)]


def linear(colour, system=ColorSystem.TRUECOLOR):
    channels = [part / 255 for part in Color.parse(colour).downgrade(system).get_truecolor()]
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def luminance(colour, system):
    red, green, blue = linear(colour, system)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second, system):
    """As the Web Content Accessibility Guidelines define it."""
    dark, light = sorted(luminance(colour, system) for colour in (first, second))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
@pytest.mark.parametrize("theme", THEMES)
def test_digits_and_text_stand_out_and_apart(theme, system):
    palette = palette_for(theme, "truecolor")
    least = 7 if theme == "high-contrast" else 4
    for digit in palette.digits:
        assert min(contrast(digit, fill, system) for fill in palette.opened) >= least, digit
    for ink in (palette.ink, palette.faint, palette.highlight, palette.good, palette.bad):
        assert min(contrast(ink, fill, system) for fill in (palette.paper, palette.chrome)) >= 4
    assert contrast(palette.covered[0], palette.opened[0], system) >= 1.5
    assert min(contrast(palette.dot, fill, system) for fill in palette.covered) >= 3
    assert contrast(palette.on_bright, palette.heat[1], system) >= 4  # The flags of a win.
    shown = [Color.parse(digit).downgrade(system).get_truecolor() for digit in palette.digits]
    for first, second in combinations(shown, 2):
        assert sum(abs(one - other) for one, other in zip(first, second, strict=True)) >= 80


@pytest.mark.parametrize("reds_share", [0.11, 0.29], ids=["protanopia", "deuteranopia"])
def test_only_the_colour_blind_theme_keeps_common_digits_apart_without_red_and_green(reds_share):
    def seen(colour):
        """To such an eye, red and green light are one yellow."""
        red, green, blue = linear(colour)
        return [(reds_share * red + (1 - reds_share) * green) ** 0.45, blue**0.45]

    def closest(theme):
        digits = palette_for(theme, "truecolor").digits[:6]
        return min(dist(*map(seen, pair)) for pair in combinations(digits, 2))

    assert closest("colour-blind") > 0.2 > closest("dark")


@pytest.mark.parametrize("theme", THEMES)
def test_sixteen_colours_give_each_digit_its_own(theme):
    palette = palette_for(theme, "standard")
    numbers = {Color.parse(colour).number for colour in (*palette.digits, palette.opened[0])}
    assert len(numbers) == 9
    assert max(numbers) < 16


@pytest.mark.parametrize(
    ("size", "colourless", "spell"),
    [(SMALL, False, str), (SMALL, True, in_ascii), (MEDIUM, False, str), (LARGE, False, str)],
)
def test_nothing_is_told_by_colour_alone(size, colourless, spell):
    painter = Painter(palette_for("dark", "truecolor"), size, colourless)
    seen = set()
    for look, cursor in CELLS:
        lines = tile(painter, look, 0, cursor)
        assert [sum(len(part.text) for part in line) for line in lines] == [
            size.width
        ] * size.height
        text, style, _ = lines[size.height // 2][0]
        seen.add((spell(text), bool(style.reverse), bool(style.underline)))
    assert len(seen) == len(CELLS)
