"""Drawing an answer onto a screenshot."""

import io

import pytest
from PIL import Image

from sapper.core.errors import FormatError
from sapper.core.position import Position
from sapper.drawing.scene import Mark, Risks, Scene
from sapper.formats.screenshot import overlay
from sapper.formats.screenshot.geometry import Geometry
from tests.formats.screenshot.painter import saved

POSITION = Position.parse(["1---", "--*-"])
RISKS = Risks((((0, 1), 0), ((0, 2), 0.001), ((0, 3), 0.9), ((1, 0), 1)))
GREY = 128, 128, 128


def drawn(cell=40, size=None, marks=None, suffix=".png"):
    """Draw on a grey picture, and return it with a function that gives the colours in a cell."""
    data = saved(Image.new("RGB", size or (6 * cell, 4 * cell), GREY))
    scene, geometry = Scene.of(POSITION, marks, RISKS), Geometry(cell, cell, cell, cell)
    file = overlay.draw_on_screenshot(scene, data, geometry, suffix)
    picture = Image.open(io.BytesIO(file))
    side = picture.width // 6

    def colours(row, col):
        box = [side * place for place in (col + 1, row + 1, col + 2, row + 2)]
        return {colour for _, colour in picture.crop(box).getcolors(side * side)}

    return picture, colours


def test_each_kind_of_cell_gets_its_own_mark():
    _, colours = drawn(marks={(1, 3): Mark.DOUBTFUL, (0, 2): Mark.CHOSEN})
    assert overlay.SAFE_COLOUR in colours(0, 1)
    assert overlay.MINE_COLOUR in colours(1, 0)
    assert overlay.BEST_COLOUR in colours(0, 2)
    assert overlay.DOUBT_COLOUR in colours(1, 3)
    assert (0, 0, 0) in colours(0, 2) & colours(0, 3) - colours(0, 1) - colours(1, 0)
    assert colours(0, 0) == colours(1, 1) == colours(1, 2) == {GREY}


def test_tiny_cells_are_enlarged():
    picture, colours = drawn(cell=10)
    assert picture.size == (120, 80)
    assert len(colours(0, 1)) > 1 == len(colours(0, 0))


@pytest.mark.parametrize(("suffix", "kind"), [(".jpg", "JPEG"), (".webp", "WEBP")])
def test_the_suffix_chooses_the_kind_of_file(suffix, kind):
    assert drawn(suffix=suffix)[0].format == kind


def test_a_kind_that_cannot_hold_the_answer_is_refused():
    with pytest.raises(FormatError, match="too long for WebP"):
        drawn(size=(17_000, 2), suffix=".webp")
