"""In the site this stands for `sapper.formats.screenshot.decoding`, as there is no Pillow."""

import numpy as np
from runtime import NeedsPixelsError, picture

from sapper.formats.screenshot.pixels import Pixels


def decode(data: bytes) -> Pixels:
    """Return the pixels of a picture file, once the browser has decoded it."""
    if picture.get("file") != data or "pixels" not in picture:
        raise NeedsPixelsError(data)
    pixels = np.frombuffer(picture.pop("pixels"), np.uint8).reshape(-1, picture["width"], 4)
    return np.ascontiguousarray(pixels[:, :, :3])
