"""Links, which are never fetched. This module tells them apart, and reads those with a layout.

Those are the `?b=...&m=...` of LlamaSweeper, JSMinesweeper and the PTT calculator.
"""

import re

from sapper.core.board import Board
from sapper.core.errors import FormatError
from sapper.core.grid import Grid
from sapper.core.layout import Layout, from_bitmap, to_bitmap
from sapper.core.words import plural, quoted
from sapper.formats.content import Content, claimed_grid
from sapper.formats.document import Document
from sapper.formats.position_links import PUZZ_LINK, read_analysis, read_puzz_link
from sapper.formats.sheet import find_matches, only_match
from sapper.formats.signatures import LINK

_ANALYSIS = re.compile(r"(?:^|[?&;])analysis=([^&#]*)", re.IGNORECASE)

_PRESETS = {"1": "beginner", "2": "intermediate", "3": "expert"}
_LLAMASWEEPER = "https://llamasweeper.com/#/game/zini-explorer"
_LLAMASWEEPER_SIDE = 100
_JSMINESWEEPER = "https://davidnhill.github.io/JSMinesweeper/index.html"


def claims(document: Document) -> bool:
    """Whether it holds a link."""
    words = find_matches(document.sheet, LINK)
    # Beside other lines, a link with no layout in it may just say where a board came from.
    alone = len(words) == 1 and words == document.text.split()
    return alone or any(map(_holds_a_board, words))


def read(document: Document) -> Content:
    """The position or the layout. Like the sites, it takes a layout's missing digits as safe."""
    link = only_match(document.sheet, LINK, "link")
    if query := PUZZ_LINK.search(link.lower()):
        return Content(position=read_puzz_link(query))
    if analysis := _ANALYSIS.search(link):
        return Content(position=read_analysis(analysis[1].rstrip(".)>")))
    size, digits = _value(link, "b"), _value(link, "m")
    if size is None or digits is None:
        raise FormatError(
            "a link holds a board only in ?b=...&m=..., analysis=... or puzz.link's ?mines/..., "
            "and is never fetched"
        )
    grid = _grid(size)
    if wrong := re.search("[^0-9a-v]", digits):
        raise FormatError(f"{quoted(wrong[0])} in the link's m= is not 0 to 9 or a to v")
    if len(digits) > _digit_count(grid):
        raise FormatError(
            f"a {grid.width}x{grid.height} link has {plural(_digit_count(grid), 'digit')} "
            f"in its m=, and this has {len(digits):,}"
        )
    mask = from_bitmap(int(digits or "0", 32), 5 * len(digits), grid)
    return Content(Layout.from_mask(grid, mask))


def write(layout: Layout) -> str:
    """A link to a site that takes a layout of this size."""
    from base64 import b32hexencode

    grid = layout.grid
    side = max(grid.width, grid.height)
    places = len(str(side))
    spelled = f"{grid.width:0{places}}{grid.height:0{places}}"
    size = next((key for key in _PRESETS if _grid(key) == grid), spelled)
    digits = b32hexencode(to_bitmap(layout.mask)).decode().lower()[: _digit_count(grid)]
    return f"{_LLAMASWEEPER if side <= _LLAMASWEEPER_SIDE else _JSMINESWEEPER}?b={size}&m={digits}"


def _holds_a_board(link: str) -> bool:
    layout = _value(link, "b") and _value(link, "m") is not None
    return bool(layout or PUZZ_LINK.search(link.lower()) or _ANALYSIS.search(link))


def _value(link: str, key: str) -> str | None:
    found = re.search(rf"(?:^|[?&;]){key}=([^&#]*)", link.lower())
    return found[1].rstrip(".)>") if found else None


def _grid(size: str) -> Grid:
    if size in _PRESETS:
        return Board.parse(_PRESETS[size]).grid
    if not re.fullmatch("[0-9]{2,}", size):
        raise FormatError(f"{quoted(size)} in the link's b= is not 1, 2, 3 or a width and height")
    return claimed_grid(size[: len(size) // 2], size[len(size) // 2 :])


def _digit_count(grid: Grid) -> int:
    return -(-grid.size // 5)
