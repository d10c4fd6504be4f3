"""Decoding a picture file into upright RGB pixels."""

import io
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps

from sapper.core.errors import FormatError, LimitError
from sapper.formats.screenshot.pixels import Pixels

MAX_PIXELS = 50_000_000
TOO_LARGE = f"the picture has over {MAX_PIXELS // 10**6} million pixels: crop it to the board"
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")

#: Pillow's decoders have no one error for a damaged file.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def decode(data: bytes) -> Pixels:
    """Return the pixels of a picture file."""
    return np.asarray(open_picture(data))


def open_picture(data: bytes) -> Image.Image:
    """Return a picture as a viewer shows it: turned as its EXIF data says, on white, in RGB."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of a large size or of bad EXIF data.
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
            check_size(picture)
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
            return _as_rgb(picture)
    except LimitError:
        raise
    except Image.DecompressionBombError:
        raise LimitError(TOO_LARGE) from None
    except _DAMAGE:
        raise FormatError("the picture is damaged or incomplete: save it again") from None


def check_size(picture: Image.Image) -> None:
    """Refuse a picture with too many pixels. Only its header need have been read."""
    if picture.width * picture.height > MAX_PIXELS:
        raise LimitError(TOO_LARGE)


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(layer, mask=layer)
    return page
