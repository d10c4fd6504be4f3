"""Stencils for labelling: one of the grid's by name, or any other as a picture."""

from typing import NamedTuple, Self

from sapper.core.errors import BoardError
from sapper.core.grid import STENCILS, check_wrap
from sapper.core.words import expect, listed, quoted

MOST_STEPS = 255  #: So that every count fits a byte.


class Stencil(NamedTuple):
    """The (down, right) steps from a cell to the cells that it counts."""

    steps: tuple[tuple[int, int], ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a name, or a picture: `1` counts, `0` does not, and `x` is the middle."""
        expect(text, str, "a stencil's name or picture")
        name = text.strip().lower()
        if name in STENCILS:
            return cls(STENCILS[name])
        if name.isalpha() and name != "x":
            choices = listed([*STENCILS, "a picture"], "or")
            raise BoardError(f"{quoted(text)} is not a stencil: choose {choices}")
        return cls(_steps_in(text))

    @property
    def reach(self) -> tuple[int, int]:
        """How many rows and how many columns away a counted cell can be."""
        return (
            max((abs(down) for down, _ in self.steps), default=0),
            max((abs(right) for _, right in self.steps), default=0),
        )

    def check_wrap(self, width: int, height: int) -> None:
        """Refuse a board that is too small to wrap. An empty one has no edges to join."""
        if width and height:
            check_wrap(width, height, self.reach)


def _steps_in(picture: str) -> tuple[tuple[int, int], ...]:
    from sapper.formats.sheet import Sheet

    sheet = Sheet.of(picture, BoardError).without_prose()
    sheet.check_signs("01xX", "1 (counts), 0 (does not) or x (the middle) in a stencil")
    sheet = sheet.solid_rows(None)
    if not sheet.lines:
        raise BoardError("the stencil's picture is empty")
    sheet.check_shape()
    width, height = len(sheet.lines[0]), len(sheet.lines)
    if not width % 2 or not height % 2:
        raise BoardError(
            f"a stencil needs odd sides to have a middle, and this is {width}x{height}"
        )
    if (ones := sum(line.count("1") for line in sheet.lines)) > MOST_STEPS:
        raise BoardError(f"a stencil counts at most {MOST_STEPS} cells, and this counts {ones:,}")
    steps = []
    for row, line in enumerate(sheet.lines):
        for col, sign in enumerate(line):
            step = row - height // 2, col - width // 2
            if sign == "1":
                steps.append(step)
            elif sign != "0" and step != (0, 0):
                raise sheet.fault(row, "x belongs in the middle of the stencil", col)
    return tuple(steps)
