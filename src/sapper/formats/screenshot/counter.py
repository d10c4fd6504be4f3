"""Reading the mine total from the counter beside a board.

A counter is easily mistaken for a clock or a score, so a number is believed only where something
bears it out: it gives the usual total for the size, or it is written as flags out of a total, or
it is the classic display of red digits above the board's left half.
"""

import re

from PIL import Image

from sapper.core.board import PRESETS, Board
from sapper.formats.screenshot.boards import Block
from sapper.formats.screenshot.words import words_around

#: The totals of the sizes that many programs offer, by the shorter and then the longer side.
USUAL_TOTALS = {
    (board.grid.height, board.grid.width): board.mine_total
    for board in map(Board.parse, (*PRESETS.values(), "8x8/10", "10x8/10", "18x14/40", "24x20/99"))
}
DENSITIES = 0.04, 0.35  #: The least and most mines to a cell that a counter is believed for.


def usual_total(rows: int, cols: int) -> int | None:
    """Return the mine total that a size has as a preset, if it is one."""
    return USUAL_TOTALS.get((min(rows, cols), max(rows, cols)))


def is_part_of_preset(rows: int, cols: int, total: int) -> bool:
    """Return whether a total is that of a preset which is larger along one side only."""
    short, long = sorted((rows, cols))
    return usual_total(rows, cols) is None and any(
        mines == total and short <= sides[0] and long <= sides[1] and {short, long} & set(sides)
        for sides, mines in USUAL_TOTALS.items()
    )


def counted_total(picture: Image.Image, block: Block, flags: int) -> int | None:
    """Return the mine total that the counter gives on a whole board with this many flags."""
    words = words_around(picture, block)
    usual = usual_total(block.rows, block.cols)
    totals = []
    for word in words:
        if match := re.search(r"(?<!\d)(\d+)/(\d+)$", word.text):
            part, total = map(int, match.groups())
            if part in (flags, total - flags):
                totals.append(total)
        elif word.display and re.fullmatch(r"0?\d{3}", word.text):
            totals.append(int(word.text) + flags)
    numbers = {int(word.text) for word in words if word.text.isdigit()}
    if usual and (usual in numbers or usual - flags in numbers):
        totals.append(usual)
    least, most = (density * block.rows * block.cols for density in DENSITIES)
    believable = {total for total in totals if least <= total <= most}
    return believable.pop() if len(believable) == 1 else None
