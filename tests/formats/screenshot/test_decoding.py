"""Knowing a picture file, and decoding it as a viewer would."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile

from sapper.core.errors import FormatError, LimitError
from sapper.formats.document import Document
from sapper.formats.screenshot import claims
from sapper.formats.screenshot.decoding import open_picture
from tests.formats.screenshot.painter import paint, saved

SMALL = paint(["1F", "-2"], margins=(0, 0, 5, 0))
KINDS = ["PNG", "JPEG", "WEBP", "GIF", "BMP"]


def distance(first, second):
    return np.abs(np.asarray(first, float) - np.asarray(second, float)).mean()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file_is_claimed_and_decoded(kind):
    data = saved(SMALL, kind, quality=95)
    assert claims(Document(data))
    assert distance(open_picture(data), SMALL) < 8


@pytest.mark.parametrize("data", [b"", b"1-\n--\n", b"BM: my board\n1-\n" * 3, b"GIF89a\n1-\n"])
def test_text_is_not_claimed(data):
    assert not claims(Document(data))


@pytest.mark.parametrize("mode", ["P", "RGBA", "L", "LA"])
def test_palettes_and_greys_become_rgb(mode):
    converted = SMALL.convert(mode)
    assert distance(open_picture(saved(converted)), converted.convert("RGB")) == 0


def test_sixteen_bit_grey_keeps_its_shades():
    deep = Image.fromarray(np.asarray(SMALL.convert("L")).astype(np.uint16) * 257)
    assert distance(open_picture(saved(deep)).convert("L"), SMALL.convert("L")) == 0


def test_what_is_transparent_is_white():
    clear = Image.new("RGBA", (2, 2), (255, 0, 0, 0))
    assert open_picture(saved(clear)).getpixel((0, 0)) == (255, 255, 255)
    assert open_picture(saved(Image.new("P", (2, 2)), transparency=0)).getcolors() == [
        (4, (255, 255, 255))
    ]


def test_a_picture_is_turned_as_its_exif_data_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(SMALL.rotate(90, expand=True), "JPEG", exif=exif, quality=95)
    assert distance(open_picture(data), SMALL) < 8


@pytest.mark.parametrize("size", [(10_000, 5_001), (60_000, 60_000)])
def test_a_huge_picture_is_refused_before_it_is_decoded(size, monkeypatch):
    data = saved(SMALL)
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    with pytest.raises(LimitError, match="over 50 million pixels"):
        open_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.02, 0.8])
def test_a_file_cut_short_is_called_damaged(kind, share):
    data = saved(SMALL, kind)
    with pytest.raises(FormatError, match="the picture is damaged or incomplete"):
        open_picture(data[: round(share * len(data))])
