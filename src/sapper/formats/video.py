"""AVF, RMV and EVF replays, read by ms-toollib.

On a bad file that library aborts the process and leaves a log in the current folder, so it runs
in a child process, in a scratch folder.
"""

import json
import os
import re
import sys
from pathlib import Path

from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.formats.clicks import Click, replay_clicks
from sapper.formats.content import Content
from sapper.formats.document import Document

TIMEOUT = 20.0

_AVF = re.compile(rb"\[[0-3]\|[^\]\[]{0,200}\|B[0-9]+T[0-9.,-]+\]")
_AVF_HEAD = 1 << 17  # That text follows the list of mines, two bytes for each.
_EVF_VERSIONS = 5
_SMALLEST_EVF = 40


def claims_avf(document: Document) -> bool:
    """Whether it has Minesweeper Arbiter's line of results."""
    return not document.is_text and bool(_AVF.search(document.data, 0, _AVF_HEAD))


def claims_rmv(document: Document) -> bool:
    """Whether it has Viennasweeper's signature."""
    return document.data.startswith(b"*rmv\0")


def claims_evf(document: Document) -> bool:
    """EVF has no signature: a version and flags must be followed by a board that can exist."""
    data = document.data
    if len(data) < _SMALLEST_EVF or data[0] >= _EVF_VERSIONS or document.is_text:
        return False
    height, width, high, low, cell_pixels = data[3:8] if data[0] >= 3 else data[2:7]
    return 256 * high + low < width * height and cell_pixels >= 5


def read(kind: str, document: Document) -> Content:
    """The replay in a file of this kind: `avf`, `rmv` or `evf`."""
    video = json.loads(_run_child(kind, document.data))
    rows, pixels = video["mines"], video["cell_pixels"]
    if not rows or not pixels:
        raise _damaged(kind)
    layout = Layout.from_mask(Grid(len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    clicks = (Click(at, button, (y // pixels, x // pixels)) for at, button, x, y in video["clicks"])
    return Content.of(replay_clicks(layout, clicks))


def _run_child(kind: str, data: bytes) -> bytes:
    import subprocess
    from importlib.util import find_spec
    from tempfile import TemporaryDirectory

    if find_spec("ms_toollib") is None:
        raise FormatError(
            f"reading {kind.upper()} needs the optional extra 'replays': pip install ms-toollib"
        )
    # In another folder the child must still find the packages that this process finds.
    path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    try:
        with TemporaryDirectory(prefix="sapper-") as scratch:
            return subprocess.run(
                [sys.executable, "-m", "sapper.formats.video", kind],
                input=data,
                capture_output=True,
                cwd=scratch,
                env=os.environ | {"PYTHONPATH": path},
                timeout=TIMEOUT,
                check=True,
            ).stdout
    except subprocess.SubprocessError:
        raise _damaged(kind) from None


def _damaged(kind: str) -> FormatError:
    return FormatError(f"this {kind.upper()} replay is damaged, or too new for ms-toollib")


def _convert(kind: str) -> None:
    """In the child: read a replay on standard input, and write its mines and clicks as JSON."""
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=sys.stdin.buffer.read())
    video.parse()
    mice = [(at.time, at.event.unwrap_mouse()) for at in video.events if at.event.is_mouse()]
    found = {
        "mines": [[cell < 0 for cell in row] for row in video.board],
        "cell_pixels": video.pix_size,
        "clicks": [
            (at, mouse.mouse, mouse.x, mouse.y) for at, mouse in mice if mouse.mouse != "mv"
        ],
    }
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    _convert(sys.argv[1])
