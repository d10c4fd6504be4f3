"""Boards copied from the full screen."""

import pytest

from sapper import Position, PositionError, read_position
from sapper.formats.document import Given
from tests.formats.boards import read_content
from tests.tui.players import in_loop, playing


def read(text):
    return read_content(text.encode(), "position", Given())


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize(
    ("board", "size"), [("beginner", (80, 24)), ("16x12/30 cross", (80, 24)), ("expert", (120, 30))]
)
@in_loop
async def test_the_real_screen_reads_as_its_position(board, size):
    async with playing(board, size, seed="a") as player:
        await player.press("space", "up", "up", "up", "up", "f")
        screen = "\n".join(player.lines)
        for copied in (screen, "\n".join(map(str.rstrip, player.lines)).strip()):
            assert read_position(copied.encode()) == player.game.position


@pytest.mark.parametrize(
    "text",
    [
        """
 4x2/2 · ordinary  Mines 1    Time 0:04    A3
        1 2 3 4
      A   1✗✓◀!    Hint 2/3. 1 mine is left.
      B   1 ⚑ %
""",
        """
 4x2/2 · ordinary  Mines 1    Time 0:04    A3
        1 2 3 4
      A   1+= M
      B   1-⚑ S
""",
        """
 4x2/2 . ordinary  Mines 1    Time 0:04    A3
      1 2 3 4
    A   1 o<#
    B   1 F .
""",
        """
 board.txt · 4x2 · Mines 2  0 1 2 3 4 5 6 7 8 - F * o
      1     2     3     4
    ▆▆▆▆▆ ▆▆▆▆▆ ▆▆▆▆▆ ▆▆▆▆▆
  A  [ ]    1    33%    ·
    ▂▂▂▂▂ ▂▂▂▂▂ ▂▂▂▂▂ ▂▂▂▂▂
    ▆▆▆▆▆ ▆▆▆▆▆ ▆▆▆▆▆ ▆▆▆▆▆
  B         1     ⚑     a
  Share code   sap1QjZGYWZ4
""",
    ],
)
def test_marks_and_risks_are_covered_cells(text):
    assert read(text).position == Position.parse("4x2/2\n01--\n01F-")


@pytest.mark.parametrize(
    ("top", "cut"),
    [
        ("", {"top", "left", "bottom", "right"}),
        (" 19x15/30  Mines 30   Time 0:02", {"top", "left", "right"}),
    ],
)
def test_a_scrolled_board_is_cut(top, cut):
    content = read(f"""{top}
   13  15  17
     14  16  18
 N · 1   1 · ·  ▲
 O · 1   2 · ·  ▼
   ◀──━━━━───▶
""")
    assert (content.position.rows, set(content.position.cut)) == (["-101--", "-102--"], cut)
    assert "its N13 is A1 here" in content.notes[0]


def test_the_editors_cut_and_open_cells_are_kept():
    content = read(" 3x1 · Cut top,left  0 1 2 3\n   1 2 3\n A o 2 ·\n")
    assert (content.position.rows, set(content.position.cut)) == (["o2-"], {"top", "left"})


def test_a_paused_game_is_refused():
    with pytest.raises(PositionError, match="when the game is not paused"):
        read(" 3x1/1  Mines 1    Time 0:04\n   1 2 3\n A\n")
