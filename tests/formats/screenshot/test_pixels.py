"""The operations on pixels, against Pillow's."""

import numpy as np
import pytest
from PIL import Image, ImageFilter

from sapper.formats.screenshot import pixels

NOISE = np.random.default_rng(1).integers(64, 192, (120, 150, 3), np.uint8)
PICTURE = Image.fromarray(NOISE)


def assert_nearly(ours, theirs):
    np.testing.assert_allclose(ours.astype(int), np.asarray(theirs, int), atol=2)


@pytest.mark.parametrize("size", [(31, 17), (150, 120), (333, 250)])
@pytest.mark.parametrize("box", [None, (20.3, 7.5, 149.2, 88)])
def test_resizing(size, box):
    assert_nearly(pixels.resized(NOISE, size, box), PICTURE.resize(size, box=box))


@pytest.mark.parametrize("block", [(1, 4), (5, 1), (3, 3)])
def test_reducing(block):
    assert_nearly(pixels.reduced(NOISE, *block), PICTURE.reduce(block))


@pytest.mark.parametrize("radii", [(3, 0), (10, 2)])
def test_blurring_the_brightness(radii):
    theirs = PICTURE.convert("L").filter(ImageFilter.BoxBlur(radii))
    assert_nearly(pixels.blurred(pixels.grey(NOISE), *radii), theirs)
